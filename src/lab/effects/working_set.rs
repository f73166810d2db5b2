//! `working-set`: the steps at L1, L2, L3 and memory.

use super::{
    chain::{RACE, link, nodes, run_laps, walker},
    definition::{Control, Definition, Question, doublings},
    loops::chain::Node,
    race::Finish,
    random::shuffled,
};

pub(super) static DEFINITION: Definition = Definition {
    name: "working-set",
    title: "The steps at L1, L2, L3 and memory",
    lesson: "Each cache is larger and slower than the one before it. In a shuffled ring every hop \
             waits for whichever level the bullets fit in, so the cost climbs in steps. In address \
             order the prefetcher brings each line early, and the size matters far less.",
    question: Question {
        scene: "Each of 64 MiB of bullets names the next. One ring links them in address order, \
                and the other at random.",
        setting: 64 << 20,
        slow: 1,
        fast: 0,
        if_absent: "a cache may be large enough to hold all of the bullets",
    },
    control: Control::bytes("Size of all bullets"),
    settings: &doublings::<15>(4 << 10),
    bytes_per_unit: 1,
    has_cache_marks: true,
    variants: &["in order", "shuffled"],
    source: include_str!("loops/chain.rs"),
    run,
};

fn run(bytes: usize) -> Vec<Finish> {
    let count = bytes / size_of::<Node>();
    // Both rings are in the same nodes. Two copies would push each other out of the caches.
    let mut nodes = nodes(bytes, count);
    link(&mut nodes, 0, &Vec::from_iter(0..count as u32));
    link(&mut nodes, 1, &shuffled(count, 0));
    run_laps(RACE, [&mut walker(&nodes, 0), &mut walker(&nodes, 1)])
}
