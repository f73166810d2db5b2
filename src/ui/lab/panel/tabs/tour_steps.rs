//! The steps of the tour. Each changes one thing, and leaves the rest as the step before had it.

use crate::{
    bullets::{Kernel, Mode, Removal, Strategy},
    lab::{Layout, Workload},
};

pub(crate) struct Step {
    pub title: &'static str,
    pub text: &'static str,
    change: fn(&mut Layout, &mut Strategy),
}

pub(crate) const TOUR_STEPS: usize = 8;

pub(super) const STEPS: [Step; TOUR_STEPS] = [
    Step {
        title: "A storm in columns",
        text: "Every bullet is a row in a few flat arrays, and one pass moves them all. Those that die are noted in a buffer, and one more pass closes the gaps.",
        change: |_, _| {},
    },
    Step {
        title: "Take the buffer away",
        text: "Each despawn now shifts every later row. That is quadratic work, not poor locality: with swap, in the next step, the gap nearly closes. The tick grows far more than the frame rate falls, because a frame is also drawing.",
        change: |_, strategy| strategy.mode = Mode::Immediate,
    },
    Step {
        title: "Give up order instead",
        text: "If the last row may fill each hole, a despawn is cheap with no buffer. The price is that overlapping bullets trade places, and that the pass must stay on one thread.",
        change: |_, strategy| strategy.removal = Removal::Swap,
    },
    Step {
        title: "Scatter it over the heap",
        text: "Each bullet is now a heap object, shuffled as long play would leave them, so the addresses in the panel turn to confetti. Two things are lost: nearly every bullet misses the cache, and SIMD cannot load them. Step 6 measures the second alone.",
        change: |layout, _| *layout = Layout::Boxed,
    },
    Step {
        title: "Back to columns",
        text: "The same bullets, and as many. The addresses are straight lines again, so the processor fetches ahead, and every byte that it fetches is used.",
        change: |layout, _| *layout = Layout::Columns,
    },
    Step {
        title: "Turn SIMD off",
        text: "The loop now takes one bullet at a time, from the same memory. What is lost here is what vectors were worth.",
        change: |_, strategy| strategy.kernel = Kernel::Scalar,
    },
    Step {
        title: "Structs are no worse",
        text: "These are 20-byte structs that hold only the hot fields. They fetch the same bytes, so columns with no SIMD do not beat them. What columns add is that a vector can load many bullets at once.",
        change: |layout, _| *layout = Layout::PackedRows,
    },
    Step {
        title: "Where columns lose",
        text: "Reading one whole bullet at random misses the cache once in every column, where a struct misses once in all. No layout is best: it depends on what the loop reads.",
        change: |_, _| {},
    },
];

/// The switches at `step`, on the scene of `base`.
pub(crate) fn setup(base: Workload, step: usize) -> (Workload, Strategy) {
    let (mut layout, mut strategy) = (Layout::Columns, Strategy::default());
    STEPS[..=step].iter().for_each(|it| (it.change)(&mut layout, &mut strategy));
    (Workload { layout, aged_heap: true, ..base }, strategy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::lab::variants::Variant;

    #[test]
    fn each_step_changes_one_thing_and_never_the_scene() {
        let steps: [_; TOUR_STEPS] = std::array::from_fn(|step| setup(Workload::USUAL, step));
        assert!(steps.iter().all(|it| it.0.is_same_run(&Workload::USUAL)));
        let variants = steps.map(|(workload, strategy)| Variant::of(Some(&workload), strategy));
        let changes: Vec<_> =
            variants.windows(2).map(|it| it[1].changes(&it[0]).join(", ")).collect();
        assert_eq!(
            changes,
            ["immediate", "swap", "boxed", "columns", "no SIMD", "packed-rows", ""]
        );
    }
}
