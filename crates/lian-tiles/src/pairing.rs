//! Solves a board on which nothing slides.
//!
//! Taking a pair then only makes room, so the order of moves does not matter, only which tile goes with which. The
//! search plays greedily, and when that fails, finds the first pair of that play with which the board was already
//! hopeless. It then tries again with that pair banned, and failing that, with it required. At a dead end it works out
//! which of those choices are to blame, and jumps back over the others.

use std::collections::BTreeSet;

use rand::{SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

use crate::{Cell, Grid, Pair, Pos, Solution};

/// The work of the first attempt, in passes over the board.
const FIRST_SHARE: u64 = 400;

/// Two tiles of one face, as their indexes, the lower first.
type Couple = (usize, usize);

struct Search<'a> {
    grid: &'a Grid,
    /// Each tile's place, with those of one face next to each other.
    tiles: Vec<Pos>,
    /// Each tile's face, as the indexes of all its tiles.
    kin: Vec<std::ops::Range<usize>>,
    choices: Vec<Choice>,
    /// The order in which tiles left last time. Little changes between sweeps, so in this order one pass does most.
    order: Vec<usize>,
    work_left: u64,
}

struct Choice {
    couple: Couple,
    /// `None` while the couple is banned. Once it is required, the earlier choices under which banning it failed.
    required_by: Option<BTreeSet<usize>>,
    /// Left out for a moment, to see whether it is to blame.
    is_lifted: bool,
}

/// Which tiles may go together.
struct Terms {
    partners: Vec<Option<usize>>,
    /// For each tile, the later ones that it may not go with.
    banned: Vec<Vec<usize>>,
}

impl Terms {
    fn allows(&self, a: usize, b: usize) -> bool {
        let is_free =
            |tile: usize, other| self.partners[tile].is_none_or(|partner| partner == other);
        a != b && is_free(a, b) && is_free(b, a) && !self.banned[a.min(b)].contains(&a.max(b))
    }
}

/// A search that has begun badly rarely recovers, so it starts again in another order, with more work each time.
pub(crate) fn solve(grid: &Grid, mut budget: u64) -> Solution {
    let by_face = grid.tiles_by_face();
    let mut faces: Vec<Vec<Pos>> = by_face
        .chunk_by(|a, b| a.1 == b.1)
        .map(|copies| copies.iter().map(|&(pos, _)| pos).collect())
        .collect();
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut share = FIRST_SHARE
        * faces
            .iter()
            .map(|face| face.len().pow(2) as u64)
            .sum::<u64>()
            .max(1);
    while budget > 0 {
        let (mut tiles, mut kin) = (Vec::new(), Vec::new());
        for face in &faces {
            kin.extend(std::iter::repeat_n(
                tiles.len()..tiles.len() + face.len(),
                face.len(),
            ));
            tiles.extend(face);
        }
        match attempt(Search {
            grid,
            order: (0..tiles.len()).collect(),
            tiles,
            kin,
            choices: Vec::new(),
            work_left: share.min(budget),
        }) {
            Solution::Unknown => {
                (budget, share) = (
                    budget.saturating_sub(share),
                    share.saturating_add(share / 8),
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
                    .map(|couple| search.pair(couple))
                    .collect(),
            );
        }
        // With the whole play required the board is hopeless, so some shortest beginning of it is.
        let lengths: Vec<usize> = (0..played.len()).collect();
        let fatal_length =
            lengths.partition_point(|&length| !search.is_hopeless(&played[..length]));
        if search.work_left == 0 {
            return Solution::Unknown;
        }
        if let Some(last) = fatal_length.checked_sub(1) {
            search.choices.push(Choice {
                couple: played[last],
                required_by: None,
                is_lifted: false,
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
    /// Reverses the latest ban that is to blame for this dead end. Returns whether there was one.
    fn jump_back(&mut self) -> bool {
        let mut blamed = BTreeSet::new();
        for index in (0..self.choices.len()).rev() {
            self.choices[index].is_lifted = true;
            if !self.is_hopeless(&[]) {
                self.choices[index].is_lifted = false;
                blamed.insert(index);
            }
        }
        self.choices
            .iter_mut()
            .for_each(|choice| choice.is_lifted = false);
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

    fn pair(&self, (a, b): Couple) -> Pair {
        (self.tiles[a], self.tiles[b])
    }

    fn terms(&self, also_required: &[Couple]) -> Terms {
        let chosen = |wanted| {
            self.choices
                .iter()
                .filter(move |choice| !choice.is_lifted && choice.required_by.is_some() == wanted)
                .map(|choice| choice.couple)
        };
        let mut partners = vec![None; self.tiles.len()];
        for (a, b) in chosen(true).chain(also_required.iter().copied()) {
            (partners[a], partners[b]) = (Some(b), Some(a));
        }
        // Of four tiles, banning two from going together bans the other two as well.
        let with_rest = |(a, b): Couple| {
            let mut others = self.kin[a].clone().filter(|&tile| tile != a && tile != b);
            [
                Some((a, b)),
                others
                    .next()
                    .zip(others.next())
                    .filter(|_| self.kin[a].len() == 4),
            ]
        };
        let mut banned = vec![Vec::new(); self.tiles.len()];
        for (a, b) in chosen(false).flat_map(with_rest).flatten() {
            banned[a].push(b);
        }
        Terms { partners, banned }
    }

    /// Lets `leave` take tiles off a copy of the board until it takes no more. Returns whether it took them all.
    fn sweep(&mut self, mut leave: impl FnMut(&Self, &mut Grid, usize) -> bool) -> bool {
        let (mut board, mut left) = (self.grid.clone(), std::mem::take(&mut self.order));
        let mut gone = Vec::with_capacity(left.len());
        while self.work_left > 0 {
            let before = left.len();
            self.work_left = self
                .work_left
                .saturating_sub(left.iter().map(|&tile| self.kin[tile].len() as u64).sum());
            gone.extend(left.extract_if(.., |&mut tile| leave(self, &mut board, tile)));
            if left.len() == before {
                break;
            }
        }
        self.order = [gone, left.clone()].concat();
        left.is_empty()
    }

    /// Takes whatever pairs the choices allow, for as long as there are any.
    fn play(&mut self) -> Vec<Couple> {
        let (terms, mut played) = (self.terms(&[]), Vec::new());
        self.sweep(|search, board, tile| {
            let is_there = |tile: usize| board.get(search.tiles[tile]) != Cell::Empty;
            if !is_there(tile) {
                return true;
            }
            let joins = |&other: &usize| {
                is_there(other)
                    && board.connects(search.tiles[tile], search.tiles[other])
                    && terms.allows(tile, other)
            };
            let Some(other) = search.kin[tile]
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

    /// Whether the board stays blocked even if each tile may leave alone, once it sees the place of an allowed partner.
    fn is_hopeless(&mut self, also_required: &[Couple]) -> bool {
        let terms = self.terms(also_required);
        !self.sweep(|search, board, tile| {
            let sees = |other: usize| {
                terms.allows(tile, other) && board.connects(search.tiles[tile], search.tiles[other])
            };
            search.kin[tile]
                .clone()
                .any(sees)
                .then(|| board.set(search.tiles[tile], Cell::Empty))
                .is_some()
        })
    }
}
