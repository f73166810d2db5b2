//! Ends the game after a panic or a lost graphics device: it saves the run, leaves a report in the
//! data folder, and tells the player.

use std::{
    backtrace::Backtrace,
    env::consts::{ARCH, OS},
    fmt::Write,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use bevy::{
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{MainWorld, Render, RenderApp, renderer::RenderDevice},
};
use jiff::Timestamp;

use super::swapchain;
use crate::{
    game::recorded_ticks,
    platform::{IS_BROWSER, console, disk},
    storage::{self, DataDir, local_time},
};

const PANIC: &str = "the game has a fault, and cannot go on.";
const DEVICE_LOST: &str = "the graphics device was lost. That can happen when its driver restarts, \
    or when the computer wakes from sleep.";

/// The text of the crash report so far, and the file that holds it.
static REPORT: Mutex<(String, Option<PathBuf>)> = Mutex::new((String::new(), None));
static HAS_LOST_DEVICE: AtomicBool = AtomicBool::new(false);
static HAS_RENDER_PANICKED: AtomicBool = AtomicBool::new(false);

/// Runs a world's usual schedule, and catches its panics.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Guarded;

/// Runs `game`, which builds an app with `plugin` and runs it. Reports go to `folder`.
pub(super) fn guard<T>(folder: &DataDir, game: impl FnOnce() -> T) -> T {
    report_panics(folder.0.clone());
    // Only a panic outside the schedules gets here. It has dropped the world, which saves the run.
    panic::catch_unwind(AssertUnwindSafe(game)).unwrap_or_else(|_| exit(""))
}

/// Catches a panic before it can drop a world, since dropping one that has lost its device may
/// abort the process.
pub(super) fn plugin(app: &mut App) {
    app.main_mut().update_schedule = Some(Guarded.intern());
    app.add_systems(Startup, watch_device).add_systems(Guarded, |world: &mut World| {
        if panics(|| world.run_schedule(Main)) {
            save_and_exit(world);
        }
    });

    let render_app = app.sub_app_mut(RenderApp);
    render_app.update_schedule = Some(Guarded.intern());
    render_app.add_systems(Guarded, |world: &mut World| {
        HAS_RENDER_PANICKED.fetch_or(panics(|| world.run_schedule(Render)), Relaxed);
    });
    let Some(extract) = render_app.take_extract() else { return };
    render_app.set_extract(move |main, render| {
        let has_failed = HAS_RENDER_PANICKED.load(Relaxed) || HAS_LOST_DEVICE.load(Relaxed);
        if has_failed || panics(|| extract(main, render)) {
            // Extraction lends the main world to the render world.
            let mut lent = render.remove_resource::<MainWorld>();
            save_and_exit(lent.as_deref_mut().unwrap_or(main));
        }
    });
}

fn panics(work: impl FnOnce()) -> bool {
    panic::catch_unwind(AssertUnwindSafe(work)).is_err()
}

/// A panic on a thread that frames do not wait for, such as the sound's, is only reported.
fn report_panics(folder: PathBuf) {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if panic.payload_as_str().and_then(swapchain::passing_error).is_some() {
            return;
        }
        add_to_report(&folder, &format!("{panic}\n{}", Backtrace::force_capture()));
        // After the device is lost, whatever was using it panics too, which is only noise.
        if !HAS_LOST_DEVICE.load(Relaxed) {
            usual(panic);
        }
        // WebAssembly cannot catch a panic.
        if IS_BROWSER {
            console::tell(panic);
            console::tell_error(format_args!("{PANIC} Reload the page to start again.\n{panic}"));
        }
    }));
}

fn watch_device(device: Res<RenderDevice>, folder: Res<DataDir>) {
    let folder = folder.0.clone();
    device.wgpu_device().set_device_lost_callback(move |reason, message| {
        add_to_report(&folder, &format!("The graphics device was lost ({reason:?}): {message}"));
        HAS_LOST_DEVICE.store(true, Relaxed);
    });
}

/// Adds to the report and writes it at once, in case the process gets no further.
fn add_to_report(folder: &Path, entry: &str) {
    let (text, saved_in) = &mut *REPORT.lock().unwrap_or_else(PoisonError::into_inner);
    if text.is_empty() {
        let _ = writeln!(text, "Cachestorm {} on {OS}, {ARCH}", env!("CARGO_PKG_VERSION"));
    }
    let _ = writeln!(text, "\n{entry}");
    let time = local_time(Timestamp::now().as_second(), "%Y-%m-%d-%H%M%S");
    let path = saved_in.clone().unwrap_or_else(|| folder.join(format!("crash-{time}.txt")));
    if disk::create_folder_for(&path).and_then(|()| disk::replace(&path, text.as_bytes())).is_ok() {
        *saved_in = Some(path);
    }
}

fn save_and_exit(world: &mut World) -> ! {
    let (has_run, mut is_saved) = (recorded_ticks(world) > 0, false);
    panics(|| is_saved = storage::save_replay(world));
    exit(match (has_run, is_saved) {
        (false, _) => "",
        (true, true) => " Your run is saved.",
        (true, false) => " The end of your run could not be saved.",
    })
}

fn exit(about_run: &str) -> ! {
    let cause = if HAS_LOST_DEVICE.load(Relaxed) { DEVICE_LOST } else { PANIC };
    let path = REPORT.lock().unwrap_or_else(PoisonError::into_inner).1.clone();
    let about_report = path.map(|it| format!(" There is a report in {}", it.display()));
    console::tell_error(format_args!("{cause}{about_run}{}", about_report.unwrap_or_default()));
    std::process::exit(1)
}

#[cfg(test)]
mod tests;
