//! Applies the server's messages, one update at a time.

use bevy::prelude::*;
use lian_net::{ErrorCode, Failure, Key, Reply, Ticket, Update};
use lian_runtime::Wake;
use lian_ui::schedule::Intake;

use super::{
    battle_board, calls, club,
    hosting::Hosting,
    keys::ClubKeys,
    room_board,
    save::{OnlineSave, SavedSeat},
    session::{
        Destination, JoinedRoom, Session, ask_for_invitation, connect, disconnect, return_to_lobby,
    },
};
use crate::app::{play::settings::PlaySettings, shell::prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, receive.in_set(Intake));
}

fn receive(mut session: If<ResMut<Session>>, mut wake: ResMut<Wake>, mut commands: Commands) {
    if session.is_connected && !session.calls.is_empty() {
        session
            .calls
            .drain(..)
            .for_each(|room| commands.run_with(calls::answer, room));
    }
    while let Some(update) = session.client.poll() {
        wake.now();
        commands.run_with(apply_update, update);
    }
}

fn apply_update(
    In(update): In<Update>,
    mut session: If<ResMut<Session>>,
    (save, mut keys, mut settings): (Res<OnlineSave>, ResMut<ClubKeys>, ResMut<PlaySettings>),
    mut commands: Commands,
) {
    match update {
        Update::Connected { chat_length } => {
            session.chat_length = chat_length;
            // A player who is returning to a room counts as connected only after rejoining.
            session.is_connected = save.seat.is_none();
            if session.is_connected {
                commands.run(return_to_lobby);
            }
        }
        Update::SignedIn(you) => {
            // A player with no name would be a visitor next time.
            if settings.name.trim().is_empty() && matches!(session.key, Key::FromRing(_)) {
                settings.name.clone_from(&you.name);
            }
            session.club.you = Some(*you);
        }
        Update::NewKey(ring) => {
            keys.clubs.merge(ring.clone());
            session.key = Key::FromRing(ring);
        }
        Update::Reconnecting => {
            session.is_connected = false;
            session.club.forget_requests();
            session.club.knocks.clear();
        }
        Update::Reply(reply) => commands.run_with(apply_reply, reply),
        Update::Failed(failure) => commands.run_with(fail, failure),
        _ => {}
    }
}

fn apply_reply(
    In(reply): In<Reply>,
    mut session: ResMut<Session>,
    hosting: Option<Res<Hosting>>,
    mut save: ResMut<OnlineSave>,
    mut commands: Commands,
) {
    let ticket = Ticket::of(&reply);
    match reply {
        Reply::Rooms { rooms } => session.listings = rooms,
        Reply::Joined { you, room, .. } => {
            session.joined = Some(JoinedRoom::new(you, *room));
            session.is_connected = true;
            let hosted_at = hosting.map(|hosting| hosting.port());
            save.seat = ticket.map(|ticket| SavedSeat {
                address: session.address.clone(),
                ticket,
                hosted_at,
            });
            commands.run(room_board::show);
        }
        Reply::Event { entry, .. } => {
            // Only the arena shows a battle's course, so the room's panel need not be built again.
            let is_for_arena = entry.event.is_mid_battle();
            if !is_for_arena {
                session.set_changed();
            }
            let joined = &mut session.bypass_change_detection().joined;
            match joined.as_mut().map(|joined| joined.room.apply(&entry)) {
                Some(Ok(())) => {
                    if !is_for_arena {
                        debug!("{entry:?}");
                    }
                    joined.iter_mut().for_each(|joined| joined.note(&entry));
                    commands.run_with(room_board::follow, entry);
                }
                Some(Err(mismatch)) => {
                    commands.run_with(fail, Failure::NotLian(mismatch.to_string()))
                }
                None => {}
            }
        }
        Reply::Error { code, message } => commands.run_with(show_error, (code, message)),
        Reply::Called { room } => session.calls.push(*room),
        Reply::Dismissed { why } => {
            commands.run(return_to_lobby);
            commands.run(move |mut toasts: Toasts| {
                toasts.show_text(variant(&toasts.locale, "dismissed", why))
            });
        }
        other => commands.run_with(club::receive, other),
    }
}

fn show_error(
    In((code, message)): In<(ErrorCode, String)>,
    mut session: ResMut<Session>,
    mut toasts: Toasts,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    session.club.forget_requests();
    match code {
        // The game changed before the request reached the server.
        ErrorCode::Refused | ErrorCode::NotNow if session.joined.is_some() => {
            commands.run(battle_board::take_back)
        }
        ErrorCode::NotNow => {}
        ErrorCode::BadText => toasts.show("net-bad-text"),
        ErrorCode::TooFast | ErrorCode::TooLarge if session.joined.is_some() => {}
        ErrorCode::NameTaken
        | ErrorCode::BadKey
        | ErrorCode::BadPosition
        | ErrorCode::Muted
        | ErrorCode::MembersOnly
        | ErrorCode::OrganiserOnly
        | ErrorCode::NotHere
        | ErrorCode::TournamentFull
        | ErrorCode::EntriesClosed
        | ErrorCode::TooFewPlayers
        | ErrorCode::RoundUnfinished => toasts.show_text(variant(&toasts.locale, "denied", code)),
        _ => {
            if !std::mem::replace(&mut session.is_connected, true) {
                commands.run(return_to_lobby);
            }
            let notice = notice(code);
            dialogs.notify(
                notice,
                if notice == "net-refused" {
                    &*message
                } else {
                    ""
                },
            );
        }
    }
}

fn fail(
    In(failure): In<Failure>,
    session: Res<Session>,
    (save, locale, hosting): (Res<OnlineSave>, Res<Locale>, Option<Res<Hosting>>),
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    // Another window has taken the host's seat, and the server must go on.
    if let (Failure::Refused(ErrorCode::Replaced), Some(hosting)) = (&failure, &hosting) {
        dialogs.notify("net-replaced", "");
        return commands.run_with(
            connect,
            Destination {
                hosting_key: Some(hosting.key.clone()),
                ..session.destination()
            },
        );
    }
    commands.run(disconnect);
    let (address, again) = (&session.address, session.destination());
    let (notice, detail) = match failure {
        Failure::NewAddress { club } => {
            let trusted = address.clone();
            let trust = edit(move |keys: &mut ClubKeys| _ = keys.clubs.trust(&club, &trusted));
            let ticket = save.seat.as_ref().map(|seat| seat.ticket.clone());
            let detail = t!(
                locale,
                "ask-new-address-text",
                address = address.to_string()
            );
            return dialogs.confirm(
                "ask-new-address",
                detail,
                trust.then(Callback::new(connect).with(Destination { ticket, ..again })),
            );
        }
        Failure::Refused(ErrorCode::NameTaken) if hosting.is_some() => {
            ("net-host-name-taken", String::new())
        }
        Failure::Refused(
            code @ (ErrorCode::NameTaken | ErrorCode::ClubClosed | ErrorCode::BadInvitation),
        ) => {
            return dialogs.confirm(
                "ask-invitation",
                variant(&locale, "ask-invitation", code),
                ask_for_invitation(Some(again)),
            );
        }
        Failure::Unreachable(cause) => ("net-unreachable", format!("{address}: {cause}")),
        Failure::NotLian(cause) => ("net-not-lian", format!("{address}: {cause}")),
        Failure::Insecure(cause) => ("net-insecure", format!("{address}: {cause}")),
        Failure::Refused(code) => (notice(code), String::new()),
        _ => ("net-lost", String::new()),
    };
    dialogs.notify(notice, detail);
}

fn notice(code: ErrorCode) -> &'static str {
    match code {
        ErrorCode::Version => "net-version",
        ErrorCode::NoRoom => "net-no-room",
        ErrorCode::RoomFull => "net-room-full",
        ErrorCode::ServerFull => "net-server-full",
        ErrorCode::TooManyRooms => "net-many-rooms",
        ErrorCode::NoSeat => "net-no-seat",
        ErrorCode::TooManyGuesses => "net-guesses",
        ErrorCode::Replaced => "net-replaced",
        ErrorCode::HostGone => "net-host-gone",
        ErrorCode::Removed => "net-removed",
        ErrorCode::NoPairing => "net-no-pairing",
        ErrorCode::NotSaved => "net-not-saved",
        _ => "net-refused",
    }
}
