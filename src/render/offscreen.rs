//! Drawing with an adapter but no display.

use bevy::{
    gilrs::GilrsPlugin,
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        render_resource::{Extent3d, TextureDimension, TextureFormat, TextureUsages},
    },
    window::ExitCondition,
    winit::WinitPlugin,
};

use crate::platform::threads;

/// Bevy with no window. One `App::update` simulates a frame and then submits it.
pub(crate) fn engine() -> impl PluginGroup {
    let window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    threads::without_own_threads(DefaultPlugins.build())
        .set(window)
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>()
        .disable::<GilrsPlugin>()
}

/// An image for a camera to draw on.
pub(crate) fn target(world: &mut World, size: UVec2) -> Handle<Image> {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut image = Image::new_fill(size, TextureDimension::D2, &[0; 4], format, default());
    image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
    world.resource_mut::<Assets<Image>>().add(image)
}
