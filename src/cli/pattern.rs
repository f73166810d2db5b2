//! `cachestorm pattern`: view, check and trace.

use std::{
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use super::{
    Failure,
    arguments::{Common, PatternCommand, ranks},
    failure::warn,
    play, tell, window,
};
use crate::{
    bullets::Strategy,
    game::{Course, FIELD},
    lab::{Subject, Viewer},
    pattern::{Pattern, TraceError, TraceSetup, trace},
};

const CHECK_TICKS: u32 = 600;

pub(super) fn run(common: &Common, command: &PatternCommand) -> Result<(), Failure> {
    let strategy = common.strategy()?;
    match *command {
        PatternCommand::View { ref file, stage, attack, rank } => {
            let content = common.content()?;
            let subject = match (file, play::course(stage, attack, false, &content)?) {
                (None, Course::Attack { stage, attack }) => {
                    Subject::Attack { content, stage, attack }
                }
                _ => {
                    Subject::of_file(&file.clone().unwrap_or_default()).map_err(Failure::Message)?
                }
            };
            window::viewer(common, Viewer::new(subject, rank as f32))
        }
        PatternCommand::Trace { ref file, rank, rand, ticks } => {
            let setup = TraceSetup { rank, rand, ticks, strategy, field: None };
            trace(load(file)?, setup, &mut io::stdout().lock()).map_err(failure)
        }
        PatternCommand::Check { ref files, rank } => {
            let mut failed = 0;
            for file in files {
                match check(file, rank, strategy) {
                    // The verdict is the exit status, so a closed pipe must not end the checking.
                    Ok(()) => _ = writeln!(io::stdout(), "{}: ok", file.display()),
                    Err(mistake) => {
                        failed += 1;
                        tell(mistake);
                    }
                }
            }
            match failed {
                0 => Ok(()),
                _ => Err(Failure::Message(format!("{failed} of {} did not pass", files.len()))),
            }
        }
    }
}

fn load(file: &Path) -> Result<Arc<Pattern>, Failure> {
    let pattern = Pattern::load(file).map_err(Failure::message)?;
    warn(pattern.warnings());
    Ok(Arc::new(pattern))
}

/// Runs a pattern, to find what reading it cannot: endless recursion, and work without a wait.
fn check(file: &Path, rank: Option<f64>, strategy: Strategy) -> Result<(), Failure> {
    let pattern = load(file)?;
    ranks(rank).into_iter().try_for_each(|(rank, named)| {
        let setup =
            TraceSetup { rank, rand: 0.5, ticks: CHECK_TICKS, strategy, field: Some(FIELD) };
        let traced = trace(pattern.clone(), setup, &mut io::sink());
        traced.map_err(|fault| Failure::Message(format!("{fault} ({named})")))
    })
}

fn failure(error: TraceError) -> Failure {
    match error {
        TraceError::Io(error) => Failure::Output(error),
        other => Failure::message(other),
    }
}
