//! The moving marks on enemies and bosses' cores, drawn for a radius of 1. `time` is in ticks.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use bevy::math::{Rect, Vec2};

use crate::{
    bullets::heading,
    game::{BossKind, EnemyKind, Figure},
    render::Pen,
};

const CENTER: Vec2 = Vec2::ZERO;

pub(super) fn enemy(pen: &mut Pen, kind: EnemyKind, time: f32) {
    let (spin, beat) = (time * 0.05, libm::sinf(time * 0.15));
    match kind {
        EnemyKind::Bit => _ = pen.line(Vec2::Y * 0.1, Vec2::Y * -0.3),
        EnemyKind::Byte => spokes(pen.circle(CENTER, 0.35), 8, spin, 0.95, 1.25),
        EnemyKind::Pointer => {
            _ = pen.mirrored(&[[0.3, 1.25 + 0.15 * beat], [0.0, 1.25 + 0.15 * beat]])
        }
        EnemyKind::Thread => {
            let wave = |y: f32| Vec2::new(0.3 * libm::sinf(y * 7.0 + spin * 3.0), y);
            pen.path((-6..=6).map(|step| wave(step as f32 * 0.13)));
        }
        EnemyKind::Word => {
            for cell in 0..4 {
                let (x, height) =
                    (cell as f32 * 0.36 - 0.54, 0.3 * libm::sinf(spin * 2.0 + cell as f32));
                pen.line(Vec2::new(x, -height), Vec2::new(x, height));
            }
        }
        EnemyKind::Mutex => {
            _ = pen.arc(Vec2::Y * (0.42 + 0.1 * beat), 0.55, 0.0, PI).polygon(
                Vec2::Y * -0.3,
                0.22,
                3,
                spin,
            )
        }
        EnemyKind::Page => {
            for line in 0..4 {
                let (y, end) =
                    (0.5 - line as f32 * 0.36, 0.45 * libm::sinf(spin + line as f32 * 2.0));
                pen.line(Vec2::new(-0.5, y), Vec2::new(end, y));
            }
        }
        EnemyKind::Daemon => {
            _ = pen
                .mirrored(&[[0.15, -0.1], [0.55, 0.15 + 0.05 * beat]])
                .mirrored(&[[0.25, -0.45], [0.0, -0.6]])
        }
    }
}

pub(crate) fn boss(pen: &mut Pen, kind: BossKind, time: f32) {
    let (spin, beat) = (time * 0.025, libm::sinf(time * 0.07));
    match kind {
        BossKind::BranchPredictor => branch(pen, Vec2::Y * 1.0, 0.75, 0.0, 0.55 + 0.15 * beat, 3),
        BossKind::Spinlock => {
            for (radius, speed) in [(1.1, 2.0), (0.82, -3.0), (0.54, 4.0)] {
                pen.arc(CENTER, radius, spin * speed, TAU * 0.75);
            }
            pen.polygon(CENTER, 0.22, 3, FRAC_PI_2);
        }
        BossKind::PageWalker => {
            pen.polygon(CENTER, 0.55, 4, FRAC_PI_4).polygon(CENTER, 0.25, 4, spin);
            for leg in 0..3 {
                let (y, stride) =
                    (0.35 - leg as f32 * 0.35, 0.2 * libm::sinf(spin * 6.0 + leg as f32 * 2.0));
                pen.mirrored(&[
                    [0.4, y],
                    [0.85, y * 1.6 + 0.3 + stride],
                    [1.2, y * 2.0 - 0.2 + stride],
                ]);
            }
        }
        BossKind::Rowhammer => {
            let drop = -0.3 * libm::sinf(spin * 4.0).abs();
            pen.mirrored(&[[0.0, 1.1], [0.15, 1.1], [0.15, 0.3 + drop]]);
            pen.rect(Rect::new(-0.8, 0.3 + drop, 0.8, -0.35 + drop));
            pen.mirrored(&[[0.0, -0.75], [1.0, -0.75]]).mirrored(&[[0.0, -0.98], [0.7, -0.98]]);
        }
        BossKind::OomKiller => {
            let jaw = -0.95 - 0.1 * beat;
            pen.arc(Vec2::Y * 0.2, 0.85, -0.6, PI + 1.2);
            pen.mirrored(&[[0.7, -0.28], [0.45, -0.5], [0.45, jaw], [0.22, -0.7], [0.0, jaw]]);
            pen.mirrored(&[[0.18, 0.0], [0.55, 0.35]]).mirrored(&[[0.18, 0.35], [0.55, 0.0]]);
        }
        BossKind::Prefetcher => {
            pen.mirrored(&[[0.0, 0.95], [0.55, 0.75], [1.25, 0.3], [0.55, -0.1], [0.0, -0.25]]);
            pen.circle(Vec2::new(0.3 * beat, 0.35), 0.26).dot(Vec2::new(0.4 * beat, 0.3));
            for ahead in 0..3 {
                let along = (spin + ahead as f32 / 3.0).fract();
                pen.mirrored(&[[0.8 * (1.0 - along), -0.25 - along], [0.0, -0.55 - along * 0.7]]);
            }
        }
        BossKind::FalseSharing => {
            pen.polygon(Vec2::X * 0.3 * beat, 0.85, 6, spin).polygon(
                Vec2::X * -0.3 * beat,
                0.85,
                6,
                -spin,
            );
            pen.line(Vec2::X * -1.2, Vec2::X * 1.2);
        }
        BossKind::PointerChaser => {
            let node = |index: u32| heading(spin + index as f32 * TAU * 2.0 / 5.0) * 0.92;
            for index in 0..5 {
                pen.polygon(node(index), 0.24, 4, -spin * 2.0)
                    .line(node(index) * 0.8, node(index + 1) * 0.8);
            }
        }
        BossKind::ForkBomb => {
            pen.circle(CENTER, 0.34 + 0.05 * beat);
            for arm in 0..6 {
                let angle = spin * 0.6 + arm as f32 * TAU / 6.0;
                branch(pen, heading(angle - FRAC_PI_2) * 0.36, 0.42, angle, 0.5 + 0.15 * beat, 2);
            }
        }
        BossKind::GarbageCollector | BossKind::MemoryLeak => {
            spokes(pen.circle(CENTER, 1.0), 12, -spin, 1.0, 1.22);
            for blade in 0..3 {
                let angle = spin * 2.0 + blade as f32 * TAU / 3.0;
                pen.arc(CENTER, 0.62, angle, 1.3).polygon(
                    heading(angle + 1.3) * 0.62,
                    0.2,
                    3,
                    angle + 2.9,
                );
            }
            pen.polygon(CENTER, 0.2 + 0.06 * beat, 4, 0.0);
        }
    }
}

/// The eye that a stage file gives a boss, in world units.
pub(super) fn eye(pen: &mut Pen, figures: &[Figure]) {
    for figure in figures {
        match *figure {
            Figure::Disc(x, y, radius) => pen.circle(Vec2::new(x.0, y.0), radius.0),
            Figure::Ring(x, y, radius, width) => pen
                .circle(Vec2::new(x.0, y.0), radius.0 - width.0 / 2.0)
                .circle(Vec2::new(x.0, y.0), radius.0 + width.0 / 2.0),
            Figure::Box(..) => pen.rect(figure.bounds()),
            Figure::Line(x, y, _, to_x, to_y, _) => {
                pen.line(Vec2::new(x.0, y.0), Vec2::new(to_x.0, to_y.0))
            }
            Figure::Polygon(ref corners) => {
                pen.path(corners.iter().chain(corners.first()).map(|(x, y)| Vec2::new(x.0, y.0)))
            }
        };
    }
}

fn spokes(pen: &mut Pen, count: u32, turn: f32, from: f32, to: f32) {
    for way in (0..count).map(|index| heading(turn + index as f32 * TAU / count as f32)) {
        pen.line(way * from, way * to);
    }
}

/// A binary tree. At an `angle` of 0 it grows downwards.
fn branch(pen: &mut Pen, root: Vec2, length: f32, angle: f32, spread: f32, levels: u32) {
    let tip = root + heading(angle - FRAC_PI_2) * length;
    pen.line(root, tip);
    for side in [-spread, spread].into_iter().filter(|_| levels > 0) {
        branch(pen, tip, length * 0.66, angle + side, spread, levels - 1);
    }
}
