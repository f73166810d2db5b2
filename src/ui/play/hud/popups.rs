//! Points that rise from where they were won.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, vec2},
};

use crate::{
    bullets::TickClock,
    game::{Arena, GameEvent, Gauge, Run, Ship},
    ui::{play::runs::Interrupted, theme, window::metrics::FieldOnScreen},
    units::grouped,
};

const SHOWN_TICKS: u32 = 50;
/// Points that are won within this distance and this many ticks of a popup are added to it.
const MERGE: (f32, u32) = (44.0, 14);

struct Popup {
    at: Vec2,
    /// `None` for an extra life.
    points: Option<u64>,
    size: f32,
    color: Color32,
    born: u32,
}

#[derive(Resource, Default)]
struct Popups(Vec<Popup>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Popups>()
        .add_observer(|_: Trigger<Interrupted>, mut popups: ResMut<Popups>| popups.0.clear())
        .add_systems(Update, collect.run_if(resource_exists::<Run>))
        .add_systems(EguiPrimaryContextPass, show.run_if(resource_exists::<Run>));
}

fn collect(
    mut events: EventReader<GameEvent>,
    mut popups: ResMut<Popups>,
    clock: Res<TickClock>,
    ship: Res<Ship>,
) {
    let born = clock.now();
    popups.0.retain(|it| born.wrapping_sub(it.born) < SHOWN_TICKS);
    for event in events.read() {
        let (at, points, size, color) = match *event {
            GameEvent::Scored { at, points } => (at, Some(points), 13.0, theme::DIM),
            GameEvent::Committed { at, size, points } => (
                at + Vec2::Y * 50.0,
                Some(points),
                16.0 + 6.0 * f32::from(Gauge::tier_of(size)),
                theme::GOLD,
            ),
            GameEvent::Extend => (ship.position + Vec2::Y * 90.0, None, 22.0, theme::GREEN),
            _ => continue,
        };
        let is_alike = |it: &&mut Popup| {
            it.color == color && it.at.distance(at) < MERGE.0 && born - it.born < MERGE.1
        };
        match popups.0.iter_mut().find(is_alike) {
            Some(earlier) => earlier.points = earlier.points.zip(points).map(|(a, b)| a + b),
            None => popups.0.push(Popup { at, points, size, color, born }),
        }
    }
}

fn show(
    mut contexts: EguiContexts,
    popups: Res<Popups>,
    field: Res<FieldOnScreen>,
    arena: Res<Arena>,
    clock: Res<TickClock>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    for &Popup { at, points, size, color, born } in &popups.0 {
        let age = (clock.now().wrapping_sub(born) as f32 + clock.blend()) / SHOWN_TICKS as f32;
        let share =
            (at + Vec2::Y * (22.0 + 24.0 * age.sqrt()) - arena.view.min) / arena.view.size();
        let mut painter =
            context.layer_painter(egui::LayerId::background()).with_clip_rect(field.0);
        painter.set_opacity((3.0 - 3.0 * age).clamp(0.0, 1.0));
        let text = points.map_or("Extra life".to_owned(), |points| format!("+{}", grouped(points)));
        // Not `clamp`, which panics when the field is narrower than the text.
        let room = field.0.shrink2(vec2(size * 2.5, size));
        let place = field.0.lerp_inside(vec2(share.x, 1.0 - share.y)).max(room.min).min(room.max);
        theme::outlined(
            &painter,
            place,
            Align2::CENTER_CENTER,
            &text,
            size,
            field.0.width(),
            color,
        );
    }
}
