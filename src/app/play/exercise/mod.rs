//! A puzzle on the board, from a book or a lesson. The engine judges each move, defends, and
//! refutes wrong moves.

mod words;

use std::time::{Duration, Instant};

use bevy::prelude::*;
use lian_engine::{Goal, Puzzle, Ruling};
use lian_gomoku::{Action, ByPlayer, Color, FoulMode, Game, Player, Point, Position, Rule, Rules};
pub(crate) use words::task_words;

use super::gomoku::{Seating, act, game_changed, request, words::default_player_name};
use crate::{
    app::{
        platform::jobs::{Job, Jobs},
        shell::{boards::set_on_board, devices::ViewOnly, prelude::*},
    },
    audio::{PlaySound, Sound},
    board::BoardSystems,
    gomoku::{GomokuAction, GomokuBoard, GomokuMark, GomokuMarks, LocalSeat},
};

const NODES: u64 = 400_000;
const REPLY_DELAY: Duration = Duration::from_millis(300);

pub(super) fn plugin(app: &mut App) {
    let work = (
        judge_last_move.run_if(game_changed::<Attempt>),
        update_marks,
    )
        .chain();
    app.add_systems(
        Update,
        work.after(BoardSystems::Referee)
            .in_set(WithBoard::Gomoku)
            .before(BoardSystems::Measure),
    );
}

/// The player's attempt at the puzzle on this board.
#[derive(Component)]
pub(crate) struct Attempt {
    pub(crate) puzzle: Puzzle,
    solver: Player,
    /// The engine's ruling on each of the solver's moves on the board.
    rulings: Vec<Ruling>,
    hint: Option<Point>,
    /// The solution from the starting position, once the player has asked for it.
    solution: Option<Vec<Point>>,
    /// Whether there has been a wrong move or a hint.
    pub(crate) had_mistake_or_hint: bool,
    job: Option<Job>,
}

impl Attempt {
    /// The components that a board needs for `puzzle`. With `allows_fouls`, Black gets no warning
    /// before a foul, and is shown the foul afterwards.
    pub(crate) fn bundle(
        puzzle: Puzzle,
        allows_fouls: bool,
        locale: &Locale,
    ) -> impl Bundle + use<> {
        let is_unwarned =
            puzzle.goal == Goal::Foul || allows_fouls && puzzle.position.to_move == Color::Black;
        let fouls = if is_unwarned {
            FoulMode::Claim
        } else {
            FoulMode::Prevent
        };
        let game = Game::from_position(
            Rules::new(puzzle.rule).with_fouls(fouls),
            puzzle.position.clone(),
        );
        let (solver, names) = (
            game.actor(),
            ByPlayer::from_fn(|player| default_player_name(locale, &game, player)),
        );
        let attempt = Self {
            puzzle,
            solver,
            rulings: Vec::new(),
            hint: None,
            solution: None,
            had_mistake_or_hint: false,
            job: None,
        };
        (
            GomokuBoard::new(game),
            attempt,
            LocalSeat(solver),
            Seating {
                names,
                local: Some(solver),
            },
        )
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.rulings.last() == Some(&Ruling::Solved)
    }

    pub(crate) fn is_wrong(&self) -> bool {
        matches!(self.rulings.last(), Some(Ruling::Wrong(_)))
    }

    /// The undo button, which is highlighted after a wrong move.
    pub(crate) fn undo_button(&self, locale: &Locale, game: &Game) -> View {
        let back = game.actions_to_undo(self.solver);
        let undo = command(locale, "undo", &["Z", "Ctrl+Z", "Backspace"]).enabled(back.is_some());
        let undo = if self.is_wrong() {
            undo.primary()
        } else {
            undo
        };
        undo.on(request(self.solver, GomokuAction::Undo, back.unwrap_or(0)))
    }

    pub(crate) fn hint_button(&self, locale: &Locale, game: &Game) -> View {
        let is_due = game.outcome().is_none() && game.actor() == self.solver;
        command(locale, "hint", &["H"])
            .enabled(is_due)
            .on(find_hint)
    }
}

/// Takes back every move, and shows the solution on the board.
pub(crate) fn show_solution(mut attempt: Single<&mut Attempt>, jobs: Jobs) {
    let puzzle = attempt.puzzle.clone();
    attempt.job = Some(jobs.start(move |worker| {
        let line = puzzle.solve(&worker.limits().with_nodes(NODES));
        worker.send(Callback::new(take_solution), line);
    }));
}

fn take_solution(
    In(line): In<Option<Vec<Point>>>,
    board: Single<(&GomokuBoard, &mut Attempt)>,
    mut toasts: Toasts,
    mut commands: Commands,
) {
    let (board, mut attempt) = board.into_inner();
    if line.is_none() {
        return toasts.show("exercise-no-solution");
    }
    attempt.had_mistake_or_hint |= !attempt.is_solved();
    attempt.solution = line;
    commands.run(request(
        attempt.solver,
        GomokuAction::Undo,
        board.game().actions().len(),
    ));
}

/// The position before the last move, and that move.
fn last_turn(game: &Game) -> Option<(Position, Point)> {
    let last = game.moves().last()?;
    let mut board = game.board().clone();
    board.remove(last.point?);
    Some((
        Position {
            board,
            to_move: last.color,
        },
        last.point?,
    ))
}

fn judge_last_move(board: Single<(&GomokuBoard, &mut Attempt)>, jobs: Jobs) {
    let (board, mut attempt) = board.into_inner();
    let (game, made) = (board.game(), board.game().moves().len().div_ceil(2));
    attempt.rulings.truncate(made);
    (attempt.hint, attempt.job) = (None, None);
    attempt.solution.take_if(|_| made > 0);
    let Some((before, point)) = last_turn(game).filter(|_| attempt.rulings.len() < made) else {
        return;
    };
    let (puzzle, opponent) = (attempt.puzzle.clone(), !attempt.solver);
    let may_claim = game.check(opponent, Action::Claim).is_ok();
    let is_over = game.outcome().is_some();
    attempt.job = Some(jobs.start(move |worker| {
        let started = Instant::now();
        let ruling = puzzle.judge(&before, point, &worker.limits().with_nodes(NODES));
        worker.pause_until(started + REPLY_DELAY * u32::from(!is_over));
        let placed =
            |reply: Option<Point>| act(opponent, reply.map_or(Action::Pass, Action::Place));
        let follow_up = match &ruling {
            Ruling::Right { reply, .. } => placed(*reply),
            Ruling::Unclear(line) => placed(line.first().copied()),
            _ if may_claim => act(opponent, Action::Claim),
            // A five has its own sound.
            _ if is_over => (|| {}).into_callback(),
            Ruling::Solved => send(PlaySound::new(Sound::Praise)),
            _ => send(PlaySound::new(Sound::Miss)),
        };
        let take = set_on_board(|attempt: &mut Attempt, ruling| {
            attempt.rulings.push(ruling);
            attempt.had_mistake_or_hint |= attempt.is_wrong();
        });
        worker.send(take.then(follow_up), ruling);
    }));
}

fn find_hint(board: Single<(&GomokuBoard, &mut Attempt)>, jobs: Jobs) {
    let (board, mut attempt) = board.into_inner();
    let from_here = Puzzle::new(
        attempt.puzzle.rule,
        board.game().position(),
        attempt.puzzle.goal,
    );
    attempt.job = Some(jobs.start(move |worker| {
        let line = from_here.solve(&worker.limits().with_nodes(NODES));
        match line.and_then(|line| line.first().copied()) {
            Some(point) => {
                let give = set_on_board(|attempt: &mut Attempt, point| {
                    (attempt.hint, attempt.had_mistake_or_hint) = (Some(point), true)
                });
                worker.send(give.then(send(PlaySound::new(Sound::Hint))), point);
            }
            None => worker.send(
                (|mut toasts: Toasts| toasts.show("exercise-no-hint")).into_callback(),
                (),
            ),
        }
    }));
}

/// Whether `line`, played from here, ends in five.
fn ends_in_five(game: &Game, line: &[Point]) -> bool {
    let mut end = game.position();
    line.iter().for_each(|&point| _ = end.play(point));
    line.last()
        .is_some_and(|&last| end.board.five(last, game.rules().rule).is_some())
}

/// The points that Black may not take, where White is solving in Renju.
fn blacks_fouls<'a>(puzzle: &Puzzle, game: &'a Game) -> impl Iterator<Item = Point> + use<'a> {
    let can_trap = puzzle.rule == Rule::Renju
        && puzzle.position.to_move == Color::White
        && game.outcome().is_none();
    game.board()
        .size()
        .points()
        .filter(move |&point| can_trap && game.board().foul(point).is_some())
}

/// Marks the hint, Black's forbidden points and the refutation of a wrong move. A short refutation
/// that ends in five is shown in full. Otherwise the first moves are enough.
fn update_marks(
    board: Single<(Entity, &Attempt, &GomokuBoard, &mut GomokuMarks), Changed<Attempt>>,
    mut commands: Commands,
) {
    const FIRST_MOVES: usize = 3;
    const SHORT: usize = 13;
    let (entity, attempt, board, mut advice) = board.into_inner();
    let (game, star) = (board.game(), || GomokuMark::Badge {
        text: "★".into(),
        is_chosen: true,
    });
    let mut marks = GomokuMarks::from_iter(attempt.hint.map(|point| (point, star())));
    if let Some(Ruling::Wrong(line)) = attempt.rulings.last() {
        let is_whole = line.len() <= SHORT && ends_in_five(game, line);
        let length = if is_whole { SHORT } else { FIRST_MOVES };
        marks = marks.with_line(game.to_move(), line.iter().copied().take(length));
    }
    if let Some(line) = attempt
        .solution
        .as_ref()
        .filter(|_| game.moves().is_empty())
    {
        marks = marks.with_line(game.to_move(), line.iter().copied());
    }
    marks.extend(blacks_fouls(&attempt.puzzle, game).map(|point| (point, GomokuMark::Forbidden)));
    advice.set_if_neq(marks);
    match attempt.is_wrong() || attempt.is_solved() {
        true => commands.entity(entity).try_insert(ViewOnly),
        false => commands.entity(entity).try_remove::<ViewOnly>(),
    };
}
