//! Trying an attack or a stage with no window: whether it runs within the limits, and is fair.

use bevy::prelude::*;

use super::{
    Content, Course, Difficulty, FIELD, Faults, InputLatch, Run, RunSetup, Ship, ShipKind, Stage,
    Stock, TickInput,
    autopilot::Autopilot,
    enemies::body::cells_in,
    headless::headless_app,
    run::{faults, lifecycle::stop_recording},
    start_run,
    tables::cancel::positions_in,
};
use crate::bullets::{Zone, run_one_tick};

const DODGING_SEEDS: u32 = 4;

fn started(content: &Content, setup: RunSetup) -> App {
    let mut app = headless_app(content.coarse(), default());
    start_run(app.world_mut(), setup);
    stop_recording(app.world_mut());
    // Drops the stage's flaws, which were found on loading and not by playing.
    app.world_mut().resource_mut::<Faults>().0.clear();
    app
}

/// Plays the course to its end with a ship that neither fires nor can be hit. Returns the
/// most bullets that were on screen, or the first limit that was passed.
pub(crate) fn peak(content: &Content, course: Course, rank: f32) -> Result<usize, String> {
    let mut app = started(content, RunSetup { course, ..default() });
    let world = app.world_mut();
    world.resource_mut::<Run>().rank = rank;
    world.resource_mut::<Ship>().shield_ticks = u32::MAX;
    let mut peak = 0;
    while world.resource::<Run>().is_live() {
        run_one_tick(world);
        if let Some(fault) = world.resource_mut::<Faults>().0.pop() {
            return Err(fault);
        }
        if world.resource::<Run>().ticks.is_multiple_of(4) {
            peak = peak.max(positions_in(world, Zone::Box(FIELD)).len());
        }
    }
    faults::warnings(world).pop().map_or(Ok(peak), Err)
}

/// What in a stage has less effect than its author may expect, as `file:line: cause`.
pub(crate) fn advice(content: &Content, stage: &Stage) -> Vec<String> {
    let mut found = Vec::new();
    for (at, fight) in stage.addressed_fights() {
        let has_twin = fight.kind.has_twin();
        if let Some(body) = &fight.body {
            let (asked, cells) = (body.cells.get() as usize, cells_in(body, has_twin));
            if (1..asked * 4 / 5).contains(&cells) {
                let place = content.locate(&stage.file, &format!("{at}/body/cells"));
                found.push(format!("{place}: this body has room for only {cells} cells"));
            }
        }
        let delayed = fight.attacks.iter().position(|it| it.twin_delay.get() > 0);
        if let Some(index) = delayed.filter(|_| !has_twin) {
            let place = content.locate(&stage.file, &format!("{at}/attacks/{index}/twin_delay"));
            found.push(format!("{place}: `twin_delay` does nothing: only FalseSharing has a twin"));
        }
    }
    found
}

/// What is unfair or dull about an attack that runs within the limits, a line each.
pub(crate) fn balance(content: &Content, course: Course) -> Result<Vec<String>, String> {
    let peaks = Difficulty::ALL.iter().map(|it| peak(content, course, it.rank()));
    let peaks = peaks.collect::<Result<Vec<_>, _>>()?;
    let mut findings = Vec::new();
    if !peaks.is_sorted_by(|easier, harder| easier < harder) {
        findings
            .push(format!("its most bullets on screen do not rise with the difficulty: {peaks:?}"));
    }
    for ship in ShipKind::ALL {
        let setup = RunSetup { course, ship, ..default() };
        if !is_dodgeable(content, setup) {
            findings.push(format!(
                "on Normal it hits a slowed autopilot with a doubled hitbox, in {}",
                ship.name
            ));
        }
        let mut tries = (0..3).zip(&Difficulty::ALL[1..]);
        let is_sat_out =
            |&(seed, &difficulty): &_| is_sat_out(content, RunSetup { seed, difficulty, ..setup });
        if let Some((_, difficulty)) = tries.find(is_sat_out) {
            findings.push(format!(
                "on {} it misses {} when that sits still and fires",
                difficulty.name(),
                ship.name
            ));
        }
    }
    Ok(findings)
}

/// Whether the handicapped autopilot clears it with no hit, bomb or commit, on one of a few seeds.
pub(super) fn is_dodgeable(content: &Content, setup: RunSetup) -> bool {
    (0..DODGING_SEEDS).any(|seed| {
        let mut app = started(content, RunSetup { seed, autopilot: true, ..setup });
        app.world_mut().resource_mut::<Ship>().hit_radius *= 2.0;
        let mut pilot = app.world_mut().resource_mut::<Autopilot>();
        (pilot.reaction_ticks, pilot.may_bomb) = (12, false);
        is_cleared_with_no_hit(app.world_mut())
    })
}

fn is_sat_out(content: &Content, setup: RunSetup) -> bool {
    let mut app = started(content, setup);
    app.world_mut().resource_mut::<Stock>().power = Stock::MAX_POWER;
    let firing = TickInput::new(Vec2::ZERO, TickInput::FIRE | TickInput::FOCUS);
    app.world_mut().resource_mut::<InputLatch>().hold(firing);
    is_cleared_with_no_hit(app.world_mut())
}

fn is_cleared_with_no_hit(world: &mut World) -> bool {
    while world.resource::<Run>().is_live() && world.resource::<Ship>().is_flying() {
        run_one_tick(world);
    }
    world.resource::<Run>().is_cleared()
}
