//! Which trials the flags ask for.

use crate::{
    bullets::{Mode, Removal, Sorting, Strategy},
    cli::{
        Failure,
        arguments::{BenchArguments, Common},
    },
    lab::{
        Layout, Scene, Workload,
        measure::{self, Trial},
    },
    units::short_count,
};

/// Fewer than a trial's usual ticks, because a frame of sprites can take seconds.
const FRAMES: u32 = 15;

const LAYOUTS: [Layout; 9] = [
    Layout::Columns,
    Layout::PackedRows,
    Layout::Rows,
    Layout::Boxed,
    Layout::Entities,
    Layout::Hecs,
    Layout::Pool,
    Layout::Retain,
    Layout::PooledEntities,
];

pub(super) fn lists_a_switch(common: &Common) -> bool {
    let Common { mode, removal, sorting, threads, kernel, .. } = common;
    mode.len() + removal.len() + sorting.len() + threads.len() + kernel.len() > 0
}

fn most_bullets(bench: &BenchArguments) -> usize {
    Workload { scene: bench.scene, ..Workload::USUAL }.limit().0
}

fn workload(bench: &BenchArguments, layout: Layout, bullets: usize) -> Workload {
    let BenchArguments { scene, churn, seed, .. } = *bench;
    let churn = churn.unwrap_or(scene.usual_churn());
    Workload { scene, layout, bullets, churn, seed, aged_heap: false }
}

pub(super) fn check_scene(bench: &BenchArguments) -> Result<(), Failure> {
    let most = most_bullets(bench);
    if bench.scene == Scene::Colony {
        Err(Failure::Usage(
            "the colony has no fixed count to measure: use `lab --scene colony`".into(),
        ))
    } else if let Some(refusal) = bench.layout.iter().find_map(|&it| bench.scene.refusal(it)) {
        Err(Failure::Usage(refusal))
    } else if bench.bullets.iter().any(|&count| count > most) {
        Err(Failure::Usage(format!(
            "the limit for this scene is {}; lower --bullets",
            short_count(most)
        )))
    } else {
        Ok(())
    }
}

pub(super) fn trials(common: &Common, bench: &BenchArguments) -> Vec<Trial> {
    if bench.scene == Scene::Crowd {
        return crowd_trials(common, bench);
    }
    let headline = bench.bullets.is_empty() && bench.layout.is_empty() && bench.plot.is_none();
    let usual_counts =
        if bench.plot.is_some() { &measure::SCALING_COUNTS[..] } else { &[100_000, 1_000_000] };
    let most = most_bullets(bench);
    let (mut trials, mut in_default_mode) = (Vec::new(), Vec::new());
    for bullets in or(&bench.bullets, usual_counts).into_iter().filter(|&it| it <= most) {
        for layout in or(&bench.layout, &LAYOUTS) {
            let patient = bench.patient;
            let ticks = bench.ticks.unwrap_or(Trial::DEFAULT_TICKS);
            let workload = workload(bench, layout, bullets);
            let forms =
                if lists_a_switch(common) || layout == Layout::Columns && bench.plot.is_none() {
                    strategies(common).map(|strategy| Trial::new(workload, strategy)).collect()
                } else if headline && bullets < 1_000_000 {
                    Vec::new()
                } else {
                    measure::best_forms(workload)
                };
            let timed = |trial: Trial| Trial { ticks, patient, ..trial };
            trials.extend(forms.into_iter().map(timed));
            if headline && bullets == 1_000_000 && !lists_a_switch(common) {
                in_default_mode
                    .extend(measure::default_mode_forms(workload).into_iter().map(timed));
            }
        }
        trials.append(&mut in_default_mode);
    }
    distinct(trials)
}

/// Every sorting and both rivals. The other switches keep their defaults unless they are listed.
fn crowd_trials(common: &Common, bench: &BenchArguments) -> Vec<Trial> {
    let usual = Strategy::default();
    let is_wanted = |it: &Strategy| {
        (it.mode == usual.mode || !common.mode.is_empty())
            && (it.removal == usual.removal || !common.removal.is_empty())
            && (it.threads == usual.threads || it.mode != usual.mode || !common.threads.is_empty())
    };
    let layouts = [Layout::Columns, Layout::Entities, Layout::HashedEntities];
    let layouts = &layouts[..if lists_a_switch(common) { 1 } else { 3 }];
    let (ticks, patient) = (bench.ticks.unwrap_or(Trial::DEFAULT_TICKS), bench.patient);
    let mut trials = Vec::new();
    for bullets in or(&bench.bullets, &[1_000_000]) {
        for layout in or(&bench.layout, layouts) {
            let trial =
                |it| Trial { ticks, patient, ..Trial::new(workload(bench, layout, bullets), it) };
            trials.extend(strategies(common).filter(is_wanted).map(trial));
        }
    }
    distinct(trials)
}

/// `--render`: the columns, buffered unless a mode is listed, and then the rivals.
pub(super) fn frame_trials(common: &Common, bench: &BenchArguments) -> Result<Vec<Trial>, Failure> {
    let drawn = [Layout::Columns, Layout::Sprites, Layout::Entities];
    if bench.layout.contains(&Layout::Hecs) {
        return Err(Failure::Usage("hecs is never drawn: leave it out of --render".into()));
    }
    let patient = bench.patient;
    let ticks = bench.ticks.unwrap_or(FRAMES);
    let (modes, threads) = (or(&common.mode, &[Mode::Buffered]), Strategy::default().threads);
    // Sprites are tried on one thread too, so that they are shown at their best.
    let wanted = |it: &Strategy, layout: Layout| {
        let is_usual = it.threads == threads || it.mode == Mode::Immediate;
        modes.contains(&it.mode)
            && (it.sorting == Sorting::ByCell || !common.sorting.is_empty())
            && (is_usual || !common.threads.is_empty() || layout == Layout::Sprites)
    };
    let mut trials = Vec::new();
    for bullets in or(&bench.bullets, &[1_000_000]) {
        for layout in or(&bench.layout, &drawn).into_iter().filter(|&it| bench.scene.runs_on(it)) {
            let workload = workload(bench, layout, bullets);
            let forms = strategies(common).filter(|it| wanted(it, layout));
            trials.extend(forms.map(|it| Trial { ticks, patient, ..Trial::new(workload, it) }));
        }
    }
    Ok(distinct(trials))
}

/// Drops repeated trials, which a layout that ignores a switch would otherwise get.
fn distinct(trials: Vec<Trial>) -> Vec<Trial> {
    let firsts = trials.iter().enumerate().filter(|&(nth, trial)| !trials[..nth].contains(trial));
    firsts.map(|(_, &trial)| trial).collect()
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
    let sortings = or(&common.sorting, &Sorting::ALL);
    all.into_iter().flat_map(move |it| {
        sortings.clone().into_iter().map(move |sorting| Strategy { sorting, ..it })
    })
}

fn or<T: Copy>(listed: &[T], usual: &[T]) -> Vec<T> {
    if listed.is_empty() { usual } else { listed }.to_vec()
}
