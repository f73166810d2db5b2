//! Whole frames, drawn off screen: the columns against entities and Bevy's own sprites.

use std::{
    cmp::Reverse,
    ops::RangeInclusive,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    platform::time::Instant,
    prelude::*,
    render::{Render, RenderApp, RenderSet, renderer::RenderAdapterInfo},
    tasks::block_on,
    time::TimeUpdateStrategy,
};
use serde::Serialize;

use super::{Cancelled, Progress, Trial, loops, percentile};
use crate::{
    bullets::{
        BulletPlugin, Mode, Removal, Sorting, TICKS_PER_SECOND, TickClock, TickCost, run_one_tick,
    },
    game,
    hash::StateHash,
    lab::{self, Layout},
    pattern,
    platform::quietly,
    render::{AdapterWait, BulletCamera, BulletRenderPlugin, Layers, offscreen},
    units::ms,
};

/// The percentages of bullets in view that are timed: the whole storm, and a view like the ship's.
const SHARES_IN_VIEW: [usize; 2] = [100, 1];
/// The first frames are not timed, because they compile the pipelines and grow the buffers.
const UNTIMED_FRAMES: u32 = 4;
/// What Bevy uploads for each sprite.
const SPRITE_BYTES: usize = 80;
/// The seven columns that drawing reads.
const COLUMN_BYTES: usize = 28;
/// In a hurry, slow frames stop after this long, if there have been enough of them.
const HURRIED_TIME: Duration = Duration::from_millis(600);

/// The fields are those of `bench --render --format json`, so renaming one breaks scripts.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct FrameResult {
    pub layout: Layout,
    pub mode: Mode,
    pub removal: Removal,
    pub sorting: Sorting,
    pub threads: usize,
    pub bullets: usize,
    pub percent_in_view: usize,
    /// A few more than are in view, because each side culls with a margin.
    pub drawn: usize,
    pub tick_ms: f64,
    /// From the start of the frame until its draw calls can be recorded.
    pub cpu_ms: f64,
    /// From the start of the frame until the adapter has finished too.
    pub frame_ms: f64,
    pub p99_frame_ms: f64,
    pub state_hash: StateHash,
    pub adapter: String,
    /// `density` if any row went into a density image, and otherwise `instances`.
    pub path: &'static str,
    /// Whether drawing had the budget that a window would measure. If not, it was unlimited.
    pub as_in_window: bool,
    /// All of `cpu_ms` that is not the tick.
    pub sync_ms: f64,
    pub uploaded_bytes: usize,
    pub copy_ms: f64,
    /// A plain copy of the drawn rows' columns.
    pub columns_copy_ms: f64,
    pub tickless_cpu_ms: f64,
    pub empty_frame_ms: f64,
}

impl FrameResult {
    /// Groups the results that had the same count and the same share in view.
    pub fn by_work(all: &[Self]) -> impl Iterator<Item = Vec<&Self>> {
        let mut works: Vec<_> = all.iter().map(Self::work).collect();
        works.sort_unstable();
        works.dedup();
        works.into_iter().map(|work| all.iter().filter(|it| it.work() == work).collect())
    }

    fn work(&self) -> (usize, Reverse<usize>) {
        (self.bullets, Reverse(self.percent_in_view))
    }
}

/// Times whole frames of each trial. If cancelled, it returns the results so far. `is_hurried` lets it
/// time fewer frames where they are slow.
pub(crate) fn time_frames(
    trials: &[Trial],
    pixels: UVec2,
    is_hurried: bool,
    progress: &Progress,
) -> Vec<FrameResult> {
    // Sprites have no draw budget, so each trial runs without one, and the rest again with one.
    let budgeted = trials.iter().filter(|it| it.workload.layout != Layout::Sprites);
    let mut runs = trials.iter().map(|it| (it, false)).chain(budgeted.map(|it| (it, true)));
    let frames = |trial: &Trial| SHARES_IN_VIEW.len() as u32 * (UNTIMED_FRAMES + 2 * trial.ticks);
    let work = |it: &Trial| it.workload.bullets as u64 * u64::from(it.ageing_ticks() + frames(it));
    progress.expect(runs.clone().map(|(trial, _)| work(trial)).sum());
    let mut results = Vec::new();
    let _: Result<(), Cancelled> = runs.try_for_each(|(trial, as_in_window)| {
        progress.announce(format!("drawing {}", trial.label()));
        let mut stage = Stage { is_hurried, ..Stage::new(trial, pixels, as_in_window) };
        stage.run(Duration::ZERO, UNTIMED_FRAMES..=UNTIMED_FRAMES, 0, progress)?;
        let empty_frame_ms =
            stage.run(Duration::ZERO, 3..=trial.ticks, 0, progress)?.median(|it| it.whole);
        lab::start(stage.app.world_mut(), trial.workload);
        block_on(trial.age(&mut stage.app, trial.ageing_ticks(), progress))?;
        for percent in SHARES_IN_VIEW {
            zoom(stage.app.world_mut(), trial.workload.layout, pixels, percent);
            results.push(stage.time(percent, empty_frame_ms, progress)?);
        }
        Ok(())
    });
    // Scripts rely on the positions of the columns' and the sprites' rows, so those come first.
    let is_extra = |it: &FrameResult| !matches!(it.layout, Layout::Columns | Layout::Sprites);
    results.sort_by_key(|it| (it.as_in_window, is_extra(it), it.work()));
    results
}

/// The times of one frame, in milliseconds.
struct Frame {
    tick: f64,
    cpu: f64,
    whole: f64,
}

struct Frames(Vec<Frame>);

impl Frames {
    fn percentile(&self, share: f64, part: fn(&Frame) -> f64) -> f64 {
        percentile(&mut self.0.iter().map(part).collect::<Vec<_>>(), share)
    }

    fn median(&self, part: fn(&Frame) -> f64) -> f64 {
        self.percentile(0.5, part)
    }
}

struct Stage<'a> {
    app: App,
    trial: &'a Trial,
    as_in_window: bool,
    is_hurried: bool,
    /// When the render world last finished preparing a frame.
    prepared: Arc<Mutex<Instant>>,
}

impl<'a> Stage<'a> {
    fn new(trial: &'a Trial, pixels: UVec2, as_in_window: bool) -> Self {
        let renderer = match as_in_window {
            true => BulletRenderPlugin::default(),
            false => BulletRenderPlugin::with_draw_budget(usize::MAX),
        };
        let mut app = App::new();
        quietly(|| _ = app.add_plugins(offscreen::engine()));
        app.insert_resource(trial.strategy)
            .add_plugins((BulletPlugin::default(), renderer))
            .add_plugins((pattern::plugin, game::input_plugin, lab::plugin, lab::draw_rivals));

        let prepared = Arc::new(Mutex::new(Instant::now()));
        let shared = prepared.clone();
        let mark = move || *shared.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        app.sub_app_mut(RenderApp)
            .add_systems(Render, mark.after(RenderSet::Prepare).before(RenderSet::Render));
        if trial.workload.layout != Layout::Sprites {
            crate::executor::run_systems_in_turn(&mut app);
        }
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        let camera = Camera { target: offscreen::target(world, pixels).into(), ..default() };
        world.spawn((BulletCamera, camera, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
        Self { app, trial, as_in_window, is_hurried: false, prepared }
    }

    /// Times frames that each advance the clock by `step`, and the progress by `work`.
    fn run(
        &mut self,
        step: Duration,
        count: RangeInclusive<u32>,
        work: usize,
        progress: &Progress,
    ) -> Result<Frames, Cancelled> {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(step));
        let (mut frames, first_started) = (Vec::new(), Instant::now());
        for nth in 0..*count.end() {
            progress.advance(work as u64)?;
            if self.is_hurried && nth >= *count.start() && first_started.elapsed() > HURRIED_TIME {
                continue;
            }
            let started = Instant::now();
            self.app.update();
            AdapterWait::POLL.0(self.app.world().resource());
            frames.push(Frame {
                whole: ms(started.elapsed()),
                cpu: ms(*self.prepared.lock().unwrap_or_else(PoisonError::into_inner) - started),
                tick: ms(self.app.world().resource::<TickCost>().total()),
            });
        }
        Ok(Frames(frames))
    }

    fn time(
        &mut self,
        percent_in_view: usize,
        empty_frame_ms: f64,
        progress: &Progress,
    ) -> Result<FrameResult, Cancelled> {
        let Trial { workload: lab::Workload { layout, bullets, .. }, strategy, .. } = *self.trial;
        let one_tick = Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND.into()));
        let now = |stage: &Self| stage.app.world().resource::<TickClock>().now();
        let last_tick = now(self) + UNTIMED_FRAMES + self.trial.ticks;
        self.run(one_tick, 1..=UNTIMED_FRAMES, bullets, progress)?;
        let frames = self.run(one_tick, 3..=self.trial.ticks, bullets, progress)?;
        let stats = self.app.world().resource::<Layers>().stats;
        let tickless = self.run(Duration::ZERO, 1..=self.trial.ticks, bullets, progress)?;
        // However many frames it had, every layout must reach the same state.
        (now(self)..last_tick).for_each(|_| run_one_tick(self.app.world_mut()));
        let uploaded_bytes = if layout == Layout::Sprites {
            stats.instanced * SPRITE_BYTES
        } else {
            stats.upload.bytes
        };
        let world = self.app.world_mut();
        Ok(FrameResult {
            layout,
            mode: strategy.mode,
            removal: strategy.removal,
            sorting: strategy.sorting,
            threads: strategy.threads,
            bullets,
            percent_in_view,
            drawn: stats.instanced + stats.in_density,
            tick_ms: frames.median(|it| it.tick),
            cpu_ms: frames.median(|it| it.cpu),
            frame_ms: frames.median(|it| it.whole),
            p99_frame_ms: frames.percentile(0.99, |it| it.whole),
            state_hash: lab::state_hash(world),
            adapter: world.resource::<RenderAdapterInfo>().name.clone(),
            path: if stats.in_density > 0 { "density" } else { "instances" },
            as_in_window: self.as_in_window,
            sync_ms: frames.median(|it| it.cpu - it.tick),
            uploaded_bytes,
            copy_ms: loops::copy_ms(uploaded_bytes),
            columns_copy_ms: loops::copy_ms((stats.instanced + stats.in_density) * COLUMN_BYTES),
            tickless_cpu_ms: tickless.median(|it| it.cpu),
            empty_frame_ms,
        })
    }
}

/// Chooses the scale that puts `percent` of the bullets in view.
fn zoom(world: &mut World, layout: Layout, pixels: UVec2, percent: usize) {
    let mut needed = Vec::new();
    layout.store().each(world, &mut |bullet| {
        needed.push(f64::from((bullet.position().abs() * 2.0 / pixels.as_vec2()).max_element()));
    });
    // A margin, for bullets that move outwards.
    let room = if percent == 100 { 1.02 } else { 1.0 };
    let scale = (percentile(&mut needed, percent as f64 / 100.0) * room) as f32;
    for mut projection in world.query::<&mut Projection>().iter_mut(world) {
        *projection =
            OrthographicProjection { scale, ..OrthographicProjection::default_2d() }.into();
    }
}
