//! Every song and every effect, read and checked.

use super::effect::{self, Entry};
use super::files::{EFFECTS, INSTRUMENTS, MusicFiles};
use super::score;
use super::sequencer::first_crowded_bar;
use super::song::Song;
use super::sounds::{Sound, Sounds};
use super::text::{Error, Source};
use super::track::Track;

pub(crate) struct Music {
    pub(super) songs: Vec<(Track, Song)>,
    /// One for each of [`effect::EFFECTS`].
    pub(super) effects: Vec<Sound>,
}

impl Default for Music {
    fn default() -> Self {
        Self::load(&MusicFiles::default()).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl Music {
    pub(crate) fn load(files: &MusicFiles) -> Result<Self, Error> {
        let (instruments, mut songs) = (Sounds::parse(files.source(INSTRUMENTS))?, Vec::new());
        for name in files.names() {
            let Some(track) = Track::of_file(name) else { continue };
            let (source, blame) = (files.source(name), |error| files.blame(name, error));
            let song = score::parse(source, &instruments).map_err(blame)?;
            // The check is slow, so it is skipped for the embedded songs, which a test checks.
            if files.is_custom() {
                check_room(&song, source).map_err(blame)?;
            }
            songs.push((track, song));
        }
        let source = files.source(EFFECTS);
        let sounds = Sounds::parse(source)?;
        let find = |it: &Entry| {
            sounds.get(it.name).cloned().map_err(|cause| Error::of_file(source.file, cause))
        };
        Ok(Self { songs, effects: effect::EFFECTS.iter().map(find).collect::<Result<_, _>>()? })
    }
}

/// Blames the `play` line of the first bar in which the sequencer would have to leave a note out.
fn check_room(song: &Song, source: Source) -> Result<(), Error> {
    let Some((bar, cause)) = first_crowded_bar(song) else { return Ok(()) };
    let (crowded, mut played) = (song.section_at(bar), 0);
    source.read(|words| {
        played += usize::from(words[0] == "play");
        match played > crowded {
            true => Err(format!("bar {}: {cause}", 1 + bar - song.sections[crowded].first_bar)),
            false => Ok(()),
        }
    })
}
