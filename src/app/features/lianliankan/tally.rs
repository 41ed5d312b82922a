//! Adds what happens in a run to the player's statistics.

use bevy::prelude::*;
use lian_tiles::{Effect, Status};

use super::{InRun, scores::Scores};
use crate::{
    app::{
        play::{
            stats::{Stat, StatsWriter},
            tiles::{Difficulty, Mode, Run},
        },
        shell::prelude::*,
    },
    board::BoardSystems,
    tiles::{TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, count.after(BoardSystems::Referee))
        .add_systems(
            PreUpdate,
            credit_stored_scores.run_if(resource_changed::<Scores>),
        );
}

fn count(
    board: Single<(Entity, &TileBoard), With<InRun>>,
    run: If<Res<Run>>,
    mut reports: MessageReader<TileReport>,
    mut fewest: Local<Option<(Entity, usize)>>,
    mut tally: StatsWriter,
) {
    let (entity, board) = *board;
    let pairs = board.game().grid().pairs();
    // Pairs that are matched again after an undo have already been counted.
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
                tally.count(Stat::Pairs);
                tally.raise(Stat::LongestCombo, matched.combo);
            }
            TileEvent::Affected(Effect::Melted(_)) => tally.count(Stat::Ice),
            TileEvent::Affected(Effect::Broken(_)) => tally.count(Stat::Crates),
            TileEvent::Affected(Effect::Unwrapped(_)) => tally.count(Stat::Gifts),
            TileEvent::Ended(Status::Cleared) => {
                let symbols = run.level.draft().layout.concat();
                tally.count(Stat::Boards);
                tally.raise(Stat::ClassicWon, run.difficulty == Difficulty::Advanced);
                tally.raise(Stat::BestScore, board.game().score());
                tally.raise(
                    Stat::LargestBoard,
                    symbols
                        .matches(|it: char| it == '*' || it.is_alphabetic())
                        .count(),
                );
            }
            TileEvent::Loaded if run.mode == Mode::Endless => {
                tally.raise(Stat::EndlessBoard, run.boards_cleared.saturating_add(1))
            }
            _ => {}
        }
    }
}

/// Raises the statistics to at least what the leaderboard's entries show.
fn credit_stored_scores(scores: Res<Scores>, mut tally: StatsWriter) {
    let entries = || scores.tables().flat_map(|(_, entries)| entries);
    tally.raise(
        Stat::BestScore,
        entries().map(|entry| entry.score).max().unwrap_or(0),
    );
    tally.raise(
        Stat::Boards,
        entries().filter(|entry| entry.cleared).count(),
    );
    tally.raise(
        Stat::EndlessBoard,
        entries().filter_map(|entry| entry.board).max().unwrap_or(0),
    );
    tally.raise(
        Stat::ClassicWon,
        scores.classic.iter().any(|entry| entry.cleared),
    );
}
