//! `cachestorm bench`: running what the flags ask for, and checking that the results agree.

mod findings;
mod plan;
mod progress;
mod ratios;
mod table;

use std::{
    collections::HashSet,
    io::{self, Write},
};

use bevy::tasks::block_on;

use self::{findings::Findings, progress::with_progress_bar};
use super::{
    Failure,
    arguments::{BenchArguments, Common, Format},
    launch_checks, tell,
};
use crate::{
    bullets::Removal,
    lab::{
        Layout,
        effects::checksums_differ,
        measure::{self, FrameResult, Report},
    },
};

pub(super) fn run(common: &Common, bench: &BenchArguments) -> Result<(), Failure> {
    plan::check_scene(bench)?;
    common.start_pool();
    let findings =
        if bench.render { time_frames(common, bench) } else { time_ticks(common, bench) }?;
    let printed = print(&findings, bench.format, &mut io::stdout().lock());
    if let Some(path) = &bench.plot {
        let Findings { report, machine, .. } = &findings;
        let effects =
            bench.effect.iter().map(|&it| measure::effect_chart(it, &report.effects, machine));
        let scaling = (!report.results.is_empty()).then(|| measure::scaling_chart(report, machine));
        let mut charts: Vec<_> = scaling.into_iter().chain(effects).collect();
        if findings.cut_short {
            charts.iter_mut().for_each(|chart| chart.title += " (cut short)");
        }
        let chart = measure::svg(&charts, bench.theme);
        chart.and_then(|svg| Ok(std::fs::write(path, svg)?)).map_err(|cause| {
            Failure::Message(format!("cannot write {}: {cause}", path.display()))
        })?;
    }
    verify(&findings)?;
    Failure::if_cut_short(findings.cut_short)?;
    Ok(printed?)
}

fn time_frames(common: &Common, bench: &BenchArguments) -> Result<Findings, Failure> {
    let mut trials = plan::frame_trials(common, bench)?;
    let mut skipped = Vec::new();
    trials.retain(|trial| trial.obstacle().map(|it| skipped.push(it)).is_none());
    launch_checks::check_adapter()?;
    Ok(with_progress_bar(|progress| Findings {
        frames: measure::time_frames(&trials, common.size(), bench.ticks.is_none(), progress),
        cut_short: progress.is_cancelled(),
        ..Findings::of(Report { skipped, ..Report::default() })
    }))
}

fn time_ticks(common: &Common, bench: &BenchArguments) -> Result<Findings, Failure> {
    if bench.layout.contains(&Layout::Sprites) {
        return Err(Failure::Usage("sprites must be drawn: use `bench --render`".into()));
    }
    let with_effects = !bench.effect.is_empty();
    let narrowed =
        !(bench.bullets.is_empty() && bench.layout.is_empty() && !plan::lists_a_switch(common))
            || bench.plot.is_some() && !with_effects;
    let with_trials = narrowed || !(bench.cleanup || bench.scripts || bench.plugin || with_effects);
    let tables =
        [with_trials, bench.cleanup, bench.scripts, bench.plugin, with_effects].map(usize::from);
    if bench.format == Format::Csv && tables.iter().sum::<usize>() > 1 {
        return Err(Failure::Usage(
            "a CSV holds one table: run --cleanup, --scripts, --plugin or --effect alone".into(),
        ));
    }
    let with_cleanup = bench.cleanup || (with_trials && !narrowed && bench.format != Format::Csv);
    let trials = if with_trials { plan::trials(common, bench) } else { Vec::new() };

    Ok(with_progress_bar(|progress| {
        // If it is cancelled, the report has what was finished.
        let _ = block_on(measure::run_all(&trials, progress));
        if let (Some(_), Some(most)) =
            (&bench.plot, trials.iter().map(|it| it.workload.bullets).max())
        {
            let _ = block_on(measure::run_floor(most, progress));
        }
        let mut effects = bench.effect.clone();
        effects.retain({
            let mut seen = HashSet::new();
            move |&effect| seen.insert(effect)
        });
        let runs = effects
            .iter()
            .flat_map(|&effect| effect.settings().iter().map(move |&it| (effect, it)));
        let _ = block_on(measure::run_effects(&runs.collect::<Vec<_>>(), progress));
        let mut findings = Findings::of(progress.report());
        if with_cleanup && !progress.is_cancelled() {
            let removals = [1_000, 100_000, 500_000];
            findings.cleanup =
                measure::compare_cleanup_forms(1_000_000, &removals, bench.patient, progress);
        }
        let removals = [Removal::Ordered, Removal::Swap].into_iter().filter(|_| bench.scripts);
        let cases = removals.flat_map(|removal| [(10_000, removal), (1_000_000, removal)]);
        let costs =
            cases.map(|(bullets, removal)| measure::script_cost(bullets, removal, progress));
        findings.scripts = costs.map_while(Result::ok).collect();
        if bench.plugin {
            findings.plugin = measure::plugin_costs(progress).unwrap_or_default();
        }
        Findings { cut_short: progress.is_cancelled(), ..findings }
    }))
}

fn print(findings: &Findings, format: Format, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::Table => table::write(findings, out),
        Format::Json => writeln!(out, "{}", serde_json::to_string_pretty(findings)?),
        Format::Csv => {
            findings.report.skipped.iter().for_each(tell);
            let Findings { report, cleanup, scripts, frames, plugin, .. } = findings;
            let tables = [
                measure::csv(&report.results)?,
                measure::csv(cleanup)?,
                measure::csv(scripts)?,
                measure::csv(frames)?,
                measure::csv(plugin)?,
                measure::csv(&report.effects)?,
            ];
            out.write_all(&tables.concat())
        }
    }
}

/// Checks that the hashes agree. A speed means nothing if the two sides did different work.
fn verify(findings: &Findings) -> Result<(), Failure> {
    if let Some((first, other)) = findings.report.disagreement() {
        let name = |it: &measure::Outcome| {
            let measure::Outcome { mode, removal, sorting, state_hash, .. } = it;
            format!(
                "{} {mode} {removal} with sorting {sorting} gave {state_hash}",
                it.layout.name()
            )
        };
        return Err(Failure::Message(format!(
            "state hashes differ: {}, but {}",
            name(first),
            name(other)
        )));
    }
    for sides in FrameResult::by_work(&findings.frames) {
        if sides.iter().any(|side| side.state_hash != sides[0].state_hash) {
            return Err(Failure::Message("state hashes differ between the drawn layouts".into()));
        }
    }
    if findings
        .plugin
        .windows(2)
        .any(|it| it[1].is_same_work && it[0].state_hash != it[1].state_hash)
    {
        return Err(Failure::Message("state hashes differ between the plugin and a rival".into()));
    }
    if checksums_differ(&findings.report.effects) {
        return Err(Failure::Message("checksums differ between the loops of an effect".into()));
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
    use crate::{
        bullets::Strategy,
        lab::{
            Workload,
            measure::{Progress, Trial},
        },
    };

    #[test]
    fn a_layout_that_simulates_something_else_fails_the_run() {
        let run = |rival_seed| {
            let trial = |layout, seed| {
                let workload = Workload { layout, seed, bullets: 2_000, ..Workload::default() };
                Trial::new(workload, Strategy::default())
            };
            let trials = [trial(Layout::Columns, 1), trial(Layout::Boxed, rival_seed)];
            let report = block_on(measure::run_all(&trials, &Progress::default())).unwrap();
            verify(&Findings::of(report))
        };
        assert!(run(1).is_ok());
        let Err(Failure::Message(message)) = run(2) else { panic!("the desync went unnoticed") };
        assert!(message.contains("state hashes differ") && message.contains("boxed"), "{message}");
    }
}
