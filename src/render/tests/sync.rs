//! What reaches a layer. No GPU is involved.

use bevy::ecs::system::RunSystemOnce;

use super::*;
use crate::{
    bullets::{tests::WORLD, *},
    render::{layers::begin_frame, sync::*, *},
};

const STYLE: Style = Style::new(Shape::Orb, Tint::Red, 4.0);

fn watching(budget: usize) -> App {
    let mut app = App::new();
    let rect = Rect::new(0.0, -50.0, 1e3, 50.0);
    app.world_mut().spawn(BulletView {
        is_active: true,
        rect,
        unclipped: rect,
        units_per_pixel: 1.0,
        ..default()
    });
    app.add_plugins(BulletPlugin::default())
        .init_resource::<Layers>()
        .init_resource::<SyncInputs>()
        .init_resource::<DrawOptions>()
        .init_resource::<Palette>()
        .insert_resource(DrawBudget::fixed(budget));
    app
}

fn sync(app: &mut App) -> DrawStats {
    let world = app.world_mut();
    run_cleanup(world);
    world.run_system_once(begin_frame).unwrap();
    world.run_system_once(gather_inputs).unwrap();
    sync_tables(world);
    world.resource::<Layers>().stats
}

/// The x of each row that was picked out as an instance.
fn listed(app: &mut App) -> Vec<f32> {
    sync(app);
    let batches = app.world().resource::<Layers>().batches.iter().filter(|it| it.is_in_use);
    batches.flat_map(|it| it.instances().flatten()).map(|it| it.x).collect()
}

fn spawn_at(app: &mut App, xs: impl IntoIterator<Item = f32>) {
    let bullet = |x| Bullet::new(0, Vec2::new(x, 0.0), Vec2::ZERO, STYLE);
    change(app, |bullets| xs.into_iter().for_each(|x| bullets.spawn(bullet(x))));
}

#[test]
fn with_few_in_view_only_those_are_listed_in_order_and_those_on_the_edge_too() {
    let mut app = watching(100);
    spawn_at(&mut app, [-60.0, -3.0, 1003.0, 500.0].into_iter().chain([5e3; 200]));
    assert_eq!(listed(&mut app), [-3.0, 1003.0, 500.0]);
    app.world_mut().resource_mut::<DrawOptions>().bullets = false;
    assert_eq!(listed(&mut app), [0.0; 0]);
}

#[test]
fn over_the_budget_every_row_is_an_instance_or_in_the_density_image() {
    for strategy in Kernel::available().into_iter().map(|kernel| Strategy { kernel, ..default() }) {
        let mut app = watching(1_000);
        app.insert_resource(strategy);
        spawn_at(&mut app, (0..200_000).map(|index| index as f32 / 200.0));
        let (mut first, stats) = (listed(&mut app), sync(&mut app));
        assert_eq!((stats.instanced, stats.instanced + stats.in_density), (first.len(), 200_000));
        assert!((700..=1_000).contains(&first.len()), "{}", first.len());

        // The same rows stay instances, so nothing flickers.
        let clear = |app: &mut App, from, to| {
            change::<Bullet, _>(app, |it| it.despawn_in(Zone::Box(Rect::new(from, -1.0, to, 1.0))))
        };
        clear(&mut app, -1.0, 50.0);
        first.retain(|&x| x > 50.0);
        assert_eq!(listed(&mut app), first);

        clear(&mut app, 52.0, 1e3);
        let stats = sync(&mut app);
        assert_eq!((stats.instanced, stats.in_density), (399, 0));
    }
}

#[test]
fn rows_near_the_player_are_instances_whatever_the_budget() {
    let mut app = watching(0);
    spawn_at(&mut app, (0..10_000).map(|index| index as f32 / 10.0));
    assert_eq!(listed(&mut app), [0.0; 0]);
    app.world_mut().resource_mut::<DrawOptions>().near_player =
        Some(Rect::new(9.0, -1.0, 9.25, 1.0));
    assert_eq!(listed(&mut app), [9.0, 9.1, 9.2]);
    assert_eq!(sync(&mut app).in_density, 9_997);
}

#[test]
fn a_table_is_gone_through_again_only_when_it_or_the_view_has_changed() {
    let mut app = watching(10);
    spawn_at(&mut app, (0..500).map(|x| x as f32));
    let saved = Snapshot::of_all(app.world());
    let is_refilled = |app: &mut App| {
        sync(app);
        std::mem::take(&mut app.world_mut().resource_mut::<Layers>().batches[0].is_refilled)
    };
    let pan = |app: &mut App, by: f32| {
        let world = app.world_mut();
        world.query::<&mut BulletView>().single_mut(world).unwrap().rect.max.x += by;
    };
    assert!(is_refilled(&mut app));
    pan(&mut app, 3.0);
    assert!(!is_refilled(&mut app));
    let changes: [&dyn Fn(&mut App); 5] = [
        &|app| pan(app, 30.0),
        &|app| change::<Bullet, _>(app, |it| it.sweep(WORLD, Rect::EMPTY, |_| {})),
        &|app| change::<Bullet, _>(app, |it| it.columns_mut().y[0] = 9.0),
        &|app| saved.restore(app.world_mut()),
        &|app| _ = app.insert_resource(Palette::color_blind()),
    ];
    for change in changes {
        change(&mut app);
        assert_eq!([is_refilled(&mut app), is_refilled(&mut app)], [true, false]);
    }
}
