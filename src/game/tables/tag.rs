//! What the game keeps in a hostile bullet's tag: a role, and whether it has been grazed.

use crate::bullets::{Style, Tint};

/// The top bit of a style's tag, set once its bullet has paid for a graze.
const GRAZED: u8 = 0x80;

pub(crate) fn was_grazed(style: Style) -> bool {
    style.tag() & GRAZED != 0
}

pub(crate) fn grazed(style: Style) -> Style {
    style.with_tag(style.tag() | GRAZED)
}

/// The tag that a pattern file gave.
pub(crate) fn role(style: Style) -> u8 {
    style.tag() & !GRAZED
}

/// `look` with the given role, keeping whether `old` was grazed and whether it was marked.
pub(crate) fn recast(old: Style, look: Style, role: u8) -> Style {
    look.with_tag(role | old.tag() & GRAZED).with_highlight(old.is_highlighted())
}

/// The same shape and size, in another colour and role.
pub(crate) fn repaint(style: Style, tint: Tint, role: u8) -> Style {
    recast(style, style.with_tint(tint), role)
}
