//! The boss's health, its attack, and the bonus that is running down, along the top of the field.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Painter, pos2, vec2},
};

use crate::{
    bullets::TICKS_PER_SECOND,
    game::{Boss, Content, Opponent, Run, flawless_points},
    ui::{theme, window::metrics::FieldOnScreen},
    units::grouped,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_boss.run_if(resource_exists::<Run>));
}

fn show_boss(
    mut contexts: EguiContexts,
    boss: Single<(&Boss, &Opponent)>,
    field: Res<FieldOnScreen>,
    run: Res<Run>,
    content: Res<Content>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let painter = context.layer_painter(egui::LayerId::background());
    let ((boss, opponent), inside) = (*boss, field.0.shrink(12.0));
    // Bosses fire from near the top, so the names need a dark band to be legible.
    painter.rect_filled(
        field.0.shrink(1.0).with_max_y(inside.top() + 28.0),
        0.0,
        Color32::from_black_alpha(170),
    );
    let bar = inside.with_max_y(inside.top() + 4.0);
    painter.rect_filled(bar, 2.0, theme::RAISED);
    painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * opponent.health_share),
        2.0,
        theme::RED,
    );
    name_boss(&painter, bar.translate(vec2(0.0, 4.0)), boss, !run.setup.course.is_swarm());
    if boss.attack_name.is_some() && !run.setup.course.is_swarm() {
        let allowed = content.stages[run.stage].attack(boss.attacks.start).ticks();
        let (bonus, color) = match boss.flawless {
            true => (
                format!("Bonus {}", grouped(flawless_points(&run, boss.ticks_left, allowed))),
                theme::GOLD,
            ),
            false => ("Bonus lost".to_owned(), theme::DIM),
        };
        theme::outlined(
            &painter,
            bar.right_top() + vec2(0.0, 32.0),
            Align2::RIGHT_TOP,
            &bonus,
            14.0,
            bar.width(),
            color,
        );
    }
}

/// Writes under `bar` the boss's name and attacks left, and then the attack's name and seconds. The
/// names are cut short to leave room for the numbers, and for each other.
fn name_boss(painter: &Painter, bar: egui::Rect, boss: &Boss, is_timed: bool) {
    let (left, mut right) = (Align2::LEFT_TOP, bar.right());
    let write = |x: f32, anchor, text: &str, size, room, color| {
        theme::outlined(painter, pos2(x, bar.bottom()), anchor, text, size, room, color)
    };
    if let Some(attack) = &boss.attack_name {
        let color = if boss.flawless { theme::INK } else { theme::DIM };
        let seconds = if is_timed {
            format!("  {:02}", boss.ticks_left.div_ceil(TICKS_PER_SECOND))
        } else {
            String::new()
        };
        right = write(right, Align2::RIGHT_TOP, &seconds, 16.0, bar.width(), color).left();
        right = write(right, Align2::RIGHT_TOP, attack, 16.0, bar.width() * 0.45, color).left();
    }
    let (dots, room) = (format!(" {}", "•".repeat(boss.attacks.len().min(8))), right - bar.left());
    let name = write(
        bar.left(),
        left,
        &boss.name,
        14.0,
        room - 9.0 * dots.chars().count() as f32,
        theme::DIM,
    );
    write(name.right(), left, &dots, 14.0, bar.width(), theme::DIM);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_stay_apart_and_inside_the_field() {
        let bar = egui::Rect::from_min_size(pos2(100.0, 10.0), vec2(500.0, 4.0));
        let mut boss = Boss::new(crate::game::BossKind::ForkBomb, "Boss ".repeat(60), 0..5);
        boss.attack_name = Some("Attack ".repeat(60));
        let output =
            theme::context().run(default(), |it| name_boss(&it.debug_painter(), bar, &boss, true));
        let coloured = output.shapes.iter().filter_map(|it| match &it.shape {
            egui::Shape::Text(text) if text.fallback_color != Color32::BLACK => {
                Some(text.galley.rect.translate(text.pos.to_vec2()).x_range())
            }
            _ => None,
        });
        let mut spans: Vec<_> = coloured.collect();
        spans.sort_by(|a, b| a.min.total_cmp(&b.min));
        let edges = spans.iter().flat_map(|it| [it.min, it.max]);
        let edges: Vec<_> = [bar.left()].into_iter().chain(edges).chain([bar.right()]).collect();
        assert!(spans.len() == 4 && edges.is_sorted_by(|a, b| *a <= b + 1.0), "{edges:?}");
    }
}
