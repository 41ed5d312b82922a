//! Arithmetic on the network's channels, in plain loops that the compiler turns into vector
//! instructions.

use super::weights::{CHANNELS, HALF};

pub(super) type Channels = [i16; CHANNELS];
pub(super) type Bytes = [i8; CHANNELS];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Half(pub(super) [i16; HALF]);

pub(super) const ZERO_HALF: Half = Half([0; HALF]);

#[inline(always)]
pub(super) fn last_half(features: &Channels) -> &[i16; HALF] {
    &features.as_chunks().0[1]
}

#[inline(always)]
pub(super) fn add<const N: usize>(mut sum: [i16; N], other: &[i16; N]) -> [i16; N] {
    for channel in 0..N {
        sum[channel] = sum[channel].wrapping_add(other[channel]);
    }
    sum
}

#[inline(always)]
pub(super) fn add_saturating(mut sum: Bytes, other: &Bytes) -> Bytes {
    for channel in 0..CHANNELS {
        sum[channel] = sum[channel].saturating_add(other[channel]);
    }
    sum
}

#[inline(always)]
pub(super) fn relu(mut sum: Bytes) -> Bytes {
    for feature in &mut sum {
        *feature = (*feature).max(0);
    }
    sum
}

#[inline(always)]
pub(super) fn widen(bytes: &Bytes) -> Channels {
    let mut wide = [0; CHANNELS];
    for channel in 0..CHANNELS {
        wide[channel] = bytes[channel].into();
    }
    wide
}

#[inline(always)]
pub(super) fn difference(mut sum: Bytes, other: &Bytes) -> Bytes {
    for channel in 0..CHANNELS {
        sum[channel] = sum[channel].wrapping_sub(other[channel]);
    }
    sum
}
