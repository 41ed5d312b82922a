//! A game as the list of its actions, with undo, redo and the running clock.

mod saved;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::saved::Saved;
use crate::{
    Action, Board, Color, Foul, FoulMode, Move, Opening, Outcome, Player, Point, Position, Refusal,
    Rules, Step, state::State,
};

/// A game of Gomoku or Renju, which checks every action against the rules.
///
/// A game is serialised as its rules and actions, which are checked again on reading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Game {
    state: State,
    start: Position,
    /// The actions so far. Earlier states are replayed rather than kept, so that a server can hold
    /// thousands of games.
    past: Vec<Entry>,
    /// The actions that were undone. The last entry is the next to be redone.
    undone: Vec<Entry>,
    /// The time since the last action.
    thinking: Duration,
}

/// The player who acted, the action, and the milliseconds since the previous action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entry(Player, Action, u64);

impl Game {
    /// A game on an empty board.
    pub fn new(rules: Rules) -> Self {
        Self::with_start(rules, Position::empty(rules.size))
    }

    /// A game that continues from `position`, with that position's board size and no opening rule.
    pub fn from_position(rules: Rules, position: Position) -> Self {
        Self::with_start(
            rules
                .with_size(position.board.size())
                .with_opening(Opening::Free),
            position,
        )
    }

    fn with_start(rules: Rules, start: Position) -> Self {
        Self {
            state: State::new(rules, start.clone()),
            start,
            past: Vec::new(),
            undone: Vec::new(),
            thinking: Duration::ZERO,
        }
    }

    /// Performs `action` for `player`. Actions that were undone can no longer be redone.
    ///
    /// # Errors
    /// If the rules do not allow the action.
    pub fn act(&mut self, player: Player, action: Action) -> Result<(), Refusal> {
        self.act_after(self.thinking_millis(), player, action)
    }

    /// Like [`Self::act`], but takes the milliseconds since the last action from the caller,
    /// instead of from [`Self::tick`].
    ///
    /// # Errors
    /// If the rules do not allow the action, or the player's time had run out by then.
    pub fn act_after(
        &mut self,
        millis: u64,
        player: Player,
        action: Action,
    ) -> Result<(), Refusal> {
        self.apply_entry(Entry(player, action, millis))?;
        self.undone.clear();
        Ok(())
    }

    /// Says whether [`Self::act`] would accept an action.
    ///
    /// # Errors
    /// The refusal that [`Self::act`] would return.
    pub fn check(&self, player: Player, action: Action) -> Result<(), Refusal> {
        self.state.after(player, action, self.thinking).map(drop)
    }

    fn apply_entry(&mut self, entry @ Entry(player, action, millis): Entry) -> Result<(), Refusal> {
        self.state = self
            .state
            .after(player, action, Duration::from_millis(millis))?;
        self.past.push(entry);
        self.thinking = Duration::ZERO;
        Ok(())
    }

    fn thinking_millis(&self) -> u64 {
        self.thinking.as_millis().try_into().unwrap_or(u64::MAX)
    }

    /// Advances the clock of the player who has to act. Returns whether that player has just lost
    /// on time.
    pub fn tick(&mut self, passed: Duration) -> bool {
        if !self.is_clock_running() {
            return false;
        }
        self.thinking = self.thinking.saturating_add(passed);
        let actor = self.actor();
        self.time_left(actor) == Some(Duration::ZERO) && self.act(actor, Action::TimeOut).is_ok()
    }

    /// Undoes the last action, and gives back the time spent on it. Returns `false` if there was no
    /// action to undo.
    pub fn undo(&mut self) -> bool {
        let Some((&last, earlier)) = self.past.split_last() else {
            return false;
        };
        let mut before = Self::with_start(self.rules(), self.start());
        if earlier
            .iter()
            .try_for_each(|&entry| before.apply_entry(entry))
            .is_err()
        {
            return false;
        }
        before.undone = std::mem::take(&mut self.undone);
        before.undone.push(last);
        *self = before;
        true
    }

    /// The number of undos that take back the last action of `player` and everything after it.
    /// Offering or declining a draw does not count as that last action.
    pub fn actions_to_undo(&self, player: Player) -> Option<usize> {
        let is_own = |(who, action)| {
            who == player && !matches!(action, Action::OfferDraw | Action::DeclineDraw)
        };
        self.actions().rev().position(is_own).map(|later| later + 1)
    }

    /// Repeats the action that was undone last. Returns `false` if there was no action to redo.
    pub fn redo(&mut self) -> bool {
        self.undone
            .pop()
            .is_some_and(|entry| self.apply_entry(entry).is_ok())
    }

    /// Whether there is an action to redo.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The rules that the game is played under.
    pub fn rules(&self) -> Rules {
        self.state.rules
    }

    /// The stones.
    pub fn board(&self) -> &Board {
        &self.state.board
    }

    /// The stones, and the colour of the next stone.
    pub fn position(&self) -> Position {
        Position {
            board: self.board().clone(),
            to_move: self.to_move(),
        }
    }

    /// The position before the first action.
    pub fn start(&self) -> Position {
        self.start.clone()
    }

    /// The stones and passes so far.
    pub fn moves(&self) -> &[Move] {
        &self.state.moves
    }

    /// Every action so far, and who did it.
    pub fn actions(&self) -> impl DoubleEndedIterator<Item = (Player, Action)> + ExactSizeIterator {
        self.past
            .iter()
            .map(|&Entry(player, action, _)| (player, action))
    }

    /// What the game is waiting for.
    pub fn step(&self) -> Step {
        self.state.step()
    }

    /// The player who has to act, or would have to if the game were not over.
    pub fn actor(&self) -> Player {
        self.state.actor()
    }

    /// The action that choosing `point` means at this step: placing, offering or picking.
    pub fn action_at(&self, point: Point) -> Action {
        match self.step() {
            Step::Offer { .. } => Action::Offer(point),
            Step::Pick => Action::Pick(point),
            _ => Action::Place(point),
        }
    }

    /// The colour of the next stone.
    pub fn to_move(&self) -> Color {
        self.state.to_move
    }

    /// The player who holds `color` now.
    pub fn holder(&self, color: Color) -> Player {
        self.state.holder(color)
    }

    /// The colour that `player` holds now.
    pub fn color_of(&self, player: Player) -> Color {
        self.state.color_of(player)
    }

    /// Whether the opening rule has steps left.
    pub fn is_in_opening(&self) -> bool {
        !self.state.script.is_empty()
    }

    /// The fifth moves on offer.
    pub fn offers(&self) -> &[Point] {
        &self.state.offers
    }

    /// The player whose offer of a draw is open.
    pub fn draw_offer(&self) -> Option<Player> {
        self.state.draw_offer.filter(|_| self.outcome().is_none())
    }

    /// Whether White may try [`Action::Claim`] now. This does not tell whether there is a foul.
    pub fn may_claim(&self) -> bool {
        self.state.may_claim()
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    /// The points to mark as forbidden: none unless Black is to move in Renju, and none when fouls
    /// are claimed.
    pub fn forbidden(&self) -> Vec<(Point, Foul)> {
        if self.outcome().is_some() || self.rules().fouls == FoulMode::Claim {
            return Vec::new();
        }
        self.board()
            .size()
            .points()
            .filter_map(|point| Some((point, self.state.foul(point)?)))
            .collect()
    }

    /// The time that `player` has left, if there is a clock.
    pub fn time_left(&self, player: Player) -> Option<Duration> {
        let running = if player == self.actor() {
            self.thinking
        } else {
            Duration::ZERO
        };
        self.state.time_left[player].map(|left| left.saturating_sub(running))
    }

    /// Whether there is a clock, and the game is not over.
    pub fn is_clock_running(&self) -> bool {
        self.outcome().is_none() && self.rules().clock.allowance().is_some()
    }
}
