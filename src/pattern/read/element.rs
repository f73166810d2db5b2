//! The vocabulary of BulletML.

use std::fmt;

use crate::{
    pattern::program::Look,
    pattern::{error::Place, expression::Term, program::Basis},
};

/// An element's position in its file: the root is 0, and parents come before their children.
pub(in crate::pattern) type ElementId = usize;

pub(in crate::pattern) struct Element {
    pub(in crate::pattern) kind: Kind,
    pub(in crate::pattern) place: Place,
    pub(in crate::pattern) children: Vec<ElementId>,
    pub(in crate::pattern) label: Option<String>,
    pub(in crate::pattern) mode: Option<Basis>,
    /// The expression inside, as postfix code. Empty where there is none.
    pub(in crate::pattern) value: Vec<Term>,
    /// Present on every `<bullet>` and on nothing else.
    pub(in crate::pattern) look: Option<Look>,
}

impl Element {
    pub(in crate::pattern) fn is_top_action(&self) -> bool {
        self.kind == Kind::Action && self.label.as_ref().is_some_and(|it| it.starts_with("top"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::pattern) enum Kind {
    BulletMl,
    Bullet,
    Action,
    Fire,
    BulletRef,
    ActionRef,
    FireRef,
    ChangeDirection,
    ChangeSpeed,
    Accel,
    Repeat,
    Wait,
    Vanish,
    Direction,
    Speed,
    Horizontal,
    Vertical,
    Term,
    Times,
    Param,
}

impl Kind {
    pub(super) const NAMES: [(&str, Self); 20] = [
        ("bulletml", Self::BulletMl),
        ("bullet", Self::Bullet),
        ("action", Self::Action),
        ("fire", Self::Fire),
        ("bulletRef", Self::BulletRef),
        ("actionRef", Self::ActionRef),
        ("fireRef", Self::FireRef),
        ("changeDirection", Self::ChangeDirection),
        ("changeSpeed", Self::ChangeSpeed),
        ("accel", Self::Accel),
        ("repeat", Self::Repeat),
        ("wait", Self::Wait),
        ("vanish", Self::Vanish),
        ("direction", Self::Direction),
        ("speed", Self::Speed),
        ("horizontal", Self::Horizontal),
        ("vertical", Self::Vertical),
        ("term", Self::Term),
        ("times", Self::Times),
        ("param", Self::Param),
    ];

    /// Whether its text is an expression.
    pub(super) fn holds_number(self) -> bool {
        self.has_mode() || matches!(self, Self::Wait | Self::Term | Self::Times | Self::Param)
    }

    pub(super) fn has_mode(self) -> bool {
        matches!(self, Self::Direction | Self::Speed | Self::Horizontal | Self::Vertical)
    }

    /// Whether it can carry a label for others to refer to.
    pub(in crate::pattern) fn is_definition(self) -> bool {
        matches!(self, Self::Bullet | Self::Action | Self::Fire)
    }

    /// What it refers to, if it is a reference.
    pub(in crate::pattern) fn referent(self) -> Option<Self> {
        match self {
            Self::BulletRef => Some(Self::Bullet),
            Self::ActionRef => Some(Self::Action),
            Self::FireRef => Some(Self::Fire),
            _ => None,
        }
    }

    /// Whether it does something, as opposed to giving its parent a value.
    pub(in crate::pattern) fn is_command(self) -> bool {
        self == Self::Wait || !(self.holds_number() || self == Self::BulletMl)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let named = Self::NAMES.iter().find(|(_, kind)| kind == self);
        write!(f, "<{}>", named.ok_or(fmt::Error)?.0)
    }
}
