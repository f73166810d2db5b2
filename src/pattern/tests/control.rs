//! Waits, loops, references and the end of a script.

use super::harness::*;
use crate::pattern::run::{Script, Status};

fn statuses(steps: &str) -> Vec<Status> {
    history(&top(steps)).iter().map(|&(status, _)| status).collect()
}

#[test]
fn waits_are_truncated_and_never_go_back() {
    let steps = ["0", "0.9", "-5", "2.9"].map(|it| format!("<wait>{it}</wait>{}", mark("1")));
    assert_eq!(timed_speeds(&top(&steps.concat())), [(0, 1.0), (0, 1.0), (0, 1.0), (2, 1.0)]);
}

#[test]
fn a_repeat_runs_at_least_once_and_nests() {
    for (times, shots) in [("-1", 1), ("0", 1), ("2.9", 2)] {
        assert_eq!(run(&top(&repeat(times, &mark("1")))).len(), shots);
    }
    let nested = repeat("2", &(mark("1") + &repeat("2", &mark("2"))));
    assert_eq!(speeds(&top(&nested)), [1.0, 2.0, 2.0, 1.0, 2.0, 2.0]);
}

#[test]
fn times_and_parameters_draw_once_and_the_body_every_round() {
    let shot = format!("<action label='a'>{}</action>", mark("$1") + &mark("$1"));
    let call = "<actionRef label='a'><param>$rand</param></actionRef>";
    assert_eq!(speeds(&file(&repeat("$rand * 16", call), &shot)), [0.25, 0.25, 0.375, 0.375]);
}

#[test]
fn a_reference_sees_only_its_own_parameters() {
    let definitions = format!(
        "<action label='outer'>
           <actionRef label='inner'><param>$2</param></actionRef><actionRef label='inner'/>{both}
         </action>
         <action label='inner'>{both}</action>",
        both = mark("$1 * 10 + $2"),
    );
    let call = "<actionRef label='outer'><param>3</param><param>4</param></actionRef>";
    assert_eq!(speeds(&file(call, &definitions)), [41.0, 11.0, 34.0]);
}

#[test]
fn deep_nesting_and_many_parameters_outgrow_the_inline_stacks() {
    let parameters: String = (1..=12).map(|it| format!("<param>{it}</param>")).collect();
    let loops = (0..5).fold(mark("$12 - $2"), |inner, _| repeat("2", &inner));
    let xml = file(
        &format!("<actionRef label='a'>{parameters}</actionRef>"),
        &format!("<action label='a'>{loops}</action>"),
    );
    assert_eq!(speeds(&xml), [10.0; 32]);
}

#[test]
fn a_bullets_actions_run_one_after_another() {
    assert_eq!(timed_speeds(RELAY)[1..], [(1, 1.0), (2, 2.0), (5, 3.0), (8, 4.0), (11, 5.0)]);
}

#[test]
fn top_actions_run_side_by_side_with_sequences_of_their_own() {
    let steps = |by| {
        repeat(
            "2",
            &format!("<fire><speed type='sequence'>{by}</speed><bullet/></fire><wait>1</wait>"),
        )
    };
    let xml = file(&steps(2), &format!("<action label='top2'>{}</action>", steps(5)));
    assert_eq!(timed_speeds(&xml), [(0, 1.0), (0, 1.0), (1, 3.0), (1, 6.0)]);
}

#[test]
fn a_reference_to_a_top_action_does_not_come_back() {
    let xml = file(
        &format!("<actionRef label='top2'/>{}", mark("1")),
        &format!("<action label='top2'>{}</action>", mark("2")),
    );
    assert_eq!(speeds(&xml), [2.0, 2.0]);
    assert!(warnings(&xml)[0].starts_with("t.xml:2:1: this leads into a top action"));
}

#[test]
fn a_reference_to_a_nested_label_runs_what_follows_it_too() {
    let outer = format!(
        "<action>{}<action label='in'>{}</action>{}</action>",
        mark("1"),
        mark("2"),
        mark("3")
    );
    let xml = file(&format!("<actionRef label='in'/>{}", mark("4")), &outer);
    assert_eq!(speeds(&xml), [2.0, 3.0, 4.0]);
    assert!(warnings(&xml)[0].starts_with("t.xml:2:1: \"in\" is nested"));
}

#[test]
fn vanish_lets_the_rest_of_its_tick_run() {
    let steps = format!("<vanish/>{}<wait>1</wait>{}", mark("1"), mark("2"));
    assert_eq!(speeds(&top(&steps)), [1.0]);
    assert_eq!(statuses(&steps), [Status::Vanished]);
}

#[test]
fn a_script_finishes_with_its_last_wait_or_change() {
    use Status::{Finished, Running};
    assert_eq!(statuses(""), [Finished]);
    assert_eq!(statuses("<wait>2</wait>"), [Running, Running, Finished]);
    assert_eq!(
        statuses("<changeSpeed><speed>1</speed><term>1</term></changeSpeed>"),
        [Running, Finished]
    );
}

#[test]
fn only_ticks_without_any_effect_are_skipped() {
    let pattern =
        compile(&top("<changeSpeed><speed>1</speed><term>2</term></changeSpeed><wait>5</wait>"));
    let (mut script, mut body) = (Script::emitter(&pattern), emitter_body());
    let mut host = TestHost::with_allowance(100);
    let skipped = [(); 6].map(|()| {
        let skipped = script.skip_if_waiting();
        if !skipped {
            script.step(&pattern, &mut body, &mut host).unwrap();
        }
        skipped
    });
    assert_eq!(skipped, [false, false, false, true, true, false]);
}

#[test]
fn a_script_is_small_and_can_cross_threads() {
    fn shareable_size<T: Send + Sync>() -> usize {
        size_of::<T>()
    }
    assert!(shareable_size::<Script>() <= 336);
}
