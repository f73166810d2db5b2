//! The memory that rows are packed into, and that the adapter copies them from.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};

/// wgpu's allocator keeps memory for an upload of up to about this size. For a larger one it asks the
/// system afresh in every frame, and the page faults cost more than the packing.
const KEPT_BY_WGPU: u64 = 8 << 20;

/// Large buffers that the adapter has finished with, and that are mapped again.
#[derive(Default)]
pub(super) struct Staging(Arc<Mutex<Vec<Buffer>>>);

impl Staging {
    /// Has `fill` write the first `size` bytes of `target`.
    pub fn write(
        &self,
        device: &RenderDevice,
        queue: &RenderQueue,
        target: &Buffer,
        size: BufferSize,
        fill: impl FnOnce(&mut [u8]),
    ) {
        let spare = {
            let spares = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
            spares.retain(|it| size.get() > KEPT_BY_WGPU && it.size() == target.size());
            spares.pop()
        };
        if size.get() <= KEPT_BY_WGPU {
            return queue.write_buffer_with(target, 0, size).map_or((), |mut it| fill(&mut it));
        }
        let buffer = spare.unwrap_or_else(|| {
            device.create_buffer(&BufferDescriptor {
                label: Some("layer staging"),
                size: target.size(),
                usage: BufferUsages::MAP_WRITE | BufferUsages::COPY_SRC,
                mapped_at_creation: true,
            })
        });
        fill(&mut buffer.slice(..size.get()).get_mapped_range_mut());
        buffer.unmap();
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_buffer_to_buffer(&buffer, 0, target, 0, size.get());
        queue.submit([encoder.finish()]);
        let (spares, mapped) = (Arc::downgrade(&self.0), buffer.clone());
        buffer.slice(..).map_async(MapMode::Write, move |result| {
            if let (Ok(()), Some(spares)) = (result, spares.upgrade()) {
                spares.lock().unwrap_or_else(PoisonError::into_inner).push(mapped);
            }
        });
    }
}
