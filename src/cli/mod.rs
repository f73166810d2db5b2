//! The command line: arguments, and assembling an `App` for each command.

mod arguments;
mod bench;
mod capture;
mod launch_errors;
mod pattern;
mod play;
mod signals;
mod values;
mod window;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use bevy::tasks::{ComputeTaskPool, TaskPoolBuilder};
use clap::Parser;

use self::arguments::{Arguments, Command, Common};

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Message(String),
    #[error("cannot write the results: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    fn message(cause: impl ToString) -> Self {
        Self::Message(cause.to_string())
    }
}

/// The whole of the binary's `main`.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let common = &arguments.common;
    let result = match &arguments.command {
        None => window::title(common),
        Some(Command::Lab(lab)) => window::lab(common, lab),
        Some(Command::Play(play)) => play::run(common, play),
        Some(Command::Replay { file, verify }) => play::replay(common, file, *verify),
        Some(Command::Bench(bench)) => bench::run(common, bench),
        Some(Command::Pattern(command)) => pattern::run(common, command),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            tell(format_args!("error: {failure}"));
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

/// For the commands that open no window, where no plugin does it.
fn start_pool(common: &Common) {
    ComputeTaskPool::get_or_init(|| {
        TaskPoolBuilder::new().num_threads(common.pool_threads()).build()
    });
}

/// Like `eprintln!`, which would panic on a closed pipe.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
