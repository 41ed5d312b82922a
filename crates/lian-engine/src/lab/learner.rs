//! The forward and backward pass of the network, for the samples of one family of rules. A name
//! that starts with `d_` is a gradient.

use lian_gomoku::Size;

use super::{
    games::Game,
    layers::{add_scaled, backward, dot, forward, unclipped},
    losses::Losses,
    model::{FILTERS, FIRST, HEAD, PARAMETERS, POLICY_WEIGHTS, SECOND, VALUE},
    samples::{Sample, first_color},
    windows::{Half, PADDED, Windows},
};
use crate::{
    board::{
        MAX_POINTS, SPOTS, Spot, Spots,
        line::{Keys, NEAR, NEAR_KEYS, NEIGHBOURS, empty_keys},
    },
    eval::{
        rows::{self, PARTS, ROWS, Traits},
        tiles,
        weights::{
            ACTIVATION_UNIT, CHANNELS, FEATURE_UNIT, HALF, HIDDEN, MAX_ACTIVATION, MAX_FEATURE,
            POLICY_INPUTS, POOL_SHIFT, POOLED, head_of,
        },
    },
};

const FEATURE_LIMIT: f32 = MAX_FEATURE as f32 / FEATURE_UNIT as f32;
const ACTIVATION_LIMIT: f32 = MAX_ACTIVATION as f32 / ACTIVATION_UNIT as f32;
const POOL: f32 = (FEATURE_UNIT >> POOL_SHIFT) as f32 / ACTIVATION_UNIT as f32;
/// The weight of the policy's loss, relative to the value's loss.
const POLICY_LOSS_WEIGHT: f32 = 0.2;
/// How much of a policy's target comes from the nodes spent on each move, rather than from the
/// search's best move.
const EFFORT_WEIGHT: f32 = 0.4;
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

/// A vacant spot that is a candidate move, or has a stone along one of its lines.
#[derive(Clone, Copy)]
struct Cell {
    spot: Spot,
    rows: [u16; 4],
    tile: usize,
    /// The gradient of the spot's policy, if the spot is a candidate move.
    d_policy: f32,
}

/// A candidate move.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Choice {
    /// The convolution's three inputs, and its output.
    rings: [Half; 3],
    around: Half,
    cell: usize,
    odds: f32,
}

pub(super) struct Learner {
    family: usize,
    /// The gradients of all parameters. The rows' gradients are included after [`Self::gather`].
    pub(super) gradients: Vec<f32>,
    pub(super) losses: Losses,
    /// The family's two tables, and their gradients.
    rows: Vec<Aligned<[f32; CHANNELS]>>,
    d_rows: Vec<Aligned<[f32; CHANNELS]>>,
    traits: Vec<Traits>,
    row_of: Box<[u16; NEAR_KEYS]>,
    /// The keys, spots and tile numbers of an empty board of each size, from the smallest.
    empty_boards: Vec<(Keys, Spots, [u8; SPOTS])>,
    cells: Vec<Cell>,
    features: Vec<Aligned<[f32; CHANNELS]>>,
    choices: Vec<Choice>,
    /// By spot: the convolution's input, and that input's gradient. Both are zeroes between
    /// samples.
    grid: Box<[Aligned<Half>; SPOTS]>,
    d_grid: Box<[Aligned<Half>; SPOTS]>,
}

impl Learner {
    pub(super) fn new(family: usize) -> Self {
        let (table, grid) = (
            vec![Aligned([0.0; CHANNELS]); 2 * ROWS],
            Box::new([Aligned([0.0; HALF]); SPOTS]),
        );
        Self {
            family,
            gradients: vec![0.0; PARAMETERS],
            losses: Losses::default(),
            rows: table.clone(),
            d_rows: table,
            traits: rows::traits(),
            row_of: rows::numbers(),
            empty_boards: Size::all()
                .map(|size| (empty_keys(size), Spots::whole(size), tiles::numbers(size)))
                .collect(),
            cells: Vec::new(),
            features: vec![Aligned([0.0; CHANNELS]); MAX_POINTS],
            choices: Vec::new(),
            grid: grid.clone(),
            d_grid: grid,
        }
    }

    /// Sums each row from its parts. The rows are rounded as in the engine, so that training
    /// compensates for the rounding.
    #[inline(always)]
    pub(super) fn compose(&mut self, parameters: &[f32]) {
        let parts = parameters.as_chunks::<CHANNELS>().0;
        for (row, &traits) in self.traits.iter().enumerate().skip(1) {
            for table in 0..2 {
                let mut sum = [0.0; CHANNELS];
                for part in rows::parts(2 * self.family + table, row, traits) {
                    add_scaled(&mut sum, &parts[part], 1.0);
                }
                for (rounded, sum) in self.rows[table * ROWS + row].0.iter_mut().zip(sum) {
                    *rounded = saturate(
                        (sum * FEATURE_UNIT as f32).round_ties_even() / FEATURE_UNIT as f32,
                    );
                }
            }
        }
    }

    /// Adds each row's gradient to the gradients of the row's parts.
    #[inline(always)]
    pub(super) fn gather(&mut self) {
        let parts = self.gradients.as_chunks_mut::<CHANNELS>().0;
        for (row, &traits) in self.traits.iter().enumerate().skip(1) {
            for table in 0..2 {
                let gradient =
                    std::mem::replace(&mut self.d_rows[table * ROWS + row].0, [0.0; CHANNELS]);
                for part in rows::parts(2 * self.family + table, row, traits) {
                    add_scaled(&mut parts[part], &gradient, 1.0);
                }
            }
        }
    }

    /// Lists the sample's cells, and returns the index of the sample's head.
    #[inline(always)]
    fn set_up(&mut self, game: &Game, sample: &Sample, exchange: bool) -> usize {
        let (keys, whole, tile_of) =
            &self.empty_boards[usize::from(game.size.lines() - Size::MIN.lines())];
        let (mut keys, mut occupied, mut color) =
            (*keys, Spots::default(), first_color(game.rule, exchange));
        for turn in &game.turns[..sample.stones.into()] {
            occupied.insert(turn.played);
            for (neighbour, &distance) in NEIGHBOURS[..2 * NEAR].iter().enumerate() {
                for direction in 0..4 {
                    let key = &mut keys[turn.played.along(direction, distance).index()][direction];
                    *key = key.with(color, neighbour);
                }
            }
            color = !color;
        }
        let (vacant, side) = (whole.without(&occupied), tiles::count(game.size));
        self.cells.clear();
        for spot in vacant.iter() {
            let [a, b, c, d] = keys[spot.index()].map(|key| self.row_of[key.near()]);
            let tile = tile_of[spot.index()];
            if a | b | c | d != 0 || sample.moves.contains(spot) {
                self.cells.push(Cell {
                    spot,
                    rows: [a, b, c + ROWS as u16, d + ROWS as u16],
                    tile: usize::from(tile / side as u8 + 1) * PADDED
                        + usize::from(tile % side as u8 + 1),
                    d_policy: 0.0,
                });
            }
        }
        head_of(game.rule, color)
    }

    /// Adds the sample's losses, and the gradients of the weights.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        parameters: &[f32],
        game: &Game,
        sample: &Sample,
        exchange: bool,
    ) {
        let start = PARTS * CHANNELS + self.set_up(game, sample, exchange) * HEAD;
        let head = &parameters[start..start + HEAD];
        let filters: &[Half] = head[FILTERS..].as_chunks().0;
        let (sum, tiles) = self.compute_features();
        let windows = Windows::over(&tiles, tiles::count(game.size), &filters[4]);
        let mut pooled = [0.0; POOLED];
        pooled[..CHANNELS].copy_from_slice(&sum.map(|sum| sum * POOL));
        pooled[CHANNELS..POLICY_INPUTS]
            .copy_from_slice(&windows.total.map(|total| total * POOL / 2.0));
        pooled[POLICY_INPUTS..].copy_from_slice(&windows.most.map(|most| most * POOL * 2.0));
        let first_hidden =
            forward(FIRST, head, &pooled).map(|sum| sum.clamp(0.0, ACTIVATION_LIMIT));
        let second =
            forward(SECOND, head, &first_hidden).map(|sum| sum.clamp(0.0, ACTIVATION_LIMIT));
        let d_value = self
            .losses
            .value_gradients(forward(VALUE, head, &second), sample.chance);
        let policy_weights = forward(POLICY_WEIGHTS, head, &first_hidden)
            .map(|sum| sum.clamp(-ACTIVATION_LIMIT, ACTIVATION_LIMIT));
        let mut d_filters = [[0.0; HALF]; 5];
        let d_policy_weights =
            self.policy_gradients(&policy_weights, filters, &mut d_filters, sample);

        let d_head = &mut self.gradients[start..start + HEAD];
        let d_second = unclipped(
            &second,
            backward(VALUE, head, d_head, &second, &d_value),
            ACTIVATION_LIMIT,
        );
        let mut d_first_hidden: [f32; HIDDEN] =
            backward(SECOND, head, d_head, &first_hidden, &d_second);
        add_scaled(
            &mut d_first_hidden,
            &backward(
                POLICY_WEIGHTS,
                head,
                d_head,
                &first_hidden,
                &d_policy_weights,
            ),
            1.0,
        );
        let d_first_hidden = unclipped(&first_hidden, d_first_hidden, ACTIVATION_LIMIT);
        let d_pooled =
            backward(FIRST, head, d_head, &pooled, &d_first_hidden).map(|gradient| gradient * POOL);
        let (d_sum, d_windows): (_, &[Half]) = (
            d_pooled.as_chunks().0[0],
            d_pooled[CHANNELS..].as_chunks().0,
        );
        let d_tiles = windows.backward(
            &d_windows[0].map(|gradient| gradient / 2.0),
            &d_windows[1].map(|gradient| gradient * 2.0),
            &filters[4],
            &mut d_filters[4],
        );
        for (sum, gradient) in d_head[FILTERS..]
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(&d_filters)
        {
            add_scaled(sum, gradient, 1.0);
        }
        self.backpropagate_to_rows(&d_sum, &d_tiles, &split(&policy_weights).0);
    }

    /// Computes each cell's features, and returns their sums over the board and over each tile.
    #[inline(always)]
    fn compute_features(&mut self) -> ([f32; CHANNELS], [Half; PADDED * PADDED]) {
        let (mut sum, mut tiles) = ([0.0; CHANNELS], [[0.0; HALF]; PADDED * PADDED]);
        for (cell, Aligned(features)) in self.cells.iter().zip(&mut self.features) {
            let [a, b, c, d] = cell.rows.map(|row| &self.rows[usize::from(row)].0);
            let mut own = [0.0; CHANNELS];
            for channel in 0..CHANNELS {
                own[channel] = (saturate(a[channel] + b[channel])
                    + saturate(c[channel] + d[channel]))
                .clamp(0.0, FEATURE_LIMIT);
            }
            add_scaled(&mut sum, &own, 1.0);
            add_scaled(&mut tiles[cell.tile], &own.as_chunks().0[1], 1.0);
            self.grid[cell.spot.index()].0 = own.as_chunks().0[0];
            *features = own;
        }
        (sum, tiles)
    }

    /// Adds each cell's gradient to the cell's rows, and clears the grids.
    #[inline(always)]
    fn backpropagate_to_rows(
        &mut self,
        d_sum: &[f32; CHANNELS],
        d_tiles: &[Half],
        policy_weights: &[f32; CHANNELS],
    ) {
        for (cell, Aligned(features)) in self.cells.iter().zip(&self.features) {
            let mut gradient = *d_sum;
            let halves = gradient.as_chunks_mut().0;
            add_scaled(&mut halves[1], &d_tiles[cell.tile], 1.0);
            add_scaled(&mut halves[0], &self.d_grid[cell.spot.index()].0, 1.0);
            add_scaled(&mut gradient, policy_weights, cell.d_policy);
            self.grid[cell.spot.index()].0 = [0.0; HALF];
            let gradient = unclipped(features, gradient, FEATURE_LIMIT);
            for row in cell.rows {
                if usize::from(row) % ROWS != 0 {
                    add_scaled(&mut self.d_rows[usize::from(row)].0, &gradient, 1.0);
                }
            }
        }
        for choice in self.choices.iter().filter(|choice| choice.odds > 0.0) {
            let spot = self.cells[choice.cell].spot;
            self.d_grid[spot.index()].0 = [0.0; HALF];
            for neighbour in rings(spot).as_flattened() {
                self.d_grid[*neighbour].0 = [0.0; HALF];
            }
        }
    }

    /// Lists the candidate moves. The `odds` field holds each move's policy until the softmax is
    /// taken.
    #[inline(always)]
    fn set_policies(
        &mut self,
        policy_weights: &[f32; POLICY_INPUTS],
        filters: &[Half],
        moves: &Spots,
    ) {
        let (own_weights, around_weights) = split(policy_weights);
        for (index, cell) in self
            .cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| moves.contains(cell.spot))
        {
            let mut inputs = [self.grid[cell.spot.index()].0, [0.0; HALF], [0.0; HALF]];
            for (input, [a, b, c, d]) in inputs[1..].iter_mut().zip(rings(cell.spot)) {
                let [a, b, c, d] = [
                    &self.grid[a].0,
                    &self.grid[b].0,
                    &self.grid[c].0,
                    &self.grid[d].0,
                ];
                for channel in 0..HALF {
                    input[channel] = a[channel] + b[channel] + c[channel] + d[channel];
                }
            }
            let mut around = [0.0; HALF];
            for channel in 0..HALF {
                let weighted = |ring: usize| filters[ring][channel] * inputs[ring][channel];
                around[channel] = (filters[3][channel] + weighted(0) + weighted(1) + weighted(2))
                    .clamp(0.0, FEATURE_LIMIT);
            }
            let odds = dot(&self.features[index].0, &own_weights) + dot(&around, &around_weights);
            self.choices.push(Choice {
                rings: inputs,
                around,
                cell: index,
                odds,
            });
        }
    }

    /// Stores the gradients of the moves' features in their cells and in the grid, and returns the
    /// gradient of the policy's weights.
    #[inline(always)]
    fn policy_gradients(
        &mut self,
        policy_weights: &[f32; POLICY_INPUTS],
        filters: &[Half],
        d_filters: &mut [Half; 5],
        sample: &Sample,
    ) -> [f32; POLICY_INPUTS] {
        /// A move with lower log-odds against the likeliest move has a negligible gradient.
        /// Skipping such moves skips most of the work.
        const NEGLIGIBLE: f32 = -7.5;
        self.choices.clear();
        let Some(best) = sample.best else {
            return [0.0; POLICY_INPUTS];
        };
        self.set_policies(policy_weights, filters, &sample.moves);
        // The targets have to add up to 1, or all policies drift together until the weights
        // saturate.
        let tried = sample
            .effort
            .iter()
            .filter(|&&(spot, _)| sample.moves.contains(spot));
        let (effort, wanted): (f32, Spots) = (
            tried.clone().map(|&(_, share)| f32::from(share)).sum(),
            tried.map(|&(spot, _)| spot).chain([best]).collect(),
        );
        let effort_weight = if effort > 0.0 { EFFORT_WEIGHT } else { 0.0 };
        let top = self
            .choices
            .iter()
            .map(|choice| choice.odds)
            .fold(f32::MIN, f32::max);
        let mut total = 0.0;
        for choice in &mut self.choices {
            let is_counted =
                choice.odds - top > NEGLIGIBLE || wanted.contains(self.cells[choice.cell].spot);
            choice.odds = if is_counted {
                (choice.odds - top).max(-20.0).exp()
            } else {
                0.0
            };
            total += choice.odds;
        }
        let (mut d_own, mut d_around, around_weights) =
            ([0.0; CHANNELS], [0.0; HALF], split(policy_weights).1);
        for choice in self.choices.iter().filter(|choice| choice.odds > 0.0) {
            let cell = &mut self.cells[choice.cell];
            let share = sample.effort.iter().find(|&&(spot, _)| spot == cell.spot);
            let mut target = share.map_or(0.0, |&(_, share)| {
                effort_weight * f32::from(share) / effort.max(1.0)
            });
            if cell.spot == best {
                target += 1.0 - effort_weight;
                self.losses
                    .record_choice(choice.odds / total, choice.odds == 1.0);
            }
            cell.d_policy = POLICY_LOSS_WEIGHT * (choice.odds / total - target);
            add_scaled(&mut d_own, &self.features[choice.cell].0, cell.d_policy);
            add_scaled(&mut d_around, &choice.around, cell.d_policy);
            let mut gradient = [0.0; HALF];
            add_scaled(&mut gradient, &around_weights, cell.d_policy);
            let gradient = unclipped(&choice.around, gradient, FEATURE_LIMIT);
            add_scaled(&mut d_filters[3], &gradient, 1.0);
            let [beside, corners] = rings(cell.spot);
            for (ring, spots) in [&[cell.spot.index()][..], &beside, &corners]
                .into_iter()
                .enumerate()
            {
                let mut d_input = [0.0; HALF];
                for channel in 0..HALF {
                    d_filters[ring][channel] += gradient[channel] * choice.rings[ring][channel];
                    d_input[channel] = gradient[channel] * filters[ring][channel];
                }
                for &spot in spots {
                    add_scaled(&mut self.d_grid[spot].0, &d_input, 1.0);
                }
            }
        }
        let mut d_policy_weights = [0.0; POLICY_INPUTS];
        d_policy_weights[..CHANNELS].copy_from_slice(&d_own);
        d_policy_weights[CHANNELS..].copy_from_slice(&d_around);
        d_policy_weights
    }
}

/// Saturates as the engine's byte arithmetic does. Gradients pass through unchanged.
#[inline(always)]
fn saturate(sum: f32) -> f32 {
    sum.clamp(f32::from(i8::MIN) / FEATURE_UNIT as f32, FEATURE_LIMIT)
}

/// The indices of the four spots beside `spot`, and of the four at its corners.
#[inline(always)]
fn rings(spot: Spot) -> [[usize; 4]; 2] {
    let at = |direction, sign| spot.along(direction, sign).index();
    [
        [at(0, -1), at(0, 1), at(1, -1), at(1, 1)],
        [at(2, -1), at(2, 1), at(3, -1), at(3, 1)],
    ]
}

#[inline(always)]
fn split(wide: &[f32; POLICY_INPUTS]) -> ([f32; CHANNELS], Half) {
    (wide.as_chunks().0[0], wide.as_chunks().0[2])
}
