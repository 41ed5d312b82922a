//! Finds the computer's next action on a thread, and forgets it if the game moves on first.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use lian_engine::{Computer, External, ExternalError, Limits};
use lian_gomoku::{Action, Game, Player};

use super::Mind;
use crate::app::background::{self, Errand};

/// An answer that comes sooner is hard to follow.
const PAUSE: Duration = Duration::from_millis(350);
/// With less on the clock, there is no time for that.
const HURRY: Duration = Duration::from_secs(15);

pub(in crate::app) struct Thinker {
    brain: Arc<Mutex<Brain>>,
    /// The actions that led to the question that it was last asked, and the work on it.
    question: Option<(Vec<(Player, Action)>, Errand)>,
}

struct Brain {
    mind: Mind,
    computer: Option<Computer>,
    program: Option<External>,
}

impl Thinker {
    pub(in crate::app) fn new(mind: Mind) -> Self {
        Self { brain: Arc::new(Mutex::new(Brain { mind, computer: None, program: None })), question: None }
    }

    /// Whether [`Self::think`] or [`Self::rest`] is due.
    pub(in crate::app) fn is_outdated(&self, game: &Game, player: Player) -> bool {
        match &self.question {
            Some((actions, _)) => !game.actions().eq(actions.iter().copied()),
            None => Computer::is_asked(game, player),
        }
    }

    /// Thinks about `game`, if that is waiting for `player`, in place of anything else.
    pub(in crate::app) fn think(
        &mut self,
        world: &World,
        game: &Game,
        player: Player,
        deliver: impl FnOnce(&mut World, Result<Action, ExternalError>) + Send + 'static,
    ) {
        self.rest();
        if !Computer::is_asked(game, player) {
            return;
        }
        let (actions, brain, game) = (game.actions().collect(), self.brain.clone(), game.clone());
        let errand = background::errand(world, move |courier| {
            let started = Instant::now();
            let answer = brain.lock().unwrap_or_else(PoisonError::into_inner).decide(&game, player, &courier.limits());
            if game.time_left(player).is_none_or(|left| left > HURRY) {
                courier.pause_until(started + PAUSE);
            }
            courier.send(move |world| deliver(world, answer));
        });
        self.question = Some((actions, errand));
    }

    pub(in crate::app) fn rest(&mut self) {
        self.question = None;
    }
}

impl Drop for Thinker {
    /// Waits the moment that a stopped thought takes, so that no engine's program outlives the game.
    fn drop(&mut self) {
        self.rest();
        self.brain.lock().unwrap_or_else(PoisonError::into_inner).program = None;
    }
}

impl Brain {
    fn decide(&mut self, game: &Game, player: Player, limits: &Limits) -> Result<Action, ExternalError> {
        if let Mind::Program(path) = &self.mind
            && External::can_decide(game)
        {
            let mut program = self.program.take().map_or_else(|| External::launch(path), Ok)?;
            return program.decide(game, limits).inspect(|_| self.program = Some(program));
        }
        let fresh = || Computer::new(self.mind.level(), rand::random()).with_threads(background::spare_threads());
        Ok(self.computer.get_or_insert_with(fresh).decide(game, player, limits).unwrap_or(Action::Pass))
    }
}
