//! Where specks come from, and how those left at the end of a stage are collected.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    currents::{SINKING, WRAP},
    specks::{Garbage, MarkedSpeck, Speck, Spill},
};
use crate::{
    bullets::{Key, Table, TableCommands, Tint, Zone, heading},
    game::{Arena, Phase, Rules, Run, Ship, scoring::points::ScoreEvent},
};

/// With this many specks on the field, whatever is destroyed leaves no more.
const MOST_SPECKS: usize = 1_000_000;
/// A stage's first specks appear all over the field, in this many ticks.
const OPENING_TICKS: u32 = 60;
const CLOUDS: u32 = 27;
/// Later specks pour in at the top, at a rate that would make up the shortfall in this many ticks.
const REFILL_TICKS: usize = 30;
/// The most specks that pour in during a tick. Committing faster than this thins the field.
const MOST_INFLOW: usize = 380;
/// A speck takes more ticks than this to sink through the field. So an inflow that replaces every
/// speck in this many ticks keeps up with any number of them.
const TURNOVER_TICKS: usize = 800;
const SPOUTS: u32 = 6;
/// The results show for this long before the ship draws in what is left.
const RESULTS_DELAY: u32 = 100;

/// From -1 to 1, and likelier near 0.
fn bell(key: Key) -> f32 {
    (key.child(1).signed() + key.child(2).signed() + key.child(3).signed()) / 3.0
}

/// How many specks pour in at the top in this tick.
fn inflow(level: usize, missing: usize, rules: Rules) -> usize {
    if rules < Rules::THIRD {
        return (missing / REFILL_TICKS).min(MOST_INFLOW);
    }
    // The division rounds down, which would leave much of a small `level` missing for ever.
    let ticks = (level / 100).clamp(1, REFILL_TICKS);
    (missing / ticks).min(MOST_INFLOW.max(level / TURNOVER_TICKS))
}

pub(super) fn supply(
    mut specks: TableCommands<Speck>,
    marked: Res<Table<MarkedSpeck>>,
    mut garbage: ResMut<Garbage>,
    run: Res<Run>,
    arena: Res<Arena>,
) {
    garbage.has_room = run.has_commit_rules() && specks.population() < MOST_SPECKS;
    let Some(plan) = run.garbage.filter(|_| run.phase == Phase::Playing) else { return };
    garbage.age += 1;
    let (level, tints) = (plan.specks.get(), <[Tint; 3]>::from(plan.colors));
    let missing = (level as usize).saturating_sub(specks.population() + marked.len());
    let is_opening = garbage.age <= OPENING_TICKS;
    let due = if is_opening {
        (missing as u32).min(level / OPENING_TICKS)
    } else {
        inflow(level as usize, missing, run.setup.rules) as u32
    };

    let (now, center, stage) =
        (specks.now(), arena.view.center(), Key::new(run.setup.seed).child(run.stage as u32));
    specks.spawn_batch((0..due).map(|index| {
        let key = run.key().child(index).child(7);
        let source = key.child(4).below(if is_opening { CLOUDS } else { SPOUTS });
        let own = stage.child(source);
        let at = if is_opening {
            let along = Vec2::new(own.child(1).signed(), own.child(2).signed()) * 260.0;
            Vec2::new(own.signed(), own.child(3).signed()) * WRAP / 2.0
                + along * bell(key)
                + along.perp() * 0.3 * bell(key.child(5))
        } else {
            let wander = 50.0 * heading(now as f32 / 200.0 + own.fraction() * TAU).x;
            let x = ((source as f32 + 0.5) / SPOUTS as f32 - 0.5) * WRAP.x + wander;
            Vec2::new(x + 60.0 * bell(key), WRAP.y / 2.0 - 3.0 * key.child(5).fraction())
        };
        // A cloud that hangs over the bottom edge wraps round to the top.
        let at = at.with_y((at.y + WRAP.y / 2.0).rem_euclid(WRAP.y) - WRAP.y / 2.0);
        Speck::with_key(
            key,
            now,
            center + at,
            Vec2::NEG_Y * SINKING,
            tints[source as usize % tints.len()],
        )
    }));
}

pub(super) fn spill(mut specks: TableCommands<Speck>, mut garbage: ResMut<Garbage>) {
    let (now, has_room) = (specks.now(), garbage.has_room);
    // A flood of cancelled bullets leaves fewer specks each, and never too many in all.
    let thinning =
        1 + garbage.spills.iter().map(|it| it.specks as usize).sum::<usize>() / (MOST_SPECKS / 4);
    for Spill { at, specks: count, speed } in garbage.spills.drain(..).filter(|_| has_room) {
        let source = Key::new(now).child(at.x.to_bits()).child(at.y.to_bits());
        specks.spawn_batch((0..count / thinning as u32).map(|index| {
            let key = source.child(index);
            let way = heading(key.child(1).fraction() * TAU) * key.child(2).fraction().sqrt();
            Speck::with_key(key, now, at + way * speed * 4.0, way * speed, Tint::White)
        }));
    }
}

/// When a stage is cleared, all that is unmarked falls into the ship.
pub(super) fn collect_leftovers(
    mut specks: TableCommands<Speck>,
    mut garbage: ResMut<Garbage>,
    run: Res<Run>,
    ship: Res<Ship>,
    mut scored: EventWriter<ScoreEvent>,
) {
    if run.phase != Phase::Results {
        garbage.results_age = 0;
        return;
    }
    (garbage.age, garbage.results_age) = (0, garbage.results_age + 1);
    if garbage.results_age > RESULTS_DELAY {
        garbage.blast(ship.position, 2_000.0, -0.45);
        let count = specks.despawn_in(Zone::Disc { center: ship.position, radius: 40.0 });
        scored.write(ScoreEvent::Leftovers(count));
    }
}
