//! Spends shuffles, clocks and hammers.

use bevy::prelude::*;
use lian_tiles::{Item, Pos, Status};

use super::{
    TileEvent,
    referee::{Asked, Referee},
};

pub(super) fn shuffle(In(asked): In<Asked>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(asked) else {
        return;
    };
    match board.game.take_shuffle() {
        Ok(freed) => {
            board.deselect_all();
            board.report_change(TileEvent::Shuffled, freed, Status::Playing);
        }
        Err(refusal) => board.report(TileEvent::Refused(refusal)),
    }
}

pub(super) fn stop_clock(In(asked): In<Asked>, mut referee: Referee) {
    if let Some(mut board) = referee.unpaused(asked) {
        let outcome = board.game.stop_clock();
        board.report(outcome.map_or_else(TileEvent::Refused, |()| TileEvent::ClockStopped));
    }
}

pub(super) fn toggle_hammer(In(asked): In<Asked>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(asked) else {
        return;
    };
    match board.game.check_item(Item::Hammer) {
        _ if board.is_hammer_raised => board.raise_hammer(false),
        Ok(()) => {
            board.deselect();
            board.raise_hammer(true);
        }
        Err(refusal) => board.report(TileEvent::Refused(refusal)),
    }
}

pub(super) fn hammer(In((asked, pos)): In<(Asked, Pos)>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(asked) else {
        return;
    };
    match board.game.hammer(pos) {
        Ok(strike) => {
            board.deselect();
            board.light(None);
            board.raise_hammer(false);
            let effects = strike.effects.clone();
            board.report_change(TileEvent::Hammered(pos, strike), effects, Status::Playing);
        }
        Err(refusal) => board.report(TileEvent::Refused(refusal)),
    }
}
