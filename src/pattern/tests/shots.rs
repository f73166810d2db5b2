//! The direction, speed and position of what is fired.

use super::harness::*;

fn shots(element: &str, settings: &[(&str, &str)]) -> String {
    let shot = |(mode, value): &(&str, &str)| {
        format!("<fire><{element} type='{mode}'>{value}</{element}><bullet/></fire>")
    };
    top(&settings.iter().map(shot).collect::<String>())
}

#[test]
fn a_bare_shot_aims_at_speed_one() {
    let shot = run(&top("<fire><bullet/></fire>"))[0];
    assert_eq!((shot.tick, shot.direction, shot.speed), (0, 90.0, 1.0));
}

#[test]
fn directions_of_each_type() {
    let each = [("aim", "10"), ("absolute", "10"), ("relative", "10"), ("sequence", "10")];
    assert_eq!(directions(&shots("direction", &each)), [100.0, 10.0, 190.0, 200.0]);
    assert_eq!(directions(&top("<fire><direction>5</direction><bullet/></fire>")), [95.0]);
}

#[test]
fn directions_come_back_into_one_turn() {
    let values = ["-30", "360", "400", "1080", "1100", "-720", "-730"].map(|it| ("absolute", it));
    assert_eq!(
        directions(&shots("direction", &values)),
        [330.0, 360.0, 40.0, 360.0, 20.0, 0.0, 350.0]
    );
}

#[test]
fn speeds_of_each_type() {
    let xml = shots("speed", &[("absolute", "3"), ("relative", "3"), ("sequence", "-1")]);
    let moving = "'top'><changeSpeed><speed>2</speed><term>1</term></changeSpeed><wait>1</wait>";
    assert_eq!(speeds(&xml.replace("'top'>", moving)), [3.0, 5.0, 4.0]);
}

#[test]
fn the_first_of_a_sequence_ignores_its_value() {
    assert_eq!(directions(&shots("direction", &[("sequence", "7"); 2])), [90.0, 97.0]);
    assert_eq!(speeds(&shots("speed", &[("sequence", "7"); 2])), [1.0, 8.0]);
}

#[test]
fn a_change_moves_the_start_of_a_sequence() {
    let shot = run(&top(
        "<changeDirection><direction type='absolute'>30</direction><term>9</term></changeDirection>
         <changeSpeed><speed>5</speed><term>9</term></changeSpeed>
         <fire><direction type='sequence'>1</direction><speed type='sequence'>1</speed><bullet/></fire>",
    ))[0];
    assert_eq!((shot.direction, shot.speed), (31.0, 6.0));
}

#[test]
fn a_bullet_overrides_its_fire_and_can_add_to_it() {
    let shot = run(&top("<fire><direction type='absolute'>40</direction><speed>2</speed>
           <bullet><direction type='sequence'>5</direction><speed>3</speed></bullet>
         </fire>"))[0];
    assert_eq!((shot.direction, shot.speed), (45.0, 3.0));
}

#[test]
fn children_may_come_in_any_order() {
    let xml = top(
        "<repeat><action><fire><bullet/><speed>4</speed></fire></action><times>2</times></repeat>",
    );
    assert_eq!(speeds(&xml), [4.0, 4.0]);
}

#[test]
fn a_horizontal_pattern_turns_absolute_directions_and_drift() {
    let shots: Vec<_> =
        run(SIDEWAYS).iter().map(|it| (it.tick, it.position, it.direction)).collect();
    assert_eq!(shots, [(3, [6.0, -4.0], 300.0), (3, [6.0, -4.0], 210.0)]);
}

#[test]
fn parameters_reach_through_every_kind_of_reference() {
    let shots = run(FLOWER);
    let timed: Vec<_> = shots.iter().map(|shot| (shot.tick, shot.direction)).collect();
    assert_eq!(timed[..3], [(0, 90.0), (2, 210.0), (4, 330.0)]);
    assert_eq!(
        timed[3..],
        [(11, 120.0), (11, 60.0), (13, 240.0), (13, 180.0), (15, 360.0), (15, 300.0)]
    );
    // The first seed flew right at speeds 4, 3, 2 and 1.
    assert_eq!((shots[3].position[0], shots[3].speed), (10.0, 0.625));
}

#[test]
fn a_sloppy_file_runs_as_in_the_reference_and_gets_warnings() {
    assert_eq!(timed_speeds(SLOPPY), [(0, 9.0), (3, 9.0), (6, 2.0), (6, 2.0)]);
    assert_eq!(directions(SLOPPY), [90.0, 90.0, 100.0, 100.0]);
    assert_eq!(
        warnings(SLOPPY),
        [
            "t.xml:12:18: <direction> has no attribute \"tpye\", so it is ignored",
            "t.xml:13:15: this <wait> in <bullet> is ignored",
            "t.xml:19:3: the label \"shot\" is used again; references get the last",
            "t.xml:20:28: no <action> has the label \"gone\"",
        ]
    );
    for clean in [FLOWER, RELAY, SIDEWAYS] {
        assert_eq!(compile(clean).warnings(), []);
    }
}
