//! The two tables that can hurt the ship, handled as one.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{GameEvent, Spore};
use crate::bullets::{Bullet, BulletCommands, Projectile, Row, Style, TableCommands, Zone};

/// The top bit of a style's tag, set once its bullet has paid for a graze.
const GRAZED: u8 = 0x80;

pub(super) fn was_grazed(style: Style) -> bool {
    style.tag() & GRAZED != 0
}

/// The tag that a pattern file gave.
pub(super) fn role(style: Style) -> u8 {
    style.tag() & !GRAZED
}

/// `look` with another role, remembering whether `old` was grazed.
pub(super) fn recast(old: Style, look: Style, role: u8) -> Style {
    look.with_tag(role | old.tag() & GRAZED)
}

/// What came of a hazard passing near the ship.
pub(super) enum Contact {
    None,
    Graze,
    Hit,
}

#[derive(SystemParam)]
pub(super) struct Hazards<'w, 's> {
    bullets: BulletCommands<'w, 's>,
    spores: TableCommands<'w, 's, Spore>,
}

impl Hazards<'_, '_> {
    pub fn now(&self) -> u32 {
        self.bullets.now()
    }

    /// Removes all within a disc, in bulk, and returns how many there were.
    pub fn cancel(&mut self, at: Vec2, radius: f32, events: &mut EventWriter<GameEvent>) -> usize {
        let zone = Zone::Disc { center: at, radius };
        let count = self.bullets.despawn_in(zone) + self.spores.despawn_in(zone);
        events.write(GameEvent::Shockwave { at, radius, count });
        count
    }

    /// Removes those that a `cancel` in the last tick could not see, because they were newborn.
    pub fn cancel_stragglers(&mut self, area: Rect) {
        self.bullets.despawn_in(Zone::Box(area));
        self.spores.despawn_in(Zone::Box(area));
    }

    pub fn each_in(&mut self, area: Rect, mut each: impl FnMut(Bullet)) {
        self.bullets.visit_in(Zone::Box(area), |row| each(row.get()));
        self.spores.visit_in(Zone::Box(area), |row| each(row.get().as_bullet()));
    }

    /// Moves them all, and asks `judge` about each that came near `watch`.
    pub fn sweep(&mut self, bounds: Rect, watch: Rect, mut judge: impl FnMut(Bullet) -> Contact) {
        self.bullets.sweep(bounds, watch, |row| settle(row, &mut judge));
        self.spores.sweep(bounds, watch, |row| settle(row, &mut judge));
    }
}

fn settle<S: Projectile>(mut row: Row<S>, judge: impl FnOnce(Bullet) -> Contact) {
    let bullet @ Bullet { style, .. } = row.get().as_bullet();
    match judge(bullet) {
        Contact::None => {}
        Contact::Graze => row.set(row.get().with_style(style.with_tag(style.tag() | GRAZED))),
        Contact::Hit => row.despawn(),
    }
}
