//! What each menu offers.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::options::OPTIONS;
use crate::{
    game::{Content, Course, Difficulty, Run},
    storage::{Control, Scores, Settings},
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
    Scores(Difficulty),
    Options,
    Bindings(Device),
    Pause,
    Continue,
    Over,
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
    Restart,
    Continue,
    GiveUp,
    Show(Screen),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dial {
    /// An index into `OPTIONS`.
    Option(usize),
    ScoreTable(Difficulty),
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
    pub run: Option<Res<'w, Run>>,
}

impl Page {
    pub fn items(self, facts: &Facts) -> Vec<Item> {
        let open = |label: &str, page: Self| item(label, Choice::Open(page));
        let title = item("Back to the title", Choice::Show(Screen::Title));
        let mut items = match self {
            Self::Main => vec![
                open("Campaign", Self::Difficulty(Course::Campaign)),
                open("Thrash: the endless storm", Self::Difficulty(Course::Endless)),
                open("Practice", Self::Stages),
                item("Lab", Choice::Show(Screen::Lab)),
                open("Scores", Self::Scores(Difficulty::Normal)),
                open("Options", Self::Options),
                item("Quit", Choice::Quit),
            ],
            Self::Difficulty(course) => difficulties(course, facts.settings.seen_controls),
            Self::Controls(course, difficulty) => {
                vec![item("Launch", Choice::Play(course, difficulty))]
            }
            Self::Stages => {
                let stages = facts.content.stages.iter().enumerate();
                stages
                    .map(|(index, it)| Item {
                        value: it.boss.name.clone(),
                        ..open(&it.name, Self::Attacks(index))
                    })
                    .collect()
            }
            Self::Attacks(stage) => {
                let attacks = facts.content.stages[stage].attacks().enumerate();
                let attacks = attacks.map(|(attack, it)| {
                    open(&it.name, Self::Difficulty(Course::Attack { stage, attack }))
                });
                [open("The whole stage", Self::Difficulty(Course::Stage(stage)))]
                    .into_iter()
                    .chain(attacks)
                    .collect()
            }
            Self::Scores(difficulty) => {
                let turn = Choice::Adjust(Dial::ScoreTable(difficulty), true);
                vec![Item { value: difficulty.name().to_owned(), ..item("Difficulty", turn) }]
            }
            Self::Options => {
                let devices = [
                    open("Keys", Self::Bindings(Device::Keyboard)),
                    open("Pad buttons", Self::Bindings(Device::Pad)),
                ];
                let dials = OPTIONS.iter().enumerate().map(|(index, it)| Item {
                    value: it.value(&facts.settings),
                    ..item(it.name, Choice::Adjust(Dial::Option(index), true))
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
                    item(&format!("Continue ({left} left)"), Choice::Continue),
                    item("Give up", Choice::GiveUp),
                ]
            }
            Self::Over => vec![item("Play again", Choice::Restart), title],
        };
        if !matches!(self, Self::Main | Self::Pause | Self::Continue | Self::Over) {
            items.push(item("Back", Choice::Back));
        }
        items
    }

    /// What Escape does.
    pub fn escape(self) -> Option<Choice> {
        match self {
            Self::Continue => None,
            Self::Over => Some(Choice::Show(Screen::Title)),
            _ => Some(Choice::Back),
        }
    }

    pub fn first_cursor(self) -> usize {
        if matches!(self, Self::Difficulty(_)) { Difficulty::default() as usize } else { 0 }
    }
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
