//! A user's loop over a table's slices, against the same loop over bare vectors.

use std::hint::black_box;

use bevy::prelude::*;

use super::{
    bolts::{BOLTS, Bolt, TICKS, app, launch, top_up},
    cost::PluginCost,
};
use crate::{
    bullets::{Removal, Table, TableCommands, Tick, run_one_tick},
    lab::timing::seconds,
};

/// A black hole, which also wears shots down. It is inlined into each side.
#[inline(always)]
fn pull([x, y]: [&[f32]; 2], [vx, vy, damage]: [&mut [f32]; 3]) {
    let positions = x.iter().zip(y);
    for (((x, y), (vx, vy)), damage) in positions.zip(vx.iter_mut().zip(vy)).zip(damage) {
        let strength = 40.0 / (x * x + y * y + 100.0);
        (*vx, *vy, *damage) = (*vx - x * strength, *vy - y * strength, *damage * 0.999);
    }
}

/// Times both loops. The table's side is a whole tick, with its schedule and its cleanup.
pub(super) fn slice_loops() -> Vec<PluginCost> {
    let mut app = app(Removal::Ordered);
    let _ = app.world_mut().run_system_cached(top_up);
    app.add_systems(Tick, |mut bolts: TableCommands<Bolt>| {
        let rows = bolts.columns_mut();
        pull([rows.x, rows.y], [rows.vx, rows.vy, rows.damage]);
    });
    let column =
        |field: fn(Bolt) -> f32| Vec::from_iter((0..BOLTS).map(|nth| field(launch(0, nth))));
    let fields: [fn(Bolt) -> f32; 5] =
        [|it| it.x, |it| it.y, |it| it.vx, |it| it.vy, |it| it.damage];
    let mut bare = fields.map(column);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..TICKS {
        ours.push(seconds(|| run_one_tick(app.world_mut())));
        let [x, y, vx, vy, damage] = black_box(&mut bare);
        theirs.push(seconds(|| pull([x, y], [vx, vy, damage])));
    }
    let table = app.world().resource::<Table<Bolt>>();
    let our_hash = table.iter().map(|it| fields.map(|field| field(it))).collect();
    let their_hash = (0..BOLTS).map(|row| bare.each_ref().map(|column| column[row])).collect();
    let bare = PluginCost::new("loop, bare vectors".into(), &mut theirs, their_hash);
    let table = PluginCost::new("loop, table".into(), &mut ours, our_hash).against(&bare, true);
    vec![bare, table]
}
