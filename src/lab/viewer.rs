//! `pattern view`: a pattern or a whole attack, and a ship to fly against it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use bevy::prelude::*;
use walkdir::WalkDir;

use super::{
    LabShip,
    steps::{LabSet, LayoutSet},
};
use crate::{
    bullets::{AfterTick, BulletCommands, Key, Tick},
    game::{self, Content, Course, FIELD, Faults, Run, RunSetup, Ship, Stock},
    pattern::{EmitterId, Pattern, Scripts},
};

const EMITTER: Vec2 = Vec2::new(0.0, 150.0);
/// Bullets may leave the field by this much, because many patterns bring them back.
const MARGIN: f32 = 200.0;
/// A pattern that has ended starts again after this many ticks.
const REST_TICKS: u32 = 120;

/// What the viewer runs: the last version that loaded. Saving a broken file leaves it running.
pub(crate) enum Subject {
    Pattern {
        path: PathBuf,
        pattern: Arc<Pattern>,
    },
    /// An attack, which the game itself plays, so that it has its behaviour and its boss.
    Attack {
        content: Content,
        stage: usize,
        attack: usize,
    },
}

impl Subject {
    pub fn of_file(path: &Path) -> Result<Self, String> {
        let pattern = Arc::new(Pattern::load(path).map_err(|error| error.to_string())?);
        Ok(Self::Pattern { path: path.to_owned(), pattern })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Pattern { path, .. } => {
                path.file_name().unwrap_or_default().display().to_string()
            }
            &Self::Attack { ref content, stage, attack } => {
                attack_of(content, stage, attack).name.clone()
            }
        }
    }

    pub fn pattern(&self) -> Arc<Pattern> {
        match *self {
            Self::Pattern { ref pattern, .. } => pattern.clone(),
            Self::Attack { ref content, stage, attack } => {
                content.pattern(&attack_of(content, stage, attack).pattern).0.clone()
            }
        }
    }
}

/// The attack at these indices. If an edit has removed it, the last one takes its place.
fn attack_of(content: &Content, stage: usize, attack: usize) -> &game::Attack {
    content.stages[stage.min(content.stages.len() - 1)].attack(attack)
}

/// The time and length of each file that is watched.
type Stamps = Vec<(SystemTime, u64)>;

#[derive(Resource)]
pub(crate) struct Viewer {
    pub subject: Subject,
    /// A file that was dropped on the window, until it loads and becomes the subject.
    dropped: Option<PathBuf>,
    /// Why the files as they are now do not load.
    pub error: Option<String>,
    /// The limit that the running pattern has hit.
    pub fault: Option<String>,
    pub rank: f32,
    /// Ticks since the last restart.
    pub ticks: u32,
    pub emitter: Option<EmitterId>,
    stamps: Stamps,
    resting: u32,
    restart_wanted: bool,
}

impl Viewer {
    pub fn new(subject: Subject, rank: f32) -> Self {
        let (dropped, error, fault, emitter) = (None, None, None, None);
        let mut viewer = Self {
            subject,
            dropped,
            error,
            fault,
            rank,
            ticks: 0,
            emitter,
            stamps: Vec::new(),
            resting: 0,
            restart_wanted: true,
        };
        viewer.stamps = viewer.stamps_now();
        viewer
    }

    pub fn switch_to(&mut self, path: PathBuf) {
        self.dropped = Some(path);
        self.reload();
    }

    /// Polls by path, which also sees editors that save by renaming a new file over the old.
    pub fn reload_if_saved(&mut self) {
        if self.stamps_now() != self.stamps {
            self.reload();
        }
    }

    pub fn restart(&mut self) {
        self.restart_wanted = true;
    }

    fn reload(&mut self) {
        self.stamps = self.stamps_now();
        let loaded = match (&self.dropped, &self.subject) {
            (Some(path), _) | (_, Subject::Pattern { path, .. }) => Subject::of_file(path),
            (_, &Subject::Attack { ref content, stage, attack }) => {
                let Some(reloaded) = content.reloaded() else { return };
                reloaded
                    .map(|content| Subject::Attack { content, stage, attack })
                    .map_err(|it| it.to_string())
            }
        };
        match loaded {
            Ok(subject) => {
                (self.subject, self.dropped, self.error) = (subject, None, None);
                self.restart();
            }
            Err(error) => self.error = Some(error),
        }
    }

    fn stamps_now(&self) -> Stamps {
        let roots = match (&self.dropped, &self.subject) {
            (Some(path), _) | (_, Subject::Pattern { path, .. }) if path.is_dir() => Vec::new(),
            (Some(path), _) | (_, Subject::Pattern { path, .. }) => vec![path.clone()],
            (_, Subject::Attack { content, .. }) => content
                .folder
                .iter()
                .flat_map(|it| ["stages", "patterns", "music"].map(|root| it.join(root)))
                .collect(),
        };
        let files =
            roots.into_iter().flat_map(|root| WalkDir::new(root).follow_links(true)).flatten();
        let metadata = files.filter_map(|file| file.metadata().ok());
        metadata.filter_map(|it| Some((it.modified().ok()?, it.len()))).collect()
    }

    fn start_emitter(&mut self, scripts: &mut Scripts) {
        let (rank, key) = (self.rank.into(), Key::new(self.ticks));
        self.emitter = Some(scripts.start(self.subject.pattern(), EMITTER, rank, key));
        self.resting = 0;
    }
}

pub(super) fn plugin(app: &mut App) {
    let open = resource_exists::<Viewer>;
    // Between ticks, so that a restart also works while paused.
    app.add_systems(PreUpdate, restart.run_if(open))
        .add_systems(Tick, run_pattern.run_if(open).in_set(LabSet::Act).before(LayoutSet))
        .add_systems(AfterTick, follow_attack.run_if(open.and(resource_exists::<Run>)));
}

fn restart(world: &mut World) {
    world.resource_scope(|world, mut viewer: Mut<Viewer>| {
        if !std::mem::take(&mut viewer.restart_wanted) {
            return;
        }
        (viewer.ticks, viewer.fault, viewer.emitter) = (0, None, None);
        game::end_run(world);
        if let Subject::Attack { ref content, stage, attack } = viewer.subject {
            world.remove_resource::<LabShip>();
            world.insert_resource(content.clone());
            game::start_run(
                world,
                RunSetup { course: Course::Attack { stage, attack }, ..default() },
            );
            game::stop_recording(world);
            world.resource_mut::<Run>().rank = viewer.rank;
        } else {
            let mut ship = world.get_resource_or_insert_with(|| LabShip::new(Ship::START, FIELD));
            ship.hits = 0;
            let target = ship.hitbox.to;
            let mut scripts = world.resource_mut::<Scripts>();
            scripts.set_target(target);
            scripts.limit_bullets(0);
            viewer.start_emitter(&mut scripts);
        }
    });
}

fn run_pattern(
    mut viewer: ResMut<Viewer>,
    mut scripts: ResMut<Scripts>,
    mut bullets: BulletCommands,
    mut ship: ResMut<LabShip>,
) {
    ship.sweep(&mut bullets, FIELD.inflate(MARGIN));
    scripts.set_target(ship.hitbox.to);
    viewer.ticks += 1;
    if let Some(fault) = scripts.take_fault() {
        // Bullets that stand still would otherwise pile up for as long as the window is open.
        if fault.is_flood() {
            scripts.clear();
        }
        viewer.fault.get_or_insert(fault.to_string());
    }
    if viewer.fault.is_none() && !viewer.emitter.is_some_and(|id| scripts.is_running(id)) {
        viewer.resting += 1;
        if viewer.resting >= REST_TICKS {
            viewer.start_emitter(&mut scripts);
        }
    }
}

/// Keeps the ship from running out of lives, and restarts an attack that has ended.
fn follow_attack(
    mut viewer: ResMut<Viewer>,
    mut stock: ResMut<Stock>,
    run: Res<Run>,
    faults: Res<Faults>,
) {
    stock.lives = stock.lives.max(2);
    (viewer.ticks, viewer.fault) = (run.ticks, faults.0.first().map(ToString::to_string));
    viewer.restart_wanted |= run.is_over();
}
