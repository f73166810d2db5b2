//! The logo: specks that leave the storm, and then run along the strokes of its letters.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Color32, Painter, Pos2, vec2};

use crate::{
    bullets::{Key, heading},
    ui::theme,
};

const SPECKS_PER_UNIT: f32 = 44.0;
/// Each letter is two units wide and three high.
const LETTER_PITCH: f32 = 2.9;
const GATHERING_SECONDS: f32 = 1.6;

type Strokes = &'static [&'static [[f32; 2]]];

const C: Strokes = &[&[[2.0, 3.0], [0.6, 3.0], [0.0, 2.4], [0.0, 0.6], [0.6, 0.0], [2.0, 0.0]]];
const LETTERS: [Strokes; 10] = [
    C,
    &[&[[0.0, 0.0], [0.0, 2.4], [0.6, 3.0], [2.0, 3.0], [2.0, 0.0]], &[[0.0, 1.3], [2.0, 1.3]]],
    C,
    &[&[[0.0, 0.0], [0.0, 3.0]], &[[0.0, 1.5], [2.0, 1.5]], &[[2.0, 3.0], [2.0, 0.0]]],
    &[&[[2.0, 3.0], [0.0, 3.0], [0.0, 0.0], [2.0, 0.0]], &[[0.0, 1.5], [1.6, 1.5]]],
    &[&[
        [2.0, 3.0],
        [0.5, 3.0],
        [0.0, 2.5],
        [0.0, 1.5],
        [2.0, 1.5],
        [2.0, 0.5],
        [1.5, 0.0],
        [0.0, 0.0],
    ]],
    &[&[[-0.1, 3.0], [2.1, 3.0]], &[[1.0, 3.0], [1.0, 0.0]]],
    &[&[[0.6, 3.0], [0.0, 2.4], [0.0, 0.0], [1.4, 0.0], [2.0, 0.6], [2.0, 3.0], [0.6, 3.0]]],
    &[&[[0.0, 0.0], [0.0, 3.0], [1.5, 3.0], [2.0, 2.5], [2.0, 1.4], [0.6, 1.4], [2.0, 0.0]]],
    &[&[[0.0, 0.0], [0.0, 3.0], [1.1, 1.5], [2.2, 3.0], [2.2, 0.0]]],
];

/// Paints the logo in `area`, as it is `seconds` after the specks set out from around `storm`.
pub(super) fn paint(painter: &Painter, area: egui::Rect, storm: Pos2, seconds: f32) {
    let unit = area.width() / (LETTER_PITCH * LETTERS.len() as f32);
    let (mut mesh, mut serial) = (egui::Mesh::default(), 0);
    for (nth, letter) in LETTERS.into_iter().enumerate() {
        for piece in letter.iter().flat_map(|stroke| stroke.windows(2)) {
            let [from, to] =
                [piece[0], piece[1]].map(|it| Vec2::from(it) + Vec2::X * nth as f32 * LETTER_PITCH);
            for _ in 0..(from.distance(to) * SPECKS_PER_UNIT) as u32 {
                serial += 1;
                let (key, ahead) = (Key::new(serial), (to - from).normalize());
                let along = (key.fraction()
                    + seconds * (0.3 + 0.5 * key.child(1).fraction()) / from.distance(to))
                .fract();
                let at = from.lerp(to, along)
                    + ahead.perp() * 0.24 * key.child(2).signed()
                    + ahead * 0.15 * key.child(6).signed();
                let home = area.left_center() + vec2(at.x + 0.14 * at.y, 1.5 - at.y) * unit;

                let away = (1.0 - seconds / (GATHERING_SECONDS * (0.5 + key.child(3).fraction())))
                    .max(0.0)
                    .powi(2);
                let orbit = heading(6.3 * key.child(4).fraction() + 2.0 * seconds)
                    * 280.0
                    * key.child(5).fraction();
                let color = if nth < 5 { theme::CYAN } else { theme::GOLD }
                    .lerp_to_gamma(Color32::WHITE, key.child(7).fraction().powi(4));
                let (middle, first) =
                    (home.lerp(storm + vec2(orbit.x, orbit.y), away), mesh.vertices.len() as u32);
                // A triangle that points the way it is going.
                let (long, wide) =
                    (vec2(ahead.x, -ahead.y) * unit * 0.2, vec2(ahead.y, ahead.x) * unit * 0.06);
                [middle + long, middle - long + wide, middle - long - wide]
                    .into_iter()
                    .for_each(|it| mesh.colored_vertex(it, color));
                mesh.add_triangle(first, first + 1, first + 2);
            }
        }
    }
    painter.add(mesh);
}
