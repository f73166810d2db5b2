//! The body of the boss that is on the field.

use std::sync::Arc;

use bevy::prelude::*;

use super::{blueprint::Blueprint, pose::Pose, support::Support};
use crate::projectile;

projectile! {
    /// One piece of a boss's body. It stops shots, and is harmless to touch.
    pub(crate) struct Cell in CellColumns {
        /// Where the cell belongs, measured from its part's joint.
        home_x: f32,
        home_y: f32,
        /// Indices into the blueprint.
        part: u32,
        slot: u32,
    }
}

#[derive(Resource, Clone)]
pub(crate) struct Body {
    pub(super) blueprint: Arc<Blueprint>,
    /// `None` before `Rules::THIRD`, when pieces that were cut loose stayed in the air.
    pub(super) support: Option<Arc<Support>>,
    pub(super) parts: Vec<PartState>,
    /// Whether each slot has its cell.
    pub(super) is_filled: Vec<bool>,
    pub(super) age: u32,
    /// The attack that the body last regrew for, and whether its boss had finished speaking.
    pub(super) attack: Option<(usize, bool)>,
    /// Where the core was last.
    pub(super) center: Vec2,
    /// Ticks for which each twin is still shaken.
    pub(super) shaken: [u32; 2],
    /// A saturating counter of the ship's moves, from -1 for left to 1 for right.
    pub(super) guess: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Growth {
    Absent,
    Growing,
    Whole,
}

#[derive(Clone)]
pub(super) struct PartState {
    pub growth: Growth,
    /// The next of its slots to be refilled, counted from its first.
    pub cursor: usize,
    pub cells: usize,
    pub neck_cells: usize,
    pub pose: Pose,
    /// How far `Motion::Lead` or `Motion::Guess` has moved the part sideways.
    pub shift: f32,
}

impl Body {
    pub(super) fn new(blueprint: Blueprint, support: Option<Support>, center: Vec2) -> Self {
        let (growth, pose) = (Growth::Absent, Pose::at(center));
        let part = PartState { growth, cursor: 0, cells: 0, neck_cells: 0, pose, shift: 0.0 };
        Self {
            parts: vec![part; blueprint.parts.len()],
            is_filled: vec![false; blueprint.slots.len()],
            blueprint: Arc::new(blueprint),
            support: support.map(Arc::new),
            age: 0,
            attack: None,
            center,
            shaken: [0; 2],
            guess: 0.0,
        }
    }

    /// Updates the counts of cells. Call it for each cell that is spawned or despawned.
    #[inline]
    pub(super) fn count(&mut self, cell: &Cell, is_coming: bool) {
        let (slot, change) = (cell.slot as usize, if is_coming { 1 } else { -1 });
        let (state, part) =
            (&mut self.parts[cell.part as usize], &self.blueprint.parts[cell.part as usize]);
        self.is_filled[slot] = is_coming;
        state.cells = state.cells.wrapping_add_signed(change);
        if part.neck().contains(&slot) {
            state.neck_cells = state.neck_cells.wrapping_add_signed(change);
        }
    }

    /// The position of each gun that can still fire.
    pub fn muzzles(&self) -> impl Iterator<Item = Vec2> {
        let whole = self
            .blueprint
            .parts
            .iter()
            .zip(&self.parts)
            .filter(|(_, it)| it.growth == Growth::Whole);
        whole.filter_map(|(part, state)| Some(state.pose.place(part.gun.as_ref()?.1)))
    }
}
