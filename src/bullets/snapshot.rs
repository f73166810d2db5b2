//! Copying tables, and putting them back.

use std::{any::TypeId, sync::Arc};

use bevy::prelude::*;

use super::{MutationBuffer, Schema, Table, TickClock};

/// Writes its copy into a world.
type Saved = Arc<dyn Fn(&mut World) + Send + Sync>;
type Saver = fn(&World) -> Saved;

/// Each with the row type that it belongs to.
#[derive(Resource, Default)]
struct Savers(Vec<(TypeId, Saver)>);

pub(super) fn register<S: Schema>(app: &mut App) {
    add_saver::<S>(app, save_table::<S>);
    save_with_table::<S, MutationBuffer<S>>(app);
}

/// For a resource that holds rows or ids of the table of `S`, and so must roll back with it.
pub(crate) fn save_with_table<S: Schema, R: Resource + Clone>(app: &mut App) {
    add_saver::<S>(app, |world| {
        let saved = world.resource::<R>().clone();
        Arc::new(move |world| *world.resource_mut() = saved.clone())
    });
}

fn add_saver<S: Schema>(app: &mut App, saver: Saver) {
    app.world_mut().get_resource_or_init::<Savers>().0.push((TypeId::of::<S>(), saver));
}

fn save_table<S: Schema>(world: &World) -> Saved {
    let table = world.resource::<Table<S>>().copy();
    Arc::new(move |world| world.resource_mut::<Table<S>>().restore(&table))
}

/// A clone of tables, with their ids and pending changes, and the number of the tick.
///
/// After [`restore`](Self::restore), the same systems give the same rows and the same ids again. So
/// forget any id from after the snapshot. Your entities, their [`Target`](super::Target)s included,
/// are yours to put back. Running patterns go with the table of bullets.
///
/// ```
/// use bevy::prelude::*;
/// use cachestorm::*;
///
/// fn fire(mut bullets: BulletCommands) {
///     let style = Style::new(Shape::Orb, Tint::Red, 4.0);
///     bullets.spawn(Bullet::new(bullets.now(), Vec2::ZERO, Vec2::X, style));
/// }
///
/// let mut app = App::new();
/// app.add_plugins((MinimalPlugins, BulletPlugin::default())).add_systems(Tick, fire);
/// let world = app.world_mut();
/// run_one_tick(world);
/// let snapshot = Snapshot::of_all(world);
/// run_one_tick(world);
/// snapshot.restore(world);
/// assert_eq!((world.resource::<Table>().len(), world.resource::<TickClock>().now()), (1, 1));
/// ```
#[derive(Clone)]
pub struct Snapshot {
    now: u32,
    saved: Vec<Saved>,
}

impl Snapshot {
    /// Of the table of `S` alone.
    pub fn of<S: Schema>(world: &World) -> Self {
        Self::of_those(world, |table| table == TypeId::of::<S>())
    }

    /// Of every table.
    pub fn of_all(world: &World) -> Self {
        Self::of_those(world, |_| true)
    }

    fn of_those(world: &World, is_wanted: impl Fn(TypeId) -> bool) -> Self {
        let savers = world.resource::<Savers>().0.iter().filter(|&&(table, _)| is_wanted(table));
        let saved = savers.map(|(_, save)| save(world)).collect();
        Self { now: world.resource::<TickClock>().now(), saved }
    }

    /// Puts its tables back, and the clock too, since ages and time limits count from that.
    pub fn restore(&self, world: &mut World) {
        world.resource_mut::<TickClock>().set_now(self.now);
        self.saved.iter().for_each(|restore| restore(world));
    }
}
