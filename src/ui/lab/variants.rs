//! What a tick costs, and what frame rate results, in each variant that has run on this scene.

use std::collections::VecDeque;

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    bullets::{Kernel, Mode, Removal, Sorting, Strategy},
    lab::{
        Layout, Workload,
        measure::{FrameTime, percentile},
    },
};

/// A tick's cost is the median of the latest ticks, once their number is in this range.
const TICKS: std::ops::RangeInclusive<usize> = 7..=45;
/// A frame rate is the mean of the latest frames, once they add up to this many milliseconds.
const FRAMES_MS: std::ops::RangeInclusive<f64> = 600.0..=2_000.0;
/// Frames left out after a switch: its own, and those still on their way to the screen.
const UNCOUNTED_FRAMES: u32 = 3;

/// All that can change a tick's cost but not its outcome. It holds what really runs, which may
/// differ from the switches: an ECS has only one mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub layout: Layout,
    pub mode: Mode,
    pub removal: Removal,
    pub is_fresh_heap: bool,
    sorting: Sorting,
    kernel: &'static str,
    threads: usize,
}

impl Variant {
    pub fn of(workload: Option<&Workload>, strategy: Strategy) -> Self {
        let Workload { layout, aged_heap, .. } = *workload.unwrap_or(&Workload::USUAL);
        let Strategy { mode, removal, sorting, kernel, threads, .. } = layout.adapt(strategy);
        let is_fresh_heap = layout == Layout::Boxed && !aged_heap;
        Self { layout, mode, removal, is_fresh_heap, sorting, kernel: kernel.name(), threads }
    }

    #[must_use]
    pub fn in_mode(self, mode: Mode, removal: Removal) -> Self {
        Self { mode, removal, ..self }
    }

    #[must_use]
    pub fn with_sorting(self, sorting: Sorting) -> Self {
        Self { sorting, ..self }
    }

    /// The new value of everything that differs from `before`.
    pub fn changes(&self, before: &Self) -> Vec<String> {
        let heap = if self.is_fresh_heap { "fresh heap" } else { "aged heap" };
        let kernel = if self.kernel == Kernel::Scalar.name() { "no SIMD" } else { self.kernel };
        let all = [
            (self.layout != before.layout, self.layout.name().to_owned()),
            (
                self.layout == before.layout && self.is_fresh_heap != before.is_fresh_heap,
                heap.to_owned(),
            ),
            (self.mode != before.mode, self.mode.to_string()),
            (self.removal != before.removal, self.removal.to_string()),
            (self.sorting != before.sorting, format!("sorting: {}", self.sorting)),
            (self.kernel != before.kernel, kernel.to_owned()),
            (self.threads != before.threads, format!("threads: {}", self.threads)),
        ];
        all.into_iter().filter_map(|(changed, name)| changed.then_some(name)).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct VariantCost {
    pub ms: f64,
    /// Some despawns were buffered to keep the window alive, so the true cost is higher.
    pub capped: bool,
    /// The population that it was measured on.
    pub alive: usize,
}

#[derive(Resource, Default)]
pub(crate) struct Costs {
    ticks: HashMap<Variant, VariantCost>,
    mean_frames: HashMap<Variant, FrameTime>,
    /// The variant of the latest ticks, and of the latest frames.
    latest: [Variant; 2],
    latest_ticks: VecDeque<VariantCost>,
    latest_frames: VecDeque<FrameTime>,
    frames_since_switch: u32,
}

impl Costs {
    pub fn tick(&self, variant: Variant) -> Option<VariantCost> {
        self.ticks.get(&variant).copied()
    }

    pub fn frame_rate(&self, variant: Variant) -> Option<f64> {
        self.mean_frames.get(&variant).map(|frame| 1e3 / frame.whole)
    }

    /// The share of a frame that is spent working.
    pub fn busy_share(&self, variant: Variant) -> Option<f64> {
        self.mean_frames.get(&variant).map(|frame| frame.busy_share())
    }

    /// A `swap` strategy not yet timed, to run for a few ticks in place of `chosen`. The quadratic
    /// ratio must never be shown without the `swap` ratio, and the outcome stays the same.
    pub fn missing_swap(&self, workload: &Workload, chosen: Strategy) -> Option<Strategy> {
        let variant = |strategy| Variant::of(Some(workload), strategy);
        self.frame_rate(variant(chosen)).filter(|_| workload.layout.has_modes())?;
        let swaps = [Mode::Buffered, Mode::Immediate].map(|mode| Strategy {
            mode,
            removal: Removal::Swap,
            ..chosen
        });
        swaps.into_iter().find(|&it| self.tick(variant(it)).is_none())
    }

    pub fn record_tick(&mut self, variant: Variant, cost: VariantCost) {
        if std::mem::replace(&mut self.latest[0], variant) != variant {
            return self.latest_ticks.clear();
        }
        let ticks = &mut self.latest_ticks;
        ticks.push_front(cost);
        ticks.truncate(*TICKS.end());
        if TICKS.contains(&ticks.len()) {
            let ms = percentile(&mut ticks.iter().map(|it| it.ms).collect::<Vec<_>>(), 0.5);
            self.ticks.insert(
                variant,
                VariantCost { ms, capped: ticks.iter().any(|it| it.capped), ..cost },
            );
        }
    }

    /// With no `time`, the frame was not an ordinary one, and the counting starts again.
    pub fn record_frame(&mut self, variant: Variant, time: Option<FrameTime>) {
        let is_same = std::mem::replace(&mut self.latest[1], variant) == variant;
        self.frames_since_switch += 1;
        let frames = &mut self.latest_frames;
        match time.filter(|_| is_same) {
            None => (self.frames_since_switch, _) = (0, frames.clear()),
            Some(time) if self.frames_since_switch > UNCOUNTED_FRAMES => frames.push_back(time),
            Some(_) => {}
        }
        let FrameTime { whole, work } = frames.iter().fold(default(), |sum, &it| it + sum);
        if whole >= *FRAMES_MS.start() {
            let count = frames.len() as f64;
            self.mean_frames
                .insert(variant, FrameTime { whole: whole / count, work: work / count });
        }
        if whole >= *FRAMES_MS.end() {
            frames.drain(..frames.len().div_ceil(8));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_variant_keeps_its_frame_rate_without_the_stall_of_the_switch() {
        let mut costs = Costs::default();
        let (workload, usual) = (Workload::USUAL, Strategy::default());
        let variants = [Mode::Buffered, Mode::Immediate]
            .map(|mode| Variant::of(None, Strategy { mode, ..usual }));
        assert_eq!(costs.missing_swap(&workload, usual), None);
        for (variant, ms) in variants.into_iter().zip([20.0, 125.0]) {
            for whole in [900.0, 900.0].into_iter().chain([ms; 200]) {
                costs.record_frame(variant, Some(FrameTime { whole, work: whole - 15.0 }));
            }
        }
        assert_eq!(variants.map(|it| costs.frame_rate(it).unwrap().round()), [50.0, 8.0]);
        assert_eq!(variants.map(|it| costs.busy_share(it).unwrap()), [0.25, 0.88]);

        let mut probed = Vec::new();
        while let Some(strategy) = costs.missing_swap(&workload, usual) {
            costs.record_tick(
                Variant::of(None, strategy),
                VariantCost { ms: 1.0, capped: false, alive: 9 },
            );
            probed.push((strategy.mode, strategy.removal));
        }
        assert_eq!(
            probed,
            [[(Mode::Buffered, Removal::Swap); 8], [(Mode::Immediate, Removal::Swap); 8]].concat()
        );
    }

    #[test]
    fn every_change_is_named() {
        let before = Variant::of(None, Strategy { threads: 2, ..default() });
        let plain = Strategy {
            kernel: Kernel::Scalar,
            threads: 1,
            ..Strategy::new(Mode::Immediate, Removal::Ordered)
        };
        let after = Variant::of(Some(&Workload { layout: Layout::Rows, ..default() }), plain);
        assert_eq!(after.changes(&before), ["rows", "immediate", "no SIMD", "threads: 1"]);
    }
}
