//! The arithmetic of training: vector operations, and the forward and backward pass of a layer.

use std::ops::Range;

/// The offset of a layer among a head's parameters. The layer has each output's weights, and then
/// each output's bias.
#[derive(Clone, Copy)]
pub(super) struct Layer<const IN: usize, const OUT: usize>(pub(super) usize);

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const fn weights(self) -> Range<usize> {
        self.0..self.0 + IN * OUT
    }

    const fn biases(self) -> Range<usize> {
        self.0 + IN * OUT..self.end()
    }

    pub(super) const fn end(self) -> usize {
        self.0 + IN * OUT + OUT
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sum: &mut [f32; N], other: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += other[index] * factor;
    }
}

/// Sums in sixteen lanes, since the compiler may not reorder a sum of floats to vectorise it.
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    for width in [8, 4, 2, 1] {
        for lane in 0..width {
            lanes[lane] += lanes[lane + width];
        }
    }
    lanes[0]
}

/// Sets the gradients of clipped outputs to zero.
#[inline(always)]
pub(super) fn unclipped<const N: usize>(
    outputs: &[f32; N],
    mut gradients: [f32; N],
    top: f32,
) -> [f32; N] {
    for index in 0..N {
        gradients[index] = if (outputs[index] > 0.0) & (outputs[index] < top) {
            gradients[index]
        } else {
            0.0
        };
    }
    gradients
}

#[inline(always)]
pub(super) fn forward<const IN: usize, const OUT: usize>(
    layer: Layer<IN, OUT>,
    head: &[f32],
    input: &[f32; IN],
) -> [f32; OUT] {
    let mut output = [0.0; OUT];
    for ((sum, weights), bias) in output
        .iter_mut()
        .zip(head[layer.weights()].as_chunks().0)
        .zip(&head[layer.biases()])
    {
        *sum = dot(weights, input) + bias;
    }
    output
}

/// Adds the gradients of the layer's weights to `d_head`, and returns the gradients of the input.
#[inline(always)]
pub(super) fn backward<const IN: usize, const OUT: usize>(
    layer: Layer<IN, OUT>,
    head: &[f32],
    d_head: &mut [f32],
    input: &[f32; IN],
    d_output: &[f32; OUT],
) -> [f32; IN] {
    let mut d_input = [0.0; IN];
    let outputs = head[layer.weights()]
        .as_chunks()
        .0
        .iter()
        .zip(d_head[layer.weights()].as_chunks_mut().0);
    for ((weights, d_weights), &gradient) in outputs.zip(d_output) {
        add_scaled(d_weights, input, gradient);
        add_scaled(&mut d_input, weights, gradient);
    }
    d_head[layer.biases()]
        .iter_mut()
        .zip(d_output)
        .for_each(|(sum, gradient)| *sum += gradient);
    d_input
}
