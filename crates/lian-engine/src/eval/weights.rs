//! The network's shape and its quantised weights.
//!
//! Each line through a vacant spot selects a row of [`CHANNELS`] numbers. The straight lines' rows
//! are added, the diagonals' rows are added, and then the two sums are added, each time with
//! saturation. The positive results are the spot's features.
//!
//! The value's input is the features' sum over the board, and how far the last [`HALF`] of the
//! features exceed a threshold in the windows of 2×2 tiles, as a total and as a maximum. The
//! windows distinguish threats that work together from threats that lie apart.
//!
//! A move's policy takes the move's own features, and a 3×3 depthwise convolution of the first half
//! of the features. The weights for these inputs are computed from the output of the value's first
//! layer.
//!
//! A weights file is [`MAGIC`], then little-endian `i16`s: the [`PARTS`] of the rows, then the
//! heads. A head has its layers and then its [`Filters`]. A layer has the weights of every output,
//! and then the biases.

use std::sync::{Arc, LazyLock};

use lian_gomoku::{Color, Rule};

use super::rows::{self, PARTS, ROWS, TABLES};
use crate::board::line::NEAR_KEYS;

pub(crate) const MAGIC: &[u8] = b"Lian network 3\n\0";
pub(crate) const CHANNELS: usize = 64;
pub(crate) const HALF: usize = CHANNELS / 2;
/// The inputs of a move's policy: the channels, and the convolution of half of the channels.
pub(crate) const POLICY_INPUTS: usize = CHANNELS + HALF;
/// The inputs of the value: each channel's sum and, for half of the channels, the windows' total
/// and maximum.
pub(crate) const POOLED: usize = CHANNELS + 2 * HALF;
pub(crate) const HIDDEN: usize = 32;
/// Gomoku and Renju each have a head for Black to move and a head for White to move.
pub(crate) const HEADS: usize = 4;
/// The points along each side of a tile.
pub(crate) const TILE: usize = 3;

/// A feature of 1 is stored as this.
pub(crate) const FEATURE_UNIT: i32 = 64;
/// Features are clipped to this, so that their sum over the largest board fits 16 bits.
pub(crate) const MAX_FEATURE: i16 = 127;
/// An activation of 1, as a layer's input or output, is stored as this.
pub(crate) const ACTIVATION_UNIT: i32 = 256;
pub(crate) const MAX_ACTIVATION: i32 = 4095;
/// The right shift that turns the summed features into the first layer's input. The windows' total
/// is shifted by one bit more, and their maximum by one bit less.
pub(crate) const POOL_SHIFT: u32 = 1;
/// Any weight of 1 is stored as this. With weights from -2 to 2, no sum overflows.
pub(crate) const WEIGHT_UNIT: i32 = 512;

/// A row fills one cache line. Fetching rows takes most of the network's time, so each number is a
/// single byte.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i8; CHANNELS]);

impl Row {
    pub(crate) const ZERO: Self = Self([0; CHANNELS]);
}

/// Padded to a power of two, so that a masked index needs no bounds check.
pub(crate) type Table = [Row; ROWS.next_power_of_two()];

#[repr(align(64))]
pub(crate) struct Layer<const IN: usize, const OUT: usize> {
    pub(crate) weights: [[i16; IN]; OUT],
    pub(crate) biases: [i16; OUT],
}

/// The weights that apply to each channel separately.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Filters {
    /// The convolution's weights, doubled: for the spot itself, the four spots beside it, and the
    /// four at its corners. Sharing the weights makes the network the same in every orientation.
    pub(crate) kernel: [[i16; HALF]; 3],
    /// The convolution's bias, in [`FEATURE_UNIT`]s.
    pub(crate) bias: [i16; HALF],
    /// The sum that a window has to exceed before it counts, in [`FEATURE_UNIT`]s.
    pub(crate) threshold: [i16; HALF],
}

pub(crate) struct Head {
    pub(crate) first: Layer<POOLED, HIDDEN>,
    pub(crate) second: Layer<HIDDEN, HIDDEN>,
    /// The value, and the logarithms of its expected rise and fall.
    pub(crate) value: Layer<HIDDEN, 3>,
    /// Computes the weights of the policy's inputs from the first layer's output.
    pub(crate) policy_weights: Layer<HIDDEN, POLICY_INPUTS>,
    pub(crate) filters: Filters,
}

pub(crate) struct Weights {
    /// For each [`family`] in turn: the table of straight lines, and the table of diagonals.
    pub(crate) tables: Vec<Box<Table>>,
    pub(crate) row_of: Box<[u16; NEAR_KEYS]>,
    pub(crate) heads: [Head; HEADS],
}

/// The family of rules, which share weights: 0 for Gomoku and 1 for Renju. Standard Gomoku is close
/// enough to freestyle to share its weights.
pub(crate) fn family(rule: Rule) -> usize {
    usize::from(rule == Rule::Renju)
}

pub(crate) fn head_of(rule: Rule, to_move: Color) -> usize {
    family(rule) * 2 + to_move as usize
}

/// Converts a weight to a window's threshold. The threshold is at least a half, so that windows
/// with no stones add nothing.
pub(crate) fn threshold(weight: f32) -> f32 {
    0.5 + 2.0 * weight.abs()
}

/// The numbers of a weights file.
pub(crate) fn numbers(bytes: &[u8]) -> Option<Vec<i16>> {
    let pairs = bytes.strip_prefix(MAGIC)?.as_chunks().0;
    Some(pairs.iter().copied().map(i16::from_le_bytes).collect())
}

impl Weights {
    /// The weights of the strongest level.
    pub(crate) fn embedded() -> Arc<Self> {
        static WEIGHTS: LazyLock<Arc<Weights>> =
            LazyLock::new(|| Weights::read_embedded(include_bytes!("../../network.bin")));
        WEIGHTS.clone()
    }

    /// The weights of the levels below the strongest. They are never trained further, so that those
    /// levels keep their strength.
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

    /// `None` if `bytes` is not a weights file.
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
        let mut table = vec![Row::ZERO; ROWS.next_power_of_two()];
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
