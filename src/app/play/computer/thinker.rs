//! Finds the computer's next action on a thread, and forgets it if the game moves on first.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use lian_engine::{Computer, External, ExternalError, Limits};
use lian_gomoku::{Action, Game, Player};

use crate::{
    app::platform::{
        jobs::{Job, Jobs, spare_threads},
        settings::Mind,
    },
    callback::Callback,
};

/// An answer that comes sooner is hard to follow.
const PAUSE: Duration = Duration::from_millis(350);
/// With less on the clock, there is no time for that.
const HURRY: Duration = Duration::from_secs(15);

pub(crate) struct Thinker {
    brain: Arc<Mutex<Brain>>,
    /// The actions that led to the question that it was last asked, and the work on it.
    question: Option<(Vec<(Player, Action)>, Job)>,
}

struct Brain {
    mind: Mind,
    computer: Option<Computer>,
    program: Option<External>,
}

impl Thinker {
    pub(crate) fn new(mind: Mind) -> Self {
        Self {
            brain: Arc::new(Mutex::new(Brain {
                mind,
                computer: None,
                program: None,
            })),
            question: None,
        }
    }

    /// Whether [`Self::think`] or [`Self::cancel`] is due.
    pub(crate) fn is_outdated(&self, game: &Game, player: Player) -> bool {
        match &self.question {
            Some((actions, _)) => !game.actions().eq(actions.iter().copied()),
            None => Computer::is_asked(game, player),
        }
    }

    /// Thinks about `game`, if that is waiting for `player`, in place of anything else.
    pub(crate) fn think(
        &mut self,
        jobs: &Jobs,
        game: &Game,
        player: Player,
        deliver: Callback<Result<Action, ExternalError>>,
    ) {
        self.cancel();
        if !Computer::is_asked(game, player) {
            return;
        }
        let (actions, brain, game) = (game.actions().collect(), self.brain.clone(), game.clone());
        let job = jobs.start(move |worker| {
            let started = Instant::now();
            let answer = brain.lock().unwrap_or_else(PoisonError::into_inner).decide(
                &game,
                player,
                &worker.limits(),
            );
            if game.time_left(player).is_none_or(|left| left > HURRY) {
                worker.pause_until(started + PAUSE);
            }
            worker.send(deliver, answer);
        });
        self.question = Some((actions, job));
    }

    pub(crate) fn cancel(&mut self) {
        self.question = None;
    }
}

impl Drop for Thinker {
    /// Waits the moment that a stopped thought takes, so that no engine's program outlives the game.
    fn drop(&mut self) {
        self.cancel();
        self.brain
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .program = None;
    }
}

impl Brain {
    fn decide(
        &mut self,
        game: &Game,
        player: Player,
        limits: &Limits,
    ) -> Result<Action, ExternalError> {
        if let Mind::Program(path) = &self.mind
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
        let fresh =
            || Computer::new(self.mind.level(), rand::random()).with_threads(spare_threads());
        Ok(self
            .computer
            .get_or_insert_with(fresh)
            .decide(game, player, limits)
            .unwrap_or(Action::Pass))
    }
}
