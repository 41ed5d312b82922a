//! The parts of the room's panel that duels and battles share.

use lian_net::{Member, Request, Room};
use lian_ui::prelude::*;

use super::session::{JoinedRoom, request};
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

/// The button that agrees to the next game. Once pressed, it says that others are being waited for.
pub(super) fn ready_button(locale: &Locale, joined: &JoinedRoom, label: &str) -> Option<View> {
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
