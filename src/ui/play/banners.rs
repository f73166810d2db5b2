//! The lines that announce a stage, a boss or a reward.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, vec2},
};

use crate::{
    bullets::TickClock,
    game::{Content, GameEvent, Run, Stats},
    ui::{runs::RunLeft, surface::FieldOnScreen, theme},
    units::grouped,
};

const SHOWN_TICKS: u32 = 170;

#[derive(Resource, Default)]
struct Banner {
    title: String,
    detail: String,
    color: Color32,
    until: u32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Banner>()
        .add_observer(|_: Trigger<RunLeft>, mut banner: ResMut<Banner>| *banner = default())
        .add_systems(Update, announce.run_if(resource_exists::<Run>))
        .add_systems(EguiPrimaryContextPass, show.run_if(resource_exists::<Run>));
}

fn announce(
    mut events: EventReader<GameEvent>,
    mut banner: ResMut<Banner>,
    (content, stats, clock): (Res<Content>, Res<Stats>, Res<TickClock>),
) {
    for event in events.read() {
        let (title, detail, color) = match event {
            GameEvent::StageStart { stage } => {
                let stage = &content.stages[*stage];
                (stage.name.clone(), stage.motto.clone(), theme::CYAN)
            }
            GameEvent::BossWarning { name } => ("WARNING".into(), name.clone(), theme::RED),
            GameEvent::Bonus { points } => {
                ("Flawless".into(), format!("+{}", grouped(*points)), theme::AMBER)
            }
            GameEvent::StageClear { bonus } => {
                let (tally, bonus) = (stats.last_stage, grouped(*bonus));
                let detail = format!(
                    "Flawless attacks {} of {}\nGraze {}\nDeaths {}\nBonus {bonus}",
                    tally.bonuses, tally.attacks_faced, tally.graze, tally.deaths
                );
                ("Stage clear".into(), detail, theme::GREEN)
            }
            GameEvent::AttackStart { name } => (name.clone(), String::new(), theme::INK),
            GameEvent::Extend => ("Extra life".into(), String::new(), theme::GREEN),
            GameEvent::Shockwave { count, .. } if *count >= 10_000 => (
                String::new(),
                format!("{} bullets flushed in one tick", grouped(*count as u64)),
                theme::CYAN,
            ),
            _ => continue,
        };
        // An attack's name lies over its first bullets, so it leaves sooner.
        let ticks = if matches!(event, GameEvent::AttackStart { .. }) { 70 } else { SHOWN_TICKS };
        *banner = Banner { title, detail, color, until: clock.now() + ticks };
    }
}

fn show(
    mut contexts: EguiContexts,
    banner: Res<Banner>,
    (field, clock): (Res<FieldOnScreen>, Res<TickClock>),
) {
    let (Ok(context), Some(left)) = (contexts.ctx_mut(), banner.until.checked_sub(clock.now()))
    else {
        return;
    };
    let mut painter = context.layer_painter(egui::LayerId::background());
    painter.set_opacity((left as f32 / 30.0).min(1.0));
    let room = field.0.width() - 16.0;
    // A long name is made smaller before it is cut short.
    let title_size = (2.0 * room / banner.title.chars().count() as f32).clamp(20.0, 36.0).floor();
    let anchor = field.0.lerp_inside(vec2(0.5, 0.36));
    theme::outlined(
        &painter,
        anchor,
        Align2::CENTER_BOTTOM,
        &banner.title,
        (title_size, room),
        banner.color,
    );
    theme::outlined(&painter, anchor, Align2::CENTER_TOP, &banner.detail, (17.0, room), theme::INK);
}
