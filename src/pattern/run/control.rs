//! Where a thread is in the program: its loops, its calls and their parameters.

use crate::pattern::{
    error::FaultCause,
    limits::MAX_CALL_DEPTH,
    program::{Address, CallKind, Program, Span},
    stack::Stack,
};

/// How many parameters, and how many loops and callers each, a thread holds without allocating.
const INLINE_VALUES: usize = 7;
const INLINE_DEPTH: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
struct Loop {
    body: Address,
    /// Rounds still to come after the current one.
    remaining: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Caller {
    resume: Address,
    scope: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Control {
    /// The next instruction, or `None` once the last action has ended.
    pub(super) next: Option<Address>,
    /// The actions that have yet to start: a part of [`Program::entries`].
    queued: Span,
    /// Where the parameters in force start in `values`. Those of the callers lie below.
    scope: u32,
    values: Stack<f64, INLINE_VALUES>,
    loops: Stack<Loop, INLINE_DEPTH>,
    callers: Stack<Caller, INLINE_DEPTH>,
}

impl Control {
    pub(super) fn new(program: &Program, actions: Span, parameters: &[f64]) -> Self {
        let mut control = Self { queued: actions, ..Self::default() };
        control.open_scope(parameters);
        control.start_next_action(program);
        control
    }

    pub(super) fn parameters(&self) -> &[f64] {
        &self.values[self.scope as usize..]
    }

    pub(super) fn start_next_action(&mut self, program: &Program) {
        self.next = program.entries[self.queued.range()].first().copied();
        self.queued.start += u32::from(self.next.is_some());
    }

    /// Opens a loop at `body`. It runs once even if `times` is 0 or less.
    pub(super) fn open_loop(&mut self, body: Address, times: i32) -> Result<(), FaultCause> {
        self.check_depth()?;
        self.loops.push(Loop { body, remaining: times.max(1) as u32 - 1 });
        Ok(())
    }

    #[inline]
    pub(super) fn next_round(&mut self) {
        match self.loops.last_mut() {
            Some(Loop { body, remaining: remaining @ 1.. }) => {
                *remaining -= 1;
                self.next = Some(*body);
            }
            _ => _ = self.loops.pop(),
        }
    }

    pub(super) fn call(
        &mut self,
        target: Address,
        passed: &[f64],
        kind: CallKind,
    ) -> Result<(), FaultCause> {
        match kind {
            CallKind::Nested => {
                self.check_depth()?;
                let resume = self.next.expect("a running thread has a next instruction");
                self.callers.push(Caller { resume, scope: self.scope });
            }
            // Dropping what nothing will read again lets a recursion run for ever in fixed space.
            CallKind::Tail => self.values.truncate(self.scope as usize),
            CallKind::Final => {
                self.values.truncate(0);
                self.callers.truncate(0);
                self.loops.truncate(0);
            }
        }
        self.open_scope(passed);
        self.next = Some(target);
        Ok(())
    }

    fn open_scope(&mut self, parameters: &[f64]) {
        self.scope = self.values.len() as u32;
        parameters.iter().for_each(|&value| self.values.push(value));
    }

    pub(super) fn return_to_caller(&mut self) {
        let caller = self.callers.pop();
        self.next = caller.map(|caller| caller.resume);
        self.values.truncate(self.scope as usize);
        self.scope = caller.map_or(0, |caller| caller.scope);
    }

    fn check_depth(&self) -> Result<(), FaultCause> {
        let has_room = self.loops.len() + self.callers.len() < MAX_CALL_DEPTH;
        if has_room { Ok(()) } else { Err(FaultCause::TooDeep) }
    }
}
