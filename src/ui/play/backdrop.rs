//! The rippling board and the screen shake: how the whole field answers an explosion.

use bevy::prelude::*;

use super::ripple::{self, Ripple, board};
use super::stage_tint;
use crate::{
    bullets::{Key, Tick, TickClock},
    game::{Arena, GameEvent, GameSet, Run},
    render::{DrawOptions, Palette},
    storage::Settings,
    ui::{
        Screen,
        camera::{CameraSet, Shake},
    },
};

/// How fast the campaign's board slides by, in units per tick.
const SCROLL: f32 = 0.7;
/// In world units.
const MOST_SHAKE: f32 = 4.0;

#[derive(Resource, Default)]
struct ShakeStrength(f32);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(ripple::plugin);
    let playing = resource_exists::<Run>;
    app.init_resource::<ShakeStrength>()
        .add_systems(OnEnter(Screen::Playing), spawn_board)
        .add_systems(Tick, calm.run_if(playing).after(GameSet))
        .add_systems(Update, (disturb.run_if(playing), place).chain().after(CameraSet));
}

fn spawn_board(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn((board(&mut meshes, &mut materials), StateScoped(Screen::Playing)));
}

fn calm(
    mut ripple: ResMut<Ripple>,
    (mut shake, mut strength): (ResMut<Shake>, ResMut<ShakeStrength>),
    clock: Res<TickClock>,
    settings: Res<Settings>,
) {
    ripple.step();
    strength.0 = if settings.shake { (strength.0 - 0.15).max(0.0) } else { 0.0 };
    let key = Key::new(clock.now());
    shake.0 = Vec2::new(key.signed(), key.child(1).signed()) * strength.0;
}

fn disturb(
    mut events: EventReader<GameEvent>,
    mut ripple: ResMut<Ripple>,
    mut strength: ResMut<ShakeStrength>,
) {
    for event in events.read() {
        let (at, force) = match *event {
            GameEvent::Explosion { at, radius } => (at, radius * radius / 8.0),
            GameEvent::Death { at } => (at, 150.0),
            GameEvent::Bomb { at } | GameEvent::Burst { at } => (at, 300.0),
            GameEvent::LimbCut { at } => (at, 90.0),
            GameEvent::Committed { at, size, .. } => (at, size as f32 / 400.0),
            _ => continue,
        };
        ripple.splash(at, force);
        strength.0 = strength.0.max((force / 40.0).min(MOST_SHAKE));
    }
}

fn place(
    mut ripple: ResMut<Ripple>,
    (run, arena): (Option<Res<Run>>, Option<Res<Arena>>),
    (options, palette, clock): (Res<DrawOptions>, Res<Palette>, Res<TickClock>),
) {
    ripple.area = options.clip;
    if let (Some(run), Some(arena)) = (run, arena) {
        let slid =
            if arena.scrolls() { 0.0 } else { (clock.now() as f32 + clock.blend()) * SCROLL };
        (ripple.scroll, ripple.color) = (Vec2::Y * slid, palette[stage_tint(&run)]);
    }
}
