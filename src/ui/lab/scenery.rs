//! What is drawn around the lab's bullets: the grid, the world's edge, walls, the ship and shockwaves.

use bevy::prelude::*;

use crate::{
    bullets::{TickClock, Zone},
    lab::{Crowd, LabShip, Storm, Viewer},
    pattern::Scripts,
    render::{BulletView, DrawOptions, Pen, Strokes, SyncSet},
    ui::{
        depth,
        play::field::actors::{SHIP_COLOR, draw_ship},
        theme,
    },
};

const GRID: Color = Color::srgb(0.07, 0.10, 0.16);
const EDGE: Color = Color::srgb(0.16, 0.30, 0.45);
const WALL_EDGE: Color = Color::srgb(0.45, 0.62, 0.8);
/// World units per pixel beyond which the grid is left out, because the storm itself shows motion.
const FAR_AWAY: f32 = 5.0;
const BLAST_TICKS: f32 = 45.0;

pub(super) fn plugin(app: &mut App) {
    let lab = (
        (draw_lab_world, draw_lab_ship).run_if(resource_exists::<LabShip>),
        draw_maze.run_if(resource_exists::<Crowd>),
        draw_blast.run_if(resource_exists::<Storm>),
        draw_emitter.run_if(resource_exists::<Viewer>),
    );
    app.add_systems(PostUpdate, lab.chain().in_set(SyncSet));
}

fn draw_lab_world(ship: Res<LabShip>, view: Single<&BulletView>, mut strokes: Strokes) {
    if view.units_per_pixel < FAR_AWAY {
        draw_world(&mut strokes.pen(depth::SCENERY), &view, ship.bounds);
    }
}

/// A grid that gives a sense of motion, and thins out as the view widens.
fn draw_world(pen: &mut Pen, view: &BulletView, bounds: Rect) {
    let pixel = view.units_per_pixel;
    let spacing = 80.0 * ((pixel * 0.8) as u32 + 1).next_power_of_two() as f32;
    let Rect { min, max } = bounds.intersect(view.rect);
    let lines = |from: f32, to: f32| {
        ((from / spacing).ceil() as i32..=(to / spacing).floor() as i32)
            .map(|it| it as f32 * spacing)
    };
    pen.paint(GRID, 1.2 * pixel);
    for x in lines(min.x, max.x) {
        pen.line(Vec2::new(x, min.y), Vec2::new(x, max.y));
    }
    for y in lines(min.y, max.y) {
        pen.line(Vec2::new(min.x, y), Vec2::new(max.x, y));
    }
    pen.ink(EDGE, 2.0 * pixel).rect(bounds);
}

/// All the outlines are drawn first, so that the pieces of one wall merge.
fn draw_maze(crowd: Res<Crowd>, view: Single<&BulletView>, mut strokes: Strokes) {
    let mut pen = strokes.pen(depth::SCENERY);
    for (color, inset) in [(WALL_EDGE, 0.0), (GRID, 3.0 * view.units_per_pixel)] {
        for wall in &crowd.maze {
            pen.paint(color, 2.0 * wall.radius - inset).line(wall.from, wall.to);
        }
    }
}

fn draw_lab_ship(
    ship: Res<LabShip>,
    clock: Res<TickClock>,
    view: Single<&BulletView>,
    options: Res<DrawOptions>,
    mut strokes: Strokes,
    mut last_hit: Local<(u64, u32)>,
) {
    if ship.hits != last_hit.0 {
        *last_hit = (ship.hits, clock.now());
    }
    let stung = options.flashes
        && view.units_per_pixel < FAR_AWAY
        && ship.hits > 0
        && clock.now().wrapping_sub(last_hit.1) < 10;
    let color = if stung { Color::srgb(1.0, 0.35, 0.35) } else { SHIP_COLOR };
    let position = ship.hitbox.from.lerp(ship.hitbox.to, clock.blend());
    // Zoomed out, the ship keeps its size on screen and is drawn over the storm, to stay visible.
    let scale = (view.units_per_pixel * 0.8).max(1.0);
    let depth = if scale > 1.5 { depth::MARKERS } else { depth::ACTORS };
    strokes.pen(depth).paint(theme::SILICON.with_alpha(0.85), 30.0 * scale).dot(position);
    draw_ship(&mut strokes.pen(depth), default(), position, Vec2::Y * scale, color, clock.now());
    strokes.pen(depth::MARKERS).ink(Color::WHITE, ship.hitbox.radius * 1.5).dot(position);
}

fn draw_blast(
    storm: Res<Storm>,
    clock: Res<TickClock>,
    view: Single<&BulletView>,
    mut strokes: Strokes,
) {
    if let Some((Zone::Disc { center, radius }, tick)) = storm.last_blast {
        let fade = 1.0 - clock.now().saturating_sub(tick) as f32 / BLAST_TICKS;
        if fade > 0.0 {
            let width = 4.0 * view.units_per_pixel;
            strokes
                .pen(depth::MARKERS)
                .ink(SHIP_COLOR.with_alpha(fade), width)
                .circle(center, radius);
        }
    }
}

fn draw_emitter(viewer: Res<Viewer>, scripts: Res<Scripts>, mut strokes: Strokes) {
    if let Some(position) = viewer.emitter.and_then(|id| scripts.emitter_position(id)) {
        let turn = viewer.ticks as f32 * 0.03;
        let mut pen = strokes.pen(depth::ACTORS);
        pen.ink(Color::srgb(1.0, 0.45, 0.7), 1.6);
        pen.polygon(position, 16.0, 6, turn).polygon(position, 9.0, 3, -turn);
    }
}
