//! Copying tables, and putting them back.

use std::{any::TypeId, sync::Arc};

use bevy::prelude::*;

use super::{
    Schema, TickClock,
    collision::target::save_targets,
    registry::{Registry, Restorer, for_each_table},
};

/// A clone of tables, with their ids and pending changes, and the number of the tick.
///
/// After [`restore`](Self::restore), the same systems give the same rows and the same ids again. So
/// forget any id from after the snapshot. Running patterns are saved with the table of bullets.
/// Where each [`Target`](super::Target) was last seen is saved too. Your own resources and entities are
/// saved only if you [`include`](Self::include) them.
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
    /// `None` if it holds every table.
    only_table: Option<TypeId>,
    restorers: Vec<Restorer>,
}

/// The functions that save what was added with `Snapshot::include`.
#[derive(Resource, Default)]
struct Included(Vec<Box<SaveIncluded>>);

type SaveIncluded = dyn Fn(&World) -> Restorer + Send + Sync;

impl Snapshot {
    /// Copies the table of `S` alone.
    pub fn of<S: Schema>(world: &World) -> Self {
        Self::of_tables(world, Some(TypeId::of::<S>()))
    }

    /// Copies every table, and all that has been [included](Self::include).
    pub fn of_all(world: &World) -> Self {
        let mut snapshot = Self::of_tables(world, None);
        let included = world.get_resource::<Included>().into_iter().flat_map(|it| &it.0);
        snapshot.restorers.extend(included.map(|save| save(world)));
        snapshot
    }

    fn of_tables(world: &World, only_table: Option<TypeId>) -> Self {
        let savers = world.resource::<Registry>().savers();
        let savers = savers.filter(|&(table, _)| only_table.is_none_or(|it| it == table));
        let mut restorers: Vec<_> = savers.map(|(_, save)| save(world)).collect();
        restorers.push(Arc::new(save_targets(world)));
        Self { now: world.resource::<TickClock>().now(), only_table, restorers }
    }

    /// Puts back all that it holds, and the clock too. The rows of any other table keep their ages,
    /// and the time that they have left.
    pub fn restore(&self, world: &mut World) {
        let from = world.resource::<TickClock>().now();
        world.resource_mut::<TickClock>().set_now(self.now);
        for_each_table(world, |table, world| {
            match self.only_table.is_none_or(|it| it == table.row_type) {
                true => (table.roll_back_hits)(world, from, self.now),
                false => (table.get_mut)(world).follow_clock(self.now.wrapping_sub(from) as i32),
            }
        });
        self.restorers.iter().for_each(|restore| restore(world));
    }

    /// Makes [`of_all`](Self::of_all) save state of your own, such as entities. `restore` is given
    /// what `save` returned, after the tables have been put back.
    pub fn include<T: Send + Sync + 'static>(
        app: &mut App,
        save: fn(&World) -> T,
        restore: fn(&mut World, &T),
    ) {
        app.world_mut().get_resource_or_init::<Included>().0.push(Box::new(move |world| {
            let saved = save(world);
            Arc::new(move |world| restore(world, &saved))
        }));
    }

    /// [`include`](Self::include) for a resource. If the resource was absent, a restore removes it.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use cachestorm::{BulletPlugin, Snapshot};
    ///
    /// #[derive(Resource, Clone)]
    /// struct Score(u32);
    ///
    /// let mut app = App::new();
    /// app.add_plugins(BulletPlugin::default()).insert_resource(Score(5));
    /// Snapshot::include_resource::<Score>(&mut app);
    /// let snapshot = Snapshot::of_all(app.world());
    /// app.insert_resource(Score(9));
    /// snapshot.restore(app.world_mut());
    /// assert_eq!(app.world().resource::<Score>().0, 5);
    /// ```
    pub fn include_resource<R: Resource + Clone>(app: &mut App) {
        Self::include(
            app,
            |world| world.get_resource::<R>().cloned(),
            |world, saved| match saved.clone() {
                Some(saved) => world.insert_resource(saved),
                None => _ = world.remove_resource::<R>(),
            },
        );
    }
}
