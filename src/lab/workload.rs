//! What the lab is running.

use bevy::prelude::*;
use clap::ValueEnum;
use serde::Serialize;

use super::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scene {
    /// Steady churn, among bullets that circle.
    Cyclone,
    /// Steady churn, among bullets that fly straight. It is what `bench` measures unless told otherwise.
    Storm,
    /// The storm, with shockwaves that kill up to half of it in one tick.
    Burst,
    /// Spores that feed, split, starve and sicken. Columns only.
    Colony,
    /// What is left when a shockwave has killed nine tenths of a storm that does not grow back.
    Lull,
    /// Rows that flow round walls towards the ship, and push each other. Columns and entities only.
    Crowd,
}

impl Scene {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cyclone => "cyclone",
            Self::Storm => "storm",
            Self::Burst => "burst",
            Self::Colony => "colony",
            Self::Lull => "lull",
            Self::Crowd => "crowd",
        }
    }

    pub fn runs_on(self, layout: Layout) -> bool {
        match self {
            Self::Colony => layout == Layout::Columns,
            Self::Crowd => {
                [Layout::Columns, Layout::Entities, Layout::HashedEntities].contains(&layout)
            }
            _ => true,
        }
    }

    /// Says so, if it does not run on `layout`.
    pub fn refusal(self, layout: Layout) -> Option<String> {
        let allowed = Layout::value_variants().iter().filter(|&&it| self.runs_on(it));
        let allowed = Vec::from_iter(allowed.map(|it| it.name())).join(", ");
        (!self.runs_on(layout)).then(|| {
            format!("the {} runs only on {allowed}: change or leave out --layout", self.name())
        })
    }

    /// The crowd's rows live for longer, since they have a long way to go.
    pub const fn usual_churn(self) -> f32 {
        if matches!(self, Self::Crowd) { 0.1 } else { 0.5 }
    }
}

/// A lull follows a storm this many times its size.
const PEAK_OVER_LULL: usize = 10;

/// Exists while the lab runs. Change it only through `start`.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Workload {
    pub scene: Scene,
    pub layout: Layout,
    /// The storm's population. For the colony, it sets the size of the field.
    pub bullets: usize,
    /// The percentage of the storm that is replaced in each tick.
    pub churn: f32,
    pub seed: u64,
    /// Whether heap objects are shuffled in memory, as long play would leave them.
    pub aged_heap: bool,
}

impl Default for Workload {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Workload {
    pub const USUAL: Self = Self {
        scene: Scene::Storm,
        layout: Layout::Columns,
        bullets: 100_000,
        churn: Scene::Storm.usual_churn(),
        seed: 1,
        aged_heap: false,
    };

    /// The title screen's workload, before its count and deaths are chosen for the machine.
    pub const TITLE: Self = Self { scene: Scene::Cyclone, aged_heap: true, ..Self::USUAL };

    /// The most bullets that it holds at any time.
    pub fn peak(&self) -> usize {
        self.bullets * if self.scene == Scene::Lull { PEAK_OVER_LULL } else { 1 }
    }

    /// The mean number of deaths in a tick.
    pub fn deaths(&self) -> f64 {
        self.bullets as f64 * f64::from(self.churn) / 100.0
    }

    #[must_use]
    pub fn with_deaths(self, deaths: f64) -> Self {
        Self { churn: (100.0 * deaths / self.bullets as f64).min(50.0) as f32, ..self }
    }

    /// Whether the two differ only in how the bullets are stored.
    pub fn is_same_run(&self, other: &Self) -> bool {
        *self == Self { layout: self.layout, aged_heap: self.aged_heap, ..*other }
    }

    /// The most bullets that a window can run this on, and why.
    pub fn limit(&self) -> (usize, &'static str) {
        match self.scene {
            Scene::Colony => (500_000, "every spore is visited four times a tick"),
            Scene::Lull => {
                (self.layout.live_limit().0 / PEAK_OVER_LULL, "ten times as many come first")
            }
            _ => self.layout.live_limit(),
        }
    }

    /// The nearest workload that a window can run.
    #[must_use]
    pub fn within_limits(mut self) -> Self {
        if !self.scene.runs_on(self.layout) {
            self.layout = Layout::Columns;
        }
        Self { bullets: self.bullets.min(self.limit().0), ..self }
    }
}
