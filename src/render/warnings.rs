//! The warning line of a straight laser.

use bevy::prelude::*;

use super::{Palette, Strokes};
use crate::bullets::{Appearance, Lasers};

/// The line fades in. A band around it, as wide as the beam will be, shows how soon that comes.
pub(super) fn draw(
    lasers: Res<Lasers>,
    look: Res<Appearance>,
    palette: Res<Palette>,
    mut strokes: Strokes,
) {
    for laser in lasers.warnings() {
        let (color, due) =
            (palette[laser.style.tint()], laser.age as f32 / laser.warning.max(1) as f32);
        let mut pen = strokes.pen(look.z - 1.0);
        pen.paint(color.with_alpha(0.1 * due), 2.0 * laser.style.radius() * due);
        pen.line(laser.from, laser.to);
        pen.paint(color.with_alpha(0.4 + 0.6 * due), 1.2).line(laser.from, laser.to);
    }
}
