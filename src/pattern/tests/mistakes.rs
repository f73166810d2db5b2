//! Every mistake is reported with its line, column and cause.

use std::path::Path;

use super::harness::*;
use crate::pattern::Pattern;

#[track_caller]
fn assert_errors(wrap: fn(&str) -> String, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(error(wrap(text)), format!("t.xml:{expected}"));
    }
}

#[test]
fn misspelt_names() {
    assert_errors(
        top,
        &[
            ("  <fier/>", "2:3: unknown element \"fier\"; did you mean \"fire\"?"),
            ("<actionref/>", "2:1: unknown element \"actionref\"; did you mean \"actionRef\"?"),
            (
                "<speed type='relativ'/>",
                "2:14: unknown type \"relativ\"; did you mean \"relative\"?",
            ),
        ],
    );
    assert_errors(
        str::to_owned,
        &[
            (
                "<bulletml type='horisontal'/>",
                "1:17: unknown type \"horisontal\"; did you mean \"horizontal\"?",
            ),
            ("\n<svg/>", "2:1: the root element must be <bulletml>, not <svg>"),
        ],
    );
}

#[test]
fn missing_labels() {
    assert_errors(
        |steps| file(steps, "<action label='spiral'/><action label='burst'/>"),
        &[
            (
                "<actionRef label='sprial'/>",
                "2:1: no <action> has the label \"sprial\"; did you mean \"spiral\"?",
            ),
            (
                "<fireRef label='burst'/>",
                "2:1: no <fire> has the label \"burst\"; that label is on <action>",
            ),
            ("<fire><bulletRef label='b'/></fire>", "2:7: no <bullet> has the label \"b\""),
            ("<actionRef/>", "2:1: <actionRef> needs a label"),
        ],
    );
}

#[test]
fn no_top_action() {
    assert_eq!(
        error("\n <bulletml><action label='main'/></bulletml>"),
        "t.xml:2:2: nothing runs, because no <action> has a label that starts with \"top\""
    );
}

#[test]
fn what_other_players_add_is_named_and_nothing_far_is_suggested() {
    assert_errors(
        top,
        &[
            ("<visuals/>", "2:1: unknown element \"visuals\"; it is not part of BulletML"),
            (
                "<wait>$direction</wait>",
                "2:7: unknown variable \"$direction\"; it is not part of BulletML",
            ),
            (
                "<wait>2 + sin(30)</wait>",
                "2:11: \"sin\" is not part of BulletML, which has no functions or units",
            ),
            ("<wait>rank</wait>", "2:7: unknown name \"rank\"; did you mean \"$rank\"?"),
            ("<actionRef label='spiral'/>", "2:1: no <action> has the label \"spiral\""),
        ],
    );
    let capital = error("<bulletml>\n<action label='Top'/></bulletml>");
    assert!(capital.starts_with("t.xml:2:1: nothing runs") && capital.ends_with("in lower case"));
}

#[test]
fn missing_and_misplaced_children() {
    assert_errors(
        top,
        &[
            ("<fire/>", "2:1: <fire> needs a <bullet> or a <bulletRef>"),
            (
                "<repeat><times>2</times></repeat>",
                "2:1: <repeat> needs an <action> or an <actionRef>",
            ),
            ("<repeat><action/></repeat>", "2:1: <repeat> needs a <times>"),
            ("<accel/>", "2:1: <accel> needs a <term>"),
            ("<changeSpeed/>", "2:1: <changeSpeed> needs a <speed>"),
            ("<changeDirection/>", "2:1: <changeDirection> needs a <direction>"),
            ("<speed>1</speed>", "2:1: <speed> cannot stand directly in <action>"),
            ("<wait> </wait>", "2:1: <wait> needs a number"),
        ],
    );
}

#[test]
fn bad_expressions() {
    assert_errors(
        |expression| top(&format!("<wait>{expression}</wait>")),
        &[
            ("1,5", "2:8: a number takes a decimal point, not a comma: write 1.5 for 1,5"),
            ("1+", "2:9: expected a number, a variable or \"(\", but the expression ends"),
            ("1+\r\n  *2", "3:3: expected a number, a variable or \"(\", found \"*\""),
            ("2*(1+2", "2:9: this \"(\" is never closed"),
            ("(1 2)", "2:10: expected an operator or \")\", found \"2\""),
            ("1)", "2:8: expected an operator, found \")\""),
            ("3*$rnak", "2:9: unknown variable \"$rnak\"; did you mean \"$rank\"?"),
            ("$33", "2:7: parameters go up to $32"),
            (".", "2:7: a decimal point needs a digit beside it"),
            (&"9".repeat(400), "2:7: this number is too large"),
        ],
    );
}

#[test]
fn broken_xml() {
    assert_errors(
        top,
        &[
            ("<wait>1</wiat>", "2:8: expected </wait>, found </wiat>"),
            ("<!-- é\né --><wait>1</wiat>", "3:13: expected </wait>, found </wiat>"),
            ("<vanish", "2:1: this tag is never closed with >"),
            ("<fire label='a>", "2:1: a quote in this tag is never closed"),
            ("<!-- note", "2:1: this <!-- is never closed with -->"),
            ("<fire label=a/>", "2:13: not valid XML: expected a quote"),
        ],
    );
    assert_errors(
        str::to_owned,
        &[
            ("<bulletml>\n<action/>\n", "2:10: the file ends before </bulletml>"),
            ("<!-- soon -->", "1:1: the file has no <bulletml> element"),
        ],
    );
}

#[test]
fn stray_text_is_a_warning() {
    assert_eq!(
        warnings(&(top("<vanish/> >") + "\n</bulletml>")),
        [
            "t.xml:2:11: this text in <action> is ignored",
            "t.xml:4:1: everything after </bulletml> is ignored",
        ]
    );
}

#[test]
fn files_that_hold_no_pattern() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/patterns");
    let cause = |path: &Path| Pattern::load(path).unwrap_err().cause;
    assert_eq!(cause(&folder), "cannot be read: it is a folder, not a file");
    assert_eq!(cause(&folder.join("absent.xml")), "no such file");
    assert_eq!(error(""), "t.xml: the file is empty");
    assert_eq!(error("\u{feff} \n"), "t.xml: the file is empty");
    let loaded = Pattern::load(&folder.join("flower.xml")).unwrap();
    assert!(loaded.name().ends_with("flower.xml"));
    assert_eq!(loaded.program, compile(FLOWER).program);
}
