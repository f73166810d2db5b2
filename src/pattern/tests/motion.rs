//! Gradual changes, tick by tick.

use super::harness::*;
use crate::pattern::run::Body;

fn turning(mode: &str, value: i32, term: &str) -> Vec<f64> {
    let xml = top(&format!(
        "<changeDirection><direction type='{mode}'>{value}</direction><term>{term}</term></changeDirection>"
    ));
    history(&xml).iter().map(|(_, body)| body.direction).collect()
}

/// The values that `steps` gives to `read`, on a body with speed 2 and a drift of 2 on each axis.
fn while_moving<T>(steps: &str, read: fn(&Body) -> T) -> Vec<T> {
    let xml = top(&format!(
        "<changeSpeed><speed>2</speed><term>1</term></changeSpeed>
         <accel><horizontal>2</horizontal><vertical>2</vertical><term>1</term></accel>
         <wait>1</wait>{steps}"
    ));
    history(&xml)[1..].iter().map(|(_, body)| read(body)).collect()
}

#[test]
fn change_direction_of_each_type() {
    assert_eq!(turning("aim", 10, "2"), [180.0, 140.0, 100.0]);
    assert_eq!(turning("absolute", 200, "2"), [180.0, 190.0, 200.0]);
    assert_eq!(turning("relative", -40, "2"), [180.0, 160.0, 140.0]);
    assert_eq!(turning("sequence", 200, "2"), [180.0, 380.0, 580.0]);
}

#[test]
fn a_turn_goes_the_shorter_way() {
    assert_eq!(turning("relative", 300, "2"), [180.0, 150.0, 120.0]);
    assert_eq!(turning("absolute", 0, "2"), [180.0, 270.0, 360.0]);
    assert_eq!(turning("absolute", 360, "2"), [180.0, 90.0, 0.0]);
}

#[test]
fn a_term_is_truncated_and_takes_at_least_a_tick() {
    assert_eq!(turning("absolute", 200, "2.9"), [180.0, 190.0, 200.0]);
    assert_eq!(turning("absolute", 200, "0"), [180.0, 200.0]);
    assert_eq!(turning("absolute", 200, "-3"), [180.0, 200.0]);
    assert_eq!(turning("sequence", 10, "0"), [180.0, 180.0]);
    assert_eq!(turning("sequence", 10, "-3"), [180.0, 150.0]);
}

#[test]
fn change_speed_and_accel_of_each_type() {
    for (mode, expected) in [
        ("absolute", [2.0, 3.0, 4.0]),
        ("relative", [2.0, 4.0, 6.0]),
        ("sequence", [2.0, 6.0, 10.0]),
    ] {
        let change = |outer: &str, inner: &str| {
            format!("<{outer}><{inner} type='{mode}'>4</{inner}><term>2</term></{outer}>")
        };
        assert_eq!(while_moving(&change("changeSpeed", "speed"), |body| body.speed), expected);
        let drift = |axis| while_moving(&change("accel", axis), |body| body.drift);
        assert_eq!(drift("horizontal"), expected.map(|x| [x, 2.0]));
        assert_eq!(drift("vertical"), expected.map(|y| [2.0, y]));
    }
}

#[test]
fn a_new_change_replaces_an_unfinished_one() {
    let steps = "<changeSpeed><speed>12</speed><term>10</term></changeSpeed><wait>2</wait>
                 <changeSpeed><speed>0</speed><term>2</term></changeSpeed>";
    assert_eq!(while_moving(steps, |body| body.speed), [2.0, 3.0, 4.0, 2.0, 0.0]);
}

#[test]
fn velocity_is_clockwise_from_up_plus_drift() {
    for (direction, expected) in
        [(0.0, [1.0, -1.0]), (90.0, [3.0, 1.0]), (360e6 + 180.0, [1.0, 3.0])]
    {
        let [x, y] = Body { drift: [1.0; 2], ..Body::new([0.0; 2], direction, 2.0) }.velocity();
        assert!((x - expected[0]).abs() + (y - expected[1]).abs() < 1e-6, "{direction}: {x}, {y}");
    }
}
