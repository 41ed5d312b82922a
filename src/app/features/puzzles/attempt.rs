//! A puzzle on the board. The engine defends as long as it can, so any move that wins is a solution.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use lian_engine::{Engine, Puzzle, Query, Score};
use lian_gomoku::{Action, ByPlayer, Game, Outcome, Player, Rules};

use super::{PUZZLE, PUZZLES, Progress};
use crate::{
    app::{
        platform::jobs::{Job, Jobs},
        play::{
            coach::Coach,
            gomoku::{Seating, act, words},
        },
        shell::{boards::set_on_board, prelude::*},
    },
    board::BoardSystems,
    content::Library,
    gomoku::{GomokuBoard, LocalSeat, game_changed},
};

const DEFENCE_NODES: u64 = 600_000;
const PAUSE: Duration = Duration::from_millis(300);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        respond
            .after(BoardSystems::Referee)
            .run_if(game_changed::<Attempt>),
    );
}

#[derive(Component)]
pub(super) struct Attempt {
    pub(super) book: String,
    pub(super) index: usize,
    pub(super) puzzle: Puzzle,
    pub(super) solver: Player,
    /// How the solver stood after each of their moves.
    pub(super) scores: Vec<Score>,
    defence: Option<Job>,
}

impl Attempt {
    pub(super) fn is_won(&self, game: &Game) -> bool {
        game.outcome().and_then(Outcome::winner) == Some(game.color_of(self.solver))
    }
}

/// Opens a puzzle of a book, or the list if there is no such puzzle.
pub(super) fn open(book: &str, index: usize) -> Callback {
    Callback::new(begin).with((book.to_owned(), index))
}

fn begin(
    In((book, index)): In<(String, usize)>,
    library: Res<Library>,
    locale: Res<Locale>,
    mut commands: Commands,
) {
    let Some(puzzle) = library
        .books
        .get(&book)
        .and_then(|book| book.puzzles.get(index))
        .cloned()
    else {
        return commands.set_state_if_neq(PUZZLES);
    };
    let game = Game::from_position(Rules::new(puzzle.rule), puzzle.position.clone());
    let solver = game.actor();
    let names = ByPlayer::from_fn(|player| words::nameless(&locale, &game, player));
    let seats = (
        LocalSeat(solver),
        Seating {
            names,
            local: Some(solver),
        },
    );
    let attempt = Attempt {
        book,
        index,
        puzzle,
        solver,
        scores: Vec::new(),
        defence: None,
    };
    commands.open_board(
        PUZZLE,
        (GomokuBoard::new(game), attempt, seats, Coach::default()),
    );
}

fn respond(
    board: Single<(&GomokuBoard, &mut Attempt)>,
    mut progress: ResMut<Progress>,
    jobs: Jobs,
) {
    let (board, mut attempt) = board.into_inner();
    let game = board.game();
    if attempt.is_won(game) {
        progress.solved.insert(attempt.puzzle.key().to_owned());
    }
    let must_defend = game.outcome().is_none() && game.actor() != attempt.solver;
    attempt.scores.truncate(game.moves().len() / 2);
    attempt.defence = must_defend.then(|| defend(&jobs, game));
}

fn defend(jobs: &Jobs, game: &Game) -> Job {
    let query = Query::new(game.position(), game.rules().rule);
    let defender = game.actor();
    jobs.start(move |worker| {
        let started = Instant::now();
        let analysis =
            Engine::new(4 << 20).search(&query, &worker.limits().with_nodes(DEFENCE_NODES));
        worker.pause_until(started + PAUSE);
        let note_score = set_on_board(|attempt: &mut Attempt, score| attempt.scores.push(score));
        let play = act(
            defender,
            analysis.best().map_or(Action::Pass, Action::Place),
        );
        worker.send(note_score.then(play), -analysis.score());
    })
}
