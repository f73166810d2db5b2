//! The colour of each stage's enemies and of the edge of its field.

use crate::{bullets::Tint, game::Run};

pub(super) fn stage_tint(run: &Run) -> Tint {
    [Tint::Cyan, Tint::Green, Tint::Violet, Tint::Orange, Tint::Red][run.stage % 5]
}
