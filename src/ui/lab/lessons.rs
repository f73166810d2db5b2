//! The ties between the game's bosses and the lab's experiments.

use bevy::prelude::*;

use crate::{
    game::{Content, Course},
    lab::effects::Effect,
};

/// The experiment that is open over a paused run.
#[derive(Resource, Default)]
pub(crate) struct LessonInPlay(pub Option<Effect>);

/// The name and the first attack of the boss, or else the midboss, whose experiment is `effect`.
pub(super) fn boss_of(content: &Content, effect: Effect) -> Option<(&str, Course)> {
    let stages = || content.stages[..content.campaign_len()].iter().enumerate();
    let bosses = stages().map(|(index, stage)| (index, &stage.boss, stage.midboss_attacks()));
    let midbosses = stages().filter_map(|(index, stage)| Some((index, stage.midboss.as_ref()?, 0)));
    let (stage, fight, attack) =
        bosses.chain(midbosses).find(|(_, fight, _)| fight.experiment == Some(effect))?;
    Some((&fight.name, Course::Attack { stage, attack }))
}
