//! The loops in which each unit obeys the order of its cell. They are most of a tick's work.
//!
//! They have no branches, and take each column as a parameter of its own. That tells the compiler
//! that the columns do not overlap, and it can then use vectors.

use super::{
    grids::effect,
    units::{KILLED, Kind, TURNED},
};
use crate::bullets::{Key, Style};

/// Four bytes: a velocity's x and y in `PARTS`, a chance in 1,024 to die, and the cell's effects.
pub(super) type Order = u32;

/// Speeds are in this many parts of a unit a tick, so that one fits in a byte.
pub(super) const PARTS: f32 = 32.0;
/// Runners' and brutes' speeds, as multiples of a drone's.
const RUNNER_PACE: f32 = 2.4;
const BRUTE_PACE: f32 = 0.65;
const EASING: f32 = 0.14;
/// The most speed that chance adds. Without it, units would gather along the edges of the cells.
const WANDER: f32 = 1.9;
/// A starving unit's chance in 1,024 to die in a tick.
const STARVING_LOSS: u32 = 9;

/// Turns a velocity towards its order. Returns a number below 1,024 that is new in each tick.
#[inline(always)]
fn obey(order: Order, vx: &mut f32, vy: &mut f32, pace: f32, key: Key, now: u32) -> u32 {
    let (luck, pace) =
        (bytemuck::cast::<_, u32>(key.child(now)), pace * (0.8 + 0.4 * key.fraction()) / PARTS);
    let wanted = |order: u32, luck: u32| {
        f32::from(order as i8) * pace + (f32::from(luck as i8) + 0.5) * (WANDER / 128.0)
    };
    *vx += (wanted(order, luck) - *vx) * EASING;
    *vy += (wanted(order >> 8, luck >> 8) - *vy) * EASING;
    luck >> 22
}

/// If it `scavenges`, a third of the units that starve are turned.
#[inline(always)]
pub(super) fn steer_hostiles(
    vx: &mut [f32],
    vy: &mut [f32],
    styles: &mut [Style],
    expires: &mut [u32],
    keys: &[Key],
    orders: &[Order],
    now: u32,
    scavenges: bool,
) {
    let turned_from = 1_024 - if scavenges { STARVING_LOSS / 3 } else { 0 };
    let rest = styles.iter_mut().zip(expires).zip(keys);
    for (((vx, vy), ((style, expires), &key)), &order) in
        vx.iter_mut().zip(vy).zip(rest).zip(orders)
    {
        let (is_runner, is_brute) = (Kind::Runner.is(*style), Kind::Brute.is(*style));
        let pace = if is_brute { BRUTE_PACE } else { 1.0 }
            + if is_runner { RUNNER_PACE - 1.0 } else { 0.0 };
        let luck = obey(order, vx, vy, pace, key, now);
        let has = |effect: u8| order >> 24 & u32::from(effect) != 0;
        let loss = (order >> 16 & 0xff) << (2 * u32::from(is_runner)) >> u32::from(is_brute);
        let is_starving = has(effect::STARVE) & !is_runner;
        let is_killed = has(effect::BLAST) | has(effect::SHOT) & !is_brute | (luck < loss);
        let starved = if luck >= turned_from { TURNED } else { KILLED };
        let fate = if is_starving & (luck >= 1_024 - STARVING_LOSS) { starved } else { 0 };
        let fate = if is_killed { KILLED } else { fate };
        let fate = if has(effect::TURN) { TURNED } else { fate };
        *style = style.dimmed(9 * u8::from(is_starving)).with_tag(style.tag() | fate);
        *expires = if fate == 0 { *expires } else { now };
    }
}

/// `reprieve` is added to each ally's life.
#[inline(always)]
pub(super) fn steer_allies(
    vx: &mut [f32],
    vy: &mut [f32],
    expires: &mut [u32],
    keys: &[Key],
    orders: &[Order],
    now: u32,
    reprieve: u32,
) {
    for (((vx, vy), (expires, &key)), &order) in
        vx.iter_mut().zip(vy).zip(expires.iter_mut().zip(keys)).zip(orders)
    {
        let is_killed = obey(order, vx, vy, 1.0, key, now) < order >> 16 & 0xff;
        *expires = if is_killed { now } else { *expires + reprieve };
    }
}
