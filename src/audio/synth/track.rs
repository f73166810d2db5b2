//! The themes, and the file that holds each.

use super::score;
use super::song::Song;
use super::sounds::Sounds;
use super::text::{Error, Source};

/// Stages and bosses are counted from 0. Numbers past the last wrap round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Track {
    Title,
    Ending,
    Midboss,
    Stage(usize),
    Boss(usize),
}

const STAGES: usize = 6;

pub(super) const SONG_FILES: [&str; 3 + 2 * STAGES] = [
    "title.song",
    "ending.song",
    "midboss.song",
    "stage-1.song",
    "stage-2.song",
    "stage-3.song",
    "stage-4.song",
    "stage-5.song",
    "stage-6.song",
    "boss-1.song",
    "boss-2.song",
    "boss-3.song",
    "boss-4.song",
    "boss-5.song",
    "boss-6.song",
];

impl Track {
    /// The track's place in [`SONG_FILES`].
    pub(super) fn index(self) -> usize {
        match self {
            Self::Title => 0,
            Self::Ending => 1,
            Self::Midboss => 2,
            Self::Stage(stage) => 3 + stage % STAGES,
            Self::Boss(stage) => 3 + STAGES + stage % STAGES,
        }
    }
}

/// One for each of [`SONG_FILES`].
pub(super) fn load_songs() -> Result<Vec<Song>, Error> {
    let sounds = Sounds::parse(Source::embedded("instruments.sounds")?)?;
    SONG_FILES.iter().map(|file| score::parse(Source::embedded(file)?, &sounds)).collect()
}
