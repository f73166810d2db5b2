//! The puzzles in which the fields of a struct are reordered and split.

use super::{
    arrangement::{Arrangement, Kind, Knob},
    puzzle::Puzzle,
    trace::Trace,
};
use crate::bullets::Key;

/// The size and the alignment of a field that is written like `x: f32` or `name: [u8; 24]`.
fn size_of_field(field: &str) -> (usize, usize) {
    let kind = field.split_once(": ").map_or(field, |it| it.1).trim_matches(['[', ']']);
    let (kind, count) = kind.split_once("; ").unwrap_or((kind, "1"));
    let bytes = kind[1..].parse::<usize>().unwrap_or(8) / 8;
    (bytes * count.parse().unwrap_or(1), bytes)
}

fn name_of(field: &str) -> &str {
    field.split_once(':').map_or(field, |it| it.0)
}

/// Each field's offset, and the struct's size, as `#[repr(C)]` lays them out.
fn lay_out(fields: &[&str], group: &[usize]) -> (Vec<usize>, usize) {
    let (mut end, mut widest) = (0_usize, 1);
    let offsets = Vec::from_iter(group.iter().map(|&field| {
        let (bytes, alignment) = size_of_field(fields[field]);
        let offset = end.next_multiple_of(alignment);
        (end, widest) = (offset + bytes, widest.max(alignment));
        offset
    }));
    (offsets, end.next_multiple_of(widest))
}

/// Gives each group of fields an array of `rows`, and reads the `wanted` fields of the `visited` rows.
fn read_fields(
    fields: &[&str],
    arrangement: &Arrangement,
    rows: usize,
    visited: impl Iterator<Item = usize>,
    wanted: &[&str],
    trace: &mut Trace,
) {
    let mut reads = Vec::new();
    for (nth, group) in arrangement.0[0].iter().enumerate() {
        let (offsets, size) = lay_out(fields, group);
        let start = trace.array(&format!("array {}", array_name(nth)), rows * size);
        let read = group.iter().zip(offsets).filter(|it| wanted.contains(&name_of(fields[*it.0])));
        reads.extend(
            read.map(|(&field, offset)| (start + offset, size, size_of_field(fields[field]).0)),
        );
    }
    for row in visited {
        reads.iter().for_each(|&(first, size, bytes)| trace.read(first + row * size, bytes));
    }
}

fn array_name(nth: usize) -> String {
    char::from(b'a' + nth as u8).to_string()
}

/// The structs, and then `system`, in which `{name}` stands for that field of row `i`.
fn rust(fields: &[&str], arrangement: &Arrangement, system: &str) -> String {
    let (mut code, mut system) = (String::new(), system.to_owned());
    for (nth, group) in arrangement.0[0].iter().enumerate() {
        let (array, size) = (array_name(nth), lay_out(fields, group).1);
        let (name, own) = (array.to_uppercase(), group.iter().map(|&it| fields[it]));
        let lines = String::from_iter(own.clone().map(|it| format!("    {it},\n")));
        code += &match group[..] {
            [only] => format!("struct {name} {{ {} }} // {size} B\n", fields[only]),
            _ => format!("struct {name} {{ // {size} B, in array {array}\n{lines}}}\n"),
        };
        for name in own.map(name_of) {
            system = system.replace(&format!("{{{name}}}"), &format!("{array}[i].{name}"));
        }
    }
    code + "\n" + &system
}

const BULLET: &[&str] = &[
    "position: [f32; 2]",
    "sprite: [u8; 24]",
    "sound: [u8; 8]",
    "velocity: [f32; 2]",
    "owner: [u8; 16]",
];

pub(super) static HOT_AND_COLD: Puzzle = Puzzle {
    title: "Hot and cold",
    story: "This loop moves 512 bullets. Memory comes in cache lines of 64 bytes, and fetching one is a \
            miss, however little of it is used. Reorder the fields, and split them between two arrays.",
    hint: "The loop reads only two of the fields. Put those two together, and split the rest off.",
    lesson: "Fields that a loop does not read still ride along in its cache lines. Keep the hot ones \
             in an array of their own.",
    knobs: &[Knob { label: "Fields", items: BULLET, kind: Kind::Order { most_groups: 2 } }],
    par: 192,
    best: 128,
    sizes: [512, 1 << 20],
    trace: |it, rows, trace| {
        read_fields(BULLET, it, rows, 0..rows, &["position", "velocity"], trace)
    },
    rust: |it| rust(BULLET, it, "for i in 0..512 {\n    {position} += {velocity};\n}"),
};

const PICKUP: &[&str] =
    &["alive: u8", "key: u64", "value: u16", "x: f32", "tint: u8", "owner: u64"];

pub(super) static GAPS: Puzzle = Puzzle {
    title: "Mind the gaps",
    story: "This loop writes 512 pickups to a file. Their fields add up to 24 bytes, but each must start \
            at a multiple of its own size, which leaves gaps. A u64 is 8 bytes. Reorder the fields.",
    hint: "A small field just before a large one leaves a gap. Try the largest first.",
    lesson: "Gaps are fetched like any other bytes. Rust usually reorders fields for you, but #[repr(C)] \
             keeps your order, and data for a GPU or a file needs that.",
    knobs: &[Knob { label: "Fields", items: PICKUP, kind: Kind::Order { most_groups: 1 } }],
    par: 192,
    best: 192,
    sizes: [512, 1 << 20],
    trace: |it, rows, trace| {
        read_fields(
            PICKUP,
            it,
            rows,
            0..rows,
            &Vec::from_iter(PICKUP.iter().map(|it| name_of(it))),
            trace,
        )
    },
    rust: |it| {
        "#[repr(C)]\n".to_owned()
            + &rust(PICKUP, it, "for pickup in &a {\n    file.write(pickup);\n}")
    },
};

const ENEMY: &[&str] = &["x: f32", "name: [u8; 60]", "y: f32", "health: u32", "team: u32"];

pub(super) static LOOK_UPS: Puzzle = Puzzle {
    title: "Homing shots",
    story: "Each of 400 homing shots looks up its own target, anywhere among 4,096 enemies. You may \
            split the fields as often as you like, down to a column for each.",
    hint: "The next look-up is far away, so the rest of a line is wasted anyway. How many lines does \
           one look-up touch?",
    lesson: "Columns lose here: one look-up misses once in every column. Fields that are read together \
             at random belong in one small struct, of a size that divides the line.",
    knobs: &[Knob { label: "Fields", items: ENEMY, kind: Kind::Order { most_groups: 5 } }],
    par: 420,
    best: 375,
    sizes: [4_096, 1 << 21],
    trace: |it, rows, trace| {
        let targets =
            (0..rows * 25 / 256).map(|shot| Key::new(shot as u32).below(rows as u32) as usize);
        read_fields(ENEMY, it, rows, targets, &["x", "y", "health", "team"], trace)
    },
    rust: |it| {
        let system = "for &i in &targets {\n    aim({x}, {y},\n        {health}, {team});\n}";
        rust(ENEMY, it, system)
    },
};
