//! Arithmetic, by example and against a plain tree.

use proptest::prelude::*;

use super::harness::*;
use crate::pattern::{expression::Term, limits::MAX_MAGNITUDE};

/// The value with `$1` as 6 and `$2` as -2.5.
fn value(expression: &str) -> f64 {
    let call = "<actionRef label='a'><param>6</param><param>-2.5</param></actionRef>";
    speeds(&file(call, &format!("<action label='a'>{}</action>", mark(expression))))[0]
}

#[test]
fn arithmetic() {
    for (expression, expected) in [
        ("1+2*3", 7.0),
        ("(1+2)*3", 9.0),
        ("8-3-2", 3.0),
        ("24/4/2", 3.0),
        ("2*7%4", 2.0),
        ("1+7%4", 4.0),
        ("-7%4", -3.0),
        ("5.5%2", 1.5),
        ("-2+5", 3.0),
        ("2*-$1", -12.0),
        ("1--2", 3.0),
        ("+.5+5.", 5.5),
        ("\n 1\t+\r\n$rank ", 1.5),
        ("$rand-$rand", -0.125),
        ("$1*$2+$3", -14.0),
        ("$0", 0.0),
        ("1 <!-- was 2 --> + &#50;", 3.0),
        ("<![CDATA[4]]>", 4.0),
    ] {
        assert_eq!(value(expression), expected, "{expression}");
    }
}

#[test]
fn dividing_by_zero_gives_zero() {
    for expression in ["1/0", "0/0", "1%0", "$1/($rank-.5)", "$1%($rank-.5)"] {
        assert_eq!(value(expression), 0.0, "{expression}");
    }
}

#[test]
fn the_references_odd_readings_are_kept_with_a_warning() {
    for (expression, expected, warning) in [
        ("-(-2)", -2.0, "t.xml:2:14: as in libBulletML, a minus does not undo another"),
        ("1.2.3", 1.2, "t.xml:2:14: this number has a second point, and is read as 1.2"),
    ] {
        assert_eq!(value(expression), expected);
        assert!(warnings(&top(&mark(expression)))[0].starts_with(warning));
    }
    assert_eq!([value("0-(-2)"), value("-$2"), value("-(-2*3)")], [2.0, 2.5, 6.0]);
}

#[test]
fn constants_are_folded() {
    let terms = |expression| compile(&top(&mark(expression))).program.terms;
    assert_eq!(terms("-(1+2)*360/16"), []);
    assert_eq!(terms("(1+2)*4+$rank")[..2], [Term::Number(12.0), Term::Rank]);
}

#[derive(Clone, Debug)]
enum Model {
    Number(f64),
    Rank,
    Random,
    Parameter(usize),
    Minus(Box<Model>),
    Binary(Box<Model>, char, Box<Model>),
}

impl Model {
    fn value(&self, draws: &mut u32) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Rank => RANK,
            Self::Random => {
                *draws += 1;
                f64::from(*draws % 8) / 8.0
            }
            Self::Parameter(number) => [6.0, -2.5, 1.0][number - 1],
            Self::Minus(inner) if matches!(**inner, Self::Minus(_)) => inner.value(draws),
            Self::Minus(inner) => -inner.value(draws),
            Self::Binary(left, symbol, right) => {
                match (left.value(draws), symbol, right.value(draws)) {
                    (left, '+', right) => left + right,
                    (left, '-', right) => left - right,
                    (left, '*', right) => left * right,
                    (_, _, 0.0) => 0.0,
                    (left, '/', right) => left / right,
                    (left, _, right) => left % right,
                }
            }
        }
    }

    /// Writes no more brackets than it must, so that precedence is the parser's to get right.
    fn text(&self, tightness: u8, gap: &str) -> String {
        match self {
            Self::Number(value) => value.to_string(),
            Self::Rank => "$rank".into(),
            Self::Random => "$rand".into(),
            Self::Parameter(number) => format!("${number}"),
            Self::Minus(inner) => format!("-{gap}{}", inner.text(2, gap)),
            Self::Binary(left, symbol, right) => {
                let level = u8::from(!"+-".contains(*symbol));
                let text = format!(
                    "{}{gap}{symbol}{gap}{}",
                    left.text(level, gap),
                    right.text(level + 1, gap)
                );
                if level < tightness { format!("({gap}{text})") } else { text }
            }
        }
    }
}

fn models() -> impl Strategy<Value = Model> {
    let leaf = prop_oneof![
        (0..40).prop_map(|quarters| Model::Number(f64::from(quarters) / 4.0)),
        (0.0..1e7).prop_map(Model::Number),
        Just(Model::Rank),
        Just(Model::Random),
        (1..=3_usize).prop_map(Model::Parameter),
    ];
    leaf.prop_recursive(8, 64, 2, |inner| {
        let inner = inner.prop_map(Box::new);
        let symbol = prop::sample::select(&['+', '-', '*', '/', '%']);
        prop_oneof![
            1 => inner.clone().prop_map(Model::Minus),
            4 => (inner.clone(), symbol, inner).prop_map(|(left, symbol, right)| Model::Binary(left, symbol, right)),
        ]
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn flat_code_agrees_with_a_tree(
        model in models(),
        gap in prop::sample::select(&["", " ", "\r\n\t"]),
    ) {
        let expected = model.value(&mut 0).clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE);
        prop_assert_eq!(value(&model.text(0, gap)), expected);
    }
}
