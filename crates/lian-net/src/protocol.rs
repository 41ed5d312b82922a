//! The protocol's messages. Each is one WebSocket text message of JSON, whose `type` names the
//! variant.

use lian_gomoku::Action;
use lian_tiles::{
    Pair,
    battle::{Bird, Handicap, Team},
};
use serde::{Deserialize, Serialize};

use crate::{Entry, Listing, MemberId, Room, Setup, Turn};

/// The protocol version that this crate uses. Within a version, messages and fields are only ever
/// added.
pub const PROTOCOL_VERSION: u32 = 1;
/// The most characters in the name of a player or a room.
pub const NAME_LENGTH: usize = 24;

/// A message from a client to the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// The first message.
    Hello {
        /// The client's [`PROTOCOL_VERSION`].
        version: u32,
        /// The player's name.
        #[serde(default)]
        name: String,
    },
    /// Asks for the listed rooms.
    List,
    /// Opens a room, and takes a seat in it.
    Create {
        /// The room's name.
        name: String,
        /// Whether to leave the room off the list, so that it can be joined only with its code.
        #[serde(default)]
        private: bool,
        /// The game that is played in the room.
        game: Setup,
    },
    /// Enters a room.
    Join {
        /// The room's code, in upper or lower case.
        code: String,
        /// Whether to watch rather than take a seat.
        #[serde(default)]
        watch: bool,
    },
    /// Takes a seat as a computer program. Everyone in the room is told that the player is a
    /// program.
    JoinAsComputer {
        /// The room's code, in upper or lower case.
        code: String,
    },
    /// Returns to a seat.
    Resume {
        /// The room's code.
        code: String,
        /// The token that came with the seat.
        token: String,
    },
    /// Does something in a game of Gomoku.
    Act {
        /// What to do.
        action: Action,
    },
    /// Asks the opponent to take back the asker's last action, and all since.
    AskUndo,
    /// Answers the opponent's [`Request::AskUndo`].
    AnswerUndo {
        /// Whether to allow the undo.
        accept: bool,
    },
    /// Agrees to a battle or a rematch, which starts when every player has agreed.
    Ready,
    /// Takes a pair in a battle.
    Take {
        /// The positions of the two tiles on the player's current board.
        pair: Pair,
    },
    /// Makes the change that is due on the player's board, after the pairs that were sent before.
    Land {
        /// The time at which the change became due.
        due: u64,
    },
    /// Chooses who gets the player's attacks.
    Aim {
        /// The opponent, or `None` for whoever leads.
        #[serde(default)]
        target: Option<MemberId>,
    },
    /// Sets the team or the handicap of the player or of a bird, between battles.
    Seat {
        /// The bird, or `None` for the player.
        #[serde(default)]
        member: Option<MemberId>,
        /// The new team, if it changes.
        #[serde(default)]
        team: Option<Team>,
        /// The new handicap, if it changes.
        #[serde(default)]
        handicap: Option<Handicap>,
    },
    /// Gives a free seat in a room for battles to a bird, which the server plays.
    AddBird {
        /// The bird.
        bird: Bird,
        /// The name to show for the bird.
        name: String,
    },
    /// Frees a bird's seat, between battles.
    RemoveBird {
        /// The bird.
        member: MemberId,
    },
    /// Sends a line of chat to the room.
    Chat {
        /// The line of chat.
        text: String,
    },
    /// Leaves the room. A player who leaves loses any game in progress.
    Leave,
}

/// A message from the server to a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    /// Answers [`Request::Hello`].
    Welcome {
        /// The server's [`PROTOCOL_VERSION`].
        version: u32,
        /// The most characters in a line of chat.
        chat_length: usize,
    },
    /// Answers [`Request::List`].
    Rooms {
        /// Up to 100 rooms. Rooms with a free seat come first, and within each group the newest
        /// come first.
        rooms: Vec<Listing>,
    },
    /// The client has entered a room.
    Joined {
        /// The client's ID in the room.
        you: MemberId,
        /// The secret with which the client can return to its seat. A spectator has none.
        token: Option<String>,
        /// The current state of the room.
        room: Box<Room>,
        /// What a Gomoku game is waiting for.
        turn: Option<Turn>,
    },
    /// Something has happened in the room. A client's own requests are acknowledged this way.
    Event {
        /// What happened. Pass the entry to [`Room::apply`].
        entry: Entry,
        /// What a Gomoku game is waiting for, if the entry changed that.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        turn: Option<Turn>,
    },
    /// Answers [`Request::Leave`].
    Left,
    /// A request was refused, or the connection is about to be closed.
    Error {
        /// The reason, for a program to act on.
        code: ErrorCode,
        /// The reason, in English.
        message: String,
    },
}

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
