//! The reference kernels: one row at a time. The vector kernels also finish with these.

use bevy::math::Vec2;

use super::{Flags, Limits, Motion};
use crate::bullets::{BLOCK, Zone};

pub(super) fn advance(motion: Motion<'_>, limits: &Limits, flags: &mut [Flags]) {
    for (block, flags) in motion.chunks(BLOCK).zip(flags) {
        let rows = block.x.len();
        let Motion { x, y, vx, vy, expires } = block.rows(0..rows);
        *flags = Flags::default();
        for row in 0..rows {
            x[row] += vx[row];
            y[row] += vy[row];
            if !limits.stays(x[row], y[row], expires[row]) {
                flags.gone |= 1 << row;
            }
            if limits.is_near(x[row], y[row], vx[row], vy[row]) {
                flags.near |= 1 << row;
            }
        }
    }
}

#[inline(always)]
pub(super) fn flag(motion: Motion<'_>, limits: &Limits, flags: &mut [Flags]) {
    for (block, flags) in motion.chunks(BLOCK).zip(flags) {
        let rows = block.x.len();
        let Motion { x, y, vx, vy, expires } = block.rows(0..rows);
        let (mut gone, mut near) = (0, 0);
        for row in 0..rows {
            gone |= u64::from(!limits.stays(x[row], y[row], expires[row])) << row;
            near |= u64::from(limits.is_near(x[row], y[row], vx[row], vy[row])) << row;
        }
        *flags = Flags { gone, near };
    }
}

pub(super) fn select(x: &[f32], y: &[f32], zone: Zone, mut found: impl FnMut(usize, u64)) {
    for (block, (x, y)) in x.chunks(BLOCK).zip(y.chunks(BLOCK)).enumerate() {
        let mut inside = 0;
        for (row, (&x, &y)) in x.iter().zip(y).enumerate() {
            inside |= u64::from(zone.contains(Vec2::new(x, y))) << row;
        }
        found(block, inside);
    }
}

/// Compacts from row `read`, a multiple of `BLOCK`, with `write` words already kept.
pub(super) fn compact(words: &mut [u32], dead: &[u64], read: usize, mut write: usize) {
    for first in (read..words.len()).step_by(BLOCK) {
        let (mask, end) = (dead[first / BLOCK], words.len().min(first + BLOCK));
        if mask == 0 {
            words.copy_within(first..end, write);
            write += end - first;
            continue;
        }
        for row in first..end {
            words[write] = words[row];
            write += (!mask >> (row - first) & 1) as usize;
        }
    }
}
