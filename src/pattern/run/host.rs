//! What a script needs from the game.

use super::body::Body;
use crate::pattern::program::{Address, Look, Program, Span};

pub(crate) trait Host {
    /// `$rank`, from 0 to 1.
    fn rank(&self) -> f64;

    /// The next `$rand`, from 0 to 1.
    fn random(&mut self) -> f64;

    /// The position that `aim` points at, in the coordinates of [`Body`].
    fn target(&self) -> [f32; 2];

    /// Takes a new bullet. It starts where `firer` is, and its script first runs in the next tick.
    fn fire(&mut self, firer: &Body, shot: FiredShot);

    /// The work that all scripts together may still do in this tick. Each step takes its share
    /// off, and the host refills it before every tick, normally with
    /// [`MAX_WORK_PER_TICK`](crate::pattern::limits::MAX_WORK_PER_TICK).
    fn work_allowance(&mut self) -> &mut u32;
}

/// What a `<fire>` yields.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FiredShot<'a> {
    /// Degrees clockwise from up, from 0 to 360 inclusive or, when aimed by default, -180 to 180.
    pub(crate) direction: f64,
    /// Units per tick. It can be negative.
    pub(crate) speed: f64,
    pub(crate) look: Look,
    /// The address of the shot's `<bullet>` instruction.
    pub(in crate::pattern) address: Address,
    /// These three make the bullet's script. A bullet with no actions has no script.
    pub(super) program: &'a Program,
    pub(super) actions: Span,
    pub(super) parameters: &'a [f64],
}
