//! Puts the settings into effect on the renderer.

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};

use crate::{
    render::{DrawOptions, Palette},
    storage::{Quality, Settings},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, apply.run_if(resource_changed::<Settings>));
}

fn apply(
    settings: Res<Settings>,
    adapter: Option<Res<RenderAdapterInfo>>,
    (mut options, mut palette): (ResMut<DrawOptions>, ResMut<Palette>),
) {
    let software = adapter.is_some_and(|info| info.device_type == wgpu::DeviceType::Cpu);
    options.high_quality =
        settings.quality == Quality::High || settings.quality == Quality::Auto && !software;
    options.flashes = settings.flashes;
    *palette = if settings.color_blind { Palette::color_blind() } else { Palette::default() };
}
