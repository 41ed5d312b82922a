//! What a duel and a race have in common in the room's panel.

use lian_net::{Member, Request, Room};
use lian_ui::prelude::*;

use super::session::{Visit, request};
use crate::app::play::gomoku::Prompt;

/// What a room's game puts into the panel.
pub(super) struct GameParts {
    pub(super) name: String,
    pub(super) players: View,
    pub(super) prompt: Prompt,
    pub(super) commands: Vec<View>,
}

/// A name with what there is to know about its bearer.
pub(super) fn caption(
    locale: &Locale,
    visit: &Visit,
    name: &str,
    member: Option<&Member>,
) -> String {
    match member {
        None => t!(locale, "name-left", name = name),
        Some(member) if !member.connected => t!(locale, "name-away", name = name),
        Some(member) if member.computer => t!(locale, "name-computer", name = name),
        Some(member) if member.id == visit.you => t!(locale, "name-you", name = name),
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

/// Agrees to the next game, and then says who is being waited for.
pub(super) fn ready_button(locale: &Locale, visit: &Visit, label: &str) -> Option<View> {
    let button = if visit
        .room
        .member(visit.you)
        .filter(|member| member.plays)?
        .ready
    {
        button(t!(locale, "waiting-for-others")).enabled(false)
    } else {
        command(locale, label, &["R"]).primary()
    };
    Some(low(button.on(request(Request::Ready))))
}
