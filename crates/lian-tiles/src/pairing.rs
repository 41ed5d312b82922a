//! Solves a board on which nothing slides.
//!
//! With no sliding, taking a pair only frees cells. The order of moves then does not matter, only
//! which tile is paired with which. The search plays greedily. When that fails, it finds the first
//! pair in that play after which the board was hopeless. It tries again with that pair banned, and
//! if that fails too, with that pair required. At a dead end it finds which of these choices caused
//! the failure, and jumps back past the other choices (conflict-directed backjumping).

use std::collections::BTreeSet;

use rand::{SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

use crate::{Cell, Grid, Pair, Pos, Solution};

/// The budget of the first attempt, in passes over the board.
const FIRST_BUDGET: u64 = 400;

/// The indexes of two tiles with the same face, the lower index first.
type IndexPair = (usize, usize);

struct Search<'a> {
    grid: &'a Grid,
    /// Each tile's position, grouped by face.
    tiles: Vec<Pos>,
    /// For each tile, the indexes of all tiles with its face.
    same_face: Vec<std::ops::Range<usize>>,
    choices: Vec<Choice>,
    /// The order in which the last sweep removed the tiles. Little changes between sweeps, so one
    /// pass in this order removes most tiles.
    order: Vec<usize>,
    work_left: u64,
}

struct Choice {
    index_pair: IndexPair,
    /// `None` while the pair is banned. Once the pair is required, this holds the earlier choices
    /// under which banning it failed.
    required_by: Option<BTreeSet<usize>>,
    /// Whether the choice is ignored for the moment, to test whether it causes a dead end.
    is_suspended: bool,
}

/// Which tiles may be paired.
struct Constraints {
    partners: Vec<Option<usize>>,
    /// For each tile, the tiles with a higher index that it may not be paired with.
    banned: Vec<Vec<usize>>,
}

impl Constraints {
    fn allows(&self, a: usize, b: usize) -> bool {
        let is_free =
            |tile: usize, other| self.partners[tile].is_none_or(|partner| partner == other);
        a != b && is_free(a, b) && is_free(b, a) && !self.banned[a.min(b)].contains(&a.max(b))
    }
}

/// A search that has begun badly rarely recovers, so the search restarts with the tiles in another
/// order, and with a larger budget each time.
pub(crate) fn solve(grid: &Grid, mut budget: u64) -> Solution {
    let by_face = grid.tiles_by_face();
    let mut faces: Vec<Vec<Pos>> = by_face
        .chunk_by(|a, b| a.1 == b.1)
        .map(|copies| copies.iter().map(|&(pos, _)| pos).collect())
        .collect();
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut attempt_budget = FIRST_BUDGET
        * faces
            .iter()
            .map(|face| face.len().pow(2) as u64)
            .sum::<u64>()
            .max(1);
    while budget > 0 {
        let (mut tiles, mut same_face) = (Vec::new(), Vec::new());
        for face in &faces {
            same_face.extend(std::iter::repeat_n(
                tiles.len()..tiles.len() + face.len(),
                face.len(),
            ));
            tiles.extend(face);
        }
        match attempt(Search {
            grid,
            order: (0..tiles.len()).collect(),
            tiles,
            same_face,
            choices: Vec::new(),
            work_left: attempt_budget.min(budget),
        }) {
            Solution::Unknown => {
                (budget, attempt_budget) = (
                    budget.saturating_sub(attempt_budget),
                    attempt_budget.saturating_add(attempt_budget / 8),
                )
            }
            decided => return decided,
        }
        faces.shuffle(&mut rng);
        faces.iter_mut().for_each(|face| face.shuffle(&mut rng));
    }
    Solution::Unknown
}

fn attempt(mut search: Search) -> Solution {
    loop {
        let played = search.play();
        if played.len() * 2 == search.tiles.len() {
            return Solution::Found(
                played
                    .into_iter()
                    .map(|index_pair| search.pair(index_pair))
                    .collect(),
            );
        }
        // The board is hopeless if all the played pairs are required. Find the shortest prefix of
        // them that already makes it hopeless.
        let lengths: Vec<usize> = (0..played.len()).collect();
        let fatal_length =
            lengths.partition_point(|&length| !search.is_hopeless(&played[..length]));
        if search.work_left == 0 {
            return Solution::Unknown;
        }
        if let Some(last) = fatal_length.checked_sub(1) {
            search.choices.push(Choice {
                index_pair: played[last],
                required_by: None,
                is_suspended: false,
            });
        } else if !search.jump_back() {
            return if search.work_left == 0 {
                Solution::Unknown
            } else {
                Solution::Impossible
            };
        }
    }
}

impl Search<'_> {
    /// Finds the latest ban that causes this dead end, and requires that pair instead. Returns
    /// whether there was such a ban.
    fn jump_back(&mut self) -> bool {
        let mut blamed = BTreeSet::new();
        for index in (0..self.choices.len()).rev() {
            self.choices[index].is_suspended = true;
            if !self.is_hopeless(&[]) {
                self.choices[index].is_suspended = false;
                blamed.insert(index);
            }
        }
        self.choices
            .iter_mut()
            .for_each(|choice| choice.is_suspended = false);
        while let Some(latest) = blamed.pop_last() {
            self.choices.truncate(latest + 1);
            match self.choices[latest].required_by.take() {
                Some(earlier) => blamed.extend(earlier),
                None => {
                    self.choices[latest].required_by = Some(blamed);
                    return true;
                }
            }
        }
        false
    }

    fn pair(&self, (a, b): IndexPair) -> Pair {
        (self.tiles[a], self.tiles[b])
    }

    fn constraints(&self, also_required: &[IndexPair]) -> Constraints {
        let chosen = |wanted| {
            self.choices
                .iter()
                .filter(move |choice| {
                    !choice.is_suspended && choice.required_by.is_some() == wanted
                })
                .map(|choice| choice.index_pair)
        };
        let mut partners = vec![None; self.tiles.len()];
        for (a, b) in chosen(true).chain(also_required.iter().copied()) {
            (partners[a], partners[b]) = (Some(b), Some(a));
        }
        // If a face has four tiles, banning one pair also bans the pair of the other two tiles.
        let with_rest = |(a, b): IndexPair| {
            let mut others = self.same_face[a]
                .clone()
                .filter(|&tile| tile != a && tile != b);
            [
                Some((a, b)),
                others
                    .next()
                    .zip(others.next())
                    .filter(|_| self.same_face[a].len() == 4),
            ]
        };
        let mut banned = vec![Vec::new(); self.tiles.len()];
        for (a, b) in chosen(false).flat_map(with_rest).flatten() {
            banned[a].push(b);
        }
        Constraints { partners, banned }
    }

    /// Calls `try_remove` for each tile on a copy of the board, in passes, until a pass removes no
    /// tile. Returns whether every tile was removed.
    fn sweep(&mut self, mut try_remove: impl FnMut(&Self, &mut Grid, usize) -> bool) -> bool {
        let (mut board, mut left) = (self.grid.clone(), std::mem::take(&mut self.order));
        let mut gone = Vec::with_capacity(left.len());
        while self.work_left > 0 {
            let before = left.len();
            self.work_left = self.work_left.saturating_sub(
                left.iter()
                    .map(|&tile| self.same_face[tile].len() as u64)
                    .sum(),
            );
            gone.extend(left.extract_if(.., |&mut tile| try_remove(self, &mut board, tile)));
            if left.len() == before {
                break;
            }
        }
        self.order = [gone, left.clone()].concat();
        left.is_empty()
    }

    /// Greedily takes pairs that the choices allow, until none is left.
    fn play(&mut self) -> Vec<IndexPair> {
        let (constraints, mut played) = (self.constraints(&[]), Vec::new());
        self.sweep(|search, board, tile| {
            let is_there = |tile: usize| board.get(search.tiles[tile]) != Cell::Empty;
            if !is_there(tile) {
                return true;
            }
            let joins = |&other: &usize| {
                is_there(other)
                    && board.connects(search.tiles[tile], search.tiles[other])
                    && constraints.allows(tile, other)
            };
            let Some(other) = search.same_face[tile]
                .clone()
                .filter(|&other| other != tile)
                .find(joins)
            else {
                return false;
            };
            [tile, other]
                .into_iter()
                .for_each(|taken| board.set(search.tiles[taken], Cell::Empty));
            played.push((tile.min(other), tile.max(other)));
            true
        });
        played
    }

    /// Whether the board cannot be cleared even under an easier rule: each tile may be removed
    /// alone, as soon as a line joins it to the cell of an allowed partner.
    fn is_hopeless(&mut self, also_required: &[IndexPair]) -> bool {
        let constraints = self.constraints(also_required);
        !self.sweep(|search, board, tile| {
            let sees = |other: usize| {
                constraints.allows(tile, other)
                    && board.connects(search.tiles[tile], search.tiles[other])
            };
            search.same_face[tile]
                .clone()
                .any(sees)
                .then(|| board.set(search.tiles[tile], Cell::Empty))
                .is_some()
        })
    }
}
