//! `cachestorm bench`: which trials the flags ask for, and running them under a progress bar.

use std::{
    io::{self, Write},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{
    Failure,
    arguments::{BenchArguments, Common, Format},
    bench_table, start_pool, tell,
};
use crate::{
    bullets::{Mode, Removal, Strategy},
    lab::{
        Experiment, Layout, Scene,
        measure::{self, Cancelled, CleanupResult, Machine, Progress, Report, ScriptCost, Trial},
    },
};

const LAYOUTS: [Layout; 6] = [
    Layout::Columns,
    Layout::PackedRows,
    Layout::Rows,
    Layout::Boxed,
    Layout::Entities,
    Layout::Hecs,
];

/// Everything that one run measured, in the shape of its JSON.
#[derive(Serialize)]
pub(super) struct Findings {
    pub machine: Machine,
    #[serde(flatten)]
    pub report: Report,
    pub cleanup: Vec<CleanupResult>,
    pub scripts: Vec<ScriptCost>,
}

pub(super) fn run(common: &Common, bench: &BenchArguments) -> Result<(), Failure> {
    if bench.layout.contains(&Layout::Sprites) {
        return Err(Failure::Usage("sprites must be drawn: use `lab --layout sprites`".into()));
    }
    let narrowed =
        !(bench.bullets.is_empty() && bench.layout.is_empty() && !lists_a_switch(common))
            || bench.plot.is_some();
    let with_trials = narrowed || !(bench.cleanup || bench.scripts);
    if bench.format == Format::Csv
        && usize::from(with_trials) + usize::from(bench.cleanup) + usize::from(bench.scripts) > 1
    {
        return Err(Failure::Usage(
            "a CSV holds one table: run --cleanup or --scripts alone".into(),
        ));
    }
    if let Some(folder) = bench.plot.as_ref().and_then(|path| path.parent())
        && !folder.as_os_str().is_empty()
        && !folder.is_dir()
    {
        return Err(Failure::Message(format!("--plot: there is no folder {}", folder.display())));
    }
    let with_cleanup = bench.cleanup || (with_trials && !narrowed && bench.format != Format::Csv);
    let trials = if with_trials { trials(common, bench) } else { Vec::new() };

    start_pool(common);
    let findings = with_progress_bar(|progress| {
        let mut findings = Findings {
            machine: Machine::detect(),
            report: measure::run_all(&trials, progress)?,
            cleanup: Vec::new(),
            scripts: Vec::new(),
        };
        if with_cleanup {
            let removals = [1_000, 100_000, 500_000];
            findings.cleanup =
                measure::compare_cleanup_forms(1_000_000, &removals, bench.patient, progress)?;
        }
        for removal in [Removal::Ordered, Removal::Swap].into_iter().filter(|_| bench.scripts) {
            for bullets in [10_000, 1_000_000] {
                findings.scripts.push(measure::script_cost(bullets, removal, progress)?);
            }
        }
        Ok(findings)
    })?;

    let printed = print(&findings, bench.format, &mut io::stdout().lock());
    if let Some(path) = &bench.plot {
        let chart = measure::sweep_svg(&findings.report, &findings.machine);
        chart.and_then(|svg| Ok(std::fs::write(path, svg)?)).map_err(|cause| {
            Failure::Message(format!("cannot write {}: {cause}", path.display()))
        })?;
    }
    verify(&findings)?;
    Ok(printed?)
}

fn lists_a_switch(common: &Common) -> bool {
    common.mode.len() + common.removal.len() + common.threads.len() + common.kernel.len() > 0
}

fn trials(common: &Common, bench: &BenchArguments) -> Vec<Trial> {
    let headline = bench.bullets.is_empty() && bench.layout.is_empty() && bench.plot.is_none();
    let usual_counts =
        if bench.plot.is_some() { &measure::SWEEP_COUNTS[..] } else { &[100_000, 1_000_000] };
    let mut trials = Vec::new();
    for bullets in or(&bench.bullets, usual_counts) {
        for layout in or(&bench.layout, &LAYOUTS) {
            let BenchArguments { churn, seed, ticks, patient, .. } = *bench;
            let experiment = Experiment { scene: Scene::Storm, layout, bullets, churn, seed };
            let forms =
                if lists_a_switch(common) || layout == Layout::Columns && bench.plot.is_none() {
                    strategies(common).map(|strategy| Trial::new(experiment, strategy)).collect()
                } else if headline && bullets < 1_000_000 {
                    Vec::new()
                } else {
                    measure::best_forms(experiment)
                };
            for trial in forms.into_iter().map(|trial| Trial { ticks, patient, ..trial }) {
                if !trials.contains(&trial) {
                    trials.push(trial);
                }
            }
        }
    }
    trials
}

/// Every combination of the listed switches. One that is not listed takes each of its values.
fn strategies(common: &Common) -> impl Iterator<Item = Strategy> {
    let usual = Strategy::default();
    let mut all = Vec::new();
    for removal in or(&common.removal, &[Removal::Ordered, Removal::Swap]) {
        for mode in or(&common.mode, &[Mode::Buffered, Mode::Immediate]) {
            let cores = if mode == Mode::Buffered { usual.threads as u16 } else { 1 };
            for kernel in or(&common.kernel, &[usual.kernel]) {
                let counts = or(&common.threads, &[1, cores]).into_iter().map(usize::from);
                all.extend(counts.map(|threads| Strategy {
                    mode,
                    removal,
                    kernel,
                    threads,
                    ..usual
                }));
            }
        }
    }
    all.into_iter()
}

fn or<T: Copy>(listed: &[T], usual: &[T]) -> Vec<T> {
    if listed.is_empty() { usual } else { listed }.to_vec()
}

/// Measures on this thread, while another shows progress: a bar on a terminal, or else a line a cell.
fn with_progress_bar<T>(
    work: impl FnOnce(&Progress) -> Result<T, Cancelled>,
) -> Result<T, Failure> {
    let progress = Progress::default();
    let (finished, wait) = std::sync::mpsc::channel::<()>();
    thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            let style =
                ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>4}  {wide_msg}");
            let bar = ProgressBar::new(1000)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            let period = Duration::from_millis(if bar.is_hidden() { 2000 } else { 250 });
            while wait.recv_timeout(period) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                let (label, share) = (progress.label(), progress.share());
                if bar.is_hidden() && label != bar.message() {
                    tell(format_args!("{:>3.0}% {label}", share * 100.0));
                }
                bar.set_position((share * 1000.0) as u64);
                bar.set_message(label);
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(finished);
        result.map_err(Failure::message)
    })
}

fn print(findings: &Findings, format: Format, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::Table => bench_table::write(findings, out),
        Format::Json => writeln!(out, "{}", serde_json::to_string_pretty(findings)?),
        Format::Csv => {
            findings.report.skipped.iter().for_each(tell);
            let Findings { report, cleanup, scripts, .. } = findings;
            let tables =
                [measure::csv(&report.results)?, measure::csv(cleanup)?, measure::csv(scripts)?];
            out.write_all(&tables.concat())
        }
    }
}

/// A speed means nothing if the two sides did different work.
fn verify(findings: &Findings) -> Result<(), Failure> {
    if let Some((first, other)) = findings.report.disagreement() {
        let name = |it: &measure::Outcome| {
            format!("{} {} {} gave {}", it.layout.name(), it.mode, it.removal, it.state_hash)
        };
        return Err(Failure::Message(format!(
            "state hashes differ: {}, but {}",
            name(first),
            name(other)
        )));
    }
    for forms in findings.cleanup.chunk_by(|a, b| a.removals == b.removals) {
        let mut hashes = forms.iter().filter_map(|form| form.state_hash);
        if hashes.next().is_some_and(|first| hashes.any(|other| other != first)) {
            return Err(Failure::Message(
                "state hashes differ between the forms of cleanup".into(),
            ));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_that_simulates_something_else_fails_the_run() {
        let run = |rival_seed| {
            let trial = |layout, seed| {
                let experiment =
                    Experiment { layout, seed, bullets: 2_000, ..Experiment::default() };
                Trial::new(experiment, Strategy::default())
            };
            let trials = [trial(Layout::Columns, 1), trial(Layout::Boxed, rival_seed)];
            let report = measure::run_all(&trials, &Progress::default()).unwrap();
            verify(&Findings {
                machine: Machine::detect(),
                report,
                cleanup: vec![],
                scripts: vec![],
            })
        };
        assert!(run(1).is_ok());
        let Err(Failure::Message(message)) = run(2) else { panic!("the desync went unnoticed") };
        assert!(message.contains("state hashes differ") && message.contains("boxed"), "{message}");
    }
}
