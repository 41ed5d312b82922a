//! The scoreboard: each player's wins, and the draws.

use lian_gomoku::{Game, Player};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Scoreboard {
    first: u32,
    second: u32,
    draws: u32,
    /// The result counted for the current game, so that an undo can subtract exactly that result.
    counted: Option<Counted>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Counted {
    Won(Player),
    Drawn,
}

impl Scoreboard {
    pub(super) fn wins(self, player: Player) -> u32 {
        if player == Player::First {
            self.first
        } else {
            self.second
        }
    }

    pub(super) fn draws(self) -> u32 {
        self.draws
    }

    pub(super) fn is_blank(self) -> bool {
        [self.first, self.second, self.draws] == [0; 3]
    }

    /// Counts the current game's result, if any, replacing the result counted for that game before.
    ///
    /// `first` is the seat of the person whom the scoreboard counts as the first player.
    pub(super) fn recount(&mut self, game: &Game, first: Player) {
        let counted_as = |winner| {
            if winner == first {
                Player::First
            } else {
                Player::Second
            }
        };
        if let Some(count) = self.counted.take().map(|counted| self.count_of(counted)) {
            *count = count.saturating_sub(1);
        }
        self.counted = game.outcome().map(|outcome| {
            outcome.winner().map_or(Counted::Drawn, |color| {
                Counted::Won(counted_as(game.holder(color)))
            })
        });
        if let Some(count) = self.counted.map(|counted| self.count_of(counted)) {
            *count = count.saturating_add(1);
        }
    }

    /// Makes the current game's result final, so that no recount can subtract it.
    pub(super) fn close_game(&mut self) {
        self.counted = None;
    }

    fn count_of(&mut self, counted: Counted) -> &mut u32 {
        match counted {
            Counted::Won(Player::First) => &mut self.first,
            Counted::Won(Player::Second) => &mut self.second,
            Counted::Drawn => &mut self.draws,
        }
    }
}
