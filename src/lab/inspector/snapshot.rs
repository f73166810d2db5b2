//! What the inspector shows of a table.

use bevy::math::Vec2;

use crate::bullets::{Bullet, Shape, Style, Tint};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RowView {
    /// A letter, kept in the style's tag, by which the eye can follow a bullet.
    pub name: char,
    pub bullet: Bullet,
    pub id: Option<String>,
    /// Whether the buffer holds a despawn for it.
    pub is_despawned: bool,
}

impl RowView {
    pub(super) fn plain(bullet: Bullet) -> Self {
        Self { name: char::from(bullet.style.tag()), bullet, id: None, is_despawned: false }
    }
}

/// The state after one phase, which is also the state before the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    pub title: &'static str,
    pub explanation: String,
    pub rows: Vec<RowView>,
    pub pending: Vec<RowView>,
    /// Each id that was handed out, and where the map says it is.
    pub id_map: Vec<(String, String)>,
}

/// The `serial`th bullet. Its numbers are small and whole, so that they read well.
pub(super) fn specimen(serial: u32, now: u32, life: u32) -> Bullet {
    let style = Style::new(Shape::Orb, Tint::Cyan, 1.0).with_tag(b'A' + (serial % 26) as u8);
    let position = Vec2::new((serial % 12 * 10) as f32, 0.0);
    Bullet::new(now, position, Vec2::new((1 + serial % 3) as f32, 0.0), style).lasting(life)
}
