use bevy::math::{Rect, Vec2};
use proptest::{collection::vec, prelude::*};

use super::*;
use crate::bullets::{BLOCK, RowSet, tests::seeded};

/// Mostly ordinary, with values exactly on the edges of the boxes below, and the odd ones.
fn coordinate() -> impl Strategy<Value = f32> {
    let awkward = vec![100.0, -100.0, 10.0, 0.0, -0.0, 1e-40, f32::INFINITY, f32::NAN];
    prop_oneof![8 => -120.0_f32..120.0, 1 => proptest::sample::select(awkward)]
}

/// NaNs may differ in their bits, and a row with one is removed in the same tick.
fn bits(column: &[f32]) -> Vec<Option<u32>> {
    column.iter().map(|value| (!value.is_nan()).then(|| value.to_bits())).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_kernel_gives_the_scalar_bits(
        rows in vec(([coordinate(), coordinate(), coordinate(), coordinate()], prop_oneof![0..9_u32, Just(u32::MAX)]), 0..300),
    ) {
        let column = |field: usize| rows.iter().map(|row| row.0[field]).collect::<Vec<_>>();
        let expires: Vec<u32> = rows.iter().map(|row| row.1).collect();
        let watch = Rect::new(-10.0, 0.0, 10.0, 10.0);
        let limits = Limits::new(4, Rect::new(-100.0, -100.0, 100.0, 100.0), watch);
        let run = |kernel: Kernel| {
            let [mut x, mut y, vx, vy] = [0, 1, 2, 3].map(column);
            let mut masks = Vec::new();
            let capsule = |to| Zone::Capsule { from: Vec2::X * 10.0, to, radius: 30.0 };
            for zone in [Zone::Box(watch), Zone::Disc { center: Vec2::ZERO, radius: 100.0 }, capsule(Vec2::new(-60.0, 70.0)), capsule(Vec2::X * 10.0)] {
                kernel.select(&x, &y, zone, |block, inside| masks.push((block, inside)));
            }
            let mut flags = vec![Flags { gone: 7, near: 7 }; rows.len().div_ceil(BLOCK)];
            let motion = Motion { x: &mut x, y: &mut y, vx: &vx, vy: &vy, expires: &expires };
            kernel.advance(motion, &limits, &mut flags);
            (bits(&x), bits(&y), flags, masks)
        };
        for kernel in Kernel::available() {
            prop_assert_eq!(run(kernel), run(Kernel::Scalar), "{}", kernel.name());
        }
    }

    /// The test above has an odd row in nearly every block, and so never takes the short cut.
    #[test]
    fn one_odd_row_among_plain_ones_is_flagged(odd in [coordinate(), coordinate(), coordinate(), coordinate()], row in 0..2 * BLOCK) {
        let limits = Limits::new(4, Rect::new(-100.0, -100.0, 100.0, 100.0), Rect::new(-10.0, -30.0, 10.0, 30.0));
        for field in 0..5 {
            let run = |kernel: Kernel| {
                let mut columns = [70.0, 5.0, 0.0, 0.0].map(|plain| vec![plain; 2 * BLOCK]);
                (0..4).filter(|&it| it == field || field == 4).for_each(|it| columns[it][row] = odd[it]);
                let ([x, y, vx, vy], mut flags) = (&mut columns, [Flags::default(); 2]);
                kernel.advance(Motion { x, y, vx, vy, expires: &[9; 2 * BLOCK] }, &limits, &mut flags);
                flags
            };
            for kernel in Kernel::available() {
                prop_assert_eq!(run(kernel), run(Kernel::Scalar), "{}", kernel.name());
            }
        }
    }

    #[test]
    fn compaction_keeps_the_survivors_in_order(draws in vec(0..1000_u32, 0..3_000), permille in prop_oneof![0..3_u32, 0..=1000_u32]) {
        let (dead, survivors): (Vec<u32>, Vec<u32>) =
            (0..draws.len() as u32).partition(|&row| draws[row as usize] < permille);
        let (mut set, mut listed) = (RowSet::default(), Vec::new());
        dead.iter().for_each(|&row| set.insert(row as usize));
        set.cover(draws.len());
        set.list(&mut listed);
        prop_assert_eq!(&listed, &dead);
        for kernel in Kernel::available() {
            let mut columns = [0, 1].map(|nth| Vec::from_iter((0..draws.len() as u32).map(|row| row + nth)));
            kernel.compact(columns.each_mut().map(|it| &mut it[..]), set.words(), &listed);
            for (nth, words) in (0..).zip(columns) {
                let rows = Vec::from_iter(words[..survivors.len()].iter().map(|word| word - nth));
                prop_assert_eq!(&rows, &survivors, "{}", kernel.name());
            }
        }
    }
}
