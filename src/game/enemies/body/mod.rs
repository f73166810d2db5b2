//! Bosses' bodies: cells in a table, which shots carve away.
//!
//! `blueprint` turns a stage file's figures into cells. `growth` puts those in the table, `motion`
//! keeps each in its place on its part, and `carving` takes them out. `support` finds the pieces that
//! have been cut loose.

mod blueprint;
mod carving;
mod growth;
mod guns;
mod motion;
mod paint;
mod pose;
mod solids;
mod state;
mod support;

use bevy::prelude::*;

pub(crate) use self::{
    blueprint::cells_in,
    carving::Craters,
    guns::Gun,
    state::{Body, Cell},
};
use crate::{
    bullets::Tick,
    game::{run::saved_state::add_run_state, steps::Step},
};

pub(super) fn plugin(app: &mut App) {
    add_run_state::<Body>(app);
    let while_whole = (
        motion::pose_parts,
        motion::steer_cells,
        carving::stop_shots,
        carving::carve,
        carving::cut_limbs,
        growth::compact,
        growth::grow,
        guns::fire,
        motion::move_cells,
    );
    let systems = (
        growth::assemble.run_if(not(resource_exists::<Body>)),
        carving::burst.run_if(resource_exists::<Body>),
        while_whole.chain().run_if(resource_exists::<Body>),
        |mut craters: ResMut<Craters>| craters.0.clear(),
    );
    app.init_resource::<Craters>().add_systems(Tick, systems.chain().in_set(Step::Carve));
}
