//! `pointer-chase`: misses that overlap, and misses that cannot.

use super::{
    chain::{HOPS, RACE, link, nodes, run_laps, walker},
    definition::{Control, Definition, Question, doublings},
    loops::{chain::Node, pointer_chase::look_up},
    race::Finish,
    random::shuffled,
};

pub(super) static DEFINITION: Definition = Definition {
    name: "pointer-chase",
    title: "Waiting for one miss at a time",
    lesson: "Both loops jump about, and miss the cache equally often. With an array of indices the \
             processor sees the coming addresses, and waits for many lines at once. In a linked \
             list each address is inside the line before, so the waits add up.",
    question: Question {
        scene: "Two loops read 64 MiB of bullets in a random order. One finds the next bullet in \
                an array, and the other in the bullet that it has just read.",
        setting: 64 << 20,
        slow: 1,
        fast: 0,
        if_absent: "this processor may be unable to wait for several lines at once",
    },
    control: Control::bytes("Size of all bullets"),
    settings: &doublings::<13>(16 << 10),
    bytes_per_unit: 1,
    has_cache_marks: true,
    variants: &["index array", "linked list"],
    source: concat!(include_str!("loops/chain.rs"), "\n", include_str!("loops/pointer_chase.rs")),
    run,
};

fn run(bytes: usize) -> Vec<Finish> {
    let count = bytes / size_of::<Node>();
    let mut nodes = nodes(bytes, count);
    // Two shuffles. With one, whichever loop ran first would fetch the lines for the other.
    link(&mut nodes, 0, &shuffled(count, 0));
    let rows = shuffled(count, 1);
    let part = count.min(HOPS);
    let mut parts = rows.chunks(part).cycle();
    let mut index_array =
        || parts.by_ref().take(HOPS / part).map(|rows| look_up(&nodes, rows)).sum();
    run_laps(RACE, [&mut index_array, &mut walker(&nodes, 0)])
}
