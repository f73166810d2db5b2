//! A table that fills refuses the same rows in every mode, and names the line that filled it.

use bevy::prelude::*;

use super::harness::{OwnStage, TestGame, all_modes};
use crate::{
    bullets::{Bullet, Schema, Table},
    game::*,
};

fn volley(count: u32, look: &str) -> String {
    format!(
        "<repeat><times>{count}</times><action><fire><direction type='sequence'>0.37</direction>\
         <speed>0.5 + $rand</speed><bullet><!-- cachestorm {look} --></bullet></fire></action>\
         </repeat><wait>1</wait>"
    )
}

fn faults(game: &mut TestGame) -> String {
    game.world().resource::<Faults>().0.join("\n")
}

fn max_rows<S: Schema>(game: &mut TestGame) -> usize {
    game.world().resource::<Table<S>>().max_rows()
}

#[test]
fn lasers_and_chains_stop_at_a_million_bullets_and_say_so() {
    let beams = volley(900, "laser='straight' size='1' warning='1'").repeat(9);
    let heads = volley(45_000, "tag='1'");
    for (attack, steps, fault) in [
        ("", beams, "patterns/p.xml:2:"),
        ("behaviour: Chase", heads, "stages/s.ron:5: this behaviour makes"),
    ] {
        let steps = &(steps + "<wait>999</wait>");
        let stage = OwnStage { attack, steps, ..default() };
        let mut game = stage.played_by(Rules::CURRENT).shielded().until_attacked();
        let peak = game.tick(12).stats().peak_bullets;
        assert!((900_000..=1_000_000).contains(&peak), "{peak}");
        let told = faults(&mut game);
        assert!(told.starts_with(fault) && told.contains("more than 1000000 bullets"), "{told}");
        end_run(game.world());
        assert_eq!(max_rows::<Bullet>(&mut game), 10_000_000);
    }
}

#[test]
fn spores_have_room_for_a_million_and_for_a_tenth_of_that_in_an_older_replay() {
    let steps = &(volley(40_000, "tag='1'").repeat(3) + "<wait>999</wait>");
    let spores = |rules| {
        let stage = OwnStage { attack: "behaviour: Spores", steps, ..default() };
        let mut game = stage.played_by(rules).shielded().until_attacked();
        (game.tick(6).count::<Spore>(), max_rows::<Spore>(&mut game), faults(&mut game))
    };
    assert_eq!(spores(Rules::CURRENT), (120_000, 1_000_000, String::new()));
    let (count, _, told) = spores(Rules(2));
    assert!(
        count == 100_000 && told.contains("s.ron:5: this behaviour makes more than 100000 spores")
    );
}

#[test]
fn a_full_table_refuses_the_same_rows_in_every_mode() {
    let steps = &(volley(9, "tag='1'") + "<wait>4</wait>");
    for attack in ["behaviour: Chase", "behaviour: Spores"] {
        let content = Content::load(&OwnStage { attack, steps, ..default() }.files(), default());
        let content = content.unwrap();
        let summaries = all_modes().into_iter().map(|strategy| {
            let mut game = TestGame::on(content.clone(), default(), strategy).shielded();
            game.world().resource_mut::<Table<Bullet>>().set_max_rows(1_500);
            game.world().resource_mut::<Table<Spore>>().set_max_rows(100);
            assert!(faults(game.tick(700)).contains("this behaviour makes"), "{attack}");
            Summary::of(game.world())
        });
        let summaries: Vec<_> = summaries.collect();
        assert!(summaries.iter().all(|it| *it == summaries[0]), "{attack}: {summaries:?}");
    }
}
