//! What holds each cell on. A piece that no unbroken chain of cells joins to its joint is loose.

use std::ops::Range;

use bevy::{platform::collections::HashMap, prelude::*};

use super::blueprint::{Blueprint, Part};

/// Slots are grouped into squares about this wide, which is well under the width of a shot's crater.
const SQUARE: f32 = 1.3;
/// A joint holds the squares that are up to this much further from it than the nearest one.
const GRIP: f32 = 8.0;
/// Two things that are further apart than this were drawn not to touch.
const TOUCHING: f32 = 5.0;

pub(super) struct Support {
    /// The square of each slot.
    square_of: Vec<u32>,
    /// For each square. A square stands in for any neighbour that it lacks.
    neighbours: Vec<[u32; 8]>,
    /// The squares that need no other to hold them.
    anchors: Vec<u32>,
    /// For each part, the squares of other parts that its joint is set in.
    mounts: Vec<Vec<u32>>,
}

impl Support {
    /// `socket` is the radius of the hole that the armour leaves for the core.
    pub fn new(blueprint: &Blueprint, socket: f32) -> Self {
        let width = blueprint.pitch * (SQUARE / blueprint.pitch).round().max(1.0);
        let (mut square_of, mut neighbours, mut homes) = (Vec::new(), Vec::new(), Vec::new());
        let mut squares_of_parts = Vec::new();
        for part in &blueprint.parts {
            let (first, mut squares) = (homes.len(), HashMap::new());
            let square_at = |home: Vec2| (home / width).floor().as_ivec2();
            for slot in &blueprint.slots[part.slots.clone()] {
                square_of.push(*squares.entry(square_at(slot.home)).or_insert_with(|| {
                    homes.push(slot.home);
                    homes.len() as u32 - 1
                }));
            }
            neighbours.extend((first..homes.len()).map(|own| {
                [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)].map(|step| {
                    let next = square_at(homes[own]) + IVec2::from(step);
                    squares.get(&next).copied().unwrap_or(own as u32)
                })
            }));
            squares_of_parts.push(first as u32..homes.len() as u32);
        }

        // The squares that a joint at `at` grips, if the nearest is within `reach`.
        let gripped = |squares: &Range<u32>, at: Vec2, reach: f32| -> Vec<u32> {
            let distance = |square: u32| homes[square as usize].distance(at);
            let nearest = squares.clone().map(distance).fold(f32::MAX, f32::min);
            squares.clone().filter(|&it| nearest < reach && distance(it) < nearest + GRIP).collect()
        };
        let (mut anchors, mut mounts) = (Vec::new(), Vec::new());
        let parts = || blueprint.parts.iter().zip(&squares_of_parts);
        for (part, squares) in parts() {
            let reach = match part.is_limb {
                true => f32::MAX,
                false if part.joint == Vec2::ZERO => socket + TOUCHING,
                false => 0.0,
            };
            anchors.extend(gripped(squares, Vec2::ZERO, reach));
            let joint = part.joint * Vec2::new(if part.is_mirrored { -1.0 } else { 1.0 }, 1.0);
            let is_base = |index: usize, other: &Part| match part.parent {
                Some(parent) => index == parent,
                None => part.is_limb && other.is_twins == part.is_twins && other.is_fixed_armour(),
            };
            let bases = parts().enumerate().filter(|&(index, (other, _))| is_base(index, other));
            mounts.push(bases.flat_map(|(_, (_, it))| gripped(it, joint, TOUCHING)).collect());
        }

        // Whatever floats in the whole body was drawn to float.
        let mut support = Self { square_of, neighbours, anchors, mounts };
        let is_held = support.held(&vec![true; blueprint.slots.len()]);
        support.anchors.extend((0..).zip(is_held.squares).filter(|it| !it.1).map(|it| it.0));
        support
    }

    /// Finds what is held on, given whether each slot has its cell.
    pub fn held(&self, is_filled: &[bool]) -> Held<'_> {
        let mut is_loose = vec![false; self.neighbours.len()];
        for (&square, &is_filled) in self.square_of.iter().zip(is_filled) {
            is_loose[square as usize] |= is_filled;
        }
        let (mut squares, mut frontier) = (vec![false; is_loose.len()], self.anchors.clone());
        while let Some(square) = frontier.pop() {
            if std::mem::take(&mut is_loose[square as usize]) {
                squares[square as usize] = true;
                let neighbours = self.neighbours[square as usize];
                frontier.extend(neighbours.into_iter().filter(|&it| is_loose[it as usize]));
            }
        }
        Held { support: self, squares, is_any_loose: is_loose.contains(&true) }
    }
}

pub(super) struct Held<'a> {
    support: &'a Support,
    squares: Vec<bool>,
    pub is_any_loose: bool,
}

impl Held<'_> {
    pub fn has_slot(&self, slot: u32) -> bool {
        self.squares[self.support.square_of[slot as usize] as usize]
    }

    /// Whether the part still has something to be joined to.
    pub fn has_mount(&self, part: usize) -> bool {
        let mount = &self.support.mounts[part];
        mount.is_empty() || mount.iter().any(|&square| self.squares[square as usize])
    }
}
