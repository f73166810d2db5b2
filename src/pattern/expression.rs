//! Expressions as flat postfix code, and their evaluation.

use super::{limits::MAX_MAGNITUDE, stack::Stack};

/// One step of postfix code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Term {
    Number(f64),
    Rank,
    Random,
    /// `$1` is `Parameter(1)`.
    Parameter(u8),
    Negate,
    Apply(Operator),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    #[inline]
    pub(super) fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide | Self::Remainder if right == 0.0 => 0.0,
            Self::Divide => left / right,
            Self::Remainder => libm::fmod(left, right),
        }
    }
}

/// Runs well-formed postfix code. The result is always finite.
pub(super) fn evaluate(
    code: &[Term],
    parameters: &[f64],
    rank: f64,
    mut random: impl FnMut() -> f64,
) -> f64 {
    // The top of the stack stays in a register; only the values under it go to memory.
    let mut top = 0.0;
    let mut under = Stack::<f64, 8>::default();
    for &term in code {
        let mut push = |value| {
            under.push(top);
            value
        };
        top = match term {
            Term::Number(value) => push(value),
            Term::Rank => push(rank),
            Term::Random => push(random()),
            Term::Parameter(number) => push(parameter(parameters, number)),
            Term::Negate => -top,
            Term::Apply(operator) => operator.apply(under.pop().unwrap_or_default(), top),
        };
    }
    bounded(top)
}

/// As in libBulletML, a parameter that was not passed is 1, and `$0` is 0 if any was.
fn parameter(parameters: &[f64], number: u8) -> f64 {
    match usize::from(number).checked_sub(1) {
        Some(index) => parameters.get(index).copied().unwrap_or(1.0),
        None => f64::from(parameters.is_empty()),
    }
}

/// Every computed value passes through this, so that none is NaN or infinite.
#[inline]
pub(super) fn bounded(value: f64) -> f64 {
    // A branch that is always predicted, where a plain clamp would lengthen every calculation.
    #[cold]
    #[inline(never)]
    fn replacement(value: f64) -> f64 {
        if value.is_nan() { 0.0 } else { MAX_MAGNITUDE.copysign(value) }
    }
    if value.abs() <= MAX_MAGNITUDE { value } else { replacement(value) }
}
