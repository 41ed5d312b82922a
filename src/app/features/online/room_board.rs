//! Keeps the board up to date with the room, for both duels and battles.

use bevy::prelude::*;
use lian_net::{Entry, Event};

use super::{
    LOBBY, ROOM, battle_board, class,
    duel_board::{self, DuelBoard},
    session::Session,
};
use crate::{
    app::{
        play::messages::Online,
        shell::{devices::ViewOnly, prelude::*},
    },
    audio::{PlaySound, Sound},
    board::{BoardSystems, BoardTime},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        allow_input
            .after(BoardSystems::Referee)
            .run_if(in_state(ROOM)),
    )
    .add_systems(OnEnter(ROOM), come_back)
    .add_systems(OnExit(ROOM), |mut commands: Commands| {
        commands.remove_resource::<Online>()
    });
}

/// Opens the board again after a visit to another screen, such as a review.
fn come_back(session: Option<Res<Session>>, boards: Query<&ScreenBoard>, mut commands: Commands) {
    match session.as_ref().map(|session| session.joined.as_ref()) {
        None => commands.set_state_if_neq(super::FINDER),
        Some(None) => commands.set_state_if_neq(LOBBY),
        Some(Some(joined))
            if joined.room.table.battle().is_none() && boards.iter().all(|it| it.0 != ROOM) =>
        {
            commands.run(show)
        }
        _ => {}
    }
}

/// Opens a board with the current state of the room's game.
pub(super) fn show(session: Res<Session>, mut commands: Commands) {
    commands.set_state_if_neq(ROOM);
    if session
        .joined
        .as_ref()
        .is_some_and(|joined| !joined.teaches())
    {
        commands.insert_resource(Online);
    }
    commands.run(super::guest_link::close);
    commands.run(class::show);
    commands.run(duel_board::show);
    commands.run(battle_board::show);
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
        Event::Asked { .. }
            if joined
                .room
                .table
                .class()
                .is_some_and(|it| it.asks(joined.you))
                && !is_own =>
        {
            Some(Sound::Hint)
        }
        Event::Started { .. } | Event::Dealt { .. } => Some(Sound::Hint),
        Event::Said { .. } | Event::AskedUndo | Event::Joined { .. } if !is_own => {
            Some(Sound::Select)
        }
        _ => None,
    };
    sounds.write_batch(sound.map(PlaySound::new));
    match entry.event {
        Event::Started { .. } | Event::Dealt { .. } => commands.run(show),
        Event::Acted { .. } | Event::Undone { .. } => {
            commands.run(duel_board::keep_finished_game);
            commands.run(duel_board::follow);
        }
        Event::Answered { point } => commands.run_with(class::play_answer, point),
        _ => commands.run_with(battle_board::follow, entry),
    }
}

/// Lets a duel's board take input only from a connected player, and only while the game is in play. Also
/// stops its clocks while the game is on hold or not in play.
fn allow_input(
    session: If<Res<Session>>,
    board: Single<(Entity, Has<ViewOnly>, &mut BoardTime), With<DuelBoard>>,
    mut commands: Commands,
) {
    let Some(joined) = &session.joined else {
        return;
    };
    let (entity, is_view_only, mut time) = board.into_inner();
    let is_in_play = joined.room.table.is_in_play();
    let is_held = joined.room.held || !is_in_play || joined.rewound.is_some();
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
