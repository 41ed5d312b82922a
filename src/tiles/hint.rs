//! Hints from the solver. An easy board is solved at once, and a hard one on a thread.

use std::thread::{self, JoinHandle};

use bevy::prelude::*;
use lian_tiles::{Grid, Solution};

use super::{TileBoard, TileEvent, TileReport};
use crate::wake::Wake;

/// Takes a fraction of a millisecond.
const BUDGET_IN_A_FRAME: u64 = 15_000;

/// A search for this grid is under way.
#[derive(Component)]
pub(super) struct Search(Grid, Option<JoinHandle<Solution>>);

pub(super) fn ask(
    In(entity): In<Entity>,
    mut boards: Query<&mut TileBoard, Without<Search>>,
    mut reports: MessageWriter<TileReport>,
    mut commands: Commands,
) {
    let Some(mut board) = boards.get_mut(entity).ok().filter(|board| !board.paused) else {
        return;
    };
    let (grid, shift) = (board.game.grid().clone(), board.game.shift());
    match grid.solve(shift, BUDGET_IN_A_FRAME) {
        Solution::Unknown if board.game.check_hint().is_ok() => {
            let searched = grid.clone();
            let search = thread::spawn(move || searched.solve(shift, Grid::USUAL_BUDGET));
            commands.entity(entity).insert(Search(grid, Some(search)));
        }
        solution => {
            _ = reports.write(TileReport {
                board: entity,
                event: give(&mut board, &solution),
            })
        }
    }
}

/// If the player has found a move meanwhile, or has paused, the hint is no longer wanted and costs nothing.
pub(super) fn collect(
    mut boards: Query<(Entity, &mut TileBoard, &mut Search)>,
    mut reports: MessageWriter<TileReport>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    for (entity, mut board, mut search) in &mut boards {
        wake.now();
        if board.paused || search.0 != *board.game.grid() {
            commands.entity(entity).remove::<Search>();
        } else if let Some(finished) = search.1.take_if(|search| search.is_finished()) {
            reports.write(TileReport {
                board: entity,
                event: give(&mut board, &finished.join().unwrap_or(Solution::Unknown)),
            });
            commands.entity(entity).remove::<Search>();
        }
    }
}

fn give(board: &mut TileBoard, solution: &Solution) -> TileEvent {
    board
        .game
        .take_hint(solution)
        .map_or_else(TileEvent::Refused, |(pair, outlook)| {
            TileEvent::Hinted(pair, outlook)
        })
}
