//! The cache tab: the first bullets, at their real addresses, going through a small simulated cache.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Rect, RichText, Ui, vec2};

use super::memory::{COLORS, FIRST_BULLETS, MemoryTab};
use crate::{
    lab::{
        Access, Layout,
        cache_model::{CacheModel, LINE_BYTES, Touch},
        memory::access_names,
    },
    ui::{
        lab::{meter::Meter, panel::slide, switches::Switches},
        theme,
    },
};

const SETS: usize = 2;
const WAYS: usize = 6;
const PLAY_SECONDS: f64 = 0.35;
const LAYOUTS: [Layout; 6] = [
    Layout::Columns,
    Layout::PackedRows,
    Layout::Retain,
    Layout::Rows,
    Layout::Boxed,
    Layout::Entities,
];

#[derive(Default)]
pub(crate) struct CacheTab {
    /// How many bullets have been moved.
    moved: usize,
    /// When the next step is due, if the steps are playing by themselves.
    next_step: Option<f64>,
}

pub(crate) fn show(InMut(ui): InMut<Ui>, mut switches: ResMut<Switches>) {
    ui.label("Choose how the bullets are stored, and then step through moving them.");
    let workload = &mut switches.workload;
    ui.add_enabled_ui(LAYOUTS.iter().all(|&it| workload.scene.runs_on(it)), |ui| {
        for layout in LAYOUTS {
            ui.radio_value(&mut workload.layout, layout, layout.name());
        }
    });
    ui.label(theme::note(format!(
            "The addresses are real. The cache is a simulation: {SETS} sets of {WAYS} lines, which evicts the least recently used, and fetches nothing ahead."
        )));
}

pub(crate) fn show_slide(
    InMut(ui): InMut<Ui>,
    mut memory: ResMut<MemoryTab>,
    meter: Res<Meter>,
    mut tab: Local<CacheTab>,
) {
    let (running, memory) = (meter.variant.layout, &mut *memory);
    slide::title(ui, &format!("{FIRST_BULLETS} bullets through a cache: {}", running.name()));
    let traced = memory.first_bullets.as_ref().filter(|it| it.0 == running && !it.1.is_empty());
    if !buttons(ui, &mut tab, traced.map_or(0, |it| it.1.len())) || traced.is_none() {
        (tab.moved, memory.wants_first_bullets) = (0, true);
    }
    let Some((layout, bullets)) = traced else { return };
    let mut cache = CacheModel::new(SETS, WAYS);
    let touch_all = |accesses: &Vec<Access>| -> Vec<(usize, Touch)> {
        let each = accesses.iter().enumerate();
        each.flat_map(|(nth, it)| {
            cache.access(it.address, it.bytes).into_iter().map(move |touch| (nth, touch))
        })
        .collect()
    };
    let touches: Vec<_> = bullets.iter().take(tab.moved).map(touch_all).collect();
    paint_bullets(ui, bullets.len(), &touches);
    paint_cache(ui, &cache, &touches);
    ui.horizontal(|ui| {
        ui.label(theme::note("Lit bytes have been used:"));
        for (name, color) in access_names(*layout).iter().zip(COLORS) {
            ui.label(RichText::new(*name).small().color(color));
        }
    });
    let totals = cache.totals();
    ui.label(format!(
        "{} misses in {} reads. Of the {} bytes fetched, {} have been used: {}%.",
        totals.misses,
        totals.accesses,
        totals.bytes_fetched,
        totals.bytes_used,
        totals.bytes_used * 100 / totals.bytes_fetched.max(1),
    ));
}

/// Shows the playback buttons. Returns `false` if "Start again" was clicked.
fn buttons(ui: &mut Ui, tab: &mut CacheTab, bullets: usize) -> bool {
    let now = ui.input(|input| input.time);
    let row = ui.horizontal(|ui| {
        let is_left = tab.moved < bullets;
        let is_due = tab.next_step.is_some_and(|due| now >= due);
        tab.moved += usize::from(
            ui.add_enabled(is_left, egui::Button::new("Step")).clicked() || is_due && is_left,
        );
        let is_playing = tab.next_step.is_some() && is_left;
        let toggled = ui
            .add_enabled(is_left, egui::Button::new(if is_playing { "Pause" } else { "Play" }))
            .clicked();
        tab.next_step = (is_playing != toggled)
            .then(|| tab.next_step.filter(|_| !is_due).unwrap_or(now + PLAY_SECONDS));
        if ui.add_enabled(is_left, egui::Button::new("To the end")).clicked() {
            tab.moved = bullets;
        }
        !ui.button("Start again").clicked()
    });
    row.inner
}

/// Paints a cell for each bullet, with the number of misses that moving it cost.
fn paint_bullets(ui: &mut Ui, bullets: usize, touches: &[Vec<(usize, Touch)>]) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), egui::Sense::hover());
    let step = area.width() / FIRST_BULLETS as f32;
    for nth in 0..bullets {
        let cell = Rect::from_min_size(
            area.min + vec2(step * nth as f32, 0.0),
            vec2(step - 2.0, area.height()),
        );
        let misses = touches.get(nth).map(|all| all.iter().filter(|it| !it.1.hit).count());
        let color = misses.map_or(theme::RAISED, |it| if it > 0 { theme::RED } else { theme::LIT });
        ui.painter().rect_filled(cell, 2.0, color);
        if let Some(misses @ 1..) = misses {
            ui.painter().text(
                cell.center(),
                Align2::CENTER_CENTER,
                misses,
                FontId::monospace(17.0),
                theme::WELL,
            );
        }
    }
}

fn paint_cache(ui: &mut Ui, cache: &CacheModel, touches: &[Vec<(usize, Touch)>]) {
    const LINE_HEIGHT: f32 = 35.0;
    let size = vec2(ui.available_width(), LINE_HEIGHT * (SETS * WAYS) as f32);
    let (area, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    let (painter, font) = (ui.painter(), FontId::monospace(17.0));
    for (nth, line) in cache.sets().iter().flatten().enumerate() {
        let row = Rect::from_min_size(
            area.min + vec2(0.0, LINE_HEIGHT * nth as f32),
            vec2(area.width(), LINE_HEIGHT - 7.0),
        );
        let bytes = row.with_min_x(row.left() + 160.0).with_max_x(row.right() - 140.0);
        let Some(line) = line else {
            painter.rect_stroke(bytes, 2.0, (1.0, theme::RAISED), egui::StrokeKind::Inside);
            continue;
        };
        let is_its = |it: &&(usize, Touch)| it.1.line == line.address;
        let access = touches.iter().flatten().rfind(is_its).map_or(0, |it| it.0);
        let step = bytes.width() / LINE_BYTES as f32;
        for byte in 0..LINE_BYTES {
            let color = if line.used >> byte & 1 == 1 {
                COLORS[access % COLORS.len()]
            } else {
                theme::RAISED
            };
            let corner = bytes.min + vec2(step * byte as f32, 0.0);
            painter.rect_filled(
                Rect::from_min_size(corner, vec2(step - 1.5, bytes.height())),
                0.0,
                color,
            );
        }
        let (verdict, color) = match touches.last().and_then(|all| all.iter().find(is_its)) {
            Some((_, Touch { hit: true, .. })) => ("hit", theme::GREEN),
            Some((_, Touch { evicted: None, .. })) => ("fetched", theme::RED),
            Some(_) => ("replaced", theme::RED),
            None => ("", theme::DIM),
        };
        painter.text(
            row.left_center(),
            Align2::LEFT_CENTER,
            format!("{:#x}", line.address),
            font.clone(),
            color,
        );
        let text = format!("{:>2} B {verdict}", line.used.count_ones());
        painter.text(
            bytes.right_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            text,
            font.clone(),
            color,
        );
    }
}
