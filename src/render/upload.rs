//! Copying rows and density images to the adapter, into memory that is kept from frame to frame.

use bevy::{
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};

use super::{budget::MOST_INSTANCES, pipeline::LayerPipeline};
use crate::bullets::{Bullet, CommonColumns, Revision, Strategy, parallel};

/// The columns that the shader reads, as fields of a `Bullet`, in two buffers: those that a sweep
/// writes, and those that it does not.
const PARTS: [&[usize]; 2] = [&[0, 1], &[2, 3, 4, 5, 7]];
/// Bytes in one piece of parallel copying.
const PIECE: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Uploader<'a> {
    pub device: &'a RenderDevice,
    pub queue: &'a RenderQueue,
    pub strategy: Strategy,
}

/// Instances, as columns. In each buffer, they lie end to end.
#[derive(Default)]
pub(super) struct GpuRows {
    buffers: [Option<Buffer>; 2],
    pub len: usize,
    /// The table's, if these are all of its rows.
    revision: Option<Revision>,
}

impl GpuRows {
    /// Copies the columns that have changed, as they are. Returns the bytes that it copied.
    pub fn write_columns(
        &mut self,
        to: Uploader,
        rows: CommonColumns,
        revision: Revision,
    ) -> usize {
        let outdated = match self.revision.replace(revision) {
            Some(held) if held == revision => return 0,
            Some(held) if held.edits == revision.edits => 1,
            _ => PARTS.len(),
        };
        let (columns, threads) = (
            rows.words().map(bytemuck::cast_slice::<_, u8>),
            to.strategy.threads_for(rows.x.len()),
        );
        self.write(to, rows.x.len().min(MOST_INSTANCES), outdated, |field, out| {
            let pieces = out.chunks_mut(PIECE).zip(columns[field].chunks(PIECE));
            parallel::for_each(threads, pieces, |(out, piece)| {
                out.copy_from_slice(&piece[..out.len()])
            });
        })
    }

    /// Copies rows that were picked out. Returns the bytes that it copied.
    pub fn write_lists<'a>(
        &mut self,
        to: Uploader,
        lists: impl Iterator<Item = &'a [Bullet]> + Clone,
    ) -> usize {
        self.revision = None;
        let len = lists.clone().map(<[_]>::len).sum::<usize>().min(MOST_INSTANCES);
        self.write(to, len, PARTS.len(), |field, out| {
            let mut cells = out.as_chunks_mut::<4>().0.iter_mut();
            for list in lists.clone().map(bytemuck::cast_slice::<_, [[u8; 4]; 8]>) {
                list.iter().zip(&mut cells).for_each(|(row, cell)| *cell = row[field]);
            }
        })
    }

    /// `fill` writes one column, straight into the memory that the adapter copies from.
    fn write(
        &mut self,
        to: Uploader,
        len: usize,
        parts: usize,
        fill: impl Fn(usize, &mut [u8]),
    ) -> usize {
        self.len = len;
        let mut written = 0;
        for (buffer, fields) in self.buffers.iter_mut().zip(PARTS).take(parts) {
            let Some(size) = BufferSize::new((4 * len * fields.len()) as u64) else { continue };
            buffer.take_if(|buffer| buffer.size() < size.get());
            let buffer = buffer.get_or_insert_with(|| {
                to.device.create_buffer(&BufferDescriptor {
                    label: Some("layer columns"),
                    size: (4 * (len + len / 4).clamp(1_024, MOST_INSTANCES) * fields.len()) as u64,
                    usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
                    mapped_at_creation: false,
                })
            });
            if let Some(mut staging) = to.queue.write_buffer_with(buffer, 0, size) {
                staging.chunks_mut(4 * len).zip(fields).for_each(|(out, &field)| fill(field, out));
                written += size.get() as usize;
            }
        }
        written
    }

    /// In the order of the shader's `Row`. There must be at least one row.
    pub fn columns(&self) -> impl Iterator<Item = BufferSlice<'_>> {
        let bytes = 4 * self.len as u64;
        self.buffers.iter().flatten().zip(PARTS).flat_map(move |(buffer, fields)| {
            (0..fields.len() as u64).map(move |nth| buffer.slice(nth * bytes..(nth + 1) * bytes))
        })
    }
}

pub(super) struct GpuDensity {
    texture: Texture,
    pub binding: BindGroup,
}

impl GpuDensity {
    /// Returns the bytes that it copied.
    pub fn write(
        held: &mut Option<Self>,
        (to, pipeline): (Uploader, &LayerPipeline),
        size: UVec2,
        texels: &[u32],
    ) -> usize {
        let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        held.take_if(|held| held.texture.size() != extent);
        let Self { texture, .. } =
            held.get_or_insert_with(|| Self::new(to.device, pipeline, extent));
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(4 * size.x), ..default() };
        to.queue.write_texture(
            texture.as_image_copy(),
            bytemuck::cast_slice(texels),
            layout,
            extent,
        );
        size_of_val(texels)
    }

    fn new(device: &RenderDevice, pipeline: &LayerPipeline, size: Extent3d) -> Self {
        let texture = device.create_texture(&TextureDescriptor {
            label: Some("layer density"),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: TextureFormat::Rgba8Unorm,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&default());
        let entries = BindGroupEntries::with_indices(((1, &view), (2, &pipeline.smooth)));
        let binding = device.create_bind_group("layer density", &pipeline.density_layout, &entries);
        Self { texture, binding }
    }
}
