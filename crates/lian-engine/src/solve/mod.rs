//! Solvers that prove wins by forcing moves. The proofs rely on no estimate.

mod defences;
pub(crate) mod line;
mod relevance;
mod resistance;
mod tree;
pub(crate) mod vcf;
mod vct;

use std::time::Instant;

use lian_gomoku::{Point, Position, Rule};

pub use self::{defences::Defences, tree::Solution};
use self::{
    line::finish_line,
    vcf::{Breadth, Failures, Solver, UNBOUNDED, VcfSearch},
    vct::VctSearch,
};
use crate::{
    Limits,
    board::{Board, Spot},
    limits::Budget,
};

/// A solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The side to move wins. These are both sides' moves in turn, up to its five.
    Win(Vec<Point>),
    /// There is no win of that kind.
    NoWin,
    /// A limit was reached first.
    Unknown,
}

/// The moves that a win may be made of. Each kind includes the kinds before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Attack {
    /// Fours: a VCF.
    Fours,
    /// Also open threes: the usual VCT.
    Threes,
    /// Also any quiet move that threatens a VCF (做杀, *fukumi*). There are many such moves, so
    /// ruling out a win is slow.
    Threats,
}

impl Attack {
    /// Looks for such a win for the side to move. The line shows the longest defence.
    pub fn prove(self, position: &Position, rule: Rule, limits: &Limits) -> Proof {
        let mut budget = Budget::new(limits.clone(), Instant::now());
        self.prove_on(&mut Board::new(position, rule), &mut budget)
    }

    fn prove_on(self, board: &mut Board, budget: &mut Budget) -> Proof {
        match Solver::default().resume(board, budget) {
            None if self != Self::Fours => VctSearch::new(board, budget, Some(self)).prove(),
            win => Proof::of(win, board, budget),
        }
    }
}

impl Proof {
    /// The winning line, if there is one.
    pub fn line(self) -> Option<Vec<Point>> {
        match self {
            Self::Win(line) => Some(line),
            Self::NoWin | Self::Unknown => None,
        }
    }

    fn of(win: Option<Vec<Spot>>, board: &mut Board, budget: &Budget) -> Self {
        match win {
            Some(mut line) => {
                line.reverse();
                finish_line(board, &mut line);
                Self::Win(line.into_iter().filter_map(Spot::point).collect())
            }
            None if budget.is_spent() => Self::Unknown,
            None => Self::NoWin,
        }
    }
}

/// Looks for a win by continuous fours (VCF). If a short win exists, the shortest is found.
pub fn win_by_fours(position: &Position, rule: Rule, limits: &Limits) -> Proof {
    Attack::Fours.prove(position, rule, limits)
}

/// Looks for a win by continuous fours and open threes (VCT), with as few threats as possible.
///
/// The line shows the longest defence. The depth of `limits` bounds the number of threats.
pub fn win_by_threats(position: &Position, rule: Rule, limits: &Limits) -> Proof {
    let (mut board, mut budget) = (
        Board::new(position, rule),
        Budget::new(limits.clone(), Instant::now()),
    );
    VctSearch::new(&mut board, &mut budget, None).prove()
}

/// A win by fours that takes little search. The line has its last move first, and stops once the
/// win is obvious.
fn short_win_by_fours(board: &mut Board) -> Option<Vec<Spot>> {
    const NODES: u64 = 2000;
    let budget = || Budget::new(Limits::default().with_nodes(NODES), Instant::now());
    // The solver finds the shortest win, but on a crowded board its first passes use up all these
    // nodes.
    Solver::default().resume(board, &mut budget()).or_else(|| {
        let mut search = VcfSearch {
            board,
            budget: &mut budget(),
            breadth: &mut Breadth::Connected,
            failures: Some(&mut Failures::default()),
            line: Vec::new(),
        };
        search.search(UNBOUNDED, None).map(|_| search.line)
    })
}
