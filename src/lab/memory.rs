//! The memory view's data: the real addresses that a tick visits, and the cache lines they cost.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    Access, Crowd, Layout, Scene, Workload,
    cache_model::{LINE_BYTES, lines_of},
    colony::ColonySpore,
    layouts::trace_columns,
};
use crate::bullets::{Projectile, Table};

/// Lines are counted for this many bullets, from the start of the tick.
const COUNTED_BULLETS: usize = 50_000;
/// About this many bullets, spread evenly over the tick, are plotted.
const PLOTTED_BULLETS: usize = 900;
const SHOWN_LINES: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct MemoryView {
    pub layout: Layout,
    /// Whether it shows reads of the crowd's grid, and not of the rows.
    pub is_of_grid: bool,
    /// For each plotted access: when in the tick, and how high in memory, both from 0 to 1,
    /// and which of its bullet's accesses it is.
    pub points: Vec<(Vec2, usize)>,
    /// The lowest and the highest address that is plotted.
    pub addresses: [usize; 2],
    pub counted_bullets: usize,
    pub lines_touched: usize,
    pub bytes_used: usize,
    /// The first lines that the tick touches, with a bit for each byte that it uses.
    pub first_lines: Vec<u64>,
}

impl MemoryView {
    pub fn capture(world: &mut World) -> Option<Self> {
        let Workload { layout, bullets, scene, .. } = *world.get_resource()?;
        let spores = world.resource::<Table<ColonySpore>>().len();
        let stride =
            if scene == Scene::Colony { spores } else { bullets }.div_ceil(PLOTTED_BULLETS).max(1);
        let (mut lines, mut first, mut plotted) = (HashMap::new(), Vec::new(), Vec::new());
        let mut visited = 0_usize;
        trace(world, &mut |accesses| {
            if visited < COUNTED_BULLETS {
                accesses.iter().for_each(|&access| mark(&mut lines, &mut first, access));
            }
            if visited.is_multiple_of(stride) {
                plotted.extend(
                    accesses.iter().enumerate().map(|(nth, it)| (it.address, visited, nth)),
                );
            }
            visited += 1;
        });
        let addresses = || plotted.iter().map(|it| it.0);
        Some(Self {
            layout,
            is_of_grid: (scene, layout) == (Scene::Crowd, Layout::Columns),
            addresses: [addresses().min()?, addresses().max()?],
            points: place(plotted, visited),
            counted_bullets: visited.min(COUNTED_BULLETS),
            lines_touched: lines.len(),
            bytes_used: lines.values().map(|used| used.count_ones() as usize).sum(),
            first_lines: first.iter().map(|line| lines[line]).collect(),
        })
    }

    /// Of the bytes that the touched lines bring into the cache, the share that the tick uses.
    pub fn used_share(&self) -> f32 {
        self.bytes_used as f32 / (self.lines_touched * LINE_BYTES) as f32
    }
}

/// Calls `each` for every bullet of the running scene, with the memory that moving it touches. For
/// the crowd's columns, it gives the cell of the grid that each row reads instead.
pub(crate) fn trace(world: &mut World, each: &mut dyn FnMut(&[Access])) {
    match world.get_resource::<Workload>().copied() {
        Some(Workload { scene: Scene::Colony, .. }) => {
            trace_columns(
                ColonySpore::common(world.resource::<Table<ColonySpore>>().columns()),
                each,
            );
        }
        Some(Workload { scene: Scene::Crowd, layout: Layout::Columns, .. }) => {
            let (rows, pushes) =
                (world.resource::<Table>().columns(), &world.resource::<Crowd>().pushes);
            for (&x, &y) in rows.x.iter().zip(&rows.y) {
                each(&[Access::of(pushes.at(Vec2::new(x, y)))]);
            }
        }
        Some(workload) => workload.layout.store().trace(world, each),
        None => {}
    }
}

/// The names of the accesses that `trace` gives for one bullet.
pub(crate) fn access_names(layout: Layout) -> &'static [&'static str] {
    match layout {
        Layout::Columns | Layout::Pool => &["x", "y", "vx", "vy", "expires"],
        Layout::Boxed => &["the pointer", "the object"],
        Layout::Sprites => &["Transform", "velocity"],
        Layout::PooledEntities => &["alive", "the hot fields"],
        Layout::Retain => &["the struct"],
        _ => &["the hot fields"],
    }
}

fn mark(lines: &mut HashMap<usize, u64>, first: &mut Vec<usize>, access: Access) {
    for (line, used) in lines_of(access.address, access.bytes) {
        *lines.entry(line).or_insert_with(|| {
            first.extend((first.len() < SHOWN_LINES).then_some(line));
            0
        }) |= used;
    }
}

/// Scales addresses to heights. Wide gaps are narrowed, or each allocation would look flat.
fn place(mut accesses: Vec<(usize, usize, usize)>, bullets: usize) -> Vec<(Vec2, usize)> {
    accesses.sort_unstable();
    let gaps: Vec<usize> = accesses.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
    let mut sorted = gaps.clone();
    sorted.sort_unstable();
    let widest = sorted.get(sorted.len() * 9 / 10).map_or(1, |&usual| usual.max(1) * 30);
    let span = gaps.iter().map(|&gap| gap.min(widest)).sum::<usize>().max(1);
    let mut height = 0;
    let placed = accesses.iter().zip([0].iter().chain(&gaps)).map(|(&(_, order, nth), &gap)| {
        height += gap.min(widest);
        (Vec2::new(order as f32 / bullets as f32, height as f32 / span as f32), nth)
    });
    placed.collect()
}
