//! Draws the ship, the enemies and the pickups.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::{
    Whereabouts,
    canvas::{Canvas, Canvases},
    markings,
};
use crate::{
    bullets::{Table, TickClock, Tint},
    game::{Body, Boss, Enemy, Hull, Pickup, PickupKind, Run, Ship, ShipState},
    render::{Palette, Strokes, SyncSet},
    storage::Settings,
    ui::{
        depth,
        outlines::{self, OCTAGON, Outline, SHIP_RADIUS},
        scenery::{HULL, draw_ship},
    },
};

pub(super) fn plugin(app: &mut App) {
    let all = (draw_pickups, draw_hulls, draw_player).chain();
    app.add_systems(PostUpdate, all.run_if(resource_exists::<Run>).in_set(SyncSet));
}

/// `light` is the share of `color` that its brightest facet has.
fn fill(
    canvas: &mut Canvas,
    outline: Outline,
    (center, radius): (Vec2, f32),
    color: Color,
    light: f32,
) {
    for ([from, to], facing) in outlines::facets(outline) {
        let shade = color.to_linear().to_vec3() * light * (0.12 + 0.88 * facing * facing);
        canvas.polygon(&[center, center + from * radius, center + to * radius], shade);
    }
}

fn draw_hulls(
    hulls: Query<(&Hull, Option<&Enemy>)>,
    (boss, body): (Option<Single<&Boss>>, Option<Res<Body>>),
    (whereabouts, clock, palette, settings): (
        Whereabouts,
        Res<TickClock>,
        Res<Palette>,
        Res<Settings>,
    ),
    (mut strokes, mut canvases): (Strokes, ResMut<Canvases>),
) {
    let time = clock.now() as f32 + clock.blend();
    let mut pen = strokes.pen(depth::ACTORS);
    for (hull, enemy) in &hulls {
        let is_struck = settings.flashes && hull.ticks_since_hit < 3;
        let position =
            hull.previous.lerp(hull.position, clock.blend()) + Vec2::Y * f32::from(is_struck) * 1.5;
        let (outline, tint) =
            enemy.map_or((OCTAGON, whereabouts.tint()), |it| outlines::of_enemy(it.kind));
        let color = palette[tint].mix(&Color::WHITE, if is_struck { 0.5 } else { 0.0 });
        fill(
            &mut canvases.actors,
            outline,
            (position, hull.radius),
            color,
            if is_struck { 0.7 } else { 0.4 },
        );
        pen.place(position, 0.0, hull.radius).paint(color, 1.5).mirrored(outline);
        pen.paint(Color::WHITE, 1.3);
        match (enemy, &boss) {
            (Some(enemy), _) => markings::enemy(&mut pen, enemy.kind, time),
            (None, Some(boss)) => {
                pen.ink(Color::WHITE, 1.5).arc(
                    Vec2::ZERO,
                    1.12,
                    FRAC_PI_2,
                    TAU * hull.health_share,
                );
                markings::boss(
                    pen.place(position, 0.0, hull.radius * 0.68).paint(Color::WHITE, 1.3),
                    boss.kind,
                    time,
                );
            }
            (None, None) => {}
        }
    }
    for muzzle in body.iter().flat_map(|body| body.muzzles()) {
        pen.place(muzzle, time * 0.05, 1.0)
            .paint(palette[Tint::Orange].with_alpha(0.6), 1.2)
            .polygon(Vec2::ZERO, 7.0, 3, 0.0);
    }
}

/// Flat, upright tiles with a dark sign, where every bullet has a white core.
fn draw_pickups(
    (pickups, clock, palette): (Res<Table<Pickup>>, Res<TickClock>, Res<Palette>),
    (mut strokes, mut canvases): (Strokes, ResMut<Canvases>),
) {
    let mut pen = strokes.pen(depth::ACTORS);
    for pickup in pickups.iter() {
        let (at, half) = (
            pickup.position() - pickup.velocity() * (1.0 - clock.blend()),
            pickup.style.radius().min(7.0) + 1.5,
        );
        let color =
            palette[pickup.style.tint()].mix(&Color::WHITE, 0.15).to_linear().to_vec3() * 0.7;
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|it| at + Vec2::from(it) * half);
        canvases.actors.polygon(&corners, color);
        pen.place(at, 0.0, half * 0.55).paint(Color::BLACK, 1.7);
        let signs: &[[f32; 2]] = match pickup.kind() {
            PickupKind::Power => {
                &[[-0.6, -1.0], [-0.6, 1.0], [0.7, 1.0], [0.7, -0.1], [-0.6, -0.1]]
            }
            PickupKind::Bomb => {
                &[[-0.6, -1.0], [-0.6, 1.0], [0.7, 1.0], [-0.6, 1.0], [-0.6, 0.0], [0.4, 0.0]]
            }
            PickupKind::Point => &[[-0.9, 0.0], [0.9, 0.0], [0.0, 0.0], [0.0, 0.9], [0.0, -0.9]],
        };
        pen.path(signs.iter().map(|&it| it.into()));
    }
}

fn draw_player(
    (ship, clock, settings): (Res<Ship>, Res<TickClock>, Res<Settings>),
    (mut strokes, mut canvases): (Strokes, ResMut<Canvases>),
) {
    let color = match ship.state {
        ShipState::Flying => HULL,
        ShipState::Dying { .. } => Color::srgb(1.0, 0.25, 0.3),
        ShipState::Destroyed { .. } => return,
    };
    let position = ship.previous.lerp(ship.position, clock.blend());
    fill(&mut canvases.actors, outlines::of_ship(ship.kind), (position, SHIP_RADIUS), color, 0.55);
    draw_ship(&mut strokes.pen(depth::ACTORS), ship.kind, position, 1.0, color, clock.now());

    let mut pen = strokes.pen(depth::MARKERS);
    if ship.shield_ticks > 0 {
        // It closes in, so that its end can be seen coming.
        let radius = 14.0 + ship.shield_ticks.min(120) as f32 / 8.0;
        pen.ink(HULL.with_alpha(0.5), 1.2).circle(position, radius);
    }
    if ship.focused || settings.show_hitbox {
        pen.paint(Color::srgb(1.0, 0.2, 0.3), ship.hit_radius * 2.0 + 3.0).dot(position);
        pen.paint(Color::WHITE, ship.hit_radius * 2.0).dot(position);
    }
}
