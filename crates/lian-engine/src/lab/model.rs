//! The network in floating point, as it is trained: its parameters, their optimiser and their export.

use std::ops::Range;

use lian_gomoku::Rule;
use rand::{RngExt, rngs::ChaCha8Rng};

use crate::{
    board::{
        COLORS, Shape,
        line::{NEAR, sides},
        shape::{Classifier, Overlines, Window},
    },
    eval::weights::{CHANNELS, FEATURE_UNIT, HEADS, HIDDEN, MAGIC, ROWS, WEIGHT_UNIT, row_numbers},
};

/// Where a layer lies among a head's parameters: for each output its weights, then for each its bias.
#[derive(Clone, Copy)]
pub(super) struct Layer<const IN: usize, const OUT: usize>(usize);

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    pub(super) const fn weights(self) -> Range<usize> {
        self.0..self.0 + IN * OUT
    }

    pub(super) const fn biases(self) -> Range<usize> {
        self.0 + IN * OUT..self.0 + IN * OUT + OUT
    }

    fn export(self, head: &[f32]) -> impl Iterator<Item = f32> {
        let outputs = head[self.weights()].chunks(IN).zip(&head[self.biases()]);
        outputs
            .flat_map(|(weights, bias)| weights.iter().chain([bias]))
            .map(|weight| weight * WEIGHT_UNIT as f32)
    }
}

pub(super) const FIRST: Layer<CHANNELS, HIDDEN> = Layer(0);
pub(super) const SECOND: Layer<HIDDEN, HIDDEN> = Layer(FIRST.biases().end);
pub(super) const VALUE: Layer<HIDDEN, 1> = Layer(SECOND.biases().end);
pub(super) const READING: Layer<HIDDEN, CHANNELS> = Layer(VALUE.biases().end);
pub(super) const HEAD: usize = READING.biases().end;

/// A row is the sum of one of its own, one for each of its sides, and one for its two shapes. Rare lines thus learn
/// from common ones.
const PARTS: usize = ROWS + sides(NEAR) + Shape::COUNT * Shape::COUNT;
const PARAMETERS: usize = PARTS * CHANNELS + HEADS * HEAD;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [f32; CHANNELS]);

/// A number for each weight of the network: its value, or its gradient.
pub(super) struct Numbers {
    pub(super) rows: Vec<Row>,
    pub(super) heads: Vec<f32>,
}

impl Numbers {
    pub(super) fn zeroes() -> Self {
        Self {
            rows: vec![Row([0.0; CHANNELS]); ROWS],
            heads: vec![0.0; HEADS * HEAD],
        }
    }

    /// As a weights file.
    pub(super) fn export(&self) -> Vec<u8> {
        let rows = self
            .rows
            .iter()
            .flat_map(|row| row.0)
            .map(|weight| weight * FEATURE_UNIT as f32);
        let heads = self.heads.chunks(HEAD).flat_map(|head| {
            FIRST
                .export(head)
                .chain(SECOND.export(head))
                .chain(VALUE.export(head))
                .chain(READING.export(head))
        });
        MAGIC
            .iter()
            .copied()
            .chain(
                rows.chain(heads)
                    .flat_map(|weight| (weight.round() as i16).to_le_bytes()),
            )
            .collect()
    }
}

/// The parameters, and the state of their optimiser, AdamW.
pub(super) struct Model {
    /// The parameters, the running mean of their gradients, and that of the squares.
    state: [Vec<f32>; 3],
    gradients: Vec<f32>,
    /// The parts that each row is the sum of.
    parts: Vec<[usize; 4]>,
}

impl Model {
    pub(super) fn new(random: &mut ChaCha8Rng) -> Self {
        let mut parameters = vec![0.0; PARAMETERS];
        let (shared, heads) = parameters[ROWS * CHANNELS..].split_at_mut((PARTS - ROWS) * CHANNELS);
        shared.fill_with(|| random.random_range(-0.06..0.05));
        heads.fill_with(|| random.random_range(-0.15..0.15));
        let zeroes = || vec![0.0; PARAMETERS];
        Self {
            state: [parameters, zeroes(), zeroes()],
            gradients: zeroes(),
            parts: parts(),
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.state
            .iter()
            .flatten()
            .flat_map(|number| number.to_le_bytes())
            .collect()
    }

    /// Takes over what [`Self::to_bytes`] gave, if that is what `bytes` are.
    pub(super) fn restore(&mut self, bytes: &[u8]) -> Option<()> {
        let numbers =
            Some(bytes.as_chunks().0).filter(|numbers| numbers.len() == 3 * PARAMETERS)?;
        self.state
            .iter_mut()
            .flatten()
            .zip(numbers)
            .for_each(|(number, &bytes)| *number = f32::from_le_bytes(bytes));
        Some(())
    }

    /// Writes the weights. Rows are rounded as the engine has them, so that training makes up for the rounding.
    #[inline(always)]
    pub(super) fn compose(&self, weights: &mut Numbers) {
        let (parts, heads) = self.state[0].split_at(PARTS * CHANNELS);
        let parts = parts.as_chunks::<CHANNELS>().0;
        for (row, indices) in weights.rows.iter_mut().zip(&self.parts).skip(1) {
            let [a, b, c, d] = indices.map(|index| &parts[index]);
            for channel in 0..CHANNELS {
                let sum = a[channel] + b[channel] + c[channel] + d[channel];
                row.0[channel] =
                    (sum * FEATURE_UNIT as f32).round_ties_even() / FEATURE_UNIT as f32;
            }
        }
        weights.heads.copy_from_slice(heads);
    }

    /// Takes in the gradients of the weights, and clears them.
    #[inline(always)]
    pub(super) fn gather(&mut self, gradients: &mut Numbers) {
        let (parts, heads) = self.gradients.split_at_mut(PARTS * CHANNELS);
        let parts = parts.as_chunks_mut::<CHANNELS>().0;
        for (row, indices) in gradients.rows.iter_mut().zip(&self.parts).skip(1) {
            let row = std::mem::replace(&mut row.0, [0.0; CHANNELS]);
            for &index in indices {
                for (sum, gradient) in parts[index].iter_mut().zip(&row) {
                    *sum += gradient;
                }
            }
        }
        for (sum, gradient) in heads.iter_mut().zip(&mut gradients.heads) {
            *sum += std::mem::take(gradient);
        }
    }

    /// Moves the parameters against the gathered gradients.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32) {
        // A row's own part decays most, so that it holds only what many positions agree on.
        let groups = [
            (0..ROWS * CHANNELS, 0.3, 0.5),
            (ROWS * CHANNELS..PARAMETERS, 1.0, 0.02),
        ];
        let [parameters, means, squares] = &mut self.state;
        for (range, pace, decay) in groups {
            let moments = means[range.clone()]
                .iter_mut()
                .zip(&mut squares[range.clone()]);
            let numbers = parameters[range.clone()]
                .iter_mut()
                .zip(&mut self.gradients[range]);
            for ((parameter, gradient), (mean, square)) in numbers.zip(moments) {
                let gradient = std::mem::take(gradient);
                // The tiny terms keep unused parameters' numbers from becoming subnormal, which is slow.
                *mean = 0.9 * *mean + 0.1 * gradient + 1e-18;
                *square = 0.995 * *square + 0.005 * gradient * gradient + 1e-18;
                let change = *mean / (square.sqrt() + 1e-3) + decay * *parameter;
                *parameter = (*parameter - rate * pace * change).clamp(-2.0, 2.0);
            }
        }
    }
}

fn parts() -> Vec<[usize; 4]> {
    let mut classifier = Classifier::new(Overlines::of(Rule::Freestyle, COLORS[0]));
    let mut parts = vec![[0; 4]; ROWS];
    for (key, &row) in row_numbers().iter().enumerate().take(sides(NEAR).pow(2)) {
        let (behind, ahead) = (key / sides(NEAR), key % sides(NEAR));
        let window =
            |color| Window::of_side(behind, color, false).join(Window::of_side(ahead, color, true));
        let [black, white] = COLORS.map(|color| classifier.classify(window(color)).0 as usize);
        let shapes = ROWS + sides(NEAR) + black * Shape::COUNT + white;
        parts[usize::from(row)] = [row.into(), ROWS + behind, ROWS + ahead, shapes];
    }
    parts
}
