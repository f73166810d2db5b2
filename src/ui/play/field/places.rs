//! The backdrop of each stage, from the top of the memory hierarchy to the bottom.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::perspective::Perspective;
use crate::{
    bullets::{Key, Tint, heading},
    game::Place,
};

#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    /// In seconds, which pass faster while a boss is there.
    pub time: f32,
    /// How far the stage has come, from 0 to 1.
    pub progress: f32,
    /// Rises from 0 to 1 while a boss is there.
    pub alarm: f32,
}

pub(super) fn tint(place: Place) -> Tint {
    [Tint::Cyan, Tint::Green, Tint::Violet, Tint::Orange, Tint::Red, Tint::Magenta][place as usize]
}

pub(crate) fn draw(view: &mut Perspective, place: Place, moment: Moment) {
    [cells, lanes, ring, banks, platter, heap][place as usize](view, moment);
}

fn wave(turns: f32) -> f32 {
    heading(turns * TAU).y
}

/// From 1 down to 0 in the first `share` of each turn.
fn pulse(turns: f32, share: f32) -> f32 {
    (1.0 - turns.rem_euclid(1.0) / share).max(0.0)
}

/// The squares of an endless grid that has scrolled by `slid`, in drawing order. Each is given as
/// its middle, its row's number and its key.
fn grid(
    pitch: Vec2,
    slid: Vec2,
    half_width: f32,
    (near, far): (f32, f32),
) -> impl Iterator<Item = (Vec2, i32, Key)> {
    let (middle, reach) = ((slid.x / pitch.x).round() as i32, (half_width / pitch.x).ceil() as i32);
    let [first, last] = [near, far].map(|y| ((y + slid.y) / pitch.y).round() as i32);
    (first..=last).rev().flat_map(move |row| {
        let columns = (0..=reach).rev().flat_map(move |away| {
            [middle - away, middle + away].into_iter().take(1 + usize::from(away > 0))
        });
        columns.map(move |column| {
            (
                IVec2::new(column, row).as_vec2() * pitch - slid,
                row,
                Key::new(row as u32).child(column as u32),
            )
        })
    })
}

/// L1: small cells, tight together, that rush by and flicker as they are read.
fn cells(view: &mut Perspective, Moment { time, progress, alarm }: Moment) {
    view.aim(0.2 + 0.2 * progress + 0.15 * alarm, 0.0);
    for (at, row, key) in
        grid(Vec2::new(46.0, 34.0), Vec2::Y * time * 170.0, 330.0, (-320.0, 520.0))
    {
        // Every ninth row is a word line.
        if row % 9 == 0 {
            view.line((at - Vec2::X * 23.0).extend(0.0), (at + Vec2::X * 23.0).extend(0.0), 0.6);
        } else if key.below(5) > 0 {
            let read = pulse(time * (0.15 + 0.2 * progress) + key.child(1).fraction(), 0.08);
            view.block(
                at,
                Vec2::new(34.0, 22.0),
                8.0 + 22.0 * key.child(2).fraction(),
                0.05 + 0.5 * read,
            );
        }
    }
}

/// L2: lanes between walls, with lines going both ways, and bridges overhead.
fn lanes(view: &mut Perspective, Moment { time, progress, alarm }: Moment) {
    view.aim(0.62, (0.06 + 0.1 * progress + 0.12 * alarm) * wave(time / 19.0));
    let slid = Vec2::Y * time * 120.0;
    for (at, ..) in grid(Vec2::new(104.0, 150.0), slid + Vec2::X * 52.0, 520.0, (-340.0, 900.0)) {
        view.block(at, Vec2::new(12.0, 146.0), 34.0, 0.1);
    }
    for (way, lane) in [(3.0, -26.0), (-1.2, 0.0), (1.9, 26.0)] {
        let slid = Vec2::new(lane * 0.8, time * 120.0 * way);
        for (at, _, key) in grid(Vec2::new(104.0, 110.0), slid, 520.0, (-300.0, 900.0)) {
            if key.fraction() < 0.25 + 0.3 * progress {
                view.block(at, Vec2::new(11.0, 44.0), 5.0, 0.2 + 0.4 * key.child(1).fraction());
            }
        }
    }
    for (at, ..) in grid(Vec2::new(1e4, 640.0), slid.with_x(0.0), 0.0, (-300.0, 900.0)) {
        let corner = |x, y| Vec3::new(x, at.y + y, 110.0);
        view.quad(
            [corner(-700.0, 0.0), corner(700.0, 0.0), corner(700.0, 34.0), corner(-700.0, 34.0)],
            0.08,
        );
        [0.0, 34.0].into_iter().for_each(|y| view.line(corner(-700.0, y), corner(700.0, y), 0.5));
    }
}

/// L3: down the middle of ring after ring, each with its stops, and messages going round.
fn ring(view: &mut Perspective, Moment { time, progress, alarm }: Moment) {
    const SPACING: f32 = 170.0;
    view.aim(0.1 + 0.2 * progress * (1.0 - alarm), time * 0.03);
    let fallen = time * 55.0 / SPACING;
    for level in (0..8).rev() {
        let number = fallen as u32 + level;
        let center = Vec3::Z * (240.0 - (number as f32 - fallen) * SPACING);
        let (key, way) = (Key::new(number), if number.is_multiple_of(2) { 1.0 } else { -1.0 });
        [215.0, 232.0]
            .into_iter()
            .for_each(|radius| view.sector(center, (radius, radius), (0.0, 1.0), 0.7));
        for stop in (0..8).map(|nth| nth as f32 / 8.0 + key.fraction()) {
            view.sector(center, (200.0, 290.0), (stop, stop + 0.045), 0.14);
            view.sector(center, (200.0, 200.0), (stop, stop + 0.045), 1.0);
            let way_out = (heading(TAU * (stop + 0.022))).extend(0.0);
            view.line(center + way_out * 290.0, center + way_out * 620.0, 0.4);
        }
        for message in (0..3).map(|nth| way * time * 0.11 + key.child(nth).fraction()) {
            view.sector(center, (217.0, 230.0), (message, message + 0.05), 0.9);
        }
    }
}

/// DRAM: banks to the horizon, and the refresh that sweeps over them row by row.
fn banks(view: &mut Perspective, Moment { time, progress, alarm }: Moment) {
    view.aim(0.72 + 0.18 * progress, 0.1 * alarm * wave(time / 13.0));
    let slid = Vec2::new(70.0 * wave(time / 41.0), time * 48.0);
    for (at, row, key) in grid(Vec2::new(150.0, 64.0), slid, 700.0, (-300.0, 1_250.0)) {
        if row.rem_euclid(6) > 0 {
            let refresh = pulse(time / 4.0 + row as f32 / 26.0, 0.16);
            view.block(
                at,
                Vec2::new(116.0, 16.0),
                40.0 + 6.0 * key.fraction(),
                0.14 + 0.7 * refresh * refresh,
            );
        }
    }
}

/// Swap: a platter that turns under its arm, which seeks from track to track.
fn platter(view: &mut Perspective, Moment { time, progress, alarm }: Moment) {
    view.aim(0.35 + 0.25 * progress, -0.25 * alarm);
    let (hub, turned) = (Vec3::new(-130.0, 150.0, 0.0), time * 0.045);
    let tracks = (0..15).map(|nth| (nth, 90.0 + 36.0 * nth as f32));
    for (nth, radius) in tracks {
        view.sector(hub, (radius, radius), (0.0, 1.0), 0.3);
        for sector in 0..16 {
            let (key, from) = (Key::new(nth).child(sector), turned + sector as f32 / 16.0);
            if key.below(3) == 0 {
                // The platter shines where it passes under the light.
                let shine = wave(2.0 * from).max(0.0).powi(4);
                view.sector(
                    hub,
                    (radius + 6.0, radius + 30.0),
                    (from, from + 0.055),
                    0.08 + 0.3 * shine,
                );
            }
        }
    }
    view.sector(hub.with_z(16.0), (22.0, 64.0), (0.0, 1.0), 0.2);
    (0..6)
        .map(|nth| turned + nth as f32 / 6.0)
        .for_each(|bolt| view.sector(hub.with_z(17.0), (36.0, 52.0), (bolt, bolt + 0.05), 0.8));

    let track = |seek: f32| Key::new(seek as u32).fraction();
    let (seek, pivot) = (time / 2.5, Vec3::new(330.0, -330.0, 60.0));
    let along = track(seek).lerp(track(seek + 1.0), (seek.fract() * 5.0).min(1.0));
    let ahead = heading(2.35 + 0.55 * along).extend(0.0);
    let (head, side) = (pivot + ahead * 470.0, Vec3::Z.cross(ahead));
    let arm = [pivot - side * 60.0, head - side * 9.0, head + side * 9.0, pivot + side * 60.0];
    view.quad(arm.map(|it| it.with_z(0.0)), 0.0);
    view.quad(arm, 0.16);
    (0..3).for_each(|edge| view.line(arm[edge], arm[edge + 1], 0.9));
    view.sector(head, (4.0, 14.0), (0.0, 1.0), 1.0);
}

/// The heap: allocations of every size, which only ever grow.
fn heap(view: &mut Perspective, Moment { time, progress, alarm }: Moment) {
    view.aim(0.22, time * 0.02 + 0.3 * alarm);
    for (at, _, key) in grid(Vec2::splat(88.0), Vec2::Y * time * 26.0, 420.0, (-440.0, 520.0)) {
        let size = Vec2::new(key.child(1).fraction(), key.child(2).fraction()) * 52.0 + 24.0;
        let height = (30.0 + 230.0 * key.fraction().powi(3)) * (0.5 + 0.5 * progress)
            + 8.0 * wave(time / 7.0 + key.fraction());
        view.block(
            at + (80.0 - size) / 2.0 * key.child(3).signed(),
            size,
            height,
            0.04 + height / 1_500.0,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::FIELD,
        ui::play::field::{canvas::Canvas, perspective::BRIGHTEST},
    };

    #[test]
    fn every_place_moves_and_stays_dark_and_inside_the_field() {
        use Place::*;
        for place in [Cells, Lanes, Ring, Banks, Platter, Heap] {
            let [early, late] = [(1.0, 0.0), (9_000.0, 1.0)].map(|(time, progress)| {
                let mut canvas = Canvas::default();
                canvas.area = FIELD;
                draw(
                    &mut Perspective::new(&mut canvas, Vec3::ONE, 1.0),
                    place,
                    Moment { time, progress, alarm: progress },
                );
                canvas.corners().collect::<Vec<_>>()
            });
            assert!(
                early != late && (600..30_000).contains(&late.len()),
                "{place:?}: {}",
                late.len()
            );
            let is_sound = |(at, color): &(Vec2, Vec4)| {
                FIELD.inflate(0.01).contains(*at) && (0.0..=BRIGHTEST).contains(&color.x)
            };
            assert!(early.iter().chain(&late).all(is_sound), "{place:?}");
        }
    }
}
