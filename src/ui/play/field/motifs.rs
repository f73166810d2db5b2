//! The figure that turns behind a boss's attack. Within a stage, no two of eight attacks in a row share
//! a kind of figure, and each stage draws every kind with a different count.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::perspective::Perspective;
use crate::bullets::{Key, heading};

/// Where a boss usually is.
const HUB: Vec2 = Vec2::new(0.0, 150.0);
const REACH: f32 = 540.0;
const KINDS: [fn(&mut Perspective, u32, f32); 8] =
    [rays, tunnel, ripples, spiral, tiles, streaks, orbits, rose];

pub(super) fn draw(view: &mut Perspective, stage: usize, attack: usize, time: f32) {
    view.aim(0.0, 0.0);
    KINDS[(3 * stage + attack) % KINDS.len()](view, 3 + (stage % 6) as u32, time);
}

fn around(turns: f32, radius: f32) -> Vec3 {
    (HUB + heading(turns * TAU) * radius).extend(0.0)
}

fn curve(view: &mut Perspective, steps: u32, light: f32, at: impl Fn(f32) -> Vec3) {
    let point = |step: u32| at(step as f32 / steps as f32);
    (0..steps).for_each(|step| view.line(point(step), point(step + 1), light));
}

/// `count` even steps from 0 to 1, all moved on by `shift` of a step.
fn shares(count: u32, shift: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |nth| (nth as f32 + shift.rem_euclid(1.0)) / count as f32)
}

fn rays(view: &mut Perspective, count: u32, time: f32) {
    for (radii, way) in [((70.0, 250.0), 0.2), ((260.0, REACH), -0.13)] {
        for turns in shares(3 * count, time * way) {
            view.sector(HUB.extend(0.0), radii, (turns, turns + 0.14 / count as f32), 0.1);
        }
    }
}

/// Its sides are bands, since a thin straight line would look like a laser's warning.
fn tunnel(view: &mut Perspective, count: u32, time: f32) {
    for depth in shares(12, time * 0.5) {
        let (radius, twist) = (30.0 + 800.0 * depth * depth, 0.2 * depth + time * 0.01);
        for side in shares(count, 0.0) {
            let [from, to] = [side, side + 1.0 / count as f32].map(|it| it + twist);
            let corners = [(from, 1.0), (from, 1.1), (to, 1.1), (to, 1.0)];
            view.quad(corners.map(|(turns, out)| around(turns, radius * out)), 0.12);
        }
    }
}

fn ripples(view: &mut Perspective, count: u32, time: f32) {
    for height in shares(22, -time * 0.4) {
        curve(view, 60, 0.6, |along| {
            let swell = heading(TAU * (along * count as f32 / 2.0 + 2.0 * height) + time).y;
            Vec3::new(500.0 * along - 250.0, 640.0 * height - 320.0 + 22.0 * swell, 0.0)
        });
    }
}

fn spiral(view: &mut Perspective, count: u32, time: f32) {
    for arm in shares(count, time * 0.15) {
        for (lag, light) in [(0.0, 0.9), (0.015, 0.5), (0.03, 0.25)] {
            curve(view, 70, light, |out| around(arm + lag - 0.9 * out, REACH * out));
        }
    }
}

fn tiles(view: &mut Perspective, count: u32, time: f32) {
    let pitch = 480.0 / (count + 4) as f32;
    for (column, row) in (-6..=6).flat_map(|column| (-8..=8).map(move |row| (column, row))) {
        let at = IVec2::new(column, row).as_vec2() * pitch;
        let swell = 0.5 + 0.5 * heading(at.distance(HUB) / 60.0 - time * 1.2).y;
        let half = pitch * (0.12 + 0.34 * swell);
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        view.quad(corners.map(|it| (at + it * half).extend(0.0)), 0.05 + 0.08 * swell);
    }
}

fn streaks(view: &mut Perspective, count: u32, time: f32) {
    for (nth, across) in (0..).zip(shares(3 * count + 6, 0.5)) {
        let (key, x) = (Key::new(nth), 480.0 * across - 240.0);
        for along in shares(3, time * (0.15 + 0.3 * key.fraction()) + key.signed()) {
            let corner =
                |right: f32, up: f32| Vec3::new(x + right, 700.0 * along - 420.0 + up, 0.0);
            let corners =
                [corner(-1.0, 0.0), corner(1.0, 0.0), corner(8.0, 140.0), corner(-8.0, 140.0)];
            view.quad(corners, 0.12);
        }
    }
}

fn orbits(view: &mut Perspective, count: u32, time: f32) {
    for turns in shares(2 * count, time * 0.12) {
        let center = around(turns, 190.0 + 30.0 * heading(time * 0.4).y);
        for radius in [150.0, 260.0] {
            view.sector(center, (radius, radius), (0.0, 1.0), 0.55);
        }
    }
}

fn rose(view: &mut Perspective, count: u32, time: f32) {
    for out in shares(9, time * 0.25) {
        curve(view, 120, 1.0 - 0.6 * out, |turns| {
            let petal = heading(TAU * (turns * count as f32 + out) + time * 0.3).y;
            around(turns, REACH * out * (1.0 + 0.22 * petal))
        });
    }
}

#[test]
fn every_attack_of_the_campaign_has_a_figure_of_its_own() {
    let mut drawn = Vec::new();
    for (stage, plan) in crate::game::Content::default().stages.iter().enumerate() {
        for attack in 0..plan.attacks().count() {
            let mut canvas = super::canvas::Canvas::default();
            canvas.area = crate::game::FIELD;
            draw(&mut Perspective::new(&mut canvas, Vec3::ONE, 1.0), stage, attack, 5.0);
            let corners: Vec<_> = canvas.corners().collect();
            assert!(corners.len() > 100 && !drawn.contains(&corners), "{stage} {attack}");
            drawn.push(corners);
        }
    }
}
