//! The connectivity check: asks the rules whether two tiles match, and reports what follows.

use bevy::prelude::*;
use lian_tiles::{Pair, Refusal};

use super::{TileEvent, referee::Referee};

pub(super) fn check_connection(In((entity, pair)): In<(Entity, Pair)>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(entity) else {
        return;
    };
    let was_selecting = board.selected.is_some();
    board.deselect();
    match board.game.take(pair.0, pair.1) {
        Ok(matched) => {
            board.light(None);
            let effects = matched.effects.clone();
            board.report_change(TileEvent::Matched(pair, matched), effects);
        }
        Err(refusal) => {
            board.report(TileEvent::Missed(pair, refusal));
            // Someone who clicks another face has usually changed their mind, so that tile starts the next pair.
            if was_selecting && refusal == Refusal::DifferentFaces {
                board.select(pair.1);
            }
        }
    }
}
