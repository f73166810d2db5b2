use super::*;

fn with_contact(mut app: App, contact: fn(Bolt) -> Contact) -> App {
    app.add_systems(Tick, move |mut bolts: TableCommands<Bolt>, mut targets: Targets<Bolt>| {
        bolts.sweep_targets(WORLD, &mut targets, contact);
    });
    app
}

fn target(app: &mut App, x: f32, radius: f32, layers: u32) -> Entity {
    app.world_mut().spawn((Target::new(radius, layers), Transform::from_xyz(x, 0.0, 0.0))).id()
}

fn hits(app: &mut App, ticks: u32) -> Vec<Hit<Bolt>> {
    tick(app, ticks);
    app.world_mut().resource_mut::<Events<Hit<Bolt>>>().drain().collect()
}

fn struck(app: &mut App, ticks: u32) -> Vec<Entity> {
    hits(app, ticks).iter().map(|hit| hit.target).collect()
}

#[test]
fn a_bullet_stops_at_the_nearest_target_of_its_mask_even_in_its_last_move() {
    for mut app in every_mode().map(|app| with_contact(app, |bolt| Contact::Stop(bolt.owner))) {
        let [far, near, _friend] = [(300.0, 0b01), (200.0, 0b11), (100.0, 0b100)]
            .map(|(x, layers)| target(&mut app, x, 5.0, layers));
        let fast = Bolt { damage: 2.5, ..bolt(0b01, [0.0; 2], [1e3, 0.0]) }.lasting(1);
        let id = change(&mut app, |it| it.spawn_tracked(fast)).unwrap();
        let [hit] = hits(&mut app, 1)[..] else { panic!() };
        assert_eq!((hit.target, hit.id, hit.bullet), (near, id, Bolt { x: 1e3, ..fast }));

        app.world_mut().get_mut::<Target>(near).unwrap().order = 1;
        change(&mut app, |it| it.spawn(Bolt { expires: 99, ..fast }));
        assert_eq!((struck(&mut app, 1), owners(&app)), (vec![far], vec![]));
    }
}

#[test]
fn a_piercing_bullet_hits_each_target_once_and_keeps_its_id() {
    for mut app in every_mode().map(|app| with_contact(app, |_| Contact::Pierce(1))) {
        let all = [0.0, 30.0, 45.0].map(|x| target(&mut app, x, 10.0, 1));
        target(&mut app, 60.0, 10.0, 2);
        change(&mut app, |it| it.spawn(bolt(0, [0.0; 2], [1.0, 0.0])));
        let hits = hits(&mut app, 80);
        let found = Vec::from_iter(hits.iter().map(|hit| (hit.target, hit.bullet.x)));
        assert_eq!(found, [(all[0], 1.0), (all[1], 18.0), (all[2], 33.0)]);
        assert_eq!(change(&mut app, |it| it.get(hits[0].id)).unwrap().x, 80.0);
        let late = target(&mut app, 80.0, 10.0, 1);
        assert_eq!(struck(&mut app, 5), [late]);
    }
}

#[test]
fn a_child_is_swept_along_its_parents_move_unless_it_teleports() {
    let mut app = with_contact(server(default()), |_| Contact::Stop(1));
    let parent = app.world_mut().spawn(Transform::default()).id();
    let child = target(&mut app, 100.0, 5.0, 1);
    app.world_mut().entity_mut(parent).add_child(child);
    change(&mut app, |it| it.spawn(bolt(0, [100.0, 50.0], [0.0; 2])));
    assert_eq!(struck(&mut app, 1), []);
    app.world_mut().entity_mut(parent).insert(Transform::from_xyz(0.0, 100.0, 0.0));
    app.world_mut().get_mut::<Target>(child).unwrap().move_from(Vec2::splat(100.0));
    assert_eq!(struck(&mut app, 1), []);
    app.world_mut().entity_mut(parent).insert(Transform::default());
    assert_eq!(struck(&mut app, 1), [child]);
}

#[test]
fn the_hits_are_those_of_testing_every_pair() {
    // The width of the world, and the share of bullets and of targets that are far out of scale.
    let cases = [(300.0, 0.0, 0.0), (9e3, 0.02, 0.01), (2e3, 0.01, 0.0), (1e3, 0.5, 0.1)];
    for (seed, ((width, fast, huge), app)) in (0..).zip(cases.into_iter().zip(every_mode())) {
        let mut app = with_contact(app, |_| Contact::Pierce(1));
        let point = |key: Key| Vec2::new(key.child(1).signed(), key.child(2).signed());
        let scale = |key: Key, share: f32| {
            if key.fraction() < share { 1.0 + key.child(9).fraction() * 60.0 } else { 1.0 }
        };
        let keys = |count, family| (0..count).map(move |n| Key::new(seed).child(family).child(n));
        let mut targets = Vec::new();
        for key in keys(2_000, 1) {
            let (to, radius) =
                (point(key) * width, key.child(3).fraction() * 9.0 * scale(key, huge));
            let (from, mut target) = (to + point(key.child(4)) * 5.0, Target::new(radius, 1));
            target.move_from(from);
            let entity =
                app.world_mut().spawn((target, Transform::from_translation(to.extend(0.0))));
            targets.push((entity.id(), Hitbox { from, to, radius }));
        }
        let launch = |(n, key): (u32, Key)| {
            bolt(
                n,
                (point(key) * width).into(),
                (point(key.child(4)) * 6.0 * scale(key, fast)).into(),
            )
        };
        let bolts: Vec<_> = (0..).zip(keys(20_000, 2)).map(launch).collect();
        change(&mut app, |it| it.spawn_batch(bolts.iter().copied()));

        let mut expected = Vec::new();
        for it in bolts.iter().map(|&it| Bolt { x: it.x + it.vx, y: it.y + it.vy, ..it }) {
            let touched = targets.iter().filter(|(_, hitbox)| it.touches(hitbox));
            expected.extend(touched.map(|&(entity, _)| (it.owner, entity)));
        }
        let mut found =
            Vec::from_iter(hits(&mut app, 1).iter().map(|it| (it.bullet.owner, it.target)));
        found.sort_unstable();
        assert!(
            found == expected && found.len() > 50,
            "{seed}: {} {}",
            found.len(),
            expected.len()
        );
    }
}

#[test]
fn a_piercing_bullet_hits_in_path_order_when_a_target_grows_and_not_again_after_a_freeze() {
    let mut app = server(default());
    let sweep = |mut bolts: TableCommands<Bolt>, mut targets: Targets<Bolt>| {
        bolts.sweep_targets(WORLD, &mut targets, |_| Contact::Pierce(1));
    };
    app.add_systems(Tick, sweep.run_if(|clock: Res<TickClock>| !(5..9).contains(&clock.now())));
    let [far, near, middle] = [300.0, 100.0, 200.0].map(|x| target(&mut app, x, 10.0, 1));
    let bolts = [bolt(0, [0.0; 2], [900.0, 0.0]), bolt(1, [100.0, 18.0], [0.0; 2])];
    change(&mut app, |it| it.spawn_batch(bolts));
    assert_eq!(struck(&mut app, 2), [near, middle, far]);
    app.world_mut().get_mut::<Target>(near).unwrap().radius = 20.0;
    assert_eq!(struck(&mut app, 10), [near]);
}

#[test]
fn a_target_that_moves_between_the_sweeps_of_two_tables_is_swept_for_both() {
    let mut app = server(default());
    let bolts = |mut rows: TableCommands<Bolt>, mut targets: Targets<Bolt>| {
        rows.sweep_targets(WORLD, &mut targets, |_| Contact::Stop(1));
    };
    let shots = |mut rows: ShotCommands, mut targets: Targets<Shot>| {
        rows.sweep_targets(WORLD, &mut targets, |_| Contact::Stop(1));
    };
    let dash = |mut place: Single<&mut Transform>| place.translation.x += 100.0;
    app.add_systems(Tick, (bolts, dash, shots).chain());
    let dasher = target(&mut app, 0.0, 5.0, 1);
    change(&mut app, |it| it.spawn(bolt(0, [250.0, 0.0], [0.0; 2])));
    assert_eq!(struck(&mut app, 5), [dasher]);
}

#[test]
fn hits_do_not_pile_up_in_an_app_with_no_frames() {
    let mut app = with_contact(App::new(), |_| Contact::Stop(1));
    app.add_plugins((BulletPlugin::default(), TablePlugin::<Bolt>::default()));
    target(&mut app, 0.0, 5.0, 1);
    for _ in 0..20 {
        change(&mut app, |it| it.spawn(bolt(0, [0.0; 2], [0.0; 2])));
        tick(&mut app, 1);
    }
    // A reader that runs before the sweep still needs the hit of the tick before.
    assert_eq!(hits(&mut app, 0).len(), 2);
}
