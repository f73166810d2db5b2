//! `--frames` and `--screenshot`.

use std::path::{Path, PathBuf};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::tell;

const FRAMES_BEFORE_SCREENSHOT: u32 = 120;

pub(super) fn arrange(app: &mut App, frames: Option<u32>, screenshot: Option<PathBuf>) {
    let Some(last) = frames.or(screenshot.as_ref().map(|_| FRAMES_BEFORE_SCREENSHOT)) else {
        return;
    };
    let count = move |mut frame: Local<u32>,
                      mut commands: Commands,
                      mut exit: EventWriter<AppExit>| {
        *frame += 1;
        match screenshot.clone() {
            // A frame is drawn while the next is being simulated.
            None if *frame > last => _ = exit.write(AppExit::Success),
            Some(path) if *frame == last => {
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
