//! What the shader is told once for each draw call.

use bevy::{
    math::DMat4,
    prelude::*,
    render::{render_resource::*, renderer::RenderDevice},
};
use bytemuck::{Pod, Zeroable};

use super::{BulletView, DrawOptions, Palette, pipeline::LayerPipeline, upload::GpuRows};
use crate::bullets::{Layer, TickClock, Tint};

/// The shader's `Frame`, which explains the fields.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FrameUniform {
    clip_from_world: [f32; 16],
    palette: [[f32; 4]; Tint::ALL.len()],
    density_rect: [f32; 4],
    units_per_pixel: f32,
    flashes: f32,
    glow: f32,
    z: f32,
    rewind: f32,
    opacity: f32,
    hollows: f32,
    position_scale: f32,
    velocity_scale: f32,
    padding: [f32; 3],
}

impl FrameUniform {
    pub fn new(view: &BulletView, layer: &Layer, main: &World) -> Self {
        let (options, clock) = (main.resource::<DrawOptions>(), main.resource::<TickClock>());
        Self {
            palette: main.resource::<Palette>().linear(),
            flashes: f32::from(u8::from(options.flashes)),
            glow: if options.high_quality { 1.0 } else { 0.3 },
            hollows: f32::from(u8::from(options.hollow_highlights)),
            z: layer.z,
            rewind: if layer.has_moved { 1.0 - clock.blend() } else { 0.0 },
            opacity: layer.opacity.clamp(0.0, 1.0),
            ..Self::plain(view)
        }
    }

    pub fn plain(view: &BulletView) -> Self {
        Self {
            clip_from_world: view.clip_from_world.to_cols_array(),
            units_per_pixel: view.units_per_pixel,
            opacity: 1.0,
            ..Self::zeroed()
        }
    }

    pub fn with_density(self, Rect { min, max }: Rect) -> Self {
        Self { density_rect: [min.x, min.y, max.x, max.y], ..self }
    }

    /// Packed positions are measured from an origin near the view.
    pub fn with_rows(self, rows: &GpuRows) -> Self {
        let [position_scale, velocity_scale] = rows.packing.scales(rows.format);
        let clip_from_world = Mat4::from_cols_array(&self.clip_from_world).as_dmat4()
            * DMat4::from_translation(rows.packing.origin.extend(0.0).as_dvec3());
        let clip_from_world = clip_from_world.as_mat4().to_cols_array();
        Self { clip_from_world, position_scale, velocity_scale, ..self }
    }

    pub fn bind(&self, device: &RenderDevice, pipeline: &LayerPipeline) -> (Buffer, BindGroup) {
        let buffer = device.create_buffer_with_data(&BufferInitDescriptor {
            label: Some("layer frame"),
            contents: bytemuck::bytes_of(self),
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
        });
        let entries = BindGroupEntries::single(buffer.as_entire_binding());
        let binding = device.create_bind_group("layer frame", &pipeline.frame_layout, &entries);
        (buffer, binding)
    }
}
