//! What each menu offers.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    options::{ASSISTS, Entry, options},
    page::{Choice, Device, Page, Source, Stepper, ToDelete},
};
use crate::{
    game::{
        Attack, Content, Course, Difficulty, Marks, Playback, Rules, Run, RunSetup, Score, Stage,
        Stats, Stock, TickInput, Tide, Upgrades,
    },
    platform::IS_BROWSER,
    storage::{
        Control, HighScore, History, Listing, ReplayList, Scores, Settings, UnfinishedRuns,
        local_time,
    },
    ui::{
        Screen, TimeJump,
        input::key_names::{KeyNames, short_name},
        play::runs::{LastPlayed, Resuming, SEEK_TICKS, TakenOver, may_rewind},
    },
    units::{grouped, minutes, short_count},
};

#[derive(Clone)]
pub(crate) struct Item {
    pub label: String,
    /// Shown at the right, if it is not empty.
    pub value: String,
    pub choice: Choice,
}

fn item(label: &str, choice: Choice) -> Item {
    Item { label: label.to_owned(), value: String::new(), choice }
}

/// The resources that the menu pages are built from.
#[derive(SystemParam)]
pub(crate) struct PageData<'w> {
    pub content: Res<'w, Content>,
    pub settings: Res<'w, Settings>,
    pub scores: Res<'w, Scores>,
    pub history: Res<'w, History>,
    pub replay_list: Res<'w, ReplayList>,
    pub unfinished: Res<'w, UnfinishedRuns>,
    pub key_names: Res<'w, KeyNames>,
    pub run: Option<Res<'w, Run>>,
    pub stock: Option<Res<'w, Stock>>,
    pub score: Option<Res<'w, Score>>,
    pub stats: Option<Res<'w, Stats>>,
    pub upgrades: Option<Res<'w, Upgrades>>,
    pub tide: Option<Res<'w, Tide>>,
    pub taken_over: Option<Res<'w, TakenOver>>,
    pub playback: Option<Res<'w, Playback>>,
    pub resuming: Option<Res<'w, Resuming>>,
    last_played: Option<Res<'w, LastPlayed>>,
}

impl PageData<'_> {
    fn is_extra_open(&self) -> bool {
        self.scores.has_cleared_campaign() && self.content.stages.iter().any(|stage| stage.extra)
    }

    /// The page of scores for what was played last.
    fn latest_scores(&self) -> Page {
        let played = self.last_played.as_ref().map(|it| (it.0.course, it.0.difficulty));
        let scored = || self.scores.latest().map(|it| (it.course, it.difficulty));
        let (course, difficulty) =
            played.or_else(scored).unwrap_or((Course::Campaign, self.settings.difficulty));
        Page::Scores(course, difficulty)
    }

    /// The index of the cut-off run that is shown on this part of `Page::Unfinished`.
    pub(super) fn unfinished_in(&self, part: usize) -> usize {
        part.min(self.unfinished.0.len().saturating_sub(1))
    }

    pub fn bound_to(&self, device: Device, control: Control) -> Vec<String> {
        match device {
            Device::Keyboard => {
                self.settings.keys.of(control).iter().map(|&it| self.key_names.name(it)).collect()
            }
            Device::Pad => self.settings.pad.of(control).iter().map(short_name).collect(),
        }
    }
}

impl Page {
    /// `part` chooses the part of a long list.
    pub fn items(self, part: usize, data: &PageData) -> Vec<Item> {
        let open = |label: &str, page: Self| item(label, Choice::Open(page));
        let title = item("Back to the title", Choice::Show(Screen::Title));
        let mut items = match self {
            Self::Main => [
                Item {
                    value: data.unfinished.0.first().map(|it| it.title.clone()).unwrap_or_default(),
                    ..open("Cut-off run", Self::Unfinished)
                },
                open("Swarm", Self::Arenas),
                open("Campaign", Self::Difficulty(Course::Campaign)),
                open("Extra stage", Self::Difficulty(Course::Extra)),
                open("Thrash: the endless storm", Self::Difficulty(Course::Endless)),
                Item {
                    value: Course::todays_daily().date().unwrap_or_default(),
                    ..open("Daily Thrash", Self::Difficulty(Course::todays_daily()))
                },
                open("Practice", Self::Stages),
                item("Lab", Choice::Show(Screen::Lab)),
                open("Scores", data.latest_scores()),
                open("Replays", Self::Replays),
                open("Options", Self::Options),
                item("Quit", Choice::Quit),
            ]
            .into_iter()
            .filter(|it| match it.choice {
                Choice::Open(Self::Unfinished) => !data.unfinished.0.is_empty(),
                Choice::Open(Self::Difficulty(Course::Extra)) => data.is_extra_open(),
                _ => true,
            })
            .collect(),
            Self::Difficulty(course) => {
                let ship = stepper("Ship", data.settings.ship.name.to_owned(), Stepper::Ship);
                difficulties(course.as_of_today(), data).into_iter().chain([ship]).collect()
            }
            Self::Controls(course, difficulty) => {
                vec![item("Launch", Choice::Play(course, difficulty))]
            }
            Self::Arenas => arenas(data, part),
            Self::Upgrade => {
                let offer = data.upgrades.iter().flat_map(|it| it.offer).flatten();
                return offer
                    .zip(TickInput::PICKS)
                    .map(|(it, pick)| item(it.name(), Choice::Answer(pick)))
                    .collect();
            }
            Self::Stages => {
                let stages = data
                    .content
                    .stages
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| !it.extra || data.is_extra_open());
                let entry = |(index, it): (usize, &Stage)| Item {
                    value: it.boss.name.clone(),
                    ..open(&it.name, Self::Attacks(index))
                };
                one_part(stages.map(entry), part)
            }
            Self::Attacks(stage) => {
                let attacks = data.content.stages[stage].attacks().enumerate();
                let attacks = attacks.map(|(attack, it)| Item {
                    value: history(data, it, data.settings.difficulty)
                        .unwrap_or("untried".to_owned()),
                    ..open(&it.name, Self::Difficulty(Course::Attack { stage, attack }))
                });
                let whole = open("The whole stage", Self::Difficulty(Course::Stage(stage)));
                one_part([whole].into_iter().chain(attacks), part)
            }
            Self::Scores(course, difficulty) => {
                let steppers = [
                    stepper("Mode", course.name(), Stepper::ScoreCourse),
                    stepper("Difficulty", difficulty.name().to_owned(), Stepper::ScoreDifficulty),
                ];
                steppers.into_iter().chain(scores(data, course, difficulty, part)).collect()
            }
            Self::Replays => replays(data, part),
            Self::Replay(index) => vec![
                item("Watch", Choice::Watch(Source::ReplayList(index))),
                item("Download", Choice::Download(index)),
                open("Delete", Self::Delete(ToDelete::One(index))),
            ],
            Self::Delete(to_delete) => {
                return vec![item("Keep", Choice::Back), item("Delete", Choice::Delete(to_delete))];
            }
            Self::Unfinished => {
                let (count, place) = (data.unfinished.0.len(), data.unfinished_in(part));
                let answers = [
                    item("Resume the run", Choice::Resume(place)),
                    item("Discard it", Choice::Discard(place)),
                ];
                let turn = stepper("Run", format!("{} / {count}", place + 1), Stepper::Part(count));
                let mut items: Vec<_> = answers.into_iter().filter(|_| count > 0).collect();
                items.extend((count > 1).then_some(turn));
                items.push(item(if count > 0 { "Decide later" } else { "Back" }, Choice::Back));
                return items;
            }
            Self::Options => {
                let pages = [
                    open("Keys", Self::Bindings(Device::Keyboard)),
                    open("Pad buttons", Self::Bindings(Device::Pad)),
                    open("Assists", Self::Assists),
                ];
                pages.into_iter().chain(options().map(|it| option(it, data))).collect()
            }
            Self::Assists => ASSISTS.iter().map(|it| option(it, data)).collect(),
            Self::Restart => {
                return vec![item("Keep playing", Choice::Back), item("Restart", Choice::Restart)];
            }
            Self::Experiment(_) => Vec::new(),
            Self::Bindings(device) => bindings(device, data),
            Self::Pause if data.resuming.is_some() => {
                vec![item("Go on catching up", Choice::Back), open("Options", Self::Options), title]
            }
            Self::Pause => {
                let is_campaign = data.playback.is_none()
                    && data.taken_over.is_none()
                    && data.run.as_ref().is_some_and(|it| it.setup.course == Course::Campaign);
                let restart = if is_campaign {
                    open("Restart", Self::Restart)
                } else {
                    again("Restart", data)
                };
                let first = [item("Resume", Choice::Back)].into_iter().chain(experiment(data));
                first
                    .chain([restart])
                    .chain(practice(data))
                    .chain(go_to_stage(data))
                    .chain([open("Options", Self::Options), title])
                    .collect()
            }
            Self::Continue => {
                let left = data.stock.as_ref().map_or(0, |stock| stock.continues);
                vec![
                    item(&format!("Continue ({left} left)"), Choice::Answer(TickInput::CONTINUE)),
                    item("Give up", Choice::Answer(TickInput::GIVE_UP)),
                ]
            }
            Self::Over => {
                let first = next_attack(data).into_iter().chain([again("Play again", data)]);
                let last = [item("Watch the replay", Choice::Watch(Source::LastRun)), title];
                first.chain(practice(data)).chain(experiment(data)).chain(last).collect()
            }
            Self::Watched => {
                let played = data.playback.as_ref().map_or(0, |it| it.played);
                let back = Choice::TimeJump(TimeJump::To(played.saturating_sub(SEEK_TICKS)));
                let first = [item("Watch again", Choice::Restart), item("Back ten seconds", back)];
                let last = [open("Replays", Self::Replays), title];
                first.into_iter().chain(go_to_stage(data)).chain(last).collect()
            }
            Self::ReplayStages => {
                let later =
                    data.playback.iter().flat_map(|it| it.replay.recording.openable_stages());
                let entry = |(stage, tick): (usize, usize)| Item {
                    value: minutes(tick as u32),
                    ..item(&data.content.stages[stage].name, Choice::TimeJump(TimeJump::To(tick)))
                };
                one_part(
                    [(0, 0)].into_iter().chain(later.map(|it| (it.stage, it.tick))).map(entry),
                    part,
                )
            }
        };
        items.retain(|it| applies_here(it.choice));
        if !matches!(self, Self::Main | Self::Pause | Self::Continue | Self::Over | Self::Watched) {
            items.push(item("Back", Choice::Back));
        }
        items
    }
}

/// A browser cannot quit, and only a browser needs uploads and downloads.
fn applies_here(choice: Choice) -> bool {
    match choice {
        Choice::Upload | Choice::Download(_) => IS_BROWSER,
        Choice::Quit => !IS_BROWSER,
        _ => true,
    }
}

/// The item for `Start::Again`. It says what will start, if that differs from what was played.
fn again(label: &str, data: &PageData) -> Item {
    if data.taken_over.is_some() {
        return item("Back to the replay", Choice::Restart);
    }
    let played = data.run.as_ref().filter(|_| data.playback.is_none());
    let today = played.and_then(|run| run.setup.course.as_of_today().dated_kind());
    Item {
        value: today.map(|(kind, date)| format!("the {kind} of {date}")).unwrap_or_default(),
        ..item(label, Choice::Restart)
    }
}

fn option(entry: &'static Entry, data: &PageData) -> Item {
    stepper(entry.name, entry.value(&data.settings), Stepper::Option(entry))
}

fn history(data: &PageData, attack: &Attack, difficulty: Difficulty) -> Option<String> {
    let record = data.history.of(&attack.name, data.settings.ship, difficulty)?;
    let counts = format!("{} / {}", record.clears, record.tries);
    Some(match (record.assisted, record.unassisted_best()) {
        (true, Some(clean)) if clean < record.best => {
            format!("{counts}   {}, assisted {}", grouped(clean), grouped(record.best))
        }
        (true, _) => format!("assisted   {counts}   {}", grouped(record.best)),
        (false, _) => format!("{counts}   {}", grouped(record.best)),
    })
}

/// The best score with no mark such as "assisted", and then any higher score that has one.
fn bests(data: &PageData, course: Course, difficulty: Difficulty) -> Option<String> {
    let best = |marks| data.scores.best(RunSetup { course, difficulty, marks, ..default() });
    let highest = best(Marks { assisted: true, continued: true, edited: false })?;
    let labelled = |it: &HighScore| {
        it.marks().names().fold(grouped(it.points), |all, mark| format!("{all} {mark}"))
    };
    let mut bests: Vec<_> = best(default()).into_iter().chain([highest]).map(labelled).collect();
    bests.dedup();
    Some(format!("best {}", bests.join(", or ")))
}

/// The item that opens the experiment of the boss which was beaten last.
fn experiment(data: &PageData) -> Option<Item> {
    let effect = data.stats.as_ref()?.experiment?;
    Some(Item {
        value: effect.name().to_owned(),
        ..item("Its experiment", Choice::Open(Page::Experiment(effect)))
    })
}

fn go_to_stage(data: &PageData) -> Option<Item> {
    data.playback.as_ref()?.replay.recording.openable_stages().next()?;
    Some(item("Go to a stage", Choice::Open(Page::ReplayStages)))
}

fn practice(data: &PageData) -> Vec<Item> {
    let Some(run) = data.run.as_ref().filter(|_| data.playback.is_none()) else {
        return Vec::new();
    };
    let rewind = (may_rewind(run) && !run.is_cleared())
        .then(|| item("Rewind", Choice::TimeJump(TimeJump::Rewind)));
    let list = (!run.setup.course.is_ranked() && data.taken_over.is_none())
        .then(|| item("Back to the list", Choice::Open(Page::Attacks(run.stage))));
    rewind.into_iter().chain(list).collect()
}

/// The item that follows a cleared practice attack with the next, which may be in the next stage.
fn next_attack(data: &PageData) -> Option<Item> {
    let run = data.run.as_ref().filter(|run| run.is_cleared() && data.taken_over.is_none())?;
    let Course::Attack { attack, .. } = run.setup.course else { return None };
    let (stages, stage) = (&data.content.stages, run.stage);
    let (stage, attack) = if attack + 1 < stages[stage].attacks().count() {
        (stage, attack + 1)
    } else {
        (stage + 1, 0)
    };
    let next = stages.get(stage).filter(|it| stage == run.stage || !it.extra)?.attack(attack);
    let play = Choice::Play(Course::Attack { stage, attack }, run.setup.difficulty);
    Some(Item { value: next.name.clone(), ..item("Next attack", play) })
}

fn stepper(label: &str, value: String, stepper: Stepper) -> Item {
    Item { value, ..item(label, Choice::Adjust(stepper, true)) }
}

fn one_part(list: impl IntoIterator<Item = Item>, part: usize) -> Vec<Item> {
    let list: Vec<_> = list.into_iter().collect();
    part_of(list.len(), |index| list[index].clone(), part)
}

/// A list that fits the window: all of a short one, or one part of a long one under a stepper.
fn part_of(len: usize, item: impl Fn(usize) -> Item, part: usize) -> Vec<Item> {
    const ROWS: usize = 9;
    if len <= ROWS + 1 {
        return (0..len).map(item).collect();
    }
    let parts = len.div_ceil(ROWS);
    let part = part.min(parts - 1);
    let turn = stepper("Page", format!("{} / {parts}", part + 1), Stepper::Part(parts));
    [turn].into_iter().chain((part * ROWS..len).take(ROWS).map(item)).collect()
}

/// In a browser, and with few cores, the smallest arena comes first.
fn arenas(data: &PageData, part: usize) -> Vec<Item> {
    let mut arenas = Vec::from_iter(data.content.arenas.iter().enumerate());
    if IS_BROWSER || bevy::tasks::available_parallelism() < 4 {
        let smallest = arenas.iter().min_by_key(|it| it.1.most_units.get()).map_or(0, |it| it.0);
        arenas.sort_by_key(|it| it.0 != smallest);
    }
    let open = |label: &str, value, course| Item {
        value,
        ..item(label, Choice::Open(Page::Difficulty(course)))
    };
    let entries = arenas.into_iter().map(|(index, it)| {
        let size = format!("up to {} units", short_count(it.most_units.get() as usize));
        open(&it.name, size, Course::Swarm(index))
    });
    let daily = Course::todays_swarm();
    let today = daily.arena(&data.content).map(|it| open("Daily Swarm", it.name.clone(), daily));
    one_part(entries.chain(today), part)
}

fn difficulties(course: Course, data: &PageData) -> Vec<Item> {
    let moods = ["a warm cache", "the intended game", "a cold start", "every access misses"];
    let entry = |(difficulty, mood): (Difficulty, &str)| {
        let card = Choice::Open(Page::Controls(course, difficulty));
        let choice =
            if data.settings.seen_controls { Choice::Play(course, difficulty) } else { card };
        let past = match course {
            Course::Attack { stage, attack } => {
                history(data, data.content.stages[stage].attack(attack), difficulty)
            }
            _ => bests(data, course, difficulty),
        };
        Item { value: past.unwrap_or(mood.to_owned()), ..item(difficulty.name(), choice) }
    };
    Difficulty::ALL.into_iter().zip(moods).map(entry).collect()
}

fn bindings(device: Device, data: &PageData) -> Vec<Item> {
    let entry = |control: Control| Item {
        value: data.bound_to(device, control).join(", "),
        ..item(&format!("{control:?}"), Choice::Rebind(device, control))
    };
    Control::ALL
        .map(entry)
        .into_iter()
        .chain([item("Reset", Choice::ResetBindings(device))])
        .collect()
}

fn scores(data: &PageData, course: Course, difficulty: Difficulty, part: usize) -> Vec<Item> {
    let scores = data.scores.listed(course, difficulty);
    let entry = |place: usize| {
        let score = scores[place];
        let (points, date) = (grouped(score.points), local_time(score.played_at, "%Y-%m-%d"));
        let rank = scores[..=place].iter().filter(|it| it.scoring() == score.scoring()).count();
        let (label, date) = match (score.course.date(), score.is_old()) {
            (Some(day), _) => (format!("{day}:  {points}"), None),
            (None, false) => (format!("{rank}.  {points}"), Some(date)),
            (None, true) => (format!("Old {rank}.  {points}"), Some(date)),
        };
        let mut facts: Vec<_> = score.marks().names().map(str::to_owned).collect();
        facts.extend((score.rules > Rules::FIRST).then(|| score.ship.name.to_owned()));
        facts.push(match (score.cleared, score.unfinished) {
            (true, _) => "cleared".to_owned(),
            (_, true) => "cut off".to_owned(),
            _ => minutes(score.ticks),
        });
        facts.extend(date);
        let choice = Choice::Watch(Source::Score(course, difficulty, place));
        Item { label, value: facts.join("  "), choice }
    };
    part_of(scores.len(), entry, part)
}

/// The items of the replay list. Only the visible part is formatted, since there may be thousands.
fn replays(data: &PageData, part: usize) -> Vec<Item> {
    let list = &data.replay_list;
    let entry = |index: usize| {
        let (label, value) = describe(&list.all[index]);
        Item { label, value, choice: Choice::Open(Page::Replay(index)) }
    };
    let mut items = part_of(list.all.len(), entry, part);
    items.push(item("Upload a replay", Choice::Upload));
    if ToDelete::Unneeded.among(list).next().is_some() {
        items.push(item(
            "Delete all that have no score",
            Choice::Open(Page::Delete(ToDelete::Unneeded)),
        ));
    }
    items
}

/// A replay's label, which says what was played, and its value, which gives the result.
pub(super) fn describe(listing: &Listing) -> (String, String) {
    let Some(header) = listing.header else {
        return (listing.title.clone(), "unreadable".to_owned());
    };
    let (points, time) =
        (grouped(header.summary.score), local_time(header.played_at, "%b %d %H:%M"));
    // The marks go with the figures, because a long title is cut short.
    let marks: String = header.setup.marks.names().map(|it| format!("{it}  ")).collect();
    let played = format!("{}, {}", listing.title, header.setup.difficulty.name());
    (played, format!("{marks}{points}  {time}"))
}
