//! False Sharing's bullets change sides at the wall, once.

use super::state::TAGGED;
use crate::{
    bullets::{Bullet, BulletCommands, Tint},
    game::{
        FIELD,
        tables::tag::{repaint, role},
    },
};

pub(super) fn bounce(mut bullets: BulletCommands) {
    bullets.visit(|mut row| {
        let bullet = row.get();
        if role(bullet.style) == TAGGED && bullet.x.abs() > FIELD.max.x {
            let tint = if bullet.x > 0.0 { Tint::Orange } else { Tint::Magenta };
            row.set(Bullet { vx: -bullet.vx, style: repaint(bullet.style, tint, 0), ..bullet });
        }
    });
}
