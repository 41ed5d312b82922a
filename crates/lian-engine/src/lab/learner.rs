//! Runs samples forwards and backwards through the network.

use lian_gomoku::Size;

use super::{
    games::Game,
    model::{FIRST, HEAD, Layer, Numbers, READING, Row, SECOND, VALUE},
    samples::{Sample, first_color},
};
use crate::{
    board::{
        MOST_POINTS, Spot, Spots,
        line::{Keys, NEAR, NEAR_KEYS, NEIGHBOURS, empty_keys},
    },
    eval::weights::{
        CHANNELS, FEATURE_UNIT, HIDDEN, MOST_FEATURE, MOST_SIGNAL, POOL_SHIFT, SIGNAL_UNIT,
        head_of, row_numbers,
    },
};

const FEATURE_TOP: f32 = MOST_FEATURE as f32 / FEATURE_UNIT as f32;
const SIGNAL_TOP: f32 = MOST_SIGNAL as f32 / SIGNAL_UNIT as f32;
const POOL: f32 = (FEATURE_UNIT >> POOL_SHIFT) as f32 / SIGNAL_UNIT as f32;
/// The weight of the move's loss beside the value's.
const MOVE_WEIGHT: f32 = 0.2;

/// Sums over samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses {
    samples: f64,
    value: f64,
    choices: f64,
    choice: f64,
    hits: f64,
}

impl std::fmt::Display for Losses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (value, choice) = (self.value / self.samples, self.choice / self.choices);
        write!(
            f,
            "value {value:.5}, move {choice:.4}, first guess {:.1}%",
            100.0 * self.hits / self.choices
        )
    }
}

/// A vacant spot with a stone in sight.
#[derive(Clone, Copy)]
struct Cell {
    spot: Spot,
    rows: [u16; 4],
    /// First its policy, then the gradient of that. `None` if it is no move to choose.
    policy: Option<f32>,
}

pub(super) struct Learner {
    pub(super) gradients: Numbers,
    pub(super) losses: Losses,
    row_of: Box<[u16; NEAR_KEYS]>,
    /// By size, from the smallest.
    empty_boards: Vec<(Keys, Spots)>,
    cells: Vec<Cell>,
    features: Vec<Row>,
}

impl Learner {
    pub(super) fn new() -> Self {
        Self {
            gradients: Numbers::zeroes(),
            losses: Losses::default(),
            row_of: row_numbers(),
            empty_boards: Size::all()
                .map(|size| (empty_keys(size), Spots::whole(size)))
                .collect(),
            cells: Vec::new(),
            features: vec![Row([0.0; CHANNELS]); MOST_POINTS],
        }
    }

    /// Lists the sample's cells, and gives the number of its head.
    #[inline(always)]
    fn set_up(&mut self, game: &Game, sample: &Sample, exchange: bool) -> usize {
        let (mut keys, mut vacant) =
            self.empty_boards[usize::from(game.size.lines() - Size::MIN.lines())];
        let mut color = first_color(game.rule, exchange);
        for turn in &game.turns[..sample.stones.into()] {
            vacant.remove(turn.played);
            for (neighbour, &distance) in NEIGHBOURS[..2 * NEAR].iter().enumerate() {
                for (direction, at) in (0..4)
                    .map(|direction| turn.played.along(direction, distance).index())
                    .enumerate()
                {
                    keys[at][direction] = keys[at][direction].with(color, neighbour);
                }
            }
            color = !color;
        }
        self.cells.clear();
        for spot in vacant.iter() {
            let rows = keys[spot.index()].map(|key| self.row_of[key.near()]);
            let policy = sample.moves.contains(spot).then_some(0.0);
            if rows != [0; 4] || policy.is_some() {
                self.cells.push(Cell { spot, rows, policy });
            }
        }
        head_of(game.rule, color)
    }

    /// Adds the sample's losses, and the gradients of the weights.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        weights: &Numbers,
        game: &Game,
        sample: &Sample,
        exchange: bool,
    ) {
        let start = self.set_up(game, sample, exchange) * HEAD;
        let head = &weights.heads[start..start + HEAD];
        let mut pooled = [0.0; CHANNELS];
        for (cell, Row(features)) in self.cells.iter().zip(&mut self.features) {
            let [a, b, c, d] = cell.rows.map(|row| &weights.rows[usize::from(row)].0);
            let mut sums = [0.0; CHANNELS];
            for channel in 0..CHANNELS {
                sums[channel] =
                    (a[channel] + b[channel] + c[channel] + d[channel]).clamp(0.0, FEATURE_TOP);
            }
            add_scaled(&mut pooled, &sums, POOL);
            *features = sums;
        }
        let overview = forward(FIRST, head, &pooled).map(|sum| sum.clamp(0.0, SIGNAL_TOP));
        let second = forward(SECOND, head, &overview).map(|sum| sum.clamp(0.0, SIGNAL_TOP));
        let d_value = self.judge_value(forward(VALUE, head, &second)[0], sample.chance);
        let reading = forward(READING, head, &overview);
        let d_reading = self.judge_moves(&reading, sample.best);

        let d_head = &mut self.gradients.heads[start..start + HEAD];
        let d_second = unclipped(
            &second,
            backward(VALUE, head, d_head, &second, &[d_value]),
            SIGNAL_TOP,
        );
        let mut d_overview: [f32; HIDDEN] = backward(SECOND, head, d_head, &overview, &d_second);
        add_scaled(
            &mut d_overview,
            &backward(READING, head, d_head, &overview, &d_reading),
            1.0,
        );
        let d_overview = unclipped(&overview, d_overview, SIGNAL_TOP);
        let d_pooled =
            backward(FIRST, head, d_head, &pooled, &d_overview).map(|gradient| gradient * POOL);
        for (cell, Row(features)) in self.cells.iter().zip(&self.features) {
            let mut d_features = d_pooled;
            add_scaled(&mut d_features, &reading, cell.policy.unwrap_or(0.0));
            let d_rows = unclipped(features, d_features, FEATURE_TOP);
            for row in cell.rows {
                add_scaled(&mut self.gradients.rows[usize::from(row)].0, &d_rows, 1.0);
            }
        }
    }

    /// The gradient of the cross-entropy. The loss that is noted is its excess over the least possible.
    fn judge_value(&mut self, value: f32, target: f32) -> f32 {
        let chance = 1.0 / (1.0 + (-value).exp());
        let excess = |target: f32, chance: f32| target * ((target + 1e-6) / (chance + 1e-6)).ln();
        self.losses.samples += 1.0;
        self.losses.value += f64::from(excess(target, chance) + excess(1.0 - target, 1.0 - chance));
        chance - target
    }

    /// Leaves the gradient of each move's policy in its cell, and gives that of the reading.
    #[inline(always)]
    fn judge_moves(&mut self, reading: &[f32; CHANNELS], best: Option<Spot>) -> [f32; CHANNELS] {
        let mut d_reading = [0.0; CHANNELS];
        let Some(best) = best else { return d_reading };
        let (mut top, mut total) = (f32::MIN, 0.0);
        for (cell, Row(features)) in self.cells.iter_mut().zip(&self.features) {
            if let Some(policy) = &mut cell.policy {
                *policy = dot(features, reading);
                top = top.max(*policy);
            }
        }
        for odds in self
            .cells
            .iter_mut()
            .filter_map(|cell| cell.policy.as_mut())
        {
            *odds = (*odds - top).max(-20.0).exp();
            total += *odds;
        }
        for (cell, Row(features)) in self.cells.iter_mut().zip(&self.features) {
            let Some(odds) = cell.policy else { continue };
            if cell.spot == best {
                self.losses.choices += 1.0;
                self.losses.choice -= f64::from((odds / total).ln());
                self.losses.hits += f64::from(odds == 1.0);
            }
            let gradient = MOVE_WEIGHT * (odds / total - f32::from(cell.spot == best));
            cell.policy = Some(gradient);
            add_scaled(&mut d_reading, features, gradient);
        }
        d_reading
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], other: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += other[index] * factor;
    }
}

/// Summed in sixteen lanes, as the compiler may not reorder a sum of floats to do so itself.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum()
}

/// The gradients of outputs that were not clipped.
#[inline(always)]
fn unclipped<const N: usize>(outputs: &[f32; N], mut gradients: [f32; N], top: f32) -> [f32; N] {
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
fn forward<const IN: usize, const OUT: usize>(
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

/// Adds the gradients of the layer's weights, and gives those of its input.
#[inline(always)]
fn backward<const IN: usize, const OUT: usize>(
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
