//! Each player's wins, and the draws.

use lian_gomoku::{Game, Player};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Scoreboard {
    first: u32,
    second: u32,
    draws: u32,
    /// What the present game has added, so that an undo takes back exactly that.
    counted: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Verdict {
    Won(Player),
    Drawn,
}

impl Scoreboard {
    pub(super) fn wins(self, player: Player) -> u32 {
        if player == Player::First { self.first } else { self.second }
    }

    pub(super) fn draws(self) -> u32 {
        self.draws
    }

    pub(super) fn is_blank(self) -> bool {
        [self.first, self.second, self.draws] == [0; 3]
    }

    /// Counts the present game's result, if it has one, in place of whatever it had before.
    ///
    /// `first` is the seat of whoever is counted as the first player.
    pub(super) fn recount(&mut self, game: &Game, first: Player) {
        let counted_as = |winner| if winner == first { Player::First } else { Player::Second };
        if let Some(count) = self.counted.take().map(|verdict| self.count_of(verdict)) {
            *count = count.saturating_sub(1);
        }
        self.counted = game.outcome().map(|outcome| {
            outcome.winner().map_or(Verdict::Drawn, |color| Verdict::Won(counted_as(game.holder(color))))
        });
        if let Some(count) = self.counted.map(|verdict| self.count_of(verdict)) {
            *count = count.saturating_add(1);
        }
    }

    /// The present game's result now stands for good.
    pub(super) fn close_game(&mut self) {
        self.counted = None;
    }

    fn count_of(&mut self, verdict: Verdict) -> &mut u32 {
        match verdict {
            Verdict::Won(Player::First) => &mut self.first,
            Verdict::Won(Player::Second) => &mut self.second,
            Verdict::Drawn => &mut self.draws,
        }
    }
}
