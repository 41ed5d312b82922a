//! Counts what happens in a run towards the player's figures.

use bevy::prelude::*;
use lian_tiles::{Effect, Status};

use super::{run::InRun, scores::Scores};
use crate::{
    app::{
        play::{
            stats::{Figure, Tally},
            tiles::{Difficulty, Mode, Run},
        },
        shell::prelude::*,
    },
    board::BoardSystems,
    tiles::{TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, count.after(BoardSystems::Referee))
        .add_systems(PreUpdate, credit.run_if(resource_changed::<Scores>));
}

fn count(
    board: Single<(Entity, &TileBoard), With<InRun>>,
    run: If<Res<Run>>,
    mut reports: MessageReader<TileReport>,
    mut fewest: Local<Option<(Entity, usize)>>,
    mut tally: Tally,
) {
    let (entity, board) = *board;
    let pairs = board.game().grid().pairs();
    // What is matched again after an undo has been counted.
    if run.mode == Mode::Relaxed
        && fewest.is_some_and(|(of, fewest)| of == entity && fewest <= pairs)
    {
        return reports.clear();
    }
    *fewest = Some((entity, pairs));
    for report in reports
        .read()
        .filter(|report| report.board == entity && run.mode != Mode::Trial)
    {
        match &report.event {
            TileEvent::Matched(_, matched) => {
                tally.play(GameKind::Lianliankan);
                tally.count(Figure::Pairs);
                tally.raise(Figure::LongestCombo, matched.combo);
            }
            TileEvent::Affected(Effect::Melted(_)) => tally.count(Figure::Ice),
            TileEvent::Affected(Effect::Broken(_)) => tally.count(Figure::Crates),
            TileEvent::Affected(Effect::Unwrapped(_)) => tally.count(Figure::Gifts),
            TileEvent::Ended(Status::Cleared) => {
                let symbols = run.level.draft().layout.concat();
                tally.count(Figure::Boards);
                tally.raise(Figure::ClassicWon, run.difficulty == Difficulty::Advanced);
                tally.raise(Figure::BestScore, board.game().score());
                tally.raise(
                    Figure::LargestBoard,
                    symbols
                        .matches(|it: char| it == '*' || it.is_alphabetic())
                        .count(),
                );
            }
            TileEvent::Loaded if run.mode == Mode::Endless => {
                tally.raise(Figure::EndlessBoard, run.boards_cleared.saturating_add(1))
            }
            _ => {}
        }
    }
}

/// Takes the figures that the leaderboards prove.
fn credit(scores: Res<Scores>, mut tally: Tally) {
    let entries = || scores.tables().flat_map(|(_, entries)| entries);
    tally.raise(
        Figure::BestScore,
        entries().map(|entry| entry.score).max().unwrap_or(0),
    );
    tally.raise(
        Figure::Boards,
        entries().filter(|entry| entry.cleared).count(),
    );
    tally.raise(
        Figure::EndlessBoard,
        entries().filter_map(|entry| entry.board).max().unwrap_or(0),
    );
    tally.raise(
        Figure::ClassicWon,
        scores.classic.iter().any(|entry| entry.cleared),
    );
}
