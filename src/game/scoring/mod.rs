//! Scoring: what each event is worth, and the counts that the results show.

pub(super) mod points;
pub(super) mod stats;

use bevy::prelude::*;

use self::{
    points::{Score, ScoreEvent},
    stats::Stats,
};
use super::{run::saved_state::add_run_state, steps::Step};
use crate::bullets::Tick;

pub(super) fn plugin(app: &mut App) {
    add_run_state::<Score>(app);
    add_run_state::<Stats>(app);
    app.init_resource::<Events<ScoreEvent>>()
        .add_systems(Tick, (points::add_points, points::grant_extends).chain().in_set(Step::Score));
}
