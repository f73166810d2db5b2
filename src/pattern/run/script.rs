//! The running state of one emitter or bullet.

use super::{
    body::Body,
    context::Context,
    host::{FiredShot, Host},
    thread::Thread,
};
use crate::pattern::{
    error::{Fault, Place},
    limits::MAX_WORK_PER_SCRIPT,
    program::{Pattern, Span},
};

/// What is to become of a script after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Running,
    /// No action, wait or gradual change is left. Drop the script, and let the body fly on.
    Finished,
    /// Remove the body along with the script.
    Vanished,
}

/// A script shares nothing with any other, so scripts can step in any order. It keeps its own
/// time: call [`step`](Self::step) once a tick, unless
/// [`skip_if_waiting`](Self::skip_if_waiting) has dealt with that tick.
#[derive(Clone, Debug)]
pub(crate) struct Script {
    first: Thread,
    /// An emitter's further top actions. A bullet has none, and so allocates nothing.
    others: Box<[Thread]>,
}

impl Script {
    /// Starts all of the pattern's top actions, side by side.
    pub(crate) fn emitter(pattern: &Pattern) -> Self {
        let program = &pattern.program;
        let thread = |start| Thread::new(program, Span { start, end: start + 1 }, &[]);
        Self {
            first: thread(program.tops.start),
            others: (program.tops.start + 1..program.tops.end).map(thread).collect(),
        }
    }

    /// `None` if the bullet has no actions.
    #[inline]
    pub(crate) fn bullet(shot: &FiredShot) -> Option<Self> {
        let first = || Thread::new(shot.program, shot.actions, shot.parameters);
        (!shot.actions.is_empty()).then(|| Self { first: first(), others: Box::default() })
    }

    /// Runs one tick, before the body moves. `pattern` must be the one that the script came from.
    /// After a fault, drop the script.
    pub(crate) fn step(
        &mut self,
        pattern: &Pattern,
        body: &mut Body,
        host: &mut impl Host,
    ) -> Result<Status, Fault> {
        let allowance = *host.work_allowance();
        let mut context = Context {
            program: &pattern.program,
            body,
            host,
            work: 0,
            work_limit: allowance.min(MAX_WORK_PER_SCRIPT),
            vanished: false,
        };
        let mut outcome = self.first.step(&mut context);
        for thread in &mut self.others {
            outcome = outcome.and_then(|()| thread.step(&mut context));
        }
        *context.host.work_allowance() = allowance.saturating_sub(context.work);
        match outcome {
            Err((address, cause)) => Err(Fault {
                file: pattern.name.clone(),
                place: pattern.places[address as usize],
                cause,
            }),
            Ok(()) if context.vanished => Ok(Status::Vanished),
            Ok(()) if self.all(Thread::is_finished) => Ok(Status::Finished),
            Ok(()) => Ok(Status::Running),
        }
    }

    /// If a running script would only wait in this tick, lets the tick pass and returns true. That
    /// takes neither the pattern nor the body, so the caller need not fetch them.
    #[inline]
    pub(crate) fn skip_if_waiting(&mut self) -> bool {
        let waiting = self.all(|thread| thread.is_waiting() || thread.is_finished());
        if waiting {
            self.first.end_tick();
            self.others.iter_mut().for_each(Thread::end_tick);
        }
        waiting
    }

    /// Whether the next step may aim or fire. A gradual change alone does not read the position.
    #[inline]
    pub(crate) fn needs_position(&self) -> bool {
        !self.all(|thread| !thread.is_due())
    }

    /// Where in its file the script stands.
    pub(crate) fn place(&self, pattern: &Pattern) -> Place {
        self.first.next_address().map_or(Place::START, |address| pattern.places[address as usize])
    }

    fn all(&self, holds: impl Fn(&Thread) -> bool) -> bool {
        holds(&self.first) && self.others.iter().all(holds)
    }
}
