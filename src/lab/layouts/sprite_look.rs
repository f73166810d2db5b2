//! The texture and colours of the `sprites` layout.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::render::Palette;

const TEXTURE_PIXELS: u32 = 32;

/// One texture for all, so that Bevy can draw them in one batch.
#[derive(Resource, Clone, Default)]
pub(crate) struct SpriteLook {
    pub image: Handle<Image>,
    pub palette: Palette,
}

pub(crate) fn paint_texture(mut look: ResMut<SpriteLook>, mut images: ResMut<Assets<Image>>) {
    let texel = |index: u32| {
        let cell = UVec2::new(index % TEXTURE_PIXELS, index / TEXTURE_PIXELS).as_vec2();
        let depth = ((cell + 0.5) / TEXTURE_PIXELS as f32 * 2.0 - 1.0).length();
        [255, 255, 255, ((1.0 - depth) * 3.0 * 255.0) as u8]
    };
    look.image = images.add(Image::new(
        Extent3d { width: TEXTURE_PIXELS, height: TEXTURE_PIXELS, depth_or_array_layers: 1 },
        TextureDimension::D2,
        (0..TEXTURE_PIXELS * TEXTURE_PIXELS).flat_map(texel).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    ));
}
