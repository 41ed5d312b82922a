//! Items: how they are earned, and what the clock and the hammer do.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Effect, Game, Grid, Outlook, Pair, Pos, Refusal, Shift, Slide, Status};

/// A combo gives an item each time that its length reaches a multiple of this number.
const COMBO_FOR_AN_ITEM: u32 = 10;
/// The most partners that a hammer considers for the tile that it hits.
const PARTNERS_TRIED: usize = 3;

/// Something that the player can spend for help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Clone, Debug, PartialEq, Hash)
)]
pub enum Item {
    /// For [`Game::take_hint`].
    Hint,
    /// For [`Game::shuffle`].
    Shuffle,
    /// For [`Game::stop_clock`].
    Clock,
    /// For [`Game::hammer`].
    Hammer,
}

impl Item {
    /// Every item.
    pub const ALL: [Self; 4] = [Self::Hint, Self::Shuffle, Self::Hammer, Self::Clock];
}

/// The state of a game's items, apart from the counts of hints and shuffles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Items {
    clocks: u32,
    hammers: u32,
    /// How many items have been earned, which decides the kind of the next item.
    earned: u32,
    from_combos: bool,
    pub(crate) are_used: bool,
    /// Whether a hint or a shuffle has been spent.
    pub(crate) is_helped: bool,
}

/// What a hammer did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strike {
    /// The tile that was hit and its partner, or `None` if the hammer removed an obstacle.
    pub pair: Option<Pair>,
    /// The obstacles that were removed, and the items that were earned.
    pub effects: Vec<Effect>,
    /// The tiles that slid afterwards.
    pub slides: Vec<Slide>,
    /// Whether the hammer left no move, so that the tiles were reshuffled. This reshuffle costs no
    /// life.
    pub is_reshuffled: bool,
    /// Whether the board can still be cleared.
    pub outlook: Outlook,
}

impl Game {
    /// How long [`Self::stop_clock`] stops the clock.
    pub const CLOCK_STOP: Duration = Duration::from_secs(15);

    /// How much time [`Self::second_chance`] gives.
    pub const SECOND_CHANCE: Duration = Duration::from_secs(30);

    /// Starts with `count` of `item`.
    #[must_use]
    pub fn with_items(mut self, item: Item, count: u32) -> Self {
        *self.stock(item) = count;
        self
    }

    /// Lets every tenth match of a combo give an item, as a gift does.
    #[must_use]
    pub fn with_combo_items(mut self) -> Self {
        self.items.from_combos = true;
        self
    }

    /// How many of `item` are left.
    pub fn items(&self, item: Item) -> u32 {
        match item {
            Item::Hint => self.hints,
            Item::Shuffle => self.shuffles,
            Item::Clock => self.items.clocks,
            Item::Hammer => self.items.hammers,
        }
    }

    /// Whether any item has been spent on this board, a hint or a shuffle included.
    pub fn has_used_items(&self) -> bool {
        self.items.are_used
    }

    /// Whether a hint or a shuffle has been spent on this board.
    pub fn has_used_hint_or_shuffle(&self) -> bool {
        self.items.is_helped
    }

    fn stock(&mut self, item: Item) -> &mut u32 {
        match item {
            Item::Hint => &mut self.hints,
            Item::Shuffle => &mut self.shuffles,
            Item::Clock => &mut self.items.clocks,
            Item::Hammer => &mut self.items.hammers,
        }
    }

    pub(crate) fn give(&mut self, item: Item, count: u32) {
        *self.stock(item) = self.items(item).saturating_add(count);
    }

    /// Checks that an `item` can be spent now.
    ///
    /// # Errors
    /// If the game is over, or none is left.
    pub fn check_item(&self, item: Item) -> Result<(), Refusal> {
        self.ensure_playing()?;
        match item {
            _ if self.items(item) > 0 => Ok(()),
            Item::Hint => Err(Refusal::NoHints),
            Item::Shuffle => Err(Refusal::NoShuffles),
            Item::Clock => Err(Refusal::NoClocks),
            Item::Hammer => Err(Refusal::NoHammers),
        }
    }

    /// Spends an item. [`Self::check_item`] must have succeeded first.
    pub(crate) fn spend(&mut self, item: Item) {
        *self.stock(item) -= 1;
        self.items.are_used = true;
        self.items.is_helped |= matches!(item, Item::Hint | Item::Shuffle);
    }

    /// Gives an item for each gift among `effects`, and another if `combo` has just become long
    /// enough.
    pub(crate) fn reward(&mut self, combo: Option<u32>, effects: &mut Vec<Effect>) {
        let is_gift = |effect: &&Effect| matches!(effect, Effect::Unwrapped(_));
        let is_long = combo.is_some_and(|length| length.is_multiple_of(COMBO_FOR_AN_ITEM));
        let count =
            effects.iter().filter(is_gift).count() + usize::from(is_long && self.items.from_combos);
        // The kinds take turns, so that a player never gets only a kind that they have no use for.
        let all = [Item::Hammer, Item::Hint, Item::Shuffle, Item::Clock];
        let kinds = &all[..all.len() - usize::from(self.time_limit().is_none())];
        for _ in 0..count {
            let turn = self.seed().wrapping_add(self.items.earned.into());
            let item = kinds[(turn % kinds.len() as u64) as usize];
            self.items.earned = self.items.earned.wrapping_add(1);
            self.give(item, 1);
            effects.push(Effect::Earned(item));
        }
    }

    /// Spends a clock item, which stops the clock for [`Self::CLOCK_STOP`]. If the clock is already
    /// stopped, the times add up.
    ///
    /// # Errors
    /// If the game is over, or no clock is left.
    pub fn stop_clock(&mut self) -> Result<(), Refusal> {
        self.check_item(Item::Clock)?;
        self.spend(Item::Clock);
        self.grace.stop_left = self.grace.stop_left.saturating_add(Self::CLOCK_STOP);
        Ok(())
    }

    /// This game after a clock item has bought [`Self::SECOND_CHANCE`] more, or `None` unless time
    /// has run out and a clock item is left. The time is given as a stopped clock, so it earns no
    /// time bonus.
    pub fn second_chance(&self) -> Option<Self> {
        /// A game with no time left at all would be over.
        const LEFT: Duration = Duration::from_millis(1);
        if self.status != Status::OutOfTime || self.items(Item::Clock) == 0 {
            return None;
        }
        let mut game = self.clone();
        game.spend(Item::Clock);
        game.give_back(self.elapsed.saturating_sub(self.time_limit()?) + LEFT);
        (game.status, game.grace.stop_left) = (Status::Playing, Self::SECOND_CHANCE);
        Some(game)
    }

    /// Spends a hammer to remove a wall, a crate, ice or a lock. Any other tile is removed together
    /// with a partner, whether or not a line joins them.
    ///
    /// If possible, the partner is chosen so that the board stays clearable. The pair frees its
    /// neighbours as a match does, but scores nothing and shortens no fuse.
    ///
    /// # Errors
    /// If the game is over, no hammer is left, or the cell is empty.
    pub fn hammer(&mut self, pos: Pos) -> Result<Strike, Refusal> {
        self.check_item(Item::Hammer)?;
        let mut best: Option<(Grid, Strike)> = None;
        for (grid, strike) in self.grid.strikes(pos, self.shift()) {
            let outlook = strike.outlook;
            let is_better =
                |(_, best): &(_, Strike)| best.outlook != outlook && outlook != Outlook::Hopeless;
            if best.as_ref().is_none_or(is_better) {
                best = Some((grid, strike));
            }
            if outlook == Outlook::Clearable {
                break;
            }
        }
        let (grid, mut strike) = best.ok_or(Refusal::NothingThere)?;
        self.spend(Item::Hammer);
        self.remember_start();
        self.grid = grid;
        self.reward(None, &mut strike.effects);
        strike.is_reshuffled = self.finish_or_reshuffle(true, &mut strike.effects);
        if strike.is_reshuffled {
            strike.outlook = Outlook::Clearable;
        }
        Ok(strike)
    }
}

impl Grid {
    /// The possible results of a hammer on `pos`, each with the board that it leaves.
    fn strikes(&self, pos: Pos, shift: Shift) -> impl Iterator<Item = (Self, Strike)> {
        let same_face = self.tiles().map(|(other, _)| other);
        let mut same_face: Vec<_> = same_face
            .filter(|&other| other != pos && self.get(other) == self.get(pos))
            .collect();
        same_face.sort_by_key(|other| other.distance(pos));
        let pairs = match self.clone().clear_obstacle(pos) {
            Some(_) => vec![None],
            None => same_face
                .into_iter()
                .map(|other| Some((pos, other)))
                .collect(),
        };
        let budget = self.quick_budget();
        pairs.into_iter().take(PARTNERS_TRIED).map(move |pair| {
            let (mut grid, mut effects) = (self.clone(), Vec::new());
            match pair {
                Some(pair) => grid.remove_pair(pair, &mut effects),
                None => effects.extend(grid.clear_obstacle(pos)),
            }
            let strike = Strike {
                pair,
                effects,
                slides: grid.slide_and_track(shift),
                is_reshuffled: false,
                outlook: grid.solve(shift, budget).outlook(),
            };
            (grid, strike)
        })
    }
}
