//! What a boss says before it attacks.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, text::LayoutJob, vec2},
};

use crate::{
    audio::Effect,
    game::{Boss, Content, Run},
    storage::{Control, Settings},
    ui::{key_names::KeyNames, sounds::Sound, surface::FieldOnScreen, theme},
};

const LETTERS_PER_TICK: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(resource_exists::<Run>));
}

fn show(
    mut contexts: EguiContexts,
    (boss, run, content, field): (Single<&Boss>, Res<Run>, Res<Content>, Res<FieldOnScreen>),
    (settings, names): (Res<Settings>, Res<KeyNames>),
    (mut sounds, mut last_typed): (EventWriter<Sound>, Local<usize>),
) {
    let lines = &content.stages[run.stage].owner(boss.attacks.start).lines;
    let (Ok(context), Some(index)) = (contexts.ctx_mut(), boss.lines.clone().next()) else {
        return;
    };
    let (line, letters) = (&lines[index], (boss.line_age as f32 * LETTERS_PER_TICK) as usize);
    let typed = line.char_indices().nth(letters).map_or(line.len(), |(at, _)| at);
    if std::mem::replace(&mut *last_typed, typed) != typed {
        sounds.write(Sound(Effect::Speech));
    }

    let middle = field.0.lerp_inside(vec2(0.5, 0.62));
    let card =
        egui::Rect::from_center_size(middle, vec2((field.0.width() - 48.0).max(60.0), 104.0));
    let painter =
        context.layer_painter(egui::LayerId::background()).with_clip_rect(card.expand(2.0));
    painter.add(theme::card(card, theme::RED));
    let inside = card.shrink2(vec2(16.0, 10.0));
    theme::text(
        &painter,
        inside.left_top(),
        Align2::LEFT_TOP,
        &boss.name,
        (theme::bold(16.0), inside.width() - 90.0),
        theme::RED,
    );
    let fire = names.first(&settings, Control::Fire).unwrap_or("Enter".to_owned());
    theme::text(
        &painter,
        inside.right_top(),
        Align2::RIGHT_TOP,
        &format!("[{fire}] skip"),
        (theme::regular(13.0), 90.0),
        theme::DIM,
    );
    // All of it is laid out, so that no word jumps to the next row as it is typed.
    let mut job = LayoutJob::default();
    (job.wrap.max_width, job.wrap.max_rows) = (inside.width(), 3);
    for (part, color) in [(&line[..typed], theme::INK), (&line[typed..], Color32::TRANSPARENT)] {
        job.append(part, 0.0, egui::TextFormat::simple(theme::regular(18.0), color));
    }
    painter.galley(inside.left_top() + vec2(0.0, 25.0), painter.layout_job(job), theme::INK);
}
