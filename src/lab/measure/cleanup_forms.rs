//! The four ways to remove rows, timed alone on the game's own table.

use bevy::{ecs::system::SystemState, prelude::*};
use serde::Serialize;

use super::{Progress, percentile, seconds, trial::PATIENCE_BYTES};
use crate::{
    bullets::{
        Bullet, BulletCommands, BulletPlugin, Mode, Removal, Shape, ShiftBudget, Strategy, Style,
        Table, Tint, Zone, run_cleanup,
    },
    hash::StateHash,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CleanupForm {
    MaskCompaction,
    BulkHoleFilling,
    SwapRemoveEach,
    ShiftEach,
}

impl CleanupForm {
    pub const ALL: [Self; 4] =
        [Self::MaskCompaction, Self::BulkHoleFilling, Self::SwapRemoveEach, Self::ShiftEach];

    pub fn name(self) -> &'static str {
        ["mask compaction", "bulk hole-filling", "swap-remove each", "shift each"][self as usize]
    }

    fn strategy(self) -> Strategy {
        let (mode, removal) = match self {
            Self::MaskCompaction => (Mode::Buffered, Removal::Ordered),
            Self::BulkHoleFilling => (Mode::Buffered, Removal::Swap),
            Self::SwapRemoveEach => (Mode::Immediate, Removal::Swap),
            Self::ShiftEach => (Mode::Immediate, Removal::Ordered),
        };
        Strategy { mode, removal, threads: 1, shift_budget: ShiftBudget::UNLIMITED, ..default() }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct CleanupResult {
    pub form: CleanupForm,
    pub rows: usize,
    pub removals: usize,
    /// `None` if it was skipped for taking minutes.
    pub median_ms: Option<f64>,
    pub state_hash: Option<StateHash>,
}

/// Times each form, on one thread, removing the same scattered rows. The time includes the vector
/// scan that picks them, the same for all four. If cancelled, it returns the results so far.
pub(crate) fn compare_cleanup_forms(
    rows: usize,
    removals: &[usize],
    patient: bool,
    progress: &Progress,
) -> Vec<CleanupResult> {
    progress.expect((removals.len() * CleanupForm::ALL.len()) as u64);
    let cases = removals.iter().flat_map(|&count| CleanupForm::ALL.map(|form| (form, count)));
    let measure = |(form, removals): (CleanupForm, usize)| {
        progress.announce(format!("{}, {removals} of {rows} rows", form.name()));
        let shifted = removals as f64 * (rows - removals) as f64 / 2.0
            * crate::lab::layouts::COLUMN_ROW_BYTES as f64;
        let rounds = match form {
            CleanupForm::ShiftEach => usize::from(patient || shifted <= PATIENCE_BYTES),
            _ => 7,
        };
        let (mut times, hashes): (Vec<_>, Vec<_>) =
            (0..rounds).map(|_| remove(form, rows, removals)).unzip();
        progress.advance(1).ok()?;
        let median_ms = (rounds > 0).then(|| percentile(&mut times, 0.5) * 1e3);
        Some(CleanupResult { form, rows, removals, median_ms, state_hash: hashes.first().copied() })
    };
    cases.map_while(measure).collect()
}

fn remove(form: CleanupForm, rows: usize, removals: usize) -> (f64, StateHash) {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
    let mut app = App::new();
    app.insert_resource(form.strategy()).add_plugins(BulletPlugin::default());
    let world = app.world_mut();
    let mut state = SystemState::<BulletCommands>::new(world);

    // Each row's x is its place in a shuffle, so a box picks an exact number of scattered rows.
    let mut places: Vec<u32> = (0..rows as u32).collect();
    places.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    let style = Style::new(Shape::Orb, Tint::White, 4.0);
    let mut bullets = state.get_mut(world);
    for (row, place) in places.into_iter().enumerate() {
        let bullet = Bullet::new(0, Vec2::new(place as f32, 0.0), Vec2::X, style);
        if row % 100 == 0 {
            bullets.spawn_tracked(bullet);
        } else {
            bullets.spawn(bullet);
        }
    }
    run_cleanup(world);

    let doomed = Zone::Box(Rect::new(-1.0, -1.0, removals as f32 - 0.5, 1.0));
    let taken = seconds(|| {
        state.get_mut(world).despawn_in(doomed);
        run_cleanup(world);
    });
    (taken, world.resource::<Table>().iter().collect::<StateHash>())
}
