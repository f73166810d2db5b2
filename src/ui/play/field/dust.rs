//! The depth and opacity of the tables of tiny things: specks, units, body cells, motes and shots.

use bevy::prelude::*;

use super::motes::Mote;
use crate::{
    bullets::{Appearance, Projectile, Shot, TickClock},
    game::{Ally, Cell, GameEvent, Hostile, MarkedSpeck, Shield, Ship, Speck},
    render::DrawOptions,
    storage::Settings,
    ui::depth,
};

/// Opacities at the default brightness setting. Both stay far below a bullet's.
const GARBAGE_OPACITY: f32 = 0.15;
const MARKED_OPACITY: f32 = 0.5;
/// A jammed crowd of Swarm's units is nearly solid, and a thinner one shows as thinner.
const UNIT_OPACITY: f32 = 0.8;
/// When a body bursts there is nothing left to dodge, so its specks may be bright for a moment.
const FLARE_TICKS: f32 = 110.0;
const FLARE_GAIN: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, dim);
    app.world_mut().get_resource_or_init::<DrawOptions>().hollow_highlights = true;
    as_dust::<Speck>(app, depth::GARBAGE);
    as_dust::<MarkedSpeck>(app, depth::GARBAGE + 1.0);
    as_dust::<Cell>(app, depth::BODIES);
    as_dust::<Hostile>(app, depth::GARBAGE);
    as_dust::<Ally>(app, depth::GARBAGE + 1.0);
    app.world_mut().resource_mut::<Appearance<Hostile>>().opacity = UNIT_OPACITY;
    app.world_mut().resource_mut::<Appearance<Ally>>().opacity = UNIT_OPACITY;
    as_dust::<Mote>(app, depth::MOTES);
}

fn as_dust<S: Projectile>(app: &mut App, z: f32) {
    let mut look = app.world_mut().resource_mut::<Appearance<S>>();
    (look.z, look.sharp_near_player) = (z, false);
}

fn dim(
    settings: Res<Settings>,
    clock: Res<TickClock>,
    ship: Option<Res<Ship>>,
    shield: Option<Res<Shield>>,
    mut specks: ResMut<Appearance<Speck>>,
    mut marked: ResMut<Appearance<MarkedSpeck>>,
    mut shots: ResMut<Appearance<Shot>>,
    mut events: EventReader<GameEvent>,
    mut burst_at: Local<Option<u32>>,
) {
    if events.read().filter(|it| matches!(it, GameEvent::Burst { .. })).count() > 0 {
        *burst_at = Some(clock.now());
    }
    burst_at
        .take_if(|&mut at| clock.now().wrapping_sub(at) as f32 > FLARE_TICKS || !settings.flashes);
    let flare = burst_at.map_or(0.0, |at| 1.0 - (clock.now() - at) as f32 / FLARE_TICKS);
    let share = settings.garbage_brightness.share();
    specks.opacity = GARBAGE_OPACITY * share * (1.0 + FLARE_GAIN * flare * flare);
    marked.opacity = MARKED_OPACITY * share.sqrt();
    if let Some(ship) = ship {
        // Swarm's view is wide, and its shots are few.
        shots.opacity = if shield.is_some() { 0.7 } else { ship.kind.gun.shot_opacity };
    }
}
