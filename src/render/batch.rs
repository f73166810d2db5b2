//! One table as one camera sees it. It is kept from frame to frame, and refilled when it is outdated.

use std::{
    any::TypeId,
    sync::{
        Mutex,
        atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed},
    },
};

use bevy::prelude::*;

use super::{
    BulletView, Palette,
    budget::Budget,
    cull::{Found, Limits, PIECE, Pass},
    density::Grid,
    light::{Art, Lights},
    plan::{Census, Plan},
};
use crate::bullets::{Bullet, CommonColumns, Layer, Strategy, Zone, parallel};

/// A batch covers this much more than the view, so that it outlasts the camera's moves between ticks.
const MARGIN_PIXELS: f32 = 12.0;
/// Each thread adds up an image of its own. Past this many, merging them would cost more than it saves,
/// and their memory would grow with every core.
const MOST_DENSITY_THREADS: usize = 4;

/// The rows to be drawn.
pub(crate) struct Rows<'a> {
    pub(super) layer: Layer,
    pub(super) len: usize,
    pub(super) revision: u64,
    /// `None` for a layout that is not columns.
    pub(super) columns: Option<CommonColumns<'a>>,
    pub(super) art: Option<Art<'a>>,
}

impl Rows<'_> {
    /// For bullets kept in a `T` and not a table. They may change only in a tick, or in number.
    pub fn outside_table<T: 'static>(len: usize, now: u32) -> Self {
        let layer = Layer { table: TypeId::of::<T>(), ..Layer::bullets() };
        let revision = (len as u64) << 32 | u64::from(now);
        Self { layer, len, revision, columns: None, art: None }
    }
}

/// Everything that decides what a batch holds, besides the rows and the view.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Settings {
    pub budget: Budget,
    pub near_player: Option<Rect>,
    pub palette: Palette,
    pub strategy: Strategy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct BatchKey {
    pub table: TypeId,
    /// The main world's `BulletCamera`.
    pub camera: Entity,
    pub is_overview: bool,
}

/// What a batch was last filled from.
struct Basis {
    revision: u64,
    settings: Settings,
    covered: Rect,
    units_per_pixel: f32,
}

pub(super) struct Batch {
    pub key: BatchKey,
    pub layer: Layer,
    pub view: BulletView,
    pub is_in_use: bool,
    /// Every row of the table is an instance. The GPU then does the culling.
    pub is_whole: bool,
    /// Whether it has been refilled since it was last uploaded.
    pub is_refilled: bool,
    /// The density image, and where it lies. It is only the lit part of the view.
    pub image: Vec<u32>,
    pub grid: Grid,
    basis: Option<Basis>,
    plan: Plan,
    found: Found,
    lights: Lights,
}

impl Batch {
    pub fn new(key: BatchKey, layer: Layer) -> Self {
        Self {
            key,
            layer,
            view: default(),
            is_in_use: true,
            is_whole: false,
            is_refilled: false,
            grid: default(),
            image: Vec::new(),
            basis: None,
            plan: default(),
            found: default(),
            lights: default(),
        }
    }

    pub fn census(&self) -> &Census {
        &self.found.census
    }

    /// The part of the world that it was filled for.
    pub fn covered(&self) -> Rect {
        self.basis.as_ref().map_or(Rect::EMPTY, |it| it.covered)
    }

    /// A whole table is counted as it is packed, which saves a pass over it.
    pub fn take_count(&mut self, in_view: usize) {
        if self.is_whole {
            self.found.census.instanced = in_view;
        }
    }

    /// The listed instances, in drawing order.
    pub fn instances(&self) -> impl Iterator<Item = &[Bullet]> + Clone + Send {
        self.found.lists.iter().map(|(_, list)| &list[..])
    }

    pub fn is_current(&self, rows: &Rows, settings: &Settings) -> bool {
        self.basis.as_ref().is_some_and(|basis| {
            let zoom = self.view.units_per_pixel / basis.units_per_pixel;
            (basis.revision, &basis.settings) == (rows.revision, settings)
                && basis.covered.union(self.view.rect) == basis.covered
                && (!self.plan.is_split || (0.95..1.05).contains(&zoom))
        })
    }

    pub fn refill(&mut self, rows: &Rows, settings: &Settings, add_rows: &dyn Fn(&Pass)) {
        let (budget, units_per_pixel) = (settings.budget, self.view.units_per_pixel);
        let covered = self.view.rect.inflate(MARGIN_PIXELS * units_per_pixel);
        let basis =
            Basis { revision: rows.revision, settings: settings.clone(), covered, units_per_pixel };
        (self.basis, self.is_refilled) = (Some(basis), true);

        self.is_whole = self.try_whole(rows, settings, covered);
        if self.is_whole {
            return;
        }
        // The plan is guessed from the last pass. If the guess was wrong, the pass is redone.
        let revised = |batch: &Self| batch.plan.revised(batch.census(), budget, units_per_pixel);
        self.plan = revised(self);
        for attempt in 0.. {
            self.pass(rows, settings, covered, add_rows);
            let better = revised(self);
            if !self.census().is_over(budget) && (better == self.plan || attempt >= 2) {
                break;
            }
            self.plan = better;
        }
    }

    /// With a third of the rows in view, packing them all costs less than picking those out.
    fn try_whole(&mut self, rows: &Rows, settings: &Settings, covered: Rect) -> bool {
        let is_enough = |in_view: usize| 3 * in_view >= rows.len;
        let last = self.census().in_view();
        let is_likely = rows.len <= settings.budget.specks && (last == 0 || is_enough(last));
        let Some(columns) = rows.columns.as_ref().filter(|_| is_likely) else { return false };
        if self.is_whole && last > 0 && rows.len > PIECE {
            return true;
        }
        let (strategy, in_view) = (settings.strategy, AtomicUsize::new(0));
        let pieces = columns.x.chunks(PIECE).zip(columns.y.chunks(PIECE));
        parallel::for_each(strategy.threads_for(rows.len / 2), pieces, |(x, y)| {
            let mut count = 0;
            strategy
                .kernel
                .select(x, y, Zone::Box(covered), |_, inside| count += inside.count_ones());
            in_view.fetch_add(count as usize, Relaxed);
        });
        self.forget_rows();
        (self.plan, self.found.census.instanced) = (Plan::default(), in_view.into_inner());
        is_enough(self.census().instanced)
    }

    fn pass(&mut self, rows: &Rows, settings: &Settings, covered: Rect, add_rows: &dyn Fn(&Pass)) {
        self.forget_rows();
        let (plan, strategy) = (self.plan, settings.strategy);
        let (mut grid, mut threads) = (Grid::default(), strategy.threads_for(rows.len));
        if plan.is_split {
            grid = Grid::over(covered, &self.view, plan.usual_radius / 4.0);
            self.lights.prepare(&settings.palette, rows.art, grid.texel);
            self.found.sums.iter_mut().for_each(|sums| sums.resize(grid.sums_len(), 0));
            threads = threads.min(MOST_DENSITY_THREADS);
        } else {
            (self.image, self.found.sums) = default();
        }
        let near_player = settings.near_player.filter(|_| rows.layer.sharp_near_player);
        add_rows(&Pass {
            kernel: strategy.kernel,
            threads,
            limits: Limits::new(covered, near_player, plan, grid),
            lights: &self.lights,
            room: AtomicIsize::new(settings.budget.shapes as isize),
            found: Mutex::new(&mut self.found),
        });
        self.found.lists.sort_unstable_by_key(|&(order, _)| order);
        let Census { in_density, lit, .. } = *self.census();
        if in_density > 0 {
            self.grid = grid.resolve(lit, &mut self.found.sums, &mut self.image, strategy);
        } else {
            self.found.sums.iter_mut().for_each(|sums| sums.truncate(grid.len()));
        }
    }

    fn forget_rows(&mut self) {
        let Found { lists, spare_lists, census, .. } = &mut self.found;
        spare_lists.extend(lists.drain(..).map(|(_, list)| list));
        spare_lists.iter_mut().for_each(Vec::clear);
        *census = Census::default();
    }
}
