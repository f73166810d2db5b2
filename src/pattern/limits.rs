//! The bounds that keep any file from hanging a frame or exhausting memory or the stack.

/// The size of a pattern file, in bytes.
pub(crate) const MAX_FILE_BYTES: usize = 2 << 20;

/// Elements inside one another. The compiler recurses this deep.
pub(crate) const MAX_XML_DEPTH: usize = 200;

/// Attributes on one element. The XML parser compares every pair of them.
pub(crate) const MAX_ATTRIBUTES: usize = 64;

/// Brackets inside one another in an expression.
pub(crate) const MAX_EXPRESSION_DEPTH: usize = 64;

/// `<param>` elements in one reference.
pub(crate) const MAX_PARAMETERS: usize = 32;

/// Actions whose label starts with `top`.
pub(crate) const MAX_TOP_ACTIONS: usize = 256;

/// References and repeats that one action has entered and not yet left. Tail calls do not count.
pub(crate) const MAX_CALL_DEPTH: usize = 2048;

/// The work of one script in one tick: a unit for each instruction and each term of an expression.
pub(crate) const MAX_WORK_PER_SCRIPT: u32 = 500_000;

/// The work of all scripts together in one tick, for the host to hand out as its allowance.
pub(crate) const MAX_WORK_PER_TICK: u32 = 2_000_000;

/// Bullets that run a script at one time. Past it, a new bullet flies straight on without one.
pub(crate) const MAX_SCRIPTS: usize = 300_000;

/// Bullets alive at once, the pieces of lasers included. Past it, a shot or a laser is reported.
/// It is refused only if the host has given the table this limit too.
pub(crate) const MAX_BULLETS: usize = 1_000_000;

/// Straight lasers that are warning, and curved ones, at one time. Past it, a laser is a plain bullet.
pub(crate) const MAX_LASERS: usize = 1_000;

/// The largest value that an expression, a speed or a drift can take. It is far enough below
/// `f32::MAX` that a position which moves this fast stays finite.
pub(crate) const MAX_MAGNITUDE: f64 = 1e12;

/// Warnings kept for one file.
pub(crate) const MAX_WARNINGS: usize = 20;
