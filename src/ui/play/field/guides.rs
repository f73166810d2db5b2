//! The lines on the field that tell the player something: its edge, where the ship marks, where
//! pickups are drawn in, and where the boss is.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::stage_look::StageLook;
use crate::{
    bullets::{Table, TickClock, Tint, Zone},
    game::{Arena, COLLECT_LINE, Enemy, FIELD, Gauge, Opponent, Pickup, Risk, Run, Ship},
    render::{BulletView, Palette, Strokes, SyncSet},
    ui::depth,
};

pub(super) fn plugin(app: &mut App) {
    let all = (draw_edges, draw_collect_line, draw_boss_markers, draw_marking_zones).chain();
    app.add_systems(PostUpdate, all.run_if(resource_exists::<Run>).in_set(SyncSet));
}

fn draw_edges(
    arena: Res<Arena>,
    stage_look: StageLook,
    palette: Res<Palette>,
    view: Single<&BulletView>,
    mut strokes: Strokes,
) {
    let color = palette[stage_look.tint()].with_alpha(0.6);
    strokes.pen(depth::ITEMS).paint(color, 3.0).rect(view.rect);
    if arena.scrolls() {
        strokes.pen(depth::ITEMS).ink(color, 3.0).rect(arena.bounds);
    }
}

/// Draws the line above which pickups are drawn in. It is brighter while there are any.
fn draw_collect_line(arena: Res<Arena>, pickups: Res<Table<Pickup>>, mut strokes: Strokes) {
    let mut pen = strokes.pen(depth::ITEMS);
    pen.paint(Color::srgba(0.6, 0.8, 1.0, if pickups.is_empty() { 0.1 } else { 0.35 }), 1.0);
    for x in (0..24).map(|dash| FIELD.min.x + 6.0 + 20.0 * dash as f32).filter(|_| arena.is_field())
    {
        pen.line(Vec2::new(x, COLLECT_LINE), Vec2::new(x + 8.0, COLLECT_LINE));
    }
}

fn draw_boss_markers(
    cores: Query<&Opponent, Without<Enemy>>,
    arena: Res<Arena>,
    palette: Res<Palette>,
    mut strokes: Strokes,
) {
    for core in cores.iter().filter(|_| arena.is_field()) {
        let mut pen = strokes.pen(depth::ITEMS);
        pen.place(core.position.with_y(FIELD.min.y + 2.0), 0.0, 1.0).ink(palette[Tint::Red], 2.5);
        pen.mirrored(&[[core.radius, 0.0], [6.0, 0.0], [0.0, 6.0]]);
    }
}

fn draw_marking_zones(
    ship: Res<Ship>,
    run: Res<Run>,
    gauge: Res<Gauge>,
    risk: Res<Risk>,
    clock: Res<TickClock>,
    palette: Res<Palette>,
    mut strokes: Strokes,
) {
    if !run.has_commit_rules() || !ship.is_flying() {
        return;
    }
    let (at, mut pen) =
        (ship.previous.lerp(ship.position, clock.blend()), strokes.pen(depth::ITEMS));
    pen.paint(palette[Tint::Yellow].with_alpha(0.12), 1.0);
    for zone in (ship.kind.marking_zones)(at, run.ticks).into_iter().filter(|_| gauge.fill() < 1.0)
    {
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
    // The gauge is repeated as an arc, so that it can be read without looking away from the ship.
    pen.paint(palette[Tint::Yellow].with_alpha(0.3 + 0.5 * gauge.fill().floor()), 1.6);
    pen.arc(at, 25.0, FRAC_PI_2, -TAU * gauge.fill());
    // A bullet that a commit would parry is bracketed.
    pen.ink(Color::WHITE, 1.4);
    for &threat in risk.threats.iter().filter(|_| gauge.cooldown == 0) {
        pen.arc(threat, 11.0, -0.6, 1.2).arc(threat, 11.0, PI - 0.6, 1.2);
    }
}
