//! Garbage: harmless specks that drift over the field, until they are marked and committed.

mod currents;
pub(super) mod drag;
pub(super) mod marking;
mod specks;
mod supply;

use bevy::prelude::*;

pub(super) use self::specks::{Debris, Garbage};
pub(crate) use self::specks::{MarkedSpeck, Speck};
use super::{run::saved_state::add_run_state, steps::Step};
use crate::bullets::Tick;

pub(super) fn plugin(app: &mut App) {
    add_run_state::<Garbage>(app);
    let drift = (
        supply::collect_leftovers,
        currents::drift,
        marking::mark_specks,
        marking::lose_marks,
        supply::spill,
    );
    app.init_resource::<drag::Drag>()
        .add_systems(Tick, (supply::supply, drag::count_marked).in_set(Step::Supply))
        .add_systems(Tick, drift.chain().in_set(Step::Drift));
}
