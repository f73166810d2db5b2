//! From a stage file's body to its parts, and the place and colour of every cell.

use std::{ops::Range, rc::Rc};

use bevy::prelude::*;

use super::paint::paint;
use crate::{
    bullets::{Key, Shape, Style},
    game::content::{BodyPlan, Habit, Motion, Outline, PartPlan},
};

pub(super) struct Blueprint {
    /// Each part comes after its parent.
    pub parts: Vec<Part>,
    /// Grouped by part. Within a part, the slot nearest to the joint comes first.
    pub slots: Vec<Slot>,
    /// The distance from one slot to the next.
    pub pitch: f32,
    pub habit: Option<Habit>,
}

/// The place for one cell.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The slot's position, measured from its part's joint.
    pub home: Vec2,
    pub style: Style,
}

pub(super) struct Part {
    /// With `None`, the part is joined to the core.
    pub parent: Option<usize>,
    pub is_twins: bool,
    pub is_limb: bool,
    pub is_mirrored: bool,
    pub joint: Vec2,
    pub degrees: f32,
    pub motion: Option<Motion>,
    /// How many parts lie between it and the core.
    pub generation: u32,
    /// The pattern, and where it is fired from.
    pub gun: Option<(String, Vec2)>,
    pub slots: Range<usize>,
}

impl Part {
    /// The slots nearest to the joint, whose cells hold the part on.
    pub fn neck(&self) -> Range<usize> {
        self.slots.start..self.slots.start + self.slots.len() / 8
    }

    /// Whether it is armour whose coordinates are always those of the core.
    pub fn is_fixed_armour(&self) -> bool {
        let is_moved = self.joint != Vec2::ZERO || self.degrees != 0.0 || self.motion.is_some();
        !(self.is_limb || self.is_mirrored || is_moved)
    }
}

/// A part as the stage file gives it, with its outline measured.
struct Drawing<'a> {
    plan: &'a PartPlan,
    outline: Outline,
    limbs: Vec<Rc<Drawing<'a>>>,
}

impl<'a> Drawing<'a> {
    fn of(plan: &'a PartPlan, socket: Option<f32>) -> Rc<Self> {
        let limbs = plan.limbs.iter().map(|limb| Self::of(limb, None)).collect();
        Rc::new(Self { plan, outline: Outline::of(plan, socket), limbs })
    }
}

/// What a new part is joined to.
#[derive(Clone, Copy)]
struct Base {
    parent: Option<usize>,
    is_twins: bool,
    is_limb: bool,
    generation: u32,
    scale: f32,
}

/// Each part, with its drawing and its scale.
type Copies<'a> = Vec<(Part, Rc<Drawing<'a>>, f32)>;

/// Adds a part's copies and their limbs. `link` is the position along the part's chain.
fn add_copies<'a>(copies: &mut Copies<'a>, drawing: &Rc<Drawing<'a>>, base: Base, link: u32) {
    let (plan, Base { parent, is_twins, is_limb, generation, .. }) = (drawing.plan, base);
    let scale = base.scale * if link == 0 { 1.0 } else { 1.0 - plan.taper.0 / 100.0 };
    let is_last = link + 1 == plan.chain.get();
    for is_mirrored in [false, true].into_iter().take(1 + usize::from(plan.both)) {
        let muzzle = Vec2::new(plan.muzzle.0.0, plan.muzzle.1.0) * scale;
        let part = Part {
            parent,
            is_twins,
            is_limb,
            is_mirrored,
            joint: Vec2::new(plan.at.0.0, plan.at.1.0) * base.scale,
            degrees: plan.angle.0,
            motion: plan.motion,
            generation,
            gun: plan.gun.clone().filter(|_| is_last).map(|gun| (gun, muzzle)),
            slots: 0..0,
        };
        let on_it = Base {
            parent: Some(copies.len()),
            is_limb: true,
            generation: generation + 1,
            scale,
            ..base
        };
        copies.push((part, drawing.clone(), scale));
        if is_last {
            drawing.limbs.iter().for_each(|limb| add_copies(copies, limb, on_it, 0));
        } else {
            add_copies(copies, drawing, on_it, link + 1);
        }
    }
}

impl Blueprint {
    pub fn new(body: &BodyPlan, has_twin: bool) -> Self {
        let armour = body.armour.iter().map(|it| (Drawing::of(it, Some(body.socket())), false));
        let roots: Vec<_> =
            armour.chain(body.limbs.iter().map(|it| (Drawing::of(it, None), true))).collect();
        let mut copies = Copies::new();
        for is_twins in [false, true].into_iter().take(1 + usize::from(has_twin)) {
            for &(ref drawing, is_limb) in &roots {
                let base = Base { parent: None, is_twins, is_limb, generation: 0, scale: 1.0 };
                add_copies(&mut copies, drawing, base, 0);
            }
        }
        let area: f32 = copies.iter().map(|(_, it, scale)| it.outline.area() * scale * scale).sum();
        let pitch = (area / body.cells.get() as f32).sqrt().max(0.25);
        let mut slots = Vec::with_capacity(body.cells.get() as usize * 21 / 20);
        let filled = copies.into_iter().map(|(part, drawing, scale)| {
            let first = slots.len();
            fill(&mut slots, body, &drawing, scale, pitch);
            slots[first..].sort_by_cached_key(|slot| slot.home.length_squared().to_bits());
            Part { slots: first..slots.len(), ..part }
        });
        Self { parts: filled.collect(), slots, pitch, habit: body.habit }
    }
}

/// How many cells the whole body has.
pub(crate) fn cells_in(body: &BodyPlan, has_twin: bool) -> usize {
    Blueprint::new(body, has_twin).slots.len()
}

/// Adds a slot every `pitch` units, wherever the drawing is solid.
fn fill(slots: &mut Vec<Slot>, body: &BodyPlan, drawing: &Drawing, scale: f32, pitch: f32) {
    let (Drawing { plan, outline, .. }, step) = (drawing, pitch / scale);
    let colors = (plan.color.unwrap_or(body.color), body.trim);
    let [first, last] = [outline.bounds.min, outline.bounds.max].map(|it| (it / step).as_ivec2());
    for row in first.y..last.y {
        let mut column = first.x;
        while column < last.x {
            let at = (IVec2::new(column, row).as_vec2() + 0.5) * step;
            let mut spot = outline.spot(at);
            column += 1 + (-spot.depth / step / 2.0) as u32 as i32;
            spot.depth *= scale;
            if spot.depth > 0.0 {
                let home = at * scale;
                let (tint, darkness) =
                    paint(home, &spot, colors, plan.grain, Key::new(slots.len() as u32));
                slots.push(Slot {
                    home,
                    style: Style::new(Shape::Square, tint, pitch.min(Style::MAX_RADIUS))
                        .dimmed(darkness),
                });
            }
        }
    }
}
