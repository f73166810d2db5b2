//! Draws the field, the ship, the enemies and the game's tables.

use bevy::prelude::*;

use super::{silhouettes, stage_hue};
use crate::{
    bullets::TickClock,
    game::{Arena, Boss, Enemy, Hull, Pickup, Run, Ship, ShipState, Spore},
    render::{Depth, Layers, Palette, SyncSet, View, draw_table},
    ui::scenery::{HULL, draw_ship, draw_world},
};

/// How fast the campaign's grid slides by, in units per tick.
const SCROLL: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    let tables = (draw_table::<Pickup>(Depth::Pickups), draw_table::<Spore>(Depth::Spores));
    let all = (draw_field, draw_hulls, draw_player, tables).chain();
    app.add_systems(PostUpdate, all.run_if(resource_exists::<Run>).in_set(SyncSet));
}

fn draw_field(
    (arena, run, view): (Res<Arena>, Res<Run>, Res<View>),
    (clock, palette): (Res<TickClock>, Res<Palette>),
    mut layers: ResMut<Layers>,
) {
    let color = palette[stage_hue(&run)];
    let slide = if arena.scrolls() { 0.0 } else { (clock.now() as f32 + clock.blend()) * SCROLL };
    let mut pen = layers.pen(Depth::Scenery);
    draw_world(&mut pen, &view, arena.bounds, slide, color.with_alpha(0.025), color);
    pen.ink(color.with_alpha(0.6), 3.0).rect(view.rect);
}

fn draw_hulls(
    hulls: Query<(&Hull, Option<&Enemy>)>,
    boss: Option<Single<&Boss>>,
    (run, clock, palette): (Res<Run>, Res<TickClock>, Res<Palette>),
    mut layers: ResMut<Layers>,
) {
    let time = clock.now() as f32 + clock.blend();
    let mut pen = layers.pen(Depth::Actors);
    for (hull, enemy) in &hulls {
        let position = hull.previous.lerp(hull.position, clock.blend());
        let struck = if hull.ticks_since_hit < 3 { 0.45 } else { 0.0 };
        let color = palette[stage_hue(&run)].mix(&Color::WHITE, struck);
        pen.place(position, 0.0, hull.radius);
        pen.paint(Color::BLACK.with_alpha(0.7), hull.radius * 1.8).dot(Vec2::ZERO);
        match (enemy, &boss) {
            (Some(enemy), _) => silhouettes::enemy(pen.ink(color, 1.6), enemy.kind, time),
            (None, Some(boss)) => {
                silhouettes::boss(pen.ink(color, 2.2), boss.kind, time);
                let health = std::f32::consts::TAU * hull.health_share;
                pen.paint(Color::WHITE.with_alpha(0.3), 2.0);
                pen.arc(Vec2::ZERO, 1.45, std::f32::consts::FRAC_PI_2, health);
            }
            (None, None) => {}
        }
    }
}

fn draw_player(ship: Res<Ship>, clock: Res<TickClock>, mut layers: ResMut<Layers>) {
    let color = match ship.state {
        ShipState::Flying => HULL,
        ShipState::Dying { .. } => Color::srgb(1.0, 0.25, 0.3),
        ShipState::Destroyed { .. } => return,
    };
    let position = ship.previous.lerp(ship.position, clock.blend());
    draw_ship(&mut layers.pen(Depth::Actors), position, 1.0, color, clock.now());
    let mut pen = layers.pen(Depth::Markers);
    if ship.shield_ticks > 0 {
        // It closes in, so that its end can be seen coming.
        let radius = 14.0 + ship.shield_ticks.min(120) as f32 / 8.0;
        pen.ink(HULL.with_alpha(0.5), 1.2).circle(position, radius);
    }
    if ship.focused {
        let turn = clock.now() as f32 * 0.04;
        pen.paint(HULL.with_alpha(0.3), 1.0).polygon(position, Ship::GRAZE_RADIUS, 6, turn);
        pen.paint(Color::srgb(1.0, 0.2, 0.3), ship.hit_radius * 2.0 + 3.0).dot(position);
        pen.paint(Color::WHITE, ship.hit_radius * 2.0).dot(position);
    }
}
