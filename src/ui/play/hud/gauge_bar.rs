//! The gauge, as a bar along the foot of the field, and the three lines that teach it.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, vec2},
};

use crate::{
    bullets::{TICKS_PER_SECOND, TickClock},
    game::{Arena, COOLDOWN_TICKS, Gauge, Playback, Run, Ship, Stats, commit_points},
    storage::{Control, Settings},
    ui::{input::key_names::KeyNames, theme, window::metrics::FieldOnScreen},
    units::grouped,
};

/// The ticks in which the first stage teaches Commit: after its banner, until the first commit.
const LESSON_TICKS: std::ops::Range<u32> = 3 * TICKS_PER_SECOND..40 * TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    let has_gauge =
        |run: Option<Res<Run>>| run.is_some_and(|it| it.has_commit_rules() && it.is_live());
    app.add_systems(EguiPrimaryContextPass, show.run_if(has_gauge));
}

fn show(
    mut contexts: EguiContexts,
    gauge: Res<Gauge>,
    run: Res<Run>,
    stats: Res<Stats>,
    field: Res<FieldOnScreen>,
    clock: Res<TickClock>,
    playback: Option<Res<Playback>>,
    settings: Res<Settings>,
    names: Res<KeyNames>,
    ship: Res<Ship>,
    arena: Res<Arena>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let (mut painter, fill) = (context.layer_painter(egui::LayerId::background()), gauge.fill());
    let key = names.first(&settings, Control::Commit).unwrap_or_default();
    // The bar fades as the ship nears it, so that it hides no bullet there.
    let height = ship.position.y - arena.view.min.y;
    painter.set_opacity(((height - 40.0) / 50.0).clamp(0.45, 1.0));
    // During a replay the bar moves up, because the replay's controls are at the bottom.
    let foot = field.0.bottom() - if playback.is_some() { 50.0 } else { 16.0 };
    let bar = egui::Rect::from_x_y_ranges(field.0.shrink(12.0).x_range(), foot - 7.0..=foot);
    let is_lit = fill >= 1.0 && (!settings.flashes || clock.now() % 40 < 26);
    let color = match gauge.cooldown {
        0 if is_lit => Color32::WHITE,
        0 => theme::GOLD,
        _ => theme::DIM,
    };
    painter.rect_filled(bar, 2.0, theme::RAISED.gamma_multiply(0.8));
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * fill), 2.0, color);
    let waiting = gauge.cooldown as f32 / COOLDOWN_TICKS as f32;
    painter.rect_filled(
        bar.with_min_x(bar.right() - bar.width() * waiting).shrink2(vec2(0.0, 2.5)),
        0.0,
        theme::DIM,
    );

    let write = |at, anchor, text: String, size| {
        theme::outlined(&painter, at, anchor, &text, size, bar.width(), color)
    };
    let size = match fill {
        1.0.. => "BUFFER FULL".to_owned(),
        _ => format!("BUFFER {}", grouped(gauge.size.into())),
    };
    write(bar.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, size, 14.0);
    let worth = format!("[{key}] COMMIT  +{}", grouped(commit_points(&run, gauge.size)));
    write(
        bar.right_top() - vec2(0.0, 2.0),
        Align2::RIGHT_BOTTOM,
        worth,
        14.0 + 2.0 * (3.0 * fill).floor(),
    );

    let is_learning =
        run.stage == 0 && stats.total.commits == 0 && LESSON_TICKS.contains(&run.ticks);
    if is_learning && playback.is_none() && stats.total.attacks_faced == 0 {
        let line = match fill {
            ..0.4 => "Fly through the dust to mark it".to_owned(),
            ..0.7 => "Twice the buffer pays four times as much".to_owned(),
            _ => format!("Press {key} to commit, before a hit loses it"),
        };
        write(field.0.lerp_inside(vec2(0.5, 0.6)), Align2::CENTER_CENTER, line, 20.0);
    }
}
