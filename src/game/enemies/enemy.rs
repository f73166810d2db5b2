//! Ordinary enemies: they follow a path, run a pattern, and drop pickups.

use bevy::prelude::*;

use super::patterns::Patterns;
use crate::{
    bullets::{Key, TableCommands},
    game::{
        Arena, EnemyKind, GameEvent, Opponent, Pickup, PickupKind, Rules, Run, Ship,
        content::{Path, Wave},
        garbage::Garbage,
        player::pickup::scatter,
        scoring::points::ScoreEvent,
    },
    pattern::Emitter,
};

/// An enemy stops firing for good this close to the ship, where nobody could react to a shot.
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
    /// The name of its pattern, until it opens fire.
    pattern: Option<String>,
}

impl Enemy {
    fn position(&self) -> Vec2 {
        let on_path = self.path.at(self.age) + Vec2::X * self.shift;
        self.origin + on_path * Vec2::new(if self.mirrored { -1.0 } else { 1.0 }, 1.0)
    }
}

/// Spawns those members of `wave` that are due `age` ticks after its start.
pub(crate) fn spawn_due(commands: &mut Commands, wave: &Wave, age: u32, origin: Vec2, key: Key) {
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
                pattern: wave.pattern.clone(),
            };
            let key = key.child(member).child(mirrored.into());
            commands
                .spawn((Opponent::new(enemy.position(), wave.kind.traits().radius, key), enemy));
        }
    }
}

pub(super) fn move_enemies(
    mut commands: Commands,
    mut enemies: Query<(Entity, &mut Enemy, &mut Opponent)>,
    patterns: Res<Patterns>,
    ship: Res<Ship>,
    run: Res<Run>,
    arena: Res<Arena>,
) {
    for (entity, mut enemy, mut opponent) in
        enemies.iter_mut().sort_by_key::<&Opponent, _>(|opponent| opponent.key)
    {
        enemy.age += 1;
        opponent.position = enemy.position();
        let (position, view) = (opponent.position, arena.view);
        if !view.contains(position) || position.distance(ship.position) < POINT_BLANK {
            commands.entity(entity).remove::<Emitter>();
        } else if let Some(pattern) = enemy.pattern.take() {
            commands.entity(entity).insert(patterns.emitter(
                &pattern,
                &run,
                opponent.key,
                enemy.mirrored,
            ));
        }
        let may_return = run.setup.rules >= Rules::THIRD && enemy.age <= enemy.last_age_on_field;
        let is_done = enemy.age > ENTRY_TICKS && !may_return;
        if is_done && !view.inflate(2.0 * opponent.radius).contains(position) {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn destroy_enemies(
    mut commands: Commands,
    mut enemies: Query<(Entity, &mut Enemy, &mut Opponent)>,
    mut pickups: TableCommands<Pickup>,
    mut garbage: ResMut<Garbage>,
    mut events: EventWriter<GameEvent>,
    mut scored: EventWriter<ScoreEvent>,
) {
    for (entity, mut enemy, mut opponent) in &mut enemies {
        let traits = enemy.kind.traits();
        enemy.health = enemy.health.saturating_sub(std::mem::take(&mut opponent.damage));
        opponent.health_share = enemy.health as f32 / traits.health as f32;
        if enemy.health == 0 {
            commands.entity(entity).despawn();
            garbage.explode(opponent.position, opponent.radius);
            scored.write(ScoreEvent::Destroyed { at: opponent.position, health: traits.health });
            scatter(&mut pickups, PickupKind::Power, traits.power, opponent.position, opponent.key);
            scatter(
                &mut pickups,
                PickupKind::Point,
                traits.points,
                opponent.position,
                opponent.key,
            );
            events.write(GameEvent::Explosion { at: opponent.position, radius: opponent.radius });
        }
    }
}
