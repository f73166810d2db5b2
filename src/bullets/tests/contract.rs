//! The tick contract, and the faults that bullet tables are known for, in all four modes.

use super::*;

fn in_every_cell(test: impl Fn(App)) {
    all_modes().into_iter().for_each(|strategy| test(app(strategy)));
}

#[test]
fn a_fast_bullet_cannot_tunnel_and_the_hit_gives_its_id() {
    in_every_cell(|mut app| {
        fill(&mut app, 1);
        let ship = Hitbox::still(Vec2::new(500.0, 0.0), 3.0);
        for speed in [40.0, 900.0] {
            let bullet = Bullet { x: 500.0 - speed / 2.0, vx: speed, ..at(0) };
            commit(&mut app, move |mut bullets| {
                bullets.spawn(bullet);
                bullets.spawn(Bullet { y: 3.6, ..bullet });
            });
            let hits = commit(&mut app, move |mut bullets| {
                let mut hits = Vec::new();
                bullets.sweep(WORLD, ship.reach(), |mut row| {
                    if row.touches(&ship) {
                        hits.push(row.id());
                    }
                });
                hits
            });
            let hit: Vec<_> =
                hits.iter().map(|&id| app.world().resource::<Table>().get(id)).collect();
            assert_eq!(hit, [Some(Bullet { x: 500.0 + speed / 2.0, ..bullet })]);
        }
    });
}

#[test]
fn a_visit_to_several_zones_offers_each_row_in_them_once() {
    in_every_cell(|mut app| {
        fill(&mut app, 500);
        let disc = |x: f32| Zone::Disc { center: Vec2::X * x, radius: 2.0 };
        let mut seen = commit(&mut app, move |mut bullets| {
            let mut seen = Vec::new();
            bullets.visit_in_any(&[], |_| unreachable!());
            bullets.visit_in_any(&[disc(63.0), disc(64.0), disc(499.0)], |row| {
                seen.push(row.get().x as u32);
                row.despawn();
            });
            seen
        });
        seen.sort_unstable();
        assert_eq!(seen, [61, 62, 63, 64, 65, 66, 497, 498, 499]);
        assert_eq!(app.world().resource::<Table>().len(), 491);
    });
}

#[test]
fn a_moving_ship_cannot_jump_a_still_bullet() {
    let ship = Hitbox { from: Vec2::new(-20.0, 0.0), to: Vec2::new(20.0, 0.0), radius: 1.0 };
    assert!(at(0).touches(&ship));
    assert!(!at(22).touches(&ship));
}

#[test]
fn a_newborn_neither_moves_nor_hits_until_the_next_tick_where_its_age_is_one() {
    #[derive(Resource, Default)]
    struct Seen(Vec<(u32, u32, f32)>);
    in_every_cell(|mut app| {
        // The ship is just behind the spawn point, where a made-up previous position would be.
        let ship = Hitbox::still(Vec2::new(80.0, 0.0), 3.0);
        let system = move |mut bullets: BulletCommands, mut seen: ResMut<Seen>| {
            let now = bullets.now();
            if now == 5 {
                bullets.spawn(Bullet { born: now, vx: 40.0, ..at(100) }.lasting(2));
            }
            bullets.sweep(WORLD, WORLD, |row| {
                assert!(!row.touches(&ship));
                seen.0.push((now, row.get().age(now), row.get().x));
            });
        };
        app.init_resource::<Seen>().add_systems(Tick, system);
        (0..10).for_each(|_| run_one_tick(app.world_mut()));
        assert_eq!(app.world().resource::<Seen>().0, [(6, 1, 140.0), (7, 2, 180.0)]);
    });
}

#[test]
fn spawns_past_capacity_are_refused_and_counted() {
    in_every_cell(|mut app| {
        assert_eq!(fill(&mut app, 1_250).len(), 1_000);
        assert_eq!((xs(&app), totals(&app).refused), ((0..1_000).collect(), 250));
    });
}

#[test]
fn a_double_despawn_kills_no_bystander_and_a_stale_id_does_nothing() {
    in_every_cell(|mut app| {
        let victim = fill(&mut app, 4)[1];
        let done = commit(&mut app, move |mut bullets| [(); 2].map(|()| bullets.despawn(victim)));
        assert_eq!((done, sorted_xs(&app)), ([true, false], vec![0, 2, 3]));

        commit(&mut app, |mut bullets| bullets.spawn_tracked(at(9)));
        let used = commit(&mut app, move |mut bullets| {
            bullets.get(victim).is_some() || bullets.set(victim, at(7)) || bullets.despawn(victim)
        });
        assert_eq!((used, sorted_xs(&app), totals(&app).duplicates), (false, vec![0, 2, 3, 9], 2));
    });
}

#[test]
fn the_row_that_would_fill_a_hole_may_be_dead_too() {
    in_every_cell(|mut app| {
        fill(&mut app, 6);
        commit(&mut app, |mut bullets| {
            bullets.visit(|row| {
                if [1.0, 4.0, 5.0].contains(&row.get().x) {
                    row.despawn();
                }
            });
        });
        assert_eq!(sorted_xs(&app), [0, 2, 3]);
        assert_eq!(commit(&mut app, |mut bullets| bullets.despawn_in(Zone::Box(WORLD))), 3);
        assert!(xs(&app).is_empty());
    });
}

#[test]
fn a_bullet_spawned_and_despawned_in_one_tick_never_appears() {
    in_every_cell(|mut app| {
        commit(&mut app, |mut bullets| {
            let ids = [1, 2, 3].map(|x| bullets.spawn_tracked(at(x)).unwrap());
            bullets.despawn(ids[1]);
        });
        assert_eq!(sorted_xs(&app), [1, 3]);
    });
}

#[test]
fn a_nan_position_is_removed() {
    in_every_cell(|mut app| {
        commit(&mut app, |mut bullets| {
            (0..100).for_each(|x| bullets.spawn(Bullet { vx: f32::NAN, ..at(x) }));
        });
        commit(&mut app, |mut bullets| {
            bullets.sweep(WORLD, Rect::EMPTY, |_| panic!("near nothing"))
        });
        assert!(xs(&app).is_empty());
    });
}

#[test]
fn only_immediate_mode_changes_the_table_at_the_call_site() {
    for strategy in all_modes() {
        let mut app = app(strategy);
        let id = fill(&mut app, 3)[0];
        app.world_mut().run_system_once(move |mut it: BulletCommands| it.despawn(id)).unwrap();
        assert_eq!(
            app.world().resource::<Table>().len(),
            if strategy.mode == Mode::Immediate { 2 } else { 3 }
        );
    }
}

#[test]
fn past_the_shift_budget_despawns_are_buffered_and_that_is_counted() {
    let mut app =
        app(Strategy { mode: Mode::Immediate, shift_budget: ShiftBudget::rows(150), ..default() });
    let ids = fill(&mut app, 100);
    let despawn =
        move |mut bullets: BulletCommands| ids[..10].iter().all(|&id| bullets.despawn(id));
    assert!(app.world_mut().run_system_once(despawn).unwrap());
    assert_eq!((app.world().resource::<Table>().len(), totals(&app).over_budget), (98, 1));
    run_cleanup(app.world_mut());
    assert_eq!(xs(&app), (10..100).collect::<Vec<_>>());
}

#[test]
fn the_hash_ignores_order_and_notices_any_field() {
    let hash = |rows: [Bullet; 2]| rows.into_iter().collect::<crate::hash::StateHash>();
    assert_eq!(hash([at(1), at(2)]), hash([at(2), at(1)]));
    for word in 0..size_of::<Bullet>() / 4 {
        let mut changed = at(2);
        bytemuck::cast_mut::<_, [u32; 8]>(&mut changed)[word] ^= 1;
        assert_ne!(hash([at(1), at(2)]), hash([at(1), changed]));
    }
}

#[test]
fn ids_from_before_a_reset_stay_stale() {
    let mut app = app(Strategy::default());
    let old = fill(&mut app, 9);
    commit(&mut app, |mut bullets| bullets.reset());
    let new = fill(&mut app, 3);
    let table = app.world().resource::<Table>();
    assert!(old.iter().all(|&id| table.get(id).is_none()));
    assert_eq!((table.get(new[2]), table.tracked()), (Some(at(2)), 3));
}

#[test]
fn a_batch_keeps_its_order_and_its_excess_is_refused_and_counted() {
    for strategy in all_modes() {
        let mut app = app(strategy);
        let ids = fill(&mut app, 900);
        commit(&mut app, move |mut bullets| {
            bullets.despawn(ids[899]);
            bullets.spawn_batch((899..1_130).map(at));
        });
        assert_eq!(xs(&app), Vec::from_iter(0..1_000));
        assert_eq!((totals(&app).spawned, totals(&app).refused), (1_001, 130));
    }
}

#[test]
fn a_table_that_is_over_a_lowered_limit_keeps_its_rows_and_takes_no_more() {
    let mut app = App::new();
    app.add_plugins(BulletPlugin::default()).add_systems(Tick, |mut bullets: BulletCommands| {
        bullets.spawn_batch([bytemuck::Zeroable::zeroed(); 5]);
    });
    let world = app.world_mut();
    run_one_tick(world);
    world.resource_mut::<Table>().set_max_rows(3);
    run_one_tick(world);
    let table = world.resource::<Table>();
    assert_eq!((table.len(), table.max_rows(), table.totals().refused), (5, 3, 5));
}
