//! The player's statistics and achievements.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::system::SystemParam, prelude::*};
use jiff::civil::Date;
use lian_engine::Level;
use lian_text::Version;
use serde::{Deserialize, Serialize};

use super::rating::Rating;
use crate::app::{
    platform::store::{Document, Merge},
    shell::prelude::*,
};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[rustfmt::skip]
pub(crate) enum Stat {
    // Totals, which merging adds up.
    Pairs, Boards, Ice, Crates, Gifts, GomokuGames, ComputerWins, RenjuWins,
    // Highest values, of which merging keeps the larger.
    LongestCombo, BestScore, LargestBoard, ClassicWon, EndlessBoard,
    Stars, Chapters, Campaigns, Dailies, LongestStreak, StrongestBeaten, Puzzles,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Stats {
    version: Version<VERSION>,
    figures: BTreeMap<Stat, u32>,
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
    const MERGE: Option<Merge<Self>> = Some(|before, mut ours, theirs| {
        for (stat, other) in theirs.figures {
            let own = ours.get(stat);
            let merged = match stat < Stat::LongestCombo {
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

    /// Whether the player has matched fewer than `matches` pairs, and has no cleared board or
    /// score.
    pub(crate) fn is_new_to_tiles(&self, matches: u32) -> bool {
        self.get(Stat::Pairs) < matches
            && self.get(Stat::Boards) == 0
            && self.get(Stat::BestScore) == 0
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
        let stats = |pairs, combo| Stats {
            figures: [(Stat::Pairs, pairs), (Stat::LongestCombo, combo)].into(),
            ..default()
        };
        let merged = Stats::MERGE.unwrap()(&stats(10, 3), stats(14, 5), stats(30, 4));
        assert_eq!(merged.figures, stats(34, 5).figures);
    }
}
