//! What makes up an experiment.

use super::race::Finish;
use crate::units::binary_size;

pub(super) struct Definition {
    pub name: &'static str,
    pub title: &'static str,
    pub lesson: &'static str,
    pub question: Question,
    pub control: Control,
    pub settings: &'static [usize],
    /// A point's `bytes` is its setting times this.
    pub bytes_per_unit: usize,
    /// Whether `bytes` can be set against the size of a cache or of a line.
    pub has_cache_marks: bool,
    pub variants: &'static [&'static str],
    pub source: &'static str,
    /// Runs the experiment at one setting, and gives results in the order of `variants`.
    pub run: fn(usize) -> Vec<Finish>,
}

/// What the user is asked to guess: how many times as long one variant takes as another.
pub(super) struct Question {
    /// The description of the set-up, which the question itself follows.
    pub scene: &'static str,
    pub setting: usize,
    /// `slow` and `fast` are indices into `variants`.
    pub slow: usize,
    pub fast: usize,
    /// A likely reason, for a machine on which the effect does not show.
    pub if_absent: &'static str,
}

/// The one thing that an experiment varies.
#[derive(Clone, Copy)]
pub(crate) struct Control {
    pub label: &'static str,
    /// Prints a setting with its unit.
    pub print: fn(usize) -> String,
    /// Whether the settings grow by factors, and so belong on a logarithmic axis.
    pub logarithmic: bool,
}

impl Control {
    pub(super) const fn bytes(label: &'static str) -> Self {
        Self { label, print: binary_size, logarithmic: true }
    }

    pub(super) const fn count(label: &'static str) -> Self {
        Self { label, print: |count| count.to_string(), logarithmic: true }
    }

    pub(super) const fn percent(label: &'static str) -> Self {
        Self { label, print: |percent| format!("{percent}%"), logarithmic: false }
    }
}

/// `first`, twice that, and so on.
pub(super) const fn doublings<const N: usize>(first: usize) -> [usize; N] {
    let mut settings = [first; N];
    let mut index = 0;
    while index < N {
        settings[index] <<= index;
        index += 1;
    }
    settings
}
