//! Takes a member to their board when a round starts, and tells them of challenges.

use bevy::prelude::*;
use lian_net::{Listing, Request};

use super::{
    club::{WALL, is_online_screen},
    session::{Session, move_to},
};
use crate::{
    app::shell::prelude::*,
    audio::{PlaySound, Sound},
};

/// A member who is busy with something else is asked first.
pub(super) fn answer(
    In(room): In<Listing>,
    session: If<Res<Session>>,
    screen: Res<State<Screen>>,
    (mut toasts, mut dialogs, mut sounds): (Toasts, ResMut<Dialogs>, MessageWriter<PlaySound>),
    mut commands: Commands,
) {
    let joined = session.joined.as_ref();
    if joined.is_some_and(|it| it.room.code == room.code) {
        return;
    }
    sounds.write(PlaySound::new(Sound::Hint));
    session.client.send(Request::List);
    let Some(board) = room.terms.and_then(|terms| terms.board) else {
        let challenge = room.open.then(|| {
            t!(
                toasts.locale,
                "challenges-you",
                name = room.players.join(", ")
            )
        });
        return challenge.into_iter().for_each(|it| toasts.show_text(it));
    };
    let go = Callback::new(move_to).with(Request::Join {
        code: room.code,
        watch: false,
    });
    let is_busy = joined.is_some_and(|it| it.plays() && it.room.table.is_in_play() || it.teaches());
    if is_busy || **screen == WALL || !is_online_screen(**screen) {
        let place = t!(
            toasts.locale,
            "round-and-board",
            round = board.round,
            board = board.board
        );
        dialogs.confirm(
            "ask-take-seat",
            format!("{place}: {}", room.players.join(" – ")),
            go,
        );
    } else {
        commands.run(go);
    }
}
