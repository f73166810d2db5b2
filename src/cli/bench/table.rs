//! `bench`'s findings as text for people.

use std::io::{self, Write};

use super::Findings;
use crate::{
    bullets::{Mode, Removal},
    lab::{
        Layout,
        measure::{
            CleanupForm, CleanupResult, FrameResult, Outcome, PluginCost, Report, ScriptCost,
        },
    },
    units::{short_count, three_figures, times},
};

pub(super) fn write(findings: &Findings, out: &mut impl Write) -> io::Result<()> {
    let Findings { machine, report, cleanup, scripts, frames, plugin, cut_short } = findings;
    let caches: Vec<_> = machine.caches.iter().map(|cache| cache.label()).collect();
    writeln!(
        out,
        "{}, {} cores, {}, {}",
        machine.cpu,
        machine.cores,
        machine.simd,
        caches.join(", ")
    )?;
    if *cut_short {
        writeln!(out, "This run was cut short. Only what was finished is shown.")?;
    }
    if !machine.optimized {
        writeln!(out, "This is a debug build, and its figures mean little. Build with --release.")?;
    }
    for results in report.results.chunk_by(|a, b| a.bullets == b.bullets) {
        write_results(results, out)?;
        write_ratios(&Report { results: results.to_vec(), skipped: Vec::new() }, out)?;
    }
    for (index, skipped) in report.skipped.iter().enumerate() {
        writeln!(out, "{}{skipped}", if index == 0 { "\n" } else { "" })?;
    }
    write_cleanup(cleanup, out)?;
    FrameResult::by_work(frames).try_for_each(|sides| write_frames(&sides, out))?;
    write_scripts(scripts, out)?;
    write_plugin(plugin, out)
}

fn write_plugin(results: &[PluginCost], out: &mut impl Write) -> io::Result<()> {
    if !results.is_empty() {
        writeln!(out, "\n200k bullets, one thread  tick ms  hits  state hash")?;
    }
    for PluginCost { case, median_ms, against, ratio, state_hash, hits_per_tick: hits, .. } in
        results
    {
        let compared = ratio.zip(against.as_ref()).map(|(it, other)| format!("  {it:.2}× {other}"));
        let (ms, compared) = (three_figures(*median_ms), compared.unwrap_or_default());
        writeln!(out, "{case:<24}  {ms:>7}  {hits:>4}  {state_hash}{compared}")?;
    }
    Ok(())
}

fn write_results(results: &[Outcome], out: &mut impl Write) -> io::Result<()> {
    let Outcome { bullets, churn_percent, floor_ns_per_bullet: floor, .. } = results[0];
    let (count, floor_text) = (short_count(bullets), three_figures(floor));
    writeln!(out, "\n{count} bullets, {churn_percent}% churn, floor {floor_text} ns per bullet")?;
    writeln!(
        out,
        "layout       mode       removal  kernel    threads  ns/bullet  × floor   p99 ms  bytes  state hash"
    )?;
    for it in results {
        let [cost, multiple, p99] =
            [it.ns_per_bullet, it.ns_per_bullet / floor, it.p99_ms].map(three_figures);
        writeln!(
            out,
            "{:<11}  {:<9}  {:<7}  {:<8}  {:>7}  {cost:>9}  {multiple:>7}  {p99:>7}  {:>5.0}  {}",
            it.layout.name(),
            it.mode,
            it.removal,
            it.kernel,
            it.threads,
            it.bytes_per_bullet,
            it.state_hash
        )?;
    }
    Ok(())
}

/// Each side of a ratio is its fastest result in this run.
fn write_ratios(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let columns = |mode: Mode, removal: Removal| {
        report.best(|it| (it.layout, it.mode, it.removal) == (Layout::Columns, mode, removal))
    };
    let ratio = |slow: Option<&Outcome>, fast: Option<&Outcome>| {
        Some(times(slow?.ns_per_bullet / fast?.ns_per_bullet))
    };
    let alone = |removal: Removal| {
        let wanted = (Layout::Columns, Mode::Buffered, removal, 1);
        report.best(|it| (it.layout, it.mode, it.removal, it.threads) == wanted)
    };
    let removals = [Removal::Ordered, Removal::Swap];
    let sides = [
        ("one thread", removals.map(alone)),
        ("best threads", removals.map(|it| columns(Mode::Buffered, it))),
    ];
    for (threads, buffered) in sides {
        let ratios =
            [0, 1].map(|nth| ratio(columns(Mode::Immediate, removals[nth]), buffered[nth]));
        if ratios.iter().any(Option::is_some) {
            let [ordered, swap] = ratios.map(|it| it.unwrap_or_else(|| "not run".to_owned()));
            writeln!(out, "Buffered against immediate, {threads}: ordered {ordered}, swap {swap}")?;
        }
    }
    if let Some(it) = alone(Removal::Ordered) {
        let ratio = it.cleanup_ms / it.copy_within_ms;
        writeln!(out, "Ordered cleanup against a bare copy_within, one thread: {ratio:.2}×")?;
    }
    let ours = columns(Mode::Buffered, Removal::Swap);
    let mut rivals: Vec<Layout> = report.results.iter().map(|it| it.layout).collect();
    rivals.dedup();
    let against = |layout: Layout| {
        Some(format!("{} {}", layout.name(), ratio(report.best(|it| it.layout == layout), ours)?))
    };
    let margins: Vec<_> =
        rivals.into_iter().filter(|&it| it != Layout::Columns).filter_map(against).collect();
    if !margins.is_empty() {
        writeln!(out, "Columns, buffered, swap against: {}", margins.join(", "))?;
    }
    Ok(())
}

fn write_cleanup(results: &[CleanupResult], out: &mut impl Write) -> io::Result<()> {
    let Some(first) = results.first() else { return Ok(()) };
    writeln!(out, "\nCleanup alone: {} rows, one thread, ms", short_count(first.rows))?;
    writeln!(
        out,
        "removals{}",
        CleanupForm::ALL.map(|form| format!("{:>19}", form.name())).concat()
    )?;
    for forms in results.chunk_by(|a, b| a.removals == b.removals) {
        write!(out, "{:>8}", short_count(forms[0].removals))?;
        for form in forms {
            write!(out, "{:>19}", form.median_ms.map_or("skipped".to_owned(), three_figures))?;
        }
        writeln!(out)?;
    }
    if results.iter().any(|form| form.median_ms.is_none()) {
        writeln!(out, "The skipped cells would take minutes; --patient runs them anyway.")?;
    }
    Ok(())
}

fn write_frames(sides: &[&FrameResult], out: &mut impl Write) -> io::Result<()> {
    let FrameResult { bullets, percent_in_view, adapter, .. } = sides[0];
    writeln!(out, "\n{} bullets, {percent_in_view}% in view, on {adapter}", short_count(*bullets))?;
    writeln!(
        out,
        "layout   mode       removal  threads    drawn  tick ms   CPU ms  frame ms   p99 ms  state hash        path       sync ms  copy ms  tickless ms  empty ms"
    )?;
    for it in sides {
        let [tick, cpu, frame, p99] =
            [it.tick_ms, it.cpu_ms, it.frame_ms, it.p99_frame_ms].map(three_figures);
        let [sync, copy, tickless, empty] =
            [it.sync_ms, it.copy_ms, it.tickless_cpu_ms, it.empty_frame_ms].map(three_figures);
        let (layout, FrameResult { mode, removal, threads, drawn, state_hash, path, .. }) =
            (it.layout.name(), it);
        let note = if it.as_in_window { "  as in a window" } else { "" };
        writeln!(
            out,
            "{layout:<8} {mode:<9}  {removal:<7}  {threads:>7}  {drawn:>7}  {tick:>7}  {cpu:>7}  {frame:>8}  {p99:>7}  {state_hash}  {path:<9}  {sync:>7}  {copy:>7}  {tickless:>11}  {empty:>8}{note}"
        )?;
    }
    let all_instanced =
        |layout| sides.iter().filter(move |it| it.layout == layout && !it.as_in_window);
    for layout in [Layout::Sprites, Layout::Entities] {
        let Some(rival) = all_instanced(layout).min_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms)) else {
            continue;
        };
        for it in all_instanced(Layout::Columns) {
            let [cpu, frame] = [rival.cpu_ms / it.cpu_ms, rival.frame_ms / it.frame_ms].map(times);
            let (mode, removal, name) = (it.mode, it.removal, layout.name());
            writeln!(out, "Columns, {mode}, {removal} against {name}: CPU {cpu}, frame {frame}")?;
        }
    }
    Ok(())
}

fn write_scripts(results: &[ScriptCost], out: &mut impl Write) -> io::Result<()> {
    if !results.is_empty() {
        writeln!(out, "\nremoval  plain  scripted  scripts ms  plain tick ms  share")?;
    }
    for it in results {
        let [scripts, tick] = [it.scripts_ms, it.plain_tick_ms].map(three_figures);
        let (plain, share) =
            (short_count(it.plain_bullets), it.scripts_ms / it.plain_tick_ms * 100.0);
        writeln!(
            out,
            "{:<7}  {plain:>5}  {:>8}  {scripts:>10}  {tick:>13}  {share:>4.0}%",
            it.removal, it.scripted_bullets
        )?;
    }
    Ok(())
}
