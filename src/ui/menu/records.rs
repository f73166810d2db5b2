//! The lists of scores and replays, and the replay behind each of their items.

use std::sync::Arc;

use bevy::prelude::*;

use super::pages::{Choice, Facts, Item};
use crate::{
    game::{Course, Difficulty, Replay},
    storage::{DataDir, Scores, Shelf, local_time, replay_file},
    units::{grouped, minutes},
};

/// Where a replay is to be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// With its place in that table, from 0.
    Score(Course, Difficulty, usize),
    Shelf(usize),
    /// The run that has just ended.
    LastRun,
}

impl Source {
    pub fn load(self, world: &mut World) -> Result<Arc<Replay>, String> {
        let missing = || "There is no replay to watch.".to_owned();
        let path = match self {
            Self::LastRun => return Replay::so_far(world).map(Arc::new).ok_or_else(missing),
            Self::Shelf(index) => world.resource::<Shelf>().0.get(index).map(|it| it.path.clone()),
            Self::Score(course, difficulty, place) => {
                let score = world.resource::<Scores>().table(course, difficulty).nth(place);
                score.map(|it| world.resource::<DataDir>().replays().join(&it.replay))
            }
        };
        replay_file::load(&path.ok_or_else(missing)?).map(Arc::new)
    }
}

pub(super) fn scores(facts: &Facts, course: Course, difficulty: Difficulty) -> Vec<Item> {
    let places = facts.scores.table(course, difficulty).enumerate();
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

pub(super) fn replays(facts: &Facts) -> Vec<Item> {
    let listings = facts.shelf.0.iter().enumerate();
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
            Item { label, value, choice: Choice::Watch(Source::Shelf(index)) }
        })
        .collect()
}
