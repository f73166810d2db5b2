//! Thrash's whole storm, far below the field and centred on the ship.

use bevy::prelude::*;

use crate::{
    bullets::{Appearance, Overview},
    game::{Arena, Ship},
    render::DrawOptions,
    ui::{
        depth,
        window::{
            camera::CameraSet,
            metrics::{FieldOnScreen, PanelInset, WindowMetrics},
        },
    },
};

/// The overview is dim, because nothing drawn in it can hit the ship.
const OPACITY: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place.after(CameraSet));
}

fn place(
    mut bullets: ResMut<Appearance>,
    arena: Option<Res<Arena>>,
    ship: Option<Res<Ship>>,
    options: Res<DrawOptions>,
    field: Res<FieldOnScreen>,
    metrics: Res<WindowMetrics>,
    panel: Res<PanelInset>,
) {
    bullets.overview = None;
    let (Some(arena), Some(_), Some(shown)) = (arena.filter(|it| it.scrolls()), ship, options.clip)
    else {
        return;
    };
    let units_per_point = shown.height() / field.0.height();
    let scale = metrics.size.y * units_per_point / arena.bounds.height();
    // All of the window but the panel, in world units from the middle of the field.
    let [left, right] =
        [panel.0, metrics.size.x].map(|x| (x - field.0.center().x) * units_per_point);
    let half_height = metrics.size.y / 2.0 * units_per_point;
    let room = Rect::new(left, -half_height, right, half_height);
    let area =
        Rect { min: shown.center() + room.min / scale, max: shown.center() + room.max / scale };
    let mut overview = Overview::new(area, shown.center() + room.center(), scale);
    (overview.z, overview.opacity) = (depth::OVERVIEW, OPACITY);
    bullets.overview = Some(overview);
}
