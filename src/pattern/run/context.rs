//! Everything outside a script that one step reads or changes.

use super::{body::Body, control::Control, host::Host};
use crate::pattern::{
    expression::{bounded, evaluate},
    limits::MAX_PARAMETERS,
    program::{Expression, Program, Span},
    stack::Stack,
};

pub(super) struct Context<'a, H> {
    pub(super) program: &'a Program,
    pub(super) body: &'a mut Body,
    pub(super) host: &'a mut H,
    /// Instructions and expression terms run in this step.
    pub(super) work: u32,
    pub(super) work_limit: u32,
    pub(super) vanished: bool,
}

impl<H: Host> Context<'_, H> {
    /// Evaluates an expression with the parameters that are in force in `control`.
    #[inline]
    pub(super) fn number(&mut self, expression: Expression, control: &Control) -> f64 {
        match expression {
            Expression::Constant(value) => value,
            Expression::Code(terms) => self.evaluate(terms, control.parameters()),
        }
    }

    /// A `<wait>`, `<times>` or `<term>`, with its fraction cut off.
    #[inline]
    pub(super) fn count(&mut self, expression: Expression, control: &Control) -> i32 {
        self.number(expression, control) as i32
    }

    /// The values of a reference's `<param>` elements.
    #[inline]
    pub(super) fn arguments(
        &mut self,
        span: Span,
        control: &Control,
    ) -> Stack<f64, MAX_PARAMETERS> {
        self.work += span.range().len() as u32;
        let mut values = Stack::default();
        for &argument in &self.program.arguments[span.range()] {
            values.push(self.number(argument, control));
        }
        values
    }

    #[inline(never)]
    fn evaluate(&mut self, terms: Span, parameters: &[f64]) -> f64 {
        let code = &self.program.terms[terms.range()];
        self.work += code.len() as u32;
        evaluate(code, parameters, self.host.rank(), || self.host.random())
    }

    pub(super) fn aim(&self) -> f64 {
        bounded(self.body.direction_to(self.host.target()))
    }
}
