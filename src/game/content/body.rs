//! The form of a boss's body in a stage file. `docs/bodies.md` describes each field.

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Deserializer, de::Error};

use super::{
    address::addressed,
    figure::{Figure, Place},
    number::{Real, Whole},
};
use crate::bullets::Tint;

/// The most parts in a body, with every copy counted.
pub(super) const MOST_PARTS: usize = 128;
/// The limit on the sum of the parts' box areas, each times its number of figures and corners.
const MOST_DRAWING: usize = 20_000_000;
const MOST_IN_EYE: usize = 200;
/// No part reaches further from its joint.
pub(super) const REACH: f32 = 400.0;
/// The gap between the core and its armour.
const GAP: f32 = 3.0;

type Degrees = Real<-360, 360>;
type Seconds = Real<1, 120>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BodyPlan {
    /// Roughly how many cells the body has. More cells are smaller ones.
    pub cells: Whole<1_000, 1_200_000>,
    /// The radius of the core, which the armour shields.
    pub core: Real<10, 60>,
    pub color: Tint,
    pub trim: Tint,
    #[serde(default)]
    pub habit: Option<Habit>,
    /// What is outlined on the core, in place of the emblem of the boss's kind.
    #[serde(default)]
    pub eye: Vec<Figure>,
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
    /// The number of copies of the part, each joined to the one before.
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
    /// Out to (`x`, `y`), and back.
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
    /// The radius that the armour leaves free for the core.
    pub fn socket(&self) -> f32 {
        self.core.0 + GAP
    }

    /// Every part as it is written, with no copies, and its address. The armour comes first.
    pub fn parts(&self) -> Vec<(String, &PartPlan)> {
        let mut all: Vec<_> =
            addressed("armour", &self.armour).chain(addressed("limbs", &self.limbs)).collect();
        for index in 0.. {
            let Some((address, part)) = all.get(index).cloned() else { break };
            all.extend(addressed(format!("{address}/limbs"), &part.limbs));
        }
        all
    }
}

impl PartPlan {
    /// A box that holds the part, in whole units, with a margin.
    pub fn bounds(&self) -> Rect {
        let written =
            self.solid.iter().map(Figure::bounds).fold(Rect::EMPTY, |all, it| all.union(it));
        let furthest = written.min.abs().max(written.max.abs());
        let Rect { min, max } = match (self.around.get(), self.symmetric) {
            (1, false) => written,
            (1, true) => Rect::new(-furthest.x, written.min.y, furthest.x, written.max.y),
            _ => Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(furthest.length())),
        };
        let whole = |it: Vec2| it.clamp(Vec2::splat(-REACH), Vec2::splat(REACH)).round();
        Rect::from_corners(whole(min), whole(max)).inflate(2.0)
    }

    /// How many parts this one makes: its copies, and all that hangs from them.
    fn count(&self) -> usize {
        let limbs = self.limbs.iter().map(Self::count).sum();
        let link = |after: usize, _| ((1 + after) << usize::from(self.both)).min(MOST_PARTS + 1);
        (0..self.chain.get()).fold(limbs, link)
    }

    fn cost(&self) -> usize {
        let figures = self.solid.iter().chain(&self.holes).chain(&self.inlay);
        let area = self.bounds().size().element_product() as usize;
        figures
            .map(Figure::cost)
            .sum::<usize>()
            .saturating_mul(area)
            .saturating_mul(self.around.get() as usize)
            .min(MOST_DRAWING + 1)
    }
}

pub(super) fn within_limits<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<BodyPlan>, D::Error> {
    let Some(body) = Option::<BodyPlan>::deserialize(input)? else { return Ok(None) };
    let cause =
        if body.armour.iter().chain(&body.limbs).map(PartPlan::count).sum::<usize>() > MOST_PARTS {
            format!("the body is over the limit of {MOST_PARTS} parts, copies included")
        } else if body.parts().iter().map(|(_, part)| part.cost()).sum::<usize>() > MOST_DRAWING {
            "the body is over the limit of 20 million for its parts' areas times their figures"
                .to_owned()
        } else if body.eye.iter().map(Figure::cost).sum::<usize>() > MOST_IN_EYE {
            format!("the eye is over the limit of {MOST_IN_EYE} figures and corners")
        } else if body.parts().iter().any(|(_, part)| part.solid.is_empty()) {
            "each part of a body needs a `solid` figure".to_owned()
        } else {
            return Ok(Some(body));
        };
    Err(D::Error::custom(cause))
}
