//! `pages`: the TLB.

use super::{
    bullet::Bullet,
    chain::{RACE, link, run_laps, walker},
    definition::{Control, Definition, Question, doublings},
    loops::{
        chain::Node,
        pages::{ONE_A_PAGE, PACKED},
    },
    race::Finish,
    random::shuffled,
};

pub(super) static DEFINITION: Definition = Definition {
    name: "pages",
    title: "Pages and the TLB",
    lesson: "Every address must be translated, and the TLB remembers the translations of a few \
             thousand pages at most. Both rings touch the same number of cache lines, but one \
             needs 64 times as many pages. Once those outgrow the TLB, a hop must first look up \
             the page tables.",
    question: Question {
        scene: "Two rings link 8192 bullets in the same random order, a cache line to a bullet. \
                One ring is packed, and the other has each bullet on a 4 KiB page of its own.",
        setting: 8192,
        slow: 1,
        fast: 0,
        if_absent: "the system may be using pages much larger than 4 KiB",
    },
    control: Control::count("Bullets"),
    settings: &doublings::<10>(16),
    bytes_per_unit: size_of::<Node>(),
    has_cache_marks: true,
    variants: &["packed", "one a page"],
    source: concat!(include_str!("loops/chain.rs"), "\n", include_str!("loops/pages.rs")),
    run,
};

fn run(count: usize) -> Vec<Finish> {
    let [packed, spread] = [PACKED, ONE_A_PAGE].map(|spacing| {
        let mut nodes = vec![Node::default(); count * spacing as usize];
        let used = nodes.iter_mut().step_by(spacing as usize);
        used.zip(Bullet::many(count, count)).for_each(|(node, bullet)| node.bullet = bullet);
        link(&mut nodes, 0, &Vec::from_iter(shuffled(count, 0).iter().map(|row| row * spacing)));
        nodes
    });
    run_laps(RACE, [&mut walker(&packed, 0), &mut walker(&spread, 0)])
}
