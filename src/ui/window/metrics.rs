//! The room in the window: its size in points, and what the panel, overlay and field take of it.

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{EguiContextSettings, egui};

use crate::storage::Settings;

/// The overlay's size, in points. It sits in a corner on the window's right.
pub(crate) const OVERLAY: Vec2 = Vec2::new(236.0, 290.0);

/// The height of the player's figures, in points, from the top right corner.
pub(crate) const HUD_HEIGHT: f32 = 316.0;

/// The size, in points, that the layout is designed for.
const DESIGN: Vec2 = Vec2::new(1280.0, 720.0);

/// The window as the layout sees it: in points, which grow with the window and the UI scale.
#[derive(Resource, Clone, Copy)]
pub(crate) struct WindowMetrics {
    pub size: Vec2,
    pub pixels_per_point: f32,
}

/// The panel's width at the window's left edge, in points. It is 0 while the panel is hidden.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct PanelInset(pub f32);

/// Whether a lesson is shown over the storm. The title and the hints then keep out of its way.
#[derive(Resource, Default)]
pub(crate) struct LessonShown(pub bool);

/// Shows the panel. After it, egui's available rect is what the panel leaves free.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PanelSet;

/// Where the game's field lies in the window, in points.
#[derive(Resource)]
pub(crate) struct FieldOnScreen(pub egui::Rect);

impl Default for FieldOnScreen {
    fn default() -> Self {
        Self(egui::Rect::ZERO)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(WindowMetrics { size: DESIGN, pixels_per_point: 1.0 })
        .init_resource::<PanelInset>()
        .init_resource::<LessonShown>()
        .init_resource::<FieldOnScreen>()
        .add_systems(PreUpdate, scale);
}

fn scale(
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut contexts: Query<&mut EguiContextSettings>,
    mut metrics: ResMut<WindowMetrics>,
    mut overlay_scale: ResMut<UiScale>,
) {
    // Below 0.8 of a real pixel, text would be too small to read.
    let fit = (window.size() / DESIGN).min_element().max(0.8 / window.scale_factor());
    let pixels_per_point = fit * settings.ui_scale.share();
    *metrics = WindowMetrics { size: window.size() / pixels_per_point, pixels_per_point };
    contexts.iter_mut().for_each(|mut context| context.scale_factor = pixels_per_point);
    if overlay_scale.0 != pixels_per_point {
        overlay_scale.0 = pixels_per_point;
    }
}
