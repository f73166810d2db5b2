//! What is known about the processor and its memory.

use serde::Serialize;
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use crate::bullets::Kernel;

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
    /// The count at which the hot columns fill it.
    pub fn hot_rows(self) -> f64 {
        self.bytes as f64 / size_of::<crate::lab::storm::Hot>() as f64
    }

    pub fn label(self) -> String {
        match self.bytes >> 20 {
            0 => format!("L{} {} KiB", self.level, self.bytes >> 10),
            _ => format!("L{} {} MiB", self.level, self.bytes as f32 / (1 << 20) as f32),
        }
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
            os: std::env::consts::OS,
            caches: caches(),
            optimized: !cfg!(debug_assertions),
        }
    }

    /// Memory that could be allocated now, a container's limit included.
    pub(super) fn free_bytes() -> Option<u64> {
        let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let system = System::new_with_specifics(memory);
        let allowed = system
            .cgroup_limits()
            .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
        Some(system.available_memory().min(allowed)).filter(|&bytes| bytes > 0)
    }
}

#[cfg(target_arch = "x86_64")]
fn caches() -> Vec<Cache> {
    let all = raw_cpuid::CpuId::new().get_cache_parameters().into_iter().flatten();
    all.filter(|cache| cache.cache_type() != raw_cpuid::CacheType::Instruction)
        .map(|cache| {
            let lines = cache.associativity() * cache.physical_line_partitions() * cache.sets();
            Cache { level: cache.level(), bytes: lines * cache.coherency_line_size() }
        })
        .collect()
}

#[cfg(not(target_arch = "x86_64"))]
fn caches() -> Vec<Cache> {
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
