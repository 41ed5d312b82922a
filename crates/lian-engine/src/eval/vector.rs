//! Chooses vector instructions at run time.

/// The number of dot products that are worked out together.
pub(crate) const LANES: usize = 8;

/// An instruction set that this processor has. The `unsafe` code here relies on only
/// [`Self::available`] creating these values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instructions(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    /// What every processor of the target has: SSE2 on x86-64, NEON on AArch64.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

#[cfg_attr(
    target_arch = "x86_64",
    expect(unsafe_code, reason = "calls vector code")
)]
impl Instructions {
    /// The available sets, from the portable set to the fastest.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, avx2::is_available()),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, avx512::is_available()),
        ];
        sets.into_iter()
            .filter_map(|(set, is_available)| is_available.then_some(Self(set)))
    }

    pub(crate) fn best() -> Self {
        Self::available().last().unwrap_or(Self(Set::Portable))
    }

    /// Runs `work` compiled for these instructions. Only code that is `#[inline(always)]` is
    /// compiled that way.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Set::Portable => work(),
            // SAFETY: `available` found the features on this processor.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { avx2::run(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { avx512::run(work) },
        }
    }

    /// The dot product of each row with `other`. `N` is a multiple of 32.
    #[inline(always)]
    pub(crate) fn dots<const N: usize>(
        self,
        rows: &[[i16; N]; LANES],
        other: &[i16; N],
    ) -> [i32; LANES] {
        match self.0 {
            Set::Portable => rows.each_ref().map(|row| dot(row, other)),
            // SAFETY: `available` found the features on this processor.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { avx2::dots(rows, other) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { avx512::dots(rows, other) },
        }
    }
}

/// Asks the processor to fetch `item` into its cache in the background.
#[cfg_attr(
    target_arch = "x86_64",
    expect(unsafe_code, reason = "calls vector code")
)]
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    // SAFETY: every x86-64 processor has SSE, and the instruction is only a hint.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    let mut sum = 0_i32;
    for index in 0..N {
        sum = sum.wrapping_add(i32::from(a[index]).wrapping_mul(i32::from(b[index])));
    }
    sum
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::{is_x86_feature_detected as has, x86_64::*};

    use bytemuck::cast;

    use super::LANES;

    pub(super) fn is_available() -> bool {
        has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("popcnt")
    }

    #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
    pub(super) fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn dots<const N: usize>(rows: &[[i16; N]; LANES], other: &[i16; N]) -> [i32; LANES] {
        let mut sums = [_mm256_setzero_si256(); LANES];
        for (sum, row) in sums.iter_mut().zip(rows) {
            for (&a, &b) in row
                .as_chunks::<16>()
                .0
                .iter()
                .zip(other.as_chunks::<16>().0)
            {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(cast(a), cast(b)));
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        let second = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
        let (low, high) = (
            _mm256_permute2x128_si256(first, second, 0x20),
            _mm256_permute2x128_si256(first, second, 0x31),
        );
        cast(_mm256_add_epi32(low, high))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::{is_x86_feature_detected as has, x86_64::*};

    use bytemuck::cast;

    use super::{LANES, avx2};

    /// VBMI2 rules out the first processors with AVX-512, which slow their clock to run it.
    pub(super) fn is_available() -> bool {
        avx2::is_available() && has!("avx512bw") && has!("avx512vl") && has!("avx512vbmi2")
    }

    #[target_feature(enable = "avx512bw,avx512vl,avx512vbmi2,bmi1,bmi2,popcnt")]
    pub(super) fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub(super) fn dots<const N: usize>(rows: &[[i16; N]; LANES], other: &[i16; N]) -> [i32; LANES] {
        const { assert!(N.is_multiple_of(32)) };
        let mut sums = [_mm512_setzero_si512(); LANES];
        for (sum, row) in sums.iter_mut().zip(rows) {
            for (a, b) in row.as_chunks().0.iter().zip(other.as_chunks().0) {
                *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(load(a), load(b)));
            }
        }
        // Each step adds pairs of lanes from two vectors, and packs the sums into one vector.
        let words =
            |a, b| _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
        let pairs =
            |a, b| _mm512_add_epi32(_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
        let [a, b, c, d, e, f, g, h] = sums;
        let (first, second) = (
            pairs(words(a, b), words(c, d)),
            pairs(words(e, f), words(g, h)),
        );
        let quarters = _mm512_add_epi32(
            _mm512_shuffle_i32x4::<0x88>(first, second),
            _mm512_shuffle_i32x4::<0xDD>(first, second),
        );
        let halves = _mm512_shuffle_i32x4::<0xD8>(quarters, quarters);
        cast(_mm256_add_epi32(
            _mm512_castsi512_si256(halves),
            _mm512_extracti64x4_epi64::<1>(halves),
        ))
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    #[expect(unsafe_code, reason = "calls vector code")]
    fn load(numbers: &[i16; 32]) -> __m512i {
        // SAFETY: these are 64 bytes, and the instruction takes any alignment.
        unsafe { _mm512_loadu_si512(numbers.as_ptr().cast()) }
    }
}
