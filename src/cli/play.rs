//! `cachestorm play`.

use std::io::{self, Write};

use super::{
    Failure,
    arguments::{Common, PlayArguments},
    start_pool, window,
};
use crate::{
    bullets::TICKS_PER_SECOND,
    game::{Content, Course, RunSetup, fresh_seed, play_headless},
};

/// Thrash has no end of its own, so a headless run stops after an hour of play.
const HEADLESS_TICKS: u32 = 3_600 * TICKS_PER_SECOND;

pub(super) fn run(common: &Common, play: &PlayArguments) -> Result<(), Failure> {
    let PlayArguments { difficulty, autopilot, headless, ticks, .. } = *play;
    // A script that leaves out the seed should still get the same answer twice.
    let seed = play.seed.unwrap_or_else(|| if headless { 1 } else { fresh_seed() });
    let setup = RunSetup { course: course(play)?, difficulty, seed, autopilot };
    if !headless {
        return window::play(common, setup, ticks);
    }
    start_pool(common);
    let summary = play_headless(setup, common.strategy()?, ticks.unwrap_or(HEADLESS_TICKS));
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&summary).map_err(io::Error::from)?)?)
}

fn course(play: &PlayArguments) -> Result<Course, Failure> {
    let index = |flag: &str, number: usize, count: usize| match number {
        _ if (1..=count).contains(&number) => Ok(number - 1),
        _ => Err(Failure::Usage(format!(
            "there is no {flag} {number}; give --{flag} from 1 to {count}"
        ))),
    };
    let Some(number) = play.stage else {
        return Ok(if play.endless { Course::Endless } else { Course::Campaign });
    };
    let stages = Content::default().stages;
    let stage = index("stage", number, stages.len())?;
    Ok(match play.attack {
        Some(number) => Course::Attack {
            stage,
            attack: index("attack", number, stages[stage].attacks().count())?,
        },
        None => Course::Stage(stage),
    })
}
