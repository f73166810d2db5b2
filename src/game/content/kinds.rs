//! The kinds of enemy, boss and behaviour. Each has code of its own, so a stage file cannot add one.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub(crate) enum EnemyKind {
    Bit,
    Byte,
    Pointer,
    Thread,
    Word,
    Mutex,
    Page,
    Daemon,
}

pub(crate) struct Traits {
    /// How many shots destroy it.
    pub health: u32,
    pub radius: f32,
    /// How many pickups of each kind it drops.
    pub power: u32,
    pub points: u32,
}

impl EnemyKind {
    pub fn traits(self) -> Traits {
        let (health, radius, power, points) = match self {
            Self::Bit => (2, 11.0, 1, 0),
            Self::Byte => (5, 13.0, 0, 1),
            Self::Pointer => (4, 12.0, 0, 1),
            Self::Thread => (10, 14.0, 1, 1),
            Self::Word => (30, 17.0, 2, 2),
            Self::Mutex => (70, 20.0, 2, 4),
            Self::Page => (120, 24.0, 4, 5),
            Self::Daemon => (260, 28.0, 5, 10),
        };
        Traits { health, radius, power, points }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub(crate) enum BossKind {
    BranchPredictor,
    Spinlock,
    PageWalker,
    Rowhammer,
    OomKiller,
    Prefetcher,
    FalseSharing,
    PointerChaser,
    ForkBomb,
    GarbageCollector,
    MemoryLeak,
}

impl BossKind {
    pub fn is_midboss(self) -> bool {
        use BossKind::*;
        matches!(self, BranchPredictor | Spinlock | PageWalker | Rowhammer | OomKiller)
    }

    pub fn has_twin(self) -> bool {
        self == Self::FalseSharing
    }

    pub fn radius(self) -> f32 {
        if self.is_midboss() || self.has_twin() { 32.0 } else { 40.0 }
    }
}

/// An effect of data locality. A boss is named for it, and the lab has an experiment on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename = "Experiment", rename_all(serialize = "kebab-case"))]
pub(crate) enum Effect {
    Stride,
    WorkingSet,
    PointerChase,
    FalseSharing,
    Branches,
    HotCold,
    Pages,
    Fragmentation,
    ConflictMisses,
    Blocking,
}

/// What is drawn behind a stage, and the shape of its currents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Place {
    #[default]
    Cells,
    Lanes,
    Ring,
    Banks,
    Platter,
    Heap,
}

/// What an attack does that BulletML cannot express.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Behaviour {
    Prefetch,
    Ricochet,
    Chase,
    Spores,
    StopTheWorld,
    MarkAndSweep,
    Compact,
}
