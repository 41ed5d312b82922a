//! The network's shape and its quantised weights.
//!
//! Each line through a vacant spot picks a row of [`CHANNELS`] numbers. The straight lines' rows are added, and
//! so are the diagonals', and then the two sums, each time with saturation. What is above 0 gives the spot's features.
//! The value sees their sum over the board, and how far the last [`HALF`] of them pile up in the windows of 2×2 tiles,
//! in all and in the fullest: that tells threats which work together from threats which lie apart. A move's policy sees
//! its own features, and a 3×3 depthwise convolution of the first half. The value's first layer says how to read them.
//!
//! A weights file is [`MAGIC`], then little-endian `i16`s: the [`PARTS`] of the rows, then the heads. A head has its
//! layers, each with the weights of every output and then their biases, and then its [`Filters`].

use std::sync::{Arc, LazyLock};

use lian_gomoku::{Color, Rule};

use super::rows::{self, PARTS, ROWS, TABLES};
use crate::board::line::NEAR_KEYS;

pub(crate) const MAGIC: &[u8] = b"Lian network 3\n\0";
pub(crate) const CHANNELS: usize = 64;
pub(crate) const HALF: usize = CHANNELS / 2;
/// The inputs of a move's policy: the channels, and the convolution of half of them.
pub(crate) const POLICY_INPUTS: usize = CHANNELS + HALF;
/// The inputs of the value: the channels' sums, and for half of them the windows' total and the fullest window.
pub(crate) const POOLED: usize = CHANNELS + 2 * HALF;
pub(crate) const HIDDEN: usize = 32;
/// Gomoku and Renju, each with Black and with White to move.
pub(crate) const HEADS: usize = 4;
/// The points along each side of a tile.
pub(crate) const TILE: usize = 3;

/// A feature of 1 is stored as this.
pub(crate) const FEATURE_UNIT: i32 = 64;
/// Features are clipped to this, so that their sum over the largest board fits 16 bits.
pub(crate) const MAX_FEATURE: i16 = 127;
/// An input or output of 1, in a layer, is stored as this.
pub(crate) const ACTIVATION_UNIT: i32 = 256;
pub(crate) const MAX_ACTIVATION: i32 = 4095;
/// The summed features are shifted right by this to be the first layer's signal, the windows' total by one more, and the
/// fullest window by one less.
pub(crate) const POOL_SHIFT: u32 = 1;
/// Any weight of 1 is stored as this. With weights from -2 to 2, no sum overflows.
pub(crate) const WEIGHT_UNIT: i32 = 512;

/// A row fills one cache line. Fetching rows takes most of the network's time, so they are only bytes.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i8; CHANNELS]);

/// Padded to a power of two, so that a masked index needs no bounds check.
pub(crate) type Table = [Row; ROWS.next_power_of_two()];

#[repr(align(64))]
pub(crate) struct Layer<const IN: usize, const OUT: usize> {
    pub(crate) weights: [[i16; IN]; OUT],
    pub(crate) biases: [i16; OUT],
}

/// What works on each channel by itself.
#[repr(align(64))]
pub(crate) struct Filters {
    /// Doubled. For a spot itself, the four beside it, and the four at its corners. The network is the same in every orientation.
    pub(crate) kernel: [[i16; HALF]; 3],
    /// As a feature.
    pub(crate) bias: [i16; HALF],
    /// What a window has to hold before it counts, as a feature.
    pub(crate) threshold: [i16; HALF],
}

pub(crate) struct Head {
    pub(crate) first: Layer<POOLED, HIDDEN>,
    pub(crate) second: Layer<HIDDEN, HIDDEN>,
    /// The value, and the logarithms of its expected rise and fall.
    pub(crate) value: Layer<HIDDEN, 3>,
    pub(crate) policy_weights: Layer<HIDDEN, POLICY_INPUTS>,
    pub(crate) filters: Filters,
}

pub(crate) struct Weights {
    /// For each [`family`] in turn: that of straight lines, and that of diagonals.
    pub(crate) tables: Vec<Box<Table>>,
    pub(crate) row_of: Box<[u16; NEAR_KEYS]>,
    pub(crate) heads: [Head; HEADS],
}

/// Standard Gomoku is close enough to freestyle to share its weights.
pub(crate) fn family(rule: Rule) -> usize {
    usize::from(rule == Rule::Renju)
}

pub(crate) fn head_of(rule: Rule, to_move: Color) -> usize {
    family(rule) * 2 + to_move as usize
}

/// A window's threshold in features, from its weight. It is never below a half, so that bare windows count for nothing.
pub(crate) fn threshold(weight: f32) -> f32 {
    0.5 + 2.0 * weight.abs()
}

/// The numbers of a weights file.
pub(crate) fn numbers(bytes: &[u8]) -> Option<Vec<i16>> {
    let pairs = bytes.strip_prefix(MAGIC)?.as_chunks().0;
    Some(pairs.iter().copied().map(i16::from_le_bytes).collect())
}

impl Weights {
    /// The strongest.
    pub(crate) fn embedded() -> Arc<Self> {
        static WEIGHTS: LazyLock<Arc<Weights>> =
            LazyLock::new(|| Weights::read_embedded(include_bytes!("../../network.bin")));
        WEIGHTS.clone()
    }

    /// Those of the opponents below the strongest. They are never trained further, so that players can rely on them.
    pub(crate) fn casual() -> Arc<Self> {
        static WEIGHTS: LazyLock<Arc<Weights>> =
            LazyLock::new(|| Weights::read_embedded(include_bytes!("../../casual.bin")));
        WEIGHTS.clone()
    }

    fn read_embedded(bytes: &[u8]) -> Arc<Self> {
        Self::read(bytes)
            .expect("the embedded weights are whole")
            .into()
    }

    /// `None` if this is no weights file.
    pub(crate) fn read(bytes: &[u8]) -> Option<Self> {
        let numbers = numbers(bytes)?;
        let (parts, mut rest) = numbers.split_at_checked(PARTS * CHANNELS)?;
        let rest = &mut rest;
        let mut head = || {
            Some(Head {
                first: layer(rest)?,
                second: layer(rest)?,
                value: layer(rest)?,
                policy_weights: layer(rest)?,
                filters: filters(rest)?,
            })
        };
        let heads = [head()?, head()?, head()?, head()?];
        rest.is_empty().then_some(Self {
            tables: tables(parts.as_chunks().0)?,
            row_of: rows::numbers(),
            heads,
        })
    }
}

fn tables(parts: &[[i16; CHANNELS]]) -> Option<Vec<Box<Table>>> {
    const STEP: i32 = WEIGHT_UNIT / FEATURE_UNIT;
    let traits = rows::traits();
    let table = |number| {
        let mut table = vec![Row([0; CHANNELS]); ROWS.next_power_of_two()];
        for (row, &traits) in traits.iter().enumerate().skip(1) {
            let mut sums = [STEP / 2; CHANNELS];
            for part in rows::parts(number, row, traits) {
                sums.iter_mut()
                    .zip(&parts[part])
                    .for_each(|(sum, &weight)| *sum += i32::from(weight));
            }
            table[row].0 =
                sums.map(|sum| (sum >> STEP.ilog2()).clamp(i8::MIN.into(), i8::MAX.into()) as i8);
        }
        table.try_into().ok()
    };
    (0..TABLES).map(table).collect()
}

fn take<const N: usize>(numbers: &mut &[i16]) -> Option<[i16; N]> {
    numbers.split_off(..N)?.try_into().ok()
}

fn layer<const IN: usize, const OUT: usize>(numbers: &mut &[i16]) -> Option<Layer<IN, OUT>> {
    Some(Layer {
        weights: numbers
            .split_off(..IN * OUT)?
            .as_chunks()
            .0
            .try_into()
            .ok()?,
        biases: take(numbers)?,
    })
}

fn filters(numbers: &mut &[i16]) -> Option<Filters> {
    /// The convolution's three products are each rounded down.
    const ROUNDING: f32 = 1.5;
    let feature = |weight: f32| weight * FEATURE_UNIT as f32;
    let real = |weight: i16| f32::from(weight) / WEIGHT_UNIT as f32;
    Some(Filters {
        kernel: [take(numbers)?, take(numbers)?, take(numbers)?]
            .map(|kernel| kernel.map(|weight| weight.saturating_mul(2))),
        bias: take(numbers)?.map(|weight| (feature(real(weight)) + ROUNDING).round() as i16),
        threshold: take(numbers)?.map(|weight| feature(threshold(real(weight))).round() as i16),
    })
}
