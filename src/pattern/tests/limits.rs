//! Hostile and runaway files end quickly, in an error or a bounded result.

use super::harness::*;
use crate::pattern::{error::FaultCause, limits::*, run::Script};

fn fault(xml: &str) -> crate::pattern::Fault {
    try_run(&compile(xml), 3 * MAX_CALL_DEPTH as u32, MAX_WORK_PER_TICK).unwrap_err()
}

#[test]
fn file_size() {
    let padded = |size: usize| top("") + &" ".repeat(size - top("").len());
    assert_eq!(compile(&padded(MAX_FILE_BYTES)).program, compile(&top("")).program);
    assert_eq!(error(padded(MAX_FILE_BYTES + 1)), "t.xml: the file is over the limit of 2 MiB");
}

#[test]
fn xml_nesting() {
    let nested =
        |depth| top(&("<action>\n".repeat(depth) + &mark("1") + &"</action>".repeat(depth)));
    assert_eq!(speeds(&nested(MAX_XML_DEPTH - 4)), [1.0]);
    assert_eq!(error(nested(100_000)), "t.xml:200:1: elements nest more than 200 deep");
}

#[test]
fn expression_nesting_and_length() {
    let nested = |depth| top(&mark(&("$1+(".repeat(depth) + "1" + &")".repeat(depth))));
    assert_eq!(speeds(&nested(MAX_EXPRESSION_DEPTH)), [65.0]);
    assert_eq!(error(nested(100_000)), "t.xml:2:273: brackets nest more than 64 deep");
    assert_eq!(speeds(&top(&mark(&("$1+".repeat(100_000) + "1")))), [100_001.0]);
    assert_eq!(speeds(&top(&mark(&("-".repeat(100_001) + "1")))), [-1.0]);
}

#[test]
fn counts_of_attributes_parameters_tops_and_warnings() {
    let vanish = |count| {
        let attributes: String = (0..count).map(|index| format!(" a{index}=''")).collect();
        top(&format!("<vanish{attributes}/>"))
    };
    assert_eq!(warnings(&vanish(MAX_ATTRIBUTES)).len(), MAX_WARNINGS);
    assert_eq!(
        error(vanish(MAX_ATTRIBUTES + 1)),
        "t.xml:2:1: an element has more than 64 attributes"
    );
    let parameters = "<param>1</param>".repeat(MAX_PARAMETERS + 1);
    let call = top(&format!("<actionRef label='top'>{parameters}</actionRef>"));
    assert_eq!(error(call), "t.xml:2:1: more than 32 parameters");
    let tops = file("", &"\n<action label='top'/>".repeat(MAX_TOP_ACTIONS));
    assert_eq!(error(tops), "t.xml:259:1: more than 256 top actions");
}

#[test]
fn entities_are_never_expanded() {
    let doctype =
        "<!DOCTYPE bulletml [<!ENTITY a '1'><!ENTITY b '&a;&a;'><!ENTITY c SYSTEM 'c.txt'>]>";
    for name in ["b", "c"] {
        assert_eq!(
            error(doctype.to_owned() + &top(&format!("<wait>&{name};</wait>"))),
            format!(
                "t.xml:2:7: entities such as &{name}; are not expanded; write the value itself"
            )
        );
    }
}

#[test]
fn endless_work_without_a_wait() {
    let billion = fault(&top(&repeat("1000000000", "")));
    assert!(
        billion.to_string().starts_with("t.xml:2:1: more than 500000 steps in one tick"),
        "{billion}"
    );
    assert_eq!(fault(&top("<actionRef label='top'/>")).cause, FaultCause::ScriptOverworked);
    let long_expression = format!("<wait>{}0</wait>", "$rank*".repeat(1000));
    assert_eq!(fault(&top(&repeat("1000", &long_expression))).cause, FaultCause::ScriptOverworked);
}

#[test]
fn recursion_that_has_to_come_back() {
    let definition = "<action label='a'><wait>1</wait>\n<actionRef label='a'/><vanish/></action>";
    let fault = fault(&file("<actionRef label='a'/>", definition));
    assert!(fault.to_string().starts_with("t.xml:4:1: references and repeats nest more than 2048"));
}

#[test]
fn tail_recursion_runs_for_ever_without_allocating() {
    let again = |label| {
        format!(
            "{}<wait>1</wait><actionRef label='{label}'><param>$1+1</param></actionRef>",
            mark("$1")
        )
    };
    let helper =
        file("<actionRef label='a'/>", &format!("<action label='a'>{}</action>", again("a")));
    for xml in [helper, top(&again("top")), top(&repeat("9", &again("top")))] {
        let pattern = compile(&xml);
        let (mut script, mut host) =
            (Script::emitter(&pattern), TestHost::with_allowance(u32::MAX));
        for _ in 0..10_000 {
            script.step(&pattern, &mut emitter_body(), &mut host).unwrap();
        }
        assert_eq!(host.fired.last().unwrap().speed, 10_000.0);
        assert!(!format!("{script:?}").contains("Heap"));
    }
}

#[test]
fn bullets_that_multiply_use_up_the_shared_allowance() {
    let split = "<fire><bulletRef label='b'/></fire>".repeat(2);
    let xml = file(&split, &format!("<bullet label='b'><action>{split}</action></bullet>"));
    assert_eq!(try_run(&compile(&xml), 60, 10_000).unwrap_err().cause, FaultCause::TickOverworked);
}

#[test]
fn values_stay_finite() {
    let huge = ["$rank*99999999999"; 40].join("*");
    assert_eq!(
        speeds(&top(&(mark(&huge) + &mark(&format!("{huge}-{huge}"))))),
        [MAX_MAGNITUDE, 0.0]
    );
    let steps = format!(
        "<changeDirection><direction type='sequence'>{huge}</direction><term>-{huge}</term></changeDirection>
         <changeSpeed><speed type='sequence'>{huge}</speed><term>9</term></changeSpeed>
         <accel><vertical type='relative'>{huge}</vertical><term>1/0</term></accel>
         <fire><direction type='relative'>{huge}</direction><bullet/></fire><wait>1</wait>"
    );
    let shots = run(&top(&repeat(&huge, &steps)));
    assert_eq!(shots.len(), 40);
    for shot in shots {
        assert!(shot.position.iter().all(|it| it.is_finite()));
        assert!((0.0..=360.0).contains(&shot.direction));
    }
}
