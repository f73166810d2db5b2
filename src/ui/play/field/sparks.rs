//! Sparks and shock rings. They follow the game's events, and never touch its state.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::stage_look::StageLook;
use crate::{
    bullets::{
        Appearance, Shape, Style, TableCommands, TablePlugin, Tick, TickClock, Tint, heading,
    },
    game::{Arena, GameEvent, GameSet, Gauge, Run},
    projectile,
    render::{DrawOptions, Palette, Strokes, SyncSet},
    ui::{depth, play::runs::Interrupted},
};

const MOST_SPARKS: usize = 20_000;
const RING_TICKS: f32 = 30.0;

projectile! {
    /// A speck of light, outside the state hash.
    struct Spark in SparkColumns {}
}

struct Ring {
    center: Vec2,
    /// How far it is drawn out into a column.
    length: Vec2,
    radius: f32,
    tint: Tint,
    born: u32,
}

#[derive(Resource)]
struct Effects {
    rings: Vec<Ring>,
    random: Xoshiro256PlusPlus,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TablePlugin::<Spark>::with_max_rows(MOST_SPARKS));
    let mut look = app.world_mut().resource_mut::<Appearance<Spark>>();
    (look.z, look.opacity) = (300.0, 0.59);
    let playing = resource_exists::<Run>;
    app.insert_resource(Effects {
        rings: Vec::new(),
        random: Xoshiro256PlusPlus::seed_from_u64(0),
    })
    .add_systems(Tick, drift.run_if(playing).after(GameSet))
    .add_systems(Update, ignite.run_if(playing))
    .add_systems(PostUpdate, draw_rings.in_set(SyncSet))
    .add_observer(|_: Trigger<Interrupted>, mut effects: ResMut<Effects>| effects.rings.clear());
}

fn drift(mut sparks: TableCommands<Spark>, arena: Res<Arena>) {
    sparks.sweep(arena.bounds, Rect::EMPTY, |_| {});
}

fn ignite(
    mut events: EventReader<GameEvent>,
    mut sparks: TableCommands<Spark>,
    mut effects: ResMut<Effects>,
    stage_look: StageLook,
    options: Res<DrawOptions>,
) {
    let now = sparks.now();
    effects.rings.retain(|ring| (now.wrapping_sub(ring.born) as f32) < RING_TICKS);
    for event in events.read() {
        if let GameEvent::ColumnFlushed { from, to, radius } = *event {
            let length = to - from;
            effects.rings.push(Ring { center: from, length, radius, tint: Tint::Cyan, born: now });
        }
        // Where, in what colour, how many sparks, how fast, and how wide a ring.
        let (at, tint, count, speed, radius) = match *event {
            GameEvent::Struck { at } => (at, Tint::White, 1, 2.5, 0.0),
            GameEvent::Graze { at } => (at, Tint::White, 3, 3.0, 0.0),
            GameEvent::Explosion { at, radius } => {
                (at, stage_look.tint(), (radius * 1.5) as u32, radius / 4.0, radius * 2.5)
            }
            GameEvent::Carved { at } => (at, Tint::White, 1, 3.5, 0.0),
            GameEvent::LimbCut { at } => (at, Tint::White, 30, 6.0, 90.0),
            GameEvent::Burst { at } => (at, Tint::White, 160, 16.0, 600.0),
            GameEvent::Committed { at, size, .. } => {
                let fill = Gauge::fill_of(size);
                (at, Tint::Yellow, (60.0 * fill) as u32, 9.0, 60.0 + 500.0 * fill)
            }
            GameEvent::Parried { at } => (at, Tint::White, 50, 11.0, 130.0),
            GameEvent::NestOpened { at } => (at, Tint::Red, 40, 6.0, 160.0),
            GameEvent::Hit { at } => (at, Tint::Red, 0, 0.0, 60.0),
            GameEvent::Death { at } => (at, Tint::Cyan, 80, 7.0, 200.0),
            GameEvent::Bomb { at } => (at, Tint::White, 120, 14.0, 400.0),
            GameEvent::Shockwave { at, radius, .. } => (at, Tint::Cyan, 0, 0.0, radius.min(700.0)),
            _ => continue,
        };
        if radius > 0.0 {
            effects.rings.push(Ring { center: at, length: Vec2::ZERO, radius, tint, born: now });
        }
        let (random, style) = (&mut effects.random, Style::new(Shape::Needle, tint, 1.5).dimmed(5));
        for _ in 0..if options.high_quality { count } else { count.div_ceil(2) } {
            let velocity =
                heading(random.random::<f32>() * TAU) * random.random_range(0.3..1.0) * speed;
            sparks.spawn(Spark::new(now, at, velocity, style).lasting(random.random_range(8..22)));
        }
    }
}

fn draw_rings(
    effects: Res<Effects>,
    clock: Res<TickClock>,
    palette: Res<Palette>,
    mut strokes: Strokes,
) {
    for ring in &effects.rings {
        let left = (1.0
            - (clock.now().wrapping_sub(ring.born) as f32 + clock.blend()) / RING_TICKS)
            .max(0.0);
        let mut pen = strokes.pen(depth::ITEMS);
        pen.ink(palette[ring.tint].with_alpha(left * left), 2.5);
        if ring.length == Vec2::ZERO {
            pen.circle(ring.center, ring.radius * (1.0 - left * left));
            continue;
        }
        // The column's edges stand still, while lines within them rush ahead and close in.
        let top = ring.length * (4.0 - 4.0 * left).min(1.0);
        let side = ring.length.normalize().perp();
        for share in [1.0, 0.75 * left, 0.5 * left, 0.25 * left] {
            for foot in [-share, share].map(|it| ring.center + side * ring.radius * it) {
                pen.line(foot, foot + top);
            }
        }
        pen.arc(ring.center, ring.radius, libm::atan2f(side.y, side.x), TAU / 2.0);
    }
}
