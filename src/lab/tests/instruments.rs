//! The memory view, the inspector and the measurements.

use bevy::tasks::block_on;

use super::*;
use crate::{
    bullets::{Mode, Removal, tests::all_modes},
    lab::{
        inspector::{Bug, Inspector, Snapshot, demonstrate},
        measure::*,
        memory::MemoryView,
    },
};

#[test]
fn the_memory_view_shows_runs_for_columns_and_confetti_for_boxes() {
    let view = |layout| {
        let strategy = Strategy { removal: Removal::Swap, ..default() };
        let mut app = headless(workload(Scene::Storm, layout, 20_000), strategy);
        run(&mut app, 600);
        MemoryView::capture(app.world_mut()).unwrap()
    };
    // Points come sorted by address, so in a straight run each is later than the one before.
    let backward_steps =
        |view: &MemoryView| view.points.windows(2).filter(|it| it[1].0.x < it[0].0.x).count();
    let [columns, rows, boxed] = [Layout::Columns, Layout::Rows, Layout::Boxed].map(view);
    assert_eq!([&columns, &rows].map(backward_steps), [4, 0]);
    assert!(backward_steps(&boxed) > 300);
    assert_eq!([&columns, &rows, &boxed].map(|it| it.bytes_used), [400_000, 400_000, 560_000]);
    assert!(columns.used_share() > 0.99 && rows.used_share() < 0.32 && boxed.used_share() < 0.4);
}

#[test]
fn an_aged_heap_is_scattered_at_once_and_a_fresh_one_is_not() {
    let scattered = |aged_heap| {
        let boxed = Workload { aged_heap, ..workload(Scene::Cyclone, Layout::Boxed, 20_000) };
        let mut app = headless(boxed.with_deaths(1.0), Strategy::default());
        run(&mut app, 10);
        let mut addresses = Vec::new();
        memory::trace(app.world_mut(), &mut |it| addresses.push(it[1].address));
        addresses.windows(2).filter(|it| it[0].abs_diff(it[1]) > 4_096).count()
    };
    let [fresh, aged] = [false, true].map(scattered);
    assert!(fresh < 5_000 && aged > 19_000, "{fresh} {aged}");
}

#[test]
fn the_computed_traffic_matches_the_real_addresses_and_the_real_despawns() {
    use clap::ValueEnum;
    for &layout in Layout::value_variants().iter().filter(|&&it| it != Layout::Boxed) {
        for bullets in [27_000, 70_000] {
            let mut app = headless(workload(Scene::Storm, layout, bullets), Strategy::default());
            run(&mut app, 25);
            let view = MemoryView::capture(app.world_mut()).unwrap();
            let touched = (view.lines_touched * 64) as f64 / view.counted_bullets as f64;
            assert!((touched / layout.touched_bytes() - 1.0).abs() < 0.01, "{layout:?} {touched}");
        }
    }
    let records = [Layout::Columns, Layout::Boxed].map(|layout| {
        [Mode::Buffered, Mode::Immediate].map(|mode| {
            let strategy = Strategy { mode, ..default() };
            let mut app = headless(workload(Scene::Cyclone, layout, 40_000), strategy);
            let other = Strategy { removal: Removal::Swap, ..strategy };
            app.world_mut().resource_mut::<TickRecorder>().wanted = Some(other);
            run(&mut app, 40);
            assert!(app.world().resource::<TickRecorder>().latest.is_none());
            app.world_mut().resource_mut::<TickRecorder>().wanted = Some(strategy);
            run(&mut app, 1);
            app.world_mut().resource_mut::<TickRecorder>().latest.take().unwrap()
        })
    });
    for [buffered, immediate] in records {
        assert_eq!((buffered.rows, buffered.spawned), (40_000, buffered.despawned.len() as u64));
        assert_eq!(buffered.despawned, immediate.despawned);
        let shifted: f64 = immediate.despawned.iter().map(|&row| 4e4 - f64::from(row)).sum();
        let traffic = Traffic::of(
            immediate.layout,
            (Mode::Immediate, Removal::Ordered),
            4e4,
            immediate.spawned as f64,
        );
        assert!((traffic.moved_bytes / shifted / immediate.layout.row_bytes() - 1.0).abs() < 0.15);
    }
}

#[test]
fn the_memory_view_follows_the_colony() {
    let mut app = headless(workload(Scene::Colony, Layout::Columns, 20_000), Strategy::default());
    run(&mut app, 200);
    let view = MemoryView::capture(app.world_mut()).unwrap();
    assert_eq!(view.bytes_used, 20 * app.world().resource::<Table<colony::ColonySpore>>().len());
}

#[test]
fn the_scaling_chart_has_a_line_for_each_variant_and_says_what_ran() {
    let trial = |bullets, mode| {
        let strategy =
            Strategy { mode, threads: 1, kernel: crate::bullets::Kernel::Portable, ..default() };
        Trial { ticks: 1, ..Trial::new(workload(Scene::Storm, Layout::Columns, bullets), strategy) }
    };
    let trials =
        [100, 200].map(|it| [trial(it, Mode::Buffered), trial(it, Mode::Immediate)]).concat();
    let chart = scaling_chart(
        &block_on(run_all(&trials, &Progress::default())).unwrap(),
        &Machine::detect(),
    );
    assert_eq!(chart.note, "Every line: ordered, portable, 1 thread");
    let lines = chart.series.iter().map(|it| (&it.name[..], it.points[0].0, it.points[1].0));
    assert!(lines.eq([("columns, buffered", 2e3, 4e3), ("columns, immediate", 2e3, 4e3)]));
}

fn names(phase: &Snapshot) -> String {
    phase.rows.iter().map(|row| row.name).collect()
}

#[test]
fn the_inspector_shows_the_real_table_frozen_until_cleanup() {
    let ends = all_modes().map(|strategy| {
        let phases = Inspector::default().tick(strategy);
        let titles: Vec<_> = phases.iter().map(|phase| phase.title).collect();
        assert_eq!(titles, ["Start", "Sweep", "Hit", "Bomb", "Fire", "Cleanup"]);
        assert_eq!(phases[2].rows, phases[3].rows);
        let buffered = strategy.mode == Mode::Buffered;
        assert_eq!(names(&phases[4]) == "ABCDEFGHIJKL", buffered);
        assert_eq!(phases[4].pending.len(), if buffered { 3 } else { 0 });
        assert_eq!(
            phases[4].rows.iter().filter(|row| row.is_despawned).count(),
            phases[4].pending.len()
        );
        names(&phases[5])
    });
    // B and I expire, and K is hit.
    assert_eq!(ends, ["ACDEFGHJLMNO", "AMCDEFGHNJOL", "ACDEFGHJLMNO", "AJCDEFGHLMNO"]);
}

#[test]
fn each_deliberate_bug_really_happens() {
    let end = |bug| demonstrate(bug).pop().unwrap();
    assert_eq!(names(&end(Bug::Bystander)), "ABCKEFGHIJ");
    assert!(end(Bug::Bystander).explanation.contains("kills L"));
    assert!(end(Bug::SkippedRow).explanation.starts_with("L was swapped"));
    assert_eq!(end(Bug::EarlyNewborn).rows[12].bullet.x, 1.0);
}

#[test]
fn the_ladder_changes_one_thing_a_step_and_every_step_agrees() {
    let rungs = ladder(workload(Scene::Storm, Layout::Columns, 4_000));
    let trials = Vec::from_iter(rungs.iter().map(|it| it.trial));
    for pair in trials.windows(2) {
        let [(a, from), (b, to)] = [0, 1].map(|it| (pair[it].strategy, pair[it].workload.layout));
        let changes = [
            from != to,
            a.mode != b.mode,
            a.kernel != b.kernel,
            a.threads != b.threads,
            a.removal != b.removal,
        ];
        assert!(changes.iter().filter(|&&changed| changed).count() <= 1);
    }
    let progress = Progress::default();
    let report = block_on(run_all(&trials, &progress)).unwrap();
    assert!(trials.iter().zip(&report.results).all(|(trial, outcome)| trial.gave(outcome)));
    assert!(
        report.results.len() == 7 + usize::from(Strategy::default().threads > 1)
            && report.disagreement().is_none()
            && progress.share() == 1.0
    );
    progress.cancel();
    assert_eq!(block_on(run_all(&trials, &progress)).err(), Some(Cancelled));
}

#[test]
fn the_forms_of_cleanup_leave_the_same_rows() {
    let results = compare_cleanup_forms(3_000, &[10, 1_500], false, &Progress::default());
    let hashes: Vec<_> = results.iter().map(|result| result.state_hash.unwrap()).collect();
    assert_eq!(hashes, [[hashes[0]; 4], [hashes[4]; 4]].concat());
    assert_ne!(hashes[0], hashes[4]);
}

#[test]
fn the_script_benchmark_keeps_a_thousand_scripts_running() {
    let cost = script_cost(10_000, Removal::Swap, &Progress::default()).unwrap();
    assert_eq!(cost.scripted_bullets, 1_000);
}

#[test]
fn a_run_with_no_frames_forgets_its_despawned_entities() {
    let mut app = headless(workload(Scene::Storm, Layout::Entities, 4_000), Strategy::default());
    run(&mut app, 500);
    let remembered: usize = app.world().removed_components().iter().map(|(_, it)| it.len()).sum();
    assert!(remembered < 500, "{remembered}");
}
