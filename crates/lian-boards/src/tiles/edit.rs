//! Changes that a host makes to a board from outside the game: loading, updating and editing.

use bevy::prelude::*;
use lian_tiles::{Edit, Game, Status};

use super::{
    TileEvent,
    referee::{Asked, Judged, Referee},
};
use crate::board::{Origin, referee::Stamp};

/// Deals the tiles of each board that has been spawned or replaced.
pub(super) fn deal_new_boards(mut referee: Referee) {
    let new = referee
        .boards
        .iter()
        .filter(|(_, board, ledger)| !ledger.is_up_to_date(board));
    for board in Vec::from_iter(new.map(|(entity, ..)| entity)) {
        if let Some(mut board) = referee.board(Asked::by(Origin::Host, board)) {
            let is_new = !board.ledger.is_dealt_for(&board);
            board.catch_up();
            if is_new {
                check_for_moves(&mut board);
            }
        }
    }
}

pub(super) fn load(In((asked, game)): In<(Asked, Box<Game>)>, mut referee: Referee) {
    if let Some(mut board) = referee.board(asked) {
        replace(&mut board, *game);
        board.deal = Stamp::new();
        let status = board.game.status();
        board.report_change(TileEvent::Loaded, Vec::new(), status);
        check_for_moves(&mut board);
    }
}

pub(super) fn update(In((asked, game)): In<(Asked, Box<Game>)>, mut referee: Referee) {
    if let Some(mut board) = referee.board(asked) {
        let was = board.game.status();
        // A server's update that only sets the clock must not clear the player's selection.
        if game.grid() == board.game.grid() && game.status() == was {
            board.game = *game;
        } else {
            replace(&mut board, *game);
        }
        board.report_change(TileEvent::Updated, Vec::new(), was);
        if board.game.status() == Status::Playing {
            check_for_moves(&mut board);
        }
    }
}

fn replace(board: &mut Judged, game: Game) {
    board.deselect_all();
    board.light(None);
    board.raise_hammer(false);
    board.game = game;
}

/// Reshuffles a game that was loaded with no possible move, or reports that the game is over.
fn check_for_moves(board: &mut Judged) {
    let was_playing = board.game.status() == Status::Playing;
    if let Some(freed) = board.game.resolve_dead_board() {
        return board.report_change(TileEvent::Shuffled, freed, Status::Playing);
    }
    let status = board.game.status();
    if status == Status::OutOfMoves || was_playing && status != Status::Playing {
        board.report(TileEvent::Ended(status));
    }
}

pub(super) fn edit(In((asked, edit)): In<(Asked, Edit)>, mut referee: Referee) {
    let Some(mut board) = referee.board(asked) else {
        return;
    };
    let was = board.game.status();
    match board.game.edit(&edit) {
        Ok(edited) => {
            let effects = edited.effects.clone();
            board.report_change(TileEvent::Edited(edited), effects, was);
        }
        Err(error) => board.report(TileEvent::EditRefused(error)),
    }
}
