use std::collections::HashSet;

use super::*;

/// Every arrangement that the buttons can reach, with its misses.
fn search(puzzle: usize) -> Vec<(Solution, u32)> {
    let (mut waiting, mut seen, mut all) =
        (vec![Solution::start(puzzle)], HashSet::new(), Vec::new());
    while let Some(solution) = waiting.pop() {
        if !seen.insert(solution.to_string()) {
            continue;
        }
        for (nth, knob) in PUZZLES[puzzle].knobs.iter().enumerate() {
            let moves = |place: usize| match knob.kind {
                Kind::Choice => vec![vec![vec![place]]],
                _ => vec![
                    solution.arrangement.swapped(nth, place),
                    solution.arrangement.toggled(nth, place),
                ],
            };
            for groups in (0..knob.items.len()).flat_map(moves).filter(|it| knob.allows(it)) {
                let mut next = solution.clone();
                next.arrangement.0[nth] = groups;
                waiting.push(next);
            }
        }
        let misses = solution.score().misses;
        all.push((solution, misses));
    }
    all
}

fn misses(code: &str) -> u32 {
    Solution::parse(code).unwrap().score().misses
}

#[test]
fn a_search_finds_each_best_score_and_par_takes_some_thought() {
    for (nth, puzzle) in PUZZLES.iter().enumerate() {
        let all = search(nth);
        let at_par = all.iter().filter(|it| it.1 <= puzzle.par).count();
        assert_eq!(all.iter().map(|it| it.1).min(), Some(puzzle.best), "{}", puzzle.title);
        assert!(puzzle.best <= puzzle.par && 5 * puzzle.par < 4 * all[0].1, "{}", puzzle.title);
        assert!(2 * at_par <= all.len(), "{}: {at_par} of {}", puzzle.title, all.len());
        for (solution, misses) in all.iter().step_by(all.len().div_ceil(50)) {
            assert_eq!(Solution::parse(&solution.to_string()).as_ref(), Ok(solution));
            let lines = solution.score().arrays.into_iter().flat_map(|it| it.1);
            assert_eq!(lines.map(|it| it.misses).sum::<u32>(), *misses);
            assert!((puzzle.rust)(&solution.arrangement).lines().count() <= 17);
        }
    }
}

#[test]
fn columns_one_loop_and_the_most_padding_are_no_better_than_the_start() {
    for (start, obvious) in [("4", "4-a.b.c.d.e"), ("5", "5-abcd"), ("6", "6-j"), ("7", "7-j")] {
        assert!(misses(obvious) >= misses(start), "{obvious}");
    }
}

#[test]
fn the_struct_of_a_puzzle_is_as_large_as_the_compilers() {
    #[repr(C)]
    struct Pickup(u8, u64, u16, f32, u8, u64);
    assert_eq!(misses("3") as usize, 512 * size_of::<Pickup>() / 64);
}

#[test]
fn a_wrong_code_is_refused_with_its_cause() {
    assert_eq!(Solution::parse(" 1-AD.BCE ").unwrap().score().misses, 128);
    for code in ["0", "9", "", "x", "-a"] {
        assert!(Solution::parse(code).unwrap_err().contains("from 1 to 8"), "{code}");
    }
    for code in [
        "1-",
        "1-abcd",
        "1-a.b.cde",
        "1-aacde",
        "1-abcde.",
        "5-bacd",
        "6-z",
        "6-ab",
        "8-a",
        "8-a-é",
    ] {
        assert!(Solution::parse(code).unwrap_err().contains("not a code of puzzle"), "{code}");
    }
}
