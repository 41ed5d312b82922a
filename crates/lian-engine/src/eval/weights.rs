//! The network's shape and its quantised weights.
//!
//! Each line through a vacant spot picks a row of [`CHANNELS`] numbers. The four rows are added and clipped, which
//! gives the spot's features. Their sum over the board goes through two layers to the value. The first layer also says
//! how to read a spot's features as the policy of playing there.
//!
//! A weights file is [`MAGIC`], then little-endian `i16`s: the rows, then for each head each layer, an output at a
//! time, its weights and then its bias.

use std::sync::{Arc, LazyLock};

use lian_gomoku::{Color, Rule};

use crate::board::line::{NEAR, NEAR_KEYS, side_points, sides};

pub(crate) const MAGIC: &[u8] = b"Lian network 1\n\0";
pub(crate) const CHANNELS: usize = 64;
pub(crate) const HIDDEN: usize = 32;
/// A row for each pair of sides, whichever comes first.
pub(crate) const ROWS: usize = sides(NEAR) * (sides(NEAR) + 1) / 2;
/// Gomoku and Renju, each with Black and with White to move.
pub(crate) const HEADS: usize = 4;

/// A feature of 1 is stored as this.
pub(crate) const FEATURE_UNIT: i32 = 64;
/// Features are clipped to this, so that their sum over the largest board fits 16 bits.
pub(crate) const MOST_FEATURE: i16 = 127;
/// An input or output of 1, in a layer, is stored as this.
pub(crate) const SIGNAL_UNIT: i32 = 256;
pub(crate) const MOST_SIGNAL: i32 = 4095;
/// The summed features are shifted right by this to be the first layer's signal.
pub(crate) const POOL_SHIFT: u32 = 1;
/// A layer's weight or bias of 1 is stored as this. With weights from -2 to 2, no sum overflows.
pub(crate) const WEIGHT_UNIT: i32 = 512;

/// A row on cache lines of its own.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i16; CHANNELS]);

#[repr(align(64))]
pub(crate) struct Layer<const IN: usize, const OUT: usize> {
    pub(crate) weights: [[i16; IN]; OUT],
    pub(crate) biases: [i16; OUT],
}

pub(crate) struct Head {
    pub(crate) first: Layer<CHANNELS, HIDDEN>,
    pub(crate) second: Layer<HIDDEN, HIDDEN>,
    pub(crate) value: Layer<HIDDEN, 1>,
    pub(crate) reading: Layer<HIDDEN, CHANNELS>,
}

pub(crate) struct Weights {
    /// Padded to a power of two, so that a masked index needs no bounds check.
    pub(crate) rows: Box<[Row; ROWS.next_power_of_two()]>,
    pub(crate) row_of: Box<[u16; NEAR_KEYS]>,
    pub(crate) heads: [Head; HEADS],
}

/// Standard Gomoku is close enough to freestyle to share its heads.
pub(crate) fn head_of(rule: Rule, to_move: Color) -> usize {
    usize::from(rule == Rule::Renju) * 2 + to_move as usize
}

/// The row of each key. Lines with no stone share row 0, which is all zeroes, so that board size changes no sum.
pub(crate) fn row_numbers() -> Box<[u16; NEAR_KEYS]> {
    let is_bare = |side| side_points(side).all(|stone| stone.is_none());
    let mut rows = Box::new([0; NEAR_KEYS]);
    for (key, row) in rows.iter_mut().enumerate().take(sides(NEAR).pow(2)) {
        let (behind, ahead) = (key / sides(NEAR), key % sides(NEAR));
        let (low, high) = (behind.min(ahead), behind.max(ahead));
        *row = if is_bare(low) && is_bare(high) {
            0
        } else {
            (high * (high + 1) / 2 + low) as u16
        };
    }
    rows
}

impl Weights {
    pub(crate) fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            Arc::new(
                Weights::read(include_bytes!("../../network.bin"))
                    .expect("the embedded weights are whole"),
            )
        });
        EMBEDDED.clone()
    }

    /// `None` if this is no weights file.
    pub(crate) fn read(bytes: &[u8]) -> Option<Self> {
        let numbers: Vec<_> = bytes
            .strip_prefix(MAGIC)?
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(i16::from_le_bytes)
            .collect();
        let rest = &mut &numbers[..];
        let mut rows = vec![Row([0; CHANNELS]); ROWS.next_power_of_two()];
        for row in &mut rows[..ROWS] {
            row.0 = take(rest)?;
        }
        let mut head = || {
            Some(Head {
                first: layer(rest)?,
                second: layer(rest)?,
                value: layer(rest)?,
                reading: layer(rest)?,
            })
        };
        let heads = [head()?, head()?, head()?, head()?];
        rest.is_empty().then_some(Self {
            rows: rows.try_into().ok()?,
            row_of: row_numbers(),
            heads,
        })
    }
}

fn take<const N: usize>(numbers: &mut &[i16]) -> Option<[i16; N]> {
    numbers.split_off(..N)?.try_into().ok()
}

fn layer<const IN: usize, const OUT: usize>(numbers: &mut &[i16]) -> Option<Layer<IN, OUT>> {
    let mut layer = Layer {
        weights: [[0; IN]; OUT],
        biases: [0; OUT],
    };
    for (weights, bias) in layer.weights.iter_mut().zip(&mut layer.biases) {
        (*weights, [*bias]) = (take(numbers)?, take(numbers)?);
    }
    Some(layer)
}
