//! What each menu says above its items.

use super::{
    items::{PageData, describe},
    page::{Device, Doomed, Page},
    results::results,
};
use crate::{
    game::{Phase, ShipKind},
    storage::{Control, Listing},
    ui::replay_controls::{self, Press},
    units::{file_size, grouped, minutes},
};

const ENDING: &str = "The collector is still. Page by page, all that was swapped out climbs home: \
    to DRAM, to L3, to L2, to a warm line in L1.\nFor one whole cycle, nothing misses.";

pub(super) struct Words {
    pub title: String,
    pub text: &'static str,
    /// A name and a value each.
    pub table: Vec<(String, String)>,
}

pub(super) fn words(page: Page, data: &PageData) -> Words {
    let (title, text, table) = match (page, data.run.as_deref()) {
        (Page::Difficulty(_), _) => {
            (data.settings.ship.name(), "Left and right change the ship.", ship(data.settings.ship))
        }
        (Page::Controls(..), _) => (
            "Controls",
            "Only the dot at your centre can be hit. Commit cashes in all that you have marked. Flush clears bullets, and \
             saves you just after a hit.",
            controls(data),
        ),
        (Page::Stages, _) => ("Practice", "", vec![]),
        (Page::Attacks(stage), _) => {
            let shown =
                format!("{}, {}", data.settings.ship.name(), data.settings.difficulty.name());
            (
                &*data.content.stages[stage].name,
                "",
                vec![(shown, "clears / tries   best".to_owned())],
            )
        }
        (Page::Scores(course, difficulty), _) => {
            match data.scores.table(course, difficulty).next() {
                Some(_) => {
                    ("Scores", "Choose one to watch it. Old scores were set before Commit.", vec![])
                }
                None => ("Scores", "No runs yet.", vec![]),
            }
        }
        (Page::Replays, _) if data.replay_list.is_reading() => {
            ("Replays", "Reading the folder...", vec![])
        }
        (Page::Replays, _) if data.replay_list.all.is_empty() => {
            ("Replays", "Every run is recorded. There are none yet.", vec![])
        }
        (Page::Replays, _) => ("Replays", "", vec![space(data.replay_list.all.iter())]),
        (Page::Replay(index), _) => {
            let listing = Doomed::One(index).among(&data.replay_list);
            (
                "Replay",
                "Switch modes as you watch: the run stays the same.",
                listing.map(describe).collect(),
            )
        }
        (Page::Delete(doomed), _) => {
            let all = || doomed.among(&data.replay_list);
            let text = match all().any(|it| it.is_needed) {
                true => "A score was set in this run. The score stays, but cannot be watched.",
                false => "This cannot be undone.",
            };
            let one = all().map(describe).take(usize::from(doomed != Doomed::Unneeded));
            ("Delete?", text, one.chain([space(all())]).collect())
        }
        (Page::Unfinished, _) => {
            let rows = data.unfinished.0.last().into_iter().flat_map(|it| {
                let (setup, summary) = (it.header.setup, it.header.summary);
                [
                    (setup.course.name(), setup.difficulty.name().to_owned()),
                    ("Score".to_owned(), grouped(summary.score)),
                    ("Time".to_owned(), minutes(summary.ticks)),
                ]
            });
            ("Cut off", "The game ended during this run. It has been saved.", rows.collect())
        }
        (Page::Pause, _) if data.playback.is_some() => ("Paused", "", replay_controls()),
        (Page::Watched, Some(_)) => match data.playback.as_ref().and_then(|it| it.verdict) {
            Some(Err(desync)) => (
                "Out of step",
                "The run no longer matches its recording.",
                vec![("First difference".to_owned(), format!("tick {}", desync.tick))],
            ),
            _ => ("End of replay", "Every tick matched the recording.", results(data)),
        },
        (Page::Assists, _) => (
            "Assists",
            "A score that is set with any of these is marked. Lives are given when a run starts.",
            vec![],
        ),
        (Page::Restart, _) => (
            "Restart?",
            "The campaign starts again from its first stage. Your score so far is kept.",
            vec![],
        ),
        (Page::Options, _) => ("Options", "", vec![]),
        (Page::Bindings(Device::Keyboard), _) => {
            ("Keys", "Choose one, then press its key. Enter cancels.", vec![])
        }
        (Page::Bindings(Device::Pad), _) => {
            ("Pad buttons", "Choose one, then press its button. A key cancels.", vec![])
        }
        (Page::Pause, _) => ("Paused", "", controls(data)),
        (Page::Continue, _) => {
            ("Out of lives", "A continue refills your stock, and costs your score.", vec![])
        }
        (Page::Over, Some(run)) => match run.phase {
            Phase::Ending => ("Exit code 0", ENDING, results(data)),
            Phase::PracticeOver => ("Cleared", "", results(data)),
            _ if run.setup.course.is_thrash() => ("Swept away", "", results(data)),
            _ => ("Game over", "", results(data)),
        },
        (Page::Main | Page::Experiment(_) | Page::Over | Page::Watched, _) => ("", "", vec![]),
    };
    Words { title: title.to_owned(), text, table }
}

fn ship(kind: ShipKind) -> Vec<(String, String)> {
    let values = match kind {
        ShipKind::Scatter => ["A wide fan", "Even", "All around it", "Clears the whole field"],
        ShipKind::Stream => {
            ["A beam that pierces", "Fast", "A lane ahead", "One column, very hard"]
        }
        ShipKind::Gather => {
            ["Homing, and weaker", "Slow", "Two orbits", "Clears nearby, and fills the buffer"]
        }
    };
    ["Shot", "Speed", "Marks", "Flush"]
        .into_iter()
        .zip(values)
        .map(|(name, it)| (name.to_owned(), it.to_owned()))
        .collect()
}

fn space<'a>(listings: impl Iterator<Item = &'a Listing>) -> (String, String) {
    let (count, bytes) = listings.fold((0, 0), |(count, bytes), it| (count + 1, bytes + it.bytes));
    (format!("{} replay{}", grouped(count), if count == 1 { "" } else { "s" }), file_size(bytes))
}

fn controls(data: &PageData) -> Vec<(String, String)> {
    let first =
        |device, control| data.bound_to(device, control).into_iter().next().unwrap_or_default();
    let (moves, buttons) = Control::ALL.split_at(4);
    let moves: Vec<_> = moves.iter().map(|&it| first(Device::Keyboard, it)).collect();
    let row = |&it: &Control| {
        (
            format!("{it:?}"),
            format!("{}  /  {}", first(Device::Keyboard, it), first(Device::Pad, it)),
        )
    };
    [("Move".to_owned(), format!("{}  /  stick", moves.join(" ")))]
        .into_iter()
        .chain(buttons.iter().map(row))
        .collect()
}

fn replay_controls() -> Vec<(String, String)> {
    let rows: [(_, &[_]); 5] = [
        ("Hold still", &[Press::Freeze]),
        ("Step", &[Press::Step]),
        ("Speed", &[Press::Slower, Press::Faster]),
        ("Seek", &[Press::Back, Press::Forward]),
        ("Take over", &[Press::TakeOver]),
    ];
    let row = |(name, presses): (&str, _)| {
        let (keys, buttons) = replay_controls::names(presses);
        (name.to_owned(), format!("{keys}  /  {buttons}"))
    };
    rows.map(row).into()
}
