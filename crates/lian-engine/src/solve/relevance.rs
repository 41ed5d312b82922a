//! Tells when one four that has failed shows that the other fours fail too.
//!
//! A composed puzzle has many fours that do not affect each other, and far too many ways to combine
//! them. If a four's block was in nobody's way in all that followed, the four cost nothing, and no
//! other order can do better. This overlooks what the two stones do to fouls, so it can miss a win.

use lian_gomoku::Color;

use crate::board::{Board, Spot, Spots};

/// For each colour, every spot on which the search has played.
#[derive(Default)]
pub(super) struct Relevance([Spots; 2]);

impl Relevance {
    pub(super) fn record(&mut self, color: Color, spot: Spot) {
        self.0[color as usize].insert(spot);
    }

    /// What is left to try after the colour to move has failed with `four`, which `block` answers.
    pub(super) fn rest(&self, board: &Board, four: Spot, block: Spot) -> Rest {
        let attacker = board.to_move();
        let [own, theirs] = [attacker, !attacker].map(|color| {
            let played = &self.0[color as usize];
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
