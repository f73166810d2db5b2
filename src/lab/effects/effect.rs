//! The list of experiments, and what the lab shows of each.

pub(crate) use crate::game::Effect;

use super::{
    blocking, branches, conflict_misses,
    definition::{Control, Definition},
    false_sharing, fragmentation, hot_cold, pages, pointer_chase, stride, working_set,
};

/// Each guess, with the ratio at which it starts to be right.
pub(super) const GUESSES: [(f64, &str); 4] =
    [(0.0, "Under 1.3×"), (1.3, "1.3× to 3×"), (3.0, "3× to 10×"), (10.0, "10× or more")];

impl Effect {
    pub const ALL: [Self; 10] = [
        Self::Stride,
        Self::WorkingSet,
        Self::PointerChase,
        Self::FalseSharing,
        Self::Branches,
        Self::HotCold,
        Self::Pages,
        Self::Fragmentation,
        Self::ConflictMisses,
        Self::Blocking,
    ];

    pub(super) fn definition(self) -> &'static Definition {
        match self {
            Self::Stride => &stride::DEFINITION,
            Self::WorkingSet => &working_set::DEFINITION,
            Self::PointerChase => &pointer_chase::DEFINITION,
            Self::FalseSharing => &false_sharing::DEFINITION,
            Self::Branches => &branches::DEFINITION,
            Self::HotCold => &hot_cold::DEFINITION,
            Self::Pages => &pages::DEFINITION,
            Self::Fragmentation => &fragmentation::DEFINITION,
            Self::ConflictMisses => &conflict_misses::DEFINITION,
            Self::Blocking => &blocking::DEFINITION,
        }
    }

    pub fn name(self) -> &'static str {
        self.definition().name
    }

    pub fn title(self) -> &'static str {
        self.definition().title
    }

    /// The explanation. It gives the answer away, so show it only after the guess.
    pub fn lesson(self) -> &'static str {
        self.definition().lesson
    }

    pub fn question(self) -> String {
        let Definition { question, variants, .. } = self.definition();
        let (slow, fast) = (variants[question.slow], variants[question.fast]);
        format!("{} How many times as long does \"{slow}\" take as \"{fast}\"?", question.scene)
    }

    /// The index of the setting that the question is about.
    pub fn asked_setting(self) -> usize {
        self.settings().partition_point(|&it| it < self.definition().question.setting)
    }

    /// Why it cannot show on a machine with so many cores.
    pub fn obstacle(self, cores: usize) -> Option<&'static str> {
        (self == Self::FalseSharing && cores < 2)
            .then_some("it needs two cores, and there is one to use")
    }

    pub fn guesses(self) -> [&'static str; GUESSES.len()] {
        GUESSES.map(|(_, text)| text)
    }

    pub fn control(self) -> Control {
        self.definition().control
    }

    /// The control's values, rising.
    pub fn settings(self) -> &'static [usize] {
        self.definition().settings
    }

    pub fn variants(self) -> &'static [&'static str] {
        self.definition().variants
    }

    /// The source code of the loops that are timed.
    pub fn source(self) -> &'static str {
        self.definition().source
    }

    /// Where a cache, or a cache line, of `bytes` falls on the control's axis. `None` if that is
    /// off the axis or has no meaning, so a caller can offer the line and every cache.
    pub fn cache_mark(self, bytes: usize) -> Option<f64> {
        let Definition { settings, bytes_per_unit, has_cache_marks, .. } = *self.definition();
        let mark = bytes as f64 / bytes_per_unit as f64;
        let axis = *settings.first()? as f64..=*settings.last()? as f64;
        (has_cache_marks && axis.contains(&mark)).then_some(mark)
    }
}
