//! The vector kernels, written once for any lane count. Each result comes from the same operations
//! in the same order as in `scalar`, with no fused multiply-add, and so has the same bits.

use bevy::math::Vec2;

use super::{Flags, Limits, Motion, lanes::Lanes, scalar};
use crate::bullets::{BLOCK, Zone};

#[inline(always)]
pub(super) fn advance<S: Lanes>(simd: S, motion: Motion<'_>, limits: &Limits, out: &mut [Flags]) {
    let (bounds, bounds_half) = (splat(simd, limits.bounds.0), splat(simd, limits.bounds.1));
    let (watch, watch_half) = (splat(simd, limits.watch.0), splat(simd, limits.watch.1));
    let watch_reach = simd.splat_f32s(limits.watch.1.max_element());
    let now = simd.splat_u32s(limits.now);
    let rows = motion.x.len();
    let whole = rows / BLOCK;

    let Motion { x, y, vx, vy, expires } = motion;
    let positions = x.as_chunks_mut::<BLOCK>().0.iter_mut().zip(y.as_chunks_mut::<BLOCK>().0);
    let velocities = vx.as_chunks::<BLOCK>().0.iter().zip(vy.as_chunks::<BLOCK>().0);
    let blocks = positions.zip(velocities).zip(expires.as_chunks::<BLOCK>().0);
    for ((((x, y), (vx, vy)), expires), out) in blocks.zip(&mut *out) {
        let (x, y) = (S::as_mut_simd_f32s(x).0, S::as_mut_simd_f32s(y).0);
        let (vx, vy) = (S::as_simd_f32s(vx).0, S::as_simd_f32s(vy).0);
        let expires = S::as_simd_u32s(expires).0;

        // Few blocks have a row outside the bounds or near the ship. The block's extremes are
        // cheaper to find than a mask is, and nearly always show that it has neither.
        let zero = simd.splat_f32s(0.0);
        let (mut furthest, mut fastest, mut closest) =
            ([zero; 2], zero, simd.splat_f32s(f32::INFINITY));
        let (mut stays, mut near) = (0, 0);
        for group in 0..BLOCK / S::F32_LANES {
            let velocity = [vx[group], vy[group]];
            let at = [simd.add_f32s(x[group], velocity[0]), simd.add_f32s(y[group], velocity[1])];
            [x[group], y[group]] = at;
            stays |=
                simd.bits(simd.greater_than_u32s(expires[group], now)) << (group * S::F32_LANES);

            let [out_x, out_y] = abs(simd, sub(simd, at, bounds));
            furthest = [larger(simd, [furthest[0], out_x]), larger(simd, [furthest[1], out_y])];
            fastest = larger(simd, [fastest, larger(simd, abs(simd, velocity))]);
            closest = smaller(simd, [closest, larger(simd, abs(simd, sub(simd, at, watch)))]);
        }
        let is_far = simd.greater_than_f32s(simd.sub_f32s(closest, fastest), watch_reach);
        let is_plain = simd.and_m32s(is_far, at_most(simd, furthest, bounds_half));
        if simd.bits(is_plain) != (1 << S::F32_LANES) - 1 {
            std::hint::cold_path();
            // Otherwise the compiler keeps all of the block's values for this rare case, on the stack.
            let (x, y, vx, vy) = std::hint::black_box((&*x, &*y, vx, vy));
            let mut inside = 0;
            for group in 0..BLOCK / S::F32_LANES {
                let (at, velocity) = ([x[group], y[group]], [vx[group], vy[group]]);
                let within = at_most(simd, abs(simd, sub(simd, at, bounds)), bounds_half);
                let gap = sub(simd, abs(simd, sub(simd, at, watch)), abs(simd, velocity));
                inside |= simd.bits(within) << (group * S::F32_LANES);
                near |= simd.bits(at_most(simd, gap, watch_half)) << (group * S::F32_LANES);
            }
            stays &= inside;
        }
        *out = Flags { gone: !stays, near };
    }
    let rest = Motion { x, y, vx, vy, expires }.rows(whole * BLOCK..rows);
    scalar::advance(rest, limits, &mut out[whole..]);
}

#[inline(always)]
pub(super) fn select<S: Lanes>(
    simd: S,
    x: &[f32],
    y: &[f32],
    zone: Zone,
    mut found: impl FnMut(usize, u64),
) {
    let ((x, rest_x), (y, rest_y)) = (x.as_chunks::<BLOCK>(), y.as_chunks::<BLOCK>());
    for (block, (x, y)) in x.iter().zip(y).enumerate() {
        let (x, y) = (S::as_simd_f32s(x).0, S::as_simd_f32s(y).0);
        let mut inside = 0;
        for group in 0..BLOCK / S::F32_LANES {
            inside |=
                simd.bits(contains(simd, zone, [x[group], y[group]])) << (group * S::F32_LANES);
        }
        found(block, inside);
    }
    scalar::select(rest_x, rest_y, zone, |_, inside| found(x.len(), inside));
}

/// Packs `LANES` words at a time, with no branch on the mask, so any share of holes costs the same.
/// The columns share the work on the mask, and keep more memory reads in flight than one would.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
#[inline(always)]
pub(super) fn compact<const N: usize, const LANES: usize>(
    columns: [&mut [u32]; N],
    dead: &[u64],
    pack: impl Fn(u64, [u32; LANES]) -> [u32; LANES],
) {
    let (len, mut write) = (columns[0].len(), 0);
    let mut columns = columns.map(|words| &mut words[..len]);
    for (first, &mask) in (0..).step_by(BLOCK).zip(&dead[..len / BLOCK]) {
        for offset in (0..BLOCK).step_by(LANES) {
            let (read, keep) = (first + offset, !mask >> offset & ((1 << LANES) - 1));
            for words in &mut columns {
                let mut lanes = [0; LANES];
                lanes.copy_from_slice(&words[read..read + LANES]);
                // The lanes past the kept ones are junk, which lands on words already read.
                words[write..write + LANES].copy_from_slice(&pack(keep, lanes));
            }
            write += keep.count_ones() as usize;
        }
    }
    columns.into_iter().for_each(|words| scalar::compact(words, dead, len / BLOCK * BLOCK, write));
}

/// The x and y of several rows.
type Points<S> = [<S as pulp::Simd>::f32s; 2];

#[inline(always)]
fn contains<S: Lanes>(simd: S, zone: Zone, at: Points<S>) -> S::m32s {
    match zone {
        Zone::Box(rect) => simd.and_m32s(
            at_most(simd, splat(simd, rect.min), at),
            at_most(simd, at, splat(simd, rect.max)),
        ),
        Zone::Disc { center, radius } => {
            let gap = sub(simd, at, splat(simd, center));
            simd.less_than_or_equal_f32s(dot(simd, gap, gap), simd.splat_f32s(radius * radius))
        }
        Zone::Capsule { from, to, radius } => {
            let (offset, line) = (sub(simd, at, splat(simd, from)), splat(simd, to - from));
            let length = simd.splat_f32s((to - from).length_squared().max(f32::MIN_POSITIVE));
            let along = simd.div_f32s(dot(simd, offset, line), length);
            let [zero, one] = splat(simd, Vec2::Y);
            let along = simd.select_f32s(simd.less_than_f32s(along, zero), zero, along);
            let along = simd.select_f32s(simd.less_than_f32s(one, along), one, along);
            let nearest = [simd.mul_f32s(line[0], along), simd.mul_f32s(line[1], along)];
            let gap = sub(simd, offset, nearest);
            simd.less_than_or_equal_f32s(dot(simd, gap, gap), simd.splat_f32s(radius * radius))
        }
    }
}

#[inline(always)]
fn splat<S: Lanes>(simd: S, point: Vec2) -> Points<S> {
    [simd.splat_f32s(point.x), simd.splat_f32s(point.y)]
}

#[inline(always)]
fn sub<S: Lanes>(simd: S, a: Points<S>, b: Points<S>) -> Points<S> {
    [simd.sub_f32s(a[0], b[0]), simd.sub_f32s(a[1], b[1])]
}

#[inline(always)]
fn dot<S: Lanes>(simd: S, a: Points<S>, b: Points<S>) -> S::f32s {
    simd.add_f32s(simd.mul_f32s(a[0], b[0]), simd.mul_f32s(a[1], b[1]))
}

#[inline(always)]
fn abs<S: Lanes>(simd: S, [x, y]: Points<S>) -> Points<S> {
    [simd.abs_f32s(x), simd.abs_f32s(y)]
}

/// Whether `a <= b` on both axes.
#[inline(always)]
fn at_most<S: Lanes>(simd: S, a: Points<S>, b: Points<S>) -> S::m32s {
    simd.and_m32s(
        simd.less_than_or_equal_f32s(a[0], b[0]),
        simd.less_than_or_equal_f32s(a[1], b[1]),
    )
}

/// The larger of two magnitudes. They are compared as bits, which ranks a NaN above every number.
#[inline(always)]
fn larger<S: Lanes>(simd: S, [a, b]: Points<S>) -> S::f32s {
    bytemuck::cast(simd.max_u32s(bytemuck::cast(a), bytemuck::cast(b)))
}

#[inline(always)]
fn smaller<S: Lanes>(simd: S, [a, b]: Points<S>) -> S::f32s {
    bytemuck::cast(simd.min_u32s(bytemuck::cast(a), bytemuck::cast(b)))
}
