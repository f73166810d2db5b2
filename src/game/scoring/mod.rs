//! Scoring: what each event is worth, and the counts that the results show.

pub(super) mod chain;
pub(super) mod points;
pub(super) mod risk;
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
    add_run_state::<risk::Risk>(app);
    let score = (risk::appraise, risk::run_down_chain, points::add_points, points::grant_extends);
    app.init_resource::<Events<ScoreEvent>>()
        .add_systems(Tick, risk::forget.in_set(Step::Home))
        .add_systems(Tick, score.chain().in_set(Step::Score));
}
