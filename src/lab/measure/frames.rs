//! Whole frames, drawn off screen: the columns against Bevy's own sprites.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::system::RunSystemOnce,
    prelude::*,
    render::{
        Render, RenderApp, RenderSet,
        render_resource::Maintain,
        renderer::{RenderAdapterInfo, RenderDevice},
    },
    time::TimeUpdateStrategy,
};
use serde::Serialize;

use super::{Cancelled, Progress, Trial, percentile};
use crate::{
    bullets::{BulletPlugin, Mode, Removal, TICKS_PER_SECOND, TickCost},
    game,
    hash::StateHash,
    lab::{self, Layout, layouts::paint_texture},
    pattern,
    quiet::quietly,
    render::{BulletCamera, BulletRenderPlugin, Layers, offscreen},
    units::ms,
};

/// In percent. The whole storm, and a view like the ship's.
const SHARES_IN_VIEW: [usize; 2] = [100, 1];
/// They compile the pipelines and grow the buffers.
const UNTIMED_FRAMES: u32 = 4;

/// The fields are those of `bench --render --format json`, so renaming one breaks scripts.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct FrameResult {
    pub layout: Layout,
    pub mode: Mode,
    pub removal: Removal,
    pub threads: usize,
    pub bullets: usize,
    pub percent_in_view: usize,
    /// A few more than are in view, because each side culls with a margin.
    pub drawn: usize,
    pub tick_ms: f64,
    /// From the start of the frame until its draw calls can be recorded.
    pub cpu_ms: f64,
    /// Until the adapter has finished too.
    pub frame_ms: f64,
    pub p99_frame_ms: f64,
    pub state_hash: StateHash,
    pub adapter: String,
}

impl FrameResult {
    pub fn has_same_work(&self, other: &Self) -> bool {
        (self.bullets, self.percent_in_view) == (other.bullets, other.percent_in_view)
    }
}

/// When the render world last finished preparing a frame.
type Prepared = Arc<Mutex<Instant>>;

/// Every frame holds one tick. If it is cancelled, it gives those that were done.
pub(crate) fn time_frames(
    trials: &[Trial],
    pixels: UVec2,
    progress: &Progress,
) -> Vec<FrameResult> {
    let frames = |trial: &Trial| SHARES_IN_VIEW.len() as u32 * (UNTIMED_FRAMES + trial.ticks);
    let work =
        |it: &Trial| it.experiment.bullets as u64 * u64::from(it.ageing_ticks() + frames(it));
    progress.expect(trials.iter().map(work).sum());
    let mut results = Vec::new();
    let _: Result<(), Cancelled> = trials.iter().try_for_each(|trial| {
        progress.announce(format!("drawing {}", trial.label()));
        let (mut app, prepared) = drawing_app(trial, pixels);
        trial.age(&mut app, trial.ageing_ticks(), progress)?;
        for percent in SHARES_IN_VIEW {
            zoom(app.world_mut(), trial.experiment.layout, pixels, percent);
            results.push(time(&mut app, &prepared, trial, percent, progress)?);
        }
        Ok(())
    });
    results.sort_by_key(|it| (it.bullets, std::cmp::Reverse(it.percent_in_view)));
    results
}

fn drawing_app(trial: &Trial, pixels: UVec2) -> (App, Prepared) {
    let one_tick = Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND.into()));
    let mut app = App::new();
    quietly(|| _ = app.add_plugins(offscreen::engine()));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(one_tick))
        .insert_resource(trial.strategy)
        // Sprites have no budget, so the columns too must draw everything in view.
        .add_plugins((BulletPlugin::default(), BulletRenderPlugin::with_draw_budget(usize::MAX)))
        .add_plugins((pattern::plugin, game::input_plugin, lab::plugin));

    let prepared = Arc::new(Mutex::new(Instant::now()));
    let shared = prepared.clone();
    let mark = move || *shared.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
    app.sub_app_mut(RenderApp)
        .add_systems(Render, mark.after(RenderSet::Prepare).before(RenderSet::Render));
    app.finish();
    app.cleanup();

    let world = app.world_mut();
    world.run_system_once(paint_texture).expect("the engine has images");
    let camera = Camera { target: offscreen::target(world, pixels).into(), ..default() };
    world.spawn((BulletCamera, camera, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
    // The first update has no time step, and so no tick.
    app.update();
    lab::start(app.world_mut(), trial.experiment);
    (app, prepared)
}

/// Chooses the scale that puts `percent` of the bullets in view.
fn zoom(world: &mut World, layout: Layout, pixels: UVec2, percent: usize) {
    let mut needed = Vec::new();
    layout.store().each(world, &mut |bullet| {
        needed.push(f64::from((bullet.position().abs() * 2.0 / pixels.as_vec2()).max_element()));
    });
    // Some room, for those that move outwards.
    let room = if percent == 100 { 1.02 } else { 1.0 };
    let scale = (percentile(&mut needed, percent as f64 / 100.0) * room) as f32;
    for mut projection in world.query::<&mut Projection>().iter_mut(world) {
        *projection =
            OrthographicProjection { scale, ..OrthographicProjection::default_2d() }.into();
    }
}

fn time(
    app: &mut App,
    prepared: &Prepared,
    trial: &Trial,
    percent_in_view: usize,
    progress: &Progress,
) -> Result<FrameResult, Cancelled> {
    let lab::Experiment { layout, bullets, .. } = trial.experiment;
    let (mut ticks, mut cpu, mut whole) = (Vec::new(), Vec::new(), Vec::new());

    for frame in 0..UNTIMED_FRAMES + trial.ticks {
        progress.advance(bullets)?;
        let started = Instant::now();
        app.update();
        app.world().resource::<RenderDevice>().poll(Maintain::Wait);
        if frame >= UNTIMED_FRAMES {
            whole.push(ms(started.elapsed()));
            cpu.push(ms(*prepared.lock().unwrap_or_else(PoisonError::into_inner) - started));
            ticks.push(ms(app.world().resource::<TickCost>().total()));
        }
    }
    let world = app.world_mut();
    let mut sprites = world.query_filtered::<&ViewVisibility, With<Sprite>>();
    let sprites_drawn = sprites.iter(world).filter(|visible| visible.get()).count();
    Ok(FrameResult {
        layout,
        mode: trial.strategy.mode,
        removal: trial.strategy.removal,
        threads: trial.strategy.threads,
        bullets,
        percent_in_view,
        drawn: sprites_drawn + world.resource::<Layers>().stats.drawn,
        tick_ms: percentile(&mut ticks, 0.5),
        cpu_ms: percentile(&mut cpu, 0.5),
        frame_ms: percentile(&mut whole, 0.5),
        p99_frame_ms: percentile(&mut whole, 0.99),
        state_hash: lab::state_hash(world),
        adapter: world.resource::<RenderAdapterInfo>().name.clone(),
    })
}
