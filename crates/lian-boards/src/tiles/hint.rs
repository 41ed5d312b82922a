//! Hints from the solver. An easy board is solved at once, and a hard board in a background task.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready},
};
use lian_runtime::Wake;
use lian_tiles::{Grid, Solution};

use super::{
    TileBoard, TileEvent,
    referee::{Asked, Judged, Referee},
};
use crate::board::{IgnoreReason, Origin};

/// The solver's budget for the first attempt, which takes a fraction of a millisecond.
const BUDGET_IN_A_FRAME: u64 = 15_000;

/// A running search for a hint on this grid.
#[derive(Component)]
pub(super) struct Search(Grid, Task<Solution>, Origin);

impl Search {
    /// Whether the hint is still needed. False if the player has since made a move or paused.
    fn is_wanted(&self, board: &TileBoard) -> bool {
        !board.paused && self.0 == *board.game.grid()
    }
}

pub(super) fn ask(
    In(asked): In<Asked>,
    searches: Query<&Search>,
    mut referee: Referee,
    mut commands: Commands,
) {
    let Some(mut board) = referee.unpaused(asked) else {
        return;
    };
    let entity = asked.board;
    if let Ok(earlier) = searches.get(entity) {
        if earlier.is_wanted(&board) {
            return board.ignore(IgnoreReason::HintPending);
        }
        board.ignore(IgnoreReason::HintDropped);
        commands.entity(entity).try_remove::<Search>();
    }
    let (grid, shift) = (board.game.grid().clone(), board.game.shift());
    match grid.solve(shift, BUDGET_IN_A_FRAME) {
        Solution::Unknown if board.game.check_hint().is_ok() => {
            let searched = grid.clone();
            let task = AsyncComputeTaskPool::get_or_init(TaskPool::default)
                .spawn(async move { searched.solve(shift, Grid::USUAL_BUDGET) });
            commands
                .entity(entity)
                .try_insert(Search(grid, task, asked.origin));
        }
        solution => give(&mut board, &solution),
    }
}

pub(super) fn collect(
    mut searches: Query<(Entity, &mut Search)>,
    mut referee: Referee,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    for (entity, mut search) in &mut searches {
        match referee.board(Asked::by(search.2, entity)) {
            Some(mut board) if !search.is_wanted(&board) => board.ignore(IgnoreReason::HintDropped),
            Some(mut board) => {
                let Some(solution) = check_ready(&mut search.1) else {
                    wake.now();
                    continue;
                };
                give(&mut board, &solution);
            }
            None => {}
        }
        commands.entity(entity).try_remove::<Search>();
    }
}

fn give(board: &mut Judged, solution: &Solution) {
    match board.game.take_hint(solution) {
        Ok((pair, outlook)) => board.report(TileEvent::Hinted(pair, outlook)),
        Err(refusal) => board.report(TileEvent::Refused(refusal)),
    }
}
