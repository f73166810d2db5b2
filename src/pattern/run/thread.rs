//! One line of execution: a top action, or a bullet's actions one after another.

use super::{
    aiming::Aiming,
    changes::{Changes, Ramp, Timing},
    context::Context,
    control::Control,
    host::{FiredShot, Host},
};
use crate::{
    pattern::program::Look,
    pattern::{
        error::FaultCause,
        limits::MAX_WORK_PER_SCRIPT,
        program::{Address, Basis, Expression, Instruction, Launch, Program, Setting, Span},
    },
};

#[derive(Clone, Debug)]
pub(super) struct Thread {
    /// Ticks until the next instruction is due. Each further action of a bullet starts a tick late
    /// and leaves this negative, and the next wait makes the time up.
    delay: i32,
    control: Control,
    changes: Changes,
    aiming: Aiming,
}

impl Thread {
    pub(super) fn new(program: &Program, actions: Span, parameters: &[f64]) -> Self {
        Self {
            delay: 0,
            control: Control::new(program, actions, parameters),
            changes: Changes::default(),
            aiming: Aiming::default(),
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.delay > 0 && self.changes.is_empty()
    }

    pub(super) fn is_due(&self) -> bool {
        self.delay <= 0
    }

    pub(super) fn is_finished(&self) -> bool {
        self.control.next.is_none() && self.delay < 0 && self.changes.is_empty()
    }

    pub(super) fn next_address(&self) -> Option<Address> {
        self.control.next
    }

    pub(super) fn end_tick(&mut self) {
        self.delay = self.delay.saturating_sub(1);
    }

    /// Runs one tick. A fault comes with the address of the instruction that met it.
    pub(super) fn step(
        &mut self,
        context: &mut Context<impl Host>,
    ) -> Result<(), (Address, FaultCause)> {
        self.changes.advance(context.body);
        let code = &context.program.code;
        while let Some(address) = self.control.next {
            let instruction = &code[address as usize];
            if self.delay > 0 && !instruction.is_closing() {
                break;
            }
            context.work += 1;
            if context.work > context.work_limit {
                let cause = match context.work_limit {
                    MAX_WORK_PER_SCRIPT => FaultCause::ScriptOverworked,
                    _ => FaultCause::TickOverworked,
                };
                return Err((address, cause));
            }
            self.control.next = Some(address + 1);
            self.execute(instruction, address, context).map_err(|cause| (address, cause))?;
            if matches!(instruction, Instruction::End) {
                break;
            }
        }
        self.end_tick();
        Ok(())
    }

    fn execute(
        &mut self,
        instruction: &Instruction,
        address: Address,
        context: &mut Context<impl Host>,
    ) -> Result<(), FaultCause> {
        match instruction {
            Instruction::Fire(launch) => self.aiming.start_shot(launch, &self.control, context),
            Instruction::Bullet { launch, look, actions } => {
                self.shoot(launch, *look, *actions, address, context)
            }
            Instruction::ChangeDirection { direction, term } => {
                self.change_direction(direction, *term, context)
            }
            Instruction::ChangeSpeed { speed, term } => self.change_speed(speed, *term, context),
            Instruction::Accelerate { horizontal, vertical, term } => {
                self.accelerate(horizontal, vertical, *term, context)
            }
            Instruction::Wait(ticks) => {
                let ticks = context.count(*ticks, &self.control);
                self.delay = self.delay.saturating_add(ticks.max(0));
            }
            Instruction::Vanish => context.vanished = true,
            Instruction::Pass => {}
            Instruction::Repeat(times) => {
                let times = context.count(*times, &self.control);
                self.control.open_loop(address + 1, times)?;
            }
            Instruction::Next => self.control.next_round(),
            Instruction::Call { target, arguments, kind } => {
                let passed = context.arguments(*arguments, &self.control);
                self.control.call(*target, &passed, *kind)?
            }
            Instruction::Return => self.control.return_to_caller(),
            Instruction::End => self.control.start_next_action(context.program),
        }
        Ok(())
    }

    // This and `accelerate` are large and rare. Inlined, they slow down every step.
    #[inline(never)]
    fn shoot(
        &mut self,
        launch: &Launch,
        look: Look,
        actions: Span,
        address: Address,
        context: &mut Context<impl Host>,
    ) {
        let (direction, speed) = self.aiming.finish_shot(launch, &self.control, context);
        let (program, parameters) = (context.program, self.control.parameters());
        context.host.fire(
            context.body,
            FiredShot { direction, speed, look, address, program, actions, parameters },
        );
    }

    fn change_direction(
        &mut self,
        setting: &Setting,
        term: Expression,
        context: &mut Context<impl Host>,
    ) {
        let (from, timing) = (context.body.direction, self.timing(term, context));
        let value = context.number(setting.value, &self.control);
        self.changes.direction = Some(match setting.mode {
            Basis::Sequence => Ramp::of(Basis::Sequence, value, from, timing),
            mode => Ramp::turn(from, self.aiming.direction(mode, value, context), timing),
        });
    }

    fn change_speed(
        &mut self,
        setting: &Setting,
        term: Expression,
        context: &mut Context<impl Host>,
    ) {
        let (from, timing) = (context.body.speed, self.timing(term, context));
        let value = context.number(setting.value, &self.control);
        self.changes.speed = Some(match setting.mode {
            Basis::Sequence => Ramp::of(Basis::Sequence, value, from, timing),
            mode => Ramp::between(from, self.aiming.speed(mode, value, context.body), timing),
        });
    }

    #[inline(never)]
    fn accelerate(
        &mut self,
        horizontal: &Option<Setting>,
        vertical: &Option<Setting>,
        term: Expression,
        context: &mut Context<impl Host>,
    ) {
        let timing = self.timing(term, context);
        // A horizontal pattern is a vertical one turned a quarter anticlockwise.
        let axes = match context.program.horizontal {
            false => [(horizontal, 1.0), (vertical, 1.0)],
            true => [(vertical, 1.0), (horizontal, -1.0)],
        };
        for (axis, (setting, sign)) in axes.into_iter().enumerate() {
            let Some(setting) = setting else { continue };
            let value = sign * context.number(setting.value, &self.control);
            let from = context.body.drift[axis];
            self.changes.drift[axis] = Some(Ramp::of(setting.mode, value, from, timing));
        }
    }

    #[inline]
    fn timing(&self, term: Expression, context: &mut Context<impl Host>) -> Timing {
        Timing { term: context.count(term, &self.control), head_start: self.delay.unsigned_abs() }
    }
}
