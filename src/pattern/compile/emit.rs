//! Writes the instructions for each element.

use super::flow::{self, Flow};
use crate::pattern::{
    error::{PatternError, Place},
    expression::{Term, bounded},
    limits::MAX_PARAMETERS,
    program::{Address, Basis, CallKind, Expression, Instruction, Launch, Program, Setting, Span},
    read::{ElementId, Kind, Source, Tree},
};

type Result<T> = std::result::Result<T, PatternError>;

pub(super) struct Assembler<'a, 'text> {
    pub(super) tree: &'a Tree,
    pub(super) flow: &'a Flow<'a>,
    pub(super) source: &'a mut Source<'text>,
    /// Until it is linked, its entries and call targets hold element ids, not addresses.
    pub(super) program: Program,
    pub(super) places: Vec<Place>,
    /// Where each element's code starts, once it has any.
    pub(super) addresses: Vec<Option<Address>>,
    /// Elements that the code so far can reach, and that may have no code yet.
    pub(super) wanted: Vec<ElementId>,
}

impl Assembler<'_, '_> {
    /// Emits the routine that holds `id`, unless that is done already.
    pub(super) fn routine(&mut self, id: ElementId) -> Result<()> {
        let routine = self.flow.routine[id];
        if self.addresses[routine].is_none() {
            self.element(routine)?;
            if !self.flow.ends_action[routine] {
                self.push(routine, Instruction::Return);
            }
        }
        Ok(())
    }

    /// Lists the places where a script's actions start.
    pub(super) fn entries(&mut self, actions: &[ElementId]) -> Span {
        self.wanted.extend(actions.iter().rev());
        Span::append(&mut self.program.entries, actions.iter().map(|&id| id as Address))
    }

    fn element(&mut self, id: ElementId) -> Result<()> {
        self.addresses[id] = Some(self.program.code.len() as Address);
        let kind = self.tree[id].kind;
        let steps = flow::steps(self.tree, id);
        match kind {
            Kind::Action if !steps.is_empty() => {}
            Kind::Fire if steps.is_empty() => {
                return Err(self.error(id, "<fire> needs a <bullet> or a <bulletRef>"));
            }
            Kind::Repeat if steps.is_empty() => {
                return Err(self.error(id, "<repeat> needs an <action> or an <actionRef>"));
            }
            _ => {
                let instruction = self.instruction(id)?;
                self.push(id, instruction);
            }
        }
        for step in steps {
            self.element(step)?;
        }
        if kind == Kind::Repeat {
            self.push(id, Instruction::Next);
        }
        if self.flow.ends_action[id] {
            self.push(id, Instruction::End);
        }
        Ok(())
    }

    fn instruction(&mut self, id: ElementId) -> Result<Instruction> {
        let element = &self.tree[id];
        if let Some(kind) = element.kind.referent() {
            return self.call(id, kind);
        }
        if let Some(look) = element.look {
            let actions = self.entries(&Vec::from_iter(flow::bullet_actions(self.tree, id)));
            return Ok(Instruction::Bullet { launch: self.launch(id)?, look, actions });
        }
        Ok(match element.kind {
            Kind::Action => Instruction::Pass,
            Kind::Vanish => Instruction::Vanish,
            Kind::Fire => Instruction::Fire(self.launch(id)?),
            Kind::Wait => Instruction::Wait(self.expression(id)?),
            Kind::Repeat => Instruction::Repeat(self.expression(self.required(id, Kind::Times)?)?),
            Kind::ChangeDirection => Instruction::ChangeDirection {
                direction: self.setting(self.required(id, Kind::Direction)?)?,
                term: self.expression(self.required(id, Kind::Term)?)?,
            },
            Kind::ChangeSpeed => Instruction::ChangeSpeed {
                speed: self.setting(self.required(id, Kind::Speed)?)?,
                term: self.expression(self.required(id, Kind::Term)?)?,
            },
            Kind::Accel => Instruction::Accelerate {
                horizontal: self.optional_setting(id, Kind::Horizontal)?,
                vertical: self.optional_setting(id, Kind::Vertical)?,
                term: self.expression(self.required(id, Kind::Term)?)?,
            },
            kind => return Err(self.error(id, format!("{kind} cannot stand directly in <action>"))),
        })
    }

    fn call(&mut self, id: ElementId, kind: Kind) -> Result<Instruction> {
        let target = self.flow.resolve(id, kind, self.source)?;
        self.wanted.push(target);
        let parameters = self.tree.children(id, Kind::Param);
        let arguments: Vec<_> = parameters.map(|it| self.expression(it)).collect::<Result<_>>()?;
        if arguments.len() > MAX_PARAMETERS {
            return Err(self.error(id, format!("more than {MAX_PARAMETERS} parameters")));
        }
        Ok(Instruction::Call {
            target: target as Address,
            arguments: Span::append(&mut self.program.arguments, arguments),
            kind: CallKind::Nested,
        })
    }

    fn launch(&mut self, id: ElementId) -> Result<Launch> {
        Ok(Launch {
            direction: self.optional_setting(id, Kind::Direction)?,
            speed: self.optional_setting(id, Kind::Speed)?,
        })
    }

    fn optional_setting(&mut self, parent: ElementId, kind: Kind) -> Result<Option<Setting>> {
        self.tree.child(parent, kind).map(|id| self.setting(id)).transpose()
    }

    fn setting(&mut self, id: ElementId) -> Result<Setting> {
        let element = &self.tree[id];
        let default = if element.kind == Kind::Direction { Basis::Aim } else { Basis::Absolute };
        Ok(Setting { mode: element.mode.unwrap_or(default), value: self.expression(id)? })
    }

    fn expression(&mut self, id: ElementId) -> Result<Expression> {
        let element = &self.tree[id];
        match element.value[..] {
            [] => Err(self.error(id, format!("{} needs a number", element.kind))),
            [Term::Number(value)] => Ok(Expression::Constant(bounded(value))),
            ref code => {
                Ok(Expression::Code(Span::append(&mut self.program.terms, code.iter().copied())))
            }
        }
    }

    fn required(&self, parent: ElementId, kind: Kind) -> Result<ElementId> {
        let missing = || self.error(parent, format!("{} needs a {kind}", self.tree[parent].kind));
        self.tree.child(parent, kind).ok_or_else(missing)
    }

    fn push(&mut self, id: ElementId, instruction: Instruction) {
        self.program.code.push(instruction);
        self.places.push(self.tree[id].place);
    }

    pub(super) fn error(&self, id: ElementId, cause: impl Into<String>) -> PatternError {
        self.source.error(self.tree[id].place, cause)
    }
}
