//! What a run is started with. With the inputs, it decides everything that happens.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::game::{ArenaPlan, Content, Rules, ShipKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RunSetup {
    pub course: Course,
    pub difficulty: Difficulty,
    #[serde(default)]
    pub ship: ShipKind,
    pub seed: u32,
    pub autopilot: bool,
    /// Lives beyond the usual number, which the player can choose as an assist.
    #[serde(default)]
    pub extra_lives: u8,
    #[serde(default)]
    pub marks: Marks,
    /// Not serialised here, because a replay's header stores it beside the set-up.
    #[serde(skip)]
    pub rules: Rules,
}

impl RunSetup {
    /// Whether a person flew the whole run, with no rewind. Only such runs set records.
    pub fn is_fair(&self) -> bool {
        !self.autopilot && !self.marks.edited
    }

    /// Whether the run adds to the history when it is played on `content`.
    pub fn sets_records(&self, content: &Content) -> bool {
        self.is_fair() && !content.is_custom
    }

    /// Whether the run can set a high score when it is played on `content`.
    pub fn sets_scores(&self, content: &Content) -> bool {
        self.course.is_ranked() && self.sets_records(content)
    }
}

/// Labels that are shown with a run's score. None of them affects play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Marks {
    pub assisted: bool,
    pub continued: bool,
    /// The run was rewound, or taken over from a replay. It sets no score.
    pub edited: bool,
}

impl Marks {
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let all =
            [(self.assisted, "assisted"), (self.continued, "continued"), (self.edited, "edited")];
        all.into_iter().filter_map(|(is_set, name)| is_set.then_some(name))
    }

    /// `words` and then the marks, as in "Best, assisted".
    pub fn after(self, words: &str) -> String {
        self.names().fold(words.to_owned(), |all, name| format!("{all}, {name}"))
    }
}

/// What to play. Indices count from 0, and one past the end means the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Course {
    #[default]
    Campaign,
    Stage(usize),
    /// `attack` counts through the stage's `attacks()`: the midboss's, and then the boss's.
    Attack {
        stage: usize,
        attack: usize,
    },
    /// Thrash.
    Endless,
    /// The first extra stage, played for a score.
    Extra,
    /// Thrash, with a date as its seed, written as in 20261226.
    Daily(u32),
    /// Swarm, in this arena.
    Swarm(usize),
    /// Swarm, with a date as its seed. The date also chooses the arena.
    DailySwarm(u32),
}

impl Course {
    /// Today's Daily, by the date in UTC, so that everyone has the same storm.
    pub fn todays_daily() -> Self {
        Self::Daily(today())
    }

    pub fn todays_swarm() -> Self {
        Self::DailySwarm(today())
    }

    /// A Daily's date, as 20261226.
    pub fn day(self) -> Option<u32> {
        if let Self::Daily(day) | Self::DailySwarm(day) = self { Some(day) } else { None }
    }

    /// The same course, except that any Daily becomes today's.
    pub fn as_of_today(self) -> Self {
        match self {
            Self::Daily(_) => Self::todays_daily(),
            Self::DailySwarm(_) => Self::todays_swarm(),
            _ => self,
        }
    }

    /// The seed for a new run: a Daily's date, and otherwise a different one each time.
    pub fn new_seed(self) -> u32 {
        self.day().unwrap_or_else(fresh_seed)
    }

    /// A Daily's date, as 2026-12-26.
    pub fn date(self) -> Option<String> {
        let day = self.day()?;
        Some(format!("{}-{:02}-{:02}", day / 10_000, day / 100 % 100, day % 100))
    }

    /// A Daily's kind and its date, as "storm" and 2026-12-26.
    pub fn dated_kind(self) -> Option<(&'static str, String)> {
        Some((if self.is_swarm() { "swarm" } else { "storm" }, self.date()?))
    }

    /// Whether it keeps high scores. Practice does not.
    pub fn is_ranked(self) -> bool {
        !matches!(self, Self::Stage(_) | Self::Attack { .. })
    }

    pub fn is_thrash(self) -> bool {
        matches!(self, Self::Endless | Self::Daily(_))
    }

    pub fn is_swarm(self) -> bool {
        matches!(self, Self::Swarm(_) | Self::DailySwarm(_))
    }

    /// The arena of a Swarm course.
    pub fn arena(self, content: &Content) -> Option<&ArenaPlan> {
        let last = content.arenas.len().checked_sub(1)?;
        match self {
            Self::Swarm(arena) => content.arenas.get(arena.min(last)),
            Self::DailySwarm(day) => content.arenas.get(day as usize % (last + 1)),
            _ => None,
        }
    }

    /// The name that a player sees: a practised stage's or attack's own, or a Daily with its date.
    pub fn title(self, content: &Content) -> String {
        let stage_at = |stage: usize| &content.stages[stage.min(content.stages.len() - 1)];
        match self {
            Self::Stage(stage) => stage_at(stage).name.clone(),
            Self::Attack { stage, attack } => {
                let attacks = stage_at(stage).attacks().count();
                stage_at(stage).attack(attack.min(attacks)).name.clone()
            }
            Self::Swarm(_) => self.arena(content).map_or(self.name(), |it| it.name.clone()),
            _ => self.plain_title(),
        }
    }

    /// Like `title`, but with no content to hand, so stages and attacks go by number.
    pub fn plain_title(self) -> String {
        self.date().map_or(self.name(), |date| format!("{} {date}", self.name()))
    }

    pub fn name(self) -> String {
        match self {
            Self::Campaign => "Campaign".to_owned(),
            Self::Stage(stage) => format!("Stage {}", stage.saturating_add(1)),
            Self::Attack { stage, attack } => {
                format!("Attack {}-{}", stage.saturating_add(1), attack.saturating_add(1))
            }
            Self::Endless => "Thrash".to_owned(),
            Self::Extra => "Extra".to_owned(),
            Self::Daily(_) => "Daily".to_owned(),
            Self::Swarm(arena) => format!("Swarm {}", arena.saturating_add(1)),
            Self::DailySwarm(_) => "Daily Swarm".to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
    Lunatic,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Lunatic];

    pub fn name(self) -> &'static str {
        ["Easy", "Normal", "Hard", "Lunatic"][self as usize]
    }

    /// What every score is multiplied by, in a stage that has garbage.
    pub fn score_percent(self) -> u64 {
        [60, 100, 150, 220][self as usize]
    }

    /// `$rank`. These are eighths, so that a count such as `12 + 8 * $rank` is always whole.
    pub fn rank(self) -> f32 {
        [0.0, 0.25, 0.625, 1.0][self as usize]
    }
}

fn today() -> u32 {
    let today = jiff::Timestamp::now().to_zoned(jiff::tz::TimeZone::UTC);
    today.year() as u32 * 10_000 + today.month() as u32 * 100 + today.day() as u32
}

fn fresh_seed() -> u32 {
    rand::TryRng::try_next_u32(&mut rand::rngs::SysRng).unwrap_or_default()
}
