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
/// Cells in one piece of parallel copying.
const PIECE: usize = 1 << 18;
/// Rows that are turned into columns together: few enough to stay in the nearest cache.
const TILE: usize = 256;

/// One field of one row.
type Cell = [u8; 4];
/// The number of a `Bullet`'s field, and the memory that its column goes to.
type OutColumn<'a> = (usize, &'a mut [Cell]);

#[derive(Clone, Copy)]
pub(super) struct Uploader<'a> {
    pub device: &'a RenderDevice,
    pub queue: &'a RenderQueue,
    pub strategy: Strategy,
}

/// Instances on the adapter, as columns. In each buffer, the columns lie end to end.
#[derive(Default)]
pub(super) struct GpuRows {
    buffers: [Option<Buffer>; 2],
    pub len: usize,
    /// The table's revision, if these are all of its rows.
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
        let columns = rows.words().map(bytemuck::cast_slice::<_, Cell>);
        let threads = to.strategy.threads_for(rows.x.len());
        self.write(to, rows.x.len(), outdated, |outs| {
            let pieces = outs
                .into_iter()
                .flat_map(|(field, out)| out.chunks_mut(PIECE).zip(columns[field].chunks(PIECE)));
            parallel::for_each(threads, pieces, |(out, piece)| {
                out.copy_from_slice(&piece[..out.len()])
            });
        })
    }

    /// Copies rows that were picked out, or that a rival layout holds. Returns the bytes that it copied.
    pub fn write_lists<'a>(
        &mut self,
        to: Uploader,
        lists: impl Iterator<Item = &'a [Bullet]> + Clone + Send,
    ) -> usize {
        self.revision = None;
        let len = lists.clone().map(<[_]>::len).sum();
        self.write(to, len, PARTS.len(), |outs| {
            transpose(lists, outs, to.strategy.threads_for(len))
        })
    }

    /// `fill` writes the columns straight into the memory that the adapter copies from.
    fn write(
        &mut self,
        to: Uploader,
        len: usize,
        parts: usize,
        fill: impl FnOnce(Vec<OutColumn>),
    ) -> usize {
        let len = len.min(MOST_INSTANCES);
        self.len = len;
        let mut stagings = Vec::new();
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
            stagings.extend(to.queue.write_buffer_with(buffer, 0, size).map(|it| (fields, it)));
        }
        let outs = stagings.iter_mut().flat_map(|(fields, staging)| {
            fields.iter().copied().zip(staging.as_chunks_mut().0.chunks_mut(len))
        });
        let outs: Vec<_> = outs.collect();
        let written = outs.len() * len * size_of::<Cell>();
        fill(outs);
        written
    }

    /// Each column's slice, in the order of the shader's `Row`. There must be at least one row.
    pub fn columns(&self) -> impl Iterator<Item = BufferSlice<'_>> {
        let bytes = 4 * self.len as u64;
        self.buffers.iter().flatten().zip(PARTS).flat_map(move |(buffer, fields)| {
            (0..fields.len() as u64).map(move |nth| buffer.slice(nth * bytes..(nth + 1) * bytes))
        })
    }
}

/// Fetches each row from memory once, and deals its fields out to the columns.
fn transpose<'a>(
    lists: impl Iterator<Item = &'a [Bullet]> + Send,
    mut outs: Vec<OutColumn>,
    threads: usize,
) {
    let pieces = lists.flat_map(|list| list.chunks(PIECE / 4)).map(move |rows| {
        let parts = outs.iter_mut().map(|(field, rest)| {
            let room = rows.len().min(rest.len());
            (*field, rest.split_off_mut(..room).unwrap_or_default())
        });
        (bytemuck::cast_slice::<_, [Cell; 8]>(rows), parts.collect::<Vec<_>>())
    });
    parallel::for_each(threads, pieces, |(rows, mut parts)| {
        for (first, tile) in (0..).step_by(TILE).zip(rows.chunks(TILE)) {
            for (field, out) in &mut parts {
                let cells = out.get_mut(first..).unwrap_or_default();
                cells.iter_mut().zip(tile).for_each(|(cell, row)| *cell = row[*field]);
            }
        }
    });
}

pub(super) struct GpuDensity {
    texture: Texture,
    pub binding: BindGroup,
}

impl GpuDensity {
    /// Returns the bytes that it copied.
    pub fn write(
        held: &mut Option<Self>,
        to: Uploader,
        pipeline: &LayerPipeline,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_any_length_become_the_same_columns_on_any_threads() {
        let row = |nth: u32| bytemuck::cast([0, 1, 2, 3, 4, 5, 6, 7].map(|field| 8 * nth + field));
        let rows: Vec<Bullet> = (0..150_000).map(row).collect();
        let ends = [0, 0, 1, 258, 140_000, 150_000];
        for (threads, room) in [(1, 150_000), (4, 150_000), (4, 139_999)] {
            let mut columns = [1, 7].map(|field| (field, vec![Cell::default(); room]));
            let outs = columns.iter_mut().map(|(field, it)| (*field, &mut it[..])).collect();
            transpose(ends.windows(2).map(|it| &rows[it[0]..it[1]]), outs, threads);
            for (field, column) in columns {
                let right = (0..room).map(|nth| ((8 * nth + field) as u32).to_ne_bytes());
                assert!(column.into_iter().eq(right), "field {field}, {threads} threads");
            }
        }
    }
}
