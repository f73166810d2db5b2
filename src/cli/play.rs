//! `cachestorm play` and `cachestorm replay`.

use std::{
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use super::{
    Failure,
    arguments::{Common, PlayArguments},
    window,
};
use crate::{
    bullets::TICKS_PER_SECOND,
    disk,
    game::{self, Content, Course, Rules, RunSetup, Summary, fresh_seed, play_headless},
    storage::replay_file,
};

/// Thrash has no end of its own, so a headless run stops after an hour of play.
const HEADLESS_TICKS: u32 = 3_600 * TICKS_PER_SECOND;

pub(super) fn run(common: &Common, play: &PlayArguments) -> Result<(), Failure> {
    let PlayArguments { difficulty, autopilot, headless, ticks, .. } = *play;
    // A script that leaves out the seed should still get the same answer twice.
    let seed = play.seed.unwrap_or_else(|| if headless { 1 } else { fresh_seed() });
    let content = common.content()?;
    let setup = RunSetup {
        course: course(play, &content)?,
        difficulty,
        seed,
        autopilot,
        rules: Rules::CURRENT,
    };
    let unwritable = |path: &Path, cause: io::Error| {
        Failure::Message(format!("cannot record to {}: {cause}", path.display()))
    };
    // Now, and not after the run has been played.
    if let Some(path) = &play.record {
        disk::check_replaceable(path).map_err(|cause| unwritable(path, cause))?;
    }
    if !headless {
        return window::play(common, content, setup, play.record.clone(), ticks);
    }
    common.start_pool();
    let (summary, replay) =
        play_headless(setup, content, common.strategy()?, ticks.unwrap_or(HEADLESS_TICKS));
    if let Some(path) = &play.record {
        let bytes = replay_file::encode(&replay, jiff::Timestamp::now().as_second());
        disk::replace(path, &bytes).map_err(|cause| unwritable(path, cause))?;
    }
    print(summary)
}

pub(super) fn replay(common: &Common, file: &Path, verify: bool) -> Result<(), Failure> {
    let strategy = common.strategy()?;
    let replay = Arc::new(replay_file::load(file).map_err(Failure::Message)?);
    if !verify {
        return window::replay(common, replay);
    }
    common.start_pool();
    let verdict = game::verify(replay, strategy);
    print(verdict.map_err(|desync| Failure::Message(format!("{}: {desync}", file.display())))?)
}

fn print(summary: Summary) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&summary).map_err(io::Error::from)?)?)
}

fn course(play: &PlayArguments, content: &Content) -> Result<Course, Failure> {
    let index = |flag: &str, number: usize, count: usize| match number {
        _ if (1..=count).contains(&number) => Ok(number - 1),
        _ => Err(Failure::Usage(format!(
            "there is no {flag} {number}; give --{flag} from 1 to {count}"
        ))),
    };
    let Some(number) = play.stage else {
        return Ok(if play.endless { Course::Endless } else { Course::Campaign });
    };
    let stages = &content.stages;
    let stage = index("stage", number, stages.len())?;
    Ok(match play.attack {
        Some(number) => Course::Attack {
            stage,
            attack: index("attack", number, stages[stage].attacks().count())?,
        },
        None => Course::Stage(stage),
    })
}
