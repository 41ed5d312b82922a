//! Hands each request to the system that decides it, and reports every change.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_tiles::{Face, Game, Pos};

use super::{TileAction, TileBoard, TileEvent, TileReport, TileRequest, connect, hint, select};
use crate::board::{
    IgnoreReason,
    reports::{Announce, Judge, has_requests, trigger_reports},
};

pub(super) fn plugin(app: &mut App) {
    let judge = (
        dispatch.run_if(has_requests::<TileBoard, TileRequest>),
        hint::collect,
    );
    let announce = trigger_reports::<TileReport>;
    app.add_systems(
        Update,
        (judge.chain().in_set(Judge), announce.in_set(Announce)),
    );
}

/// The boards, for a system that answers requests.
#[derive(SystemParam)]
pub(super) struct Referee<'w, 's> {
    boards: Query<'w, 's, &'static mut TileBoard>,
    reports: ResMut<'w, Messages<TileReport>>,
}

impl Referee<'_, '_> {
    /// Answers the request if there is no such board.
    pub(super) fn board(&mut self, entity: Entity) -> Option<Judged<'_>> {
        let Ok(board) = self.boards.get_mut(entity) else {
            let event = TileEvent::Ignored(IgnoreReason::NoBoard);
            self.reports.write(TileReport::new(entity, event));
            return None;
        };
        Some(Judged {
            entity,
            board: board.into_inner(),
            reports: &mut self.reports,
        })
    }

    /// Also answers it if the board is paused.
    pub(super) fn unpaused(&mut self, entity: Entity) -> Option<Judged<'_>> {
        let mut board = self.board(entity)?;
        if board.paused {
            board.ignore(IgnoreReason::Paused);
            return None;
        }
        Some(board)
    }
}

/// A board that a request is being decided for.
#[derive(Deref, DerefMut)]
pub(super) struct Judged<'a> {
    entity: Entity,
    #[deref]
    board: &'a mut TileBoard,
    reports: &'a mut Messages<TileReport>,
}

impl Judged<'_> {
    pub(super) fn report(&mut self, event: TileEvent) {
        self.reports.write(TileReport::new(self.entity, event));
    }

    pub(super) fn ignore(&mut self, reason: IgnoreReason) {
        self.report(TileEvent::Ignored(reason));
    }

    pub(super) fn select(&mut self, pos: Pos) {
        self.selected = Some(pos);
        self.report(TileEvent::Selected(pos));
    }

    pub(super) fn deselect(&mut self) {
        if let Some(pos) = self.selected.take() {
            self.report(TileEvent::Deselected(pos));
        }
    }

    pub(super) fn light(&mut self, face: Option<Face>) {
        if std::mem::replace(&mut self.lit, face) != face {
            self.report(TileEvent::Lit(face));
        }
    }
}

/// Each request is done before the next is looked at, so several clicks in one frame count as they would in several.
fn dispatch(mut requests: MessageReader<TileRequest>, mut commands: Commands) {
    for TileRequest { board, action } in requests.read().cloned() {
        match action {
            TileAction::Select(pos) => {
                commands.run_system_cached_with(select::select_tile, (board, pos))
            }
            TileAction::Take(a, b) => {
                commands.run_system_cached_with(connect::check_connection, (board, (a, b)))
            }
            TileAction::Light(pos) => commands.run_system_cached_with(light, (board, pos)),
            TileAction::Hint => commands.run_system_cached_with(hint::ask, board),
            TileAction::Shuffle => commands.run_system_cached_with(shuffle, board),
            TileAction::Pause => commands.run_system_cached_with(pause, board),
            TileAction::Resume => commands.run_system_cached_with(resume, board),
            TileAction::Load(game) => commands.run_system_cached_with(load, (board, game)),
        }
    }
}

fn light(In((entity, pos)): In<(Entity, Pos)>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(entity) else {
        return;
    };
    match (board.game.grid().get(pos).face(), board.lit) {
        (None, None) => board.ignore(IgnoreReason::NoTile),
        (face, lit) => board.light(face.filter(|_| face != lit)),
    }
}

fn shuffle(In(entity): In<Entity>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(entity) else {
        return;
    };
    match board.game.shuffle() {
        Ok(()) => {
            board.deselect();
            board.report(TileEvent::Shuffled);
        }
        Err(refusal) => board.report(TileEvent::Refused(refusal)),
    }
}

fn pause(In(entity): In<Entity>, mut referee: Referee) {
    if let Some(mut board) = referee.unpaused(entity) {
        board.paused = true;
        board.report(TileEvent::Paused);
    }
}

fn resume(In(entity): In<Entity>, mut referee: Referee) {
    let Some(mut board) = referee.board(entity) else {
        return;
    };
    if std::mem::take(&mut board.paused) {
        board.report(TileEvent::Resumed);
    } else {
        board.ignore(IgnoreReason::NotPaused);
    }
}

fn load(In((entity, game)): In<(Entity, Box<Game>)>, mut referee: Referee) {
    if let Some(mut board) = referee.board(entity) {
        board.deselect();
        board.light(None);
        board.game = *game;
        board.report(TileEvent::Loaded);
    }
}
