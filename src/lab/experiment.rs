//! What the lab is running.

use bevy::prelude::*;
use clap::ValueEnum;
use serde::Serialize;

use super::Layout;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scene {
    /// Steady churn, among bullets that circle.
    Cyclone,
    /// Steady churn, among bullets that fly straight. It is what `bench` measures.
    #[default]
    Storm,
    /// The storm, with shockwaves that kill up to half of it in one tick.
    Burst,
    /// Spores that feed, split, starve and sicken. Columns only.
    Colony,
}

/// Exists while the lab runs. Change it only through `start`.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Experiment {
    pub scene: Scene,
    pub layout: Layout,
    /// The storm's population. For the colony, it sets the size of the field.
    pub bullets: usize,
    /// The percentage of the storm that is replaced in each tick.
    pub churn: f32,
    pub seed: u64,
}

impl Default for Experiment {
    fn default() -> Self {
        let (scene, layout) = (Scene::default(), Layout::default());
        Self { scene, layout, bullets: 100_000, churn: 0.5, seed: 1 }
    }
}

impl Experiment {
    /// The most bullets that a window can run this on, and why.
    pub fn limit(&self) -> (usize, &'static str) {
        match self.scene {
            Scene::Colony => (500_000, "every spore is visited four times a tick"),
            _ => self.layout.live_limit(),
        }
    }

    /// The nearest experiment that a window can run.
    #[must_use]
    pub fn within_limits(mut self) -> Self {
        if self.scene == Scene::Colony {
            self.layout = Layout::Columns;
        }
        Self { bullets: self.bullets.min(self.limit().0), ..self }
    }
}
