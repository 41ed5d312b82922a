//! A game in binary formats, which cannot skip a field. It keeps the fields of version 0.1.0, so that those saves open.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Game, Grace, Status, pair_within_bounds};
use crate::{Cell, Pair, Shift, items::Items, score::Combo, stored};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Binary {
    grid: Vec<Vec<Cell>>,
    shift: Shift,
    seed: u64,
    round: u32,
    status: State,
    score: u32,
    combo: Combo,
    lives: u32,
    hints: u32,
    shuffles: u32,
    #[serde(deserialize_with = "pair_within_bounds")]
    hint: Option<Pair>,
    time_limit: Option<Duration>,
    elapsed: Duration,
}

/// The four statuses of that version, and one that carries all that it did not have.
#[derive(Serialize, Deserialize)]
enum State {
    Playing,
    Cleared,
    OutOfTime,
    OutOfMoves,
    More(Status, Grace, Items, Vec<stored::Entry>),
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return Self::serialize(self, serializer);
        }
        let specials = stored::entries(&self.grid, true);
        let status = State::More(self.status, self.grace, self.items.clone(), specials);
        let Self {
            shift,
            seed,
            round,
            score,
            combo,
            lives,
            hints,
            shuffles,
            hint,
            time_limit,
            elapsed,
            ..
        } = *self;
        let grid = self.grid.clone().into();
        Binary {
            grid,
            shift,
            seed,
            round,
            status,
            score,
            combo,
            lives,
            hints,
            shuffles,
            hint,
            time_limit,
            elapsed,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Self::deserialize(deserializer);
        }
        let it = Binary::deserialize(deserializer)?;
        let plain = |status| (status, Grace::default(), Items::default(), Vec::new());
        let (status, grace, items, specials) = match it.status {
            State::Playing => plain(Status::Playing),
            State::Cleared => plain(Status::Cleared),
            State::OutOfTime => plain(Status::OutOfTime),
            State::OutOfMoves => plain(Status::OutOfMoves),
            State::More(status, grace, items, specials) => (status, grace, items, specials),
        };
        Ok(Self {
            grid: stored::grid(it.grid, specials)?,
            shift: it.shift,
            seed: it.seed,
            round: it.round,
            status,
            score: it.score,
            combo: it.combo,
            lives: it.lives,
            hints: it.hints,
            shuffles: it.shuffles,
            hint: it.hint,
            time_limit: it.time_limit,
            elapsed: it.elapsed,
            grace,
            items,
        })
    }
}
