//! Tells when one four that has failed shows that the other fours fail too.
//!
//! A composed puzzle has many fours that do not affect each other, and far too many ways to combine
//! them. If a four's block was in nobody's way in all that followed, the four cost nothing, and no
//! other order can do better. This overlooks what the two stones do to fouls, so it can miss a win.

use lian_gomoku::Color;

use super::vcf::ByHash;
use crate::board::{Board, Spot, Spots};

/// Bounds the memory at about 20 MB. A search that forgets what was played may miss a win.
const MAX_REMEMBERED: usize = 1 << 16;

/// For each colour, the spots on which a part of the search has played.
type Played = [Spots; 2];

#[derive(Default)]
pub(super) struct Relevance {
    /// What has been played since the latest four on the board, that four included.
    latest: Played,
    /// The same for each earlier four on the board, up to the next one.
    earlier: Vec<Played>,
    /// What was played from each position that has failed, which is not searched again.
    failed: ByHash<Box<Played>>,
}

impl Relevance {
    /// Notes that the `attacker` is about to try `four`, which `block` answers.
    pub(super) fn enter(&mut self, attacker: Color, four: Spot, block: Spot) {
        self.earlier.push(std::mem::take(&mut self.latest));
        self.latest[attacker as usize].insert(four);
        self.latest[!attacker as usize].insert(block);
    }

    /// Notes that the latest four has been taken back.
    pub(super) fn leave(&mut self) {
        let earlier = self.earlier.pop().unwrap_or_default();
        self.latest = joined(&self.latest, &earlier);
    }

    /// Notes that the position with this `hash` has failed.
    pub(super) fn remember(&mut self, hash: u64) {
        if self.failed.len() < MAX_REMEMBERED {
            self.failed.insert(hash, Box::new(self.latest));
        }
    }

    /// Notes that the search has come to a position that has failed before.
    pub(super) fn recall(&mut self, hash: u64) {
        if let Some(played) = self.failed.get(&hash) {
            self.latest = joined(&self.latest, played);
        }
    }

    /// What is left to try after the colour to move has failed with `four`, which `block` answers.
    pub(super) fn rest(&self, board: &Board, four: Spot, block: Spot) -> Rest {
        let attacker = board.to_move();
        let [own, theirs] = [attacker, !attacker].map(|color| {
            let played = &self.latest[color as usize];
            let count = |others: [Spot; 4]| {
                let placed = others.iter().filter(|&&it| board.holds(it, color)).count();
                let vacant = others.into_iter().filter(|&it| board.is_vacant(it));
                let later = vacant
                    .clone()
                    .filter(|&it| it != four && played.contains(it))
                    .count();
                let is_open = placed + vacant.count() == others.len();
                // The four itself fills its own row, and spoils that row for the defender.
                let is_used = others.contains(&four) && (later == 0 || color != attacker);
                (is_open && !is_used).then_some(placed + later)
            };
            rows_of_five(block).filter_map(count).max().unwrap_or(0)
        });
        match (own, theirs) {
            (3.., _) | (_, 3..) => Rest::All,
            (2, _) => Rest::Only(block),
            _ => Rest::Nothing,
        }
    }
}

fn joined(first: &Played, second: &Played) -> Played {
    [0, 1].map(|color| first[color].with(&second[color]))
}

/// The fours that may still win.
#[derive(Clone, Copy)]
pub(super) enum Rest {
    /// The block may have spoilt a four of the attacker's, or helped to make one of the defender's.
    All,
    /// The same four from its other end, which also makes a three.
    Only(Spot),
    Nothing,
}

/// The other four spots of each row of five through `spot`.
fn rows_of_five(spot: Spot) -> impl Iterator<Item = [Spot; 4]> {
    const STEPS: [i16; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];
    let row = move |direction, first: usize| {
        std::array::from_fn(|index| spot.along(direction, STEPS[first + index]))
    };
    (0..4).flat_map(move |direction| (0..5).map(move |first| row(direction, first)))
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use lian_gomoku::{Point, Position, Rule, Size};
    use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IteratorRandom};

    use super::*;
    use crate::{
        Limits,
        board::{COLORS, Urgency},
        limits::Budget,
        solve::vcf::{Breadth, Failures, UNBOUNDED, VcfSearch},
    };

    /// Whether a win is found, and the nodes that the search takes.
    fn search(board: &mut Board, mut breadth: Breadth) -> (bool, u64) {
        let mut search = VcfSearch {
            board,
            budget: &mut Budget::new(Limits::default(), Instant::now()),
            breadth: &mut breadth,
            failures: Some(&mut Failures::default()),
            line: Vec::new(),
        };
        let wins = search.search(UNBOUNDED, None).is_some();
        (wins, search.budget.nodes)
    }

    #[test]
    fn fours_that_lie_apart_are_played_once_and_not_in_every_combination() {
        let mut position = Position::empty(Size::MAX);
        for (left, row) in [0, 10]
            .into_iter()
            .flat_map(|left| [0, 6, 12, 18].map(|row| (left, row)))
        {
            for (step, color) in (0..).zip([1, 0, 0, 0].map(|index| COLORS[index])) {
                let point = Point::new(left + step, row).unwrap();
                position.board.place(point, color).unwrap();
            }
        }
        let board = &mut Board::new(&position, Rule::Freestyle);
        assert_eq!(
            search(board, Breadth::Relevant(Box::default())),
            (false, 16)
        );
        assert!(search(board, Breadth::All).1 > 5000);
    }

    #[test]
    fn a_block_is_in_the_way_only_of_what_was_played_after_it() {
        let spot = |name: &str| Spot::from(name.parse::<Point>().unwrap());
        let mut board = Board::new(&Position::empty(Size::STANDARD), Rule::Freestyle);
        for name in ["e8", "a1", "f8", "o15"] {
            board.play(spot(name));
        }
        // With g8, Black would have three stones in the row that the block on h8 spoils.
        let (mut relevance, hash) = (Relevance::default(), 7);
        relevance.enter(Color::Black, spot("g8"), spot("a15"));
        relevance.remember(hash);
        relevance.leave();
        let (four, block) = (spot("h4"), spot("h8"));
        relevance.enter(Color::Black, four, block);
        assert!(matches!(relevance.rest(&board, four, block), Rest::Only(_)));
        relevance.recall(hash);
        assert!(matches!(relevance.rest(&board, four, block), Rest::All));
    }

    #[test]
    fn where_there_are_no_fouls_skipping_misses_no_win() {
        let (mut random, mut wins, mut savings) = (ChaCha8Rng::seed_from_u64(1), 0, 0);
        for _ in 0..12_000 {
            let mut board = Board::new(&Position::empty(Size::STANDARD), Rule::Freestyle);
            while board.stones() < 64 {
                board.play(board.vacant().iter().choose(&mut random).unwrap());
            }
            if board.urgency() == Urgency::Free {
                let (is_won, nodes) = search(&mut board, Breadth::All);
                let (is_found, fewer) = search(&mut board, Breadth::Relevant(Box::default()));
                assert_eq!(is_found, is_won);
                wins += u32::from(is_won);
                savings += u32::from(fewer < nodes);
            }
        }
        assert!(wins > 50 && savings > 10, "{wins} {savings}");
    }
}
