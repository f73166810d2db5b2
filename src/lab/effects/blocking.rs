//! `blocking`: doing a grid's work one tile at a time.

use super::{
    definition::{Control, Definition, Question, doublings},
    loops::blocking::{SIDE, transpose},
    race::{Finish, Race, finishes},
    random::mix,
};

pub(super) static DEFINITION: Definition = Definition {
    name: "blocking",
    title: "One tile at a time",
    lesson: "Reading along a row writes down a column, and uses four bytes of each line that it fetches. \
             By the next row those lines have left the nearest cache. A tile comes back to them while \
             they are still there. Too small a tile wastes lines, and too large a one no longer fits.",
    question: Question {
        scene: "One loop turns a grid of 2,000 by 2,000 counts on its side. It goes along whole rows, or \
                through tiles of 32 by 32.",
        setting: 32,
        slow: 1,
        fast: 0,
        if_absent: "the nearest cache may hold a whole column's lines, as some hold 128 KiB",
    },
    control: Control::count("Side of a tile"),
    settings: &doublings::<10>(2),
    bytes_per_unit: size_of::<u32>(),
    has_cache_marks: false,
    variants: &["in tiles", "whole rows"],
    source: include_str!("loops/blocking.rs"),
    run,
};

fn run(tile: usize) -> Vec<Finish> {
    let from = Vec::from_iter((0..SIDE * SIDE).map(|nth| mix((nth + tile) as u64) as u32));
    let [mut tiled, mut whole] = [(); 2].map(|()| vec![1; SIDE * SIDE]);
    let race = Race { items: SIDE * SIDE, rounds: 5, warm: false };
    let ns = race.time([&mut || transpose(&from, &mut tiled, tile), &mut || {
        transpose(&from, &mut whole, SIDE)
    }]);
    let in_order = |sum: u64, &cell: &u32| sum.wrapping_mul(31).wrapping_add(cell.into());
    finishes(ns, [tiled, whole].map(|cells| cells.iter().fold(0, in_order)))
}
