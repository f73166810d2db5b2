//! `cachestorm pattern`: view, check and trace.

use std::{
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use super::{
    Failure,
    arguments::{Common, PatternCommand},
    tell, window,
};
use crate::{
    bullets::Strategy,
    pattern::{Pattern, TraceError, TraceSetup, trace},
};

const CHECK_TICKS: u32 = 600;

pub(super) fn run(common: &Common, command: &PatternCommand) -> Result<(), Failure> {
    let strategy = common.strategy()?;
    match *command {
        PatternCommand::View { ref file, rank } => window::viewer(common, file, rank as f32),
        PatternCommand::Trace { ref file, rank, rand, ticks } => {
            let setup = TraceSetup { rank, rand, ticks, strategy };
            trace(load(file)?, setup, &mut io::stdout().lock()).map_err(failure)
        }
        PatternCommand::Check { ref files } => {
            let mut failed = 0;
            for file in files {
                match check(file, strategy) {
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
    pattern.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(Arc::new(pattern))
}

/// Running it finds what reading cannot: endless recursion, and work without a wait.
fn check(file: &Path, strategy: Strategy) -> Result<(), Failure> {
    let setup = TraceSetup { rank: 0.5, rand: 0.5, ticks: CHECK_TICKS, strategy };
    trace(load(file)?, setup, &mut io::sink()).map_err(failure)
}

fn failure(error: TraceError) -> Failure {
    match error {
        TraceError::Io(error) => Failure::Output(error),
        other => Failure::message(other),
    }
}
