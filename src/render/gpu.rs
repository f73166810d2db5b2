//! The render world's side of the layers: the quad, and a persistent instance buffer for each.

use bevy::{
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderSet,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};
use bytemuck::{Pod, Zeroable};

use super::{DrawOptions, Layers, Palette, View, instance::Instance, pipeline::LayerPipeline};
use crate::bullets::Tint;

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
    padding: f32,
}

impl FrameUniform {
    pub fn new(view: &View, palette: &Palette, options: DrawOptions) -> Self {
        Self {
            clip_from_world: view.clip_from_world.to_cols_array(),
            palette: palette.linear(),
            units_per_pixel: view.units_per_pixel,
            flashes: f32::from(u8::from(options.flashes)),
            glow: if options.high_quality { 1.0 } else { 0.3 },
            padding: 0.0,
        }
    }
}

pub(super) struct GpuLayer {
    pub z: f32,
    pub strokes: bool,
    pub instances: RawBufferVec<Instance>,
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
    /// The main world's `BulletCamera`.
    pub camera: Option<Entity>,
    /// `DrawOptions::clip`, as shares of the viewport from its top left.
    pub clip: Option<Rect>,
    pub quad: Buffer,
    pub frame_buffer: Buffer,
    pub frame_binding: BindGroup,
    frame: FrameUniform,
}

impl FromWorld for GpuLayers {
    fn from_world(world: &mut World) -> Self {
        let device = world.resource::<RenderDevice>();
        let buffer = |label: &str, contents: &[u8], usage: BufferUsages| {
            let descriptor = BufferInitDescriptor { label: Some(label), contents, usage };
            device.create_buffer_with_data(&descriptor)
        };
        let frame = FrameUniform::zeroed();
        let quad = buffer("layer quad", bytemuck::bytes_of(&QUAD), BufferUsages::VERTEX);
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let frame_buffer = buffer("layer frame", bytemuck::bytes_of(&frame), usage);
        let frame_binding = device.create_bind_group(
            "layer frame",
            &world.resource::<LayerPipeline>().frame_layout,
            &BindGroupEntries::single(frame_buffer.as_entire_binding()),
        );
        Self {
            layers: default(),
            camera: None,
            clip: None,
            quad,
            frame_buffer,
            frame_binding,
            frame,
        }
    }
}

/// Extraction stalls both worlds, so it only trades lists: the old ones go back to be refilled.
fn take_layers(mut main: ResMut<MainWorld>, mut gpu: ResMut<GpuLayers>) {
    let view = main.resource::<View>();
    gpu.camera = view.camera;
    gpu.clip = main.resource::<DrawOptions>().clip.map(|clip| {
        let [min, max] = [clip.min, clip.max].map(|corner| {
            let projected = view.clip_from_world.project_point3(corner.extend(0.0)).truncate();
            (projected * Vec2::new(0.5, -0.5) + 0.5).clamp(Vec2::ZERO, Vec2::ONE)
        });
        Rect::from_corners(min, max)
    });
    gpu.frame = FrameUniform::new(view, main.resource(), *main.resource());
    for (index, batch) in main.resource_mut::<Layers>().batches.iter_mut().enumerate() {
        if index == gpu.layers.len() {
            let instances = RawBufferVec::new(BufferUsages::VERTEX);
            gpu.layers.push(GpuLayer { z: batch.z, strokes: batch.strokes, instances });
        }
        std::mem::swap(&mut batch.instances, gpu.layers[index].instances.values_mut());
    }
}

pub(super) fn upload_layers(
    mut gpu: ResMut<GpuLayers>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    queue.write_buffer(&gpu.frame_buffer, 0, bytemuck::bytes_of(&gpu.frame));
    gpu.layers.iter_mut().for_each(|layer| upload(&mut layer.instances, &device, &queue));
}
