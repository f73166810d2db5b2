//! Copying tables, and putting them back.

use std::sync::Arc;

use bevy::prelude::*;

use super::{MutationBuffer, Schema, Table, TickClock};

/// Writes its copy of one table into a world.
type SavedTable = Arc<dyn Fn(&mut World) + Send + Sync>;

#[derive(Resource, Default)]
struct Savers(Vec<fn(&World) -> SavedTable>);

pub(super) fn register<S: Schema>(app: &mut App) {
    app.world_mut().get_resource_or_init::<Savers>().0.push(save::<S>);
}

fn save<S: Schema>(world: &World) -> SavedTable {
    let table = world.resource::<Table<S>>().copy();
    let buffer = world.resource::<MutationBuffer<S>>().clone();
    Arc::new(move |world| {
        *world.resource_mut() = table.copy();
        *world.resource_mut() = buffer.clone();
    })
}

/// A clone of tables, with their ids and pending changes, and the number of the tick.
///
/// After [`restore`](Self::restore), the same systems give the same rows and the same ids again. So
/// forget any id from after the snapshot. Your entities, their [`Target`](super::Target)s included,
/// are yours to put back. Running patterns are not put back.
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
    tables: Vec<SavedTable>,
}

impl Snapshot {
    /// Of the table of `S` alone.
    pub fn of<S: Schema>(world: &World) -> Self {
        Self { now: world.resource::<TickClock>().now(), tables: vec![save::<S>(world)] }
    }

    /// Of every table.
    pub fn of_all(world: &World) -> Self {
        let tables = world.resource::<Savers>().0.iter().map(|save| save(world)).collect();
        Self { now: world.resource::<TickClock>().now(), tables }
    }

    /// Puts its tables back, and the clock too, since ages and time limits count from that.
    pub fn restore(&self, world: &mut World) {
        world.resource_mut::<TickClock>().set_now(self.now);
        self.tables.iter().for_each(|restore| restore(world));
    }
}
