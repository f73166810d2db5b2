use super::*;

#[test]
fn own_columns_stay_with_their_rows_in_every_mode() {
    for mut app in every_mode() {
        let nth = |n: u32| Bolt { damage: n as f32, ..bolt(n, [n as f32, 0.0], [0.0, 1.0]) };
        change(&mut app, |it| it.spawn_batch((0..300).map(|n| nth(n).lasting(1 + n % 3 * 9))));
        tick(app.add_systems(Tick, fly), 2);
        assert_eq!(owners(&app), Vec::from_iter((0..300).filter(|n| n % 3 != 0)));
        assert!(
            rows(&app)
                .iter()
                .all(|it| [it.damage, it.x, it.y] == [it.owner as f32, it.owner as f32, 2.0])
        );
    }
}

#[test]
#[should_panic = "TablePlugin needs BulletPlugin"]
fn a_table_without_the_tick_is_refused() {
    App::new().add_plugins(TablePlugin::<Bolt>::default()).finish();
}

#[test]
fn slices_and_their_chunks_hold_each_acting_row_once_and_no_newborn() {
    for mut app in every_mode() {
        let count = 120_001;
        change(&mut app, |it| it.spawn_batch((0..count).map(|n| bolt(n, [0.0; 2], [0.0; 2]))));
        app.add_systems(Tick, move |mut bolts: TableCommands<Bolt>| {
            bolts.spawn(bolt(count, [0.0; 2], [0.0; 2]));
            bolts.columns_mut().vy.iter_mut().for_each(|vy| *vy -= 1.0);
            bolts.par_chunks_mut(|chunk| {
                (0..chunk.x.len()).for_each(|row| chunk.damage[row] += chunk.owner[row] as f32);
            });
        });
        tick(&mut app, 1);
        let expected = (0..count).map(|n| (-1.0, n as f32)).chain([(0.0, 0.0)]);
        assert!(rows(&app).iter().map(|it| (it.vy, it.damage)).eq(expected));
    }
}

#[test]
#[should_panic = "Table<plugin::Bolt>> in system"]
fn a_table_is_read_through_its_commands_and_refused_by_name_beside_them() {
    let mut app = server(default());
    change(&mut app, |it| it.spawn(bolt(7, [0.0; 2], [0.0; 2])));
    tick(&mut app, 1);
    assert_eq!(change(&mut app, |it| it.table().columns().owner.clone()), [7]);
    tick(app.add_systems(Tick, |_: Res<Table<Bolt>>, _: TableCommands<Bolt>| {}), 1);
}

#[test]
fn each_zone_is_listed_changed_and_cleared() {
    let zones = [
        (Zone::Disc { center: Vec2::X * 50.0, radius: 2.0 }, 48..=52),
        (Zone::Box(Rect::new(10.0, -1.0, 80.0, 1.0)), 10..=80),
        (
            Zone::Capsule { from: Vec2::new(20.0, 3.0), to: Vec2::new(90.0, 3.0), radius: 5.0 },
            16..=94,
        ),
        (
            Zone::Capsule { from: Vec2::new(0.0, -70.0), to: Vec2::new(140.0, 70.0), radius: 2.0 },
            68..=72,
        ),
    ];
    for (zone, inside) in zones {
        for mut app in every_mode() {
            change(&mut app, |it| {
                it.spawn_batch((0..150).map(|n| bolt(n, [n as f32, 0.0], [0.0; 2])))
            });
            tick(&mut app, 1);
            let table = app.world().resource::<Table<Bolt>>();
            assert!(table.iter_in(zone).map(|it| it.owner).eq(inside.clone()), "{zone:?}");
            change(&mut app, |it| {
                it.visit_in(zone, |mut row| row.set(Bolt { damage: 1.0, ..row.get() }))
            });
            assert!(rows(&app).iter().all(|it| (it.damage == 1.0) == inside.contains(&it.owner)));
            assert_eq!(change(&mut app, |it| it.despawn_in(zone)), inside.clone().count());
            tick(&mut app, 1);
            assert!(owners(&app).into_iter().eq((0..150).filter(|n| !inside.contains(n))));
        }
    }
}

#[test]
fn bounds_that_are_infinite_on_one_side_cull_on_the_other() {
    for far in [f32::INFINITY, f32::MAX] {
        let floor = Rect { min: Vec2::new(-far, -10.0), max: Vec2::splat(far) };
        let wall = Rect { min: Vec2::new(-far, -500.0), max: Vec2::new(10.0, 500.0) };
        for (bounds, mut app) in
            [floor, wall].into_iter().flat_map(|it| every_mode().map(move |app| (it, app)))
        {
            let nth = |n: u32| bolt(n, [n as f32 - 91.0, 91.0 - n as f32], [1.0, -1.0]);
            change(&mut app, |it| it.spawn_batch((0..150).map(nth)));
            app.add_systems(Tick, move |mut it: TableCommands<Bolt>| {
                it.sweep(bounds, Rect::EMPTY, |_| {})
            });
            tick(&mut app, 1);
            assert_eq!(owners(&app), Vec::from_iter(0..=100));
            assert_eq!(app.world().resource::<Table<Bolt>>().totals().despawned, 49);
        }
    }
}

#[test]
fn a_row_that_is_not_finite_is_gone_in_a_tick_and_hits_nothing() {
    let everywhere = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
    for (odd, mut app) in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].into_iter().zip(every_mode())
    {
        let nth = |n: u32| {
            let mut numbers = [500.0, 0.0, 0.0, 0.0, 4.0];
            numbers[n as usize % 5] = odd;
            let [x, y, vx, vy, radius] = numbers;
            Bolt { style: Style::new(Shape::Orb, Tint::Red, radius), ..bolt(n, [x, y], [vx, vy]) }
        };
        change(&mut app, |it| it.spawn_batch((0..150).map(nth)));
        for (x, radius) in [(odd, 5.0), (500.0, odd), (0.0, 5.0)] {
            app.world_mut().spawn((Target::new(radius, 1), Transform::from_xyz(x, 0.0, 0.0)));
        }
        app.add_systems(Tick, move |mut bolts: TableCommands<Bolt>, mut targets: Targets<Bolt>| {
            bolts.visit_in(
                Zone::Capsule { from: Vec2::splat(odd), to: Vec2::ZERO, radius: odd },
                |_| {},
            );
            bolts.sweep_targets(everywhere, &mut targets, |_| Contact::Pierce(1));
        });
        tick(&mut app, 1);
        assert_eq!(owners(&app), Vec::from_iter((4..150).step_by(5)));
        assert!(app.world().resource::<Events<Hit<Bolt>>>().is_empty());
    }
}

#[test]
fn no_cell_of_an_image_is_taken_for_a_needle() {
    let styles = (0..=255).map(|cell| Style::sprite(cell, 8.0));
    assert!(styles.flat_map(|it| [it, it.with_tint(Tint::Lime)]).all(|it| it.hit_radius() == 4.0));
    assert_eq!(Style::sprite(3, 8.0).with_tint(Tint::Lime).tint(), Tint::Lime);
}
