//! Draws the ship, the enemies and the pickups.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::{
    canvas::{Canvas, Canvases},
    markings,
    outlines::{self, OCTAGON, Outline, SHIP_RADIUS},
    stage_look::StageLook,
};
use crate::{
    bullets::{Table, TickClock, Tint},
    game::{Body, Boss, Enemy, Nest, Opponent, Pickup, PickupKind, Run, Ship, ShipKind, ShipState},
    render::{Palette, Pen, Strokes, SyncSet},
    storage::Settings,
    ui::depth,
};

pub(crate) const SHIP_COLOR: Color = Color::srgb(0.55, 0.95, 1.0);

pub(super) fn plugin(app: &mut App) {
    let all = (draw_pickups, draw_opponents, draw_player).chain();
    app.add_systems(PostUpdate, all.run_if(resource_exists::<Run>).in_set(SyncSet));
}

/// Fills an outline with shaded facets. The brightest has the share `light` of `color`. `axis` is
/// where the outline's x of 1 goes, and so gives its radius and its turn.
fn fill(canvas: &mut Canvas, outline: Outline, center: Vec2, axis: Vec2, color: Color, light: f32) {
    for ([from, to], facing) in outlines::facets(outline) {
        let shade = color.to_linear().to_vec3() * light * (0.12 + 0.88 * facing * facing);
        canvas.polygon(&[center, center + axis.rotate(from), center + axis.rotate(to)], shade);
    }
}

fn draw_opponents(
    opponents: Query<(&Opponent, Option<&Enemy>), Without<Nest>>,
    boss: Option<Single<&Boss>>,
    body: Option<Res<Body>>,
    stage_look: StageLook,
    clock: Res<TickClock>,
    palette: Res<Palette>,
    settings: Res<Settings>,
    mut strokes: Strokes,
    mut canvases: ResMut<Canvases>,
) {
    let time = clock.now() as f32 + clock.blend();
    let mut pen = strokes.pen(depth::ACTORS);
    for (opponent, enemy) in &opponents {
        let is_struck = settings.flashes && opponent.ticks_since_hit < 3;
        let position = opponent.previous.lerp(opponent.position, clock.blend())
            + Vec2::Y * f32::from(is_struck) * 1.5;
        let (outline, tint) =
            enemy.map_or((OCTAGON, stage_look.tint()), |it| outlines::of_enemy(it.kind));
        let color = palette[tint].mix(&Color::WHITE, if is_struck { 0.5 } else { 0.0 });
        fill(
            &mut canvases.actors,
            outline,
            position,
            Vec2::X * opponent.radius,
            color,
            if is_struck { 0.7 } else { 0.4 },
        );
        pen.place(position, 0.0, opponent.radius).paint(color, 1.5).mirrored(outline);
        pen.paint(Color::WHITE, 1.3);
        match (enemy, &boss) {
            (Some(enemy), _) => markings::enemy(&mut pen, enemy.kind, time),
            (None, Some(boss)) => {
                pen.ink(Color::WHITE, 1.5).arc(
                    Vec2::ZERO,
                    1.12,
                    FRAC_PI_2,
                    TAU * opponent.health_share,
                );
                let stage = &stage_look.content.stages[stage_look.run.stage];
                pen.paint(Color::WHITE, 1.3);
                match stage
                    .owner(boss.attacks.end - 1)
                    .body
                    .as_ref()
                    .filter(|it| !it.eye.is_empty())
                {
                    Some(body) => markings::eye(pen.place(position, 0.0, 1.0), &body.eye),
                    None => markings::boss(
                        pen.place(position, 0.0, opponent.radius * 0.68),
                        boss.kind,
                        time,
                    ),
                }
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

/// Pickups are flat, upright tiles with a dark sign, unlike bullets, which have a white core.
fn draw_pickups(
    pickups: Res<Table<Pickup>>,
    clock: Res<TickClock>,
    palette: Res<Palette>,
    mut strokes: Strokes,
    mut canvases: ResMut<Canvases>,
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
    ship: Res<Ship>,
    clock: Res<TickClock>,
    settings: Res<Settings>,
    mut strokes: Strokes,
    mut canvases: ResMut<Canvases>,
) {
    let color = match ship.state {
        ShipState::Flying => SHIP_COLOR,
        ShipState::Dying { .. } => Color::srgb(1.0, 0.25, 0.3),
        ShipState::Destroyed { .. } => return,
    };
    let position = ship.previous.lerp(ship.position, clock.blend());
    fill(
        &mut canvases.actors,
        ship.kind.outline,
        position,
        -ship.aim.perp() * SHIP_RADIUS,
        color,
        0.55,
    );
    draw_ship(&mut strokes.pen(depth::ACTORS), ship.kind, position, ship.aim, color, clock.now());

    let mut pen = strokes.pen(depth::MARKERS);
    if ship.shield_ticks > 0 {
        // The shield's ring shrinks, so that the player can see when it will end.
        let radius = 14.0 + ship.shield_ticks.min(120) as f32 / 8.0;
        pen.ink(SHIP_COLOR.with_alpha(0.5), 1.2).circle(position, radius);
    }
    if ship.focused || settings.show_hitbox {
        pen.paint(Color::srgb(1.0, 0.2, 0.3), ship.hit_radius * 2.0 + 3.0).dot(position);
        pen.paint(Color::WHITE, ship.hit_radius * 2.0).dot(position);
    }
}

/// Draws the ship's flame and outline. It points along `aim`, whose length is its scale.
pub(crate) fn draw_ship(
    pen: &mut Pen,
    kind: ShipKind,
    position: Vec2,
    aim: Vec2,
    color: Color,
    tick: u32,
) {
    let flame = -1.1 - (tick % 4) as f32 * 0.1;
    let scale = aim.length();
    pen.place(position, libm::atan2f(-aim.x, aim.y), scale * SHIP_RADIUS);
    pen.ink(Color::srgb(1.0, 0.6, 0.2), 1.6 * scale).mirrored(&[[0.2, -0.65], [0.0, flame]]);
    pen.ink(color, 1.5 * scale).mirrored(kind.outline);
}
