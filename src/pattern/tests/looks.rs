//! Shapes, colours, sizes and tags.

use super::harness::*;
use crate::bullets::{Shape, Style, Tint};

/// The settings start at line 3, column 17.
fn with_look(settings: &str) -> String {
    top(&format!("<fire><bullet>\n<!-- cachestorm {settings} --></bullet></fire>"))
}

#[test]
fn a_look_reaches_the_shot() {
    let style = run(FLOWER)[0].style;
    assert_eq!(style, Style::new(Shape::Star, Tint::Yellow, 8.0).with_tag(3));
    for (shape, tint) in Shape::ALL.into_iter().cycle().zip(Tint::ALL) {
        let settings =
            format!("color = '{}'\n shape=\"{}\" size='2.25'", tint.name(), shape.name());
        assert_eq!(run(&with_look(&settings))[0].style, Style::new(shape, tint, 2.25));
    }
}

#[test]
fn what_a_look_leaves_out_keeps_its_default() {
    let plain = run(&top(&mark("1")))[0].style;
    assert_eq!(run(&with_look("tag='255'"))[0].style, plain.with_tag(255));
}

#[test]
fn default_looks_differ_between_bullets() {
    let styles: Vec<_> = run(&top(&mark("1").repeat(40))).iter().map(|shot| shot.style).collect();
    for (index, style) in styles.iter().enumerate() {
        assert!(!styles[..index].contains(style) && style.tag() == 0);
    }
}

#[test]
fn prose_about_the_game_is_an_ordinary_comment() {
    assert_eq!(
        run(&top("<!-- cachestorm shows this at rank=1 --><fire><bullet/></fire>")).len(),
        1
    );
}

#[test]
fn mistakes_in_a_look() {
    for (settings, expected) in [
        ("shape='rise'", "3:24: unknown shape \"rise\"; did you mean \"rice\"?"),
        ("color='gray'", "3:24: unknown color \"gray\"; did you mean \"grey\"?"),
        ("colour='red'", "3:17: unknown setting \"colour\"; did you mean \"color\"?"),
        ("size='99'", "3:23: size must be a number from 1 to 63.75, not \"99\""),
        ("size='NaN'", "3:23: size must be a number from 1 to 63.75, not \"NaN\""),
        ("laser='curvd'", "3:24: unknown laser \"curvd\"; did you mean \"curved\"?"),
        ("lasts='0'", "3:24: lasts must be a whole number of ticks from 1 to 600, not \"0\""),
        ("tag='256'", "3:22: tag must be a whole number from 0 to 255, not \"256\""),
        ("tag='1' size=5", "3:25: expected a setting such as shape=\"rice\""),
    ] {
        assert_eq!(error(with_look(settings)), format!("t.xml:{expected}"));
    }
    assert_eq!(
        error(top("<fire><!-- cachestorm size='5' --><bullet/></fire>")),
        "t.xml:2:7: a cachestorm look must stand directly inside a <bullet>"
    );
}
