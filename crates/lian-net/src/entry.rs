//! A room's members, and the entries of its log.

use std::{fmt::Display, time::Duration};

use lian_gomoku::{Action, ByPlayer, Game, Player, Point, Step};
use lian_tiles::{
    Grid,
    battle::{self, Seat},
};
use serde::{Deserialize, Serialize};

use crate::{Floor, Slide};

/// Identifies a member of a room. A room never uses an ID twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub(crate) u32);

/// A player or a spectator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// The member's ID.
    pub id: MemberId,
    /// The member's name. Only a visitor's can be the same as another.
    pub name: String,
    /// Whether the member has a seat. A spectator has none.
    pub plays: bool,
    /// Whether the member is connected. If not, the room is waiting for them to return.
    pub connected: bool,
    /// Whether the member has agreed to the next game.
    pub ready: bool,
    /// The number of games that the member has won in this room. In Gomoku, only games against the
    /// present opponent count.
    pub wins: u32,
    /// Whether the member has joined as a computer program.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub computer: bool,
    /// Whether this is a member of the club. Anyone else is a visitor, whose name proves nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_club: bool,
    /// For a player who is away, the milliseconds until the seat is lost, when that was last told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grace: Option<u64>,
    /// The member's team and handicap in the next battle, and whether the member is a bird.
    #[serde(flatten)]
    pub seat: Seat,
}

/// Something that happened in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The member whom the entry is about, if any.
    pub member: Option<MemberId>,
    /// That member's name, or an empty string.
    pub who: String,
    /// On [`Event::Joined`], whether that member is a computer program.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub computer: bool,
    /// On [`Event::Joined`] and [`Event::Said`], whether that member belongs to the club.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_club: bool,
    /// On [`Event::Said`], whether a spectator spoke during a game, so that no player is told.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aside: bool,
    /// On [`Event::Dropped`] and [`Event::Awaited`], the milliseconds until the seat is lost, if it can be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grace: Option<u64>,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
}

impl Entry {
    pub(crate) fn new(member: Option<MemberId>, who: String, event: Event) -> Self {
        Self {
            member,
            who,
            computer: false,
            in_club: false,
            aside: false,
            grace: None,
            event,
        }
    }

    /// Whether `member` is told of this entry.
    pub(crate) fn reaches(&self, member: &Member) -> bool {
        match self.event {
            Event::Answered { .. } => member.plays || self.member == Some(member.id),
            _ => !(self.aside && member.plays),
        }
    }
}

/// What can happen in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A member joined the room.
    Joined {
        /// Whether the member took a seat.
        plays: bool,
    },
    /// A member left, or was disconnected for too long.
    Left,
    /// A player's connection was lost. Their seat is kept for a while.
    Dropped,
    /// A player whose connection was lost has reconnected.
    Returned,
    /// The countdown for an absent player of a tournament has started or stopped. It runs only while
    /// the opponent is waiting.
    Awaited,
    /// A member sent a line of chat.
    Said {
        /// The line of chat.
        text: String,
    },
    /// A player agreed to the next game.
    Ready,
    /// A game of Gomoku began.
    Started {
        /// Who starts as Black, and who as White.
        players: [MemberId; 2],
    },
    /// A player acted in the game of Gomoku.
    Acted {
        /// The player who acted.
        player: Player,
        /// What the player did.
        action: Action,
        /// The milliseconds since the previous action.
        millis: u64,
    },
    /// A player asked to undo.
    AskedUndo,
    /// The opponent declined the undo.
    DeclinedUndo,
    /// The opponent accepted the undo.
    Undone {
        /// How many actions were taken back.
        count: usize,
    },
    /// A player's team or handicap was set, or the player who has just joined is a bird.
    Seated {
        /// The terms on which the player plays from the next battle on.
        #[serde(flatten)]
        seat: Seat,
    },
    /// A battle began, for everyone with a seat.
    Dealt {
        /// The board that each rival starts with.
        grid: Grid,
        /// The milliseconds until pairs may be taken.
        #[serde(default, skip_serializing_if = "is_zero")]
        countdown: u64,
    },
    /// The teacher changed the class board.
    Shown {
        /// What the board shows now.
        slide: Box<Slide>,
    },
    /// The teacher asked for a move, or stopped asking.
    Asked {
        /// Who is asked.
        floor: Floor,
    },
    /// A pupil answered. Only the teacher and that pupil are told.
    Answered {
        /// The move.
        point: Point,
    },
    /// The server was restarted. Every player is disconnected, and the clocks are paused until the
    /// players return.
    Restarted,
    /// The server could not save the entries that follow. The game goes on, and the server keeps
    /// trying to save.
    NotSaved,
    /// The server is saving again, and has saved everything so far.
    Saved,
    /// A step of a battle. It is written with the name of the battle's own event.
    #[serde(untagged)]
    Battle {
        /// The milliseconds since the deal.
        #[serde(default)]
        millis: u64,
        /// What happened.
        #[serde(flatten)]
        event: battle::Event,
    },
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

impl Event {
    /// Whether this is a step of a battle that changes nothing in the room but the battle itself.
    pub fn is_mid_battle(&self) -> bool {
        use battle::Event::{Finished, GaveUp, Reshuffled};
        matches!(self, Self::Battle { event, .. }
            if !matches!(event, Finished { .. } | GaveUp | Reshuffled { .. }))
    }

    /// Whether the event goes into a room's log. A client skips an event that it does not know, but
    /// cannot read a room whose log holds one, so the log has only those of the first release.
    pub(crate) fn is_logged(&self) -> bool {
        use battle::Event::{Finished, Reshuffled};
        match self {
            Self::Battle { event, .. } => {
                matches!(
                    event,
                    Finished { .. }
                        | Reshuffled {
                            head_start: false,
                            ..
                        }
                )
            }
            Self::NotSaved
            | Self::Saved
            | Self::Seated { .. }
            | Self::Awaited
            | Self::Shown { .. }
            | Self::Asked { .. }
            | Self::Answered { .. } => false,
            _ => true,
        }
    }
}

/// The error for an entry that cannot be applied to a room. It means that this copy of the room
/// differs from the server's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Mismatch(pub(crate) String);

/// What a Gomoku game is waiting for, so that a client need not know the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// The member who has to act.
    pub member: MemberId,
    /// What that member is asked to do, or the result of the game.
    pub step: Step,
    /// The member who plays Black.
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
