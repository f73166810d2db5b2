//! The memory view, the inspector and the measurements.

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
        let mut app = headless(experiment(Scene::Storm, layout, 20_000), strategy);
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
        assert_eq!(phases[4].rows.iter().filter(|row| row.doomed).count(), phases[4].pending.len());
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
    let trials = ladder(experiment(Scene::Storm, Layout::Columns, 4_000)).map(|(_, trial)| trial);
    for pair in trials.windows(2) {
        let [(a, from), (b, to)] = [0, 1].map(|it| (pair[it].strategy, pair[it].experiment.layout));
        let changes = [from != to, a.mode != b.mode, a.kernel != b.kernel, a.threads != b.threads];
        assert!(changes.iter().filter(|&&changed| changed).count() <= 1);
    }
    let progress = Progress::default();
    let report = run_all(&trials, &progress).unwrap();
    assert!(trials.iter().zip(&report.results).all(|(trial, outcome)| trial.gave(outcome)));
    assert!(
        report.results.len() == 6 && report.disagreement().is_none() && progress.share() == 1.0
    );
    progress.cancel();
    assert_eq!(run_all(&trials, &progress).err(), Some(Cancelled));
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
    let mut app = headless(experiment(Scene::Storm, Layout::Entities, 4_000), Strategy::default());
    run(&mut app, 500);
    let remembered: usize = app.world().removed_components().iter().map(|(_, it)| it.len()).sum();
    assert!(remembered < 500, "{remembered}");
}
