//! `branches`: an alive mask, sorted and shuffled.

use super::{
    bullet::{Bullet, checksum},
    definition::{Control, Definition, Question},
    loops::branches::{branch_free, branching},
    race::{Finish, Race, finishes},
    random::shuffled,
};

/// Too many for a branch predictor to learn the mask by heart.
const BULLETS: usize = 200_000;

pub(super) static DEFINITION: Definition = Definition {
    name: "branches",
    title: "An alive mask and the branch predictor",
    lesson: "The processor guesses which way each `if` will go, and throws work away when it is \
             wrong. A sorted mask is easy to guess, and a shuffled one is hardest when half are \
             alive. The loop with no branch touches every bullet, but has nothing to guess.",
    question: Question {
        scene: "Half of the bullets are alive, and one loop moves those. The living come first in \
                one run, and are mixed with the dead in the other.",
        setting: 50,
        slow: 1,
        fast: 0,
        if_absent: "the compiler may have replaced the branch with masked vector stores",
    },
    control: Control::percent("Share alive"),
    settings: &[1, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100],
    bytes_per_unit: BULLETS / 100 * size_of::<Bullet>(),
    has_cache_marks: false,
    variants: &["sorted", "shuffled", "branch-free"],
    source: include_str!("loops/branches.rs"),
    run,
};

fn run(percent: usize) -> Vec<Finish> {
    let table = |rows: &[u32]| -> (Vec<Bullet>, Vec<bool>) {
        let row = |row: usize| (Bullet::new(percent, row), row < BULLETS / 100 * percent);
        rows.iter().map(|&it| row(it as usize)).unzip()
    };
    let (mut sorted, sorted_mask) = table(&Vec::from_iter(0..BULLETS as u32));
    let (mut mixed, mixed_mask) = table(&shuffled(BULLETS, 0));
    let mut copy = mixed.clone();
    let ns = Race::warm(BULLETS).time([
        &mut || branching(&mut sorted, &sorted_mask),
        &mut || branching(&mut mixed, &mixed_mask),
        &mut || branch_free(&mut copy, &mixed_mask),
    ]);
    finishes(ns, [&sorted, &mixed, &copy].map(checksum))
}
