//! Scripts running on the real table, tick and cleanup.

use std::{io, sync::Arc};

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use super::harness::{FLOWER, RELAY, compile, file, mark, repeat, top};
use crate::{
    bullets::{
        Bullet, BulletCommands, BulletPlugin, Key, Mode, Removal, Strategy, Table, Tick, Zone,
        run_one_tick,
    },
    pattern::{
        self, EmitterId, ScriptSet, Scripts, TraceError, error::FaultCause, limits::MAX_SCRIPTS,
    },
};

const BOUNDS: Rect = Rect { min: Vec2::splat(-200.0), max: Vec2::splat(200.0) };

struct Rig(App);

impl Rig {
    fn new(plugin: BulletPlugin, strategy: Strategy) -> Self {
        let sweep = |mut bullets: BulletCommands| bullets.sweep(BOUNDS, Rect::EMPTY, |_| {});
        let mut app = App::new();
        app.insert_resource(strategy)
            .add_plugins((plugin, pattern::plugin))
            .add_systems(Tick, sweep.after(ScriptSet));
        Self(app)
    }

    fn running(xml: &str) -> (Self, EmitterId) {
        let mut rig = Self::new(default(), default());
        let emitter = rig.start(xml, 1);
        (rig, emitter)
    }

    fn start(&mut self, xml: &str, seed: u32) -> EmitterId {
        self.scripts().start(Arc::new(compile(xml)), Vec2::ZERO, 0.5, Key::new(seed))
    }

    fn scripts(&mut self) -> Mut<'_, Scripts> {
        self.0.world_mut().resource_mut()
    }

    fn run(&mut self, ticks: u32) -> &Table {
        (0..ticks).for_each(|_| run_one_tick(self.0.world_mut()));
        self.0.world().resource()
    }
}

fn scripted(steps: &str) -> String {
    format!("<fire><speed>2</speed><bullet><action>{steps}</action></bullet></fire>")
}

/// Every bullet waits, fires two like itself at random, and vanishes.
fn multiplying(wait: u32, speed: f32) -> String {
    let fire = "<fire><direction>360 * $rand</direction><bulletRef label='b'/></fire>";
    let action = format!("<action><wait>{wait}</wait>{fire}{fire}<vanish/></action>");
    file(fire, &format!("<bullet label='b'><speed>{speed}</speed>{action}</bullet>"))
}

#[test]
fn a_shot_aims_in_the_world_and_first_acts_in_the_next_tick() {
    let (mut rig, emitter) = Rig::running(&top(&scripted("<wait>2</wait><vanish/>")));
    rig.scripts().move_emitter(emitter, Vec2::new(10.0, 50.0));
    rig.scripts().set_target(Vec2::new(10.0, 90.0));
    assert_eq!(rig.run(1).iter().next().unwrap().position(), Vec2::new(10.0, 50.0));
    assert_eq!(rig.run(2).iter().next().unwrap().position(), Vec2::new(10.0, 54.0));
    assert!(rig.run(1).is_empty());
    assert_eq!(rig.scripts().count(), 0);
}

#[test]
fn a_mirrored_emitter_swaps_sides_for_its_descendants_and_still_aims_true() {
    let right = "<fire><direction type='absolute'>90</direction><bullet/></fire>";
    let (mut rig, emitter) = Rig::running(&top(&scripted(right)));
    rig.scripts().move_emitter(emitter, Vec2::new(10.0, 0.0));
    rig.scripts().mirror(emitter);
    rig.scripts().set_target(Vec2::new(50.0, 0.0));
    let flights: Vec<_> = rig.run(2).iter().map(|bullet| (bullet.x, bullet.vx)).collect();
    assert_eq!(flights, [(12.0, 2.0), (10.0, -1.0)]);
}

#[test]
fn only_bullets_with_running_actions_have_an_entry() {
    let steps = [mark("1"), scripted("<wait>5</wait>"), scripted("<wait>999</wait>")].concat();
    let (mut rig, _) = Rig::running(&top(&steps));
    assert_eq!(rig.run(3).tracked(), 2);
    assert_eq!(rig.scripts().count(), 2);
    assert_eq!(rig.run(10).len(), 3);
    assert_eq!(rig.scripts().count(), 1);

    let flush = |mut bullets: BulletCommands| bullets.despawn_in(Zone::Box(BOUNDS));
    rig.0.world_mut().run_system_once(flush).unwrap();
    rig.run(1);
    assert_eq!(rig.scripts().count(), 0);
}

#[test]
fn an_emitter_moves_as_its_script_says_until_it_is_stopped() {
    let steps = "<changeSpeed><speed>3</speed><term>1</term></changeSpeed><wait>99</wait>";
    let (mut rig, emitter) = Rig::running(&top(steps));
    let other = rig.start(&top(steps), 2);
    rig.run(5);
    let position = rig.scripts().emitter_position(emitter).unwrap();
    assert!(position.abs_diff_eq(Vec2::new(0.0, -12.0), 1e-4), "{position}");
    rig.scripts().stop(emitter);
    assert!(!rig.scripts().is_running(emitter) && rig.scripts().is_running(other));
    rig.scripts().clear();
    rig.start(&top(steps), 3);
    assert!(!rig.scripts().is_running(emitter) && !rig.scripts().is_running(other));
}

#[test]
fn every_mode_gives_the_same_hash_at_every_tick() {
    let history = |mode, removal, seed| {
        let mut rig = Rig::new(default(), Strategy { mode, removal, ..default() });
        for xml in [FLOWER, RELAY, &multiplying(20, 3.0)] {
            rig.start(xml, seed);
        }
        (0..220)
            .map(|_| (rig.run(1).iter().collect::<crate::hash::StateHash>(), rig.scripts().count()))
            .collect::<Vec<_>>()
    };
    let expected = history(Mode::Buffered, Removal::Ordered, 1);
    assert!(expected.last().unwrap().1 > 100);
    assert_eq!(history(Mode::Buffered, Removal::Swap, 1), expected);
    assert_eq!(history(Mode::Immediate, Removal::Ordered, 1), expected);
    assert_eq!(history(Mode::Immediate, Removal::Swap, 1), expected);
    assert_ne!(history(Mode::Buffered, Removal::Ordered, 2), expected);
}

#[test]
fn bullets_that_multiply_without_end_stop_at_the_cap() {
    let (mut rig, _) = Rig::running(&multiplying(1, 0.1));
    while rig.scripts().fault.is_none() {
        rig.run(1);
        assert!(rig.scripts().count() <= MAX_SCRIPTS);
    }
    assert!(rig.scripts().take_fault().unwrap().to_string().contains("multiply without end"));
    assert!(rig.scripts().take_fault().is_none());
}

#[test]
fn a_faulty_script_is_dropped_and_the_others_go_on() {
    let (mut rig, runaway) = Rig::running(&top(&repeat("1000000000", "<wait>0</wait>")));
    let sound = rig.start(&top("<wait>9</wait>"), 2);
    rig.run(1);
    assert_eq!(rig.scripts().take_fault().unwrap().cause, FaultCause::ScriptOverworked);
    assert!(!rig.scripts().is_running(runaway) && rig.scripts().is_running(sound));
}

#[test]
fn a_full_table_refuses_the_bullet_and_its_script() {
    let mut rig = Rig::new(BulletPlugin::with_max_rows(3), default());
    rig.start(&top(&repeat("10", &scripted("<wait>50</wait>"))), 1);
    assert_eq!(rig.run(3).totals().refused, 7);
    assert_eq!(rig.scripts().count(), 3);
}

#[test]
fn no_nan_reaches_the_columns() {
    let mut rig = Rig::new(default(), default());
    let steps = [mark("1 / 0"), mark("$rank"), mark("999999999999 * 999999999999")].concat();
    rig.scripts().set_target(Vec2::NAN);
    rig.scripts().start(Arc::new(compile(&top(&steps))), Vec2::INFINITY, f64::NAN, Key::new(1));
    let finite = |bullet: Bullet| bullet.position().is_finite() && bullet.velocity().is_finite();
    assert_eq!(rig.run(1).iter().filter(|&bullet| finite(bullet)).count(), 3);
}

#[test]
fn a_trace_lists_shots_in_the_coordinates_of_bulletml() {
    let inner = "<fire><direction type='absolute'>-90</direction><speed>$rand + $rank</speed>";
    let action = format!("<action><wait>3</wait>{inner}<bullet/></fire></action>");
    let down = "<direction type='absolute'>180</direction><speed>500</speed>";
    let pattern = Arc::new(compile(&top(&format!("<fire>{down}<bullet>{action}</bullet></fire>"))));
    let mut out = Vec::new();
    let setup =
        pattern::TraceSetup { rank: 0.5, rand: 0.25, ticks: 10, strategy: default(), field: None };
    pattern::trace(pattern.clone(), setup, &mut out).unwrap();
    let text = String::from_utf8(out).unwrap();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[..2], ["tick,x,y,direction,speed", "0,0.0000,0.0000,180.0000,500.0000"]);
    assert!(lines[2].starts_with("4,") && lines[2].ends_with(",1500.0000,270.0000,0.7500"));

    let full = pattern::trace(pattern, setup, &mut io::Cursor::new([0; 8]));
    assert!(matches!(full, Err(TraceError::Io(_))));
}
