//! Spends shuffles, clocks and hammers.

use bevy::prelude::*;
use lian_tiles::{Item, Pos};

use super::{TileEvent, referee::Referee};

pub(super) fn shuffle(In(entity): In<Entity>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(entity) else {
        return;
    };
    match board.game.take_shuffle() {
        Ok(freed) => {
            board.deselect();
            board.report_change(TileEvent::Shuffled, freed);
        }
        Err(refusal) => board.report(TileEvent::Refused(refusal)),
    }
}

pub(super) fn stop_clock(In(entity): In<Entity>, mut referee: Referee) {
    if let Some(mut board) = referee.unpaused(entity) {
        let outcome = board.game.stop_clock();
        board.report(outcome.map_or_else(TileEvent::Refused, |()| TileEvent::ClockStopped));
    }
}

pub(super) fn toggle_hammer(In(entity): In<Entity>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(entity) else {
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

pub(super) fn hammer(In((entity, pos)): In<(Entity, Pos)>, mut referee: Referee) {
    let Some(mut board) = referee.unpaused(entity) else {
        return;
    };
    match board.game.hammer(pos) {
        Ok(strike) => {
            board.deselect();
            board.light(None);
            board.raise_hammer(false);
            let effects = strike.effects.clone();
            board.report_change(TileEvent::Hammered(pos, strike), effects);
        }
        Err(refusal) => board.report(TileEvent::Refused(refusal)),
    }
}
