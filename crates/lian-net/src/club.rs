//! What a server tells of its club: the members, their games and the tournaments.

use lian_club::{Outcome, PlayerId, Rating, Report, System};
use lian_gomoku::{Board, Point};
use lian_tiles::Grid;
use serde::{Deserialize, Serialize};

use crate::{RoomState, Setup};

/// The most characters in the name of a tournament.
pub const TOURNAMENT_NAME_LENGTH: usize = 60;
/// The most members in one answer to [`Request::Members`](crate::Request::Members).
pub const MEMBERS_AT_ONCE: usize = 100;

/// One of the two games, each of which has its own ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Discipline {
    /// Gomoku under any rules.
    Gomoku,
    /// Tile battles and races between two.
    Battle,
}

/// A member of a club.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Account {
    /// The member's ID in the club.
    pub id: PlayerId,
    /// The member's name, which is unique in the club.
    pub name: String,
    /// Whether the member runs the club.
    pub organiser: bool,
    /// Whether the member may not chat or challenge.
    pub muted: bool,
    /// Whether the member may not come in.
    pub removed: bool,
    /// Whether the member has a key. One who was added by name has none, and plays on a wooden board.
    pub has_key: bool,
    /// Whether the member is connected.
    pub here: bool,
    /// The Gomoku rating, after the first rated game.
    pub gomoku: Option<Rating>,
    /// The rating in battles, after the first rated one.
    pub battle: Option<Rating>,
}

impl Account {
    /// The member's rating in one game.
    pub fn rating(&self, discipline: Discipline) -> Option<Rating> {
        match discipline {
            Discipline::Gomoku => self.gomoku,
            Discipline::Battle => self.battle,
        }
    }
}

/// The club, as a member sees it from the lobby.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Club {
    /// The member who asked.
    pub you: Account,
    /// Whether newcomers and visitors are refused.
    pub closed: bool,
    /// The names of up to 200 members who are connected.
    pub members: Vec<String>,
    /// The names of up to 200 visitors.
    pub visitors: Vec<String>,
}

/// Someone who says that they are a member who has lost their key, and waits for the organiser.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Knock {
    /// A random number of four digits, which their screen shows too.
    pub number: u16,
    /// The member's name.
    pub name: String,
    /// Whether that member was connected with their key at the time, which casts doubt on the knock.
    pub here: bool,
}

/// A member with their ratings over time and their latest games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MemberPage {
    /// The member.
    pub member: Account,
    /// The Gomoku rating after each of up to 500 latest rated games, oldest first.
    pub gomoku: Vec<f32>,
    /// The same for battles.
    pub battle: Vec<f32>,
    /// Up to 50 games, newest first.
    pub games: Vec<ClubGame>,
}

/// A finished game between two members.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClubGame {
    /// A later game has a higher ID.
    pub id: u32,
    /// When the result was entered.
    pub time: jiff::Timestamp,
    /// Which game it was.
    pub discipline: Discipline,
    /// The name of the player who started, and of the other.
    pub players: [String; 2],
    /// How the game ended.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Whether the game counts for the ratings.
    pub rated: bool,
    /// The moves, if it was Gomoku on this server.
    pub sgf: Option<String>,
}

/// One tournament in the list of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TournamentListing {
    /// The tournament's ID, which cannot be guessed.
    pub id: String,
    /// The tournament's name.
    pub name: String,
    /// Which game is played.
    pub discipline: Discipline,
    /// How the players are paired.
    pub system: System,
    /// How many players have entered and not withdrawn.
    pub players: usize,
    /// How many rounds have been started.
    pub round: usize,
    /// How many rounds there will be.
    pub length: usize,
    /// Whether the last round has all its results.
    pub finished: bool,
}

/// A tournament as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TournamentState {
    /// The tournament's ID, which cannot be guessed.
    pub id: String,
    /// What is played on each board.
    pub game: Setup,
    /// Whether the games count for the ratings.
    pub rated: bool,
    /// The rounds and the standings.
    #[serde(flatten)]
    pub report: Report,
    /// The boards of the present round that are played on this server.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub live: Vec<LiveBoard>,
}

/// Identifies a board of a tournament.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BoardId {
    /// The tournament's ID.
    pub tournament: String,
    /// The round's number, from 1.
    pub round: usize,
    /// The board's number, from 1.
    pub board: usize,
}

/// A board of a tournament as it looks now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LiveBoard {
    /// The board's number, from 1.
    pub board: usize,
    /// The room's code, until the room closes.
    pub code: Option<String>,
    /// How far the game is.
    pub state: RoomState,
    /// The stones of a Gomoku game.
    pub stones: Option<Board>,
    /// The latest of them.
    pub last: Option<Point>,
    /// The tiles of the first and the second player of a battle.
    pub grids: Vec<Grid>,
}

/// The terms of a match: a room for two members, whose game starts when both are ready.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Terms {
    /// Whether the games count for the ratings. A rated game has no undo and no head start.
    pub rated: bool,
    /// The tournament's board that the room is. Such a room has one game.
    pub board: Option<BoardId>,
}

/// Why the server has closed a room with its members in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Dismissal {
    /// The member who was challenged has declined.
    Declined,
    /// The organiser has entered the board's result.
    ResultEntered,
}
