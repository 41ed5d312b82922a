//! Keeps the board up to date with the room, for both duels and races.

use bevy::prelude::*;
use lian_net::{Entry, Event, Room};

use super::{ROOM, duel_board, race_board, session::Session};
use crate::{
    app::shell::{boards::ViewOnly, prelude::*},
    audio::{PlaySound, Sound},
    board::{BoardSystems, BoardTime},
    gomoku::GomokuBoard,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        allow_input
            .after(BoardSystems::Referee)
            .run_if(in_state(ROOM)),
    );
}

/// Opens a board with the current state of the room's game.
pub(super) fn show(mut commands: Commands) {
    commands.set_state_if_neq(ROOM);
    commands.run(duel_board::show);
    commands.run(race_board::show);
}

/// Updates the board and plays a sound for an entry that the room has just applied.
pub(super) fn follow(
    In(entry): In<Entry>,
    session: Res<Session>,
    mut sounds: MessageWriter<PlaySound>,
    mut commands: Commands,
) {
    let Some(joined) = &session.joined else {
        return;
    };
    let is_own = entry.member == Some(joined.you);
    let sound = match entry.event {
        Event::Finished { .. } if is_own => Some(Sound::Win),
        Event::Started { .. } | Event::Dealt { .. } | Event::Finished { .. } => Some(Sound::Hint),
        Event::Said { .. } | Event::AskedUndo | Event::Joined { .. } if !is_own => {
            Some(Sound::Select)
        }
        _ => None,
    };
    sounds.write_batch(sound.map(PlaySound::new));
    match entry.event {
        Event::Started { .. } | Event::Dealt { .. } => commands.run(show),
        Event::Acted { .. } | Event::Undone { .. } => commands.run(duel_board::follow),
        Event::Took { .. } if is_own => {}
        // After a server restart, the race's clock was paused until this last player returned.
        Event::Returned if is_last_back_from_restart(&joined.room) => {
            commands.run(race_board::show)
        }
        _ => commands.run_with(race_board::follow, entry),
    }
}

fn is_last_back_from_restart(room: &Room) -> bool {
    let mut earlier = room
        .log
        .iter()
        .rev()
        .skip_while(|entry| entry.event == Event::Returned);
    !room.held
        && earlier
            .next()
            .is_some_and(|entry| entry.event == Event::Restarted)
}

/// Lets the board take input only from a connected player, and only while the game is in play. Also
/// stops a duel's clocks while the game is on hold or not in play.
fn allow_input(
    session: If<Res<Session>>,
    board: Single<(Entity, Has<ViewOnly>, &mut BoardTime, Has<GomokuBoard>), With<ScreenBoard>>,
    mut commands: Commands,
) {
    let Some(joined) = &session.joined else {
        return;
    };
    let (entity, is_view_only, mut time, is_duel) = board.into_inner();
    let is_in_play = joined.room.table.is_in_play();
    let is_held = is_duel && (joined.room.held || !is_in_play);
    time.set_if_neq(if is_held {
        BoardTime::Stopped
    } else {
        BoardTime::Real
    });
    match (
        session.is_connected && joined.plays() && is_in_play,
        is_view_only,
    ) {
        (true, true) => _ = commands.entity(entity).remove::<ViewOnly>(),
        (false, false) => _ = commands.entity(entity).insert(ViewOnly),
        _ => {}
    }
}
