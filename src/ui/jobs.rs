//! Runs a measurement on a thread of its own, while the window stays alive but out of its way.

use std::{sync::Arc, thread::JoinHandle};

use bevy::prelude::*;

use super::screen::{PauseReasons, Screen};
use crate::{
    lab::measure::{self, Cancelled, Progress, RandomAccess, Report, Trial},
    render::DrawOptions,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Ladder,
    Scaling,
    TourStep(usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Measured {
    pub report: Report,
    pub random_access: Option<RandomAccess>,
    pub complete: bool,
}

struct Job {
    purpose: Purpose,
    progress: Arc<Progress>,
    thread: JoinHandle<Result<Option<RandomAccess>, Cancelled>>,
}

#[derive(Resource, Default)]
pub(super) struct Jobs {
    running: Option<Job>,
    /// The latest results for each purpose. A cancelled job keeps what it had measured.
    results: Vec<(Purpose, Measured)>,
    /// While the scene is held still: whether its bullets were being drawn.
    was_drawing: Option<bool>,
}

impl Jobs {
    /// Does nothing if one is running. `random_access` is the size of table to try that on.
    pub fn start(&mut self, purpose: Purpose, trials: Vec<Trial>, random_access: Option<usize>) {
        if self.running.is_none() {
            let progress = Arc::new(Progress::default());
            let shared = progress.clone();
            let thread = std::thread::spawn(move || {
                measure::run_all(&trials, &shared)
                    .map(|_| random_access.map(measure::random_access))
            });
            self.results.retain(|(other, _)| *other != purpose);
            self.results.push((purpose, Measured::default()));
            self.running = Some(Job { purpose, progress, thread });
        }
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.running.as_ref().map(|job| &*job.progress)
    }

    pub fn result(&self, purpose: Purpose) -> Option<&Measured> {
        self.results.iter().find(|(other, _)| *other == purpose).map(|(_, measured)| measured)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Jobs>().add_systems(Update, (collect, keep_quiet).chain());
}

fn collect(mut jobs: ResMut<Jobs>, screen: Res<State<Screen>>) {
    let Jobs { running, results, .. } = &mut *jobs;
    let Some(job) = running else { return };
    let Some((_, measured)) = results.iter_mut().find(|(purpose, _)| *purpose == job.purpose)
    else {
        return;
    };
    if !screen.runs_lab() {
        job.progress.cancel();
    }
    let finished = job.thread.is_finished();
    measured.report = job.progress.report();
    if let Some(job) = running.take_if(|_| finished)
        && let Ok(Ok(random_access)) = job.thread.join()
    {
        (measured.random_access, measured.complete) = (random_access, true);
    }
}

/// The live scene would share cores and caches with the measurement, so it waits.
fn keep_quiet(
    mut jobs: ResMut<Jobs>,
    mut pause: ResMut<PauseReasons>,
    mut options: ResMut<DrawOptions>,
) {
    pause.measuring = jobs.running.is_some();
    match (pause.measuring, jobs.was_drawing) {
        (true, None) => {
            jobs.was_drawing = Some(std::mem::take(&mut options.bullets));
        }
        (false, Some(was_drawing)) => {
            (options.bullets, jobs.was_drawing) = (was_drawing, None);
        }
        _ => {}
    }
}
