//! The form of a boss's body in a stage file. `docs/bodies.md` describes each field.

use serde::{Deserialize, Deserializer, de::Error};

use super::{
    figure::{Figure, Place},
    number::{Real, Whole},
};
use crate::bullets::Tint;

/// With every copy counted.
const MOST_PARTS: usize = 128;
const MOST_FIGURES: usize = 1_000;

type Degrees = Real<-360, 360>;
type Seconds = Real<1, 120>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BodyPlan {
    /// About how many. It sets how fine they are.
    pub cells: Whole<1_000, 1_200_000>,
    /// The radius of what the armour shields.
    pub core: Real<10, 60>,
    pub color: Tint,
    pub trim: Tint,
    #[serde(default)]
    pub habit: Option<Habit>,
    pub armour: Vec<PartPlan>,
    #[serde(default)]
    pub limbs: Vec<PartPlan>,
}

/// How a body acts out its name, beyond the way that its parts move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Habit {
    /// A hit on either twin shakes the other, and carves it too.
    Share,
    /// A hit flips the rows of cells above and below it, and some of those fall out.
    Hammer,
    /// Limbs bud one generation at a time, and bud again when they are cut.
    Divide,
    /// The armour slides together to close its holes.
    Compact,
    /// Lost cells keep coming back.
    Leak,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct PartPlan {
    /// Its joint, in its parent's frame. All its other places are measured from the joint.
    pub at: (Place, Place),
    pub angle: Degrees,
    pub motion: Option<Motion>,
    /// Whether it has a mirror image on its parent's other side.
    pub both: bool,
    /// So many of it, each joined to the one before.
    pub chain: Whole<1, 32>,
    /// By how many percent each link is smaller than the last.
    pub taper: Real<0, 60>,
    pub solid: Vec<Figure>,
    pub holes: Vec<Figure>,
    /// What is painted in the trim's colour.
    pub inlay: Vec<Figure>,
    /// Whether the right half of the figures is mirrored onto the left.
    pub symmetric: bool,
    /// The figures are repeated so many times around the joint.
    pub around: Whole<1, 16>,
    pub grain: Grain,
    pub color: Option<Tint>,
    pub gun: Option<String>,
    pub muzzle: (Place, Place),
    pub limbs: Vec<PartPlan>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Motion {
    /// To either side, and back. Each link of a chain follows the one before a little later.
    Swing { degrees: Degrees, seconds: Seconds },
    /// Degrees in a second, anticlockwise.
    Spin(Degrees),
    /// Out to there, and back.
    Slide { x: Place, y: Place, seconds: Seconds },
    /// Sideways by up to this much, towards where the ship is about to be.
    Lead(Real<0, 300>),
    /// Sideways by this much, to the side that the ship has lately been moving to.
    Guess(Real<0, 300>),
}

/// The pattern of seams on a part.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) enum Grain {
    #[default]
    Plates,
    Bits,
    Rings,
    Scales,
    Smooth,
}

impl BodyPlan {
    /// Each as it is written, without its copies.
    pub fn parts(&self) -> Vec<&PartPlan> {
        let mut all: Vec<_> = self.armour.iter().chain(&self.limbs).collect();
        for index in 0.. {
            let Some(&part) = all.get(index) else { break };
            all.extend(&part.limbs);
        }
        all
    }
}

impl PartPlan {
    /// Its copies, and all that hangs from them.
    fn count(&self) -> usize {
        let limbs = self.limbs.iter().map(Self::count).sum();
        let link = |after: usize, _| ((1 + after) << usize::from(self.both)).min(MOST_PARTS + 1);
        (0..self.chain.get()).fold(limbs, link)
    }

    fn cost(&self) -> usize {
        let figures = self.solid.iter().chain(&self.holes).chain(&self.inlay);
        figures.map(Figure::cost).sum::<usize>() * self.around.get() as usize
    }
}

pub(super) fn within_limits<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<BodyPlan>, D::Error> {
    let Some(body) = Option::<BodyPlan>::deserialize(input)? else { return Ok(None) };
    let cause = if body.armour.iter().chain(&body.limbs).map(PartPlan::count).sum::<usize>()
        > MOST_PARTS
    {
        format!("the body is over the limit of {MOST_PARTS} parts, copies included")
    } else if body.parts().into_iter().map(PartPlan::cost).sum::<usize>() > MOST_FIGURES {
        format!(
            "the body is over the limit of {MOST_FIGURES} figures and corners, `around` included"
        )
    } else if body.parts().iter().any(|part| part.solid.is_empty()) {
        "each part of a body needs a `solid` figure".to_owned()
    } else {
        return Ok(Some(body));
    };
    Err(D::Error::custom(cause))
}
