//! The commands and their flags. Scripts rely on these names: add to them, but rename none.

use std::path::PathBuf;

use bevy::{
    math::UVec2,
    tasks::{ComputeTaskPool, TaskPoolBuilder},
};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use super::{
    Failure,
    values::{bullets, churn, fraction, kernel, one_of, size, steps},
};
use crate::{
    bullets::{Kernel, Mode, Removal, Sorting, Strategy},
    game::{Content, Difficulty, ShipKind},
    lab::{Layout, Scene, effects::Effect, measure::Theme, puzzles::Solution},
    ui::TOUR_STEPS,
};

/// A bullet-hell game that shows why data locality matters.
///
/// With no command, it opens the title over a live storm.
#[derive(Parser)]
#[command(name = "cachestorm", version)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Open a scene, with every switch to hand.
    Lab(LabArguments),
    /// Play Swarm, the campaign, one stage or attack, or the endless storm.
    Play(PlayArguments),
    /// Watch a replay, or check it with no display.
    Replay {
        file: PathBuf,
        /// Play it with no window, and print a summary as JSON or the first tick that differs
        #[arg(long)]
        verify: bool,
        /// Start watching at this tick
        #[arg(long, value_name = "TICK", conflicts_with = "verify")]
        from: Option<u32>,
    },
    /// Measure layouts and modes on this machine. Needs no display.
    Bench(BenchArguments),
    /// View, check or trace BulletML files.
    #[command(subcommand)]
    Pattern(PatternCommand),
    /// Check a folder of your own stages.
    #[command(subcommand)]
    Stage(StageCommand),
}

#[derive(Args)]
#[command(next_help_heading = "Simulation (bench takes comma-separated lists)")]
pub(super) struct Common {
    /// When spawns and despawns change the table [default: buffered]
    #[arg(long, global = true, value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of([Mode::Buffered, Mode::Immediate], Mode::name))]
    pub mode: Vec<Mode>,
    /// What fills the hole that a despawn leaves [default: ordered]
    #[arg(long, global = true, value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of([Removal::Ordered, Removal::Swap], Removal::name))]
    pub removal: Vec<Removal>,
    /// The order of the rows in a table that uses a grid [default: by-cell]
    #[arg(long, global = true, value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of(Sorting::ALL, Sorting::name))]
    pub sorting: Vec<Sorting>,
    /// The most threads for one pass, 1 to 256 [default: one for each core]
    #[arg(long, global = true, value_delimiter = ',', value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Vec<u16>,
    /// scalar, portable, avx2, avx512 or neon [default: the widest that the processor has]
    #[arg(long, global = true, value_delimiter = ',', value_parser = kernel)]
    pub kernel: Vec<Kernel>,

    /// The window's size [default: 1280x720, or what fits the screen]
    #[arg(long, global = true, value_name = "WxH", value_parser = size)]
    #[arg(help_heading = "Window")]
    pub size: Option<UVec2>,
    /// Exit after drawing this many frames
    #[arg(long, global = true, value_name = "N", value_parser = steps, help_heading = "Window")]
    pub frames: Option<u32>,
    /// Save the last frame, and exit. Without --frames, that is the one after tick 120
    #[arg(long, global = true, value_name = "FILE.png", help_heading = "Window")]
    pub screenshot: Option<PathBuf>,
    /// For tests: keep a list of the text on screen, and where it is, in this file
    #[arg(long, global = true, hide = true)]
    pub labels: Option<PathBuf>,
    /// Where files are saved [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Files")]
    pub data_dir: Option<PathBuf>,
    /// Lay DIR/stages, DIR/arenas, DIR/patterns and DIR/music over the built-in files
    #[arg(long, global = true, value_name = "DIR", help_heading = "Files")]
    pub assets: Option<PathBuf>,
}

impl Common {
    /// The strategy for any command but `bench`, which alone takes lists.
    pub fn strategy(&self) -> Result<Strategy, Failure> {
        fn one<T: Copy>(flag: &str, values: &[T]) -> Result<Option<T>, Failure> {
            match values {
                [] | [_] => Ok(values.first().copied()),
                _ => Err(Failure::Usage(format!(
                    "--{flag} takes one value; only bench takes a list"
                ))),
            }
        }
        let usual = Strategy::default();
        Ok(Strategy {
            mode: one("mode", &self.mode)?.unwrap_or(usual.mode),
            removal: one("removal", &self.removal)?.unwrap_or(usual.removal),
            sorting: one("sorting", &self.sorting)?.unwrap_or(usual.sorting),
            threads: one("threads", &self.threads)?.map_or(usual.threads, usize::from),
            kernel: one("kernel", &self.kernel)?.unwrap_or(usual.kernel),
            ..usual
        })
    }

    pub fn content(&self) -> Result<Content, Failure> {
        let overlaid = self.assets.as_deref().map(Content::overlaid);
        overlaid.unwrap_or_else(|| Ok(Content::default())).map_err(Failure::message)
    }

    pub fn size(&self) -> UVec2 {
        self.size.unwrap_or(UVec2::new(1280, 720))
    }

    /// The size that the compute pool needs.
    pub fn pool_threads(&self) -> usize {
        self.threads.iter().map(|&it| usize::from(it)).fold(Strategy::default().threads, usize::max)
    }

    /// Starts the compute pool, for the commands that have no window and so no plugin to do it.
    pub fn start_pool(&self) {
        ComputeTaskPool::get_or_init(|| {
            TaskPoolBuilder::new().num_threads(self.pool_threads()).build()
        });
    }
}

#[derive(Args)]
pub(super) struct LabArguments {
    #[arg(long, default_value = "cyclone", ignore_case = true)]
    pub scene: Scene,
    /// Up to 10M, written like 250000, 250k or 1.5M [default: measured at launch]
    #[arg(long, value_name = "N", value_parser = bullets)]
    pub bullets: Option<usize>,
    #[arg(long, default_value = "columns", ignore_case = true)]
    pub layout: Layout,
    /// The share of bullets replaced in each tick [default: 0.5; 0.1 for the crowd; measured for the cyclone]
    #[arg(long, value_name = "PERCENT", value_parser = churn)]
    pub churn: Option<f32>,
    /// The number of bullets replaced in each tick
    #[arg(long, value_name = "N", value_parser = steps, conflicts_with = "churn")]
    pub deaths: Option<u32>,
    /// Leave heap objects where they were allocated, and do not age the heap
    #[arg(long)]
    pub fresh_heap: bool,
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Open on this experiment
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Effect::ALL, Effect::name))]
    pub effect: Option<Effect>,
    /// Open on this step of the tour, counting from 1
    #[arg(long, value_name = "STEP", conflicts_with = "effect")]
    #[arg(value_parser = value_parser!(u8).range(1..=TOUR_STEPS as i64))]
    pub tour: Option<u8>,
    /// Open on this puzzle, counting from 1, or on a solution's code, such as 1-ac.bde
    #[arg(long, value_name = "N", conflicts_with_all = ["effect", "tour"], value_parser = Solution::parse)]
    pub puzzle: Option<Solution>,
}

#[derive(Args)]
pub(super) struct PlayArguments {
    /// Play this stage alone, counting from 1
    #[arg(long, value_name = "N")]
    pub stage: Option<usize>,
    /// Play only this attack of the stage, counting from 1
    #[arg(long, value_name = "N", requires = "stage")]
    pub attack: Option<usize>,
    /// Play Thrash
    #[arg(long, group = "daily_mode", conflicts_with = "stage")]
    pub endless: bool,
    /// Play Swarm
    #[arg(long, group = "daily_mode", conflicts_with = "stage")]
    pub swarm: bool,
    /// Swarm's arena, counting from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "swarm", conflicts_with_all = ["stage", "endless"])]
    pub arena: Option<usize>,
    /// With --endless or --swarm, play today's Daily, whose seed is the date in UTC
    #[arg(long, requires = "daily_mode", conflicts_with_all = ["seed", "stage", "arena"])]
    pub daily: bool,
    #[arg(long, default_value = "normal", ignore_case = true)]
    pub difficulty: Difficulty,
    #[arg(long, default_value = "1", ignore_case = true)]
    pub ship: ShipKind,
    /// [default: 1 when headless, and otherwise random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Let the computer fly
    #[arg(long)]
    pub autopilot: bool,
    /// Save the replay here. In a window it is saved in the data folder too
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Run with no window, as fast as possible, and print a summary as JSON
    #[arg(long)]
    pub headless: bool,
    /// Stop after this many ticks [default: an hour when headless]
    #[arg(long, value_name = "N", value_parser = steps)]
    pub ticks: Option<u32>,
}

#[derive(Args)]
pub(super) struct BenchArguments {
    /// Counts up to 10M, written like 250000, 250k or 1.5M [default: 100k,1M]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = bullets)]
    pub bullets: Vec<usize>,
    /// [default: all that need no window]
    #[arg(long, value_name = "L,...", value_delimiter = ',', ignore_case = true)]
    pub layout: Vec<Layout>,
    /// The share of bullets replaced in each tick [default: 0.5, or 0.1 for the crowd]
    #[arg(long, value_name = "PERCENT", value_parser = churn)]
    pub churn: Option<f32>,
    /// How many ticks are timed, after the ageing [default: 100, or 15 with --render]
    #[arg(long, value_name = "N", value_parser = steps)]
    pub ticks: Option<u32>,
    #[arg(long, default_value = "table", ignore_case = true)]
    pub format: Format,
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Any but the colony
    #[arg(long, default_value = "storm", ignore_case = true)]
    pub scene: Scene,
    /// Draw a line for each variant. Without --bullets or --effect, it runs 1k to 10M
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// The colours of --plot
    #[arg(long, default_value = "dark", ignore_case = true, requires = "plot")]
    pub theme: Theme,
    /// Run these experiments on locality
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of(Effect::ALL, Effect::name), conflicts_with = "render")]
    pub effect: Vec<Effect>,
    /// Compare the four forms of cleanup alone, on 1M rows
    #[arg(long)]
    pub cleanup: bool,
    /// Time 1,000 scripted bullets among 10k plain ones and among 1M
    #[arg(long)]
    pub scripts: bool,
    /// Time a user's loop over columns, and collision with 20 and 2,000 targets, on one thread
    #[arg(long, conflicts_with = "render")]
    pub plugin: bool,
    /// Time whole frames of --size pixels, for columns, sprites and entities. Needs an adapter
    #[arg(long, conflicts_with_all = ["plot", "cleanup", "scripts"])]
    pub render: bool,
    /// Run the quadratic measurements that would be skipped for taking minutes
    #[arg(long)]
    pub patient: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Table,
    Json,
    Csv,
}

#[derive(Subcommand)]
pub(super) enum PatternCommand {
    /// Fly against a pattern, or a stage's attack. It reloads whenever a file is saved.
    View {
        #[arg(required_unless_present = "stage", conflicts_with = "stage")]
        file: Option<PathBuf>,
        /// Show an attack of this stage, with its boss and its behaviour, counting from 1
        #[arg(long, value_name = "N", requires = "attack")]
        stage: Option<usize>,
        /// Which attack of the stage, counting from 1
        #[arg(long, value_name = "N", requires = "stage")]
        attack: Option<usize>,
        /// The value of $rank, from 0 to 1
        #[arg(long, value_name = "R", default_value = "0.5", value_parser = fraction)]
        rank: f64,
    },
    /// Load each file and run it for ten seconds, and report any mistake. Needs no display.
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The value of $rank, from 0 to 1 [default: that of each difficulty]
        #[arg(long, value_name = "R", value_parser = fraction)]
        rank: Option<f64>,
    },
    /// Print every shot that a pattern fires, as CSV. Needs no display.
    Trace {
        file: PathBuf,
        /// The value of $rank, from 0 to 1
        #[arg(long, value_name = "R", default_value = "0.5", value_parser = fraction)]
        rank: f64,
        /// The value of every $rand, from 0 to 1
        #[arg(long, value_name = "V", default_value = "0.5", value_parser = fraction)]
        rand: f64,
        #[arg(long, value_name = "N", default_value = "600", value_parser = steps)]
        ticks: u32,
    },
}

#[derive(Subcommand)]
pub(super) enum StageCommand {
    /// Play every stage and attack that the folder changes, and report any fault. Needs no display.
    Check {
        /// It holds the stages, arenas, patterns and music folders, as for --assets
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The value of $rank, from 0 to 1 [default: that of each difficulty]
        #[arg(long, value_name = "R", value_parser = fraction)]
        rank: Option<f64>,
    },
}

/// The ranks to check, each with the words that name it in a message.
pub(super) fn ranks(given: Option<f64>) -> Vec<(f64, String)> {
    let named =
        |it: Difficulty| (it.rank().into(), format!("at rank {}, as on {}", it.rank(), it.name()));
    given.map_or(Difficulty::ALL.map(named).into(), |rank| vec![(rank, format!("at rank {rank}"))])
}
