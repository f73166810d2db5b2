//! The themes, and the file that holds each.

/// Stages and bosses are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Track {
    Title,
    Ending,
    Midboss,
    Stage(usize),
    Boss(usize),
}

/// How many stages have an embedded theme.
const STAGES: usize = 6;
/// How many stages a user can give a theme.
const MOST_STAGES: usize = 99;

impl Track {
    pub(super) fn of_file(name: &str) -> Option<Self> {
        let index = |number: &str| (0..MOST_STAGES).find(|it| (it + 1).to_string() == number);
        let stem = name.strip_suffix(".song")?;
        match stem.split_once('-').unwrap_or((stem, "")) {
            _ if stem == "title" => Some(Self::Title),
            _ if stem == "ending" => Some(Self::Ending),
            _ if stem == "midboss" => Some(Self::Midboss),
            ("stage", number) => index(number).map(Self::Stage),
            ("boss", number) => index(number).map(Self::Boss),
            _ => None,
        }
    }

    /// The track to play if this one has no file of its own: the numbers wrap round.
    pub(super) fn stand_in(self) -> Self {
        match self {
            Self::Stage(stage) => Self::Stage(stage % STAGES),
            Self::Boss(stage) => Self::Boss(stage % STAGES),
            other => other,
        }
    }
}
