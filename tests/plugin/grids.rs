//! Rows that react to each other and to walls, and keeping them sorted.

use std::collections::HashMap;

use super::*;

const AREA: Rect = Rect { min: Vec2::splat(-512.0), max: Vec2::splat(512.0) };

fn random_vector(key: Key, reach: f32) -> Vec2 {
    Vec2::new(key.child(0).signed(), key.child(1).signed()) * reach
}

/// Some start outside `AREA`.
fn scattered(count: u32, speed: f32) -> impl Iterator<Item = Bolt> {
    (0..count).map(move |nth| {
        let key = Key::new(nth);
        bolt(nth, random_vector(key, 550.0).into(), random_vector(key.child(2), speed).into())
    })
}

fn table(app: &App) -> &Table<Bolt> {
    app.world().resource()
}

#[test]
fn a_sum_counts_each_living_row_in_its_cell_and_each_row_reads_its_own() {
    let cells = Cells::new(AREA, 7.0);
    // One grid serves every case, so that nothing may be left over from the one before.
    let mut grid = Grid::<IVec2>::new(cells);
    for (threads, mut app) in [3, 1, 2, 3].into_iter().zip(every_mode()) {
        app.world_mut().resource_mut::<Strategy>().threads = threads;
        change(&mut app, |it| it.spawn_batch(scattered(320_000, 0.0)));
        tick(&mut app, 1);
        change(&mut app, |it| {
            assert!(it.despawn_in(Zone::Disc { center: Vec2::ZERO, radius: 9.0 }) > 20);
            it.spawn(bolt(0, [0.0; 2], [0.0; 2]));
            let mut expected = HashMap::<IVec2, IVec2>::new();
            for row in it.table().iter() {
                *expected.entry(cells.of(row.position())).or_default() +=
                    IVec2::new(1, row.owner as i32 % 9);
            }
            grid.sum(it.table(), |all, row| IVec2::new(1, all.owner[row] as i32 % 9));
            assert!(expected.iter().all(|(&cell, &sum)| grid.get(cell) == sum));
            assert_eq!(grid.lines().flatten().sum::<IVec2>(), expected.values().sum());
            it.par_read_cells(&grid, |rows, sums| {
                rows.damage.iter_mut().zip(sums).for_each(|(damage, sum)| *damage = sum.y as f32);
            });
            assert!(
                it.table()
                    .iter()
                    .all(|row| row.damage == expected[&cells.of(row.position())].y as f32)
            );
        });
    }
}

#[test]
fn a_point_on_an_edge_or_not_finite_has_a_cell() {
    let cells = Cells::new(AREA, 8.0);
    let xs = [-1e30, -512.0, -504.0, -0.001, 0.0, 511.9, 512.0, f32::INFINITY, f32::NAN];
    assert_eq!(xs.map(|x| cells.of(Vec2::new(x, 0.0)).x), [0, 0, 1, 63, 64, 127, 127, 127, 0]);
}

#[test]
fn neighbours_are_those_of_testing_every_row_in_the_same_order_in_every_mode() {
    let answers = |mut app: App| {
        let heap = (0..200).map(|nth| bolt(9_000 + nth, [5.0; 2], [0.0; 2]));
        change(&mut app, |it| it.spawn_batch(scattered(5_000, 0.0).chain(heap)));
        tick(&mut app, 1);
        change(&mut app, |it| it.despawn_in(Zone::Disc { center: Vec2::X * 200.0, radius: 99.0 }));
        tick(&mut app, 1);
        let (all, mut neighbours) = (rows(&app), Neighbours::default());
        neighbours.rebuild(table(&app));
        let answer = |nth: u32| {
            let (point, radius) = (random_vector(Key::new(!nth), 700.0), (nth * nth / 30) as f32);
            let distance = |row: &Bolt| row.position().distance_squared(point);
            let found = Vec::from_iter(neighbours.within(point, radius).map(|it| it.owner));
            let mut sorted = found.clone();
            sorted.sort_unstable();
            let near = all.iter().filter(|it| distance(it) <= radius * radius);
            assert_eq!(sorted, Vec::from_iter(near.map(|it| it.owner)));
            let nearest = neighbours.nearest_where(point, |it| it.owner % 3 == 0).unwrap();
            assert_eq!(
                distance(nearest),
                all.iter().filter(|it| it.owner % 3 == 0).map(distance).fold(f32::MAX, f32::min)
            );
            (found, neighbours.nearest(point).unwrap().owner)
        };
        Vec::from_iter((0..150).map(answer))
    };
    let all = Vec::from_iter(every_mode().map(answers));
    assert!(all.iter().all(|it| *it == all[0]));
    assert_eq!(Neighbours::<Bolt>::default().nearest(Vec2::ZERO), None);
}

fn among(walls: Walls, contact: WallContact) -> App {
    let mut app = server(default());
    let collide = move |mut bolts: TableCommands<Bolt>| bolts.collide_with_walls(&walls, contact);
    app.add_systems(Tick, (collide, fly).chain());
    app
}

#[test]
fn a_thin_wall_stops_slides_bounces_or_ends_a_row_at_any_speed() {
    let mut walls = Walls::new(Cells::new(AREA, 4.0));
    walls.set(Zone::Box(Rect::new(100.0, -512.0, 104.0, 512.0)), true);
    for speed in [0.7, 12.0, 63.0, 300.0] {
        let after = |contact| {
            let mut app = among(walls.clone(), contact);
            let start = |nth| bolt(nth, [nth as f32 * 0.37, 0.0], [speed, 0.25]);
            change(&mut app, |it| it.spawn_batch((0..100).map(start)));
            tick(&mut app, 3 + (100.0 / speed) as u32);
            rows(&app)
        };
        let holds = |contact, test: &dyn Fn(&Bolt) -> bool| {
            let rows = after(contact);
            assert!(
                rows.len() == 100 && rows.iter().all(test),
                "{contact:?} at {speed}: {:?}",
                rows[0]
            );
        };
        let is_at_wall = |it: &Bolt| (99.8..100.0).contains(&it.x) && it.vx.abs() < 0.01;
        holds(WallContact::Stop, &|it| is_at_wall(it) && it.vy.abs() < 0.01);
        holds(WallContact::Slide, &|it| is_at_wall(it) && (it.vy - 0.25).abs() < 0.001);
        holds(WallContact::Bounce, &|it| it.x < 100.0 && it.velocity() == Vec2::new(-speed, 0.25));
        assert_eq!(after(WallContact::Despawn), []);
    }
}

#[test]
fn no_row_escapes_a_closed_room_until_its_wall_is_dug() {
    let mut walls = Walls::new(Cells::new(AREA, 4.0));
    let corners = [0.3, 2.0, 3.9, 5.0, 0.3].map(|it| heading(it) * 400.0);
    for pair in corners.windows(2) {
        walls.set(Zone::Capsule { from: pair[0], to: pair[1], radius: 0.0 }, true);
    }
    let escaped = |walls: &Walls, contact, speed| {
        let mut app = among(walls.clone(), contact);
        change(&mut app, |it| {
            it.spawn_batch(scattered(500, speed).map(|it| Bolt { x: 0.0, y: 0.0, ..it }))
        });
        tick(&mut app, 150);
        500 - rows(&app)
            .iter()
            .filter(|it| it.position().length() < 400.0 && !walls.is_solid(it.position()))
            .count()
    };
    for contact in [WallContact::Stop, WallContact::Slide, WallContact::Bounce] {
        assert_eq!(
            [5.0, 40.0, 3_000.0].map(|speed| escaped(&walls, contact, speed)),
            [0; 3],
            "{contact:?}"
        );
    }
    walls.set(Zone::Disc { center: corners[0], radius: 80.0 }, false);
    assert!(escaped(&walls, WallContact::Bounce, 40.0) > 50);
}

#[test]
fn rows_that_follow_a_flow_find_their_way_out_of_a_trap() {
    let mut walls = Walls::new(Cells::new(AREA, 4.0));
    let corners =
        [(-200.0, 200.0), (100.0, 200.0), (100.0, -200.0), (-200.0, -200.0)].map(Vec2::from);
    for pair in corners.windows(2) {
        walls.set(Zone::Capsule { from: pair[0], to: pair[1], radius: 16.0 }, true);
    }
    let (goal, mut flow) = (Vec2::new(300.0, 0.0), Flow::new(Cells::new(AREA, 16.0)));
    let calls = (1..).find(|_| flow.advance(&walls, [goal], 500)).unwrap();
    assert_eq!(calls, (64 * 64_usize).div_ceil(500));
    let mut app = among(walls.clone(), WallContact::Slide);
    let steer = move |mut bolts: TableCommands<Bolt>| {
        bolts.despawn_in(Zone::Disc { center: goal, radius: 30.0 });
        bolts.visit(|mut row| {
            row.set(row.get().with_velocity(*flow.directions().at(row.get().position()) * 6.0))
        });
    };
    app.add_systems(AfterTick, steer);
    change(&mut app, |it| {
        it.spawn_batch(scattered(2_000, 0.0).filter(|it| !walls.is_solid(it.position())))
    });
    tick(&mut app, 220);
    assert_eq!(rows(&app), []);
}

#[test]
fn a_sweep_tells_of_the_rows_that_expire_or_leave_and_of_no_others() {
    for mut app in every_mode() {
        let all = [
            bolt(0, [0.0; 2], [1.0, 0.0]).lasting(1),
            bolt(1, [0.0; 2], [2e4, 0.0]),
            bolt(2, [0.0; 2], [1.0, 0.0]),
            bolt(3, [500.0; 2], [0.0; 2]).lasting(1),
        ];
        change(&mut app, |it| it.spawn_batch(all));
        tick(&mut app, 1);
        let watch = Rect::from_center_size(Vec2::splat(500.0), Vec2::ONE);
        let departed =
            change(&mut app, |it| it.departures(|it| it.sweep(WORLD, watch, |row| row.despawn())));
        let mut told = Vec::from_iter(departed.iter().map(|&(row, why)| (row.owner, row.x, why)));
        told.sort_by_key(|it| it.0);
        assert_eq!(told, [(0, 1.0, Departure::Expired), (1, 2e4, Departure::Left)]);
        assert_eq!(owners(&app), [2]);
    }
}

#[test]
fn sorting_changes_the_order_and_neither_the_hash_nor_any_id() {
    let cells = Cells::new(AREA, 4.0);
    let mut hashes = Vec::new();
    for (sorting, is_tidy) in
        [(Sorting::ByCell, true), (Sorting::None, false), (Sorting::Shuffled, false)]
    {
        for mut app in every_mode() {
            app.world_mut().resource_mut::<Strategy>().sorting = sorting;
            app.world_mut().resource_mut::<Table<Bolt>>().keep_sorted(Some(cells));
            let mortal = |it: Bolt| it.lasting(it.key.below(5_000));
            let ids = change(&mut app, |it| {
                Vec::from_iter(
                    scattered(20_000, 0.02).map(|row| it.spawn_tracked(mortal(row)).unwrap()),
                )
            });
            // Newborns must not keep a round from ending, and so the first rows from being sorted again.
            let spawn = |mut it: TableCommands<Bolt>| it.spawn(bolt(!0, [0.0; 2], [2e4, 0.0]));
            tick(app.add_systems(Tick, (fly, spawn).chain()), 100);
            change(&mut app, |it| {
                it.visit(|mut row| row.set(Bolt { x: 500.0 * row.get().key.signed(), ..row.get() }))
            });
            tick(&mut app, 150);
            let found = Vec::from_iter(
                (0..).zip(ids).filter_map(|(nth, id)| Some((nth, table(&app).get(id)?))),
            );
            assert!(
                found.len() + 1 == table(&app).len()
                    && found.iter().all(|(nth, row)| row.owner == *nth)
            );

            let order = Vec::from_iter(table(&app).iter());
            let near =
                order.windows(2).filter(|it| it[0].position().distance(it[1].position()) < 100.0);
            assert_eq!(near.count() > order.len() * 8 / 10, is_tidy, "{sorting:?}");
            let rising = order.windows(2).filter(|it| it[0].owner < it[1].owner).count();
            assert!(
                sorting == Sorting::ByCell
                    || (rising > order.len() * 8 / 10) == (sorting == Sorting::None)
            );
            hashes.push(table(&app).state_hash());
        }
    }
    assert!(hashes.iter().all(|&it| it == hashes[0]));
}

#[test]
fn the_hash_covers_a_tables_own_columns() {
    let hash = |damage: f32| {
        let mut app = server(default());
        change(&mut app, |it| it.spawn(Bolt { damage, ..bolt(0, [0.0; 2], [0.0; 2]) }));
        tick(&mut app, 1);
        table(&app).state_hash()
    };
    assert!(hash(1.0) == hash(1.0) && hash(1.0) != hash(2.0));
}
