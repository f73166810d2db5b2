//! The behaviour of the attack under way, and what it remembers.

use bevy::prelude::*;

use crate::{bullets::Id, game::content::Behaviour};

/// The `tag` of a bullet that the attack's behaviour acts on.
pub(crate) const TAGGED: u8 = 1;

#[derive(Resource, Clone, Default)]
pub(crate) struct BehaviourState {
    pub(super) behaviour: Option<Behaviour>,
    /// Whether the attack's pattern has started. A lost game stops it, and a continue starts afresh.
    pub is_started: bool,
    /// Ticks since the pattern started. It counts on when the pattern ends and repeats.
    pub age: u32,
    /// The attack's index among the stage's `attacks()`.
    pub(super) attack: usize,
    /// Whether a table has had no room for what the behaviour made.
    pub(super) has_overflowed: bool,
    /// `Chase`: the ids in each chain, head first. Chains are independent, so any order will do.
    pub(super) chains: Vec<Vec<Id>>,
    /// `Spores`: the food in each patch of the field. Empty until the first meal.
    pub(super) food: Vec<u32>,
}

impl BehaviourState {
    pub fn new(attack: usize, behaviour: Option<Behaviour>) -> Self {
        Self { attack, behaviour, is_started: true, ..default() }
    }
}
