//! The puzzles about the passes that a tick makes over a table's columns.

use super::{
    arrangement::{Kind, Knob},
    puzzle::Puzzle,
};
use crate::bullets::Key;

/// The bytes in a cell of a column or a grid.
const CELL: usize = 4;

const COLUMNS: [&str; 6] = ["x", "vx", "y", "vy", "age", "tint"];
/// Each pass's code, and the columns that it reads.
const PASSES: [(&str, &[usize]); 4] = [
    ("x[i] += vx[i]; y[i] += vy[i];", &[0, 1, 2, 3]),
    ("wrap(&mut x[i], &mut y[i]);", &[0, 2]),
    ("age[i] += 1;", &[4]),
    ("tint[i] = fade(age[i]);", &[4, 5]),
];

pub(super) static MERGING: Puzzle = Puzzle {
    title: "Four passes",
    story: "Four systems each make a pass over the same 1,024 sparks. By the end of a pass its first \
            lines have been evicted, so the next pass fetches them again. Join some of the passes.",
    hint: "Joining pays only where two passes share a column. And these columns all start on a page, so \
           row i of each falls in the same set, which holds four lines.",
    lesson: "Merge the passes that share data. One loop for everything reads six columns through a set \
             of four ways, and each line is evicted before its second use.",
    knobs: &[Knob { label: "Passes", items: &["move", "wrap", "age", "fade"], kind: Kind::Joins }],
    par: 432,
    best: 384,
    sizes: [1_024, 1 << 19],
    trace: |it, rows, trace| {
        let columns = COLUMNS.map(|name| trace.array(name, rows * CELL));
        for group in &it.0[0] {
            for row in 0..rows {
                let read = group.iter().flat_map(|&pass| PASSES[pass].1);
                read.for_each(|&column| trace.read(columns[column] + row * CELL, CELL));
            }
        }
    },
    rust: |it| {
        let body = |group: &Vec<usize>| {
            String::from_iter(group.iter().map(|&it| format!("    {}\n", PASSES[it].0)))
        };
        it.0[0].iter().map(|group| format!("for i in 0..1024 {{\n{}}}\n", body(group))).collect()
    },
};

const SORTINGS: &[&str] = &["as born", "by x", "by y", "by speed"];
const REMOVALS: &[&str] = &["shift at once", "buffer"];

pub(super) static WHOLE_TICK: Puzzle = Puzzle {
    title: "A whole tick",
    story: "Each of 2,048 units reads the flow in its own cell of a 64 by 64 grid, and one in 64 dies. \
            The rows must keep their order. Choose the order that cleanup keeps, and how a death is handled.",
    hint: "The grid is flow[y][x], so which coordinate should change slowly? And count how often a late \
           row is moved.",
    lesson: "This is Cachestorm's own tick. Sorted rows read the grid from end to end, and a buffer \
             moves each row once, however many die.",
    knobs: &[
        Knob { label: "Order of the rows", items: SORTINGS, kind: Kind::Choice },
        Knob { label: "Deaths", items: REMOVALS, kind: Kind::Choice },
    ],
    par: 768,
    best: 768,
    sizes: [64, 2_048],
    trace: |it, side, trace| {
        // A row is its position, and the same 32 die at any size.
        let (rows, row_bytes) = (side * side / 2, 2 * CELL);
        let (units, flow) =
            (trace.array("units", rows * row_bytes), trace.array("flow", side * side * CELL));
        let mut keys = Vec::from_iter((0..rows as u32).map(Key::new));
        let [x, y, speed] =
            [1, 2, 3].map(|nth| move |key: &Key| key.child(nth).below(side as u32) as usize);
        if let Some(order) = [None, Some(x), Some(y), Some(speed)][it.choice(0)] {
            keys.sort_by_cached_key(order);
        }
        let is_buffered = it.choice(1) == 1;
        for (row, key) in keys.iter().enumerate() {
            trace.read(units + row * row_bytes, row_bytes);
            trace.read(flow + (y(key) * side + x(key)) * CELL, CELL);
            if !is_buffered && row.is_multiple_of(rows / 32) {
                trace.read(units + row * row_bytes, (rows - row) * row_bytes);
            }
        }
        if is_buffered {
            trace.read(units, rows * row_bytes);
        }
    },
    rust: |it| {
        let order = match it.choice(0) {
            0 => "// The rows are in the order of their birth.".to_owned(),
            nth => format!("// Cleanup keeps the rows sorted {}.", SORTINGS[nth]),
        };
        let [death, cleanup] =
            [["units.remove(i);", ""], ["dead.push(i);", "remove_all(&mut units, dead);"]]
                [it.choice(1)];
        format!(
            "{order}\nwhile let Some(i) = next_row() {{\n    let Unit {{ x, y }} = units[i];\n    \
             if steer(flow[y][x]).is_dead() {{\n        {death}\n    }}\n}}\n{cleanup}"
        )
    },
};
