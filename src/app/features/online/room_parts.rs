//! The parts of the room's panel that duels and battles share.

use lian_net::{Member, Request, Room, RoomState};
use lian_ui::prelude::*;

use super::session::{JoinedRoom, leave_room, request};
use crate::app::play::gomoku::Prompt;

/// The parts of the panel that depend on the room's game.
pub(super) struct GameParts {
    pub(super) name: String,
    pub(super) players: View,
    pub(super) prompt: Option<Prompt>,
    pub(super) commands: Vec<View>,
}

/// A member's name, with a note if the member has left, is away, is a computer or is the player.
pub(super) fn name_with_status(
    locale: &Locale,
    joined: &JoinedRoom,
    name: &str,
    member: Option<&Member>,
) -> String {
    match member {
        None => t!(locale, "name-left", name = name),
        Some(member) if !member.connected => t!(locale, "name-away", name = name),
        Some(member) if member.computer => t!(locale, "name-computer", name = name),
        Some(member) if member.id == joined.you => t!(locale, "name-you", name = name),
        Some(member) if !member.in_club => t!(locale, "name-visitor", name = name),
        Some(_) => name.to_owned(),
    }
}

pub(super) fn invitation(locale: &Locale, room: &Room) -> Prompt {
    let how = t!(
        locale,
        if room.private {
            "invite-private"
        } else {
            "invite-listed"
        },
        code = &room.code
    );
    Prompt::new(t!(locale, "waiting-for-opponent"), how)
}

/// What a match between two members is waiting for before its first game.
pub(super) fn before_match(locale: &Locale, joined: &JoinedRoom) -> Option<Prompt> {
    let room = &joined.room;
    let headline = match (&room.terms.as_ref()?.board, room.players().next()) {
        (Some(_), Some(winner)) if room.state() == RoomState::Finished => {
            t!(locale, "wins-by-forfeit", who = &winner.name)
        }
        (Some(board), _) => t!(
            locale,
            "round-and-board",
            round = board.round,
            board = board.board
        ),
        (None, _) if room.has_free_seat() => t!(locale, "waiting-for-challenged"),
        (None, _) => t!(locale, "both-ready"),
    };
    let line = |player: &Member| {
        let state = if !player.connected {
            "is-not-here"
        } else if player.ready {
            "is-ready"
        } else {
            "is-not-ready"
        };
        format!("{}: {}", player.name, t!(locale, state))
    };
    let lines = Vec::from_iter(
        room.players()
            .filter(|_| room.state() == RoomState::Waiting)
            .map(line),
    );
    Some(
        Prompt::new(headline, lines.join("\n")).with_choices(ready_button(locale, joined, "ready")),
    )
}

/// The button that agrees to the next game. Once pressed, it says that others are being waited for.
/// A tournament's board has no next game, and leads to the standings instead.
pub(super) fn ready_button(locale: &Locale, joined: &JoinedRoom, label: &str) -> Option<View> {
    if joined.room.board().is_some() && !joined.room.awaits_result() {
        return Some(low(command(locale, "standings", &["R"])
            .primary()
            .on(leave_room)));
    }
    let button = if joined
        .room
        .member(joined.you)
        .filter(|member| member.plays)?
        .ready
    {
        button(t!(locale, "waiting-for-others")).enabled(false)
    } else {
        command(locale, label, &["R"]).primary()
    };
    Some(low(button.on(request(Request::Ready))))
}
