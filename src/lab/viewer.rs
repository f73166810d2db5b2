//! `pattern view`: one pattern, a field, and a ship to fly against it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use bevy::prelude::*;

use super::{
    LabShip,
    steps::{LabSet, LayoutSet},
};
use crate::{
    bullets::{BulletCommands, Key, Tick},
    game::{FIELD, Ship},
    pattern::{EmitterId, Pattern, Scripts},
};

const EMITTER: Vec2 = Vec2::new(0.0, 150.0);
/// Bullets may leave the field by this much, because many patterns bring them back.
const MARGIN: f32 = 200.0;
/// A pattern that has ended starts again after this many ticks.
const REST_TICKS: u32 = 120;
/// Bullets that stand still would otherwise pile up for as long as the window is open.
const PILE_LIMIT: usize = 1_000_000;

#[derive(Resource)]
pub(crate) struct Viewer {
    pub path: PathBuf,
    /// The last one that loaded. A broken save leaves it running.
    pub pattern: Option<Arc<Pattern>>,
    /// Why the file as it is now does not load.
    pub error: Option<String>,
    /// The limit that the running pattern has hit.
    pub fault: Option<String>,
    pub rank: f32,
    /// Since the last restart.
    pub ticks: u32,
    pub emitter: Option<EmitterId>,
    /// The file's time and length when it was last read.
    stamp: Option<(SystemTime, u64)>,
    resting: u32,
    restart_wanted: bool,
}

impl Viewer {
    pub fn open(path: PathBuf, rank: f32) -> Self {
        let mut viewer = Self {
            path: PathBuf::new(),
            pattern: None,
            error: None,
            fault: None,
            rank,
            ticks: 0,
            emitter: None,
            stamp: None,
            resting: 0,
            restart_wanted: true,
        };
        viewer.switch_to(path);
        viewer
    }

    pub fn ship() -> LabShip {
        LabShip::new(Ship::START, FIELD)
    }

    pub fn switch_to(&mut self, path: PathBuf) {
        (self.stamp, self.path) = (stamp(&path), path);
        match Pattern::load(&self.path) {
            Ok(pattern) => {
                (self.pattern, self.error) = (Some(Arc::new(pattern)), None);
                self.restart();
            }
            Err(error) => self.error = Some(error.to_string()),
        }
    }

    /// Polls by path, which also sees editors that save by renaming a new file over the old.
    pub fn reload_if_saved(&mut self) {
        if stamp(&self.path) != self.stamp {
            self.switch_to(self.path.clone());
        }
    }

    pub fn restart(&mut self) {
        self.restart_wanted = true;
    }

    fn start_emitter(&mut self, scripts: &mut Scripts) {
        let (rank, key) = (self.rank.into(), Key::new(self.ticks));
        self.emitter = self.pattern.clone().map(|it| scripts.start(it, EMITTER, rank, key));
        self.resting = 0;
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub(super) fn plugin(app: &mut App) {
    let open = resource_exists::<Viewer>;
    // Between ticks, so that a restart also works while paused.
    app.add_systems(PreUpdate, restart.run_if(open))
        .add_systems(Tick, run.run_if(open).in_set(LabSet::Act).before(LayoutSet));
}

fn restart(
    mut viewer: ResMut<Viewer>,
    mut scripts: ResMut<Scripts>,
    mut bullets: BulletCommands,
    mut ship: ResMut<LabShip>,
) {
    if std::mem::take(&mut viewer.restart_wanted) {
        bullets.reset();
        scripts.clear();
        scripts.set_target(ship.hitbox.to);
        (viewer.ticks, viewer.fault, ship.hits) = (0, None, 0);
        viewer.start_emitter(&mut scripts);
    }
}

fn run(
    mut viewer: ResMut<Viewer>,
    mut scripts: ResMut<Scripts>,
    mut bullets: BulletCommands,
    mut ship: ResMut<LabShip>,
) {
    ship.sweep(&mut bullets, FIELD.inflate(MARGIN));
    scripts.set_target(ship.hitbox.to);
    viewer.ticks += 1;
    if bullets.population() > PILE_LIMIT {
        viewer.fault = Some(format!("more than {PILE_LIMIT} bullets at once; it was stopped"));
        scripts.clear();
    }
    if let Some(fault) = scripts.take_fault() {
        viewer.fault.get_or_insert(fault.to_string());
    }
    if viewer.fault.is_none() && !viewer.emitter.is_some_and(|id| scripts.is_running(id)) {
        viewer.resting += 1;
        if viewer.resting >= REST_TICKS {
            viewer.start_emitter(&mut scripts);
        }
    }
}
