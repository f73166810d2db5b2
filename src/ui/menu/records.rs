//! Scores, the history of attacks and replays, as the menus list them.

use bevy::prelude::*;

use super::{
    item::{Item, item, part_of},
    page::{Choice, Page, Source, ToDelete},
    page_data::PageData,
};
use crate::{
    game::{Attack, Course, Difficulty, Marks, Rules, RunSetup},
    storage::{HighScore, Listing, local_time},
    units::{grouped, minutes},
};

pub(super) fn history(data: &PageData, attack: &Attack, difficulty: Difficulty) -> Option<String> {
    let record = data.history.of(&attack.name, data.settings.ship, difficulty)?;
    let old = if record.counts_risk || record.best == 0 { "" } else { "   old" };
    let counts = format!("{} / {}{old}", record.clears, record.tries);
    Some(match (record.assisted, record.unassisted_best()) {
        (true, Some(clean)) if clean < record.best => {
            format!("{counts}   {}, assisted {}", grouped(clean), grouped(record.best))
        }
        (true, _) => format!("assisted   {counts}   {}", grouped(record.best)),
        (false, _) => format!("{counts}   {}", grouped(record.best)),
    })
}

/// The best score with no mark such as "assisted", and then any higher score that has one.
pub(super) fn bests(data: &PageData, course: Course, difficulty: Difficulty) -> Option<String> {
    let best = |marks| data.scores.best(RunSetup { course, difficulty, marks, ..default() });
    let highest = best(Marks { assisted: true, continued: true, edited: false })?;
    let labelled = |it: &HighScore| {
        it.marks().names().fold(grouped(it.points), |all, mark| format!("{all} {mark}"))
    };
    let mut bests: Vec<_> = best(default()).into_iter().chain([highest]).map(labelled).collect();
    bests.dedup();
    Some(format!("best {}", bests.join(", or ")))
}

pub(super) fn scores(
    data: &PageData,
    course: Course,
    difficulty: Difficulty,
    part: usize,
) -> Vec<Item> {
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
pub(super) fn replays(data: &PageData, part: usize) -> Vec<Item> {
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
