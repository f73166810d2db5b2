//! The table that explains a run's score.

use super::page_data::PageData;
use crate::{
    game::Source,
    units::{counted, grouped, minutes},
};

/// How many causes of lost lives are named. The rest are added up as "Elsewhere".
const MOST_CAUSES: usize = 3;

pub(super) fn results(data: &PageData) -> Vec<(String, String)> {
    let (Some(run), Some(score), Some(stats)) = (&data.run, &data.score, &data.stats) else {
        return Vec::new();
    };
    let (tally, is_thrash) = (stats.total, run.setup.course.is_thrash());
    let day = run.setup.course.dated_kind().map(|(kind, date)| (format!("The {kind} of"), date));
    let mut rows = Vec::from_iter(day);
    rows.push((run.setup.marks.after("Score"), grouped(score.points)));
    let mut add = |name: &str, value: String| rows.push((name.to_owned(), value));
    for (source, points) in
        Source::ALL.into_iter().zip(stats.points).filter(|&(_, points)| points > 0)
    {
        let name = match source {
            Source::Commits if tally.parries > 0 => {
                format!("{}, {} parried", counted(tally.commits.into(), "commit"), tally.parries)
            }
            Source::Commits => counted(tally.commits.into(), "commit"),
            Source::Bonuses => "Bonuses".to_owned(),
            Source::Pickups => format!("Pickups and {}", counted(tally.graze.into(), "graze")),
            Source::Fighting if data.tide.is_some() => "Kills".to_owned(),
            Source::Fighting if run.has_risk_rules() => "Enemies and limbs".to_owned(),
            Source::Fighting => "Shots and cancels".to_owned(),
            Source::Survival => "Survival".to_owned(),
        };
        add(&format!("    {name}"), grouped(points));
    }
    add(if is_thrash { "Survived" } else { "Time" }, minutes(run.ticks));
    if is_thrash {
        add("The storm's size", grouped(stats.peak_bullets as u64));
    }
    if let Some(tide) = &data.tide {
        add("Units turned", grouped(tide.converted));
    }
    if run.has_commit_rules() || data.tide.is_some() {
        add("Largest commit", grouped(stats.largest_commit.into()));
    }
    if tally.cells_carved > 0 && data.tide.is_none() {
        add("Limbs cut", tally.limbs_cut.to_string());
    }
    if tally.attacks_faced > 0 && data.tide.is_none() {
        add("Flawless attacks", format!("{} of {}", tally.bonuses, tally.attacks_faced));
    }
    add("Flushes", tally.bombs_used.to_string());
    add("Lives lost", tally.deaths.to_string());

    let mut lost_to = Vec::from_iter(&stats.lost_to);
    lost_to.sort();
    let mut causes: Vec<_> =
        lost_to.chunk_by(|a, b| a == b).map(|same| (same[0].as_str(), same.len())).collect();
    causes.sort_by_key(|&(_, lives)| std::cmp::Reverse(lives));
    let others: usize = causes.iter().skip(MOST_CAUSES).map(|&(_, lives)| lives).sum();
    for (cause, lives) in
        causes.into_iter().take(MOST_CAUSES).chain((others > 0).then_some(("Elsewhere", others)))
    {
        add(&format!("    {cause}"), lives.to_string());
    }
    rows
}
