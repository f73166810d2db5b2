/// Nodes from one bullet to the next: 64 bullets share a 4 KiB page.
pub const PACKED: u32 = 1;

/// A page and a line. With a page exactly, all of the bullets would
/// compete for one set of the cache, which is another effect.
pub const ONE_A_PAGE: u32 = 4096 / 64 + 1;
