//! The pages, and what can be chosen on them.

use super::options::Entry;
use crate::{
    game::{Course, Difficulty},
    lab::effects::Effect,
    storage::{Control, Listing, ReplayList},
    ui::{Jump, Screen},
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
    /// With its place in the list.
    Replay(usize),
    /// Asks first.
    Delete(Doomed),
    /// Offers to resume a run that was cut off.
    Unfinished,
    Options,
    Assists,
    /// Asks before a campaign is thrown away.
    Restart,
    /// The lab's slide, over the paused run.
    Experiment(Effect),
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
    Jump(Jump),
    Delete(Doomed),
    Upload,
    /// With its place in the list.
    Download(usize),
    /// Whether the unfinished run is resumed, or left for good.
    Resume(bool),
    /// `TickInput::CONTINUE` or `TickInput::GIVE_UP`.
    Answer(u8),
    Show(Screen),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Stepper {
    Option(&'static Entry),
    Ship,
    ScoreCourse,
    ScoreDifficulty,
    /// Which part of a long list is shown, of this many.
    Part(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Doomed {
    /// With its place in the list.
    One(usize),
    /// Every replay that no score and no unfinished run needs.
    Unneeded,
}

impl Doomed {
    pub fn among(self, list: &ReplayList) -> impl Iterator<Item = &Listing> {
        let is_meant = move |&(index, it): &(usize, &Listing)| match self {
            Self::One(place) => index == place,
            Self::Unneeded => !it.is_needed,
        };
        list.all.iter().enumerate().filter(is_meant).map(|(_, listing)| listing)
    }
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

/// By the date in UTC, so that everyone has the same storm.
pub(super) fn todays_course() -> Course {
    let today = jiff::Timestamp::now().to_zoned(jiff::tz::TimeZone::UTC);
    Course::Daily(today.year() as u32 * 10_000 + today.month() as u32 * 100 + today.day() as u32)
}

impl Page {
    /// What Escape does.
    pub fn escape(self) -> Option<Choice> {
        match self {
            Self::Continue => None,
            Self::Unfinished => Some(Choice::Resume(false)),
            Self::Over | Self::Watched => Some(Choice::Show(Screen::Title)),
            _ => Some(Choice::Back),
        }
    }
}
