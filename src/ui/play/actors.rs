//! Draws the field, the ship, the enemies and the pickups.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::{silhouettes, stage_tint};
use crate::{
    bullets::{Table, TickClock, Tint, Zone},
    game::{Arena, Body, Boss, Buffer, Enemy, Hull, Pickup, PickupKind, Run, Ship, ShipState},
    render::{BulletView, DrawOptions, Palette, Strokes, SyncSet},
    ui::{
        depth,
        scenery::{HULL, draw_ship},
    },
};

pub(super) fn plugin(app: &mut App) {
    let all = (draw_field, draw_hulls, draw_marking_zones, draw_player, draw_pickups).chain();
    app.add_systems(PostUpdate, all.run_if(resource_exists::<Run>).in_set(SyncSet));
}

fn draw_field(
    (arena, run, view, palette): (Res<Arena>, Res<Run>, Single<&BulletView>, Res<Palette>),
    mut strokes: Strokes,
) {
    let color = palette[stage_tint(&run)].with_alpha(0.6);
    strokes.pen(depth::SCENERY).ink(color, 3.0).rect(view.rect);
    if arena.scrolls() {
        strokes.pen(depth::SCENERY).ink(color, 3.0).rect(arena.bounds);
    }
}

fn draw_hulls(
    hulls: Query<(&Hull, Option<&Enemy>)>,
    (boss, body): (Option<Single<&Boss>>, Option<Res<Body>>),
    (run, clock, palette): (Res<Run>, Res<TickClock>, Res<Palette>),
    options: Res<DrawOptions>,
    mut strokes: Strokes,
) {
    let time = clock.now() as f32 + clock.blend();
    let mut pen = strokes.pen(depth::ACTORS);
    for (hull, enemy) in &hulls {
        let position = hull.previous.lerp(hull.position, clock.blend());
        let struck = if options.flashes && hull.ticks_since_hit < 3 { 0.45 } else { 0.0 };
        let color = palette[stage_tint(&run)].mix(&Color::WHITE, struck);
        pen.place(position, 0.0, hull.radius);
        pen.paint(Color::BLACK.with_alpha(0.7), hull.radius * 1.8).dot(Vec2::ZERO);
        match (enemy, &boss) {
            (Some(enemy), _) => silhouettes::enemy(pen.ink(color, 1.6), enemy.kind, time),
            (None, Some(boss)) => {
                silhouettes::boss(
                    pen.ink(color, if body.is_some() { 1.5 } else { 2.2 }),
                    boss.kind,
                    time,
                );
                let health = TAU * hull.health_share;
                pen.paint(Color::WHITE.with_alpha(0.3), 2.0);
                pen.arc(Vec2::ZERO, 1.45, FRAC_PI_2, health);
            }
            (None, None) => {}
        }
    }
    for muzzle in body.iter().flat_map(|body| body.muzzles()) {
        pen.place(muzzle, time * 0.05, 1.0).paint(palette[Tint::Orange], 1.2).polygon(
            Vec2::ZERO,
            7.0,
            3,
            0.0,
        );
    }
}

/// Hollow, thin and with no bright core, so that no pickup can be taken for a bullet.
fn draw_pickups(
    pickups: Res<Table<Pickup>>,
    clock: Res<TickClock>,
    palette: Res<Palette>,
    mut strokes: Strokes,
) {
    let mut pen = strokes.pen(depth::ITEMS);
    for pickup in pickups.iter() {
        let position = pickup.position() - pickup.velocity() * (1.0 - clock.blend());
        pen.place(position, 0.0, pickup.style.radius() * 1.2)
            .paint(palette[pickup.style.tint()], 1.3);
        pen.rect(Rect::new(-1.0, -1.0, 1.0, 1.0));
        match pickup.kind() {
            PickupKind::Power => pen.mirrored(&[[0.5, -0.3], [0.0, 0.35]]),
            PickupKind::Bomb => pen.polygon(Vec2::ZERO, 0.65, 4, 0.0),
            PickupKind::Point => pen.line(Vec2::Y * 0.45, Vec2::Y * -0.45),
        };
    }
}

fn draw_marking_zones(
    (ship, run, buffer): (Res<Ship>, Res<Run>, Res<Buffer>),
    (clock, palette): (Res<TickClock>, Res<Palette>),
    mut strokes: Strokes,
) {
    if !run.has_garbage() || !ship.is_flying() {
        return;
    }
    let (at, mut pen) =
        (ship.previous.lerp(ship.position, clock.blend()), strokes.pen(depth::ITEMS));
    pen.paint(palette[Tint::Yellow].with_alpha(0.12), 1.0);
    for zone in ship.kind.marking_zones(at, run.ticks).filter(|_| buffer.fill() < 1.0) {
        match zone {
            Zone::Disc { center, radius } => _ = pen.circle(center, radius),
            Zone::Capsule { from, to, radius } => {
                let side = Vec2::X * radius;
                pen.arc(to, radius, 0.0, PI).arc(from, radius, PI, PI);
                pen.line(from - side, to - side).line(from + side, to + side);
            }
            _ => {}
        }
    }
    // So that the buffer can be read without looking away from the ship.
    pen.paint(palette[Tint::Yellow].with_alpha(0.3 + 0.5 * buffer.fill().floor()), 1.6);
    pen.arc(at, 25.0, FRAC_PI_2, -TAU * buffer.fill());
}

fn draw_player(ship: Res<Ship>, clock: Res<TickClock>, mut strokes: Strokes) {
    let color = match ship.state {
        ShipState::Flying => HULL,
        ShipState::Dying { .. } => Color::srgb(1.0, 0.25, 0.3),
        ShipState::Destroyed { .. } => return,
    };
    let position = ship.previous.lerp(ship.position, clock.blend());
    draw_ship(&mut strokes.pen(depth::ACTORS), ship.kind, position, 1.0, color, clock.now());
    let mut pen = strokes.pen(depth::MARKERS);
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
