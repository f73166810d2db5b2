use std::{fs, thread, time::Duration};

use super::*;

fn pattern(speed: &str) -> String {
    format!(
        "<bulletml><action label='top'><fire><speed>{speed}</speed><bullet/></fire></action></bulletml>"
    )
}

fn with_patterns(folder: &str) -> App {
    let mut app = server(default());
    app.add_plugins((
        AssetPlugin { file_path: folder.into(), ..default() },
        BulletmlPlugin::default(),
    ));
    app.world_mut().resource_mut::<TickClock>().set_paused(true);
    app
}

/// Where each shot of the next tick starts, and its velocity, from left to right.
fn shots(app: &mut App) -> Vec<[i32; 4]> {
    reset_tables(app.world_mut());
    tick(app, 1);
    let table = app.world().resource::<Table>();
    let mut shots = Vec::from_iter(
        table.iter().map(|it| [it.x, it.y, it.vx, it.vy].map(|it| it.round() as i32)),
    );
    shots.sort_unstable();
    shots
}

fn next_shots(app: &mut App) -> Vec<[i32; 4]> {
    (0..3).map(|_| shots(app)).find(|it| !it.is_empty()).unwrap_or_default()
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[test]
fn emitters_follow_their_entities_and_aim_at_their_own_targets() {
    let mut app = with_patterns("assets");
    let compiled = Bulletml::from_bytes("aim.xml", pattern("10 * $rank").as_bytes()).unwrap();
    let world = app.world_mut();
    let gun = Emitter::new(world.resource_mut::<Assets<Bulletml>>().add(compiled));
    let [above, beside] = [at(0.0, 90.0), at(500.0, 0.0)].map(|it| world.spawn(it).id());
    let first = world.spawn(gun.clone().aimed_at(above)).id();
    let second = world.spawn((gun.aimed_at(beside), at(100.0, 0.0))).id();
    assert_eq!(next_shots(&mut app), [[0, 0, 0, 5], [100, 0, 5, 0]]);

    app.world_mut().despawn(above);
    app.world_mut().entity_mut(second).insert(at(600.0, 0.0)).get_mut::<Emitter>().unwrap().rank =
        1.0;
    assert_eq!(next_shots(&mut app), [[0, 0, 0, -5], [600, 0, -10, 0]]);

    app.world_mut().entity_mut(first).remove::<Emitter>();
    app.world_mut().get_mut::<Emitter>(second).unwrap().repeats = false;
    assert!(next_shots(&mut app).is_empty());
    let volley = app.world().get::<Emitter>(second).unwrap().clone();
    app.world_mut().entity_mut(second).insert(volley);
    assert_eq!(next_shots(&mut app), [[600, 0, -10, 0]]);
}

#[test]
fn running_patterns_roll_back_with_their_bullets() {
    let mut app = with_patterns("assets");
    let swarm = Bulletml::from_bytes("swarm.xml", include_bytes!("../../assets/bench/swarm.xml"));
    let gun = Emitter::new(app.world_mut().add_asset(swarm.unwrap()));
    app.world_mut().spawn(gun);
    tick(&mut app, 20);
    let snapshot = Snapshot::of::<Bullet>(app.world());
    let [first, again] = [(); 2].map(|()| {
        snapshot.restore(app.world_mut());
        tick(&mut app, 50);
        Vec::from_iter(app.world().resource::<Table>().iter())
    });
    assert!(first == again && first.len() > 500);
}

#[test]
fn a_file_is_loaded_and_reloaded_and_a_broken_save_keeps_the_last_good_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = with_patterns(folder.path().to_str().unwrap());
    let assets = app.world().resource::<AssetServer>().clone();
    let save = |speed| fs::write(folder.path().join("gun.xml"), pattern(speed)).unwrap();
    let wait_for = |app: &mut App, is_done: &dyn Fn(&mut App) -> bool| {
        let poll = |_| {
            thread::sleep(Duration::from_millis(5));
            app.update();
            is_done(app)
        };
        assert!((0..10_000).any(poll));
    };
    save("2");
    let handle = assets.load("gun.xml");
    app.world_mut().spawn(Emitter::new(handle.clone()));
    wait_for(&mut app, &|app| next_shots(app) == [[0, 0, 0, -2]]);
    save("3");
    assets.reload("gun.xml");
    wait_for(&mut app, &|app| next_shots(app) == [[0, 0, 0, -3]]);

    save("sin(3)");
    assets.reload("gun.xml");
    wait_for(&mut app, &|_| assets.load_state(&handle).is_failed());
    let bevy::asset::LoadState::Failed(error) = assets.load_state(&handle) else { panic!() };
    assert!(error.to_string().contains("gun.xml:1:"), "{error}");
    assert_eq!(next_shots(&mut app), [[0, 0, 0, -3]]);
}

fn firing(bullet: &str) -> App {
    let mut app = with_patterns("assets");
    let text = format!("<bulletml><action label='top'><fire>{bullet}</fire></action></bulletml>");
    let mut gun = Emitter::new(
        app.world_mut().add_asset(Bulletml::from_bytes("laser.xml", text.as_bytes()).unwrap()),
    );
    gun.repeats = false;
    app.world_mut().spawn(gun);
    let sweep = |mut bullets: BulletCommands| bullets.sweep(WORLD, Rect::EMPTY, |_| {});
    app.add_plugins(LaserPlugin::default()).add_systems(Tick, sweep.after(ScriptSet));
    app
}

fn is_hit(app: &App, x: f32, y: f32) -> bool {
    app.world()
        .resource::<Table>()
        .iter()
        .any(|it| it.touches(&Hitbox::still(Vec2::new(x, y), 2.5)))
}

#[test]
fn a_straight_laser_warns_and_then_has_no_gap_for_as_long_as_it_lasts() {
    let mut app =
        firing("<bullet><!-- cachestorm laser='straight' warning='10' lasts='5' --></bullet>");
    tick(&mut app, 9);
    assert!(app.world().resource::<Table>().is_empty());
    let snapshot = Snapshot::of::<Bullet>(app.world());
    for _ in 0..2 {
        assert_eq!(app.world().resource::<Lasers>().warnings().len(), 1);
        tick(&mut app, 5);
        assert!((0..750).all(|y| is_hit(&app, 0.0, -y as f32) && !is_hit(&app, 6.0, -y as f32)));
        tick(&mut app, 1);
        assert!(app.world().resource::<Table>().is_empty());
        snapshot.restore(app.world_mut());
    }
    reset_tables(app.world_mut());
    assert!(app.world().resource::<Lasers>().warnings().is_empty());
}

#[test]
fn a_curved_laser_lies_along_the_path_of_its_head() {
    let mut app = firing(
        "<speed>20</speed><bullet><!-- cachestorm laser='curved' lasts='8' --><action><wait>5</wait>
        <changeDirection><direction type='absolute'>90</direction><term>1</term></changeDirection></action></bullet>",
    );
    tick(&mut app, 12);
    let corner =
        app.world().resource::<Table>().columns().y.iter().fold(0.0, |a: f32, &b| a.min(b));
    assert!((0..30).all(
        |along| is_hit(&app, 0.0, corner + along as f32) && is_hit(&app, along as f32, corner)
    ));
    assert!(!is_hit(&app, 0.0, -10.0) && !is_hit(&app, 20.0, corner + 20.0));
}

#[test]
fn a_wide_and_fast_curved_laser_has_no_gap() {
    let mut app =
        firing("<speed>70</speed><bullet><!-- cachestorm laser='curved' size='60' --></bullet>");
    tick(&mut app, 8);
    assert!((0..400).all(|y| is_hit(&app, 30.0, -y as f32) && !is_hit(&app, 33.0, -y as f32)));
}

fn keyed_swarm(app: &mut App) -> Emitter {
    let swarm = Bulletml::from_bytes("swarm.xml", include_bytes!("../../assets/bench/swarm.xml"));
    let mut gun = Emitter::new(app.world_mut().add_asset(swarm.unwrap()));
    gun.key = Some(Key::new(7));
    gun
}

fn positions_after(app: &mut App, ticks: u32) -> Vec<Vec2> {
    tick(app, ticks);
    app.world().resource::<Table>().iter().map(|it| it.position()).collect()
}

#[test]
fn a_key_gives_the_same_pattern_whenever_it_starts_and_a_mirror_swaps_its_sides() {
    let [early, late, mirrored] = [(0, false), (9, false), (0, true)].map(|(wait, mirrored)| {
        let mut app = with_patterns("assets");
        tick(&mut app, wait);
        let mut gun = keyed_swarm(&mut app);
        gun.mirrored = mirrored;
        app.world_mut().spawn(gun);
        let fly = |mut bullets: BulletCommands| bullets.sweep(WORLD, Rect::EMPTY, |_| {});
        app.add_systems(Tick, fly.after(ScriptSet));
        positions_after(&mut app, 40)
    });
    assert!(early == late && early != mirrored && early.len() > 300);
    assert!(early.iter().zip(mirrored).all(|(a, b)| *a == b.with_x(-b.x)));
}

#[test]
fn an_emitter_that_a_rollback_respawns_carries_on_its_script() {
    let mut app = with_patterns("assets");
    let gun = keyed_swarm(&mut app);
    let first = app.world_mut().spawn(gun.clone()).id();
    tick(&mut app, 20);
    let snapshot = Snapshot::of_all(app.world());
    let expected = positions_after(&mut app, 30);
    let world = app.world_mut();
    world.despawn(first);
    snapshot.restore(world);
    let second = world.spawn(gun).id();
    world.resource_mut::<Scripts>().hand_over(first, second);
    assert!(positions_after(&mut app, 30) == expected);
}

#[test]
fn an_emitter_with_no_target_aims_at_the_shared_one_and_is_seen_to_finish() {
    let mut app = with_patterns("assets");
    let compiled = Bulletml::from_bytes("aim.xml", pattern("3").as_bytes()).unwrap();
    let mut gun = Emitter::new(app.world_mut().add_asset(compiled));
    gun.repeats = false;
    let gun = app.world_mut().spawn(gun).id();
    let mut scripts = app.world_mut().resource_mut::<Scripts>();
    scripts.set_target(Vec2::X * 50.0);
    assert!(scripts.is_firing(gun) && !scripts.has_finished(gun));
    assert_eq!(next_shots(&mut app), [[0, 0, 3, 0]]);
    tick(&mut app, 3);
    assert!(app.world().resource::<Scripts>().has_finished(gun));
}
