//! Runs the samples of one family of rules forwards and backwards through the network.

use lian_gomoku::Size;

use super::{
    games::Game,
    layers::{add_scaled, backward, dot, forward, unclipped},
    losses::Losses,
    model::{FILTERS, FIRST, HEAD, PARAMETERS, READING, SECOND, VALUE},
    samples::{Sample, first_color},
    windows::{Half, PADDED, Windows},
};
use crate::{
    board::{
        MOST_POINTS, SPOTS, Spot, Spots,
        line::{Keys, NEAR, NEAR_KEYS, NEIGHBOURS, empty_keys},
    },
    eval::{
        rows::{self, PARTS, ROWS, Traits},
        tiles,
        weights::{
            CHANNELS, FEATURE_UNIT, HALF, HIDDEN, MOST_FEATURE, MOST_SIGNAL, POOL_SHIFT, POOLED,
            SIGNAL_UNIT, WIDE, head_of,
        },
    },
};

const FEATURE_TOP: f32 = MOST_FEATURE as f32 / FEATURE_UNIT as f32;
const SIGNAL_TOP: f32 = MOST_SIGNAL as f32 / SIGNAL_UNIT as f32;
const POOL: f32 = (FEATURE_UNIT >> POOL_SHIFT) as f32 / SIGNAL_UNIT as f32;
/// The weight of the move's loss beside the value's.
const MOVE_WEIGHT: f32 = 0.2;
/// How much of a policy's target is the search's effort, rather than its choice.
const EFFORT_WEIGHT: f32 = 0.4;
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

/// A vacant spot with a stone in sight.
#[derive(Clone, Copy)]
struct Cell {
    spot: Spot,
    rows: [u16; 4],
    tile: usize,
    /// Whether the convolution sees it.
    is_near: bool,
    /// The gradient of its policy, if it is a move to choose.
    d_policy: f32,
}

/// A move to choose.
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
    /// Of all parameters, once they have been gathered.
    pub(super) gradients: Vec<f32>,
    pub(super) losses: Losses,
    /// The family's two tables, and their gradients.
    rows: Vec<Aligned<[f32; CHANNELS]>>,
    d_rows: Vec<Aligned<[f32; CHANNELS]>>,
    traits: Vec<Traits>,
    row_of: Box<[u16; NEAR_KEYS]>,
    /// By size, from the smallest.
    empty_boards: Vec<(Keys, Spots, [u8; SPOTS])>,
    cells: Vec<Cell>,
    features: Vec<Aligned<[f32; CHANNELS]>>,
    choices: Vec<Choice>,
    /// By spot: the convolution's input, and that input's gradient. Both are zeroes between samples.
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
            features: vec![Aligned([0.0; CHANNELS]); MOST_POINTS],
            choices: Vec::new(),
            grid: grid.clone(),
            d_grid: grid,
        }
    }

    /// Adds up the rows. They are rounded as the engine has them, so that training makes up for the rounding.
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

    /// Hands the rows' gradients on to their parts.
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

    /// Lists the sample's cells, and gives the number of its head.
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
        let near = vacant.near(&occupied);
        self.cells.clear();
        for spot in vacant.iter() {
            let [a, b, c, d] = keys[spot.index()].map(|key| self.row_of[key.near()]);
            let (is_near, tile) = (
                near.contains(spot) || sample.moves.contains(spot),
                tile_of[spot.index()],
            );
            if a | b | c | d != 0 || is_near {
                self.cells.push(Cell {
                    spot,
                    rows: [a, b, c + ROWS as u16, d + ROWS as u16],
                    tile: usize::from(tile / side as u8 + 1) * PADDED
                        + usize::from(tile % side as u8 + 1),
                    is_near,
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
        let (sum, tiles) = self.look();
        let windows = Windows::over(&tiles, tiles::count(game.size), &filters[4]);
        let mut pooled = [0.0; POOLED];
        pooled[..CHANNELS].copy_from_slice(&sum.map(|sum| sum * POOL));
        pooled[CHANNELS..WIDE].copy_from_slice(&windows.total.map(|total| total * POOL / 2.0));
        pooled[WIDE..].copy_from_slice(&windows.most.map(|most| most * POOL * 2.0));
        let overview = forward(FIRST, head, &pooled).map(|sum| sum.clamp(0.0, SIGNAL_TOP));
        let second = forward(SECOND, head, &overview).map(|sum| sum.clamp(0.0, SIGNAL_TOP));
        let d_value = self
            .losses
            .judge_value(forward(VALUE, head, &second), sample.chance);
        let reading =
            forward(READING, head, &overview).map(|sum| sum.clamp(-SIGNAL_TOP, SIGNAL_TOP));
        let mut d_filters = [[0.0; HALF]; 5];
        let d_reading = self.judge_moves(&reading, filters, &mut d_filters, sample);

        let d_head = &mut self.gradients[start..start + HEAD];
        let d_second = unclipped(
            &second,
            backward(VALUE, head, d_head, &second, &d_value),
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
        self.blame_rows(&d_sum, &d_tiles, &split(&reading).0);
    }

    /// Works out each cell's features, and gives their sums over the board and over each tile.
    #[inline(always)]
    fn look(&mut self) -> ([f32; CHANNELS], [Half; PADDED * PADDED]) {
        let (mut sum, mut tiles) = ([0.0; CHANNELS], [[0.0; HALF]; PADDED * PADDED]);
        for (cell, Aligned(features)) in self.cells.iter().zip(&mut self.features) {
            let [a, b, c, d] = cell.rows.map(|row| &self.rows[usize::from(row)].0);
            let mut own = [0.0; CHANNELS];
            for channel in 0..CHANNELS {
                own[channel] = (saturate(a[channel] + b[channel])
                    + saturate(c[channel] + d[channel]))
                .clamp(0.0, FEATURE_TOP);
            }
            add_scaled(&mut sum, &own, 1.0);
            add_scaled(&mut tiles[cell.tile], &own.as_chunks().0[1], 1.0);
            if cell.is_near {
                self.grid[cell.spot.index()].0 = own.as_chunks().0[0];
            }
            *features = own;
        }
        (sum, tiles)
    }

    /// Also clears the grids.
    #[inline(always)]
    fn blame_rows(&mut self, d_sum: &[f32; CHANNELS], d_tiles: &[Half], reading: &[f32; CHANNELS]) {
        for (cell, Aligned(features)) in self.cells.iter().zip(&self.features) {
            let mut gradient = *d_sum;
            let halves = gradient.as_chunks_mut().0;
            add_scaled(&mut halves[1], &d_tiles[cell.tile], 1.0);
            if cell.is_near {
                add_scaled(&mut halves[0], &self.d_grid[cell.spot.index()].0, 1.0);
                add_scaled(&mut gradient, reading, cell.d_policy);
                self.grid[cell.spot.index()].0 = [0.0; HALF];
            }
            let gradient = unclipped(features, gradient, FEATURE_TOP);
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

    /// Lists the moves, each with its policy in place of its odds.
    #[inline(always)]
    fn weigh(&mut self, reading: &[f32; WIDE], filters: &[Half], moves: &Spots) {
        let (own_reading, around_reading) = split(reading);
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
                let weighed = |ring: usize| filters[ring][channel] * inputs[ring][channel];
                around[channel] = (filters[3][channel] + weighed(0) + weighed(1) + weighed(2))
                    .clamp(0.0, FEATURE_TOP);
            }
            let odds = dot(&self.features[index].0, &own_reading) + dot(&around, &around_reading);
            self.choices.push(Choice {
                rings: inputs,
                around,
                cell: index,
                odds,
            });
        }
    }

    /// Leaves the gradients of the moves' features in their cells and in the grid, and gives that of the reading.
    #[inline(always)]
    fn judge_moves(
        &mut self,
        reading: &[f32; WIDE],
        filters: &[Half],
        d_filters: &mut [Half; 5],
        sample: &Sample,
    ) -> [f32; WIDE] {
        /// A move with smaller odds against the favourite teaches nothing, and most moves are such.
        const NEGLIGIBLE: f32 = -7.5;
        self.choices.clear();
        let Some(best) = sample.best else {
            return [0.0; WIDE];
        };
        self.weigh(reading, filters, &sample.moves);
        // The targets have to add up to 1, or all policies drift together until the weights saturate.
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
        let (mut d_own, mut d_around, around_reading) =
            ([0.0; CHANNELS], [0.0; HALF], split(reading).1);
        for choice in self.choices.iter().filter(|choice| choice.odds > 0.0) {
            let cell = &mut self.cells[choice.cell];
            let share = sample.effort.iter().find(|&&(spot, _)| spot == cell.spot);
            let mut target = share.map_or(0.0, |&(_, share)| {
                effort_weight * f32::from(share) / effort.max(1.0)
            });
            if cell.spot == best {
                target += 1.0 - effort_weight;
                self.losses
                    .note_choice(choice.odds / total, choice.odds == 1.0);
            }
            cell.d_policy = MOVE_WEIGHT * (choice.odds / total - target);
            add_scaled(&mut d_own, &self.features[choice.cell].0, cell.d_policy);
            add_scaled(&mut d_around, &choice.around, cell.d_policy);
            let mut gradient = [0.0; HALF];
            add_scaled(&mut gradient, &around_reading, cell.d_policy);
            let gradient = unclipped(&choice.around, gradient, FEATURE_TOP);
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
        let mut d_reading = [0.0; WIDE];
        d_reading[..CHANNELS].copy_from_slice(&d_own);
        d_reading[CHANNELS..].copy_from_slice(&d_around);
        d_reading
    }
}

/// As the engine's bytes do. Gradients pass through it unchanged.
#[inline(always)]
fn saturate(sum: f32) -> f32 {
    sum.clamp(f32::from(i8::MIN) / FEATURE_UNIT as f32, FEATURE_TOP)
}

/// The indices of the four spots beside this one, and of the four at its corners.
#[inline(always)]
fn rings(spot: Spot) -> [[usize; 4]; 2] {
    let at = |direction, way| spot.along(direction, way).index();
    [
        [at(0, -1), at(0, 1), at(1, -1), at(1, 1)],
        [at(2, -1), at(2, 1), at(3, -1), at(3, 1)],
    ]
}

#[inline(always)]
fn split(wide: &[f32; WIDE]) -> ([f32; CHANNELS], Half) {
    (wide.as_chunks().0[0], wide.as_chunks().0[2])
}
