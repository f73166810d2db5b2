//! What can be measured here, and how.

use std::time::Duration;

use bevy::render::renderer::RenderDevice;

/// What may be allocated, where the system does not tell how much is free.
pub(crate) const ASSUMED_FREE_BYTES: Option<u64> = None;

/// Returns when all that was submitted has been drawn, where wgpu cannot wait for that.
pub(crate) const OWN_ADAPTER_WAIT: Option<fn(&RenderDevice)> = None;

/// The least time that the clock can tell from none, where that is long enough to matter.
pub(crate) fn clock_step() -> Duration {
    Duration::ZERO
}
