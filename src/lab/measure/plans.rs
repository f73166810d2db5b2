//! Lists of trials, and running them.

use super::{Cancelled, Progress, Report, Trial, loops, trial::Baselines};
use crate::{
    bullets::{Kernel, Mode, Removal, Strategy},
    lab::{
        Layout, Scene, Workload,
        puzzles::{PUZZLES, Solution},
    },
};

pub(crate) const SCALING_COUNTS: [usize; 9] =
    [1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 3_000_000, 10_000_000];

/// Runs the trials in order. All must have the same scene, churn, seed and ticks.
pub(crate) async fn run_all(trials: &[Trial], progress: &Progress) -> Result<Report, Cancelled> {
    let work = |trial: &Trial| {
        trial.workload.bullets as u64 * u64::from(trial.ageing_ticks() + trial.ticks)
    };
    let by_count = || trials.chunk_by(|a, b| a.workload.bullets == b.workload.bullets);
    let storms = by_count().filter_map(|it| storm_beside(&it[0]));
    progress.expect(trials.iter().copied().chain(storms).map(|it| work(&it)).sum());
    for same_count in by_count() {
        let bullets = same_count[0].workload.bullets;
        let (floor_ns, shift_ms) = (loops::floor(bullets), loops::shift_ms(bullets, 15));
        let mut baselines = Baselines { floor_ns, shift_ms, storm_ms: None };
        if let Some(storm) = storm_beside(&same_count[0]) {
            progress.announce("the storm, to compare with".to_owned());
            baselines.storm_ms = Some(storm.run(baselines, progress).await?.median_ms);
        }
        for trial in same_count {
            progress.announce(trial.label());
            if let Some(skipped) = trial.obstacle() {
                progress.advance(work(trial))?;
                progress.add_to_report(|report| report.skipped.push(skipped));
            } else {
                let outcome = trial.run(baselines, progress).await?;
                progress.add_to_report(|report| report.results.push(outcome));
            }
        }
    }
    Ok(progress.report())
}

/// The storm that a trial of the crowd is compared with.
fn storm_beside(trial: &Trial) -> Option<Trial> {
    let Workload { bullets, scene, .. } = trial.workload;
    let storm = Trial::new(Workload { bullets, ..Workload::USUAL }, Strategy::default());
    (scene == Scene::Crowd && storm.obstacle().is_none()).then_some(storm)
}

/// Adds the floor (a bare `x += vx` loop) to the report, at every doubling up to `most` bullets.
pub(crate) async fn run_floor(most: usize, progress: &Progress) -> Result<(), Cancelled> {
    progress.announce("the floor".to_owned());
    for bullets in (9..).map(|power| 1 << power).take_while(|&it| it <= 2 * most) {
        progress.step(0).await?;
        let point = (16.0 * bullets as f64, loops::floor(bullets));
        progress.add_to_report(|report| report.floor.push(point));
    }
    Ok(())
}

pub(crate) fn run_random_access(bullets: usize, progress: &Progress) {
    progress.announce("reading bullets at random".to_owned());
    let reads = loops::random_access(bullets);
    progress.add_to_report(|report| report.random_access = Some(reads));
}

pub(crate) fn time_puzzle(solution: &Solution, progress: &Progress) {
    progress.announce("your arrangement".to_owned());
    let ratio = PUZZLES[solution.puzzle].time(&solution.arrangement);
    progress.add_to_report(|report| report.puzzle = Some(ratio));
}

/// One step of the ladder.
pub(crate) struct Rung {
    pub name: &'static str,
    /// What it changes from the step before, and what to expect of that.
    pub note: &'static str,
    pub trial: Trial,
}

/// Trials from the naive layout to the one that the game uses, changing one thing at a time.
/// All but the last use `swap`, so that the quadratic mode cannot exaggerate any step.
pub(crate) fn ladder(workload: Workload) -> Vec<Rung> {
    use Layout::{Boxed, Columns, PackedRows, Rows};
    let usual = Strategy::default();
    let tuned = Strategy { removal: Removal::Swap, ..usual };
    let simd = Strategy { threads: 1, ..tuned };
    let buffered = Strategy { kernel: Kernel::Scalar, ..simd };
    let plain = Strategy { mode: Mode::Immediate, ..buffered };
    let rungs = [
        ("boxed", Boxed, plain, "A heap object for each bullet"),
        ("rows", Rows, plain, "The same objects in one array, with no pointers to follow"),
        (
            "packed",
            PackedRows,
            plain,
            "The cold fields move out, so every byte that is fetched is used",
        ),
        (
            "columns",
            Columns,
            plain,
            "The same bytes, in five arrays. That costs a little, and it is what allows SIMD",
        ),
        (
            "buffered",
            Columns,
            buffered,
            "Despawns wait for cleanup. With swap that saves little, but it allows threads",
        ),
        ("SIMD", Columns, simd, "One instruction moves several bullets"),
        ("threads", Columns, tuned, "The cores share the sweep"),
        (
            "ordered",
            Columns,
            usual,
            "The game pays this so that overlapping bullets never trade places",
        ),
    ];
    let rung = |(name, layout, strategy, note)| Rung {
        name,
        note,
        trial: Trial::new(Workload { layout, ..workload }, strategy),
    };
    rungs.into_iter().filter(|it| it.0 != "threads" || usual.threads > 1).map(rung).collect()
}

pub(crate) async fn run_ladder(workload: Workload, progress: &Progress) -> Result<(), Cancelled> {
    run_all(&Vec::from_iter(ladder(workload).iter().map(|it| it.trial)), progress).await?;
    // The trials with threads come last, so the machine is still as they found it.
    let had_no_free_core = Strategy::default().threads > 1 && !loops::has_free_core();
    progress.add_to_report(|report| report.had_no_free_core = had_no_free_core);
    Ok(())
}

/// The forms in which a layout may be fastest: `swap` on one thread, and buffered on all.
pub(crate) fn best_forms(workload: Workload) -> Vec<Trial> {
    let threaded = Strategy { removal: Removal::Swap, ..Strategy::default() };
    let mode = if workload.layout == Layout::Columns { Mode::Buffered } else { Mode::Immediate };
    let mut forms = [Strategy { mode, threads: 1, ..threaded }, threaded]
        .map(|strategy| Trial::new(workload, strategy))
        .to_vec();
    forms.dedup();
    forms
}

/// Extra trials that compare a layout in the default mode, and separate layout, SIMD and threads.
pub(crate) fn default_mode_forms(workload: Workload) -> Vec<Trial> {
    let (usual, alone) = (Strategy::default(), Strategy { threads: 1, ..Strategy::default() });
    let forms = match workload.layout {
        Layout::Columns => vec![Strategy { kernel: Kernel::Scalar, ..alone }],
        layout if layout.has_modes() => vec![alone, usual],
        _ => Vec::new(),
    };
    forms.into_iter().map(|strategy| Trial::new(workload, strategy)).collect()
}

/// Five layouts at every count, on one thread, because a second would add a step to the curve.
pub(crate) fn scaling(workload: Workload) -> Vec<Trial> {
    use Layout::{Boxed, Columns, Entities, PackedRows, Rows};
    let strategy = Strategy { removal: Removal::Swap, threads: 1, ..Strategy::default() };
    let at = |bullets: usize| {
        [Columns, PackedRows, Entities, Rows, Boxed].map(|layout| Trial {
            ticks: 30,
            ..Trial::new(Workload { layout, bullets, ..workload }, strategy)
        })
    };
    SCALING_COUNTS.into_iter().flat_map(at).collect()
}
