//! Adds what happens in a run to the player's statistics.

use bevy::prelude::*;
use lian_content::Library;
use lian_tiles::Status;

use super::{
    InRun,
    run::{Mode, Run},
    scores::Scores,
    stats::{
        BEST_SCORE, CAMPAIGNS, CHAPTERS, CLASSIC_WON, DAILIES, ENDLESS_BOARD, FULL_MONTHS,
        LARGEST_BOARD, LONGEST_STREAK,
    },
};
use crate::{
    app::{
        platform::players::Players,
        play::{
            stats::{Stat, StatsWriter},
            tiles::{
                Difficulty,
                campaign::{Page, pages},
                progress::Progress,
                stats::{BOARDS, count_event},
            },
        },
        shell::prelude::*,
    },
    board::BoardSystems,
    tiles::{TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    let has_new_stars = resource_changed::<Progress>.or_else(resource_changed::<Library>);
    app.add_systems(PreUpdate, credit_stored_stars.run_if(has_new_stars))
        .add_systems(
            Update,
            count.after(BoardSystems::Referee).in_set(super::WithRun),
        )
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
        count_event(&mut tally, &report.event);
        match &report.event {
            TileEvent::Ended(Status::Cleared) => {
                let symbols = run.level.draft().layout.concat();
                tally.raise(CLASSIC_WON, run.difficulty == Difficulty::Advanced);
                tally.raise(BEST_SCORE, board.game().score());
                tally.raise(
                    LARGEST_BOARD,
                    symbols
                        .matches(|it: char| it == '*' || it.is_alphabetic())
                        .count(),
                );
            }
            TileEvent::Loaded if run.mode == Mode::Endless => {
                tally.raise(ENDLESS_BOARD, run.boards_cleared.saturating_add(1))
            }
            _ => {}
        }
    }
}

/// Raises the statistics to at least what the leaderboard's entries show, as long as the entries
/// cannot be someone else's.
fn credit_stored_scores(scores: Res<Scores>, players: Res<Players>, mut tally: StatsWriter) {
    if !players.is_only_the_first() {
        return;
    }
    let entries = || scores.tables().flat_map(|(_, entries)| entries);
    tally.raise(
        BEST_SCORE,
        entries().map(|entry| entry.score).max().unwrap_or(0),
    );
    tally.raise(BOARDS, entries().filter(|entry| entry.cleared).count());
    tally.raise(
        ENDLESS_BOARD,
        entries().filter_map(|entry| entry.board).max().unwrap_or(0),
    );
    tally.raise(
        CLASSIC_WON,
        scores.classic.iter().any(|entry| entry.cleared),
    );
}

/// Raises the statistics to what the stored stars and scores prove.
fn credit_stored_stars(
    library: Res<Library>,
    progress: Res<Progress>,
    locale: Res<Locale>,
    mut tally: StatsWriter,
) {
    let all = || progress.levels.values().chain(progress.days.values());
    tally.raise(Stat::STARS, progress.star_total());
    tally.raise(FULL_MONTHS, progress.full_months().count());
    tally.raise(BOARDS, all().count());
    tally.raise(BEST_SCORE, all().map(|best| best.score).max().unwrap_or(0));
    tally.raise(DAILIES, progress.days.len());
    let streaks = progress.days.keys().map(|&day| progress.streak(day));
    tally.raise(LONGEST_STREAK, streaks.max().unwrap_or(0));
    let pages = pages(&library, &progress, &locale);
    let is_done =
        |pages: &&[Page]| pages[0].chapter.is_some() && !pages.iter().any(Page::is_unfinished);
    tally.raise(
        CHAPTERS,
        pages.chunk_by(Page::shares_chapter).filter(is_done).count(),
    );
    tally.raise(
        CAMPAIGNS,
        pages
            .chunk_by(Page::shares_campaign)
            .filter(is_done)
            .count(),
    );
}
