//! Making a table hostile: its rows then hit and graze the ship, are dodged by the autopilot, are
//! marked and cancelled, and count as bullets.

use bevy::prelude::*;

use super::{Run, Stats, autopilot, buffer, cancel, collision, steps::Step};
use crate::bullets::{AfterTick, Projectile, Table, Tick};

/// The hostile rows that have been counted after this tick.
#[derive(Resource, Default)]
pub(super) struct Counted(usize);

pub(super) fn make_hostile<S: Projectile>(app: &mut App) {
    cancel::register::<S>(app);
    let see = autopilot::see::<S>.in_set(Step::See).ambiguous_with(Step::See);
    let sweep = (collision::sweep::<S>, buffer::mark_hostiles::<S>, buffer::unmark_hostiles::<S>);
    let sweep = sweep.chain().in_set(Step::Sweep).ambiguous_with(Step::Sweep);
    let count = |table: Res<Table<S>>, mut counted: ResMut<Counted>| counted.0 += table.len();
    app.init_resource::<Counted>()
        .add_systems(Tick, (see, sweep))
        .add_systems(AfterTick, count.before(record_peak).run_if(resource_exists::<Run>));
}

pub(super) fn record_peak(mut counted: ResMut<Counted>, mut stats: ResMut<Stats>) {
    stats.peak_bullets = stats.peak_bullets.max(std::mem::take(&mut counted.0));
}
