//! The steps that change a battle.

use serde::{Deserialize, Serialize};

use super::{Attack, Battle, Change, Due, Incoming, Landing, RivalId};
use crate::{Grid, Pair, Refusal, draft::is_default};

/// Something that happened in a battle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The rival whom the step is about.
    pub rival: RivalId,
    /// The milliseconds since the deal.
    pub millis: u64,
    /// What happened.
    pub event: Event,
}

impl Step {
    /// A step about `rival`, at `millis` after the deal.
    pub fn new(rival: RivalId, millis: u64, event: Event) -> Self {
        Self {
            rival,
            millis,
            event,
        }
    }
}

/// What can happen to a rival. A person causes `Took`, `Aimed` and `GaveUp`, and the
/// [`Referee`](super::Referee) the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The rival took a pair.
    Took {
        /// The tiles.
        pair: Pair,
    },
    /// A bird tried two tiles that do not match. Nothing changes.
    Missed {
        /// The tiles.
        pair: Pair,
    },
    /// The rival chose whom to attack.
    Aimed {
        /// The opponent, or `None` for whoever leads.
        target: Option<RivalId>,
    },
    /// The rival sent an attack.
    Attacked {
        /// The kind of attack.
        attack: Attack,
        /// The opponent whom it goes to.
        target: RivalId,
    },
    /// The rival spent an attack to cancel the oldest that was on its way to them.
    Cancelled {
        /// The kind of the cancelled attack.
        attack: Attack,
        /// Who had sent it.
        from: RivalId,
    },
    /// A change to the rival's board can no longer be cancelled.
    Due {
        /// The change.
        change: Change,
    },
    /// The change that was due has been made.
    Landed(Landing),
    /// The rival's board had no move and was reshuffled, or was given its head start.
    Reshuffled {
        /// The new board.
        grid: Grid,
        /// Whether this is a handicap's head start.
        #[serde(default, skip_serializing_if = "is_default")]
        head_start: bool,
    },
    /// The rival left, and is ranked last.
    GaveUp,
    /// The battle is over, and this rival has won.
    Finished {
        /// The rivals, from first to last.
        ranking: Vec<RivalId>,
    },
}

/// Why a step was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The battle is not running, or the rival is not playing in it.
    #[error("you are not in a race")]
    NotPlaying,
    /// The countdown has not ended.
    #[error("the battle has not begun yet")]
    Early,
    /// The pair is no legal move.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The target is no opponent who is still playing.
    #[error("that is not one of your opponents")]
    NoSuchTarget,
    /// No such change was due.
    #[error("no such change is due")]
    NotDue,
}

impl Battle {
    /// Applies a step. After a person's step, let the [`Referee`](super::Referee) decide what
    /// follows from it.
    ///
    /// # Errors
    /// If the rules do not allow the step.
    pub fn apply(&mut self, step: &Step) -> Result<(), StepError> {
        let millis = step.millis.max(self.millis);
        let index = self.rivals.iter().position(|it| it.id == step.rival);
        let index = index.filter(|_| self.running);
        let index = index.ok_or(StepError::NotPlaying)?;
        self.check(index, millis, &step.event)?;
        let rival = &mut self.rivals[index];
        match step.event {
            Event::Took { pair } => {
                rival.take(pair, self.level.shift(), millis, self.rules.attacks)?
            }
            Event::Missed { .. } => {}
            Event::Aimed { target } => rival.target = target,
            Event::Attacked { attack, target } => {
                rival.spent = rival.spent.saturating_add(1);
                let from = rival.id;
                for other in self.rivals.iter_mut().filter(|it| it.id == target) {
                    other.incoming.push_back(Incoming {
                        attack,
                        from,
                        millis,
                    });
                }
            }
            Event::Cancelled { .. } => {
                rival.spent = rival.spent.saturating_add(1);
                rival.incoming.pop_front();
            }
            Event::Due { change } => {
                if change.attack().is_some() {
                    rival.incoming.pop_front();
                }
                rival.due = Some(Due { change, millis });
            }
            Event::Landed(ref landing) => {
                if landing.change.attack().is_some() {
                    rival.hit_at = [rival.hit_at[1], Some(millis)];
                }
                rival.board.land(landing, millis);
                (rival.due, rival.changed_at) = (None, Some(millis));
            }
            Event::Reshuffled { ref grid, .. } => rival.board.grid = grid.clone(),
            Event::GaveUp => {
                (rival.gave_up, rival.due) = (true, None);
                rival.incoming.clear();
            }
            Event::Finished { ref ranking } => {
                let place = |id| ranking.iter().position(|&ranked| ranked == id);
                self.rivals.sort_by_key(|rival| place(rival.id));
                self.running = false;
            }
        }
        self.millis = millis;
        Ok(())
    }

    fn check(&self, index: usize, millis: u64, event: &Event) -> Result<(), StepError> {
        let rival = &self.rivals[index];
        match *event {
            Event::Finished { .. } => Ok(()),
            _ if rival.gave_up => Err(StepError::NotPlaying),
            Event::Took { .. } if millis < self.countdown => Err(StepError::Early),
            Event::Aimed {
                target: Some(target),
            }
            | Event::Attacked { target, .. }
                if !self.opponents(rival).any(|it| it.id == target) =>
            {
                Err(StepError::NoSuchTarget)
            }
            Event::Landed(Landing { change, .. })
                if rival.due.is_none_or(|due| due.change != change) =>
            {
                Err(StepError::NotDue)
            }
            _ => Ok(()),
        }
    }
}
