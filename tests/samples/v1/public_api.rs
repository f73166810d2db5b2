//! Every public item of the first release, used as an outside crate would. Never edit this file.

use std::{collections::HashSet, fmt::Debug, hash::Hash, process::ExitCode};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use cachestorm::{
    Bullet, BulletCamera, BulletColumns, BulletCommands, BulletPlugin, BulletRenderPlugin,
    CleanupSet, Hitbox, Id, Key, Mode, Palette, Projectile, Removal, Row, Schema, Shape, Shot,
    ShotColumns, ShotCommands, Strategy, Style, TICKS_PER_SECOND, Table, TableCommands, Tick,
    TickClock, Tint, Totals, Zone, heading,
};

const WORLD: Rect = Rect { min: Vec2::splat(-100.0), max: Vec2::splat(100.0) };
const ORB: Style = Style::new(Shape::Orb, Tint::Red, 4.0).with_tint(Tint::Blue).with_tag(7);
const SHIP: Hitbox = Hitbox::still(Vec2::new(30.0, 0.0), 1.0);
const KEY: Key = Key::new(1).child(2);

fn step(app: &mut App, ticks: u32) {
    for _ in 0..ticks {
        let mut clock = app.world_mut().resource_mut::<TickClock>();
        clock.set_paused(true);
        clock.step();
        app.update();
    }
}

fn strategies() -> [Strategy; 4] {
    [
        Strategy::new(Mode::Buffered, Removal::Ordered),
        Strategy::new(Mode::Buffered, Removal::Swap),
        Strategy::new(Mode::Immediate, Removal::Ordered),
        Strategy::new(Mode::Immediate, Removal::Swap),
    ]
}

fn still(x: f32) -> Bullet {
    Bullet::new(0, Vec2::new(x, 0.0), Vec2::ZERO, ORB)
}

fn sorted_xs<S: Projectile>(table: &Table<S>) -> Vec<f32> {
    let mut xs: Vec<f32> = table.iter().map(|row| row.as_bullet().x).collect();
    xs.sort_by(f32::total_cmp);
    xs
}

fn columns_of<S: Schema>(table: &Table<S>) -> &<S as Schema>::Columns {
    table.columns()
}

#[test]
fn rows_are_spawned_found_changed_and_despawned() {
    for strategy in strategies() {
        let mut app = App::new();
        app.insert_resource(strategy).add_plugins(BulletPlugin::with_max_rows(6));
        let fill = |mut bullets: BulletCommands| {
            bullets.spawn(still(1.0));
            bullets.spawn_batch([still(2.0), still(3.0), still(4.0)]);
            let ids = [5.0, 6.0, 7.0].map(|x| bullets.spawn_tracked(still(x)));
            assert_eq!((bullets.now(), bullets.population()), (0, 6));
            ids
        };
        let [Some(kept), Some(gone), None] = app.world_mut().run_system_once(fill).unwrap() else {
            panic!("the seventh row must be refused");
        };
        step(&mut app, 1);

        let change = move |mut bullets: TableCommands<'_, '_, Bullet>| {
            assert!(bullets.despawn(gone) && !bullets.despawn(gone) && !bullets.contains(gone));
            assert!(bullets.set(kept, still(50.0)) && !bullets.set(gone, still(60.0)));
            assert_eq!((bullets.get(kept), bullets.get(gone)), (Some(still(50.0)), None));
            assert_eq!(bullets.despawn_in(Zone::Box(Rect::new(0.5, -1.0, 1.5, 1.0))), 1);
            let around_two = Zone::Disc { center: Vec2::X * 2.0, radius: 0.5 };
            bullets.visit_in(around_two, |mut row: Row<'_, Bullet>| row.set(still(20.0)));
            bullets.visit(|mut row: Row| {
                if row.get().x == 3.0 {
                    row.spawn(still(30.0));
                    row.despawn();
                }
            });
        };
        app.world_mut().run_system_once(change).unwrap();
        step(&mut app, 1);

        let table: &Table = app.world().resource();
        assert_eq!(sorted_xs(table), [4.0, 20.0, 30.0, 50.0]);
        assert_eq!((table.len(), table.iter().len(), table.is_empty()), (4, 4, false));
        assert_eq!((table.get(kept), table.get(gone)), (Some(still(50.0)), None));
        let Totals { spawned, despawned, refused, duplicates, .. } = table.totals();
        assert_eq!([spawned, despawned, refused, duplicates], [7_u64, 3, 1, 1]);
        let BulletColumns { x, y, vx, vy, expires, born, key, style, .. } = columns_of(table);
        let _: ([&Vec<f32>; 4], [&Vec<u32>; 2]) = ([x, y, vx, vy], [expires, born]);
        let _: (&Vec<Key>, &Vec<Style>) = (key, style);

        app.world_mut().run_system_once(|mut bullets: BulletCommands| bullets.reset()).unwrap();
        let table: &Table<Bullet> = app.world().resource();
        assert!(table.is_empty() && table.get(kept).is_none());
    }
}

#[derive(Resource, Default)]
struct Seen {
    hits: HashSet<Id>,
    committed_shots: Vec<usize>,
}

#[test]
fn systems_in_the_tick_move_and_collide_both_tables() {
    fn fly(mut bullets: BulletCommands, mut shots: ShotCommands, mut seen: ResMut<Seen>) {
        bullets.sweep(WORLD, SHIP.reach(), |mut row| {
            if row.touches(&SHIP) {
                seen.hits.insert(row.id());
                row.despawn();
            }
        });
        shots.sweep(WORLD, Rect::EMPTY, |_| {});
    }
    fn fire(mut bullets: BulletCommands, mut shots: ShotCommands) {
        bullets.spawn(Bullet::new(bullets.now(), Vec2::ZERO, Vec2::X * 10.0, ORB));
        let shot = Shot::new(shots.now(), Vec2::ZERO, Vec2::NEG_X, ORB).lasting(2);
        let _: Option<Id<Shot>> = shots.spawn_tracked(shot);
    }
    fn count(shots: Res<Table<Shot>>, mut seen: ResMut<Seen>) {
        seen.committed_shots.push(shots.len());
    }
    for mut strategy in strategies() {
        strategy.threads = 1;
        let mut app = App::new();
        app.add_plugins(BulletPlugin::default())
            .init_resource::<Seen>()
            .add_systems(Tick, (fly, fire).chain())
            .add_systems(PostUpdate, count.after(CleanupSet));
        *app.world_mut().resource_mut::<Strategy>() = strategy;
        step(&mut app, 5);

        let (world, seen) = (app.world(), app.world().resource::<Seen>());
        assert_eq!((seen.hits.len(), &seen.committed_shots[..]), (2, &[1, 2, 2, 2, 2][..]));
        assert_eq!(sorted_xs(world.resource::<Table>()), [0.0, 10.0, 20.0]);
        let shots: &ShotColumns = world.resource::<Table<Shot>>().columns();
        let ShotColumns { x, y, vx, vy, expires, born, key, style, .. } = shots;
        assert_eq!([x.len(), y.len(), vx.len(), vy.len()], [2; 4]);
        assert_eq!([expires.len(), born.len(), key.len(), style.len()], [2; 4]);
        let clock = world.resource::<TickClock>();
        assert_eq!((clock.now(), clock.is_paused(), clock.blend()), (5, true, 1.0));
    }
}

#[test]
fn rows_are_plain_values() {
    let (x, y, vx, vy, expires, born, key, style) = (31.0, 0.0, 2.0, 0.0, u32::MAX, 3, KEY, ORB);
    let bullet = Bullet { x, y, vx, vy, expires, born, key, style };
    let shot = Shot { x, y, vx, vy, expires, born, key, style };
    assert_eq!((shot.as_bullet(), bullet.as_bullet()), (bullet, bullet));
    assert_eq!([bullet.position(), shot.position()], [Vec2::new(31.0, 0.0); 2]);
    assert_eq!(bullet.with_velocity(Vec2::Y).velocity(), shot.with_velocity(Vec2::Y).velocity());
    assert_eq!([bullet.age(5), shot.age(5)], [2; 2]);
    assert_eq!([bullet.lasting(4).expires, shot.lasting(4).expires], [7; 2]);
    assert!(bullet.touches(&SHIP) && shot.touches(&SHIP));
    assert_eq!(shot.with_style(ORB.with_tag(1)).style, bullet.with_style(ORB.with_tag(1)).style);
    assert_eq!(bytemuck::cast::<Bullet, Shot>(bullet), shot);
}

#[test]
fn styles_keys_and_geometry() {
    let shapes = {
        use Shape::*;
        [Orb, Ring, Rice, Diamond, Star, Arrow, Drop, Square, Needle, Cross]
    };
    let tints = {
        use Tint::*;
        [Red, Orange, Yellow, Lime, Green, Cyan, Blue, Violet, Magenta, Pink, White, Grey]
    };
    for (shape, tint) in shapes.into_iter().cycle().zip(tints) {
        let style = Style::new(shape, tint, 1e3);
        assert_eq!((style.shape(), style.tint(), style.radius()), (shape, tint, Style::MAX_RADIUS));
    }
    const LOOK: (Shape, Tint, f32, f32, u8) =
        (ORB.shape(), ORB.tint(), ORB.radius(), ORB.hit_radius(), ORB.tag());
    assert_eq!(LOOK, (Shape::Orb, Tint::Blue, 4.0, 2.0, 7));

    const DRAWS: (f32, f32, u32) = (KEY.fraction(), KEY.signed(), KEY.below(1000));
    assert_eq!((DRAWS.0 * 2.0 - 1.0, (DRAWS.0 * 1000.0) as u32), (DRAWS.1, DRAWS.2));

    assert_eq!((heading(0.0), TICKS_PER_SECOND), (Vec2::X, 60_u32));
    let passing = Hitbox { from: Vec2::new(30.0, 9.0), to: Vec2::new(30.0, -9.0), radius: 1.0 };
    assert!(passing.touches(&SHIP) && Zone::Box(SHIP.reach()).contains(SHIP.to));
}

#[test]
fn the_switches_have_names() {
    let Strategy { mode, removal, threads, .. } = Strategy::default();
    assert_eq!(format!("{mode} {removal:>8}"), "buffered  ordered");
    assert!(threads >= 1 && (mode, removal) == (Mode::default(), Removal::default()));
    let json = serde_json::to_string(&(Mode::Immediate, Removal::Swap)).unwrap();
    assert_eq!(json, r#"["immediate","swap"]"#);
}

#[test]
fn the_renderer_is_a_plugin_with_a_camera_and_a_palette() {
    for plugin in [BulletRenderPlugin::default(), BulletRenderPlugin::with_draw_budget(10)] {
        let mut app = App::new();
        app.add_plugins((BulletPlugin::default(), plugin));
        let mut palette = app.world_mut().resource_mut::<Palette>();
        assert!(*palette == Palette::default() && *palette != Palette::color_blind());
        palette[Tint::Red] = Color::WHITE;
        assert_eq!(palette[Tint::Red], Color::WHITE);
        step(&mut app, 1);
        assert!(app.world_mut().spawn(BulletCamera).contains::<Camera2d>());
    }
}

/// This has only to compile.
#[expect(dead_code)]
fn the_types_keep_their_traits() {
    use bevy::ecs::schedule::ScheduleLabel;
    use bytemuck::Pod;

    fn value<T: Copy + Debug + PartialEq + Send + Sync + 'static>(_: T) {}
    fn hashable<T: Copy + Debug + Eq + Hash + Send + Sync + 'static>() {}
    fn row<T: Projectile + Schema + Pod + Debug + PartialEq>() {}
    fn defaulted<T: Default + Debug + Send + Sync>() {}
    fn resource<T: Resource>() {}

    value((SHIP, Zone::Box(WORLD), Totals::default(), Strategy::default(), ORB, KEY));
    hashable::<(Id, Id<Shot>, Mode, Removal, Shape, Tint)>();
    row::<Bullet>();
    row::<Shot>();
    defaulted::<(BulletColumns, ShotColumns, TickClock, Palette, BulletCamera)>();
    defaulted::<(BulletPlugin, BulletRenderPlugin)>();
    resource::<Table>();
    resource::<Strategy>();
    resource::<Palette>();
    let _: [&dyn Debug; 2] = [&Tick.intern(), &CleanupSet.intern()];
    let _ = (bytemuck::cast::<Style, Key>(ORB).cmp(&KEY), Palette::default().clone());
    let _: fn() -> ExitCode = cachestorm::run;
}
