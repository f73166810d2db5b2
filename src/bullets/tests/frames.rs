//! How ticks and cleanups fall into frames.

use std::time::Duration;

use bevy::time::{TimePlugin, TimeUpdateStrategy};

use super::*;

#[derive(Resource, Default)]
struct Log(Vec<(&'static str, usize)>);

fn note(place: &'static str) -> impl Fn(Res<Table>, ResMut<Log>) {
    move |table, mut log| log.0.push((place, table.len()))
}

/// One bullet is spawned in each tick. The first frame, which takes no time, has been run.
fn framed(frame: Duration) -> App {
    let mut app = app(Strategy::default());
    app.add_plugins(TimePlugin)
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame))
        .init_resource::<Log>()
        .add_systems(
            Tick,
            (|mut bullets: BulletCommands| bullets.spawn(at(0)), note("tick")).chain(),
        )
        .add_systems(Update, note("update"))
        .add_systems(
            PostUpdate,
            (note("before").before(CleanupSet), note("after").after(CleanupSet)),
        );
    app.update();
    app.world_mut().resource_mut::<Log>().0.clear();
    app
}

fn frame_log(app: &mut App) -> Vec<(&'static str, usize)> {
    app.update();
    std::mem::take(&mut app.world_mut().resource_mut::<Log>().0)
}

#[test]
fn in_a_one_tick_frame_membership_is_unchanged_until_post_update() {
    let log = frame_log(&mut framed(Duration::from_millis(17)));
    assert_eq!(log, [("tick", 0), ("update", 0), ("before", 0), ("after", 1)]);
}

#[test]
fn cleanup_also_runs_between_the_ticks_of_one_frame() {
    let log = frame_log(&mut framed(Duration::from_millis(34)));
    assert_eq!(log, [("tick", 0), ("tick", 1), ("update", 1), ("before", 1), ("after", 2)]);
}

#[test]
fn a_long_frame_holds_four_ticks_and_owes_none() {
    let mut clock = TickClock::default();
    assert_eq!(clock.ticks_due(Duration::from_millis(225)), 4);
    assert_eq!((clock.ticks_due(Duration::ZERO), clock.blend()), (0, 0.5));
}

#[test]
fn a_paused_clock_runs_only_the_ticks_that_are_stepped() {
    let mut app = framed(Duration::from_millis(40));
    app.world_mut().resource_mut::<TickClock>().set_paused(true);
    assert_eq!(frame_log(&mut app).last(), Some(&("after", 0)));
    app.world_mut().resource_mut::<TickClock>().step();
    assert_eq!(frame_log(&mut app).last(), Some(&("after", 1)));
    assert_eq!(frame_log(&mut app).last(), Some(&("after", 1)));
}
