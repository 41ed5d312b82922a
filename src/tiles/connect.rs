//! The connectivity check: asks the rules whether two tiles match, and reports what follows.

use bevy::prelude::*;
use lian_tiles::{Pair, Refusal, Status};

use super::{TileBoard, TileEvent, TileReport};

pub(super) fn check_connection(
    In((entity, pair)): In<(Entity, Pair)>,
    mut boards: Query<&mut TileBoard>,
    mut reports: MessageWriter<TileReport>,
) {
    let Some(mut board) = boards.get_mut(entity).ok().filter(|board| !board.paused) else {
        return;
    };
    let mut report = |event| {
        reports.write(TileReport {
            board: entity,
            event,
        })
    };
    match board.game.take(pair.0, pair.1) {
        Ok(matched) => {
            (board.selected, board.lit) = (None, None);
            report(TileEvent::Matched(pair, matched));
            if board.game.status() != Status::Playing {
                report(TileEvent::Ended(board.game.status()));
            }
        }
        Err(refusal) => {
            // Someone who clicks another face has usually changed their mind, so that tile starts the next pair.
            board.selected = board
                .selected
                .and((refusal == Refusal::DifferentFaces).then_some(pair.1));
            report(TileEvent::Missed(pair, refusal));
        }
    }
}
