//! Puts a puzzle on the board, and records the result.

use std::sync::Arc;

use bevy::prelude::*;
use jiff::civil::Date;
use lian_content::Library;
use lian_engine::Puzzle;
use lian_gomoku::record::Record;
use lian_ui::schedule::HandOver;

use super::{PUZZLE, PUZZLES, Progress, choose};
use crate::{
    app::{
        play::{exercise::Attempt, messages::RetryMistakes, records::messages::OpenRecord},
        shell::prelude::*,
    },
    board::BoardSystems,
    gomoku::GomokuBoard,
};

/// In a puzzle, Black is warned of forbidden points.
const ALLOWS_FOULS: bool = false;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, retry_mistakes.in_set(HandOver))
        .add_systems(
            OnEnter(PUZZLE),
            return_from_analysis.run_if(not(any_with_component::<PuzzleSource>)),
        )
        .add_systems(
            Update,
            record_result
                .after(BoardSystems::Referee)
                .in_set(WithBoard::Gomoku),
        );
}

/// Where a puzzle comes from, which also decides the next puzzle.
#[derive(Component, Clone)]
pub(super) enum PuzzleSource {
    /// The book's file stem, and the puzzle's index in the book.
    Book(String, usize),
    Rated,
    Daily(Date),
    /// The mistakes of a reviewed game, the index of this one, and what returns to the review.
    Mistakes(Arc<[Puzzle]>, usize, Callback),
}

/// Marks a board whose puzzle has changed the player's rating.
#[derive(Component)]
pub(super) struct RatingChanged;

impl PuzzleSource {
    /// Opens the puzzle, or goes back if there is no such puzzle.
    pub(super) fn open(self) -> Callback {
        Callback::new(begin).with(self)
    }

    pub(super) fn back(&self) -> Callback {
        match self {
            Self::Mistakes(.., back) => back.clone(),
            _ => PUZZLES.open(),
        }
    }

    /// The puzzle `steps` places further on. Rated and daily puzzles have no previous puzzle, and
    /// are followed by a rated puzzle.
    pub(super) fn neighbour(
        &self,
        steps: isize,
        library: &Library,
        progress: &Progress,
    ) -> Option<Self> {
        Some(match self {
            Self::Book(stem, index) => {
                let puzzles = &library.books.get(stem)?.puzzles;
                let mut onward =
                    std::iter::successors(Some(*index), |index| index.checked_add_signed(steps))
                        .skip(1);
                let is_wanted = |&index: &usize| {
                    puzzles
                        .get(index)
                        .is_none_or(|puzzle| progress.has_wanted_rule(puzzle))
                };
                Self::Book(stem.clone(), onward.find(is_wanted)?)
            }
            Self::Mistakes(all, index, back) => {
                Self::Mistakes(all.clone(), index.checked_add_signed(steps)?, back.clone())
            }
            Self::Rated | Self::Daily(_) => Some(Self::Rated).filter(|_| steps > 0)?,
        })
    }
}

fn begin(
    In(origin): In<PuzzleSource>,
    (library, progress): (Res<Library>, Res<Progress>),
    locale: Res<Locale>,
    mut commands: Commands,
) {
    let puzzle = match &origin {
        PuzzleSource::Book(book, index) => library
            .books
            .get(book)
            .and_then(|book| book.puzzles.get(*index)),
        PuzzleSource::Rated => choose::rated(&library, &progress),
        PuzzleSource::Daily(day) => choose::daily(&library, *day),
        PuzzleSource::Mistakes(all, index, _) => all.get(*index),
    };
    match puzzle.cloned() {
        Some(puzzle) => {
            _ = commands.open_board(
                PUZZLE,
                (Attempt::bundle(puzzle, ALLOWS_FOULS, &locale), origin),
            )
        }
        None => commands.run(origin.back()),
    }
}

pub(super) fn restart(
    board: Single<(&Attempt, &PuzzleSource)>,
    locale: Res<Locale>,
    mut commands: Commands,
) {
    let (attempt, origin) = *board;
    commands.open_board(
        PUZZLE,
        (
            Attempt::bundle(attempt.puzzle.clone(), ALLOWS_FOULS, &locale),
            origin.clone(),
        ),
    );
}

/// The puzzle that is being analysed in the study room.
#[derive(Resource)]
struct Analysed(Puzzle, PuzzleSource);

/// Opens the position in the study room. For an unsolved puzzle, that counts as a hint.
pub(super) fn analyse(
    board: Single<(&GomokuBoard, &mut Attempt, &PuzzleSource)>,
    mut commands: Commands,
) {
    let (board, mut attempt, origin) = board.into_inner();
    attempt.had_mistake_or_hint |= !attempt.is_solved();
    commands.run(record_result);
    commands.insert_resource(Analysed(attempt.puzzle.clone(), origin.clone()));
    commands.write_message(OpenRecord::Study(
        Box::new(Record::of_game(board.game())),
        PUZZLE,
    ));
}

fn return_from_analysis(analysed: If<Res<Analysed>>, locale: Res<Locale>, mut commands: Commands) {
    let Analysed(puzzle, origin) = &**analysed;
    commands.open_board(
        PUZZLE,
        (
            Attempt::bundle(puzzle.clone(), ALLOWS_FOULS, &locale),
            origin.clone(),
        ),
    );
}

fn retry_mistakes(mut retries: MessageReader<RetryMistakes>, mut commands: Commands) {
    for RetryMistakes { puzzles, back } in retries.read().cloned() {
        commands.run(PuzzleSource::Mistakes(puzzles, 0, back).open());
    }
}

/// Updates the progress. For the rating, the first wrong move or hint counts as a loss, and a
/// solution with neither counts as a win.
fn record_result(
    board: Single<(Entity, &Attempt, &PuzzleSource), Changed<Attempt>>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    let (board, attempt, origin) = *board;
    let (puzzle, is_decided) = (
        &attempt.puzzle,
        attempt.is_solved() || attempt.had_mistake_or_hint,
    );
    if !is_decided || matches!(origin, PuzzleSource::Mistakes(..)) {
        return;
    }
    if let Some(rating) = puzzle.rating.filter(|_| !progress.has_tried(puzzle)) {
        progress
            .rating
            .update(rating, f32::from(!attempt.had_mistake_or_hint));
        progress
            .failed
            .extend(attempt.had_mistake_or_hint.then(|| puzzle.key().to_owned()));
        commands.entity(board).insert(RatingChanged);
    }
    if attempt.is_solved() {
        progress.solved.insert(puzzle.key().to_owned());
        if let &PuzzleSource::Daily(day) = origin {
            progress.days.insert(day);
        }
    }
}
