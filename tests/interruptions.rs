//! A long command that is interrupted, or cannot write at its end, still gives what it finished.
#![cfg(target_os = "linux")]

mod binary;

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use binary::{BINARY, run};
use serde_json::Value;

/// Returns once it is ready for a signal, which it shows by catching SIGTERM.
fn start(arguments: &str) -> Child {
    let mut command = Command::new(BINARY);
    let child = command
        .args(arguments.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let is_ready = |_| {
        sleep(Duration::from_millis(10));
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:\t")).unwrap();
        u64::from_str_radix(caught, 16).unwrap() >> 14 & 1 == 1
    };
    assert!((0..6_000).any(is_ready));
    child
}

fn interrupt(child: Child, signal: &str) -> (Value, String) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &printed["cut_short"]), (Some(1), &true.into()));
    (printed, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_headless_run_prints_its_summary_and_writes_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.replay");
    let play = format!("play --headless --autopilot --endless --record {}", file.display());
    let child = start(&play);
    sleep(Duration::from_millis(300));
    let (printed, _) = interrupt(child, "INT");
    let verified: Value =
        serde_json::from_str(&run(&format!("replay --verify {}", file.display())).1).unwrap();
    assert_eq!(verified["state_hash"], printed["state_hash"]);

    let child = start(&play);
    fs::remove_dir_all(folder.path()).unwrap();
    assert!(interrupt(child, "TERM").1.contains("there is no folder"));
}

#[test]
fn a_bench_prints_and_plots_the_trials_that_it_finished() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("chart.svg");
    let flags =
        "--layout columns --mode buffered --removal swap --threads 1 --ticks 20k --format json";
    let mut child = start(&format!("bench --bullets 1k,3M {flags} --plot {}", chart.display()));
    let mut progress = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap().contains("3M")));
    let (printed, _) = interrupt(child, "TERM");
    assert_eq!(printed["results"].as_array().unwrap().len(), 1);
    assert!(fs::read_to_string(chart).unwrap().contains("cut short"));
}
