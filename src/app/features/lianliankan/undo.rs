//! Takes back moves in a relaxed game.

use bevy::prelude::*;
use lian_tiles::Game;
use lian_ui::prelude::*;

use super::{
    InRun,
    deal::RunBoard,
    run::{Mode, Run},
};
use crate::{
    app::play::tiles::request,
    audio::{PlaySound, Sound},
    board::BoardSystems,
    tiles::{TileAction, TileBoard},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UndoStack>().add_systems(
        Update,
        remember.after(BoardSystems::Referee).in_set(super::WithRun),
    );
}

/// A copy of the game after each change to its grid. The last copy is the current game.
#[derive(Resource, Default)]
pub(super) struct UndoStack(Vec<Game>);

fn remember(
    board: Single<Ref<TileBoard>, With<InRun>>,
    run: If<Res<Run>>,
    mut stack: ResMut<UndoStack>,
) {
    // The same game gets a new board after a visit to the settings, and keeps its moves.
    let is_same_game =
        |last: &Game| last.grid() == board.game().grid() && last.seed() == board.game().seed();
    if board.is_added() && !stack.0.last().is_some_and(is_same_game) {
        stack.0.clear();
    }
    if run.mode == Mode::Relaxed
        && stack
            .0
            .last()
            .is_none_or(|last| last.grid() != board.game().grid())
    {
        stack.0.push(board.game().clone());
    }
}

impl UndoStack {
    /// The callback that takes a move back, if there is a move.
    pub(super) fn undo(&self) -> Option<Callback> {
        (self.0.len() > 1).then(|| undo.into_callback())
    }
}

/// Takes back the last move, but not the time that has passed.
fn undo(board: RunBoard, mut stack: ResMut<UndoStack>, mut commands: Commands) {
    stack.0.pop();
    if let Some(earlier) = stack.0.last_mut() {
        earlier.tick(
            board
                .game()
                .time_played()
                .saturating_sub(earlier.time_played()),
        );
        commands.write_message(PlaySound::new(Sound::Shuffle));
        commands.run(request(TileAction::Update(Box::new(earlier.clone()))));
    }
}
