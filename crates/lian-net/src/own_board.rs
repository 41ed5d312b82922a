//! A player's own board in a battle, which runs ahead of the server's copy.

use std::collections::VecDeque;

use lian_tiles::{
    Pair,
    battle::{Battle, Board, Event, Landing, RivalId, Step},
};

use crate::Request;

/// The board that a player sees: the server's copy, with the player's matches and landings that the
/// server has yet to confirm.
///
/// An attack lands here first, as soon as the server says that it is due. The server makes it land
/// at the same point among the player's matches, so no match that the player saw succeed is refused.
#[derive(Clone, Debug)]
pub struct OwnBoard {
    id: RivalId,
    board: Board,
    unconfirmed: VecDeque<Unconfirmed>,
    /// The time of the latest due change that has been made here.
    landed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unconfirmed {
    Take(Pair),
    Landing,
}

impl OwnBoard {
    /// The board of the rival `id`, as it stands in the room's battle.
    pub fn of(battle: &Battle, id: RivalId) -> Option<Self> {
        Some(Self {
            id,
            board: battle.rival(id)?.board.clone(),
            unconfirmed: VecDeque::new(),
            landed: None,
        })
    }

    /// The board to show.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Takes a pair at once, and returns the request to send. Returns `None` if it is no legal move.
    pub fn take(&mut self, battle: &Battle, pair: Pair) -> Option<Request> {
        self.board.take(pair, battle.level.shift()).ok()?;
        self.unconfirmed.push_back(Unconfirmed::Take(pair));
        Some(Request::Take { pair })
    }

    /// Makes the change that is due, if there is a new one, and returns it with the request to send.
    /// Call this after joining, and after each entry.
    pub fn land(&mut self, battle: &Battle) -> Option<(Landing, Request)> {
        let due = battle.rival(self.id)?.due?;
        if self.landed == Some(due.millis) || self.board.grid.is_cleared() || !battle.running {
            return None;
        }
        let (landing, _) = battle.landing(self.id, &self.board, due.change);
        self.board.land(&landing, due.millis);
        self.landed = Some(due.millis);
        self.unconfirmed.push_back(Unconfirmed::Landing);
        Some((landing, Request::Land { due: due.millis }))
    }

    /// Takes note of a step that the room's `battle` has just applied.
    pub fn follow(&mut self, battle: &Battle, step: &Step) {
        let confirmed = match step.event {
            Event::Finished { .. } => None,
            _ if step.rival != self.id => return,
            Event::Took { pair } => Some(Unconfirmed::Take(pair)),
            Event::Landed(_) => Some(Unconfirmed::Landing),
            Event::Reshuffled { .. } => None,
            _ => return,
        };
        if self.unconfirmed.pop_front() != confirmed || self.unconfirmed.is_empty() {
            self.reset(battle);
        }
    }

    /// Goes back to the server's copy, as is needed after the server has refused a request. A
    /// landing that is on its way to the server stays made.
    pub fn reset(&mut self, battle: &Battle) {
        self.unconfirmed.clear();
        let Some(rival) = battle.rival(self.id) else {
            return;
        };
        self.board.clone_from(&rival.board);
        if rival.due.is_some_and(|due| Some(due.millis) == self.landed) {
            self.landed = None;
            self.land(battle);
        }
    }
}
