//! The screen shakes when something heavy happens.

use bevy::prelude::*;

use crate::{
    bullets::{Key, Tick, TickClock},
    game::{GameEvent, GameSet, Gauge, Run},
    storage::Settings,
    ui::window::camera::Shake,
};

/// The largest shake, in world units.
const MOST: f32 = 5.0;

#[derive(Resource, Default)]
struct Strength(f32);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Strength>()
        .add_systems(Tick, calm.run_if(resource_exists::<Run>).after(GameSet))
        .add_systems(Update, disturb);
}

fn calm(
    mut shake: ResMut<Shake>,
    mut strength: ResMut<Strength>,
    clock: Res<TickClock>,
    settings: Res<Settings>,
) {
    strength.0 = if settings.shake { (strength.0 - 0.15).max(0.0) } else { 0.0 };
    let key = Key::new(clock.now());
    shake.0 = Vec2::new(key.signed(), key.child(1).signed()) * strength.0;
}

fn disturb(mut events: EventReader<GameEvent>, mut strength: ResMut<Strength>) {
    for event in events.read() {
        let share = match *event {
            GameEvent::Explosion { radius, .. } => radius * radius / 1_600.0,
            GameEvent::Committed { size, .. } => 0.7 * Gauge::fill_of(size),
            GameEvent::LimbCut { .. } | GameEvent::Hit { .. } => 0.5,
            GameEvent::Death { .. } | GameEvent::Bomb { .. } | GameEvent::BossWarning { .. } => 0.8,
            GameEvent::Burst { .. } => 1.0,
            _ => continue,
        };
        strength.0 = strength.0.max(MOST * share.min(1.0));
    }
}
