//! What is known about the processor and its memory.

use std::{env::consts::OS, process::Command};

use serde::Serialize;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::{bullets::Kernel, units::binary_size};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Machine {
    pub cpu: String,
    pub cores: usize,
    pub simd: &'static str,
    pub os: &'static str,
    /// Data caches, smallest first. Empty where the processor does not say.
    pub caches: Vec<Cache>,
    /// False for an unoptimised build, whose figures mean little.
    pub optimized: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Cache {
    pub level: u8,
    pub bytes: usize,
}

impl Cache {
    pub fn label(self) -> String {
        format!("L{} {}", self.level, binary_size(self.bytes))
    }
}

impl Machine {
    pub fn detect() -> Self {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|it| !it.is_empty());
        Self {
            cpu: brand.unwrap_or(std::env::consts::ARCH).to_owned(),
            cores: bevy::tasks::available_parallelism(),
            simd: Kernel::best().name(),
            os: OS,
            caches: caches(),
            optimized: !cfg!(debug_assertions),
        }
    }
}

/// The data caches, from the first source that reports any.
fn caches() -> Vec<Cache> {
    let sysctl = || {
        let output =
            (OS == "macos").then(|| Command::new("sysctl").arg("hw").output().ok()).flatten();
        output.map_or(Vec::new(), |it| caches_in_sysctl(&String::from_utf8_lossy(&it.stdout)))
    };
    let sources: [fn() -> Vec<Cache>; _] = [
        #[cfg(target_arch = "x86_64")]
        caches_by_cpuid,
        caches_in_sys,
        sysctl,
    ];
    sources.into_iter().map(|source| source()).find(|found| !found.is_empty()).unwrap_or_default()
}

/// Prefers `perflevel0`, the fast cores. On Apple's chips the plain names describe the slow cores.
fn caches_in_sysctl(text: &str) -> Vec<Cache> {
    let value =
        |name: String| text.lines().find_map(|line| line.strip_prefix(&name)?.trim().parse().ok());
    let cache = |(level, name): (u8, &str)| {
        let bytes = value(format!("hw.perflevel0.{name}cachesize:"))
            .or(value(format!("hw.{name}cachesize:")));
        Some(Cache { level, bytes: bytes.filter(|&bytes| bytes > 0)? })
    };
    [(1, "l1d"), (2, "l2"), (3, "l3")].into_iter().filter_map(cache).collect()
}

#[cfg(target_arch = "x86_64")]
fn caches_by_cpuid() -> Vec<Cache> {
    let all = raw_cpuid::CpuId::new().get_cache_parameters().into_iter().flatten();
    all.filter(|cache| cache.cache_type() != raw_cpuid::CacheType::Instruction)
        .map(|cache| {
            let lines = cache.associativity() * cache.physical_line_partitions() * cache.sets();
            Cache { level: cache.level(), bytes: lines * cache.coherency_line_size() }
        })
        .collect()
}

fn caches_in_sys() -> Vec<Cache> {
    let read = |index: u8, name: &str| {
        let path = format!("/sys/devices/system/cpu/cpu0/cache/index{index}/{name}");
        std::fs::read_to_string(path).ok().map(|text| text.trim().to_owned())
    };
    let cache = |index: u8| {
        read(index, "type").filter(|kind| kind != "Instruction")?;
        let kibibytes: usize = read(index, "size")?.trim_end_matches('K').parse().ok()?;
        Some(Cache { level: read(index, "level")?.parse().ok()?, bytes: kibibytes << 10 })
    };
    (0..8).filter_map(cache).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mac_gives_its_fast_cores_caches() {
        let text = "hw.l1dcachesize: 65536\nhw.l2cachesize: 4194304\nhw.perflevel0.l2cachesize: 12582912\nhw.l3cachesize: 0";
        let labels: Vec<_> = caches_in_sysctl(text).into_iter().map(Cache::label).collect();
        assert_eq!(labels, ["L1 64 KiB", "L2 12 MiB"]);
    }
}
