//! The render world's side of the layers: what the adapter holds of each, and this frame's calls.

use bevy::{
    platform::{collections::HashMap, time::Instant},
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, RenderSet,
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
};

use super::{
    BulletView, Layers,
    batch::{Batch, BatchKey},
    cull::{PIECE, pieces},
    layers::Upload,
    pack::{Packing, Piece},
    pen::Stroke,
    pipeline::{Brush, LayerPipeline},
    sheet::GpuSheet,
    uniform::FrameUniform,
    upload::{GpuDensity, GpuRows, Uploader},
};
use crate::bullets::{Blend, CommonColumns, Layer, TickClock, tables};

const QUAD: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .add_systems(ExtractSchedule, (take_batches, take_strokes).chain())
        .add_systems(Render, prepare_calls.in_set(RenderSet::PrepareResources));
}

#[derive(Default)]
pub(super) struct GpuBatch {
    pub rows: GpuRows,
    pub density: Option<GpuDensity>,
    pub sheet: Option<GpuSheet>,
    /// Whether the table has its own image. If so, nothing is drawn until its `sheet` is bound.
    pub has_own_art: bool,
    /// The table's revision, if `rows` are all of its rows.
    revision: Option<u64>,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Batch(BatchKey),
    Strokes(usize),
}

pub(super) struct DrawCall {
    /// The main world's `BulletCamera`.
    pub camera: Entity,
    pub source: Source,
    pub z: f32,
    pub brush: Brush,
    pub blend: Blend,
    /// The box to draw in, as shares of the viewport from its top left.
    pub clip: Option<Rect>,
    frame: FrameUniform,
}

#[derive(Resource)]
pub(super) struct GpuLayers {
    pub batches: HashMap<BatchKey, GpuBatch>,
    pub strokes: Vec<RawBufferVec<Stroke>>,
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
        Self {
            batches: default(),
            strokes: Vec::new(),
            calls: Vec::new(),
            frames: Vec::new(),
            quad,
        }
    }
}

/// Extraction stalls both worlds, but only here can a column go straight to the adapter. Handing it
/// to the render world would take a second copy.
fn take_batches(
    mut main: ResMut<MainWorld>,
    mut gpu: ResMut<GpuLayers>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    pipeline: Res<LayerPipeline>,
) {
    let (GpuLayers { batches, calls, .. }, started) = (&mut *gpu, Instant::now());
    main.resource_scope(|main, mut layers: Mut<Layers>| {
        layers.batches.retain(|batch| batch.is_in_use);
        batches.retain(|key, _| layers.batches.iter().any(|batch| batch.key == *key));
        calls.clear();
        let (to, mut bytes) =
            (Uploader { device: &device, queue: &queue, strategy: *main.resource() }, 0);
        for batch in &mut layers.batches {
            let held = batches.entry(batch.key).or_default();
            let table = tables(main).find(|table| table.row_type() == batch.key.table);
            let table = table.map(|it| (it.common_columns(), it.revision()));
            bytes += held.upload(batch, table, main.resource::<TickClock>().now(), to, &pipeline);
            held.sheet = batch.layer.sheet.and_then(|sheet| GpuSheet::new(sheet, main));
            held.has_own_art = batch.layer.sheet.is_some();
            calls.extend(calls_of(batch, held, main));
        }
        layers.stats.upload = Upload { bytes, time: started.elapsed() };
    });
}

impl GpuBatch {
    /// Uploads what has changed in the batch, or in its table's columns, and returns the bytes.
    pub fn upload(
        &mut self,
        batch: &mut Batch,
        table: Option<(CommonColumns, u64)>,
        now: u32,
        to: Uploader,
        pipeline: &LayerPipeline,
    ) -> usize {
        let (whole, is_refilled) =
            (table.filter(|_| batch.is_whole), std::mem::take(&mut batch.is_refilled));
        let packing = Packing::new(&batch.view, batch.covered(), batch.layer.sheet, now);
        let revision = whole.map(|it| it.1);
        let has_changed = std::mem::replace(&mut self.revision, revision) != revision
            || is_refilled && whole.is_none();
        let mut bytes = 0;
        if has_changed || !self.rows.packing.serves(&packing, &batch.view) {
            let pieces: Vec<_> = match whole {
                Some((columns, _)) => pieces(&columns).map(|it| Piece::Columns(it.1)).collect(),
                None => {
                    batch.instances().flat_map(|it| it.chunks(PIECE)).map(Piece::List).collect()
                }
            };
            bytes += self.rows.write(to, &pieces, packing);
            batch.take_count(self.rows.survey.in_view);
        }
        if batch.census().in_density == 0 {
            self.density = None;
        } else if is_refilled {
            bytes +=
                GpuDensity::write(&mut self.density, to, pipeline, batch.grid.size, &batch.image);
        }
        bytes
    }
}

/// A batch's draw calls: the density image, and then the instances over it.
fn calls_of(
    batch: &Batch,
    held: &GpuBatch,
    main: &World,
) -> impl Iterator<Item = DrawCall> + use<> {
    let Batch { key, layer: Layer { z, blend, sheet, .. }, view, .. } = *batch;
    let frame = FrameUniform::new(&view, &batch.layer, main);
    let (source, clip) = (Source::Batch(key), view.scissor());
    let brush = if sheet.is_some() { Brush::Sprite } else { Brush::Bullet };
    let density =
        held.density.as_ref().map(|_| (Brush::Density, frame.with_density(batch.grid.rect())));
    let rows = (held.rows.len > 0).then(|| (brush(held.rows.format), frame.with_rows(&held.rows)));
    let call =
        move |(brush, frame)| DrawCall { camera: key.camera, source, z, brush, blend, clip, frame };
    density.into_iter().chain(rows).map(call)
}

/// Swaps the lists of strokes between the worlds, so none is cloned and the old ones are reused.
fn take_strokes(mut main: ResMut<MainWorld>, mut gpu: ResMut<GpuLayers>) {
    let (GpuLayers { strokes, calls, .. }, mut views) =
        (&mut *gpu, main.query::<(Entity, &BulletView)>());
    main.resource_scope(|main, mut layers: Mut<Layers>| {
        strokes.resize_with(layers.strokes.len(), || RawBufferVec::new(BufferUsages::VERTEX));
        for (index, (list, held)) in layers.strokes.iter_mut().zip(strokes).enumerate() {
            std::mem::swap(&mut list.strokes, held.values_mut());
            let layer = Layer { z: list.z, ..Layer::bullets() };
            for (camera, view) in
                views.iter(main).filter(|(_, view)| view.is_active && !held.is_empty())
            {
                calls.push(DrawCall {
                    camera,
                    source: Source::Strokes(index),
                    z: layer.z,
                    brush: Brush::Stroke,
                    blend: layer.blend,
                    clip: view.scissor(),
                    frame: FrameUniform::new(view, &layer, main),
                });
            }
        }
    });
}

fn prepare_calls(
    mut gpu: ResMut<GpuLayers>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    pipeline: Res<LayerPipeline>,
    images: Res<RenderAssets<GpuImage>>,
) {
    let GpuLayers { batches, strokes, calls, frames, .. } = &mut *gpu;
    for (index, call) in calls.iter().enumerate() {
        match frames.get(index) {
            Some((buffer, _)) => queue.write_buffer(buffer, 0, bytemuck::bytes_of(&call.frame)),
            None => frames.push(call.frame.bind(&device, &pipeline)),
        }
    }
    let most = (device.limits().max_buffer_size / size_of::<Stroke>() as u64) as usize;
    for list in strokes {
        list.truncate(most);
        // `RawBufferVec` would grow to the exact size, and so reallocate in every frame of growth.
        list.reserve(list.len().next_power_of_two().min(most), &device);
        list.write_buffer(&device, &queue);
    }
    for sheet in batches.values_mut().filter_map(|batch| batch.sheet.as_mut()) {
        sheet.bind(&device, &pipeline, &images);
    }
}
