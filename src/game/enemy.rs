//! Ordinary enemies: they follow a path, run a pattern, and drop pickups.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Arena, Content, EnemyKind, GameEvent, Hull, Pickup, PickupKind, Rules, Run, Ship,
    content::{Path, Wave},
    garbage::Garbage,
    pickup::scatter,
    scoring::ScoreEvent,
};
use crate::{
    bullets::{Key, TableCommands},
    pattern::{Pattern, Scripts},
};

/// An enemy falls silent for good this close to the ship, where nobody could react to a shot.
pub(super) const POINT_BLANK: f32 = 90.0;
/// No enemy is removed for being out of view before this age.
const ENTRY_TICKS: u32 = 120;

#[derive(Component, Clone)]
pub(crate) struct Enemy {
    pub kind: EnemyKind,
    pub age: u32,
    health: u32,
    path: Path,
    /// Where the centre of the view was when it appeared.
    origin: Vec2,
    /// Its place in the formation, added to the path's x.
    shift: f32,
    mirrored: bool,
    /// After this age, its path does not bring it back into view.
    last_age_on_field: u32,
    /// Taken when it opens fire.
    pattern: Option<Arc<Pattern>>,
}

impl Enemy {
    fn position(&self) -> Vec2 {
        let on_path = self.path.at(self.age) + Vec2::X * self.shift;
        self.origin + on_path * Vec2::new(if self.mirrored { -1.0 } else { 1.0 }, 1.0)
    }
}

/// Spawns those members of `wave` that are due `age` ticks after its start.
pub(super) fn spawn_due(
    commands: &mut Commands,
    content: &Content,
    wave: &Wave,
    age: u32,
    origin: Vec2,
    key: Key,
) {
    for member in (0..wave.count.get()).filter(|member| member * wave.every.get() == age) {
        let shift = wave.shift(member);
        let last_age_on_field = wave.path.last_age_on_field(shift).unwrap_or(0);
        for &mirrored in wave.side.mirrorings() {
            let enemy = Enemy {
                kind: wave.kind,
                age: 0,
                health: wave.kind.traits().health,
                path: wave.path,
                origin,
                shift,
                mirrored,
                last_age_on_field,
                pattern: wave.pattern.as_ref().map(|name| content.pattern(name)),
            };
            let key = key.child(member).child(mirrored.into());
            commands.spawn((Hull::new(enemy.position(), wave.kind.traits().radius, key), enemy));
        }
    }
}

pub(super) fn move_enemies(
    mut commands: Commands,
    mut enemies: Query<(Entity, &mut Enemy, &mut Hull)>,
    mut scripts: ResMut<Scripts>,
    ship: Res<Ship>,
    run: Res<Run>,
    arena: Res<Arena>,
) {
    for (entity, mut enemy, mut hull) in enemies.iter_mut().sort_by_key::<&Hull, _>(|hull| hull.key)
    {
        enemy.age += 1;
        hull.move_to(enemy.position(), &mut scripts);
        let (position, view) = (hull.position, arena.view);
        if !view.contains(position) || position.distance(ship.position) < POINT_BLANK {
            hull.hold_fire(&mut scripts);
        } else if let Some(pattern) = enemy.pattern.take() {
            let emitter = scripts.start(pattern, position, run.rank.into(), hull.key);
            hull.emitter = Some(emitter);
            if enemy.mirrored {
                scripts.mirror(emitter);
            }
        }
        let may_return = run.setup.rules >= Rules::THIRD && enemy.age <= enemy.last_age_on_field;
        let is_done = enemy.age > ENTRY_TICKS && !may_return;
        if is_done && !view.inflate(2.0 * hull.radius).contains(position) {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn destroy_enemies(
    mut commands: Commands,
    mut enemies: Query<(Entity, &mut Enemy, &mut Hull)>,
    mut scripts: ResMut<Scripts>,
    (mut pickups, mut garbage): (TableCommands<Pickup>, ResMut<Garbage>),
    (mut events, mut scored): (EventWriter<GameEvent>, EventWriter<ScoreEvent>),
) {
    for (entity, mut enemy, mut hull) in &mut enemies {
        let traits = enemy.kind.traits();
        enemy.health = enemy.health.saturating_sub(std::mem::take(&mut hull.damage));
        hull.health_share = enemy.health as f32 / traits.health as f32;
        if enemy.health == 0 {
            commands.entity(entity).despawn();
            hull.hold_fire(&mut scripts);
            garbage.explode(hull.position, hull.radius);
            scored.write(ScoreEvent::Destroyed { at: hull.position, health: traits.health });
            scatter(&mut pickups, PickupKind::Power, traits.power, hull.position, hull.key);
            scatter(&mut pickups, PickupKind::Point, traits.points, hull.position, hull.key);
            events.write(GameEvent::Explosion { at: hull.position, radius: hull.radius });
        }
    }
}
