//! A client's messages. Each is one WebSocket text message of JSON, whose `type` names the variant.

use lian_club::{PlayerId, System, TieBreak, Verdict};
use lian_gomoku::{Action, Point, Rules};
use lian_tiles::{
    Pair,
    battle::{Bird, Handicap, Team},
};
use serde::{Deserialize, Serialize};

use crate::{Discipline, Floor, MemberId, Setup, Slide};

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
        /// The player's name. A member keeps the name that they have in the club.
        #[serde(default)]
        name: String,
        /// Signs in as the member who has this key, or makes one. Without it, the client is a visitor.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        key: Option<String>,
        /// A code from [`Request::Invite`], which gives the key to that member.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        invitation: Option<String>,
    },
    /// The first message of a member who has lost their key. It asks the organiser to make `key` theirs.
    Knock {
        /// The member's name.
        name: String,
        /// The new key.
        key: String,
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
    /// Asks for a [`Scene`](crate::scene::Scene) of the room now, and after each change.
    Scenes {
        /// Whether the client may fall asleep, as a phone does, so that its seat is kept for longer.
        #[serde(default)]
        sleeps: bool,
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
    /// Puts a position on the class board.
    Show {
        /// The position and its marks.
        slide: Box<Slide>,
    },
    /// Asks pupils for the next move, or stops asking.
    Ask {
        /// Who is asked.
        floor: Floor,
    },
    /// Answers the teacher's question.
    Answer {
        /// The move.
        point: Point,
    },
    /// Opens a match against a member, or finds one against any member, and takes a seat in it.
    Challenge {
        /// The opponent, or `None` for anyone.
        #[serde(default)]
        member: Option<PlayerId>,
        /// What to play. Any opponent who is waiting already has chosen the rules.
        game: Setup,
        /// Whether the games count for the ratings.
        #[serde(default)]
        rated: bool,
    },
    /// Declines a challenge, which closes its room.
    Decline {
        /// The room's code.
        code: String,
    },
    /// Asks who is here.
    Club,
    /// Asks for a part of the list of members.
    Members {
        /// A part of a name.
        #[serde(default)]
        search: String,
        /// The rating to order by. With `None`, those who are here come first.
        #[serde(default)]
        by_rating: Option<Discipline>,
        /// How many members at the top to leave out.
        #[serde(default)]
        skip: u32,
    },
    /// Asks for a member's ratings over time, and their latest games.
    MemberPage {
        /// The member.
        member: PlayerId,
    },
    /// Asks for the newest games of Gomoku, with their moves.
    Games {
        /// Only this member's games.
        #[serde(default)]
        member: Option<PlayerId>,
        /// Only this tournament's games.
        #[serde(default)]
        tournament: Option<String>,
        /// Only games with a lower ID.
        #[serde(default)]
        before: Option<u32>,
    },
    /// Makes the member an organiser, for as long as the organiser's key stays the same.
    ClaimOrganiser {
        /// The organiser's key.
        key: String,
    },
    /// Adds a member who has no computer.
    AddMember {
        /// The member's name.
        name: String,
    },
    /// Renames, mutes, removes or restores a member.
    ChangeMember {
        /// The member.
        member: PlayerId,
        /// The new name, if it changes.
        #[serde(default)]
        name: Option<String>,
        /// Whether the member is muted, if that changes.
        #[serde(default)]
        muted: Option<bool>,
        /// Whether the member is removed, if that changes.
        #[serde(default)]
        removed: Option<bool>,
    },
    /// Asks for a code with which a member who has lost their key, or never had one, gets in.
    Invite {
        /// The member.
        member: PlayerId,
    },
    /// Answers a [`Knock`](crate::Knock).
    LetIn {
        /// The knock's number.
        number: u16,
        /// Whether whoever knocks is that member.
        accept: bool,
    },
    /// Closes the club to newcomers and visitors, or opens it again.
    CloseClub {
        /// Whether the club is closed.
        closed: bool,
    },
    /// Asks for the list of tournaments.
    Tournaments,
    /// Asks how a tournament stands.
    Tournament {
        /// The tournament's ID.
        tournament: String,
    },
    /// Makes a tournament.
    CreateTournament {
        /// The tournament's name.
        name: String,
        /// How the players are paired.
        system: System,
        /// The number of rounds of a Swiss tournament.
        #[serde(default)]
        rounds: Option<usize>,
        /// The rules of Gomoku, unless `game` is given.
        #[serde(default)]
        rules: Rules,
        /// What is played on each board, such as a battle.
        #[serde(default)]
        game: Option<Setup>,
        /// Whether the games count for the ratings, as they do by default.
        #[serde(default = "yes")]
        rated: bool,
        /// The tie-breaks in order, if not the usual ones.
        #[serde(default)]
        tie_breaks: Option<Vec<TieBreak>>,
    },
    /// Enters a tournament, or comes back to it.
    EnterTournament {
        /// The tournament's ID.
        tournament: String,
        /// Another member, whom only an organiser may name.
        #[serde(default)]
        member: Option<PlayerId>,
    },
    /// Withdraws from a tournament's next rounds.
    Withdraw {
        /// The tournament's ID.
        tournament: String,
        /// Another member, whom only an organiser may name.
        #[serde(default)]
        member: Option<PlayerId>,
    },
    /// Pairs the next round, and opens a room for each board.
    StartRound {
        /// The tournament's ID.
        tournament: String,
    },
    /// Enters or corrects a result by hand.
    EnterResult {
        /// The tournament's ID.
        tournament: String,
        /// The round, from 1, if it is not the present one.
        #[serde(default)]
        round: Option<usize>,
        /// The board, from 1.
        board: usize,
        /// Who won.
        result: Verdict,
        /// Whether the game was not played.
        #[serde(default)]
        forfeit: bool,
    },
    /// Sets a tournament's tie-breaks.
    OrderTieBreaks {
        /// The tournament's ID.
        tournament: String,
        /// The tie-breaks that count, in order.
        tie_breaks: Vec<TieBreak>,
    },
    /// Makes the present round the last.
    EndTournament {
        /// The tournament's ID.
        tournament: String,
    },
}

fn yes() -> bool {
    true
}

/// What someone is in a club.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Visitor,
    Member,
    Organiser,
}

impl Request {
    /// The least role that may make this request, if the sender is the member `sender`.
    pub(crate) fn needs(&self, sender: Option<PlayerId>) -> Role {
        use Request::*;
        match self {
            Create {
                game: Setup::Class, ..
            }
            | Show { .. }
            | Ask { .. }
            | AddMember { .. }
            | ChangeMember { .. }
            | Invite { .. }
            | LetIn { .. }
            | CloseClub { .. }
            | CreateTournament { .. }
            | StartRound { .. }
            | EnterResult { .. }
            | OrderTieBreaks { .. }
            | EndTournament { .. } => Role::Organiser,
            EnterTournament { member, .. } | Withdraw { member, .. }
                if member.is_some() && *member != sender =>
            {
                Role::Organiser
            }
            Answer { .. }
            | Challenge { .. }
            | Decline { .. }
            | Club
            | Members { .. }
            | MemberPage { .. }
            | Games { .. }
            | ClaimOrganiser { .. }
            | Tournaments
            | Tournament { .. }
            | EnterTournament { .. }
            | Withdraw { .. } => Role::Member,
            Hello { .. }
            | Knock { .. }
            | List
            | Scenes { .. }
            | Create { .. }
            | Join { .. }
            | JoinAsComputer { .. }
            | Resume { .. }
            | Act { .. }
            | AskUndo
            | AnswerUndo { .. }
            | Ready
            | Take { .. }
            | Land { .. }
            | Aim { .. }
            | Seat { .. }
            | AddBird { .. }
            | RemoveBird { .. }
            | Chat { .. }
            | Leave => Role::Visitor,
        }
    }

    /// Whether the club answers this request, whichever room the sender is in.
    pub(crate) fn is_for_the_club(&self) -> bool {
        let is_about_a_room = matches!(
            self,
            Self::Create { .. }
                | Self::Challenge { .. }
                | Self::Show { .. }
                | Self::Ask { .. }
                | Self::Answer { .. }
        );
        self.needs(None) != Role::Visitor && !is_about_a_room
    }
}
