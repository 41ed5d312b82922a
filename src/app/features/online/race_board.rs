//! A race's board. A matched pair is removed at once, because nobody else can change this board.
//! The server still checks every match.

use std::time::Duration;

use bevy::prelude::*;
use lian_net::{Entry, Event, MemberId, Race, Request};
use lian_tiles::{Game, Status};

use super::{
    ROOM,
    session::{JoinedRoom, Session},
};
use crate::{
    app::{
        play::tiles::request,
        shell::{mods::ChosenTileSet, prelude::*, toast},
    },
    audio::{PlaySound, Sound},
    board::BoardSystems,
    tiles::{TileAction, TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, relay_matches.after(BoardSystems::Referee));
}

#[derive(Component)]
pub(super) struct RaceBoard {
    /// The racer whose board is shown: the player, or the racer that a spectator has picked.
    pub(super) followed: Option<MemberId>,
    /// The race's elapsed time when the board was created. `real_time` is the app's time then.
    race_time: Duration,
    real_time: Duration,
}

impl RaceBoard {
    /// The followed racer's game. Before the first race the tiles lie face down, so any deal of the
    /// level will do.
    fn game(&self, race: &Race, time: &Time<Real>) -> Option<Game> {
        let grid = match self.followed.and_then(|member| race.racer(member)) {
            Some(racer) => racer.grid.clone(),
            None => race.level.deal(0).ok()?.grid().clone(),
        };
        let mut game = Game::from_grid(grid, race.level.shift(), race.level.time_limit());
        game.tick(self.race_time + time.elapsed().saturating_sub(self.real_time));
        Some(game)
    }
}

pub(super) fn show(
    session: Res<Session>,
    faces: Res<ChosenTileSet>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let Some(joined) = &session.joined else {
        return;
    };
    let Some(race) = joined.room.table.race() else {
        return;
    };
    let followed = race
        .racer(joined.you)
        .or(race.racers.first())
        .map(|racer| racer.member);
    let board = RaceBoard {
        followed,
        race_time: Duration::from_millis(race.millis),
        real_time: time.elapsed(),
    };
    let Some(game) = board.game(race, &time) else {
        return;
    };
    commands.open_board(ROOM, (TileBoard::new(game), faces.0.clone(), board));
    commands.run(request(if race.running {
        TileAction::Resume
    } else {
        TileAction::Pause
    }));
}

/// Replaces the board's game with the server's version.
pub(super) fn reload(
    session: If<Res<Session>>,
    board: Single<&RaceBoard>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let race = session
        .joined
        .as_ref()
        .and_then(|joined| joined.room.table.race())
        .filter(|race| race.running);
    if let Some(game) = race.and_then(|race| board.game(race, &time)) {
        commands.run(request(TileAction::Update(Box::new(game))));
    }
}

pub(super) fn follow(In(entry): In<Entry>, board: Single<&RaceBoard>, mut commands: Commands) {
    let is_followed = board.followed == entry.member;
    match entry.event {
        Event::Took { pair: (a, b), .. } if is_followed => {
            commands.run(request(TileAction::Take(a, b)))
        }
        Event::Reshuffled { .. } if is_followed => {
            commands.write_message(PlaySound::new(Sound::Shuffle));
            commands.run(reload)
        }
        Event::Finished { .. } => commands.run(request(TileAction::Pause).then(toast::dismiss)),
        _ => {}
    }
}

fn relay_matches(
    mut reports: MessageReader<TileReport>,
    board: Single<Entity, With<RaceBoard>>,
    session: If<Res<Session>>,
    mut toasts: Toasts,
) {
    let plays = session.joined.as_ref().is_some_and(JoinedRoom::plays);
    for report in reports.read().filter(|report| report.board == *board) {
        match report.event {
            TileEvent::Matched(pair, _) if plays => session.client.send(Request::Take { pair }),
            TileEvent::Ended(Status::OutOfMoves) => toasts.show("race-stuck"),
            _ => {}
        }
    }
}
