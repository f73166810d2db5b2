//! The render world's side of the layers: the quad, and a persistent instance buffer for each.

use bevy::{
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderSet,
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
};
use bytemuck::{Pod, Zeroable};

use super::{
    BulletView, DrawOptions, Layers, Palette,
    instance::Instance,
    layers::Source,
    pipeline::{Brush, LayerPipeline},
    sheet::GpuSheet,
};
use crate::bullets::{Blend, Tint};

const QUAD: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .add_systems(ExtractSchedule, take_layers)
        .add_systems(Render, upload_layers.in_set(RenderSet::PrepareResources));
}

/// The shader's `Frame`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FrameUniform {
    clip_from_world: [f32; 16],
    palette: [[f32; 4]; Tint::ALL.len()],
    units_per_pixel: f32,
    flashes: f32,
    glow: f32,
    z: f32,
}

impl FrameUniform {
    pub fn new(view: &BulletView, palette: &Palette, options: DrawOptions, z: f32) -> Self {
        Self {
            clip_from_world: view.clip_from_world.to_cols_array(),
            palette: palette.linear(),
            units_per_pixel: view.units_per_pixel,
            flashes: f32::from(u8::from(options.flashes)),
            glow: if options.high_quality { 1.0 } else { 0.3 },
            z,
        }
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

pub(super) struct GpuLayer {
    pub instances: RawBufferVec<Instance>,
    pub sheet: Option<GpuSheet>,
}

/// One layer, as one camera sees it.
pub(super) struct DrawCall {
    /// The main world's `BulletCamera`.
    pub camera: Entity,
    pub layer: usize,
    pub z: f32,
    pub brush: Brush,
    pub blend: Blend,
    /// `DrawOptions::clip`, as shares of the viewport from its top left.
    pub clip: Option<Rect>,
    frame: FrameUniform,
}

pub(super) fn upload(
    instances: &mut RawBufferVec<Instance>,
    device: &RenderDevice,
    queue: &RenderQueue,
) {
    let most = (device.limits().max_buffer_size / size_of::<Instance>() as u64) as usize;
    instances.truncate(most);
    // Left to itself it grows to the exact size, and so in every frame of a growing storm.
    instances.reserve(instances.len().next_power_of_two().min(most), device);
    instances.write_buffer(device, queue);
}

#[derive(Resource)]
pub(super) struct GpuLayers {
    pub layers: Vec<GpuLayer>,
    pub calls: Vec<DrawCall>,
    /// The uniform of each call.
    pub frames: Vec<(Buffer, BindGroup)>,
    pub quad: Buffer,
}

impl FromWorld for GpuLayers {
    fn from_world(world: &mut World) -> Self {
        let quad =
            world.resource::<RenderDevice>().create_buffer_with_data(&BufferInitDescriptor {
                label: Some("layer quad"),
                contents: bytemuck::bytes_of(&QUAD),
                usage: BufferUsages::VERTEX,
            });
        Self { layers: Vec::new(), calls: Vec::new(), frames: Vec::new(), quad }
    }
}

/// Extraction stalls both worlds, so it only trades lists: the old ones go back to be refilled.
fn take_layers(mut main: ResMut<MainWorld>, mut gpu: ResMut<GpuLayers>) {
    let mut views = main.query::<(Entity, &BulletView)>();
    main.resource_scope(|main, mut layers: Mut<Layers>| {
        let (palette, options) = (main.resource(), *main.resource::<DrawOptions>());
        let GpuLayers { layers: uploaded, calls, .. } = &mut *gpu;
        let empty = || GpuLayer { instances: RawBufferVec::new(BufferUsages::VERTEX), sheet: None };
        uploaded.resize_with(layers.batches.len(), empty);
        calls.clear();
        for (index, (batch, uploaded)) in layers.batches.iter_mut().zip(uploaded).enumerate() {
            std::mem::swap(&mut batch.instances, uploaded.instances.values_mut());
            uploaded.sheet =
                batch.layer.sheet.and_then(|it| GpuSheet::new(it, main.get_resource()));
            let (brush, only) = match (batch.source, batch.layer.sheet) {
                (Source::Strokes { .. }, _) => (Brush::Stroke, None),
                (Source::Rows { camera, .. }, None) => (Brush::Bullet, Some(camera)),
                (Source::Rows { camera, .. }, Some(_)) => (Brush::Sprite, Some(camera)),
            };
            let (z, blend) = (batch.layer.z, batch.layer.blend);
            for (camera, view) in views.iter(main) {
                if view.is_active && only.is_none_or(|only| only == camera) {
                    let frame = FrameUniform::new(view, palette, options, z);
                    let clip = options.clip.map(|clip| on_screen(clip, view));
                    calls.push(DrawCall { camera, layer: index, z, brush, blend, clip, frame });
                }
            }
        }
    });
}

fn on_screen(Rect { min, max }: Rect, view: &BulletView) -> Rect {
    let corners = [min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)].map(|corner| {
        let projected = view.clip_from_world.project_point3(corner.extend(0.0)).truncate();
        (projected * Vec2::new(0.5, -0.5) + 0.5).clamp(Vec2::ZERO, Vec2::ONE)
    });
    corners.into_iter().fold(Rect::EMPTY, |rect, corner| rect.union_point(corner))
}

fn upload_layers(
    mut gpu: ResMut<GpuLayers>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    (pipeline, images): (Res<LayerPipeline>, Res<RenderAssets<GpuImage>>),
) {
    let GpuLayers { layers, calls, frames, .. } = &mut *gpu;
    for (index, call) in calls.iter().enumerate() {
        match frames.get(index) {
            Some((buffer, _)) => queue.write_buffer(buffer, 0, bytemuck::bytes_of(&call.frame)),
            None => frames.push(call.frame.bind(&device, &pipeline)),
        }
    }
    for layer in layers {
        upload(&mut layer.instances, &device, &queue);
        layer.sheet.iter_mut().for_each(|sheet| sheet.bind(&device, &pipeline, &images));
    }
}
