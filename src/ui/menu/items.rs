//! What each menu offers.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    options::OPTIONS,
    page::{Choice, Device, Page, Source, Stepper},
};
use crate::{
    game::{Content, Course, Difficulty, Playback, Run, Score, Stage, Stats, Stock, TickInput},
    storage::{Control, ReplayList, Scores, Settings, local_time},
    ui::Screen,
    units::{grouped, minutes},
};

pub(in crate::ui) struct Item {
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
pub(in crate::ui) struct PageData<'w> {
    pub content: Res<'w, Content>,
    pub settings: Res<'w, Settings>,
    pub scores: Res<'w, Scores>,
    pub replay_list: Res<'w, ReplayList>,
    pub run: Option<Res<'w, Run>>,
    pub stock: Option<Res<'w, Stock>>,
    pub score: Option<Res<'w, Score>>,
    pub stats: Option<Res<'w, Stats>>,
    pub playback: Option<Res<'w, Playback>>,
}

impl Page {
    /// `part` chooses the part of a long list.
    pub fn items(self, part: usize, data: &PageData) -> Vec<Item> {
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
            Self::Difficulty(course) => difficulties(course, data.settings.seen_controls),
            Self::Controls(course, difficulty) => {
                vec![item("Launch", Choice::Play(course, difficulty))]
            }
            Self::Stages => {
                let stages = data.content.stages.iter().enumerate();
                let entry = |(index, it): (usize, &Stage)| Item {
                    value: it.boss.name.clone(),
                    ..open(&it.name, Self::Attacks(index))
                };
                one_part(stages.map(entry), part)
            }
            Self::Attacks(stage) => {
                let attacks = data.content.stages[stage].attacks().enumerate();
                let attacks = attacks.map(|(attack, it)| {
                    open(&it.name, Self::Difficulty(Course::Attack { stage, attack }))
                });
                let whole = open("The whole stage", Self::Difficulty(Course::Stage(stage)));
                one_part([whole].into_iter().chain(attacks), part)
            }
            Self::Scores(course, difficulty) => {
                let steppers = [
                    stepper("Mode", course.name(), Stepper::ScoreCourse),
                    stepper("Difficulty", difficulty.name().to_owned(), Stepper::ScoreDifficulty),
                ];
                let scores = one_part(scores(data, course, difficulty), part);
                steppers.into_iter().chain(scores).collect()
            }
            Self::Replays => one_part(replays(data), part),
            Self::Options => {
                let devices = [
                    open("Keys", Self::Bindings(Device::Keyboard)),
                    open("Pad buttons", Self::Bindings(Device::Pad)),
                ];
                let steppers = OPTIONS.iter().enumerate().map(|(index, it)| {
                    stepper(it.name, it.value(&data.settings), Stepper::Option(index))
                });
                devices.into_iter().chain(steppers).collect()
            }
            Self::Bindings(device) => bindings(device, &data.settings),
            Self::Pause => vec![
                item("Resume", Choice::Back),
                item("Restart", Choice::Restart),
                open("Options", Self::Options),
                title,
            ],
            Self::Continue => {
                let left = data.stock.as_ref().map_or(0, |stock| stock.continues);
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
}

fn stepper(label: &str, value: String, stepper: Stepper) -> Item {
    Item { value, ..item(label, Choice::Adjust(stepper, true)) }
}

/// A list that fits the window: all of a short one, or one part of a long one under a stepper.
fn one_part(list: impl IntoIterator<Item = Item>, part: usize) -> Vec<Item> {
    const ROWS: usize = 9;
    let list: Vec<_> = list.into_iter().collect();
    if list.len() <= ROWS + 1 {
        return list;
    }
    let parts = list.len().div_ceil(ROWS);
    let turn = stepper("Page", format!("{} / {parts}", part + 1), Stepper::Part(parts));
    [turn].into_iter().chain(list.into_iter().skip(part * ROWS).take(ROWS)).collect()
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

fn scores(data: &PageData, course: Course, difficulty: Difficulty) -> Vec<Item> {
    let places = data.scores.table(course, difficulty).enumerate();
    places
        .map(|(place, score)| {
            let length = if score.cleared { "cleared".to_owned() } else { minutes(score.ticks) };
            Item {
                label: format!("{}.  {}", place + 1, grouped(score.points)),
                value: format!("{length}  {}", local_time(score.played_at, "%Y-%m-%d")),
                choice: Choice::Watch(Source::Score(course, difficulty, place)),
            }
        })
        .collect()
}

fn replays(data: &PageData) -> Vec<Item> {
    let listings = data.replay_list.0.iter().enumerate();
    listings
        .map(|(index, listing)| {
            let (label, value) = match listing.header {
                Some(header) => (
                    format!("{}, {}", header.setup.course.name(), header.setup.difficulty.name()),
                    format!(
                        "{}  {}",
                        grouped(header.summary.score),
                        local_time(header.played_at, "%b %d %H:%M")
                    ),
                ),
                None => {
                    let name = listing.path.file_stem().unwrap_or_default();
                    (name.display().to_string(), "unreadable".to_owned())
                }
            };
            Item { label, value, choice: Choice::Watch(Source::ReplayList(index)) }
        })
        .collect()
}
