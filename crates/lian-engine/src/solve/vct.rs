//! Victory by continuous threats: fours and open threes, against every defence and every four in
//! reply.

use std::collections::HashMap;

use super::{
    Attack, Proof,
    vcf::{Breadth, Failures, MAX_FAILURES, UNBOUNDED, VcfSearch, wins_despite},
};
use crate::{
    board::{Board, MAX_POINTS, Spot, SpotList, Threats, Urgency},
    eval::{
        Candidate, Evaluator, handcrafted::gain, network::Network, vector::Instructions,
        weights::Weights,
    },
    limits::Budget,
};

const MAX_THREATS: u32 = MAX_POINTS as u32 / 2;
/// Any point may be a quiet threat. So a first pass tries only this many of the network's likeliest
/// moves, for about [`GUIDED_NODES`].
const GUIDED_MOVES: usize = 4;
const GUIDED_NODES: u64 = 5_000_000;

/// A winning line against the longest defence. The line has its last move first, and stops once the
/// win is obvious.
type Win = Vec<Spot>;

pub(super) struct VctSearch<'a> {
    pub(super) board: &'a mut Board,
    pub(super) budget: &'a mut Budget,
    /// With `Some`, a VCF of any length counts as a threat and as a win. With `None`, only an open
    /// three does.
    kind: Option<Attack>,
    /// The network only selects among the attacker's moves, so a win is still proved.
    guide: Option<Network>,
    failures: Failures,
    failures_by_fours: Failures,
    wins: HashMap<u64, Win>,
    /// Whether some line reached the depth limit, so that a deeper search may still win.
    was_cut_short: bool,
}

impl<'a> VctSearch<'a> {
    pub(super) fn new(board: &'a mut Board, budget: &'a mut Budget, kind: Option<Attack>) -> Self {
        Self {
            board,
            budget,
            kind,
            guide: None,
            failures: Failures::default(),
            failures_by_fours: Failures::default(),
            wins: HashMap::new(),
            was_cut_short: false,
        }
    }

    pub(super) fn prove(&mut self) -> Proof {
        match self.deepen() {
            None if self.was_cut_short => Proof::Unknown,
            win => Proof::of(win, self.board, self.budget),
        }
    }

    /// Finds a win with few threats, by iterative deepening.
    pub(super) fn deepen(&mut self) -> Option<Win> {
        if self.kind == Some(Attack::Threats) {
            // These weights never change, so further training cannot break a puzzle's proof.
            self.guide = Some(Network::new(Weights::casual(), Instructions::best()));
            let win = self.deepen_until(self.budget.nodes + GUIDED_NODES);
            self.guide = None;
            self.failures.clear();
            if win.is_some() {
                return win;
            }
        }
        self.deepen_until(u64::MAX)
    }

    fn deepen_until(&mut self, nodes: u64) -> Option<Win> {
        for threats in 1..=self.budget.limits().depth.unwrap_or(MAX_THREATS).max(1) {
            self.was_cut_short = false;
            let win = self.attack(threats);
            if win.is_some() || !self.was_cut_short || self.budget.nodes > nodes {
                return win;
            }
        }
        None
    }

    /// Puts the likeliest moves first. With a guide, keeps only the first [`GUIDED_MOVES`].
    fn order(&mut self, moves: &mut SpotList) {
        let Some(guide) = &mut self.guide else {
            return moves.sort_by_cached_key(|&spot| -gain(self.board, spot, self.board.to_move()));
        };
        let mut weighed = Vec::from_iter(moves.iter().copied().map(Candidate::from));
        guide.start(self.board);
        guide.set_policies(self.board, &mut weighed);
        weighed.sort_unstable_by_key(|candidate| (-candidate.policy, candidate.spot));
        *moves = weighed
            .iter()
            .take(GUIDED_MOVES)
            .map(|candidate| candidate.spot)
            .collect();
    }

    /// Any win by fours for the colour to move.
    fn fours(&mut self) -> Option<Win> {
        let mut search = VcfSearch {
            board: self.board,
            budget: self.budget,
            breadth: &mut Breadth::All,
            failures: Some(&mut self.failures_by_fours),
            line: Vec::new(),
        };
        search.search(UNBOUNDED, None).map(|_| search.line)
    }

    /// A win for the colour to move with at most `threats` threats before the deciding threat.
    fn attack(&mut self, threats: u32) -> Option<Win> {
        let (hash, color) = (self.board.hash(), self.board.to_move());
        let urgency = self.board.urgency();
        match urgency {
            Urgency::Wins { plies, .. } if plies <= 3 => return Some(Win::new()),
            Urgency::Lost => return None,
            // After the block a threat has to remain, but the block need not make a new threat.
            Urgency::Block(spot) => return self.after(spot, |search| search.defend(threats)),
            _ if self.budget.is_spent() => return None,
            _ => {}
        }
        if let Some(win) = self.wins.get(&hash) {
            return Some(win.clone());
        }
        if let Some(win) = self.kind.and_then(|_| self.fours()) {
            return Some(win);
        }
        let mut moves = match self.kind {
            Some(Attack::Threats) => self.board.vacant().iter().collect(),
            _ => self.board.spots_with(color, Threats::FOUR | Threats::THREE),
        };
        if urgency == Urgency::Defend {
            let defences = self.board.defences();
            moves.retain(|spot| defences.contains(spot));
        }
        let tried = self.failures.get(&hash).copied().unwrap_or(0);
        if tried >= threats {
            self.was_cut_short |= tried != u32::MAX && !moves.is_empty();
            return None;
        }
        moves.retain(|&mut spot| !self.board.is_forbidden(spot));
        self.order(&mut moves);
        let was_cut_short = std::mem::take(&mut self.was_cut_short);
        let win = moves
            .iter()
            .find_map(|&spot| self.after(spot, |search| search.defend(threats - 1)));
        if self.failures.len() + self.wins.len() < MAX_FAILURES {
            match &win {
                Some(win) => drop(self.wins.insert(hash, win.clone())),
                None => drop(self.failures.insert(
                    hash,
                    if self.was_cut_short {
                        threats
                    } else {
                        u32::MAX
                    },
                )),
            }
        }
        self.was_cut_short |= was_cut_short;
        win
    }

    /// The attacker's win, if every move of the defender allows one.
    fn defend(&mut self, threats: u32) -> Option<Win> {
        match self.board.urgency() {
            Urgency::Lost => Some(Win::new()),
            Urgency::Wins { .. } => None,
            Urgency::Block(spot) => self.after(spot, |search| search.attack(threats)),
            Urgency::Defend => self.longest(self.board.defences(), Win::new(), threats),
            Urgency::Free => {
                let threat = self.kind.and_then(|_| self.threat())?;
                // The points of the threatened line are the likeliest defences, and trying them
                // first most often ends the search early.
                let likely = self.longest(threat.iter().copied().collect(), Win::new(), threats)?;
                let parries = self.parries(&threat);
                self.longest(parries, likely, threats)
            }
        }
    }

    fn longest(&mut self, replies: SpotList, mut longest: Win, threats: u32) -> Option<Win> {
        for spot in replies {
            if !self.board.is_forbidden(spot) {
                let win = self.after(spot, |search| search.attack(threats))?;
                longest = std::cmp::max_by_key(win, longest, Vec::len);
            }
        }
        Some(longest)
    }

    /// The attacker's win by fours, if the defender passed.
    pub(super) fn threat(&mut self) -> Option<Win> {
        self.board.pass();
        let threat = self.fours();
        self.board.pass();
        threat
    }

    /// The defender's moves after which `threat` no longer wins unchanged. Every point of the board
    /// is tried.
    pub(super) fn parries(&mut self, threat: &Win) -> SpotList {
        let mut parries: SpotList = self.board.vacant().iter().collect();
        parries.retain(|&mut spot| {
            !self.board.is_forbidden(spot) && {
                self.budget.count_node();
                !wins_despite(self.board, spot, threat)
            }
        });
        parries
    }

    fn after(&mut self, spot: Spot, go_on: impl FnOnce(&mut Self) -> Option<Win>) -> Option<Win> {
        self.budget.count_node();
        self.board.play(spot);
        let win = go_on(self);
        self.board.undo();
        win.map(|mut win| {
            win.push(spot);
            win
        })
    }
}
