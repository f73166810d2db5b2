//! What is drawn on the field during a run, besides the game's own tables.

pub(crate) mod actors;
mod backdrop;
mod canvas;
mod dust;
mod guides;
mod markings;
mod motes;
mod motifs;
pub(crate) mod outlines;
mod overview;
mod perspective;
mod places;
mod shake;
mod sparks;
mod stage_look;
mod swarm;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        canvas::plugin,
        backdrop::plugin,
        overview::plugin,
        guides::plugin,
        actors::plugin,
        motes::plugin,
        dust::plugin,
        sparks::plugin,
        shake::plugin,
        swarm::plugin,
    ));
}
