//! `--frames` and `--screenshot`.

use std::path::{Path, PathBuf};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::tell;
use crate::{bullets::TickClock, ui::Seeking};

const TICKS_BEFORE_SCREENSHOT: u32 = 120;

pub(super) fn arrange(app: &mut App, frames: Option<u32>, screenshot: Option<PathBuf>) {
    if frames.is_none() && screenshot.is_none() {
        return;
    }
    let count = move |mut frame: Local<u32>,
                      mut is_taken: Local<bool>,
                      clock: Res<TickClock>,
                      seeking: Option<Res<Seeking>>,
                      mut commands: Commands,
                      mut exit: EventWriter<AppExit>| {
        if seeking.is_some() {
            return;
        }
        *frame += 1;
        // A replay may end, and stop the clock, before the screenshot's tick.
        let has_ticked =
            clock.now() >= TICKS_BEFORE_SCREENSHOT || clock.is_paused() && clock.now() > 0;
        match screenshot.clone() {
            // Exit one frame late, because a frame is drawn while the next is being simulated.
            None if frames.is_some_and(|last| *frame > last) => _ = exit.write(AppExit::Success),
            Some(path) if frames.map_or(has_ticked, |last| *frame == last) && !*is_taken => {
                *is_taken = true;
                commands.spawn(Screenshot::primary_window()).observe(
                    move |captured: Trigger<ScreenshotCaptured>, mut exit: EventWriter<AppExit>| {
                        exit.write(finish(&captured.0, &path));
                    },
                );
            }
            _ => {}
        }
    };
    // Before `Last`, where whatever must be saved at exit is saved.
    app.add_systems(Update, count);
}

/// Bevy's own `save_to_disk` only logs a failure, and the exit status should show it.
fn finish(image: &Image, path: &Path) -> AppExit {
    let pixels = image.clone().try_into_dynamic().map_err(|cause| cause.to_string());
    let save = |pixels: image::DynamicImage| {
        pixels
            .to_rgb8()
            .save_with_format(path, image::ImageFormat::Png)
            .map_err(|it| it.to_string())
    };
    match pixels.and_then(save) {
        Ok(()) => AppExit::Success,
        Err(cause) => {
            tell(format_args!("cannot save {}: {cause}", path.display()));
            AppExit::error()
        }
    }
}
