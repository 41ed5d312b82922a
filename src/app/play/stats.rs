//! The player's own figures, and the achievements that those have earned.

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
    // Sums.
    Pairs, Boards, Ice, Crates, Gifts, GomokuGames, ComputerWins, RenjuWins,
    // Records.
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
    /// By name, each with its day.
    pub(crate) achievements: BTreeMap<String, Date>,
    pub(crate) last_played: GameKind,
    /// When the Gomoku game began that was counted last. Undo lets a game end more than once.
    pub(crate) counted_game: String,
    /// The same for the last win against the computer.
    pub(crate) counted_win: String,
    /// From serious games against the computer.
    pub(crate) rating: Rating,
}

impl Document for Stats {
    const FILE: &str = "stats.ron";
    const VERSION: u32 = VERSION;
    const MERGE: Option<Merge<Self>> = Some(|before, mut ours, theirs| {
        for (figure, other) in theirs.figures {
            let own = ours.get(figure);
            let merged = match figure < Stat::LongestCombo {
                true => other.saturating_add(own.saturating_sub(before.get(figure))),
                false => other.max(own),
            };
            ours.figures.insert(figure, merged);
        }
        ours.rating = ours.rating.merged(theirs.rating);
        ours.beaten.extend(theirs.beaten);
        ours.achievements.extend(theirs.achievements);
        ours
    });
}

impl Stats {
    pub(crate) fn get(&self, figure: Stat) -> u32 {
        self.figures.get(&figure).copied().unwrap_or(0)
    }

    /// Whether they have yet to make this many matches, and no stored result says otherwise.
    pub(crate) fn is_new_to_tiles(&self, matches: u32) -> bool {
        self.get(Stat::Pairs) < matches
            && self.get(Stat::Boards) == 0
            && self.get(Stat::BestScore) == 0
    }
}

/// Changes the figures, and leaves them untouched where nothing changes.
#[derive(SystemParam, Deref, DerefMut)]
pub(crate) struct Tally<'w> {
    stats: ResMut<'w, Stats>,
}

impl Tally<'_> {
    pub(crate) fn count(&mut self, figure: Stat) {
        self.raise(figure, self.get(figure).saturating_add(1));
    }

    /// Takes note that a figure is at least `value`.
    pub(crate) fn raise(&mut self, figure: Stat, value: impl TryInto<u32>) {
        let value = value.try_into().unwrap_or(u32::MAX);
        if value > self.get(figure) {
            self.stats.figures.insert(figure, value);
        }
    }

    pub(crate) fn play(&mut self, game: GameKind) {
        if self.last_played != game {
            self.last_played = game;
        }
    }
}

#[test]
fn two_copies_add_up_their_sums_and_keep_the_higher_record() {
    let stats = |pairs, combo| Stats {
        figures: [(Stat::Pairs, pairs), (Stat::LongestCombo, combo)].into(),
        ..default()
    };
    let merged = Stats::MERGE.unwrap()(&stats(10, 3), stats(14, 5), stats(30, 4));
    assert_eq!(merged.figures, stats(34, 5).figures);
}
