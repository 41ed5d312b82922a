//! Victory by continuous fours: every reply is forced, so only the attacker has choices.

use std::collections::{HashMap, VecDeque};

use arrayvec::ArrayVec;

use super::relevance::{Relevance, Rest};
use crate::{
    board::{Board, Spot, Threats, Urgency},
    eval::handcrafted::gain,
    limits::Budget,
};

/// A map from the hashes of positions.
pub(super) type ByHash<T> = HashMap<u64, T, std::hash::BuildHasherDefault<IdentityHasher>>;
/// Positions with no win, and the number of fours that they were searched to.
pub(super) type Failures = ByHash<u32>;
/// Bounds the memory of a long search at some tens of megabytes.
pub(super) const MAX_FAILURES: usize = 1 << 20;

/// A number of fours that is never used up, so that a position that failed once fails at any depth.
pub(super) const UNBOUNDED: u32 = u32::MAX;

/// A hasher that passes its input through, since board hashes are random already.
#[derive(Default)]
pub(super) struct IdentityHasher(u64);

impl std::hash::Hasher for IdentityHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

/// Which fours are tried, from the fewest to the most.
pub(super) enum Breadth {
    /// The fours that prepare another threat, in line with the attacker's last stone. This misses
    /// some wins.
    Promising,
    /// The fours in line with the attacker's last stone. This misses fewer wins.
    Connected,
    /// All but the fours that their [`Relevance`] rules out. This misses a win only where there are
    /// fouls.
    Relevant(Box<Relevance>),
    All,
}

impl Breadth {
    fn needs_connection(&self) -> bool {
        matches!(self, Self::Promising | Self::Connected)
    }
}

/// The complete search for a win by fours. The solver can pause when its budget is spent, and
/// resume with a new budget.
pub(crate) struct Solver {
    /// The passes that have not failed, each with its most fours.
    passes: VecDeque<(Breadth, u32)>,
    failures: Failures,
}

impl Default for Solver {
    fn default() -> Self {
        // Up to five fours, trying every order is quick and finds the shortest win.
        let short = (0..=5).map(|fours| (Breadth::All, fours));
        let long = [
            Breadth::Connected,
            Breadth::Relevant(Box::default()),
            Breadth::All,
        ];
        Self {
            passes: short
                .chain(long.map(|breadth| (breadth, UNBOUNDED)))
                .collect(),
            failures: Failures::default(),
        }
    }
}

impl Solver {
    pub(crate) fn has_ruled_out_win(&self) -> bool {
        self.passes.is_empty()
    }

    /// The winning line, which has its last move first and stops once the win is obvious. Once a
    /// win is ruled out, further calls return at once.
    pub(crate) fn resume(&mut self, board: &mut Board, budget: &mut Budget) -> Option<Vec<Spot>> {
        while let Some((breadth, fours)) = self.passes.front_mut() {
            let mut search = VcfSearch {
                board,
                budget,
                breadth,
                failures: Some(&mut self.failures),
                line: Vec::new(),
            };
            if search.search(*fours, None).is_some() {
                return Some(search.line);
            }
            if budget.is_spent() {
                break;
            }
            self.passes.pop_front();
            self.failures.clear();
        }
        None
    }
}

/// One depth-first search for a win by fours.
pub(crate) struct VcfSearch<'a> {
    pub(super) board: &'a mut Board,
    pub(super) budget: &'a mut Budget,
    pub(super) breadth: &'a mut Breadth,
    pub(super) failures: Option<&'a mut Failures>,
    /// The winning line, which has its last move first and stops once the win is obvious. Recorded
    /// only if `failures` is set.
    pub(super) line: Vec<Spot>,
}

impl VcfSearch<'_> {
    /// Searches only the likely wins, cheaply enough for every leaf of the main search. Returns the
    /// number of moves until the five.
    pub(crate) fn quick(board: &mut Board, budget: &mut Budget, fours: u32) -> Option<i32> {
        let mut search = VcfSearch {
            board,
            budget,
            breadth: &mut Breadth::Promising,
            failures: None,
            line: Vec::new(),
        };
        search
            .board
            .all_threats(search.board.to_move())
            .has(search.wanted())
            .then(|| search.try_fours(fours, None))?
    }

    fn wanted(&self) -> Threats {
        // Any four of White's wins if Black's block is a foul.
        let defender = !self.board.to_move();
        let may_trap = || {
            self.board.has_fouls(defender) && self.board.all_threats(defender).has(Threats::FOUL)
        };
        if matches!(self.breadth, Breadth::Promising) && !may_trap() {
            Threats::FOUR_AND_MORE
        } else {
            Threats::FOUR
        }
    }

    /// The number of moves until the five, if the colour to move wins with at most `fours` fours
    /// before the deciding four.
    pub(super) fn search(&mut self, fours: u32, last: Option<Spot>) -> Option<i32> {
        match self.board.urgency() {
            // A double-three wins too, but not by fours.
            Urgency::Wins { plies, .. } if plies <= 3 || self.failures.is_none() => Some(plies),
            Urgency::Lost => None,
            _ if fours == 0 || self.budget.is_spent() => None,
            Urgency::Block(spot) => self
                .board
                .threats(spot, self.board.to_move())
                .has(Threats::FOUR)
                .then(|| self.try_four(spot, fours).0)?,
            _ => self.try_fours(fours, last),
        }
    }

    fn try_fours(&mut self, fours: u32, last: Option<Spot>) -> Option<i32> {
        let (hash, color) = (self.board.hash(), self.board.to_move());
        if self.has_failed(hash, fours) {
            return None;
        }
        let is_connected = |spot: Spot| last.is_none_or(|last| last.is_in_line_with(spot));
        let mut ranked = ArrayVec::<(i32, Spot), { crate::board::MAX_POINTS }>::new();
        for &spot in &self.board.spots_with(color, self.wanted()) {
            if is_connected(spot) || !self.breadth.needs_connection() {
                ranked.push((-gain(self.board, spot, color), spot));
            }
        }
        // The order does not depend on the last move, so that every way to a position goes on alike.
        ranked.sort_unstable();
        let mut plies = None;
        for &(_, spot) in &ranked {
            if self.board.is_forbidden(spot) {
                continue;
            }
            let rest;
            (plies, rest) = self.try_four(spot, fours);
            match rest {
                _ if plies.is_some() => {}
                Rest::All => continue,
                Rest::Only(other) if !self.board.is_forbidden(other) => {
                    plies = self.try_four(other, fours).0
                }
                _ => {}
            }
            break;
        }
        if let Some(failures) = &mut self.failures
            && plies.is_none()
            && (!self.breadth.needs_connection() || !ranked.is_empty())
            && !self.budget.is_spent()
            && failures.len() < MAX_FAILURES
        {
            failures.insert(hash, fours);
            if let Breadth::Relevant(relevance) = self.breadth {
                relevance.remember(hash);
            }
        }
        plies
    }

    /// The number of moves until the five if the four on `spot` wins, and what is left to try if it fails.
    fn try_four(&mut self, spot: Spot, fours: u32) -> (Option<i32>, Rest) {
        let completions = self.board.completions(spot, self.board.to_move());
        let Some(&block) = completions.first() else {
            return (None, Rest::All);
        };
        if let Breadth::Relevant(relevance) = self.breadth {
            relevance.enter(self.board.to_move(), spot, block);
        }
        let plies = self.play_four(spot, block, completions.len() > 1, fours);
        let mut rest = Rest::All;
        if let Breadth::Relevant(relevance) = self.breadth {
            rest = relevance.rest(self.board, spot, block);
            relevance.leave();
        }
        (plies, rest)
    }

    fn play_four(&mut self, spot: Spot, block: Spot, is_double: bool, fours: u32) -> Option<i32> {
        let left = if fours == UNBOUNDED { fours } else { fours - 1 };
        // In a long search, most fours lead where another order of the same fours has led.
        if self.failures.is_some()
            && !is_double
            && !self.could_be_foul(block)
            && self.has_failed(self.board.hash_after_two(spot, block), left)
        {
            return None;
        }
        self.budget.count_node();
        self.board.play(spot);
        let plies = if is_double || self.board.is_forbidden(block) {
            Some(3)
        } else {
            self.budget.count_node();
            self.board.play(block);
            let plies = self.search(left, Some(spot));
            self.board.undo();
            plies
                .inspect(|_| self.record_move(block))
                .map(|plies| plies + 2)
        };
        self.board.undo();
        plies.inspect(|_| self.record_move(spot))
    }

    /// Whether the defender's stone on `block` might be a foul.
    fn could_be_foul(&self, block: Spot) -> bool {
        let defender = !self.board.to_move();
        self.board.has_fouls(defender) && self.board.threats(block, defender).has(Threats::FOUL)
    }

    fn has_failed(&mut self, hash: u64, fours: u32) -> bool {
        if let Breadth::Relevant(relevance) = self.breadth {
            relevance.recall(hash);
        }
        let tried = self
            .failures
            .as_ref()
            .and_then(|failures| failures.get(&hash));
        tried.is_some_and(|&tried| tried >= fours)
    }

    fn record_move(&mut self, spot: Spot) {
        if self.failures.is_some() {
            self.line.push(spot);
        }
    }
}

/// Whether the opponent's win by fours, `line`, still works unchanged after a move on `spot`.
pub(super) fn wins_despite(board: &mut Board, spot: Spot, line: &[Spot]) -> bool {
    board.play(spot);
    let wins = replays(board, line);
    board.undo();
    wins
}

/// Whether the colour to move wins with these fours and blocks, which are listed backwards.
fn replays(board: &mut Board, line: &[Spot]) -> bool {
    let urgency = board.urgency();
    if matches!(urgency, Urgency::Wins { plies, .. } if plies <= 3) {
        return true;
    }
    let Some((&four, rest)) = line.split_last() else {
        return false;
    };
    let is_free =
        urgency != Urgency::Lost && !matches!(urgency, Urgency::Block(spot) if spot != four);
    if !is_free || !board.is_vacant(four) || board.is_forbidden(four) {
        return false;
    }
    board.play(four);
    let wins = match (board.urgency(), rest.split_last()) {
        (Urgency::Lost, _) => true,
        (Urgency::Block(block), Some((_, rest))) => {
            board.play(block);
            let wins = replays(board, rest);
            board.undo();
            wins
        }
        _ => false,
    };
    board.undo();
    wins
}
