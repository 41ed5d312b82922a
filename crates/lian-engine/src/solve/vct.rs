//! Victory by continuous threats: fours and open threes, against every defence and every four in reply.

use std::collections::HashMap;

use super::vcf::{Failures, MOST_FAILURES};
use crate::{
    board::{Board, Spot, Threats, Urgency},
    eval::handcrafted::gain,
    limits::Budget,
};

/// A win against the longest defence, backwards, up to the move after which it is plain.
type Win = Vec<Spot>;

pub(super) struct Threatening<'a> {
    board: &'a mut Board,
    budget: &'a mut Budget,
    failures: Failures,
    wins: HashMap<u64, Win>,
    /// Whether some line was given up for its length, so that a longer search may still win.
    pub(super) was_cut_short: bool,
}

impl<'a> Threatening<'a> {
    pub(super) fn new(board: &'a mut Board, budget: &'a mut Budget) -> Self {
        Self {
            board,
            budget,
            failures: Failures::default(),
            wins: HashMap::new(),
            was_cut_short: false,
        }
    }

    /// A win for the colour to move with at most `threats` threats before the deciding one.
    pub(super) fn attack(&mut self, threats: u32) -> Option<Win> {
        let (hash, color) = (self.board.hash(), self.board.to_move());
        let urgency = self.board.urgency();
        match urgency {
            Urgency::Wins { plies, .. } if plies <= 3 => return Some(Win::new()),
            Urgency::Lost => return None,
            // The block has to leave a threat standing, but need not make one.
            Urgency::Block(spot) => return self.after(spot, |search| search.defend(threats)),
            _ if self.budget.is_spent() => return None,
            _ => {}
        }
        if let Some(win) = self.wins.get(&hash) {
            return Some(win.clone());
        }
        let mut moves = self.board.spots_with(color, Threats::FOUR | Threats::THREE);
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
        moves.sort_by_cached_key(|&spot| -gain(self.board, spot, color));
        let was_cut_short = std::mem::take(&mut self.was_cut_short);
        let win = moves
            .iter()
            .find_map(|&spot| self.after(spot, |search| search.defend(threats - 1)));
        if self.failures.len() + self.wins.len() < MOST_FAILURES {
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
            Urgency::Wins { .. } | Urgency::Free => None,
            Urgency::Block(spot) => self.after(spot, |search| search.attack(threats)),
            Urgency::Defend => {
                let mut longest = Win::new();
                for spot in self.board.defences() {
                    if !self.board.is_forbidden(spot) {
                        let win = self.after(spot, |search| search.attack(threats))?;
                        longest = std::cmp::max_by_key(win, longest, Vec::len);
                    }
                }
                Some(longest)
            }
        }
    }

    fn after(&mut self, spot: Spot, go_on: impl FnOnce(&mut Self) -> Option<Win>) -> Option<Win> {
        self.budget.spend();
        self.board.play(spot);
        let win = go_on(self);
        self.board.undo();
        win.map(|mut win| {
            win.push(spot);
            win
        })
    }
}
