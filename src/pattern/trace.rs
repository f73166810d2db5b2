//! Lists every shot of a pattern, from the same system, table and tick as the game's.

use std::{
    io::{self, BufWriter, Write},
    sync::Arc,
};

use bevy::prelude::*;
use thiserror::Error;

use super::{
    Fault, Pattern, ScriptSet, Scripts,
    scripts::{Axes, Probe, Traced},
};
use crate::bullets::{
    BulletCommands, BulletPlugin, Key, Strategy, Table, Tick, Zone, run_one_tick,
};

/// In BulletML's coordinates. It is off both axes, so that a mistake in aiming shows.
const TARGET: [f32; 2] = [37.0, 301.0];

#[derive(Debug, Error)]
pub(crate) enum TraceError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Fault(#[from] Fault),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TraceSetup {
    pub rank: f64,
    /// The value of every `$rand`.
    pub rand: f64,
    pub ticks: u32,
    pub strategy: Strategy,
    /// A box around the emitter. Nothing is culled, so only bullets in it count against the limit.
    pub field: Option<Rect>,
}

/// Writes a CSV line for each shot, in BulletML's coordinates.
pub(crate) fn trace(
    pattern: Arc<Pattern>,
    TraceSetup { rank, rand, ticks, strategy, field }: TraceSetup,
    out: &mut dyn Write,
) -> Result<(), TraceError> {
    let mut app = App::new();
    app.insert_resource(strategy)
        .add_plugins((BulletPlugin::default(), super::plugin))
        .add_systems(Tick, fly_for_ever.after(ScriptSet));
    let world = app.world_mut();
    let mut scripts = world.resource_mut::<Scripts>();
    scripts.probe = Some(Probe { rand, shots: Vec::new() });
    scripts.set_target(Axes::PLAIN.to_world(TARGET));
    scripts.start(pattern, Vec2::ZERO, rank, Key::new(0));

    let mut out = BufWriter::new(out);
    writeln!(out, "tick,x,y,direction,speed")?;
    for tick in 0..ticks {
        let outside = field.map(|field| {
            let bullets = world.resource::<Table>();
            bullets.len() - bullets.iter_in(Zone::Box(field)).count()
        });
        world.resource_mut::<Scripts>().other_bullets = outside;
        run_one_tick(world);
        let mut scripts = world.resource_mut::<Scripts>();
        if let Some(fault) = scripts.take_fault() {
            out.flush()?;
            return Err(fault.into());
        }
        for shot in scripts.probe.iter_mut().flat_map(|probe| probe.shots.drain(..)) {
            let Traced { position: [x, y], direction, speed } = shot;
            // Adding zero turns -0 into 0.
            let (x, y, direction) = (x + 0.0, y + 0.0, direction.rem_euclid(360.0) + 0.0);
            writeln!(out, "{tick},{x:.4},{y:.4},{direction:.4},{speed:.4}")?;
        }
        if scripts.count() == 0 {
            break;
        }
    }
    Ok(out.flush()?)
}

fn fly_for_ever(mut bullets: BulletCommands) {
    let everywhere = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
    bullets.sweep(everywhere, Rect::EMPTY, |_| {});
}
