//! The server's messages. Each is one WebSocket text message of JSON, whose `type` names the variant.

use serde::{Deserialize, Serialize};

use crate::{
    Account, Club, ClubGame, Dismissal, Entry, ErrorCode, Knock, Listing, MemberId, MemberPage,
    Room, TournamentListing, TournamentState, Turn, scene::Scene,
};
#[cfg(doc)]
use crate::{PROTOCOL_VERSION, Request};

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
        /// The member who has signed in, or `None` for a visitor.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        member: Option<Box<Account>>,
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
    /// All that is needed to draw the room. It follows the events of a change, after [`Request::Scenes`].
    Scene {
        /// The scene.
        scene: Box<Scene>,
    },
    /// Answers [`Request::Leave`].
    Left,
    /// The server has closed the room. The client is in the lobby again.
    Dismissed {
        /// The reason.
        why: Dismissal,
    },
    /// A seat waits for the member, who has been challenged or paired. It comes unasked.
    Called {
        /// The room to join.
        room: Box<Listing>,
    },
    /// Answers [`Request::Club`] and [`Request::CloseClub`].
    Club {
        /// Who is here.
        club: Box<Club>,
    },
    /// Answers [`Request::Members`].
    Members {
        /// Up to [`MEMBERS_AT_ONCE`](crate::MEMBERS_AT_ONCE) members. Only an organiser is told of removed ones.
        members: Vec<Account>,
        /// How many members match the search.
        total: usize,
    },
    /// Answers a request that adds or changes a member.
    Member {
        /// The member now.
        member: Box<Account>,
    },
    /// Answers [`Request::MemberPage`].
    MemberPage {
        /// The page.
        page: Box<MemberPage>,
    },
    /// Answers [`Request::Invite`].
    Invitation {
        /// The member's name.
        name: String,
        /// The code, which works once, within a week.
        code: String,
    },
    /// Answers [`Request::Knock`]. `Welcome` or an error follows, once the organiser has answered.
    Knocked {
        /// The number that the organiser sees, which the client should show too.
        number: u16,
    },
    /// Answers [`Request::LetIn`], and comes unasked to an organiser whenever the list changes.
    Knocks {
        /// Those who are waiting, oldest first.
        knocks: Vec<Knock>,
    },
    /// Answers [`Request::Games`].
    Games {
        /// Up to 400 games, newest first. An empty list is the end.
        games: Vec<ClubGame>,
    },
    /// Answers [`Request::Tournaments`].
    Tournaments {
        /// Up to 100 tournaments: those that go on, and then the newest.
        tournaments: Vec<TournamentListing>,
    },
    /// Answers every request about one tournament.
    Tournament {
        /// The tournament now.
        tournament: Box<TournamentState>,
    },
    /// A request was refused, or the connection is about to be closed.
    Error {
        /// The reason, for a program to act on.
        code: ErrorCode,
        /// The reason, in English.
        message: String,
    },
}
