//! Hands each request to the system that decides it, and reports every change.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_tiles::{Effect, Face, Game, Pos, Status};

use super::{
    TileAction, TileBoard, TileEvent, TileReport, TileRequest, connect, hint, items, select,
};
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

    pub(super) fn raise_hammer(&mut self, is_raised: bool) {
        if std::mem::replace(&mut self.is_hammer_raised, is_raised) != is_raised {
            self.report(TileEvent::HammerRaised(is_raised));
        }
    }

    /// Reports a change of the board, then its effects, and then any end that it has brought.
    pub(super) fn report_change(&mut self, event: TileEvent, effects: Vec<Effect>) {
        self.report(event);
        for effect in effects {
            self.report(TileEvent::Affected(effect));
        }
        let status = self.game.status();
        if status != Status::Playing {
            self.report(TileEvent::Ended(status));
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
            TileAction::Shuffle => commands.run_system_cached_with(items::shuffle, board),
            TileAction::StopClock => commands.run_system_cached_with(items::stop_clock, board),
            TileAction::Hammer(pos) => commands.run_system_cached_with(items::hammer, (board, pos)),
            TileAction::ToggleHammer => {
                commands.run_system_cached_with(items::toggle_hammer, board)
            }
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
    match (board.open_face(pos), board.lit) {
        (None, None) => board.ignore(IgnoreReason::NoTile),
        (face, lit) => board.light(face.filter(|_| face != lit)),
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
        board.raise_hammer(false);
        board.game = *game;
        board.report(TileEvent::Loaded);
    }
}
