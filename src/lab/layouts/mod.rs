//! The ways of storing the storm. Each runs the same rule, and must reach the same state hash.

mod arrays;
mod columns;
mod entities;
mod hecs_world;
mod objects;
mod sprites;

use bevy::{prelude::*, render::view::VisibilitySystems};
use clap::ValueEnum;
use serde::Serialize;

pub(super) use self::sprites::paint_texture;
use self::{
    arrays::ArrayStore,
    entities::{EntityStore, Lean},
    objects::{BoxedObject, GameObject},
    sprites::Sprited,
};
use super::{Experiment, LabSet, MOST_BULLETS, Storm, memory::Access, storm::Hot};
use crate::{
    bullets::{Bullet, Cleanup, Kernel, Key, Mode, Removal, Strategy, Style, Tick, Totals},
    render::SyncSet,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Layout {
    /// One flat array for each field.
    #[default]
    Columns,
    /// An array of 20-byte structs that hold only the hot fields.
    PackedRows,
    /// An array of 128-byte game objects.
    Rows,
    /// The same game objects, each in a heap allocation of its own.
    Boxed,
    /// Lean Bevy entities, changed through `Commands`.
    Entities,
    /// Entities in the hecs ECS. Only in `bench`.
    Hecs,
    /// A Bevy entity with `Sprite` and `Transform` each. Only where something is drawn.
    Sprites,
}

impl Layout {
    pub fn name(self) -> &'static str {
        ["columns", "packed-rows", "rows", "boxed", "entities", "hecs", "sprites"][self as usize]
    }

    /// The most bullets that it may hold in a window, and why.
    pub fn live_limit(self) -> (usize, &'static str) {
        match self {
            Self::Columns => (MOST_BULLETS, "that is the table's capacity"),
            Self::PackedRows => (MOST_BULLETS, "that is the most the columns hold"),
            Self::Rows => {
                (3_000_000, "at 128 bytes each, switching to more would stall the window")
            }
            Self::Boxed => (2_000_000, "a cache miss for each of more would stall the window"),
            Self::Entities | Self::Hecs => {
                (1_000_000, "despawning more, one by one, would stall the window")
            }
            Self::Sprites => (100_000, "Bevy draws each one in view, with no budget"),
        }
    }

    /// Whether it can keep order, and change at the call site. An ECS decides both for itself.
    pub fn has_modes(self) -> bool {
        matches!(self, Self::Columns | Self::PackedRows | Self::Rows | Self::Boxed)
    }

    /// What it really runs when it is asked for `strategy`.
    pub fn adapt(self, mut strategy: Strategy) -> Strategy {
        if self != Self::Columns {
            strategy.kernel = Kernel::Scalar;
        }
        if !self.has_modes() {
            (strategy.mode, strategy.removal) = (Mode::Buffered, Removal::Swap);
        }
        strategy
    }

    /// Every bullet, in the common form that layouts are switched through.
    pub fn snapshot(self, world: &mut World) -> Vec<Bullet> {
        let mut bullets = Vec::new();
        self.store().each(world, &mut |bullet| bullets.push(bullet));
        bullets
    }

    pub fn store(self) -> &'static dyn Store {
        match self {
            Self::Columns => &columns::ColumnStore,
            Self::PackedRows => &ArrayStore::<Hot>::IT,
            Self::Rows => &ArrayStore::<GameObject>::IT,
            Self::Boxed => &ArrayStore::<BoxedObject>::IT,
            Self::Entities => &EntityStore::<Lean>::IT,
            Self::Hecs => &hecs_world::HecsStore,
            Self::Sprites => &EntityStore::<Sprited>::IT,
        }
    }
}

/// What the lab does to a layout between ticks. The tick itself is each layout's own system.
pub(crate) trait Store {
    /// Takes in `bullets`, and makes room for `room`.
    fn load(&self, world: &mut World, bullets: &[Bullet], room: usize);
    fn unload(&self, world: &mut World);
    fn each(&self, world: &mut World, each: &mut dyn FnMut(Bullet));
    /// Calls `each` for every bullet, in a tick's order, with the memory that the tick touches.
    fn trace(&self, world: &mut World, each: &mut dyn FnMut(&[Access]));
    /// The bytes that its containers hold, spare capacity included, allocator headers not.
    fn allocated_bytes(&self, world: &mut World) -> usize;
}

/// The fields that a tick does not need.
#[derive(Component, Clone, Copy, Debug)]
struct Cold {
    born: u32,
    key: Key,
    style: Style,
}

impl Cold {
    #[inline]
    fn of(bullet: &Bullet) -> Self {
        Self { born: bullet.born, key: bullet.key, style: bullet.style }
    }

    #[inline]
    fn join(self, Hot { position, velocity, expires }: Hot) -> Bullet {
        let Self { born, key, style } = self;
        Bullet {
            x: position.x,
            y: position.y,
            vx: velocity.x,
            vy: velocity.y,
            expires,
            born,
            key,
            style,
        }
    }
}

/// Holds each layout's tick. Only one of them runs.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct LayoutSet;

fn running(layout: Layout) -> impl Fn(Option<Res<Experiment>>, Option<Res<Storm>>) -> bool + Clone {
    move |experiment, storm| storm.is_some() && experiment.is_some_and(|it| it.layout == layout)
}

pub(super) fn plugin(app: &mut App) {
    let ticks = (
        columns::tick.run_if(running(Layout::Columns)),
        arrays::tick::<Hot>.run_if(running(Layout::PackedRows)),
        arrays::tick::<GameObject>.run_if(running(Layout::Rows)),
        arrays::tick::<BoxedObject>.run_if(running(Layout::Boxed)),
        hecs_world::tick.run_if(running(Layout::Hecs)),
        entities::tick::<Lean>.run_if(running(Layout::Entities)),
        entities::tick::<Sprited>.run_if(running(Layout::Sprites)),
    );
    let cleanups = (
        arrays::cleanup::<Hot>.run_if(running(Layout::PackedRows)),
        arrays::cleanup::<GameObject>.run_if(running(Layout::Rows)),
        arrays::cleanup::<BoxedObject>.run_if(running(Layout::Boxed)),
    );
    app.init_resource::<RivalTotals>()
        .init_resource::<sprites::SpriteLook>()
        .add_systems(Tick, ticks.chain_ignore_deferred().in_set(LayoutSet).in_set(LabSet::Act))
        .add_systems(Cleanup, cleanups);
}

/// Draws the rivals with the renderer that draws the columns. Bevy draws the sprites.
pub(crate) fn draw_rivals(app: &mut App) {
    let draws = (
        arrays::draw::<Hot>.run_if(running(Layout::PackedRows)),
        arrays::draw::<GameObject>.run_if(running(Layout::Rows)),
        arrays::draw::<BoxedObject>.run_if(running(Layout::Boxed)),
        entities::draw_lean.run_if(running(Layout::Entities)),
        sprites::follow_draw_options
            .after(VisibilitySystems::MarkNewlyHiddenEntitiesInvisible)
            .run_if(running(Layout::Sprites)),
    );
    app.add_systems(PreStartup, paint_texture).add_systems(PostUpdate, draws.in_set(SyncSet));
}

/// The counts that a table keeps for itself, kept here for whichever rival is running.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct RivalTotals {
    pub alive: usize,
    pub totals: Totals,
}

impl RivalTotals {
    fn record(&mut self, before: usize, died: usize, born: usize) {
        self.alive = before - died + born;
        self.totals.despawned += died as u64;
        self.totals.spawned += born as u64;
    }
}
