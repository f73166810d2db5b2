//! The pages, and what can be chosen on them.

use crate::{
    game::{Course, Difficulty},
    storage::Control,
    ui::Screen,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Page {
    Main,
    Difficulty(Course),
    /// The card that comes before a first game.
    Controls(Course, Difficulty),
    Stages,
    Attacks(usize),
    Scores(Course, Difficulty),
    Replays,
    Options,
    Bindings(Device),
    Pause,
    Continue,
    Over,
    /// The end of a replay.
    Watched,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Device {
    Keyboard,
    Pad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Choice {
    Open(Page),
    Back,
    /// Steps a value up, or down.
    Adjust(Stepper, bool),
    Rebind(Device, Control),
    ResetBindings(Device),
    Play(Course, Difficulty),
    Watch(Source),
    Restart,
    /// `TickInput::CONTINUE` or `TickInput::GIVE_UP`.
    Answer(u8),
    Show(Screen),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Stepper {
    /// An index into `OPTIONS`.
    Option(usize),
    ScoreCourse,
    ScoreDifficulty,
    /// Which part of a long list is shown, of this many.
    Part(usize),
}

/// Where a replay is to be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Source {
    /// With its place in that table, from 0.
    Score(Course, Difficulty, usize),
    ReplayList(usize),
    /// The run that has just ended.
    LastRun,
}

impl Page {
    /// What Escape does.
    pub fn escape(self) -> Option<Choice> {
        match self {
            Self::Continue => None,
            Self::Over | Self::Watched => Some(Choice::Show(Screen::Title)),
            _ => Some(Choice::Back),
        }
    }

    pub fn first_cursor(self) -> usize {
        if matches!(self, Self::Difficulty(_)) { Difficulty::default() as usize } else { 0 }
    }
}
