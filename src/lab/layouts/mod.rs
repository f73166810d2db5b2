//! The ways of storing the storm. Each runs the same rule, and must reach the same state hash.

mod arrays;
mod columns;
mod entities;
mod hecs_world;
mod layout;
mod objects;
mod pool;
mod pooled_entities;
mod retain;
mod sprite_look;
mod sprites;
mod store;

use bevy::{prelude::*, render::view::VisibilitySystems};

use self::{
    arrays::ArrayStore,
    entities::{EntityStore, Lean},
    objects::{AlignedObject, BoxedObject},
    pooled_entities::Pooled,
    sprite_look::{SpriteLook, paint_texture},
    sprites::Sprited,
    store::{Cold, Store},
};
pub(crate) use self::{
    layout::{COLUMN_ROW_BYTES, Layout, MOST_BULLETS},
    store::{Access, RivalTotals, trace_columns},
};
use super::{
    Storm, Workload,
    steps::{LabSet, LayoutSet},
    storm::Hot,
};
use crate::{
    bullets::{AfterTick, Bullet, Cleanup, Tick},
    render::SyncSet,
};

impl Layout {
    /// Every bullet, in the common form that layouts are switched through.
    pub fn snapshot(self, world: &mut World) -> Vec<Bullet> {
        let mut bullets = Vec::with_capacity(world.resource::<Workload>().bullets);
        self.store().each(world, &mut |bullet| bullets.push(bullet));
        bullets
    }

    pub fn append(self, world: &mut World, bullets: &[Bullet]) {
        self.store().append(world, bullets);
        // A table counts its own rows.
        if self != Self::Columns {
            world.resource_mut::<RivalTotals>().alive += bullets.len();
        }
    }

    pub fn destroy(self, world: &mut World) {
        self.store().destroy(world);
        world.resource_mut::<RivalTotals>().alive = 0;
    }

    pub fn store(self) -> &'static dyn Store {
        match self {
            Self::Columns => &columns::ColumnStore,
            Self::PackedRows => &ArrayStore::<Hot>::IT,
            Self::Rows => &ArrayStore::<AlignedObject>::IT,
            Self::Boxed => &ArrayStore::<BoxedObject>::IT,
            Self::Entities | Self::HashedEntities => &EntityStore::<Lean>::IT,
            Self::Hecs => &hecs_world::HecsStore,
            Self::Sprites => &EntityStore::<Sprited>::IT,
            Self::Pool => &pool::PoolStore,
            Self::Retain => &retain::RetainStore,
            Self::PooledEntities => &EntityStore::<Pooled>::IT,
        }
    }
}

pub(super) fn running(
    layout: Layout,
) -> impl Fn(Option<Res<Workload>>, Option<Res<Storm>>) -> bool + Clone {
    move |workload, storm| storm.is_some() && workload.is_some_and(|it| it.layout == layout)
}

pub(super) fn plugin(app: &mut App) {
    let ticks = (
        columns::tick.run_if(running(Layout::Columns)),
        arrays::tick::<Hot>.run_if(running(Layout::PackedRows)),
        arrays::tick::<AlignedObject>.run_if(running(Layout::Rows)),
        arrays::tick::<BoxedObject>.run_if(running(Layout::Boxed)),
        pool::tick.run_if(running(Layout::Pool)),
        retain::tick.run_if(running(Layout::Retain)),
        pooled_entities::tick.run_if(running(Layout::PooledEntities)),
        hecs_world::tick.run_if(running(Layout::Hecs)),
        entities::tick::<Lean>
            .run_if(running(Layout::Entities).or(running(Layout::HashedEntities))),
        entities::tick::<Sprited>.run_if(running(Layout::Sprites)),
    );
    let cleanups = (
        arrays::cleanup::<Hot>.run_if(running(Layout::PackedRows)),
        arrays::cleanup::<AlignedObject>.run_if(running(Layout::Rows)),
        arrays::cleanup::<BoxedObject>.run_if(running(Layout::Boxed)),
    );
    app.init_resource::<RivalTotals>()
        .init_resource::<SpriteLook>()
        .add_systems(Tick, ticks.chain_ignore_deferred().in_set(LayoutSet).in_set(LabSet::Act))
        .add_systems(Cleanup, cleanups)
        .add_systems(AfterTick, arrays::age_heap.run_if(running(Layout::Boxed)));
}

/// Draws the rivals with the renderer that draws the columns. Bevy draws the sprites.
pub(crate) fn draw_rivals(app: &mut App) {
    let draws = (
        arrays::draw::<Hot>.run_if(running(Layout::PackedRows)),
        arrays::draw::<AlignedObject>.run_if(running(Layout::Rows)),
        arrays::draw::<BoxedObject>.run_if(running(Layout::Boxed)),
        pool::draw.run_if(running(Layout::Pool)),
        retain::draw.run_if(running(Layout::Retain)),
        entities::draw::<Lean>
            .run_if(running(Layout::Entities).or(running(Layout::HashedEntities))),
        entities::draw::<Pooled>.run_if(running(Layout::PooledEntities)),
        sprites::follow_draw_options
            .after(VisibilitySystems::MarkNewlyHiddenEntitiesInvisible)
            .run_if(running(Layout::Sprites)),
    );
    app.add_systems(PreStartup, paint_texture).add_systems(PostUpdate, draws.in_set(SyncSet));
}
