//! The ships that a player can choose. Each has a file, which ends in its `ShipDesign`.

mod design;
mod gather;
mod scatter;
mod stream;

use std::{fmt, ops::Deref};

use clap::{ValueEnum, builder::PossibleValue};
use serde::{Deserialize, Serialize};

pub(crate) use self::design::{Fan, Flight, FlushExtra, ShipDesign};

/// In the order of the menu. `--ship` counts them from 1, so a new one goes last.
const DESIGNS: &[ShipDesign] = &[scatter::DESIGN, stream::DESIGN, gather::DESIGN];

/// One of the `DESIGNS`, to which it dereferences.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct ShipKind(usize);

impl ShipKind {
    pub const ALL: [Self; DESIGNS.len()] = {
        let (mut all, mut index) = ([Self(0); DESIGNS.len()], 0);
        while index < all.len() {
            all[index] = Self(index);
            index += 1;
        }
        all
    };

    /// The ship that is `steps` further on in the menu, which wraps round.
    pub fn stepped(self, steps: isize) -> Self {
        Self((self.0 as isize + steps).rem_euclid(DESIGNS.len() as isize) as usize)
    }

    #[cfg(test)]
    pub fn named(name: &str) -> Self {
        name.to_owned().try_into().unwrap()
    }
}

impl Deref for ShipKind {
    type Target = ShipDesign;

    fn deref(&self) -> &ShipDesign {
        &DESIGNS[self.0]
    }
}

impl fmt::Debug for ShipKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name)
    }
}

impl From<ShipKind> for String {
    fn from(kind: ShipKind) -> Self {
        kind.name.to_lowercase()
    }
}

impl TryFrom<String> for ShipKind {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|&kind| String::from(kind) == name);
        found.ok_or_else(|| format!("there is no ship `{name}`"))
    }
}

impl ValueEnum for ShipKind {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = format!("{}: {}", self.name, self.description.shot.to_lowercase());
        Some(PossibleValue::new((self.0 + 1).to_string()).alias(String::from(*self)).help(help))
    }
}
