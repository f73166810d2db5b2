//! The loops that are timed. The lab shows these files as they are, so they keep to 72 columns.

pub(super) mod blocking;
pub(super) mod branches;
pub(super) mod chain;
pub(super) mod conflict_misses;
pub(super) mod false_sharing;
pub(super) mod fragmentation;
pub(super) mod hot_cold;
pub(super) mod pages;
pub(super) mod pointer_chase;
pub(super) mod stride;

use super::bullet::Bullet;
