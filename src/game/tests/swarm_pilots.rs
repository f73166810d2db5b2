//! Whole runs of Swarm, which show that the way the rows are played decides the result.

use std::env;

use bevy::prelude::*;

use super::harness::TestGame;
use crate::game::{
    swarm::{Pilot, Tactic},
    *,
};

/// `ARENA` counts from 1, and `SEEDS` is the number of runs for each row. `ROWS` keeps only the rows
/// whose names hold one of its comma-separated words.
#[test]
#[ignore = "it takes an hour or more"]
fn swarm_rewards_cutting_and_encircling() {
    let number = |name, usual| env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (course, seeds) = (Course::Swarm(number("ARENA", 4) as usize - 1), number("SEEDS", 10));
    let usual = RunSetup { course, autopilot: true, ..default() };
    let ships = ShipKind::ALL.map(|ship| (Tactic::Encircle, RunSetup { ship, ..usual }));
    let difficulties = [Difficulty::Easy, Difficulty::Hard, Difficulty::Lunatic]
        .map(|difficulty| (Tactic::Encircle, RunSetup { difficulty, ..usual }));
    let poor = [
        Tactic::SitStill,
        Tactic::Camp,
        Tactic::CircleEdge,
        Tactic::NeverCommit,
        Tactic::CommitAtOnce,
    ];
    let (mut misses, mut usual_result, mut by_difficulty) = (Vec::new(), None, [None; 4]);
    for (tactic, setup) in ships.into_iter().chain(difficulties).chain(poor.map(|it| (it, usual))) {
        let name = format!("{tactic:?} {:?} {:?}", setup.ship, setup.difficulty);
        if env::var("ROWS").is_ok_and(|words| !words.split(',').any(|it| name.contains(it))) {
            continue;
        }
        let (mut wins, mut longest, mut total) = (0, 0, 0);
        for seed in 1..=seeds {
            let mut game = TestGame::full(RunSetup { seed, ..setup });
            game.world().resource_mut::<Pilot>().tactic = tactic;
            let run = game.tick_until(|game| game.run().is_over()).run().clone();
            let (points, figures) =
                (game.score().points, RowFigures::of(game.world()).swarm.unwrap());
            println!(
                "{name}, seed {seed}: won {}, {} ticks, {points} points, {} lives lost, {figures:?}",
                run.is_cleared(),
                run.ticks,
                game.stats().total.deaths
            );
            (wins, longest) = (wins + u32::from(run.is_cleared()), longest.max(run.ticks));
            total += points;
        }
        println!("{name}: won {wins} of {seeds}");
        if (tactic, setup) == (Tactic::Encircle, usual) {
            usual_result = Some((wins, total));
        }
        if (tactic, setup.ship) == (Tactic::Encircle, usual.ship) {
            by_difficulty[setup.difficulty as usize] = Some(wins);
        }
        let is_as_meant = match tactic {
            Tactic::Encircle => {
                setup.difficulty.rank() > usual.difficulty.rank() || 2 * wins > seeds
            }
            Tactic::SitStill => longest < 3 * 3_600,
            Tactic::CommitAtOnce => {
                let (usual_wins, usual_total) =
                    usual_result.expect("`ROWS` needs the first row too");
                2 * wins < usual_wins && 5 * total < 4 * usual_total
            }
            _ => wins == 0,
        };
        misses.extend((!is_as_meant).then_some(name));
    }
    assert_eq!(misses, [""; 0]);
    assert!(
        by_difficulty.iter().flatten().rev().is_sorted(),
        "wins by difficulty: {by_difficulty:?}"
    );
    if let [_, Some(normal), Some(hard), Some(lunatic)] = by_difficulty {
        assert!(normal > hard && hard > lunatic, "wins by difficulty: {by_difficulty:?}");
    }
}
