//! How much of each frame is work, and whether the frame rate has a cap.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{
    platform::time::Instant,
    prelude::*,
    render::{Render, RenderApp, RenderSet, renderer::RenderAdapterInfo},
};

use super::{pacing::Pace, screen::PauseReasons};
use crate::{
    lab::measure::{FrameCap, FrameTime},
    platform::IS_BROWSER,
    render::Layers,
    units::ms,
};

#[derive(Resource, Default)]
pub(super) struct FrameLoad {
    /// The frame before this one.
    pub last: FrameTime,
    pub cap: FrameCap,
}

/// When the main thread last finished a frame's work. Both worlds have it.
#[derive(Resource, Clone)]
struct WorkEnd(Arc<Mutex<Instant>>);

pub(super) fn plugin(app: &mut App) {
    let end = WorkEnd(Arc::new(Mutex::new(Instant::now())));
    app.init_resource::<FrameLoad>().insert_resource(end.clone()).add_systems(First, time_frame);
    // In a browser the same thread goes on to render.
    match app.get_sub_app_mut(RenderApp).filter(|_| IS_BROWSER) {
        Some(render_app) => {
            render_app.insert_resource(end);
            render_app.add_systems(Render, end_work.in_set(RenderSet::PostCleanup));
        }
        None => _ = app.add_systems(Last, end_work),
    }
}

fn end_work(end: Res<WorkEnd>) {
    *end.0.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
}

fn time_frame(
    mut load: ResMut<FrameLoad>,
    end: Res<WorkEnd>,
    layers: Res<Layers>,
    pace: Res<Pace>,
    pause: Res<PauseReasons>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut frame_start: Local<Option<Instant>>,
) {
    let now = Instant::now();
    let Some(start) = frame_start.replace(now) else { return };
    let mut work = end.0.lock().unwrap_or_else(PoisonError::into_inner).duration_since(start);
    if !IS_BROWSER {
        // The main thread does this too, once it has waited for the render thread.
        work += layers.stats.upload.time;
    }
    let frame = FrameTime { whole: ms(now - start), work: ms(work) };
    load.last = frame;
    // A software rasteriser can be as steady as a display, but it takes its time from the ticks.
    let is_software = adapter.is_some_and(|it| it.device_type == wgpu::DeviceType::Cpu);
    if is_software && *pace == Pace::Uncapped {
        load.cap = default();
    } else if !pause.any() {
        load.cap.record(frame);
    }
}
