//! What a new user would try first gives the right result, or a message that names the cure.

use std::{cell::RefCell, io, panic, sync::Once, time::Duration};

use bevy::{
    input::{
        ButtonState, InputPlugin,
        keyboard::{self, KeyboardInput},
    },
    log::tracing_subscriber,
    time::TimeUpdateStrategy,
};

use super::*;

const FRAME_RATES: [u32; 5] = [15, 30, 60, 144, 1_000];

/// What the test's systems have counted.
#[derive(Resource, Default, Debug, PartialEq)]
struct Counts([usize; 3]);

fn at_frame_rate(fps: u32) -> App {
    let mut app = server(default());
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / fps))
        .init_resource::<Counts>()
        .update();
    app
}

fn update_until(app: &mut App, tick: u32) {
    while app.world().resource::<TickClock>().now() < tick {
        app.update();
    }
}

fn counts(app: &App) -> [usize; 3] {
    app.world().resource::<Counts>().0
}

fn count_hits<const NTH: usize>(mut hits: EventReader<Hit<Bolt>>, mut counts: ResMut<Counts>) {
    counts.0[NTH] += hits.read().count();
}

fn stop_at_targets(mut bolts: TableCommands<Bolt>, mut targets: Targets<Bolt>) {
    bolts.sweep_targets(WORLD, &mut targets, |_| Contact::Stop(1));
}

fn target_at(app: &mut App, x: f32, y: f32) -> Entity {
    app.world_mut().spawn((Target::new(5.0, 1), Transform::from_xyz(x, y, 0.0))).id()
}

/// The lines that `work` logs on this thread.
fn logged(work: impl FnOnce()) -> Vec<String> {
    thread_local!(static LOG: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
    struct ThreadLog;
    impl io::Write for ThreadLog {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            LOG.with_borrow_mut(|log| log.write(bytes))
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    static START: Once = Once::new();
    START.call_once(|| tracing_subscriber::fmt().with_writer(|| ThreadLog).init());
    LOG.take();
    work();
    String::from_utf8(LOG.take()).unwrap().lines().map(str::to_owned).collect()
}

#[track_caller]
fn assert_one_warning(lines: Vec<String>, words: &str) {
    assert!(lines.len() == 1 && lines[0].contains("Bolt") && lines[0].contains(words), "{lines:?}");
}

#[test]
fn every_reader_gets_every_hit_at_any_frame_rate() {
    fn fire(mut bolts: TableCommands<Bolt>) {
        if bolts.now() <= 200 {
            bolts.spawn_batch([bolt(0, [0.0; 2], [9.0, 0.0]); 2]);
        }
    }
    for fps in FRAME_RATES {
        let mut app = at_frame_rate(fps);
        target_at(&mut app, 30.0, 0.0);
        app.add_systems(Tick, (count_hits::<0>, stop_at_targets, count_hits::<1>, fire).chain())
            .add_systems(Update, count_hits::<2>);
        update_until(&mut app, 220);
        assert_eq!(counts(&app), [400; 3], "at {fps} FPS");
    }
}

#[test]
fn time_in_a_tick_is_the_ticks_and_outside_it_is_the_frames() {
    fn add_time<const NTH: usize>(time: Res<Time>, mut counts: ResMut<Counts>) {
        counts.0[NTH] += time.delta().as_micros() as usize;
    }
    for fps in FRAME_RATES {
        let mut app = at_frame_rate(fps);
        app.add_systems(Tick, add_time::<0>)
            .add_systems(AfterTick, add_time::<1>)
            .add_systems(Update, add_time::<2>);
        (0..10 * fps).for_each(|_| app.update());
        assert!(
            counts(&app).iter().all(|it| it.abs_diff(10_000_000) < 20_000),
            "{:?}",
            counts(&app)
        );
    }
}

#[test]
fn each_press_is_seen_by_exactly_one_tick_and_one_frame() {
    fn count_presses<const NTH: usize>(
        keys: Res<ButtonInput<KeyCode>>,
        mut counts: ResMut<Counts>,
    ) {
        counts.0[NTH] += usize::from(keys.just_pressed(KeyCode::Space));
    }
    fn count_events(mut events: EventReader<KeyboardInput>, mut counts: ResMut<Counts>) {
        counts.0[2] += events.read().filter(|it| it.state.is_pressed()).count();
    }
    for fps in FRAME_RATES {
        let mut app = at_frame_rate(fps);
        app.add_plugins(InputPlugin)
            .add_systems(Tick, (count_presses::<0>, count_events).chain())
            .add_systems(Update, count_presses::<1>);
        for _ in 0..100 {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                app.world_mut().send_event(KeyboardInput {
                    key_code: KeyCode::Space,
                    logical_key: keyboard::Key::Space,
                    state,
                    text: None,
                    repeat: false,
                    window: Entity::PLACEHOLDER,
                });
                app.update();
            }
            (0..=fps / 40).for_each(|_| app.update());
        }
        assert_eq!(counts(&app), [100; 3], "at {fps} FPS");
    }
}

#[test]
fn an_old_row_and_its_child_can_be_given_thirty_more_ticks() {
    let renew = |renew: fn(&mut Row<Bolt>, u32)| {
        let mut app = server(default());
        let at_100 = move |mut bolts: TableCommands<Bolt>| {
            let now = bolts.now();
            bolts.visit(|mut row| _ = (now == 100).then(|| renew(&mut row, now)));
        };
        app.add_systems(Tick, (fly, at_100).chain());
        change(&mut app, |it| it.spawn(bolt(0, [0.0; 2], [0.0; 2])));
        tick(&mut app, 129);
        let before = owners(&app);
        tick(&mut app, 1);
        (before, owners(&app))
    };
    let right = logged(|| {
        let outcome = renew(|row, now| {
            row.spawn(Bolt { owner: 1, ..row.get().child(now, 0).lasting(30) });
            row.set(row.get().expiring_in(now, 30));
        });
        assert_eq!(outcome, (vec![0, 1], vec![]));
    });
    assert_eq!(right, [""; 0]);
    assert_one_warning(
        logged(|| _ = renew(|row, _| row.set(row.get().lasting(30)))),
        "`expiring_in`",
    );
    assert_one_warning(logged(|| _ = renew(|row, _| row.spawn(row.get().lasting(30)))), "`child`");
}

#[test]
fn a_hit_that_a_rollback_repeats_reaches_frames_once_and_ticks_again() {
    for is_read_before_rollback in [false, true] {
        let mut app = at_frame_rate(60);
        app.world_mut().resource_mut::<TickClock>().set_paused(true);
        app.add_systems(Tick, (stop_at_targets, count_hits::<0>).chain())
            .add_systems(Update, count_hits::<1>);
        target_at(&mut app, 30.0, 0.0);
        change(&mut app, |it| it.spawn(bolt(0, [0.0; 2], [9.0, 0.0])));
        let snapshot = Snapshot::of_all(app.world());
        for _ in 0..3 {
            snapshot.restore(app.world_mut());
            tick(&mut app, 6);
            is_read_before_rollback.then(|| app.update());
        }
        app.update();
        assert_eq!(counts(&app), [3, 1, 0]);
    }
}

#[test]
fn a_restore_needs_only_the_targets_transform_put_back() {
    let mut app = at_frame_rate(60);
    app.add_systems(Tick, (stop_at_targets, count_hits::<0>).chain());
    let target = target_at(&mut app, -50.0, 0.0);
    let move_to = |app: &mut App, x, y| {
        app.world_mut().entity_mut(target).insert(Transform::from_xyz(x, y, 0.0));
    };
    change(&mut app, |it| it.spawn(bolt(0, [0.0; 2], [0.0; 2])));
    tick(&mut app, 1);
    let snapshot = Snapshot::of::<Bolt>(app.world());
    for round in 1..=2 {
        // The target crosses the row in one tick.
        move_to(&mut app, 50.0, 0.0);
        tick(&mut app, 1);
        assert_eq!(counts(&app)[0], round);
        move_to(&mut app, 50.0, 300.0);
        tick(&mut app, 3);
        snapshot.restore(app.world_mut());
        move_to(&mut app, -50.0, 0.0);
    }
}

#[test]
fn restoring_one_table_leaves_the_others_their_ages_and_their_time() {
    let mut app = server(default());
    app.add_systems(Tick, fly);
    let snapshot = Snapshot::of::<Bullet>(app.world());
    tick(&mut app, 10);
    change(&mut app, |it| it.spawn(Bolt::new(it.now(), Vec2::ZERO, Vec2::X, ORB).lasting(20)));
    tick(&mut app, 5);
    snapshot.restore(app.world_mut());
    assert_eq!(rows(&app)[0].age(app.world().resource::<TickClock>().now()), 5);
    tick(&mut app, 14);
    assert_eq!(rows(&app).len(), 1);
    tick(&mut app, 1);
    assert_eq!(rows(&app), []);
}

#[test]
fn two_sweeps_in_a_tick_move_rows_once_and_each_finds_its_hits() {
    fn hit_player(mut bolts: TableCommands<Bolt>, mut counts: ResMut<Counts>) {
        let player = Hitbox::still(Vec2::new(45.0, 100.0), 2.0);
        bolts.sweep(WORLD, player.reach(), |row| counts.0[1] += usize::from(row.touches(&player)));
    }
    for (mut app, is_player_first) in
        [false, true].into_iter().flat_map(|it| every_mode().zip([it; 4]))
    {
        match is_player_first {
            true => app.add_systems(Tick, (hit_player, stop_at_targets, count_hits::<0>).chain()),
            false => app.add_systems(Tick, (stop_at_targets, hit_player, count_hits::<0>).chain()),
        };
        target_at(app.init_resource::<Counts>(), 45.0, 0.0);
        change(&mut app, |it| it.spawn_batch([0.0, 100.0].map(|y| bolt(0, [0.0, y], [30.0, 0.0]))));
        tick(&mut app, 2);
        assert_eq!((counts(&app), rows(&app).len(), rows(&app)[0].x), ([1, 1, 0], 1, 60.0));
    }
}

#[test]
fn a_table_that_is_swept_in_update_or_never_is_named_in_a_warning() {
    let warnings = |add: fn(&mut App)| {
        logged(|| {
            let mut app = at_frame_rate(60);
            add(&mut app);
            change(&mut app, |it| it.spawn(bolt(0, [0.0; 2], [1.0, 0.0])));
            update_until(&mut app, 500);
        })
    };
    assert_one_warning(warnings(|app| _ = app.add_systems(Update, fly)), "outside the `Tick`");
    assert_one_warning(warnings(|_| {}), "never been swept");
    assert_eq!(warnings(|app| _ = app.add_systems(Tick, fly)), [""; 0]);
}

#[test]
fn a_piercing_row_that_a_system_moves_hits_once() {
    fn slide(mut bolts: TableCommands<Bolt>, mut targets: Targets<Bolt>) {
        bolts.columns_mut().x.iter_mut().for_each(|x| *x += 2.0);
        bolts.sweep_targets(WORLD, &mut targets, |_| Contact::Pierce(1));
    }
    for mut app in every_mode() {
        app.init_resource::<Counts>().add_systems(Tick, (slide, count_hits::<0>).chain());
        target_at(&mut app, 30.0, 0.0);
        change(&mut app, |it| it.spawn(bolt(0, [0.0; 2], [0.0; 2])));
        tick(&mut app, 40);
        assert_eq!(counts(&app)[0], 1);
    }
}

#[test]
fn reading_a_table_after_a_despawn_and_a_spawn_gives_the_same_rows_in_every_mode() {
    for mut app in every_mode() {
        let [first, _] = change(&mut app, |it| {
            [0, 1].map(|nth| it.spawn_tracked(bolt(nth, [0.0; 2], [0.0; 2])).unwrap())
        });
        tick(&mut app, 1);
        change(&mut app, |it| {
            let newborn = it.spawn_tracked(bolt(2, [0.0; 2], [0.0; 2])).unwrap();
            it.despawn(first);
            let table = it.table();
            assert_eq!(Vec::from_iter(table.iter_in(Zone::Box(WORLD)).map(|it| it.owner)), [1]);
            assert_eq!(Vec::from_iter(table.iter().map(|it| it.owner)), [1]);
            assert_eq!([first, newborn].map(|id| table.get(id)), [None; 2]);
        });
    }
}

#[test]
fn the_plugins_limit_holds_for_every_table_that_has_none_of_its_own() {
    let rows_held = |add: fn(&mut App) -> &mut App| {
        let mut app = App::new();
        change(add(&mut app), |it| it.spawn_batch([bolt(0, [0.0; 2], [0.0; 2]); 20]));
        tick(&mut app, 1);
        rows(&app).len()
    };
    assert_eq!(
        rows_held(
            |it| it.add_plugins((BulletPlugin::with_max_rows(5), TablePlugin::<Bolt>::default()))
        ),
        5
    );
    assert_eq!(
        rows_held(
            |it| it.add_plugins((TablePlugin::<Bolt>::default(), BulletPlugin::with_max_rows(5)))
        ),
        5
    );
    assert_eq!(
        rows_held(|it| it
            .add_plugins((TablePlugin::<Bolt>::with_max_rows(9), BulletPlugin::with_max_rows(5)))),
        9
    );
}

#[test]
fn rows_born_alike_get_their_own_keys_and_a_chosen_key_is_kept() {
    let keys = |(nth, mut app): (usize, App)| {
        let mut alike = [3, 1, 2, 0].map(|owner| bolt(owner, [0.0; 2], [1.0, 0.0]));
        alike.rotate_left(nth);
        let chosen = [4, 5].map(|owner| bolt(owner, [0.0; 2], [1.0, 0.0]).with_key(Key::new(7)));
        change(&mut app, |it| it.spawn_batch(alike.into_iter().chain(chosen)));
        tick(&mut app, 1);
        Vec::from_iter(rows(&app).iter().map(|it| it.key))
    };
    let all = Vec::from_iter(every_mode().enumerate().map(keys));
    assert!(all.iter().all(|keys| *keys == all[0]));
    assert_eq!(std::collections::BTreeSet::from_iter(&all[0][..4]).len(), 4);
    assert_eq!(all[0][4..], [Key::new(7); 2]);
}

#[test]
fn a_radius_over_the_limit_is_warned_of_once() {
    let warnings = |radius: f32| {
        logged(|| {
            let mut app = server(default());
            for _ in 0..3 {
                let style = Style::new(Shape::Orb, Tint::Red, radius);
                change(&mut app, |it| it.spawn(Bolt::new(0, Vec2::ZERO, Vec2::ZERO, style)));
                tick(&mut app, 1);
            }
            assert_eq!(rows(&app)[0].style.radius(), 63.75);
        })
    };
    assert_one_warning(warnings(200.0), "63.75");
    assert_eq!(warnings(63.75), [""; 0]);
}

#[test]
fn public_fields_and_reading_targets_work_and_a_missing_table_names_its_cure() {
    mod units {
        cachestorm::projectile! {
            pub struct Unit in UnitColumns { pub hp: f32, pub(crate) team: u32, cost: u32 }
        }
    }
    let unit = units::Unit::new(0, Vec2::ZERO, Vec2::ZERO, ORB);
    assert_eq!((unit.hp, unit.team, unit.cost), (0.0, 0, 0));

    let mut app = server(default());
    target_at(app.init_resource::<Counts>(), 0.0, 0.0);
    let read = |_: Targets<Bolt>, all: Query<&Target>, mut counts: ResMut<Counts>| {
        counts.0[0] += all.iter().count();
    };
    tick(app.add_systems(Tick, read), 1);
    assert_eq!(counts(&app)[0], 1);

    app.add_systems(Tick, |_: TableCommands<units::Unit>| {});
    let panic = panic::catch_unwind(panic::AssertUnwindSafe(|| tick(&mut app, 1))).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.contains("TablePlugin::<") && message.contains("Unit"), "{message}");
}
