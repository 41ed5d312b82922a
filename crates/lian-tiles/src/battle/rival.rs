//! One rival's part in a battle: their board, their combo, and the attacks on their way to them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Attack, Board, COMBO_FOR_AN_ATTACK, Change, Entrant, RivalId, Seat};
use crate::{Effect, Grid, Pair, Refusal, Shift, draft::is_default, score::COMBO_WINDOW};

/// One rival's part in a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rival {
    /// The rival's ID.
    #[serde(rename = "member")]
    pub id: RivalId,
    /// The rival's name.
    pub name: String,
    /// The rival's team and handicap, and whether they are a bird.
    #[serde(flatten)]
    pub seat: Seat,
    /// The rival's board.
    #[serde(flatten)]
    pub board: Board,
    /// When the rival took their latest pair.
    pub millis: u64,
    /// Whether the rival left during the battle.
    pub gave_up: bool,
    /// The opponent whom the rival has chosen to attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<RivalId>,
    /// The attacks on their way to this rival, which can still be cancelled, oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub incoming: VecDeque<Incoming>,
    /// The change that is about to be made to the board.
    #[serde(default, skip_serializing_if = "is_default")]
    pub due: Option<Due>,
    /// The length of the combo at the latest pair.
    #[serde(default, skip_serializing_if = "is_default")]
    combo: u32,
    /// How many attacks the rival has earned, and how many of them have been sent or spent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) earned: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) spent: u32,
    /// When the last two attacks landed on this rival, the earlier first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) hit_at: [Option<u64>; 2],
    /// When the latest change was made to the board.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) changed_at: Option<u64>,
}

/// An attack on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Incoming {
    /// The kind of attack.
    pub attack: Attack,
    /// Who sent it. A firecracker that goes off is an attack from its own board.
    pub from: RivalId,
    /// When it was sent.
    pub millis: u64,
}

/// A change that can no longer be cancelled, and is about to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Due {
    /// The change.
    pub change: Change,
    /// When it became due. No other change to this board has the same time.
    pub millis: u64,
}

impl Rival {
    pub(super) fn new(Entrant { id, name, seat }: Entrant, grid: Grid) -> Self {
        Self {
            id,
            name,
            seat,
            board: Board::new(grid),
            millis: 0,
            gave_up: false,
            target: None,
            incoming: VecDeque::new(),
            due: None,
            combo: 0,
            earned: 0,
            spent: 0,
            hit_at: [None; 2],
            changed_at: None,
        }
    }

    /// The number of pairs left.
    pub fn pairs(&self) -> usize {
        self.board.grid.pairs()
    }

    /// Whether the two rivals are on different sides.
    pub fn opposes(&self, other: &Self) -> bool {
        self.id != other.id && (self.seat.team.is_none() || self.seat.team != other.seat.team)
    }

    /// The last moment at which a match extends the rival's combo.
    pub fn combo_ends_at(&self) -> u64 {
        self.millis.saturating_add(COMBO_WINDOW.as_millis() as u64)
    }

    /// How many of the [`COMBO_FOR_AN_ATTACK`] matches for the next attack the rival has at `now`.
    pub fn charge(&self, now: u64) -> u32 {
        self.combo_at(now) % COMBO_FOR_AN_ATTACK
    }

    /// The kind of the rival's next attack. The kinds take turns.
    pub fn next_attack(&self) -> Attack {
        Attack::ALL[self.spent as usize % Attack::ALL.len()]
    }

    fn combo_at(&self, now: u64) -> u32 {
        if now <= self.combo_ends_at() {
            self.combo
        } else {
            0
        }
    }

    /// Takes a pair. With attacks, a gift earns an attack, and a firecracker that goes off is an
    /// attack on its own board.
    pub(super) fn take(
        &mut self,
        pair: Pair,
        shift: Shift,
        millis: u64,
        has_attacks: bool,
    ) -> Result<(), Refusal> {
        let effects = self.board.take(pair, shift)?;
        if has_attacks {
            self.combo = self.combo_at(millis).saturating_add(1);
            self.earned += u32::from(self.combo.is_multiple_of(COMBO_FOR_AN_ATTACK));
            for effect in effects {
                match effect {
                    Effect::Unwrapped(_) => self.earned += 1,
                    Effect::Exploded(_) => self.incoming.push_back(Incoming {
                        attack: Attack::Tiles,
                        from: self.id,
                        millis,
                    }),
                    _ => {}
                }
            }
        }
        self.millis = millis;
        Ok(())
    }
}
