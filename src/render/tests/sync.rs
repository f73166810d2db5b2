//! What reaches a layer. No GPU is involved.

use std::time::Duration;

use bevy::{
    ecs::system::RunSystemOnce,
    time::{TimePlugin, TimeUpdateStrategy},
};

use super::*;
use crate::{
    bullets::{tests::WORLD, *},
    render::{layers::clear_layers, sync::*, *},
};

const STYLE: Style = Style::new(Shape::Orb, Tint::Red, 4.0);

fn watching(budget: usize) -> App {
    let mut app = App::new();
    let rect = Rect::new(0.0, -50.0, 1e3, 50.0);
    app.world_mut().spawn(BulletView { is_active: true, rect, ..default() });
    app.add_plugins(BulletPlugin::default())
        .init_resource::<Layers>()
        .init_resource::<SyncInputs>()
        .init_resource::<DrawOptions>()
        .insert_resource(DrawBudget::fixed(budget));
    app
}

fn drawn(app: &mut App) -> Vec<f32> {
    let world = app.world_mut();
    run_cleanup(world);
    world.run_system_once(clear_layers).unwrap();
    world.run_system_once(gather_inputs).unwrap();
    sync_tables(world);
    let batches = &world.resource::<Layers>().batches;
    batches.iter().flat_map(|it| &it.instances).map(|it| it.position[0]).collect()
}

fn spawn_at(app: &mut App, xs: impl IntoIterator<Item = f32>) {
    let bullet = |x| Bullet::new(0, Vec2::new(x, 0.0), Vec2::ZERO, STYLE);
    change(app, |bullets| xs.into_iter().for_each(|x| bullets.spawn(bullet(x))));
}

#[test]
fn only_bullets_in_view_are_synced_those_on_the_edge_included() {
    let mut app = watching(100);
    spawn_at(&mut app, [-60.0, -3.0, 500.0, 1003.0, 5000.0]);
    assert_eq!(drawn(&mut app), [-3.0, 500.0, 1003.0]);
    app.world_mut().resource_mut::<DrawOptions>().bullets = false;
    assert_eq!(drawn(&mut app), [0.0; 0]);
}

#[test]
fn over_the_budget_a_stable_sample_is_drawn() {
    let mut app = watching(1_000);
    spawn_at(&mut app, (0..20_000).map(|index| index as f32 / 20.0));
    let mut first = drawn(&mut app);
    let stats = app.world().resource::<Layers>().stats;
    assert_eq!((stats.in_view, stats.drawn), (20_000, first.len()));
    assert!((700..=1_000).contains(&first.len()), "{}", first.len());

    change::<Bullet, _>(&mut app, |it| it.despawn_in(Zone::Box(Rect::new(-1.0, -1.0, 50.0, 1.0))));
    first.retain(|&x| x > 50.0);
    assert_eq!(drawn(&mut app), first);

    change::<Bullet, _>(&mut app, |it| it.despawn_in(Zone::Box(Rect::new(60.0, -1.0, 1e3, 1.0))));
    assert_eq!(drawn(&mut app).len(), 199);
}

#[test]
fn motion_is_even_on_a_fast_display() {
    let mut app = watching(100);
    app.add_plugins(TimePlugin)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 144))
        .add_systems(Tick, |mut bullets: BulletCommands| bullets.sweep(WORLD, Rect::EMPTY, |_| {}));
    change(&mut app, |it| it.spawn(Bullet::new(0, Vec2::ZERO, Vec2::X * 12.0, STYLE)));
    let frame = |_| {
        app.update();
        drawn(&mut app)[0]
    };
    let xs: Vec<f32> = (0..40).map(frame).collect();
    assert_eq!(xs[..3], [0.0; 3], "a newborn is never drawn behind its spawn point");
    assert!(xs[4..].windows(2).all(|pair| (pair[1] - pair[0] - 5.0).abs() < 0.01), "{xs:?}");
}

#[test]
fn a_table_that_is_not_swept_is_drawn_at_rest() {
    let mut app = watching(100);
    let sweep = |mut bullets: BulletCommands| bullets.sweep(WORLD, Rect::EMPTY, |_| {});
    app.add_plugins(TimePlugin)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 144))
        .add_systems(Tick, sweep.run_if(|clock: Res<TickClock>| clock.now() <= 2));
    change(&mut app, |it| it.spawn(Bullet::new(0, Vec2::ZERO, Vec2::X * 12.0, STYLE)));
    let frame = |_| {
        app.update();
        drawn(&mut app)[0]
    };
    assert_eq!(Vec::from_iter((0..20).map(frame))[10..], [24.0; 10]);
}

#[test]
fn blocks_wholly_in_view_and_blocks_across_its_edge_give_the_same_rows_in_order() {
    let mut app = watching(10_000);
    spawn_at(&mut app, (0..1_300).map(|x| x as f32));
    assert_eq!(drawn(&mut app), Vec::from_iter((0..=1_012).map(|x| x as f32)));
}
