//! One level being played: the board, the score, the clock, and the remaining lives and items.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de::Error};

use crate::{
    Effect, Grid, Item, Level, Match, Outlook, Pair, Pos, Refusal, Shift, Solution, Status,
    Unclearable,
    deal::redeal,
    draft::is_default,
    items::Items,
    score::{Combo, time_bonus},
};

/// The whole state of a level in play. Serialise a `Game` to save it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub(crate) grid: Grid,
    shift: Shift,
    seed: u64,
    /// How many times the board has been reshuffled, or been given tiles at random.
    pub(crate) round: u32,
    pub(crate) status: Status,
    pub(crate) score: u32,
    combo: Combo,
    lives: u32,
    pub(crate) hints: u32,
    pub(crate) shuffles: u32,
    /// The hint that has been paid for. It is cleared when the board changes.
    #[serde(default, deserialize_with = "pair_within_bounds")]
    hint: Option<Pair>,
    time_limit: Option<Duration>,
    /// How much of the time limit has been used.
    pub(crate) elapsed: Duration,
    #[serde(default)]
    pub(crate) grace: Grace,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) items: Items,
    /// The starting board, which decides where a refill puts tiles and which faces it uses.
    #[serde(default)]
    pub(crate) start: Option<Grid>,
    /// Whether this is a battle's board, which has no lives or items and never reshuffles itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_in_battle: bool,
}

/// Time that does not count against the time limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Grace {
    per_match: Duration,
    /// How much longer the clock is stopped.
    pub(crate) stop_left: Duration,
    /// All the time that has passed with the clock stopped, or that matches have given back.
    total: Duration,
}

fn pair_within_bounds<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Pair>, D::Error> {
    let is_on_a_board = |pos: Pos| {
        [pos.row, pos.col]
            .iter()
            .all(|index| (0..Grid::MAX_SIDE as i32).contains(index))
    };
    match Option::<Pair>::deserialize(deserializer)? {
        Some((a, b)) if !is_on_a_board(a) || !is_on_a_board(b) => {
            Err(Error::custom("this hint is off the board"))
        }
        pair => Ok(pair),
    }
}

impl Game {
    /// Starts `level` with the deal for `seed`.
    ///
    /// # Errors
    /// If the level cannot be dealt.
    pub fn new(level: &Level, seed: u64) -> Result<Self, Unclearable> {
        let game = Self::from_grid(level.deal(seed)?.grid, level.shift(), level.time_limit());
        Ok(Self {
            seed,
            lives: level.file.lives,
            hints: level.file.hints,
            shuffles: level.file.shuffles,
            grace: Grace {
                per_match: Duration::from_secs(level.file.seconds_per_match.into()),
                ..Grace::default()
            },
            ..game
        })
    }

    /// A game on a board that was dealt elsewhere, with no lives, hints or shuffles. If the board
    /// has no move, the game is already over.
    pub fn from_grid(grid: Grid, shift: Shift, time_limit: Option<Duration>) -> Self {
        Self {
            status: match grid.has_move() {
                true => Status::Playing,
                false if grid.is_cleared() => Status::Cleared,
                false => Status::OutOfMoves,
            },
            start: grid.clone().with_specials([]).ok(),
            grid,
            shift,
            seed: 0,
            round: 0,
            score: 0,
            combo: Combo::default(),
            lives: 0,
            hints: 0,
            shuffles: 0,
            hint: None,
            time_limit,
            elapsed: Duration::ZERO,
            grace: Grace::default(),
            items: Items::default(),
            is_in_battle: false,
        }
    }

    /// Starts from a score carried over from earlier levels.
    #[must_use]
    pub fn with_score(self, score: u32) -> Self {
        Self { score, ..self }
    }

    /// Takes away the time limit.
    #[must_use]
    pub fn without_clock(self) -> Self {
        Self {
            time_limit: None,
            ..self
        }
    }

    /// Starts with the score, the lives, the items and the time that were left at the end of
    /// `earlier`.
    #[must_use]
    pub fn following(self, earlier: &Self) -> Self {
        let times = self.time_limit.zip(earlier.time_left());
        let mut items = earlier.items.clone();
        (items.are_used, items.is_helped) = (false, false);
        Self {
            score: earlier.score,
            lives: earlier.lives,
            hints: earlier.hints,
            shuffles: earlier.shuffles,
            elapsed: times.map_or(Duration::ZERO, |(limit, left)| limit.saturating_sub(left)),
            grace: Grace {
                stop_left: earlier.grace.stop_left,
                ..self.grace
            },
            items,
            ..self
        }
    }

    /// Advances the clock and the combo's timer by `passed`.
    pub fn tick(&mut self, passed: Duration) {
        if self.status != Status::Playing {
            return;
        }
        let stopped = passed.min(self.grace.stop_left);
        self.grace.stop_left -= stopped;
        self.elapsed = self.elapsed.saturating_add(passed);
        self.give_back(stopped);
        self.combo.tick(passed);
        if self.time_left() == Some(Duration::ZERO) {
            self.status = Status::OutOfTime;
        }
    }

    pub(crate) fn give_back(&mut self, time: Duration) {
        let given = time.min(self.elapsed);
        self.elapsed -= given;
        self.grace.total = self.grace.total.saturating_add(given);
    }

    /// Removes two equal tiles that a line joins. Then the ice and crates beside them are removed,
    /// fuses shorten, and the other tiles slide. If no move is left, the board is reshuffled or the
    /// game ends.
    ///
    /// # Errors
    /// If the pair is not a legal move.
    pub fn take(&mut self, a: Pos, b: Pos) -> Result<Match, Refusal> {
        self.ensure_playing()?;
        self.grid.check((a, b))?;
        self.remember_start();
        let mut effects = Vec::new();
        let (path, slides) = self
            .grid
            .take_with_effects((a, b), self.shift, &mut effects)?;
        let points = self.combo.extend();
        self.score = self.score.saturating_add(points);
        self.give_back(self.grace.per_match);
        if !self.is_in_battle {
            self.reward(Some(self.combo.length), &mut effects);
            self.pay_for_firecrackers(&effects);
        }
        let (lost_life, spent_shuffle) = self.finish_or_pay_for_reshuffle(&mut effects);
        Ok(Match {
            path,
            slides,
            points,
            combo: self.combo.length,
            lost_life,
            spent_shuffle,
            effects,
        })
    }

    fn pay_for_firecrackers(&mut self, effects: &[Effect]) {
        let explosions = effects
            .iter()
            .filter(|it| matches!(it, Effect::Exploded(_)));
        for _ in explosions {
            match self.lives.checked_sub(1) {
                Some(left) => self.lives = left,
                None => self.status = Status::OutOfLives,
            }
        }
    }

    /// Whether the game cannot go on without a reshuffle that is its own to make.
    fn is_dead(&self) -> bool {
        self.status == Status::Playing && !self.is_in_battle && !self.grid.has_move()
    }

    /// Handles a game that is in play but has no move, which can happen with a game loaded from a
    /// file. As after a match, a life or else a shuffle pays for a reshuffle, or the game ends.
    /// After a reshuffle, returns the obstacles that were removed. Otherwise returns `None`.
    pub fn resolve_dead_board(&mut self) -> Option<Vec<Effect>> {
        if !self.is_dead() {
            return None;
        }
        let mut freed = Vec::new();
        self.finish_or_pay_for_reshuffle(&mut freed);
        (self.status == Status::Playing).then_some(freed)
    }

    /// If the game was saved without its starting board, uses the current board as the starting
    /// board. Call this before removing a tile.
    pub(crate) fn remember_start(&mut self) {
        if self.start.is_none() {
            self.start = self.grid.clone().with_specials([]).ok();
        }
    }

    /// Like [`Self::finish_or_reshuffle`], but a reshuffle costs a life, or else a shuffle. Returns
    /// whether a life was spent, and whether a shuffle was spent.
    fn finish_or_pay_for_reshuffle(&mut self, effects: &mut Vec<Effect>) -> (bool, bool) {
        let is_reshuffled = self.finish_or_reshuffle(self.lives > 0 || self.shuffles > 0, effects);
        let (lost_life, spent_shuffle) = (
            is_reshuffled && self.lives > 0,
            is_reshuffled && self.lives == 0,
        );
        self.lives -= u32::from(lost_life);
        if spent_shuffle {
            self.spend(Item::Shuffle);
        }
        (lost_life, spent_shuffle)
    }

    /// Ends the game or reshuffles if a change to the board has left no move. Returns whether the
    /// board was reshuffled.
    pub(crate) fn finish_or_reshuffle(
        &mut self,
        may_reshuffle: bool,
        effects: &mut Vec<Effect>,
    ) -> bool {
        self.hint = None;
        if self.grid.is_cleared() {
            self.status = Status::Cleared;
            self.score = self.score.saturating_add(self.time_bonus());
        } else if self.is_dead() {
            if may_reshuffle && let Ok(freed) = self.redeal() {
                effects.extend(freed);
                return true;
            }
            self.status = Status::OutOfMoves;
        }
        false
    }

    /// Checks whether [`Self::take_hint`] would give a hint, so that the caller need not run the
    /// solver for nothing.
    ///
    /// # Errors
    /// If the game is over or no hint is left.
    pub fn check_hint(&self) -> Result<(), Refusal> {
        match self.hint {
            Some(_) => self.ensure_playing(),
            None => self.check_item(Item::Hint),
        }
    }

    /// Spends a hint. `solution` is the result of [`Grid::solve`] for the current board. Asking
    /// again before the board changes is free.
    ///
    /// The hint is the solution's first move, or any legal move if no solution was found.
    ///
    /// # Errors
    /// If the game is over or no hint is left.
    pub fn take_hint(&mut self, solution: &Solution) -> Result<(Pair, Outlook), Refusal> {
        self.check_hint()?;
        let best = match solution {
            Solution::Found(moves) => moves.first().copied(),
            Solution::Impossible | Solution::Unknown => None,
        };
        let nearest = || {
            self.grid
                .moves()
                .into_iter()
                .min_by_key(|&(a, b)| a.distance(b))
        };
        let hint = best.or(self.hint).or_else(nearest).ok_or(Refusal::NoPath)?;
        if self.hint.replace(hint).is_none() {
            self.spend(Item::Hint);
        }
        Ok((hint, solution.outlook()))
    }

    /// Spends a shuffle, which puts the same faces on the same cells in an order that can be
    /// cleared.
    ///
    /// # Errors
    /// If the game is over, no shuffle is left, or there is no such order.
    pub fn shuffle(&mut self) -> Result<(), Refusal> {
        self.take_shuffle().map(drop)
    }

    /// Like [`Self::shuffle`], and returns the obstacles that were removed. Specials stay in their
    /// cells, and fuses get new lengths. All ice, locks and crates are removed only if no order was
    /// found that can be cleared with them.
    ///
    /// # Errors
    /// As for [`Self::shuffle`].
    pub fn take_shuffle(&mut self) -> Result<Vec<Effect>, Refusal> {
        self.check_item(Item::Shuffle)?;
        let freed = self.redeal().map_err(|_| Refusal::Unclearable)?;
        self.spend(Item::Shuffle);
        Ok(freed)
    }

    pub(crate) fn redeal(&mut self) -> Result<Vec<Effect>, Unclearable> {
        let round = self.round.wrapping_add(1);
        let (dealt, freed) = redeal(&self.grid, self.shift, self.seed, round)?;
        (self.grid, self.round, self.hint) = (dealt.grid, round, None);
        Ok(freed)
    }

    pub(crate) fn ensure_playing(&self) -> Result<(), Refusal> {
        if self.status == Status::Playing {
            Ok(())
        } else {
            Err(Refusal::Over)
        }
    }

    /// The board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How the tiles slide.
    pub fn shift(&self) -> Shift {
        self.shift
    }

    /// Whether the level is still being played, and if not, why.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The seed that the board was dealt from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The score. Once the level is cleared, the score includes the time bonus.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The points that the remaining time earns when the level is cleared.
    pub fn time_bonus(&self) -> u32 {
        self.time_left().map_or(0, time_bonus)
    }

    /// The number of quick matches in a row so far, or 0 once it is too late to extend the combo.
    pub fn combo(&self) -> u32 {
        self.combo.length
    }

    /// How soon the next match must come to extend the combo.
    pub fn combo_time_left(&self) -> Duration {
        self.combo.time_left
    }

    /// The lives left. A life pays for reshuffling a board with no move, or for a firecracker that
    /// goes off.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// The hints left.
    pub fn hints(&self) -> u32 {
        self.hints
    }

    /// The shuffles left.
    pub fn shuffles(&self) -> u32 {
        self.shuffles
    }

    /// The last hint, until the board changes.
    pub fn hint(&self) -> Option<Pair> {
        self.hint
    }

    /// The time allowed, if there is a clock.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// The time left, if there is a clock.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_limit
            .map(|limit| limit.saturating_sub(self.elapsed))
    }

    /// How much longer the clock is stopped, if an item has stopped it.
    pub fn stop_left(&self) -> Option<Duration> {
        Some(self.grace.stop_left).filter(|left| !left.is_zero())
    }

    /// All the time that has passed, including time that did not count against the limit.
    pub fn time_played(&self) -> Duration {
        self.elapsed.saturating_add(self.grace.total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deal::deal;

    #[test]
    fn a_shuffle_comes_with_a_solution_under_the_levels_shift() {
        let text = br#"(name: "", layout: ["******", "**##**", "******", "******"], kinds: 6, shift: Inward)"#;
        let level = Level::from_ron(text).unwrap();
        for seed in 0..50 {
            let mut game = Game::new(&level, seed).unwrap();
            let (a, b) = game.grid.moves()[0];
            game.take(a, b).unwrap();
            let solution = deal(&game.grid, game.shift, seed, game.round + 1)
                .unwrap()
                .solution;
            game.shuffle().unwrap();
            for (a, b) in solution {
                assert!(!game.take(a, b).unwrap().lost_life);
            }
            assert_eq!(game.status, Status::Cleared);
        }
    }
}
