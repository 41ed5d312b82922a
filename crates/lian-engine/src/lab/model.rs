//! The network in floating point, for training: the parameters and their optimiser.

use rand::{RngExt, rngs::ChaCha8Rng};

use super::layers::Layer;
use crate::eval::{
    rows::{PARTS, ROWS, TRAITS},
    weights::{self, CHANNELS, HALF, HEADS, HIDDEN, MAGIC, POLICY_INPUTS, POOLED, WEIGHT_UNIT},
};

pub(super) const FIRST: Layer<POOLED, HIDDEN> = Layer(0);
pub(super) const SECOND: Layer<HIDDEN, HIDDEN> = Layer(FIRST.end());
pub(super) const VALUE: Layer<HIDDEN, 3> = Layer(SECOND.end());
pub(super) const POLICY_WEIGHTS: Layer<HIDDEN, POLICY_INPUTS> = Layer(VALUE.end());
/// The offset of a head's filters: the kernel's three weights, the bias, and the threshold.
pub(super) const FILTERS: usize = POLICY_WEIGHTS.end();
pub(super) const HEAD: usize = FILTERS + 5 * HALF;
/// The number of parameters. They are stored in the order of a weights file.
pub(super) const PARAMETERS: usize = PARTS * CHANNELS + HEADS * HEAD;

/// The parameters, and the state of their optimiser, AdamW.
pub(super) struct Model {
    pub(super) parameters: Vec<f32>,
    /// The running means of each gradient and of its square.
    moments: [Vec<f32>; 2],
}

impl Model {
    pub(super) fn random(random: &mut ChaCha8Rng) -> Self {
        let mut parameters = vec![0.0; PARAMETERS];
        let (parts, heads) = parameters.split_at_mut(PARTS * CHANNELS);
        parts[ROWS * CHANNELS..][..TRAITS * CHANNELS]
            .fill_with(|| random.random_range(-0.06..0.05));
        for head in heads.chunks_mut(HEAD) {
            head.fill_with(|| random.random_range(-0.12..0.12));
            head[FILTERS..][..HALF].fill_with(|| random.random_range(-0.8..0.8));
            head[FILTERS + HALF..][..2 * HALF].fill_with(|| random.random_range(-0.1..0.25));
        }
        Self::of(parameters)
    }

    /// `None` if `bytes` is not a weights file.
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let numbers = weights::numbers(bytes).filter(|numbers| numbers.len() == PARAMETERS)?;
        Some(Self::of(
            numbers
                .into_iter()
                .map(|number| f32::from(number) / WEIGHT_UNIT as f32)
                .collect(),
        ))
    }

    fn of(parameters: Vec<f32>) -> Self {
        let moments = [(); 2].map(|()| vec![0.0; PARAMETERS]);
        Self {
            parameters,
            moments,
        }
    }

    /// The contents of a weights file.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let numbers = self
            .parameters
            .iter()
            .map(|weight| (weight * WEIGHT_UNIT as f32).round() as i16);
        MAGIC
            .iter()
            .copied()
            .chain(numbers.flat_map(i16::to_le_bytes))
            .collect()
    }

    /// Takes an optimiser step with the sum of the two threads' gradients, and clears those
    /// gradients.
    #[inline(always)]
    pub(super) fn step(&mut self, [first, second]: [&mut [f32]; 2], rate: f32) {
        // A row's own part has the highest weight decay, so that the part keeps only what many
        // positions agree on.
        let groups = [
            (0..ROWS * CHANNELS, 0.12, 0.5),
            (ROWS * CHANNELS..PARTS * CHANNELS, 0.5, 0.03),
            (PARTS * CHANNELS..PARAMETERS, 1.0, 0.02),
        ];
        let [means, squares] = &mut self.moments;
        for (range, rate_factor, decay) in groups {
            let moments = means[range.clone()]
                .iter_mut()
                .zip(&mut squares[range.clone()]);
            let gradients = first[range.clone()]
                .iter_mut()
                .zip(&mut second[range.clone()]);
            for ((parameter, (first, second)), (mean, square)) in self.parameters[range]
                .iter_mut()
                .zip(gradients)
                .zip(moments)
            {
                let gradient = std::mem::take(first) + std::mem::take(second);
                // The tiny terms keep the moments of unused parameters from becoming subnormal,
                // which is slow.
                *mean = 0.9 * *mean + 0.1 * gradient + 1e-18;
                *square = 0.99 * *square + 0.01 * gradient * gradient + 1e-18;
                let change = *mean / (square.sqrt() + 1e-3) + decay * *parameter;
                *parameter = (*parameter - rate * rate_factor * change).clamp(-2.0, 2.0);
            }
        }
    }
}
