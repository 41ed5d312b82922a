//! Analysis by another engine.
//!
//! The protocol only asks for a move, and only some engines give a line in their messages. So Lian
//! has the engine play out the rest of a line, and gets further lines by blocking the moves already
//! found. Each round takes twice as long as the round before.

use std::{
    thread,
    time::{Duration, Instant},
};

use lian_gomoku::{Action, Game, Point, Position, Rule, Rules};

use super::{External, ExternalError, message::Remark};
use crate::{Limits, Stop};

const FIRST_TURN: Duration = Duration::from_millis(200);
/// Another engine cannot be interrupted, and few engines handle a longer turn well.
const LONGEST_TURN: Duration = Duration::from_secs(3600);
/// The number of moves that are played out after the first. Together they get as much time as the
/// first move.
const REPLIES: u32 = 4;
/// Some engines drop a command that comes just after their move.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(15);

/// Another engine's analysis of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opinion {
    /// The suggested moves, best first.
    pub suggestions: Vec<Suggestion>,
    /// The time that the engine had for each suggestion.
    pub time: Duration,
    /// The engine does not understand `YXBLOCK`, so there is one suggestion, which may be a move
    /// that was to be left out.
    pub cannot_block: bool,
}

/// A move that another engine suggests.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The move, and how the engine would go on for both sides. Never empty.
    pub moves: Vec<Point>,
    /// The engine's last message about the move. A line in Rapfi's layout is removed from the
    /// message, and read into `moves`.
    pub remark: String,
}

impl External {
    /// Asks for the best `count` moves other than `left_out`, in rounds that grow longer, and calls
    /// `report` after each round.
    ///
    /// Returns when no further round fits in the time of the `limits`.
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
            // An engine that answers well before its time is up will find nothing more.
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
                // If the only block of a four is a foul, an engine may play the foul.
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
