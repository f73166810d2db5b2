//! During play: how many rows each table holds, and what passes through the mutation buffers.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Ui, pos2, vec2};

use super::widgets;
use crate::{
    bullets::AfterTick,
    game::{GameTables, Run},
    render::Palette,
    ui::{play::runs::RunLeft, theme},
    units::{grouped, short_count},
};

/// Each bar of the plot is the busiest of this many ticks.
const TICKS_PER_BAR: u32 = 4;
const BARS: usize = 84;
/// Bars have a logarithmic scale, and reach full length at ten to this power.
const DECADES: f32 = 6.0;

#[derive(Resource, Default)]
pub(super) struct TableUse {
    /// The number of rows in each of the game's tables.
    rows: Vec<usize>,
    /// The spawns and the despawns of all the tables so far.
    totals: [u64; 2],
    /// For each bar, newest first: the most spawns and the most despawns in one tick.
    bars: VecDeque<[u64; 2]>,
    ticks: u32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TableUse>()
        .add_observer(|_: Trigger<RunLeft>, mut usage: ResMut<TableUse>| *usage = default())
        .add_systems(AfterTick, record.run_if(resource_exists::<Run>));
}

fn record(world: &mut World) {
    let tables = &world.resource::<GameTables>().0;
    let rows = tables.iter().map(|table| (table.len)(world)).collect();
    let totals = tables.iter().map(|table| (table.totals)(world));
    let totals = totals.fold([0; 2], |sum, it| [sum[0] + it.spawned, sum[1] + it.despawned]);
    let usage = &mut *world.resource_mut::<TableUse>();
    if usage.ticks.is_multiple_of(TICKS_PER_BAR) {
        usage.bars.push_front([0; 2]);
        usage.bars.truncate(BARS);
    }
    // The first totals include all that came before the run.
    if usage.ticks > 0 {
        usage.bars[0] =
            [0, 1].map(|it| usage.bars[0][it].max(totals[it].saturating_sub(usage.totals[it])));
    }
    (usage.rows, usage.totals, usage.ticks) = (rows, totals, usage.ticks + 1);
}

fn length(count: u64) -> f32 {
    (libm::log10f(count as f32 + 1.0) / DECADES).min(1.0)
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    usage: Res<TableUse>,
    tables: Res<GameTables>,
    palette: Res<Palette>,
) {
    widgets::heading(ui, "Tables, in rows");
    for (table, &rows) in tables.0.iter().zip(&usage.rows) {
        let [red, green, blue] = palette[table.tint].to_srgba().to_u8_array_no_alpha();
        let (color, rows) = (Color32::from_rgb(red, green, blue).gamma_multiply(0.7), rows as u64);
        widgets::bar_row(ui, table.name, 60.0, length(rows), color, &grouped(rows));
    }
    widgets::heading(ui, "Spawns and despawns in a tick");
    let plot = ui.allocate_space(vec2(ui.available_width(), 84.0)).1;
    let (painter, width) = (ui.painter(), plot.width() / BARS as f32);
    for (side, color, way, corner) in
        [(0, theme::GREEN, -1.0, Align2::LEFT_TOP), (1, theme::RED, 1.0, Align2::LEFT_BOTTOM)]
    {
        for (age, bar) in usage.bars.iter().enumerate() {
            let foot = pos2(plot.right() - width * age as f32, plot.center().y + way);
            let size = vec2(1.0 - width, way * length(bar[side]) * plot.height() / 2.0);
            painter.rect_filled(
                egui::Rect::from_two_pos(foot, foot + size),
                0.0,
                color.gamma_multiply(0.6),
            );
        }
        let most = usage.bars.iter().map(|bar| bar[side]).max().unwrap_or(0);
        let label = format!("{}{} at most", ["+", "-"][side], short_count(most as usize));
        painter.text(corner.pos_in_rect(&plot), corner, label, FontId::monospace(12.5), color);
    }
    ui.add_space(4.0);
}
