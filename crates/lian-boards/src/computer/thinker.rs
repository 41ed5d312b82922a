//! Finds the computer's next action on a thread, and discards the result if the game changes first.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use lian_engine::{Computer, External, ExternalError, Level, Limits};
use lian_gomoku::{Action, Game, Player};

use super::threads::{EngineThreads, Job, lock, spare_threads};

/// The least time that the computer takes for a move. A quicker move is hard for a person to
/// follow.
const PAUSE: Duration = Duration::from_millis(350);
/// With less than this on its clock, the computer skips [`PAUSE`].
const LOW_TIME: Duration = Duration::from_secs(15);

/// The computer's decision, which is `None` if the host has rejected every action.
type Answer = Result<Option<Action>, ExternalError>;

pub(super) struct Thinker {
    brain: Arc<Mutex<Brain>>,
    question: Option<Question>,
}

/// The game that the computer was last asked about, and the search for the answer.
struct Question {
    game: Game,
    answer: Arc<Mutex<Option<Answer>>>,
    _job: Job,
}

struct Brain {
    level: Level,
    seed: u64,
    path: Option<PathBuf>,
    computer: Option<Computer>,
    program: Option<External>,
}

impl Thinker {
    pub(super) fn new(level: Level, seed: u64, program: Option<PathBuf>) -> Self {
        let brain = Brain {
            level,
            seed,
            path: program,
            computer: None,
            program: None,
        };
        Self {
            brain: Arc::new(Mutex::new(brain)),
            question: None,
        }
    }

    /// Whether the search is for a different position, or no search is running although `game` is
    /// waiting for `player`.
    pub(super) fn is_outdated(&self, game: &Game, player: Player) -> bool {
        match &self.question {
            Some(Question { game: asked, .. }) => {
                !game.actions().eq(asked.actions())
                    || (game.rules(), game.board()) != (asked.rules(), asked.board())
            }
            None => Computer::is_asked(game, player),
        }
    }

    /// Starts a search if `game` is waiting for `player` and is not being searched already. Cancels
    /// a search for any other position.
    pub(super) fn follow(
        &mut self,
        threads: &EngineThreads,
        game: &Game,
        player: Player,
        rejected: &[Action],
    ) {
        if !self.is_outdated(game, player) {
            return;
        }
        self.cancel();
        if !Computer::is_asked(game, player) {
            return;
        }
        let answer = Arc::new(Mutex::new(None));
        let (brain, slot, asked) = (self.brain.clone(), answer.clone(), game.clone());
        let rejected = rejected.to_vec();
        let job = threads.start(move |work| {
            let started = Instant::now();
            let decided = lock(&brain).decide(&asked, player, &rejected, &work.limits());
            if asked.time_left(player).is_none_or(|left| left > LOW_TIME) {
                work.pause_until(started + PAUSE);
            }
            *lock(&slot) = Some(decided);
            work.wake();
        });
        self.question = Some(Question {
            game: game.clone(),
            answer,
            _job: job,
        });
    }

    pub(super) fn take_answer(&mut self) -> Option<Answer> {
        lock(&self.question.as_ref()?.answer).take()
    }

    pub(super) fn cancel(&mut self) {
        self.question = None;
    }
}

impl Drop for Thinker {
    /// Waits briefly for the cancelled search to stop, so that no external engine outlives the
    /// game.
    fn drop(&mut self) {
        self.cancel();
        lock(&self.brain).program = None;
    }
}

impl Brain {
    fn decide(
        &mut self,
        game: &Game,
        player: Player,
        rejected: &[Action],
        limits: &Limits,
    ) -> Answer {
        if !rejected.is_empty() {
            return Ok(self
                .computer()
                .decide_otherwise(game, player, rejected, limits));
        }
        match &self.path {
            Some(path) if External::can_decide(game) => {
                let mut program = self
                    .program
                    .take()
                    .map_or_else(|| External::launch(path), Ok)?;
                let action = program.decide(game, limits)?;
                self.program = Some(program);
                Ok(Some(action))
            }
            _ => Ok(self.computer().decide(game, player, limits)),
        }
    }

    fn computer(&mut self) -> &mut Computer {
        self.computer.get_or_insert_with(|| {
            Computer::new(self.level, self.seed).with_threads(spare_threads())
        })
    }
}
