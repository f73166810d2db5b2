//! `bench`'s findings as text for people.

use std::io::{self, Write};

use super::{Findings, ratios};
use crate::{
    lab::{
        Layout, Scene,
        effects::{self, Point},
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
        if results[0].scene == Scene::Crowd {
            write_crowd(results, out)?;
            continue;
        }
        write_results(results, out)?;
        ratios::write(&Report { results: results.to_vec(), ..Report::default() }, out)?;
    }
    for (index, skipped) in report.skipped.iter().enumerate() {
        writeln!(out, "{}{skipped}", if index == 0 { "\n" } else { "" })?;
    }
    write_cleanup(cleanup, out)?;
    FrameResult::by_work(frames).try_for_each(|sides| write_frames(&sides, out))?;
    write_scripts(scripts, out)?;
    write_effects(&report.effects, out)?;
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
        "layout           mode       removal  kernel    threads  ns/bullet  × floor   p99 ms  bytes  state hash"
    )?;
    for it in results {
        let [cost, multiple, p99] =
            [it.ns_per_bullet, it.ns_per_bullet / floor, it.p99_ms].map(three_figures);
        writeln!(
            out,
            "{:<15}  {:<9}  {:<7}  {:<8}  {:>7}  {cost:>9}  {multiple:>7}  {p99:>7}  {:>5.0}  {}",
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

fn write_crowd(results: &[Outcome], out: &mut impl Write) -> io::Result<()> {
    let Outcome { bullets, churn_percent, storm_ms, median_ms: first_ms, .. } = results[0];
    writeln!(out, "\nA crowd of {}, {churn_percent}% churn", short_count(bullets))?;
    writeln!(
        out,
        "layout           mode       removal  sorting   kernel    threads   ns/row  tick ms  × first  slowest ms  state hash"
    )?;
    for it in results {
        let Outcome { mode, removal, sorting, kernel, threads, state_hash, .. } = it;
        let [cost, tick, multiple, slowest] =
            [it.ns_per_bullet, it.median_ms, it.median_ms / first_ms, it.max_ms].map(three_figures);
        writeln!(
            out,
            "{:<15}  {mode:<9}  {removal:<7}  {sorting:<8}  {kernel:<8}  {threads:>7}  {cost:>7}  {tick:>7}  {multiple:>7}  {slowest:>10}  {state_hash}",
            it.layout.name(),
        )?;
    }
    storm_ms.map_or(Ok(()), |ms| {
        let (ratio, ms) = (times(first_ms / ms), three_figures(ms));
        writeln!(out, "The first against the storm's tick of {ms} ms, in the default mode: {ratio}")
    })
}

fn write_effects(points: &[Point], out: &mut impl Write) -> io::Result<()> {
    for points in points.chunk_by(|a, b| a.effect == b.effect) {
        let effect = points[0].effect;
        let (label, text) = (effect.control().label, effect.control().print);
        let names: String = effect.variants().iter().map(|name| format!("  {name:>18}")).collect();
        writeln!(out, "\n{}, in ns for each item\n{label:>28}{names}  checksum", effect.title())?;
        for row in points.chunk_by(|a, b| a.setting == b.setting) {
            let costs: String =
                row.iter().map(|it| format!("  {:>18}", three_figures(it.ns_per_item))).collect();
            writeln!(out, "{:>28}{costs}  {}", text(row[0].setting), row[0].checksum)?;
        }
        if let Some(verdict) = effects::verdict(effect, points) {
            writeln!(out, "{}", verdict.sentence)?;
        }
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
        "layout   mode       removal  sorting   threads    drawn  tick ms   CPU ms  frame ms   p99 ms  state hash        path       sync ms  bytes/row  × copy  tickless ms  empty ms"
    )?;
    for it in sides {
        let [tick, cpu, frame, p99] =
            [it.tick_ms, it.cpu_ms, it.frame_ms, it.p99_frame_ms].map(three_figures);
        let [sync, copy, tickless, empty] =
            [it.sync_ms, it.sync_ms / it.columns_copy_ms, it.tickless_cpu_ms, it.empty_frame_ms]
                .map(three_figures);
        let bytes = it.uploaded_bytes as f64 / it.drawn.max(1) as f64;
        let (layout, FrameResult { mode, removal, sorting, threads, drawn, state_hash, path, .. }) =
            (it.layout.name(), it);
        let note = if it.as_in_window { "  as in a window" } else { "" };
        writeln!(
            out,
            "{layout:<8} {mode:<9}  {removal:<7}  {sorting:<8}  {threads:>7}  {drawn:>7}  {tick:>7}  {cpu:>7}  {frame:>8}  {p99:>7}  {state_hash}  {path:<9}  {sync:>7}  {bytes:>9.1}  {copy:>6}  {tickless:>11}  {empty:>8}{note}"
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
