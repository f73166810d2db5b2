//! Stages, arenas and patterns: the files under `assets/`, read and checked once.

mod address;
mod arena;
mod body;
mod error;
mod figure;
mod files;
mod flaws;
mod kinds;
mod load;
mod motion;
mod number;
mod outline;
mod stage;
mod syntax;

#[cfg(test)]
pub(crate) use self::files::embedded_files;
pub(crate) use self::{
    arena::ArenaPlan,
    body::{BodyPlan, Grain, Habit, Motion, PartPlan},
    error::ContentError,
    figure::Figure,
    files::{Files, MAX_CONTENT_BYTES},
    kinds::{Behaviour, BossKind, Effect, EnemyKind, Place},
    load::Content,
    motion::Path,
    outline::{Outline, Spot},
    stage::{Attack, Fight, GarbagePlan, Stage, Wave},
};
