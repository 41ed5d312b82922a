//! A room's members, and the entries of its log.

use std::{fmt::Display, time::Duration};

use lian_gomoku::{Action, ByPlayer, Game, Player, Step};
use lian_tiles::{Grid, Pair};
use serde::{Deserialize, Serialize};

/// Someone in a room. Numbers are not used again within a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub(crate) u32);

/// A player or a spectator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Their number.
    pub id: MemberId,
    /// Their name, which need not be unique.
    pub name: String,
    /// Whether they have a seat.
    pub plays: bool,
    /// Whether they are there, rather than waited for.
    pub connected: bool,
    /// Whether they have agreed to the next game.
    pub ready: bool,
    /// The games that they have won here. In Gomoku, against their present opponent.
    pub wins: u32,
    /// Whether they have said that they are a program.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub computer: bool,
}

/// Something that happened in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// Whom it is about, if anyone.
    pub member: Option<MemberId>,
    /// Their name, or an empty string.
    pub who: String,
    /// On [`Event::Joined`], whether they are a program.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub computer: bool,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
}

/// What can happen in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// Someone came in.
    Joined {
        /// Whether they took a seat.
        plays: bool,
    },
    /// Someone left, or stayed away too long.
    Left,
    /// A player's connection was lost. Their seat is kept for a while.
    Dropped,
    /// They are back.
    Returned,
    /// Someone spoke.
    Said {
        /// The words.
        text: String,
    },
    /// A player agreed to the next game.
    Ready,
    /// A game of Gomoku began.
    Started {
        /// Who starts as Black, and who as White.
        players: [MemberId; 2],
    },
    /// A player did something in it.
    Acted {
        /// Which of the two.
        player: Player,
        /// What they did.
        action: Action,
        /// The milliseconds since the action before.
        millis: u64,
    },
    /// A player asked to undo.
    AskedUndo,
    /// The other said no.
    DeclinedUndo,
    /// The other said yes.
    Undone {
        /// How many actions were taken back.
        count: usize,
    },
    /// A race began, for everyone with a seat.
    Dealt {
        /// The board that each starts with.
        grid: Grid,
    },
    /// A racer took a pair.
    Took {
        /// The tiles.
        pair: Pair,
        /// The milliseconds since the race began.
        millis: u64,
    },
    /// A racer's dead board was reshuffled.
    Reshuffled {
        /// Their board now.
        grid: Grid,
    },
    /// The race is over. The entry names the winner.
    Finished {
        /// The racers, from first to last.
        ranking: Vec<MemberId>,
    },
    /// The server was restarted. Everyone is away, and the clocks wait for the players.
    Restarted,
    /// The server could not save what follows. The game goes on, and the server keeps trying.
    NotSaved,
    /// It has saved everything again.
    Saved,
}

/// An entry does not fit the room, so the copy is out of step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Mismatch(pub(crate) String);

/// What a Gomoku game is waiting for, so that a client need not know the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// Who has to act.
    pub member: MemberId,
    /// What they are asked for, or the result.
    pub step: Step,
    /// Who holds Black.
    pub black: MemberId,
    /// The milliseconds left to the first and the second player, if there is a clock.
    pub clocks: Option<[u64; 2]>,
}

impl Turn {
    pub(crate) fn of(game: &Game, players: [MemberId; 2]) -> Self {
        let left = |player| game.time_left(player).map(millis);
        Self {
            member: ByPlayer::from(players)[game.actor()],
            step: game.step(),
            black: ByPlayer::from(players)[game.holder(lian_gomoku::Color::Black)],
            clocks: left(Player::First)
                .zip(left(Player::Second))
                .map(Into::into),
        }
    }
}

pub(crate) fn millis(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

pub(crate) fn mismatch(cause: impl Display) -> Mismatch {
    Mismatch(cause.to_string())
}
