//! The few operations that `pulp` does not offer across instruction sets.

use pulp::Simd;
#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

pub(super) trait Lanes: Simd {
    /// One bit for each lane of a comparison.
    fn bits(self, mask: Self::m32s) -> u64;
}

impl Lanes for pulp::Scalar128b {
    #[inline(always)]
    fn bits(self, mask: Self::m32s) -> u64 {
        let [a, b, c, d]: [u32; 4] = bytemuck::cast(mask);
        u64::from(a & 1 | b & 2 | c & 4 | d & 8)
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for V3 {
    #[inline(always)]
    fn bits(self, mask: Self::m32s) -> u64 {
        self.avx._mm256_movemask_ps(bytemuck::cast(mask)) as u64
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for V4 {
    #[inline(always)]
    fn bits(self, mask: Self::m32s) -> u64 {
        mask.0.into()
    }
}

/// Moves the lanes whose bit in `keep` is set to the front.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn pack_16(simd: V4, keep: u64, lanes: [u32; 16]) -> [u32; 16] {
    // Merging into the source: the zeroing form has a false dependency on some processors.
    let lanes = bytemuck::cast(lanes);
    bytemuck::cast(simd.avx512f._mm512_mask_compress_epi32(lanes, keep as u16, lanes))
}

/// AVX2 has no such instruction, so the shuffle for each of the 256 masks is looked up.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn pack_8(simd: V3, keep: u64, lanes: [u32; 8]) -> [u32; 8] {
    static SHUFFLES: [[u32; 8]; 256] = {
        let mut shuffles = [[0; 8]; 256];
        let mut entry = 0;
        while entry < 256 * 8 {
            let (mask, lane) = (entry / 8, entry % 8);
            if mask >> lane & 1 == 1 {
                let kept_before = (mask & ((1_usize << lane) - 1)).count_ones();
                shuffles[mask][kept_before as usize] = lane as u32;
            }
            entry += 1;
        }
        shuffles
    };
    let shuffle = bytemuck::cast(SHUFFLES[keep as u8 as usize]);
    bytemuck::cast(simd.avx2._mm256_permutevar8x32_epi32(bytemuck::cast(lanes), shuffle))
}
