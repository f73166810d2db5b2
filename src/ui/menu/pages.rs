//! What each menu offers.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    options::OPTIONS,
    records::{self, Source},
};
use crate::{
    game::{Content, Course, Difficulty, Playback, Run, Stage, TickInput},
    storage::{Control, Scores, Settings, Shelf},
    ui::Screen,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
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
pub(super) enum Device {
    Keyboard,
    Pad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Open(Page),
    Back,
    /// Steps a value up, or down.
    Adjust(Dial, bool),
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
pub(super) enum Dial {
    /// An index into `OPTIONS`.
    Option(usize),
    ScoreCourse,
    ScoreDifficulty,
    /// Which part of a long list is shown, of this many.
    Sheet(usize),
}

pub(super) struct Item {
    pub label: String,
    /// Shown at the right, if it is not empty.
    pub value: String,
    pub choice: Choice,
}

fn item(label: &str, choice: Choice) -> Item {
    Item { label: label.to_owned(), value: String::new(), choice }
}

/// All that the pages are made from.
#[derive(SystemParam)]
pub(super) struct Facts<'w> {
    pub content: Res<'w, Content>,
    pub settings: Res<'w, Settings>,
    pub scores: Res<'w, Scores>,
    pub shelf: Res<'w, Shelf>,
    pub run: Option<Res<'w, Run>>,
    pub playback: Option<Res<'w, Playback>>,
}

impl Page {
    /// `sheet` chooses the part of a long list.
    pub fn items(self, sheet: usize, facts: &Facts) -> Vec<Item> {
        let open = |label: &str, page: Self| item(label, Choice::Open(page));
        let title = item("Back to the title", Choice::Show(Screen::Title));
        let mut items = match self {
            Self::Main => vec![
                open("Campaign", Self::Difficulty(Course::Campaign)),
                open("Thrash: the endless storm", Self::Difficulty(Course::Endless)),
                open("Practice", Self::Stages),
                item("Lab", Choice::Show(Screen::Lab)),
                open("Scores", Self::Scores(Course::Campaign, Difficulty::Normal)),
                open("Replays", Self::Replays),
                open("Options", Self::Options),
                item("Quit", Choice::Quit),
            ],
            Self::Difficulty(course) => difficulties(course, facts.settings.seen_controls),
            Self::Controls(course, difficulty) => {
                vec![item("Launch", Choice::Play(course, difficulty))]
            }
            Self::Stages => {
                let stages = facts.content.stages.iter().enumerate();
                let entry = |(index, it): (usize, &Stage)| Item {
                    value: it.boss.name.clone(),
                    ..open(&it.name, Self::Attacks(index))
                };
                one_sheet(stages.map(entry), sheet)
            }
            Self::Attacks(stage) => {
                let attacks = facts.content.stages[stage].attacks().enumerate();
                let attacks = attacks.map(|(attack, it)| {
                    open(&it.name, Self::Difficulty(Course::Attack { stage, attack }))
                });
                let whole = open("The whole stage", Self::Difficulty(Course::Stage(stage)));
                one_sheet([whole].into_iter().chain(attacks), sheet)
            }
            Self::Scores(course, difficulty) => {
                let dials = [
                    dial("Mode", course.name(), Dial::ScoreCourse),
                    dial("Difficulty", difficulty.name().to_owned(), Dial::ScoreDifficulty),
                ];
                let scores = one_sheet(records::scores(facts, course, difficulty), sheet);
                dials.into_iter().chain(scores).collect()
            }
            Self::Replays => one_sheet(records::replays(facts), sheet),
            Self::Options => {
                let devices = [
                    open("Keys", Self::Bindings(Device::Keyboard)),
                    open("Pad buttons", Self::Bindings(Device::Pad)),
                ];
                let dials = OPTIONS.iter().enumerate().map(|(index, it)| {
                    dial(it.name, it.value(&facts.settings), Dial::Option(index))
                });
                devices.into_iter().chain(dials).collect()
            }
            Self::Bindings(device) => bindings(device, &facts.settings),
            Self::Pause => vec![
                item("Resume", Choice::Back),
                item("Restart", Choice::Restart),
                open("Options", Self::Options),
                title,
            ],
            Self::Continue => {
                let left = facts.run.as_ref().map_or(0, |run| run.continues_left);
                vec![
                    item(&format!("Continue ({left} left)"), Choice::Answer(TickInput::CONTINUE)),
                    item("Give up", Choice::Answer(TickInput::GIVE_UP)),
                ]
            }
            Self::Over => vec![
                item("Play again", Choice::Restart),
                item("Watch the replay", Choice::Watch(Source::LastRun)),
                title,
            ],
            Self::Watched => {
                vec![item("Watch again", Choice::Restart), open("Replays", Self::Replays), title]
            }
        };
        if !matches!(self, Self::Main | Self::Pause | Self::Continue | Self::Over | Self::Watched) {
            items.push(item("Back", Choice::Back));
        }
        items
    }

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

fn dial(label: &str, value: String, dial: Dial) -> Item {
    Item { value, ..item(label, Choice::Adjust(dial, true)) }
}

/// A list that fits the window: all of a short one, or one sheet of a long one under a dial.
fn one_sheet(list: impl IntoIterator<Item = Item>, sheet: usize) -> Vec<Item> {
    const ROWS: usize = 9;
    let list: Vec<_> = list.into_iter().collect();
    if list.len() <= ROWS + 1 {
        return list;
    }
    let sheets = list.len().div_ceil(ROWS);
    let turn = dial("Page", format!("{} / {sheets}", sheet + 1), Dial::Sheet(sheets));
    [turn].into_iter().chain(list.into_iter().skip(sheet * ROWS).take(ROWS)).collect()
}

fn difficulties(course: Course, seen_controls: bool) -> Vec<Item> {
    let moods = ["a warm cache", "the intended game", "a cold start", "every access misses"];
    let entry = |(difficulty, mood): (Difficulty, &str)| {
        let card = Choice::Open(Page::Controls(course, difficulty));
        let choice = if seen_controls { Choice::Play(course, difficulty) } else { card };
        Item { value: mood.to_owned(), ..item(difficulty.name(), choice) }
    };
    Difficulty::ALL.into_iter().zip(moods).map(entry).collect()
}

fn bindings(device: Device, settings: &Settings) -> Vec<Item> {
    let entry = |control: Control| Item {
        value: match device {
            Device::Keyboard => settings.keys.describe(control),
            Device::Pad => settings.pad.describe(control),
        },
        ..item(&format!("{control:?}"), Choice::Rebind(device, control))
    };
    Control::ALL
        .map(entry)
        .into_iter()
        .chain([item("Reset", Choice::ResetBindings(device))])
        .collect()
}
