//! Finds the moves that survive an attack.

use std::{collections::HashSet, time::Instant};

use lian_gomoku::{Point, Position, Rule};

use super::{Attack, Proof};
use crate::{
    Limits,
    board::{Board, Spot, Threats, Urgency},
    limits::Budget,
};

/// The nodes that each move gets in the first round. Each further round gets four times as many.
const FIRST_NODES: u64 = 2000;

/// Which moves survive. Any other legal move is proved to lose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defences {
    /// The opponent's win if the side to move passed. If there is no such win, the moves are not
    /// tried.
    pub threat: Proof,
    /// The moves after which the opponent has no such win.
    pub holding: Vec<Point>,
    /// The moves that were not decided within the limits.
    pub undecided: Vec<Point>,
}

impl Attack {
    /// Tries every move of the side to move against such an attack.
    ///
    /// A four only delays the threat, so a four holds only if some move after the block holds.
    pub fn defences(self, position: &Position, rule: Rule, limits: &Limits) -> Defences {
        let (board, budget) = (
            &mut Board::new(position, rule),
            &mut Budget::new(limits.clone(), Instant::now()),
        );
        let threat = self.threat(board, budget);
        let (mut holding, mut undecided) = (Vec::new(), Vec::new());
        if let Proof::Win(_) = threat {
            undecided.extend(legal_moves(board));
        }
        let (mut nodes, lost) = (FIRST_NODES, &mut HashSet::new());
        while !undecided.is_empty() && !budget.is_spent() {
            undecided.retain(|&spot| {
                let holds =
                    budget.run_limited(nodes, |budget| self.holds(board, spot, budget, lost));
                holding.extend(Some(spot).filter(|_| holds == Some(true)));
                holds.is_none()
            });
            nodes = nodes.saturating_mul(4).min(u64::MAX / 2);
        }
        let points = |spots: Vec<Spot>| spots.into_iter().filter_map(Spot::point).collect();
        Defences {
            threat,
            holding: points(holding),
            undecided: points(undecided),
        }
    }

    fn threat(self, board: &mut Board, budget: &mut Budget) -> Proof {
        board.pass();
        let threat = self.prove_on(board, budget);
        board.pass();
        threat
    }

    /// Whether the move on `spot` survives, or `None` if the budget runs out. The defender's spare
    /// fours can be played in any order, so `lost` caches the lost positions that they lead to.
    fn holds(
        self,
        board: &mut Board,
        spot: Spot,
        budget: &mut Budget,
        lost: &mut HashSet<u64>,
    ) -> Option<bool> {
        if board.threats(spot, board.to_move()).has(Threats::FIVE) {
            return Some(true);
        }
        if budget.count_node() {
            return None;
        }
        board.play(spot);
        let holds = match board.urgency() {
            Urgency::Block(block) if !board.threats(block, board.to_move()).has(Threats::FIVE) => {
                board.play(block);
                let holds = self.has_defence(board, budget, lost);
                board.undo();
                holds
            }
            _ => self.prove_on(board, budget).is_refuted(),
        };
        board.undo();
        holds
    }

    fn has_defence(
        self,
        board: &mut Board,
        budget: &mut Budget,
        lost: &mut HashSet<u64>,
    ) -> Option<bool> {
        if lost.contains(&board.hash()) {
            return Some(false);
        }
        let threat = match self.threat(board, budget) {
            Proof::Win(line) => line,
            other => return other.is_refuted(),
        };
        let mut moves = legal_moves(board);
        moves.sort_by_key(|spot| !spot.point().is_some_and(|point| threat.contains(&point)));
        for spot in moves {
            if self.holds(board, spot, budget, lost)? {
                return Some(true);
            }
        }
        lost.insert(board.hash());
        Some(false)
    }
}

impl Proof {
    fn is_refuted(&self) -> Option<bool> {
        (*self != Self::Unknown).then_some(*self == Self::NoWin)
    }
}

fn legal_moves(board: &mut Board) -> Vec<Spot> {
    let vacant = board.vacant();
    vacant
        .iter()
        .filter(|&spot| !board.is_forbidden(spot))
        .collect()
}
