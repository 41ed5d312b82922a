//! Analysis by another brain.
//!
//! The protocol only asks for a move, and only some brains give a line in their messages. So the rest of a line is found
//! by letting the brain play it out, and further lines by blocking the moves that are known. Each round takes twice as
//! long.

use std::{
    thread,
    time::{Duration, Instant},
};

use lian_gomoku::{Action, Game, Point, Position, Rule, Rules};

use super::{External, ExternalError, message::Remark};
use crate::{Limits, Stop};

const FIRST_TURN: Duration = Duration::from_millis(200);
/// A brain cannot be interrupted, and few take a longer turn well.
const LONGEST_TURN: Duration = Duration::from_secs(3600);
/// The moves that are played out after the first. Together they take as long as that.
const REPLIES: u32 = 4;
/// Some brains drop a command that comes just after their move.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(15);

/// What another engine makes of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opinion {
    /// The best first.
    pub suggestions: Vec<Suggestion>,
    /// What it had for each of them.
    pub time: Duration,
    /// It does not understand `YXBLOCK`, so it gives one move, and may give one that was to be left out.
    pub cannot_block: bool,
}

/// A move of another engine's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The move, and how the engine would go on for both sides. Never empty.
    pub moves: Vec<Point>,
    /// Its last message about the move, without any line in Rapfi's layout, which is read into the `moves`.
    pub remark: String,
}

impl External {
    /// Asks for the best `count` moves but for those `left_out`, and calls `report` after each ever longer round.
    ///
    /// It ends when no further round fits in the time of the `limits`.
    ///
    /// # Errors
    /// Why the engine gave no move, or [`ExternalError::Stopped`].
    pub fn analyse(
        &mut self,
        (position, rule): (&Position, Rule),
        (count, left_out): (usize, &[Point]),
        limits: &Limits,
        mut report: impl FnMut(&Opinion),
    ) -> Result<(), ExternalError> {
        let (started, game) = (
            Instant::now(),
            Game::from_position(Rules::new(rule), position.clone()),
        );
        let mut time = FIRST_TURN;
        loop {
            let (round, mut blocked, mut suggestions) =
                (Instant::now(), left_out.to_vec(), Vec::new());
            while suggestions.len() < count && (self.may_block || suggestions.is_empty()) {
                let Some(suggestion) = self.suggest(&game, &blocked, time, &limits.stop)? else {
                    break;
                };
                if blocked.contains(&suggestion.moves[0]) && !suggestions.is_empty() {
                    break;
                }
                blocked.push(suggestion.moves[0]);
                suggestions.push(suggestion);
            }
            report(&Opinion {
                suggestions,
                time,
                cannot_block: !self.may_block,
            });
            let next_end = started.elapsed() + 2 * round.elapsed();
            // One that answers well before its time has seen all that it will.
            let is_settled = round.elapsed() < time / 8 && time > 8 * FIRST_TURN;
            if is_settled || time > LONGEST_TURN || limits.time.is_some_and(|most| next_end > most)
            {
                return Ok(());
            }
            time *= 2;
        }
    }

    fn suggest(
        &mut self,
        game: &Game,
        blocked: &[Point],
        time: Duration,
        stop: &Stop,
    ) -> Result<Option<Suggestion>, ExternalError> {
        let mut action = self.ask_without(game, blocked, time, stop)?;
        let Remark { text: remark, line } = std::mem::take(&mut self.remark);
        let (mut game, mut moves) = (game.clone(), Vec::new());
        while let Action::Place(point) = action
            && game.act(game.actor(), action).is_ok()
        {
            moves.push(point);
            if game.outcome().is_some() || moves.len() > REPLIES as usize {
                break;
            }
            let expected = line.strip_prefix(&*moves).and_then(<[_]>::first);
            let expected = expected.map(|&point| Action::Place(point));
            let expected = expected.filter(|&action| game.check(game.actor(), action).is_ok());
            action = match expected
                .map_or_else(|| self.ask_without(&game, &[], time / REPLIES, stop), Ok)
            {
                // With only a foul to block a four, an engine may well play that.
                Err(ExternalError::Illegal(_)) => break,
                answer => answer?,
            };
        }
        Ok((!moves.is_empty()).then_some(Suggestion { moves, remark }))
    }

    fn ask_without(
        &mut self,
        game: &Game,
        blocked: &[Point],
        time: Duration,
        stop: &Stop,
    ) -> Result<Action, ExternalError> {
        thread::sleep(PAUSE_AFTER_MOVE);
        if blocked.is_empty() || !self.may_block {
            return self.ask(game, &[], time, stop);
        }
        match self.ask(game, blocked, time, stop) {
            Err(ExternalError::Refused(_) | ExternalError::Ended) => {
                self.may_block = false;
                self.relaunch()?;
                self.ask(game, &[], time, stop)
            }
            answer => {
                // A forced move is played even by engines that can block.
                let is_free = crate::dangers(&game.position(), game.rules().rule).is_none();
                match answer {
                    Ok(Action::Place(point)) if blocked.contains(&point) && is_free => {
                        self.may_block = false
                    }
                    _ => {}
                }
                thread::sleep(PAUSE_AFTER_MOVE);
                self.process.send("YXBLOCKRESET")?;
                answer
            }
        }
    }
}
