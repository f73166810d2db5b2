//! Puts the settings into effect on the window and the renderer.

use bevy::{
    prelude::*,
    render::renderer::RenderAdapterInfo,
    window::{PresentMode, PrimaryWindow, WindowMode},
};
use bevy_egui::EguiContextSettings;

use crate::{
    render::{DrawOptions, Palette},
    storage::{Quality, Settings},
};

/// The size, in points, that the layout is designed for.
const DESIGN: Vec2 = Vec2::new(1280.0, 720.0);

/// The window as the layout sees it: in points, which grow with the window and the UI scale.
#[derive(Resource, Clone, Copy)]
pub(super) struct Surface {
    pub size: Vec2,
    pub pixels_per_point: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Surface { size: DESIGN, pixels_per_point: 1.0 })
        .add_systems(PreUpdate, (apply.run_if(resource_changed::<Settings>), scale));
}

fn apply(
    settings: Res<Settings>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    (mut options, mut palette): (ResMut<DrawOptions>, ResMut<Palette>),
) {
    let software = adapter.is_some_and(|info| info.device_type == wgpu::DeviceType::Cpu);
    options.high_quality =
        settings.quality == Quality::High || settings.quality == Quality::Auto && !software;
    options.flashes = settings.flashes;
    *palette = if settings.color_blind { Palette::color_blind() } else { Palette::default() };
    window.present_mode =
        if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    window.mode = match settings.fullscreen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
}

fn scale(
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut contexts: Query<&mut EguiContextSettings>,
    (mut surface, mut overlay_scale): (ResMut<Surface>, ResMut<UiScale>),
) {
    // Below 0.8, text would be too small to read.
    let fit = (window.size() / DESIGN).min_element().max(0.8);
    let pixels_per_point = fit * settings.ui_scale as f32 / 100.0;
    *surface = Surface { size: window.size() / pixels_per_point, pixels_per_point };
    contexts.iter_mut().for_each(|mut context| context.scale_factor = pixels_per_point);
    if overlay_scale.0 != pixels_per_point {
        overlay_scale.0 = pixels_per_point;
    }
}
