//! The plugin, as another game sees it: through the public API, under `MinimalPlugins`.

mod collision;
mod defaults;
mod grids;
mod patterns;
mod tables;
mod time;

use bevy::{ecs::system::SystemState, prelude::*};
use cachestorm::*;

projectile! {
    struct Bolt in BoltColumns { damage: f32, owner: u32 }
}

const WORLD: Rect = Rect { min: Vec2::splat(-1e4), max: Vec2::splat(1e4) };
/// It hits within 2 units.
const ORB: Style = Style::new(Shape::Orb, Tint::Red, 4.0);

fn server(strategy: Strategy) -> App {
    let mut app = App::new();
    app.insert_resource(strategy).add_plugins((
        MinimalPlugins,
        TablePlugin::<Bolt>::default(),
        BulletPlugin::default(),
    ));
    app
}

fn every_mode() -> impl Iterator<Item = App> {
    let removals = |mode| [Removal::Ordered, Removal::Swap].map(|it| Strategy::new(mode, it));
    [Mode::Buffered, Mode::Immediate].into_iter().flat_map(removals).map(server)
}

fn bolt(owner: u32, at: [f32; 2], velocity: [f32; 2]) -> Bolt {
    Bolt { owner, ..Bolt::new(0, at.into(), velocity.into(), ORB) }
}

fn change<T>(app: &mut App, change: impl FnOnce(&mut TableCommands<Bolt>) -> T) -> T {
    change(&mut SystemState::<TableCommands<Bolt>>::new(app.world_mut()).get_mut(app.world_mut()))
}

fn tick(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| run_one_tick(app.world_mut()));
}

fn fly(mut bolts: TableCommands<Bolt>) {
    bolts.sweep(WORLD, Rect::EMPTY, |_| {});
}

fn rows(app: &App) -> Vec<Bolt> {
    let mut rows: Vec<_> = app.world().resource::<Table<Bolt>>().iter().collect();
    rows.sort_by_key(|row| row.owner);
    rows
}

fn owners(app: &App) -> Vec<u32> {
    rows(app).iter().map(|row| row.owner).collect()
}
