//! The connectivity check: asks the rules whether two tiles match, and reports the result.

use bevy::prelude::*;
use lian_tiles::{Pair, Refusal, Status};

use super::{
    TileEvent,
    referee::{Asked, Referee},
};

pub(super) fn check_connection(In((asked, pair)): In<(Asked, Pair)>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(asked) else {
        return;
    };
    // Only this pair's selection is cleared. A rival's match, or a match that the host accepts
    // late, must not cancel the player's first click on the next pair.
    let was_selecting = board
        .selected_by(asked.hand)
        .is_some_and(|pos| pos == pair.0 || pos == pair.1);
    if was_selecting {
        board.deselect();
    }
    match board.game.take(pair.0, pair.1) {
        Ok(matched) => {
            board.light(None);
            let effects = matched.effects.clone();
            board.report_change(TileEvent::Matched(pair, matched), effects, Status::Playing);
        }
        Err(refusal) => {
            board.report(TileEvent::Missed(pair, refusal));
            // A player who clicks a different face has usually changed their mind, so that tile
            // starts the next pair.
            if was_selecting && refusal == Refusal::DifferentFaces {
                board.select(pair.1);
            }
        }
    }
}
