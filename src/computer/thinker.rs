//! Finds the computer's next action on a thread, and forgets it if the game moves on first.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use lian_engine::{Computer, External, ExternalError, Level, Limits};
use lian_gomoku::{Action, Game, Player};

use super::threads::{Job, Threads, spare_threads};

/// An answer that comes sooner is hard to follow.
const PAUSE: Duration = Duration::from_millis(350);
/// With less on the clock, there is no time for that.
const HURRY: Duration = Duration::from_secs(15);

type Answer = Result<Action, ExternalError>;

pub(crate) struct Thinker {
    brain: Arc<Mutex<Brain>>,
    question: Option<Question>,
}

/// The game that it was last asked about, and the work on that.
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
    pub(crate) fn new(level: Level, seed: u64, program: Option<PathBuf>) -> Self {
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

    /// Whether it is thinking about another position, or about none though `game` is waiting for `player`.
    pub(super) fn is_outdated(&self, game: &Game, player: Player) -> bool {
        match &self.question {
            Some(Question { game: asked, .. }) => {
                !game.actions().eq(asked.actions())
                    || (game.rules(), game.board()) != (asked.rules(), asked.board())
            }
            None => Computer::is_asked(game, player),
        }
    }

    /// Thinks about `game`, once, if that is waiting for `player`. Any other thought ends.
    pub(crate) fn follow(&mut self, threads: &Threads, game: &Game, player: Player) {
        if !self.is_outdated(game, player) {
            return;
        }
        self.cancel();
        if !Computer::is_asked(game, player) {
            return;
        }
        let answer = Arc::new(Mutex::new(None));
        let (brain, slot, asked) = (self.brain.clone(), answer.clone(), game.clone());
        let job = threads.start(move |work| {
            let started = Instant::now();
            let decided = lock(&brain).decide(&asked, player, &work.limits());
            if asked.time_left(player).is_none_or(|left| left > HURRY) {
                work.pause_until(started + PAUSE);
            }
            *lock(&slot) = Some(decided);
            work.waker.wake();
        });
        self.question = Some(Question {
            game: game.clone(),
            answer,
            _job: job,
        });
    }

    pub(crate) fn take_answer(&mut self) -> Option<Answer> {
        lock(&self.question.as_ref()?.answer).take()
    }

    pub(crate) fn cancel(&mut self) {
        self.question = None;
    }
}

impl Drop for Thinker {
    /// Waits the moment that a stopped thought takes, so that no engine's program outlives the game.
    fn drop(&mut self) {
        self.cancel();
        lock(&self.brain).program = None;
    }
}

impl Brain {
    fn decide(&mut self, game: &Game, player: Player, limits: &Limits) -> Answer {
        if let Some(path) = &self.path
            && External::can_decide(game)
        {
            let mut program = self
                .program
                .take()
                .map_or_else(|| External::launch(path), Ok)?;
            return program
                .decide(game, limits)
                .inspect(|_| self.program = Some(program));
        }
        let fresh = || Computer::new(self.level, self.seed).with_threads(spare_threads());
        Ok(self
            .computer
            .get_or_insert_with(fresh)
            .decide(game, player, limits)
            .unwrap_or(Action::Pass))
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
