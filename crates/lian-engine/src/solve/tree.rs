//! A proof in full: the winning answer to every defence.

use std::{collections::HashSet, time::Instant};

use lian_gomoku::{Point, Position, Rule};

use super::{
    Attack, Proof, line::finish_line, resistance::Resistance, vcf::Solver, vct::VctSearch,
};
use crate::{
    Limits,
    board::{Board, Spot, SpotList, Urgency},
    limits::Budget,
};

/// A defender's spare fours can be played in so many orders that nobody would read them all.
const MAX_LINES: usize = 2000;
/// The nodes for finding again the parts of a proof that were not stored.
const NODES_TO_LIST: u64 = 20_000_000;

/// A solver's answer, with its variations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether there is a win. The proof's line is the first of the `lines`.
    pub proof: Proof,
    /// A line from the position to a five, for each move that stops a threat. The longest defence
    /// comes first.
    ///
    /// A position that several lines reach branches only in the first of those lines.
    pub lines: Vec<Vec<Point>>,
    /// False if lines were left out, because time ran out or there were more than 2,000. The win is
    /// proved either way.
    pub is_whole: bool,
}

impl Attack {
    /// Like [`Self::prove`], and also lists every defence. The listing may take as long as the
    /// proof.
    pub fn solve(self, position: &Position, rule: Rule, limits: &Limits) -> Solution {
        let (mut board, mut budget) = (
            Board::new(position, rule),
            Budget::new(limits.clone(), Instant::now()),
        );
        let mut proof = Self::Fours.prove_on(&mut board, &mut budget);
        let (mut lines, mut is_whole) = (Vec::from_iter(proof.clone().line()), true);
        if lines.is_empty() && self != Self::Fours {
            let mut search = VctSearch::new(&mut board, &mut budget, Some(self));
            proof = search.prove();
            if let Proof::Win(first) = &mut proof {
                let listing = Limits {
                    nodes: Some(NODES_TO_LIST),
                    ..limits.clone()
                };
                *search.budget = Budget::new(listing, Instant::now());
                let mut tree = Tree {
                    search,
                    path: Vec::new(),
                    seen: HashSet::new(),
                    lines: Vec::new(),
                    is_whole,
                };
                tree.attack();
                (lines, is_whole) = (tree.lines, tree.is_whole);
                lines.extend(lines.is_empty().then(|| first.clone()));
                first.clone_from(&lines[0]);
            }
        }
        Solution {
            proof,
            lines,
            is_whole,
        }
    }
}

struct Tree<'a> {
    search: VctSearch<'a>,
    path: Vec<Spot>,
    seen: HashSet<u64>,
    lines: Vec<Vec<Point>>,
    is_whole: bool,
}

impl Tree<'_> {
    fn attack(&mut self) {
        if let Some(win) = Solver::default().resume(self.search.board, self.search.budget) {
            return self.finish(win);
        }
        let win = self
            .search
            .deepen()
            .filter(|_| self.lines.len() < MAX_LINES);
        let Some((&threat, rest)) = win.as_deref().and_then(<[_]>::split_last) else {
            self.is_whole = false;
            return;
        };
        let is_new = self.seen.insert(self.search.board.hash());
        self.after(threat, |tree| {
            let mut replies = tree.replies();
            replies.sort_by_key(|reply| Some(reply) != rest.last());
            replies.truncate(if is_new { usize::MAX } else { 1 });
            if replies.is_empty() {
                tree.finish_unanswered();
            }
            for reply in replies {
                tree.after(reply, Self::attack);
            }
        });
    }

    fn replies(&mut self) -> SpotList {
        let mut replies = match self.search.board.urgency() {
            Urgency::Block(spot) => [spot].into_iter().collect(),
            Urgency::Defend => self.search.board.defences(),
            _ => {
                let threat = self.search.threat();
                threat.map_or_else(SpotList::new, |threat| self.search.parries(&threat))
            }
        };
        replies.retain(|&mut spot| !self.search.board.is_forbidden(spot));
        replies
    }

    /// Nothing stops the threat, so the line continues with the most natural reply.
    fn finish_unanswered(&mut self) {
        if let Some(&reply) = Resistance::of(self.search.board).moves.first() {
            self.after(reply, Self::attack);
        }
    }

    fn finish(&mut self, mut win: Vec<Spot>) {
        win.reverse();
        finish_line(self.search.board, &mut win);
        let spots = self.path.iter().chain(&win);
        self.lines
            .push(spots.filter_map(|spot| spot.point()).collect());
    }

    fn after(&mut self, spot: Spot, go_on: impl FnOnce(&mut Self)) {
        self.search.board.play(spot);
        self.path.push(spot);
        go_on(self);
        self.path.pop();
        self.search.board.undo();
    }
}
