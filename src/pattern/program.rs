//! The compiled form of a pattern: a few flat tables that refer to one another by index.

use std::{ops::Range, sync::Arc};

use super::{
    error::{PatternError, Place},
    expression::Term,
};
use crate::bullets::Style;

/// A compiled BulletML file. It never changes, so any number of scripts can share it.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub(super) name: Arc<str>,
    pub(super) program: Program,
    /// Where each instruction came from. Kept apart, since only a fault reads it.
    pub(super) places: Vec<Place>,
    pub(super) warnings: Vec<PatternError>,
}

impl Pattern {
    /// The file name that errors and faults give.
    #[cfg(test)]
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Things in the file that libBulletML runs, but probably not as their author meant.
    pub(crate) fn warnings(&self) -> &[PatternError] {
        &self.warnings
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Program {
    pub(super) code: Vec<Instruction>,
    /// The postfix code of every expression that is not a constant.
    pub(super) terms: Vec<Term>,
    /// The `<param>` expressions of every reference.
    pub(super) arguments: Vec<Expression>,
    /// Where the top actions, and the actions of each bullet, start in `code`.
    pub(super) entries: Vec<Address>,
    /// The part of `entries` that the emitter runs.
    pub(super) tops: Span,
    pub(super) horizontal: bool,
}

/// An index into [`Program::code`].
pub(super) type Address = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Expression {
    /// What most expressions fold to. It is already bounded.
    Constant(f64),
    /// A part of [`Program::terms`].
    Code(Span),
}

/// A part of one of the tables. Unlike a `Range` it is `Copy`, and half the size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    /// Adds `items` to `table` and returns the part that they fill.
    pub(super) fn append<T>(table: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = table.len() as u32;
        table.extend(items);
        Self { start, end: table.len() as u32 }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// What a `<bullet>`'s comment can set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    pub style: Style,
    pub laser: Option<LaserKind>,
    /// A laser's times, in ticks.
    pub warning: u16,
    pub lasts: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LaserKind {
    Straight,
    Curved,
}

/// What a value is measured from: the `type` attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Basis {
    Aim,
    Absolute,
    Relative,
    Sequence,
}

/// A `<direction>`, `<speed>`, `<horizontal>` or `<vertical>`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Setting {
    pub(super) mode: Basis,
    pub(super) value: Expression,
}

/// The direction and speed that a `<fire>` or a `<bullet>` gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Launch {
    pub(super) direction: Option<Setting>,
    pub(super) speed: Option<Setting>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Instruction {
    /// Starts a new shot.
    Fire(Launch),
    /// Completes the shot and hands it to the host. `actions` is a part of [`Program::entries`].
    Bullet {
        launch: Launch,
        look: Look,
        actions: Span,
    },
    ChangeDirection {
        direction: Setting,
        term: Expression,
    },
    ChangeSpeed {
        speed: Setting,
        term: Expression,
    },
    Accelerate {
        horizontal: Option<Setting>,
        vertical: Option<Setting>,
        term: Expression,
    },
    Wait(Expression),
    Vanish,
    /// An empty action. It still has to wait its turn, which delays a bullet's next action.
    Pass,
    /// Opens a loop whose body starts at the next instruction.
    Repeat(Expression),
    /// Goes back to the start of the innermost loop, or closes it.
    Next,
    /// Any of the three references. `arguments` is a part of [`Program::arguments`].
    Call {
        target: Address,
        arguments: Span,
        kind: CallKind,
    },
    Return,
    /// Ends a top action or one of a bullet's actions, however it was reached.
    End,
}

impl Instruction {
    /// Whether this only leaves an element, which happens at once even after a `<wait>`.
    pub(super) fn is_closing(&self) -> bool {
        matches!(self, Self::Next | Self::Return | Self::End)
    }
}

/// How much of the caller a call has to remember.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CallKind {
    /// The caller continues afterwards.
    Nested,
    /// The caller would only return, so the target takes its place.
    Tail,
    /// The target runs into an `End`, so no caller continues.
    Final,
}
