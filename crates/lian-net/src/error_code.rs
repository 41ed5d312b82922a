//! The reasons for which a server refuses.

use serde::{Deserialize, Serialize};

use crate::{PROTOCOL_VERSION, Reply};

/// Why the server refused a request or closed a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The message could not be understood.
    #[error("this is not a message of the protocol")]
    BadMessage,
    /// The client uses another version of the protocol. The connection is closed.
    #[error("this server speaks version {PROTOCOL_VERSION} of the protocol")]
    Version,
    /// A name or a line of chat is empty or too long, or a name has nothing visible in it.
    #[error("the text is blank or too long")]
    BadText,
    /// The level is too large for a battle, or cannot be dealt.
    #[error("this level cannot be raced")]
    BadLevel,
    /// The position has a five in it, or no empty point.
    #[error("the game is already over in that position")]
    BadPosition,
    /// No room has that code.
    #[error("there is no room with that code")]
    NoRoom,
    /// The room has no free seat, or has as many spectators as the server allows.
    #[error("the room is full")]
    RoomFull,
    /// The server has as many rooms or connections as it allows.
    #[error("the server is full")]
    ServerFull,
    /// The token belongs to no seat, or its seat has been given up.
    #[error("that seat is gone")]
    NoSeat,
    /// The request does not apply now, or not to this client.
    #[error("that cannot be done now")]
    NotNow,
    /// The rules of the game do not allow the move.
    #[error("the rules do not allow that")]
    Refused,
    /// Too many wrong codes have come from this address. The address cannot enter private rooms for
    /// a moment.
    #[error("too many wrong codes have been tried; wait a moment")]
    TooManyGuesses,
    /// This address has opened too many rooms that are waiting for players.
    #[error("too many rooms from your address are waiting for players; join one, or wait a minute")]
    TooManyRooms,
    /// The message is over the size limit. The connection is closed.
    #[error("the message is too large")]
    TooLarge,
    /// Messages came too fast. The connection is closed.
    #[error("too many messages")]
    TooFast,
    /// The seat has been resumed on another connection. This connection is closed.
    #[error("the seat has been resumed elsewhere")]
    Replaced,
    /// The host has closed the server and ended its rooms. The connection is closed.
    #[error("the host has closed the server")]
    HostGone,
    /// A key has the wrong length, or is not the organiser's when it should be.
    #[error("a key has 32 to 128 characters")]
    BadKey,
    /// A member has this name, or one that looks like it.
    #[error("a member of this club has that name")]
    NameTaken,
    /// The code from the organiser is wrong, used or too old.
    #[error("that code lets nobody in")]
    BadInvitation,
    /// The organiser has declined a knock, or has not answered it in ten minutes. The connection is closed.
    #[error("the organiser has not let you in")]
    NotLetIn,
    /// The club takes no newcomers and no visitors. The connection is closed.
    #[error("the club is closed to newcomers")]
    ClubClosed,
    /// The organiser has removed this member. The connection is closed.
    #[error("the organiser has removed you from the club")]
    Removed,
    /// The organiser has muted this member.
    #[error("the organiser has muted you")]
    Muted,
    /// A visitor has asked for what only a member may.
    #[error("only a member may do that")]
    MembersOnly,
    /// Someone else has asked for what only an organiser may.
    #[error("only the organiser may do that")]
    OrganiserOnly,
    /// The member, tournament, round or board does not exist.
    #[error("there is no such member, tournament or board")]
    NotFound,
    /// The member who was challenged is not connected.
    #[error("that member is not here")]
    NotHere,
    /// The tournament has as many players as it can.
    #[error("the tournament is full")]
    TournamentFull,
    /// It is too late to enter the tournament.
    #[error("the tournament takes no more entries")]
    EntriesClosed,
    /// Fewer than two players are in the tournament.
    #[error("a round needs two players")]
    TooFewPlayers,
    /// A game of the present round has no result.
    #[error("the present round is not over")]
    RoundUnfinished,
    /// The players cannot be paired again by the rules.
    #[error("no pairing is left")]
    NoPairing,
    /// The club's database cannot be used, so nothing was changed.
    #[error("the club's database cannot be used")]
    NotSaved,
    /// An error code from a later release.
    #[error("the server refused")]
    #[serde(other)]
    Other,
}

impl From<ErrorCode> for Reply {
    fn from(code: ErrorCode) -> Self {
        Self::Error {
            code,
            message: code.to_string(),
        }
    }
}
