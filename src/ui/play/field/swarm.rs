//! Draws Swarm's walls, nests, trail, cuts and hazards, and the shield round the ship.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::canvas::Canvases;
use crate::{
    bullets::{TickClock, Tint},
    game::{
        Nest, Opponent, Shield, Ship, Upgrades,
        swarm::{BLOCK, Choice, Commits, Hazards, Nests, Terrain, Trail},
    },
    render::{BulletView, Palette, Strokes, SyncSet},
    ui::depth,
};

/// In linear light.
const WALL: Vec3 = Vec3::new(0.1, 0.15, 0.25);
const WORN_WALL: Vec3 = Vec3::new(0.035, 0.03, 0.04);

pub(super) fn plugin(app: &mut App) {
    let all = (draw_walls, draw_nests, draw_trail, draw_hazards, draw_shield).chain();
    app.add_systems(PostUpdate, all.run_if(resource_exists::<Terrain>).in_set(SyncSet));
}

fn draw_walls(terrain: Res<Terrain>, mut canvases: ResMut<Canvases>) {
    for (y, line) in (0..).zip(terrain.strength.lines()) {
        for (x, &strength) in (0..).zip(line).filter(|it| *it.1 > 0) {
            let center = terrain.strength.cells().center(IVec2::new(x, y));
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let corners = corners.map(|it| center + Vec2::from(it) * BLOCK / 2.0);
            let color = WORN_WALL.lerp(WALL, f32::from(strength) / f32::from(Terrain::STRENGTH));
            canvases.backdrop.polygon(&corners, color * if (x + y) % 2 == 0 { 1.0 } else { 0.8 });
        }
    }
}

fn draw_nests(
    open: Query<&Opponent, With<Nest>>,
    nests: Res<Nests>,
    clock: Res<TickClock>,
    palette: Res<Palette>,
    mut strokes: Strokes,
) {
    let mut pen = strokes.pen(depth::SCENERY);
    pen.paint(palette[Tint::Red].with_alpha(0.25), 2.0);
    nests.sites.iter().for_each(|&site| _ = pen.polygon(site, 13.0, 6, 0.0));
    let (turn, mut pen) = ((clock.now() as f32 + clock.blend()) * 0.02, strokes.pen(depth::ACTORS));
    for nest in &open {
        let (at, radius) = (nest.position, nest.radius);
        pen.paint(Color::srgb(0.1, 0.0, 0.02), 2.0 * radius + 12.0).dot(at);
        pen.ink(palette[Tint::Red], 2.5).polygon(at, radius, 6, turn).polygon(
            at,
            radius / 2.0,
            3,
            -2.0 * turn,
        );
        pen.paint(Color::WHITE, 2.5).arc(at, radius + 4.0, FRAC_PI_2, TAU * nest.health_share);
    }
}

fn draw_trail(
    trail: Res<Trail>,
    commits: Res<Commits>,
    upgrades: Res<Upgrades>,
    ship: Res<Ship>,
    clock: Res<TickClock>,
    palette: Res<Palette>,
    view: Single<&BulletView>,
    mut strokes: Strokes,
) {
    let (blocks, mut pen) = (trail.chosen.cells(), strokes.pen(depth::ITEMS));
    for (block, left) in commits.cuts(clock.now()) {
        pen.paint(palette[Tint::Cyan].with_alpha(0.6 * left), BLOCK / 3.0)
            .dot(blocks.center(block));
    }
    // A pocket is hatched, so that the crowd in it can still be seen.
    let pocket =
        Vec::from_iter(trail.blocks().filter(|it| it.1 == Choice::Encircled).map(|it| it.0));
    pen.paint(palette[Tint::Yellow].with_alpha(0.45), BLOCK / 2.0);
    for run in pocket.chunk_by(|a, b| *a + IVec2::X == *b) {
        pen.line(blocks.center(run[0]), blocks.center(run[run.len() - 1]));
    }
    let color = if commits.cooldown == 0 { palette[Tint::Yellow] } else { palette[Tint::Grey] };
    for (from, to, nth) in trail.pieces(ship.previous.lerp(ship.position, clock.blend()), &upgrades)
    {
        let left = 1.0 - nth as f32 / (Trail::MOST_POINTS + 8) as f32;
        pen.paint(color.mix(&Color::WHITE, 0.4 * left), (1.0 + 2.5 * left) * view.units_per_pixel)
            .line(from, to);
    }
    if let Some((at, _)) = commits.decoy {
        pen.ink(palette[Tint::Cyan], 2.0).polygon(at, 14.0, 3, clock.now() as f32 * 0.1);
    }
}

fn draw_hazards(
    hazards: Res<Hazards>,
    trail: Res<Trail>,
    palette: Res<Palette>,
    mut strokes: Strokes,
) {
    let mut pen = strokes.pen(depth::ITEMS);
    for (front, tint) in [(&hazards.fire, Tint::Yellow), (&hazards.contagion, Tint::Cyan)] {
        pen.ink(palette[tint], BLOCK / 2.0);
        front.iter().for_each(|it| _ = pen.dot(trail.chosen.cells().center(it.0)));
    }
    pen.ink(palette[Tint::Yellow], 1.5);
    hazards.blasts.iter().for_each(|it| _ = pen.circle(it.0, 10.0));
}

/// The shield is repeated round the ship, so that it can be read without looking away.
fn draw_shield(
    shield: Res<Shield>,
    ship: Res<Ship>,
    clock: Res<TickClock>,
    palette: Res<Palette>,
    view: Single<&BulletView>,
    mut strokes: Strokes,
) {
    if ship.is_flying() {
        let (at, pixel) = (ship.previous.lerp(ship.position, clock.blend()), view.units_per_pixel);
        let (color, radius) =
            (if shield.0 < 0.4 { palette[Tint::Yellow] } else { Color::WHITE }, 22.0);
        strokes.pen(depth::ITEMS + 1.0).paint(Color::BLACK.with_alpha(0.6), 2.0 * radius).dot(at);
        strokes.pen(depth::MARKERS).paint(color, 2.0 * pixel).arc(
            at,
            radius,
            FRAC_PI_2,
            TAU * shield.0.max(0.0),
        );
    }
}
