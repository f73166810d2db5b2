//! Times each frame, and the part of it in which the main thread was working and not waiting.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{
    platform::time::Instant,
    prelude::*,
    render::{Render, RenderApp, RenderSet},
};

use crate::{lab::measure::FrameTime, platform::IS_BROWSER, render::Layers, units::ms};

/// Bevy renders on a thread of its own, except in a browser, which gives it only one.
const HAS_RENDER_THREAD: bool = !IS_BROWSER;

/// When the main thread last finished a frame's work. The main and render worlds share it.
#[derive(Resource, Clone)]
pub(super) struct WorkEnd(Arc<Mutex<Instant>>);

pub(super) fn plugin(app: &mut App) {
    let end = WorkEnd(Arc::new(Mutex::new(Instant::now())));
    app.insert_resource(end.clone());
    match app.get_sub_app_mut(RenderApp).filter(|_| !HAS_RENDER_THREAD) {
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

/// Run it at the start of each frame. It returns the time of the frame before.
pub(super) fn time_last_frame(
    end: Res<WorkEnd>,
    layers: Res<Layers>,
    mut frame_start: Local<Option<Instant>>,
) -> Option<FrameTime> {
    let now = Instant::now();
    let start = frame_start.replace(now)?;
    let mut work = end.0.lock().unwrap_or_else(PoisonError::into_inner).duration_since(start);
    if HAS_RENDER_THREAD {
        // The upload runs on the main thread too, after it has waited for the render thread.
        work += layers.stats.upload.time;
    }
    Some(FrameTime { whole: ms(now - start), work: ms(work) })
}
