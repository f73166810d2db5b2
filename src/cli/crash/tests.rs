//! Each test starts this program again, since a crash ends its process.

use std::{env, fs, process::Command, sync::Arc, time::Duration};

use bevy::{render::pipelined_rendering::PipelinedRenderingPlugin, time::TimeUpdateStrategy};

use super::*;
use crate::{
    bullets::{BulletPlugin, Tick, TickClock},
    executor,
    game::{self, Course, RunSetup},
    render::offscreen,
    storage::replay_file,
};

const FAULT_TICK: u32 = 100;

/// Plays, with a render thread and no window, until the fault that the environment names.
#[test]
#[ignore = "the other tests here start it"]
fn play_until_the_fault() {
    let (Ok(fault), Some(folder)) = (env::var("FAULT"), env::var_os("FOLDER")) else { return };
    static IS_DUE: AtomicBool = AtomicBool::new(false);
    let is_due = || IS_DUE.load(Relaxed);
    let fail = || -> () { panic!("a deliberate fault") };
    let lose_device = |device: Res<RenderDevice>| {
        device.wgpu_device().destroy();
        device.poll(wgpu::Maintain::Wait);
    };
    let folder = DataDir(folder.into());
    guard(&folder, || {
        let mut app = App::new();
        app.add_plugins((offscreen::engine(), PipelinedRenderingPlugin))
            .insert_resource(folder.clone())
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_micros(16_667)))
            .add_plugins((BulletPlugin::default(), game::plugin))
            .add_plugins((storage::plugin, plugin))
            .add_systems(First, |clock: Res<TickClock>| {
                IS_DUE.store(clock.now() >= FAULT_TICK, Relaxed);
            });
        let render = app.sub_app_mut(RenderApp);
        match &*fault {
            "extraction" => _ = render.add_systems(ExtractSchedule, fail.run_if(is_due)),
            "render" => _ = render.add_systems(Render, fail.run_if(is_due)),
            "device" => _ = render.add_systems(Render, lose_device.run_if(is_due)),
            _ => {
                _ = app.add_systems(
                    Tick,
                    fail.run_if(is_due).in_set(game::GameSet).ambiguous_with_all(),
                )
            }
        }
        executor::run_systems_in_turn(&mut app);
        app.finish();
        app.cleanup();
        game::start_run(app.world_mut(), RunSetup { course: Course::Stage(0), ..default() });
        (0..2 * FAULT_TICK).for_each(|_| app.update());
    });
}

/// Checks the run that was saved, and returns the message and the report.
fn crash(fault: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args(["cli::crash::tests::play_until_the_fault", "--exact", "--ignored", "--nocapture"])
        .env("FAULT", fault)
        .env("FOLDER", folder.path())
        .output()
        .unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{errors}");
    let find = |folder: PathBuf, extension: &str| {
        let mut paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
        paths.find(|path| path.extension().is_some_and(|it| it == extension)).expect(extension)
    };

    find(folder.path().join("replays"), "unfinished");
    let replay = replay_file::load(&find(folder.path().join("replays"), "replay")).unwrap();
    let summary = game::headless::verify(Arc::new(replay), default()).result.unwrap();
    assert!(summary.ticks.abs_diff(FAULT_TICK) <= 3, "saved at {}", summary.ticks);

    let (message, report) = (errors.lines().last().unwrap(), find(folder.path().into(), "txt"));
    assert!(message.contains("Your run is saved") && message.ends_with(report.to_str().unwrap()));
    (message.to_owned(), fs::read_to_string(report).unwrap())
}

#[test]
fn a_panic_anywhere_in_a_frame_saves_the_run_and_leaves_a_report() {
    for fault in ["tick", "extraction", "render"] {
        let (message, report) = crash(fault);
        assert!(message.contains(PANIC), "{message}");
        assert!(report.contains("a deliberate fault") && report.contains("tests.rs"), "{report}");
    }
}

#[test]
fn a_lost_device_saves_the_run_and_says_what_happened() {
    let (message, report) = crash("device");
    assert!(message.contains(DEVICE_LOST) && report.contains("device was lost"), "{message}");
}
