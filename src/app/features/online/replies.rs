//! Applies the server's messages, one update at a time.

use bevy::prelude::*;
use lian_net::{ErrorCode, Failure, Reply, Ticket, Update};
use lian_runtime::Wake;
use lian_ui::schedule::Intake;

use super::{
    battle_board,
    hosting::Hosting,
    room_board,
    save::{OnlineSave, SavedSeat},
    session::{JoinedRoom, Session, disconnect, return_to_lobby},
};
use crate::app::shell::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, receive.in_set(Intake));
}

fn receive(session: If<Res<Session>>, mut wake: ResMut<Wake>, mut commands: Commands) {
    while let Some(update) = session.client.poll() {
        wake.now();
        commands.run_with(apply_update, update);
    }
}

fn apply_update(
    In(update): In<Update>,
    mut session: If<ResMut<Session>>,
    save: Res<OnlineSave>,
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
        Update::Reconnecting => session.is_connected = false,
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
            match session
                .joined
                .as_mut()
                .map(|joined| joined.room.apply(&entry))
            {
                Some(Ok(())) => {
                    debug!("{entry:?}");
                    session
                        .joined
                        .iter_mut()
                        .for_each(|joined| joined.add_to_log(&entry));
                    commands.run_with(room_board::follow, entry);
                }
                Some(Err(mismatch)) => {
                    commands.run_with(fail, Failure::NotLian(mismatch.to_string()))
                }
                None => {}
            }
        }
        Reply::Error { code, message } => commands.run_with(show_error, (code, message)),
        _ => {}
    }
}

fn show_error(
    In((code, message)): In<(ErrorCode, String)>,
    mut session: ResMut<Session>,
    mut toasts: Toasts,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    match code {
        // The game changed before the request reached the server.
        ErrorCode::Refused | ErrorCode::NotNow => commands.run(battle_board::take_back),
        ErrorCode::BadText => toasts.show("net-bad-text"),
        ErrorCode::TooFast | ErrorCode::TooLarge if session.joined.is_some() => {}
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
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let address = &session.address;
    let (notice, detail) = match failure {
        Failure::Unreachable(cause) => ("net-unreachable", format!("{address}: {cause}")),
        Failure::NotLian(cause) => ("net-not-lian", format!("{address}: {cause}")),
        Failure::Insecure(cause) => ("net-insecure", format!("{address}: {cause}")),
        Failure::Refused(code) => (notice(code), String::new()),
        _ => ("net-lost", String::new()),
    };
    dialogs.notify(notice, detail);
    commands.run(disconnect);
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
        _ => "net-refused",
    }
}
