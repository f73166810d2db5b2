//! What can be measured here, and how.

use std::time::Duration;

use bevy::render::{render_resource::Maintain, renderer::RenderDevice};

/// What may be allocated, where the system does not tell how much is free.
pub(crate) const ASSUMED_FREE_BYTES: Option<u64> = None;

/// The least time that the clock can tell from none, where that is long enough to matter.
pub(crate) fn clock_step() -> Duration {
    Duration::ZERO
}

/// Returns when all that was submitted has been drawn.
pub(crate) fn wait_for_adapter(device: &RenderDevice) {
    device.poll(Maintain::Wait);
}
