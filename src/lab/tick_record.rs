//! The despawns and spawns of one real tick, recorded on request for the panel's strip.

use bevy::prelude::*;

use super::{
    Layout, RivalTotals, Storm, Workload,
    steps::{LabSet, LayoutSet},
};
use crate::bullets::{Mode, Strategy, Table, Tick, TickClock};

#[derive(Clone, Debug)]
pub(crate) struct TickRecord {
    pub tick: u32,
    pub layout: Layout,
    pub strategy: Strategy,
    /// The number of rows when the tick began.
    pub rows: usize,
    /// The rows that were despawned, in rising order.
    pub despawned: Vec<u32>,
    pub spawned: u64,
}

#[derive(Resource, Default)]
pub(crate) struct TickRecorder {
    /// Set it to record the next tick that runs under this strategy. Recording clears it.
    pub wanted: Option<Strategy>,
    /// `None` for a layout that has no modes, and so no buffer to show.
    pub latest: Option<TickRecord>,
}

pub(super) fn plugin(app: &mut App) {
    let wanted = |it: Res<TickRecorder>, table: Res<Table>, storm: Option<Res<Storm>>| {
        it.wanted == Some(table.strategy()) && storm.is_some()
    };
    // These systems only read the simulation, so their order against others cannot matter.
    let systems = (begin.before(LayoutSet), finish.after(LayoutSet)).ambiguous_with_all();
    app.init_resource::<TickRecorder>()
        .add_systems(Tick, systems.run_if(wanted).in_set(LabSet::Act));
}

fn spawned_so_far(world: &World) -> u64 {
    world.resource::<Table>().totals().spawned + world.resource::<RivalTotals>().totals.spawned
}

fn begin(world: &mut World) {
    let (table, layout) = (world.resource::<Table>(), world.resource::<Workload>().layout);
    let (tick, strategy) = (world.resource::<TickClock>().now(), table.strategy());
    // Immediate mode leaves no trace of a despawn, so list the rows that are due to expire instead.
    let expiries = table.columns().expires.iter().take_while(|_| strategy.mode == Mode::Immediate);
    let despawned =
        (0..).zip(expiries).filter(|&(_, &it)| it <= tick).map(|(row, _)| row).collect();
    let rows = table.len() + world.resource::<RivalTotals>().alive;
    let record =
        TickRecord { tick, layout, strategy, rows, despawned, spawned: spawned_so_far(world) };
    world.resource_mut::<TickRecorder>().latest = layout.has_modes().then_some(record);
}

fn finish(world: &mut World) {
    world.resource_scope(|world, mut recorder: Mut<TickRecorder>| {
        recorder.wanted = None;
        let Some(record) = &mut recorder.latest else { return };
        record.spawned = spawned_so_far(world) - record.spawned;
        if let Some(rows) = record.layout.store().despawned(world) {
            record.despawned = rows;
        } else if record.strategy.mode == Mode::Buffered {
            world.resource::<Table>().buffer().pending_despawns().list(&mut record.despawned);
        }
        record.despawned.sort_unstable();
    });
}
