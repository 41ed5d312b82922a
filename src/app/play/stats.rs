//! The player's statistics and achievements.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::system::SystemParam, prelude::*};
use jiff::civil::Date;
use lian_engine::Level;
use lian_text::Version;
use serde::{Deserialize, Serialize};

use super::{achievements::StatGroups, rating::Rating};
use crate::app::{
    platform::{
        identifier::Identifier,
        store::{self, Document, Merge},
    },
    shell::prelude::*,
};

const VERSION: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::load_and_save::<Stats>)
        .init_resource::<StatGroups>();
}

/// A number that is kept about the player. The feature that counts a statistic also declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Stat(Identifier);

impl Stat {
    /// The stars of all levels and daily boards, which earn the rewards.
    pub(crate) const STARS: Self = Self::new("Stars");

    /// The finished games of Gomoku, at this computer and over the network.
    pub(crate) const GOMOKU_GAMES: Self = Self::new("GomokuGames");

    /// `name` is stored in the player's files. The messages `figure-<name>` and `goal-<name>`, in
    /// lower case, are the statistic's label and the task of its achievements.
    pub(crate) const fn new(name: &'static str) -> Self {
        Self(Identifier(name))
    }

    pub(crate) fn name(self) -> Identifier {
        self.0
    }
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Stats {
    version: Version<VERSION>,
    figures: BTreeMap<Stat, u32>,
    /// The statistics that this running copy has added to. A merge adds these up, and keeps the
    /// higher value of any other statistic.
    #[serde(skip)]
    totals: BTreeSet<Stat>,
    /// The opponents that have been beaten.
    pub(crate) beaten: BTreeSet<Level>,
    /// The earned achievements by name, each with the date on which it was earned.
    pub(crate) achievements: BTreeMap<String, Date>,
    pub(crate) last_played: GameKind,
    /// The start time of the last Gomoku game that was counted. Undo lets a game end more than
    /// once, and the game must count only once.
    pub(crate) counted_game: String,
    /// The start time of the last game that was counted as a win against the computer.
    pub(crate) counted_win: String,
    /// The rating from serious games against the computer.
    pub(crate) rating: Rating,
}

impl Document for Stats {
    const FILE: &str = "stats.ron";
    const VERSION: u32 = VERSION;
    const IS_PERSONAL: bool = true;
    const MERGE: Option<Merge<Self>> = Some(|before, mut ours, theirs| {
        for (stat, other) in theirs.figures {
            let own = ours.get(stat);
            let merged = match ours.totals.contains(&stat) {
                true => other.saturating_add(own.saturating_sub(before.get(stat))),
                false => other.max(own),
            };
            ours.figures.insert(stat, merged);
        }
        ours.rating = ours.rating.merged(theirs.rating);
        ours.beaten.extend(theirs.beaten);
        ours.achievements.extend(theirs.achievements);
        ours
    });
}

impl Stats {
    pub(crate) fn get(&self, stat: Stat) -> u32 {
        self.figures.get(&stat).copied().unwrap_or(0)
    }
}

/// Updates the statistics. Marks [`Stats`] as changed only when a value really changes.
#[derive(SystemParam, Deref, DerefMut)]
pub(crate) struct StatsWriter<'w> {
    stats: ResMut<'w, Stats>,
}

impl StatsWriter<'_> {
    /// Adds one to a statistic.
    pub(crate) fn count(&mut self, stat: Stat) {
        self.stats.totals.insert(stat);
        self.raise(stat, self.get(stat).saturating_add(1));
    }

    /// Raises a statistic to `value`, unless the statistic is already at least that high.
    pub(crate) fn raise(&mut self, stat: Stat, value: impl TryInto<u32>) {
        let value = value.try_into().unwrap_or(u32::MAX);
        if value > self.get(stat) {
            self.stats.figures.insert(stat, value);
        }
    }

    /// Records `game` as the game that was played last.
    pub(crate) fn play(&mut self, game: GameKind) {
        if self.last_played != game {
            self.last_played = game;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_copies_add_up_their_sums_and_keep_the_higher_record() {
        let [total, record] = ["Pairs", "LongestCombo"].map(Stat::new);
        let stats = |pairs, combo| Stats {
            figures: [(total, pairs), (record, combo)].into(),
            totals: [total].into(),
            ..default()
        };
        let merged = Stats::MERGE.unwrap()(&stats(10, 3), stats(14, 5), stats(30, 4));
        assert_eq!(merged.figures, stats(34, 5).figures);
    }
}
