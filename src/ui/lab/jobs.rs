//! Runs a measurement in the background, and pauses the live scene until it ends.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    lab::measure::{Cancelled, Progress, Report},
    platform::threads,
    render::DrawOptions,
    ui::screen::{PauseReasons, Screen},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Ladder,
    Scaling,
    RandomAccess,
    Effect,
    Puzzle,
}

struct Job {
    purpose: Purpose,
    /// The background work holds the only other reference, so a count of 1 means that it has ended.
    progress: Arc<Progress>,
}

#[derive(Resource, Default)]
pub(crate) struct Jobs {
    running: Option<Job>,
    /// The latest results for each purpose. A cancelled job keeps what it had measured.
    results: Vec<(Purpose, Report)>,
    /// The purpose of the latest job, if it was cancelled.
    pub cancelled: Option<Purpose>,
    /// While a job runs: whether bullets were being drawn before it began.
    was_drawing: Option<bool>,
}

impl Jobs {
    /// Starts `work`, unless a job is running already.
    pub fn start(
        &mut self,
        purpose: Purpose,
        work: impl AsyncFnOnce(&Progress) -> Result<(), Cancelled> + Send + 'static,
    ) {
        if self.running.is_none() {
            let progress = Arc::new(Progress::default());
            let shared = progress.clone();
            threads::spawn(async move || _ = work(&shared).await);
            self.results.retain(|(other, _)| *other != purpose);
            self.results.push((purpose, Report::default()));
            (self.running, self.cancelled) = (Some(Job { purpose, progress }), None);
        }
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.running.as_ref().map(|job| &*job.progress)
    }

    pub fn result(&self, purpose: Purpose) -> Option<&Report> {
        self.results.iter().find(|(other, _)| *other == purpose).map(|(_, report)| report)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Jobs>().add_systems(Update, (collect, keep_quiet).chain());
}

fn collect(mut jobs: ResMut<Jobs>, screen: Res<State<Screen>>) {
    let Jobs { running, results, cancelled, .. } = &mut *jobs;
    let Some(job) = running else { return };
    let Some((_, report)) = results.iter_mut().find(|(purpose, _)| *purpose == job.purpose) else {
        return;
    };
    if !screen.runs_lab() {
        job.progress.cancel();
    }
    let finished = Arc::strong_count(&job.progress) == 1;
    *report = job.progress.report();
    *cancelled = job.progress.is_cancelled().then_some(job.purpose);
    running.take_if(|_| finished);
}

/// Pauses and hides the live scene, which would share cores and caches with the measurement.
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
