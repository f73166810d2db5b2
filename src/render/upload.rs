//! Copying rows and density images to the adapter, into memory that is kept from frame to frame.

use std::sync::{Mutex, PoisonError};

use bevy::{
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};

use super::{
    budget::MOST_INSTANCES,
    pack::{Format, Packing, Piece, Survey},
    pipeline::LayerPipeline,
    staging::Staging,
};
use crate::bullets::{Strategy, parallel};

#[derive(Clone, Copy)]
pub(super) struct Uploader<'a> {
    pub device: &'a RenderDevice,
    pub queue: &'a RenderQueue,
    pub strategy: Strategy,
}

/// Packed instances on the adapter.
#[derive(Default)]
pub(super) struct GpuRows {
    buffer: Option<Buffer>,
    staging: Staging,
    pub len: usize,
    pub format: Format,
    pub packing: Packing,
    /// Rows seldom change in kind, so the next are tried in the format that these needed.
    pub survey: Survey,
}

impl GpuRows {
    /// Returns the bytes that it uploaded.
    pub fn write(&mut self, to: Uploader, pieces: &[Piece], packing: Packing) -> usize {
        self.len = pieces.iter().map(Piece::len).sum::<usize>().min(MOST_INSTANCES);
        self.packing = packing;
        let mut bytes = 0;
        loop {
            self.format = self.survey.needs;
            bytes += self.len * self.format.bytes();
            self.pack(to, pieces);
            if self.survey.needs <= self.format {
                return bytes;
            }
        }
    }

    /// Packs the rows straight into the memory that the adapter copies from.
    fn pack(&mut self, to: Uploader, pieces: &[Piece]) {
        let (len, format, packing) = (self.len, self.format, self.packing);
        let Some(size) = BufferSize::new((len * format.bytes()) as u64) else { return };
        self.buffer.take_if(|buffer| buffer.size() < size.get());
        let buffer = self.buffer.get_or_insert_with(|| {
            to.device.create_buffer(&BufferDescriptor {
                label: Some("layer rows"),
                size: ((len + len / 4).clamp(1_024, MOST_INSTANCES) * format.bytes()) as u64,
                usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let survey = Mutex::new(Survey::default());
        self.staging.write(to.device, to.queue, buffer, size, |mut rest| {
            let work = Vec::from_iter(pieces.iter().map(|&piece| {
                let bytes = rest.len().min(piece.len() * format.bytes());
                (piece, rest.split_off_mut(..bytes).unwrap_or_default())
            }));
            // The sweep and the cleanup end on the last rows, so those are still in the cache.
            parallel::for_each(
                to.strategy.threads_for(len),
                work.into_iter().rev(),
                |(piece, out)| {
                    let found = packing.pack(format, piece, out, to.strategy.kernel);
                    let all = &mut *survey.lock().unwrap_or_else(PoisonError::into_inner);
                    (all.needs, all.in_view) =
                        (all.needs.max(found.needs), all.in_view + found.in_view);
                },
            );
        });
        self.survey = survey.into_inner().unwrap_or_else(PoisonError::into_inner);
    }

    /// `None` until a row has been written.
    pub fn slice(&self) -> Option<BufferSlice<'_>> {
        Some(self.buffer.as_ref()?.slice(..))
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
