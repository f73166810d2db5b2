//! The inner loops. Each has a plain scalar form, which is the reference, and a vector form that
//! gives the same bits on whichever instruction set the processor has.

mod lanes;
mod motion;
mod scalar;
mod sparse;
#[cfg(test)]
mod tests;
mod vector;

#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

pub use self::motion::Motion;
pub(crate) use self::{
    motion::{Flags, Limits, one_sided},
    sparse::*,
};
use super::{BLOCK, Zone};

/// With this many rows between holes, copying the runs beats going through the mask.
const LONG_RUN: usize = 1_024;

/// An instruction set to run the kernels on. A vector variant proves that the processor has it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Scalar,
    /// Four lanes in plain Rust, which the compiler maps to what every such processor has.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    /// WebAssembly's 128-bit vectors.
    #[cfg(target_feature = "simd128")]
    Simd128(pulp::wasm::Simd128),
}

/// Evaluates `$vector`, compiled for the kernel's instruction set, or else `$scalar`.
macro_rules! dispatch {
    ($kernel:expr, |$simd:ident| $vector:expr, $scalar:expr) => {
        match $kernel {
            Kernel::Scalar => $scalar,
            Kernel::Portable => {
                let $simd = pulp::Scalar128b;
                $vector
            }
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2($simd) => $simd.vectorize(
                #[inline(always)]
                || $vector,
            ),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512($simd) => $simd.vectorize(
                #[inline(always)]
                || $vector,
            ),
            // NEON and SIMD128 are enabled for the whole program, so they need no `vectorize`.
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon($simd) => $vector,
            #[cfg(target_feature = "simd128")]
            Kernel::Simd128($simd) => $vector,
        }
    };
}

impl Kernel {
    /// Every kernel that this processor can run, narrowest first.
    pub fn available() -> Vec<Self> {
        Self::candidates().collect()
    }

    pub fn best() -> Self {
        Self::candidates().last().unwrap_or(Self::Portable)
    }

    fn candidates() -> impl Iterator<Item = Self> {
        let all = [
            Some(Self::Scalar),
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            V4::try_new().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Self::Neon),
            #[cfg(target_feature = "simd128")]
            pulp::wasm::Simd128::try_new().map(Self::Simd128),
        ];
        all.into_iter().flatten()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128(_) => "simd128",
        }
    }

    /// Runs ordinary code with this instruction set enabled. Mark `work` `#[inline(always)]`.
    #[inline]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self, |_simd| work(), work())
    }

    /// Moves each row, and writes one `Flags` for each block.
    pub fn advance(self, motion: Motion<'_>, limits: &Limits, flags: &mut [Flags]) {
        dispatch!(
            self,
            |simd| vector::advance(simd, motion, limits, flags),
            scalar::advance(motion, limits, flags)
        );
    }

    /// Writes the `Flags` that `advance` would have, for rows that have already moved.
    pub fn flag(self, motion: Motion<'_>, limits: &Limits, flags: &mut [Flags]) {
        self.vectorize(
            #[inline(always)]
            || scalar::flag(motion, limits, flags),
        );
    }

    /// Calls `found` with each block's number and the mask of its rows that lie in `zone`.
    pub fn select(self, x: &[f32], y: &[f32], zone: Zone, found: impl FnMut(usize, u64)) {
        // By value: through a reference, `found` would not be compiled for the kernel's vectors.
        dispatch!(
            self,
            |simd| vector::select(simd, x, y, zone, found),
            scalar::select(x, y, zone, found)
        );
    }

    /// Moves each column's surviving words to the front, in order. `dead` and `holes` name the same rows.
    pub fn compact<const N: usize>(self, columns: [&mut [u32]; N], dead: &[u64], holes: &[u32]) {
        // The rows before the first hole stay where they are.
        let len = columns[0].len();
        let first = holes.first().map_or(len, |&row| row as usize) / BLOCK * BLOCK;
        if holes.len() * LONG_RUN <= len - first {
            columns.into_iter().for_each(|words| close_gaps(words, holes));
        } else {
            self.compact_by_mask(
                columns.map(|words| &mut words[first..len]),
                &dead[first / BLOCK..],
            );
        }
    }

    fn compact_by_mask<const N: usize>(self, columns: [&mut [u32]; N], dead: &[u64]) {
        match self {
            Self::Scalar | Self::Portable => {
                columns.into_iter().for_each(|words| scalar::compact(words, dead, 0, 0));
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || {
                    vector::compact(columns, dead, |keep, lanes| {
                        lanes::x86::pack_8(simd, keep, lanes)
                    })
                },
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.vectorize(
                #[inline(always)]
                || {
                    vector::compact(columns, dead, |keep, lanes| {
                        lanes::x86::pack_16(simd, keep, lanes)
                    })
                },
            ),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => {
                vector::compact(columns, dead, |keep, lanes| lanes::neon::pack(simd, keep, lanes));
            }
            #[cfg(target_feature = "simd128")]
            Self::Simd128(simd) => {
                vector::compact(columns, dead, |keep, lanes| lanes::wasm::pack(simd, keep, lanes));
            }
        }
    }
}

impl Eq for Kernel {}
impl PartialEq for Kernel {
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}
