//! How a body loses its cells: to shots, a limb at a time, and at last all at once.

use std::f32::consts::SQRT_2;

use bevy::prelude::*;

use super::{
    solids::{SQUARE, Solids},
    state::{Body, Cell, Growth},
};
use crate::{
    bullets::{Shot, Table, TableCommands, Tint, Zone},
    game::{
        Boss, FIELD, GameEvent, Rules, Run, Ship, Stats, content::Habit, garbage::Debris,
        scoring::points::ScoreEvent,
    },
};

/// A burst shatters each cell into as many specks as make about this many in all.
const BURST_SPECKS: usize = 400_000;
const MOST_SHARDS: usize = 5;
/// `Habit::Hammer`: how far above and below a hit cells are flipped, and the size of each patch.
const ROW_PITCH: f32 = 12.0;
const FLIPPED: Vec2 = Vec2::new(60.0, 6.0);
const TICKS_BETWEEN_SUPPORT_CHECKS: u32 = 8;

/// What is to be carved out of the body in this tick.
#[derive(Resource, Default)]
pub(crate) struct Craters(pub Vec<Zone>);

/// The points of the field that a shot passes in this tick, a square apart.
fn path_of(shot: Shot) -> impl Iterator<Item = Vec2> {
    let (ahead, steps) = (shot.velocity().normalize_or_zero(), shot.velocity().length() / SQUARE);
    let path = (0..=steps as u32).map(move |step| shot.position() + ahead * SQUARE * step as f32);
    path.filter(|&at| FIELD.contains(at))
}

/// Every shot sees the body as it was when the tick began, so their order cannot matter.
pub(super) fn stop_shots(
    mut shots: TableCommands<Shot>,
    cells: Res<Table<Cell>>,
    mut body: ResMut<Body>,
    mut craters: ResMut<Craters>,
    ship: Res<Ship>,
    run: Res<Run>,
    mut solids: Local<Solids>,
    mut events: EventWriter<GameEvent>,
) {
    if shots.population() == 0 {
        return;
    }
    let (wraps, pitch) = (run.setup.rules < Rules::THIRD, body.blueprint.pitch);
    // Shots would fly between cells that are larger than a square, if only their centres counted.
    let is_coarse = pitch > SQUARE && run.setup.rules >= Rules::THIRD;
    let reach = if is_coarse { pitch / 2.0 } else { 0.0 };
    let mut points = Vec::new();
    shots.visit(|row| points.extend(path_of(row.get())));
    solids.find(&points, cells.columns(), reach, wraps);
    let mut hits = Vec::new();
    shots.visit(|row| {
        if let Some(at) = path_of(row.get()).find(|&at| solids.has_cell(at)) {
            hits.push((at, row.get().velocity().normalize_or_zero()));
            row.despawn();
        }
    });
    hits.sort_by_key(|&(at, ahead)| [at.x, at.y, ahead.x].map(f32::to_bits));
    let (radius, depth) = (ship.kind.gun.crater_radius, ship.kind.gun.crater_depth);
    // A crater must reach the centre of the cell that stopped the shot.
    let radius = if is_coarse { radius.max(SQRT_2 * (pitch / 2.0 + SQUARE)) } else { radius };
    for (at, ahead) in hits {
        events.write(GameEvent::Carved { at });
        craters.0.push(Zone::Capsule { from: at, to: at + ahead * depth, radius });
        if body.blueprint.habit == Some(Habit::Share) {
            let [from, to] = [at, at + ahead * depth].map(|it| it.with_x(-it.x));
            craters.0.push(Zone::Capsule { from, to, radius });
            let is_on_lead = at.x * body.center.x > 0.0;
            body.shaken[usize::from(is_on_lead)] = 8;
        }
    }
}

pub(super) fn carve(
    mut cells: TableCommands<Cell>,
    mut debris: Debris,
    mut body: ResMut<Body>,
    craters: Res<Craters>,
    mut stats: ResMut<Stats>,
    boss: Single<&Boss>,
    run: Res<Run>,
) {
    // Between attacks the body cannot be hurt, so that each attack meets all of it.
    if craters.0.is_empty() || boss.attack_name.is_none() && run.setup.rules >= Rules::THIRD {
        return;
    }
    let (before, now, hammers) =
        (cells.population(), cells.now(), body.blueprint.habit == Some(Habit::Hammer));
    let mut knock_out = |cell: Cell| {
        let spray = Vec2::new(1.6 * cell.key.signed(), -0.5 - 3.5 * cell.key.child(1).fraction());
        body.count(&cell, false);
        debris.add(cell.key, cell.position(), spray, cell.style.tint());
    };
    // Each zone, in the order in which they act, and whether it only flips its cells.
    let mut steps = Vec::new();
    for &crater in &craters.0 {
        steps.push((crater, false));
        if let (Zone::Capsule { from, .. }, true) = (crater, hammers) {
            steps.extend([-ROW_PITCH, ROW_PITCH].map(|side| {
                let center = ((from + Vec2::Y * side) / FLIPPED.y).round() * FLIPPED.y + 3.0;
                (Zone::Box(Rect::from_center_size(center, FLIPPED)), true)
            }));
        }
    }
    cells.visit_in_any(&Vec::from_iter(steps.iter().map(|it| it.0)), |mut row| {
        let (mut cell, at) = (row.get(), row.get().position());
        for &(_, only_flips) in steps.iter().filter(|it| it.0.contains(at)) {
            if !only_flips || cell.key.child(now).below(60) == 0 {
                knock_out(cell);
                return row.despawn();
            }
            let tint = if cell.style.tint() == Tint::White { Tint::Red } else { Tint::White };
            cell.style = cell.style.with_tint(tint);
        }
        row.set(cell);
    });
    stats.total.cells_carved += (before - cells.population()) as u64;
}

/// A limb falls, with all that hangs from it, once it loses half its cells, 2/3 of its neck, or what
/// it was joined to. So does any piece that has been cut loose.
pub(super) fn cut_limbs(
    mut cells: TableCommands<Cell>,
    mut debris: Debris,
    mut body: ResMut<Body>,
    mut stats: ResMut<Stats>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    let (blueprint, support) = (body.blueprint.clone(), body.support.clone());
    let is_grown = body.parts.iter().all(|part| part.growth != Growth::Growing);
    let is_due = is_grown && body.age.is_multiple_of(TICKS_BETWEEN_SUPPORT_CHECKS);
    let held = support.as_ref().filter(|_| is_due).map(|it| it.held(&body.is_filled));
    let mut is_any_cut = held.as_ref().is_some_and(|it| it.is_any_loose);
    for (index, part) in blueprint.parts.iter().enumerate() {
        let is_orphan =
            part.parent.is_some_and(|parent| body.parts[parent].growth == Growth::Absent);
        let state = &mut body.parts[index];
        let is_worn = 2 * state.cells < part.slots.len()
            || 3 * state.neck_cells < part.neck().len()
            || held.as_ref().is_some_and(|it| !it.has_mount(index));
        if part.is_limb && state.growth == Growth::Whole && is_worn && !is_orphan {
            (state.growth, is_any_cut) = (Growth::Absent, true);
            stats.total.limbs_cut += 1;
            events.write(GameEvent::LimbCut { at: state.pose.origin });
            scored.write(ScoreEvent::LimbCut(state.pose.origin));
        } else if is_orphan {
            state.growth = Growth::Absent;
        }
    }
    if is_any_cut {
        cells.visit(|row| {
            let cell = row.get();
            let is_loose = held.as_ref().is_some_and(|it| !it.has_slot(cell.slot));
            if is_loose || body.parts[cell.part as usize].growth == Growth::Absent {
                let tumble = Vec2::new(cell.key.signed(), cell.key.child(1).signed()) * 0.5;
                body.count(&cell, false);
                debris.add(
                    cell.key,
                    cell.position(),
                    cell.velocity() + tumble + Vec2::NEG_Y * 3.0,
                    cell.style.tint(),
                );
                row.despawn();
            }
        });
    }
}

/// Shatters the whole body into specks, once its boss has gone.
pub(super) fn burst(
    mut commands: Commands,
    mut cells: TableCommands<Cell>,
    mut debris: Debris,
    body: Res<Body>,
    bosses: Query<&Boss>,
    mut events: EventWriter<GameEvent>,
) {
    if !bosses.is_empty() {
        return;
    }
    let shards = (BURST_SPECKS / cells.population().max(1)).clamp(1, MOST_SHARDS) as u32;
    cells.visit(|row| {
        let cell = row.get();
        let outwards = cell.position() - body.center;
        for key in (0..shards).map(|shard| cell.key.child(shard)) {
            let speed = 0.012 + 0.05 * key.fraction() * key.child(1).fraction();
            let jitter = Vec2::new(key.child(2).signed(), key.child(3).signed() - 1.5) * 0.7;
            debris.add(
                key,
                cell.position(),
                outwards * speed + outwards.normalize_or_zero() * speed * 60.0 + jitter,
                cell.style.tint(),
            );
        }
        row.despawn();
    });
    debris.garbage.blast(body.center, 330.0, 5.0);
    events.write(GameEvent::Burst { at: body.center });
    commands.remove_resource::<Body>();
}
