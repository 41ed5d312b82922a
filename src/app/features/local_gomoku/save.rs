//! The saved state of the series: the current game, its number and the scoreboards.

use std::collections::BTreeMap;

use bevy::prelude::*;
use lian_gomoku::{Game, Player};
use lian_text::Version;
use serde::{Deserialize, Serialize};

use super::{scoreboard::Scoreboard, settings::NewGameSettings};
use crate::app::{
    platform::store::{self, Document},
    play::{
        computer::{Opponent, OpponentKind, messages::StartGame},
        messages::SavedGame,
        records::files::timestamp,
        settings::PlaySettings,
    },
};

const VERSION: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::load_and_save::<Series>);
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Series {
    version: Version<VERSION>,
    /// How many games came before the current game.
    pub(super) earlier_games: u32,
    /// The scoreboard for games between two people.
    scoreboard: Scoreboard,
    /// The scoreboard against each computer opponent. The person counts as the first player.
    against: BTreeMap<OpponentKind, Scoreboard>,
    pub(super) game: Option<Game>,
    pub(super) opponent: Option<Opponent>,
    /// When the current game began. This timestamp names the game's file in the game history.
    pub(super) started: String,
}

impl Document for Series {
    const FILE: &str = "gomoku.ron";
    const VERSION: u32 = VERSION;
    const IS_PERSONAL: bool = true;
}

impl Series {
    pub(super) fn scoreboard(&self, kind: Option<&OpponentKind>) -> Scoreboard {
        match kind {
            Some(kind) => self.against.get(kind).copied().unwrap_or_default(),
            None => self.scoreboard,
        }
    }

    pub(super) fn scoreboards(&self) -> impl Iterator<Item = (Option<&OpponentKind>, Scoreboard)> {
        let against = self
            .against
            .iter()
            .map(|(kind, &board)| (Some(kind), board));
        against.chain([(None, self.scoreboard)])
    }

    fn scoreboard_mut(&mut self, opponent: Option<Opponent>) -> &mut Scoreboard {
        match opponent {
            Some(opponent) => self.against.entry(opponent.kind).or_default(),
            None => &mut self.scoreboard,
        }
    }

    /// Clears one scoreboard, and counts games from 1 again.
    pub(super) fn reset(&mut self, opponent: Option<Opponent>) {
        self.earlier_games = 0;
        *self.scoreboard_mut(opponent) = Scoreboard::default();
    }

    pub(super) fn is_practice(&self) -> bool {
        self.opponent
            .as_ref()
            .is_some_and(|opponent| opponent.is_practice)
    }

    pub(super) fn is_serious(&self) -> bool {
        self.opponent
            .as_ref()
            .is_some_and(|opponent| opponent.is_serious)
    }

    /// The human player's seat, in a game against the computer.
    pub(super) fn person(&self) -> Option<Player> {
        self.opponent.as_ref().map(|opponent| !opponent.seat)
    }

    /// The game that Continue resumes. A serious game counts as begun even before its first move.
    pub(super) fn unfinished(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| {
            let has_begun = game.actions().len() > 0 || game.can_redo() || self.is_serious();
            game.outcome().is_none() && has_begun
        })
    }

    /// The opponent for a new game, seated according to the setting for who moves first.
    pub(super) fn next_opponent(&self, kind: OpponentKind, new_game: &NewGameSettings) -> Opponent {
        let before = self.opponent.as_ref().map(|opponent| opponent.seat);
        Opponent {
            kind,
            seat: new_game.opener.seat(before),
            is_practice: false,
            is_serious: new_game.serious,
        }
    }

    /// The request for a new game with the rules and the opponent from the settings.
    pub(super) fn game_against_computer(
        &self,
        settings: &PlaySettings,
        new_game: &NewGameSettings,
    ) -> StartGame {
        StartGame {
            game: Game::new(settings.gomoku),
            opponent: Some(self.next_opponent(settings.opponent.clone(), new_game)),
            saved: SavedGame::AskToReplace,
        }
    }

    /// Makes `game` the current game.
    pub(super) fn begin(&mut self, game: Game, opponent: Option<Opponent>) {
        self.started = timestamp();
        if self
            .game
            .replace(game)
            .is_some_and(|earlier| earlier.actions().len() > 0)
        {
            self.earlier_games = self.earlier_games.saturating_add(1);
        }
        let earlier = std::mem::replace(&mut self.opponent, opponent);
        self.scoreboard_mut(earlier).close_game();
    }

    /// Stores the current game's latest state, and updates the scoreboard.
    pub(super) fn update(&mut self, game: Game) {
        if !self.is_practice() {
            let first = self.person().unwrap_or(Player::First);
            self.scoreboard_mut(self.opponent.clone())
                .recount(&game, first);
        }
        self.game = Some(game);
    }
}
