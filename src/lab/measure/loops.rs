//! Bare loops to compare the results with: the best that columns can do, and where they lose.

use std::hint::black_box;

use bevy::math::Vec2;

use super::{pass_seconds, percentile, seconds};
use crate::{
    bullets::{Bullet, BulletColumns, Kernel, Key, Schema, Shape, Style, Tint, parallel},
    lab::Spread,
};

/// Nanoseconds a bullet for `x += vx; y += vy` alone, vectorised, on one thread.
pub(super) fn floor(bullets: usize) -> f64 {
    let [mut x, mut y, vx, vy] = [1.0_f32, 2.0, 0.5, 0.25].map(|value| vec![value; bullets]);
    // The fastest kernel sets the floor, whichever that is at this size.
    let time = |kernel: Kernel| {
        let mut pass = || {
            kernel.vectorize(
                #[inline(always)]
                || {
                    for ((x, vx), (y, vy)) in x.iter_mut().zip(&vx).zip(y.iter_mut().zip(&vy)) {
                        (*x, *y) = (*x + vx, *y + vy);
                    }
                },
            );
            black_box((&mut x, &mut y));
        };
        // One pass over a small table is too short for the clock.
        let passes = 50_000_usize.div_ceil(bullets);
        let mut sample =
            |_| pass_seconds(passes * bullets, || (0..passes).for_each(|_| pass())) / passes as f64;
        percentile(&mut (0..31).map(&mut sample).collect::<Vec<_>>(), 0.5)
    };
    let vector = Kernel::available().into_iter().filter(|&kernel| kernel != Kernel::Scalar);
    vector.map(time).fold(f64::INFINITY, f64::min) * 1e9 / bullets as f64
}

/// Milliseconds for one bare `copy_within` over each column of `rows` bullets, on one thread.
pub(super) fn shift_ms(rows: usize, rounds: usize) -> f64 {
    let mut columns = vec![vec![1_u32; rows + 1]; size_of::<Bullet>() / 4];
    median_ms(rows, rounds, || {
        black_box(&mut columns).iter_mut().for_each(|it| it.copy_within(1.., 0))
    })
}

/// Milliseconds to copy `bytes` between two buffers that are already in use, on one thread.
pub(super) fn copy_ms(bytes: usize) -> f64 {
    let (from, mut to) = (vec![1_u8; bytes], vec![2_u8; bytes]);
    median_ms(bytes, 15, || black_box(&mut to).copy_from_slice(black_box(&from)))
}

/// Whether two threads share some pure arithmetic much faster than one does it alone.
pub(super) fn has_free_core() -> bool {
    let chain = |first: u32| _ = black_box((0..100_000).fold(Key::new(first), Key::child));
    let [alone, shared] = [1, 2]
        .map(|threads| median_ms(usize::MAX, 3, || parallel::for_each(threads, 0..32, chain)));
    alone > 1.4 * shared
}

fn median_ms(items: usize, rounds: usize, mut work: impl FnMut()) -> f64 {
    percentile(
        &mut (0..rounds).map(|_| pass_seconds(items, &mut work) * 1e3).collect::<Vec<_>>(),
        0.5,
    )
}

/// Nanoseconds to read one whole bullet, picked at random.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RandomAccess {
    pub bullets: usize,
    pub columns_ns: Spread,
    /// From an array of 32-byte structs with the same fields.
    pub rows_ns: Spread,
}

pub(crate) fn random_access(bullets: usize) -> RandomAccess {
    const READS: u32 = 200_000;
    let style = Style::new(Shape::Orb, Tint::White, 4.0);
    let bullet = |index: usize| Bullet::new(index as u32, Vec2::ONE, Vec2::ONE, style);
    let rows: Vec<Bullet> = (0..bullets).map(bullet).collect();
    let mut columns = BulletColumns::default();
    rows.iter().for_each(|row| row.push(&mut columns));

    fn time(bullets: usize, read: impl Fn(usize) -> Bullet) -> Spread {
        let round = |round: u32| {
            let picks = (0..READS).map(|pick| Key::new(round).child(pick).below(bullets as u32));
            seconds(|| picks.for_each(|row| _ = black_box(read(row as usize))))
        };
        Spread::of((0..9).map(round)).scaled(1e9 / f64::from(READS))
    }
    RandomAccess {
        bullets,
        columns_ns: time(bullets, |row| Bullet::read(&columns, row)),
        rows_ns: time(bullets, |row| rows[row]),
    }
}
