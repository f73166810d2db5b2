//! A table's own image and its cells, as the shader takes them.

use bevy::{
    prelude::*,
    render::{
        render_asset::RenderAssets, render_resource::*, renderer::RenderDevice, texture::GpuImage,
    },
};
use bytemuck::{Pod, Zeroable};

use super::{light::Art, pipeline::LayerPipeline};
use crate::bullets::Sheet;

/// A style names its cell in one byte.
const MOST_CELLS: usize = 256;

/// The shader's `Sheet`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SheetUniform {
    cells: [[u32; 4]; MOST_CELLS],
    last_cell: u32,
    turns: u32,
    padding: [u32; 2],
}

pub(super) struct GpuSheet {
    image: AssetId<Image>,
    uniform: SheetUniform,
    /// `None` until the image has loaded.
    pub binding: Option<BindGroup>,
}

/// `None` if the layout has not loaded.
fn cells(sheet: Sheet, main: &World) -> Option<&[URect]> {
    // This cell is larger than any image. Each reader of a cell clips it to the image.
    const WHOLE: &[URect] = &[URect { min: UVec2::ZERO, max: UVec2::MAX }];
    let Some(layout) = sheet.layout else { return Some(WHOLE) };
    let cells = &main.get_resource::<Assets<TextureAtlasLayout>>()?.get(layout)?.textures;
    Some(&cells[..cells.len().min(MOST_CELLS)])
}

/// The sheet's image and cells, or `None` unless the main world has the image's pixels.
pub(super) fn art(sheet: Sheet, main: &World) -> Option<Art<'_>> {
    let image = main.get_resource::<Assets<Image>>()?.get(sheet.image)?;
    Some(Art { image, cells: cells(sheet, main)? })
}

impl GpuSheet {
    /// `None` if the layout has no cells, or has not loaded.
    pub fn new(sheet: Sheet, main: &World) -> Option<Self> {
        let rects = cells(sheet, main)?;
        let mut cells = [[0; 4]; MOST_CELLS];
        for (cell, URect { min, max }) in cells.iter_mut().zip(rects) {
            *cell = [min.x, min.y, max.x, max.y];
        }
        let uniform = SheetUniform {
            cells,
            last_cell: rects.len().checked_sub(1)? as u32,
            turns: sheet.turns.into(),
            padding: [0; 2],
        };
        Some(Self { image: sheet.image, uniform, binding: None })
    }

    pub fn bind(
        &mut self,
        device: &RenderDevice,
        pipeline: &LayerPipeline,
        images: &RenderAssets<GpuImage>,
    ) {
        self.binding = images.get(self.image).map(|image| {
            let buffer = device.create_buffer_with_data(&BufferInitDescriptor {
                label: Some("layer sheet"),
                contents: bytemuck::bytes_of(&self.uniform),
                usage: BufferUsages::UNIFORM,
            });
            let entries = (buffer.as_entire_binding(), &image.texture_view, &image.sampler);
            let entries = BindGroupEntries::sequential(entries);
            device.create_bind_group("layer sheet", &pipeline.sheet_layout, &entries)
        });
    }
}
