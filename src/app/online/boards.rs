//! Keeps the board on the table in step with the room, and sends what is played on it to the server.
//!
//! A Gomoku move shows once the server has accepted it. A match in a race shows at once, since nobody else can change
//! that board; the server checks it all the same.

use std::time::Duration;

use bevy::prelude::*;
use lian_net::{Entry, Event, MemberId, Race, Request, Table};
use lian_tiles::{Game, Status};

use super::session::{Session, Visit, send, sender, visit};
use crate::{
    app::{
        gomoku::words::Seating,
        mods, records,
        screen::Screen,
        table::{self, Inert},
        tiles, toast,
    },
    audio::{Play, Sound},
    board::BoardSystems,
    gomoku::{
        ClockHeld, GomokuAction, GomokuBoard, GomokuEvent, GomokuReport, GomokuRequest, LocalSeat, RemoteReferee,
    },
    tiles::{TileAction, TileBoard, TileEvent, TileReport},
    ui::t,
};

pub(super) fn plugin(app: &mut App) {
    let relay = (relay_actions, relay_matches, hold_hands).after(BoardSystems::Referee);
    app.add_systems(Update, relay.run_if(in_state(Screen::Room).and_then(resource_exists::<Session>)));
}

/// The race on the table.
#[derive(Resource)]
pub(super) struct Track {
    /// Whose board is shown: one's own, or the one that a spectator has picked.
    pub(super) followed: Option<MemberId>,
    /// The race's time at some moment, and that moment in real time.
    clock: (Duration, Duration),
}

fn now(world: &World) -> Duration {
    world.resource::<Time<Real>>().elapsed()
}

/// Puts the room's game on the table, as it stands.
pub(super) fn lay(world: &mut World) {
    let Some(Visit { you, room }) = visit(world) else { return };
    match &room.table {
        Table::Gomoku(duel) => {
            let (seat, board) = (duel.player(*you), GomokuBoard::new(duel.game.clone()));
            let seating = Seating { names: duel.names.clone(), local: seat };
            table::lay(
                world,
                Screen::Room,
                (board, seating, RemoteReferee, ClockHeld(true), LocalSeat(seat.unwrap_or(lian_gomoku::Player::First))),
            );
        }
        Table::Race(race) => {
            let followed = race.racer(*you).or(race.racers.first()).map(|racer| racer.member);
            let track = Track { followed, clock: (Duration::from_millis(race.millis), now(world)) };
            let Some(game) = race_game(world, race, &track) else { return };
            let (is_running, faces) = (race.running, mods::tile_set(world));
            table::lay(world, Screen::Room, (TileBoard::new(game), faces));
            world.insert_resource(track);
            tiles::request(world, if is_running { TileAction::Resume } else { TileAction::Pause });
        }
        _ => {}
    }
}

/// Before the first race, any deal of the level will do to lie face down.
fn race_game(world: &World, race: &Race, track: &Track) -> Option<Game> {
    let racer = track.followed.and_then(|member| race.racer(member));
    let grid = racer.map(|racer| racer.grid.clone()).or_else(|| Some(race.level.deal(0).ok()?.grid().clone()))?;
    let mut game = Game::from_grid(grid, race.level.shift(), race.level.time_limit());
    game.tick(track.clock.0 + now(world).saturating_sub(track.clock.1));
    Some(game)
}

/// Replaces a race's board with the server's.
pub(super) fn reload(world: &mut World) {
    let race = visit(world).and_then(|visit| visit.room.table.race()).filter(|race| race.running);
    if let Some(game) = race.and_then(|race| race_game(world, race, world.get_resource()?)) {
        tiles::request(world, TileAction::Load(Box::new(game)));
    }
}

/// Shows an entry that the room has just applied.
pub(super) fn follow(world: &mut World, entry: &Entry) {
    let Some(Visit { you, room }) = visit(world) else { return };
    let is_own = entry.member == Some(*you);
    let is_followed = world.get_resource::<Track>().is_some_and(|track| track.followed == entry.member);
    match entry.event {
        Event::Started { .. } | Event::Dealt { .. } => {
            lay(world);
            world.write_message(Play(Sound::Hint, 0));
        }
        Event::Acted { .. } | Event::Undone { .. } => follow_duel(world, &entry.event),
        Event::Took { pair: (a, b), .. } if is_followed && !is_own => tiles::request(world, TileAction::Take(a, b)),
        Event::Reshuffled { .. } if is_followed => reload(world),
        Event::Finished { .. } => {
            tiles::request(world, TileAction::Pause);
            toast::dismiss(world);
            world.write_message(Play(if is_own { Sound::Win } else { Sound::Hint }, 0));
        }
        // After a restart, the race's clock has been waiting for this player.
        Event::Returned if room.table.race().is_some() && was_last_back_from_restart(room) => lay(world),
        Event::Said { .. } | Event::AskedUndo | Event::Joined { .. } if !is_own => {
            _ = world.write_message(Play(Sound::Select, 0))
        }
        _ => {}
    }
}

fn was_last_back_from_restart(room: &lian_net::Room) -> bool {
    let mut earlier = room.log.iter().rev().skip_while(|entry| entry.event == Event::Returned);
    !room.held && earlier.next().is_some_and(|entry| entry.event == Event::Restarted)
}

fn follow_duel(world: &mut World, event: &Event) {
    let (Some(visit), Some(board)) = (visit(world), table::board(world)) else { return };
    let Some(duel) = visit.room.table.duel() else { return };
    let (game, ending) = (duel.game.clone(), duel.game.outcome().map(GomokuEvent::Ended));
    if ending.is_some() && visit.plays() && !game.moves().is_empty() {
        records::keep(world, &duel.record());
    }
    let news = if let &Event::Acted { player, action, .. } = event {
        GomokuEvent::Acted(player, action)
    } else {
        GomokuEvent::Undone
    };
    world.write_message(GomokuRequest::new(board, game.actor(), GomokuAction::Load(Box::new(game))));
    world.write_message_batch([news].into_iter().chain(ending).map(|event| GomokuReport { board, event }));
    toast::dismiss(world);
}

fn relay_actions(mut requests: MessageReader<GomokuRequest>, board: Single<&GomokuBoard>, mut commands: Commands) {
    for request in requests.read() {
        if let GomokuAction::Act(action) = request.action
            && board.game().check(request.seat, action).is_ok()
        {
            commands.queue(sender(Request::Act { action }));
        }
    }
}

fn relay_matches(mut reports: MessageReader<TileReport>, session: Res<Session>, mut commands: Commands) {
    let plays = session.visit.as_ref().is_some_and(Visit::plays);
    for report in reports.read() {
        match report.event {
            TileEvent::Matched(pair, _) if plays => {
                commands.queue(move |world: &mut World| send(world, Request::Take { pair }))
            }
            TileEvent::Ended(Status::OutOfMoves) => {
                commands.queue(|world: &mut World| toast::show(world, t!(world, "race-stuck")))
            }
            _ => {}
        }
    }
}

/// A board takes input only from a connected player, in a game that goes on.
fn hold_hands(
    session: Res<Session>,
    board: Single<(Entity, Has<Inert>, Option<&mut ClockHeld>), Or<(With<GomokuBoard>, With<TileBoard>)>>,
    mut commands: Commands,
) {
    let Some(visit) = &session.visit else { return };
    let (entity, is_inert, held) = board.into_inner();
    let is_in_play = visit.room.table.is_in_play();
    if let Some(mut held) = held {
        held.0 = visit.room.held || !is_in_play;
    }
    match (session.is_connected && visit.plays() && is_in_play, is_inert) {
        (true, true) => _ = commands.entity(entity).remove::<Inert>(),
        (false, false) => _ = commands.entity(entity).insert(Inert),
        _ => {}
    }
}
