//! Plays a song round and round.
//!
//! Only the position wraps at the loop point. Voices and echoes ring on across it, so it is a
//! bar line like any other.

use super::Frame;
use super::echo::Echo;
use super::song::{Part, Song};
use super::voice::Voices;

/// Room for every part to start a note while its last one is still being released.
const VOICES_PER_BUS: usize = 16;

/// A dotted eighth, which falls between the notes instead of on them.
const ECHO_STEPS: usize = 3;

pub(super) struct Sequencer {
    /// Frames from the start of the song.
    position: usize,
    /// The index of the first cue at or after `position`.
    next_cue: usize,
    /// Bass and drums stay dry, because an echo blurs the beat.
    dry: Voices,
    echoed: Voices,
    echo: Echo,
}

impl Sequencer {
    pub(super) fn new() -> Self {
        Self {
            position: 0,
            next_cue: 0,
            dry: Voices::with_room_for(VOICES_PER_BUS),
            echoed: Voices::with_room_for(VOICES_PER_BUS),
            echo: Echo::new(),
        }
    }

    pub(super) fn rewind(&mut self) {
        (self.position, self.next_cue) = (0, 0);
        self.dry.clear();
        self.echoed.clear();
        self.echo.clear();
    }

    /// `song` must stay the same until the next rewind.
    pub(super) fn next_frame(&mut self, song: &Song) -> Frame {
        while let Some(cue) = song.cues.get(self.next_cue).filter(|c| c.frame == self.position) {
            match cue.part {
                Part::Melody | Part::Harmony => self.echoed.start(cue.tone),
                Part::Bass | Part::Drums => self.dry.start(cue.tone),
            }
            self.next_cue += 1;
        }
        self.position += 1;
        if self.position == song.length {
            (self.position, self.next_cue) = (0, 0);
        }
        let dry = self.dry.next_frame();
        let wet = self.echo.process(self.echoed.next_frame(), ECHO_STEPS * song.frames_per_step);
        [dry[0] + wet[0], dry[1] + wet[1]]
    }
}
