//! The ties between the game's bosses and the lab's experiments.

use bevy::prelude::*;

use crate::{
    game::{Content, Course, Experiment},
    lab::effects::Effect,
};

/// The experiment that is open over a paused run.
#[derive(Resource, Default)]
pub(super) struct LessonInPlay(pub Option<Effect>);

pub(super) fn effect_of(experiment: Experiment) -> Effect {
    match experiment {
        Experiment::Stride => Effect::Stride,
        Experiment::WorkingSet => Effect::WorkingSet,
        Experiment::PointerChase => Effect::PointerChase,
        Experiment::FalseSharing => Effect::FalseSharing,
        Experiment::Branches => Effect::Branches,
        Experiment::HotCold => Effect::HotCold,
        Experiment::Pages => Effect::Pages,
        Experiment::Fragmentation => Effect::Fragmentation,
    }
}

/// The name and the first attack of the boss, or else the midboss, whose experiment is `effect`.
pub(super) fn boss_of(content: &Content, effect: Effect) -> Option<(&str, Course)> {
    let stages = || content.stages[..content.campaign_len()].iter().enumerate();
    let bosses = stages().map(|(index, stage)| (index, &stage.boss, stage.midboss_attacks()));
    let midbosses = stages().filter_map(|(index, stage)| Some((index, stage.midboss.as_ref()?, 0)));
    let (stage, fight, attack) = bosses
        .chain(midbosses)
        .find(|(_, fight, _)| fight.experiment.map(effect_of) == Some(effect))?;
    Some((&fight.name, Course::Attack { stage, attack }))
}
