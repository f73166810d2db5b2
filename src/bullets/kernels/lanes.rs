//! The few operations that `pulp` does not offer across instruction sets: a comparison as bits, and
//! packing, which moves the lanes whose bit in `keep` is set to the front.

use pulp::Simd;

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

/// For each mask, the shuffle that packs it. Lane `n` is named by `first + n * step`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
const fn shuffles<const LANES: usize, const MASKS: usize>(
    first: u32,
    step: u32,
) -> [[u32; LANES]; MASKS] {
    let mut shuffles = [[0; LANES]; MASKS];
    let mut entry = 0;
    while entry < MASKS * LANES {
        let (mask, lane) = (entry / LANES, entry % LANES);
        if mask >> lane & 1 == 1 {
            let kept_before = (mask & ((1_usize << lane) - 1)).count_ones();
            shuffles[mask][kept_before as usize] = first + lane as u32 * step;
        }
        entry += 1;
    }
    shuffles
}

/// NEON and WebAssembly shuffle bytes, so each lane is named by the indices of its four bytes.
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
static BYTE_SHUFFLES: [[u32; 4]; 16] = shuffles(0x0302_0100, 0x0404_0404);

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use bytemuck::cast;
    use pulp::x86::{V3, V4};

    impl super::Lanes for V3 {
        #[inline(always)]
        fn bits(self, mask: Self::m32s) -> u64 {
            self.avx._mm256_movemask_ps(cast(mask)) as u64
        }
    }

    impl super::Lanes for V4 {
        #[inline(always)]
        fn bits(self, mask: Self::m32s) -> u64 {
            mask.0.into()
        }
    }

    #[inline(always)]
    pub fn pack_8(simd: V3, keep: u64, lanes: [u32; 8]) -> [u32; 8] {
        static SHUFFLES: [[u32; 8]; 256] = super::shuffles(0, 1);
        let shuffle = cast(SHUFFLES[keep as u8 as usize]);
        cast(simd.avx2._mm256_permutevar8x32_epi32(cast(lanes), shuffle))
    }

    #[inline(always)]
    pub fn pack_16(simd: V4, keep: u64, lanes: [u32; 16]) -> [u32; 16] {
        // Merging into the source: the zeroing form has a false dependency on some processors.
        let lanes = cast(lanes);
        cast(simd.avx512f._mm512_mask_compress_epi32(lanes, keep as u16, lanes))
    }
}

#[cfg(target_arch = "aarch64")]
pub(super) mod neon {
    use bytemuck::cast;
    use pulp::aarch64::Neon;

    impl super::Lanes for Neon {
        #[inline(always)]
        fn bits(self, mask: Self::m32s) -> u64 {
            self.neon.vaddvq_u32(self.neon.vandq_u32(cast(mask), cast([1_u32, 2, 4, 8]))).into()
        }
    }

    #[inline(always)]
    pub fn pack(simd: Neon, keep: u64, lanes: [u32; 4]) -> [u32; 4] {
        cast(simd.neon.vqtbl1q_u8(cast(lanes), cast(super::BYTE_SHUFFLES[keep as usize % 16])))
    }
}

#[cfg(target_feature = "simd128")]
pub(super) mod wasm {
    use bytemuck::cast;
    use pulp::wasm::Simd128;

    impl super::Lanes for Simd128 {
        #[inline(always)]
        fn bits(self, mask: Self::m32s) -> u64 {
            self.simd128.i32x4_bitmask(cast(mask)).into()
        }
    }

    #[inline(always)]
    pub fn pack(simd: Simd128, keep: u64, lanes: [u32; 4]) -> [u32; 4] {
        let shuffle = super::BYTE_SHUFFLES[keep as usize % 16];
        cast(simd.simd128.i8x16_swizzle(cast(lanes), cast(shuffle)))
    }
}
