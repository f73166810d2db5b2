//! The puzzles about walking over a grid.

use super::{
    arrangement::{Kind, Knob},
    puzzle::Puzzle,
};

/// The bytes in a cell.
const CELL: usize = 4;

const LOOPS: &[&str] = &["for x in 0..64", "for layer in 0..6", "for y in 0..64"];

pub(super) static LOOP_ORDER: Puzzle = Puzzle {
    title: "With the grain",
    story: "These loops clear six grids of counts. In memory, counts[0][0][1] is next to \
            counts[0][0][0]. Nested in any order, the loops do the same work. Reorder them.",
    hint: "Cells lie side by side when they differ only in the last index. Which loop should be innermost?",
    lesson: "The innermost loop should step through memory in the smallest steps, so that a line is \
             used up before it is evicted.",
    knobs: &[Knob { label: "Loops", items: LOOPS, kind: Kind::Order { most_groups: 1 } }],
    par: 1_536,
    best: 1_536,
    sizes: [64, 768],
    trace: |it, side, trace| {
        let (counts, ends) = (trace.array("counts", 6 * side * side * CELL), [side, 6, side]);
        for mut step in 0..6 * side * side {
            let mut indices = [0; 3];
            for &nth in it.0[0][0].iter().rev() {
                (indices[nth], step) = (step % ends[nth], step / ends[nth]);
            }
            let [x, layer, y] = indices;
            trace.read(counts + ((layer * side + y) * side + x) * CELL, CELL);
        }
    },
    rust: |it| {
        let [outer, middle, inner] = [0, 1, 2].map(|depth| LOOPS[it.0[0][0][depth]]);
        format!(
            "{outer} {{\n    {middle} {{\n        {inner} {{\n            \
             counts[layer][y][x] = 0;\n        }}\n    }}\n}}"
        )
    },
};

const TILE_SIDES: &[&str] = &["1", "2", "4", "8", "12", "16", "24", "32", "64", "112"];

fn number(text: &str) -> usize {
    text.parse().unwrap_or(0)
}

pub(super) static TILES: Puzzle = Puzzle {
    title: "Turning the map",
    story: "This turns a map of 112 by 112 cells on its side. It reads along rows and writes down \
            columns, so no order of two loops suits both. Do it one square tile at a time.",
    hint: "A line holds 16 cells, and the cache holds 64 lines. A tile should use its lines whole, \
           and yet be small enough for them to stay in the cache.",
    lesson: "Blocking makes a piece of the work fit the cache. Too small a tile wastes most of each \
             line, and too large a one is no tile at all.",
    knobs: &[Knob { label: "Side of a tile", items: TILE_SIDES, kind: Kind::Choice }],
    par: 2_100,
    best: 1_568,
    sizes: [112, 1_808],
    trace: |it, side, trace| {
        let [from, to] = ["map", "turned"].map(|name| trace.array(name, side * side * CELL));
        let tile = number(TILE_SIDES[it.choice(0)]);
        let spans = || (0..side).step_by(tile).map(|first| first..side.min(first + tile));
        for (rows, columns) in spans().flat_map(|rows| spans().map(move |it| (rows.clone(), it))) {
            for (y, x) in rows.flat_map(|y| columns.clone().map(move |x| (y, x))) {
                trace.read(from + (y * side + x) * CELL, CELL);
                trace.read(to + (x * side + y) * CELL, CELL);
            }
        }
    },
    rust: |it| {
        let tile = TILE_SIDES[it.choice(0)];
        format!(
            "for top in (0..112).step_by({tile}) {{\n  for left in (0..112).step_by({tile}) {{\n    \
             for y in top..112.min(top + {tile}) {{\n      for x in left..112.min(left + {tile}) {{\n        \
             turned[x][y] = map[y][x];\n      }}\n    }}\n  }}\n}}"
        )
    },
};

const PADS: &[&str] = &["0", "1", "2", "4", "8", "16", "32", "64", "128", "256"];

pub(super) static PADDING: Puzzle = Puzzle {
    title: "One crowded set",
    story: "Lasers fall down each column of a grid that is 256 cells wide and 40 high. A column's 40 \
            lines would fit in the cache, and serve 16 columns. Yet every read misses. The cache has \
            16 sets of 4 lines. Pad the rows.",
    hint: "A line can go in only one of the 16 sets: its number, modulo 16. A row is exactly 16 lines \
           long. More padding is not always better.",
    lesson: "Addresses that are a power of two apart compete for one set, while the others stay empty. A \
             row of an odd number of lines spreads over them all.",
    knobs: &[Knob { label: "Spare cells in a row", items: PADS, kind: Kind::Choice }],
    par: 900,
    best: 640,
    sizes: [40, 400],
    trace: |it, height, trace| {
        let stride = 256 + number(PADS[it.choice(0)]);
        let walls = trace.array("walls", stride * height * CELL);
        // The grid that is timed is still small, so it is gone over many times.
        for x in (0..256).cycle().take(256 * (height / 40)) {
            (0..height).for_each(|y| trace.read(walls + (y * stride + x) * CELL, CELL));
        }
    },
    rust: |it| {
        format!(
            "// walls: [[u32; 256 + {}]; 40]\nfor x in 0..256 {{\n    for y in 0..40 {{\n        \
             light[x] -= walls[y][x];\n    }}\n}}",
            PADS[it.choice(0)]
        )
    },
};
