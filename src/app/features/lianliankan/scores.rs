//! The stored high scores.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use jiff::{Zoned, civil::Date};
use lian_content::{Library, ModId};
use lian_text::Version;
use lian_tiles::Status;
use serde::{Deserialize, Serialize};

use super::run::{Mode, Run};
use crate::app::{
    platform::store::{self, Document, Merge},
    play::tiles::{Difficulty, messages::ModGotId},
};

const VERSION: u32 = 3;
const PLACES: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::load_and_save::<Scores>)
        .add_systems(Update, move_tables_to_mod_id);
}

/// The leaderboard's tables, each sorted with the best entry first.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Scores {
    version: Version<VERSION>,
    /// Runs through the three classic levels.
    pub(super) classic: Vec<Entry>,
    pub(super) endless: Vec<Entry>,
    /// The tables of other levels. A key is the level's English name, with its mod's ID if the mod
    /// has one.
    pub(super) levels: BTreeMap<String, Vec<Entry>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) score: u32,
    /// The level where the run ended.
    pub(super) reached: Difficulty,
    pub(super) cleared: bool,
    /// The number of the board where an endless run ended, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) board: Option<u32>,
    pub(super) date: Date,
}

impl Document for Scores {
    const FILE: &str = "scores.ron";
    const VERSION: u32 = VERSION;
    const MERGE: Option<Merge<Self>> = Some(|before, mut ours, mut theirs| {
        merge_changes(&mut theirs.classic, &before.classic, ours.classic);
        merge_changes(&mut theirs.endless, &before.endless, ours.endless);
        for name in before.levels.keys() {
            ours.levels.entry(name.clone()).or_default();
        }
        for (name, table) in ours.levels {
            let before = before.levels.get(&name).map_or(&[][..], Vec::as_slice);
            merge_changes(theirs.levels.entry(name).or_default(), before, table);
        }
        theirs.levels.retain(|_, table| !table.is_empty());
        theirs
    });
}

/// When a mod gets an ID, moves the tables of its levels to keys with that ID. A table stays if a
/// level without a mod ID has the same name, and so still uses the table.
fn move_tables_to_mod_id(
    mut messages: MessageReader<ModGotId>,
    library: Res<Library>,
    mut scores: ResMut<Scores>,
) {
    for ModGotId(id) in messages.read() {
        let names_with = |id: Option<&ModId>| {
            let levels = library
                .levels
                .keyed()
                .filter(|(key, _)| library.mod_id_of(key) == id);
            BTreeSet::from_iter(levels.map(|(_, level)| level.name().get("en")))
        };
        for name in names_with(Some(id)).difference(&names_with(None)) {
            for entry in scores.levels.remove(*name).unwrap_or_default() {
                enter(scores.levels.entry(id.key(name)).or_default(), entry);
            }
        }
    }
}

/// Applies to `table` the changes from `before` to `after`: adds the new entries and removes the
/// missing ones. A renamed entry counts as one removed and one added.
fn merge_changes(table: &mut Vec<Entry>, before: &[Entry], mut after: Vec<Entry>) {
    let take = |entries: &mut Vec<Entry>, entry| {
        entries
            .iter()
            .position(|other| other == entry)
            .map(|at| entries.remove(at))
    };
    for entry in before {
        take(&mut after, entry).or_else(|| take(table, entry));
    }
    after.into_iter().for_each(|entry| _ = enter(table, entry));
}

/// Inserts an entry and returns its rank, or `None` if the score is too low. Of two equal scores,
/// the earlier stays ahead.
fn enter(table: &mut Vec<Entry>, entry: Entry) -> Option<usize> {
    let rank = table
        .iter()
        .take_while(|other| other.score >= entry.score)
        .count();
    table.insert(rank, entry);
    table.truncate(PLACES);
    (rank < PLACES).then_some(rank)
}

impl Entry {
    fn today(name: String, run: &Run) -> Self {
        Self {
            name,
            score: run.game.score(),
            reached: run.difficulty,
            cleared: run.game.status() == Status::Cleared && run.difficulty.next().is_none(),
            board: (run.mode == Mode::Endless).then(|| run.boards_cleared.saturating_add(1)),
            date: Zoned::now().date(),
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Table<'a> {
    Classic,
    Endless,
    Level(Option<ModId>, &'a str),
}

impl<'a> Table<'a> {
    pub(super) fn of(run: &'a Run) -> Self {
        match (run.mode, run.difficulty) {
            (Mode::Endless, _) => Self::Endless,
            (_, Difficulty::Custom) => Self::Level(run.mod_id.clone(), run.level.name().get("en")),
            _ => Self::Classic,
        }
    }
}

impl Scores {
    pub(super) fn tables(&self) -> impl Iterator<Item = (Table<'_>, &Vec<Entry>)> {
        let levels = self.levels.iter().map(|(key, entries)| {
            let (id, name) = ModId::split_key(key);
            (Table::Level(id, name), entries)
        });
        [
            (Table::Classic, &self.classic),
            (Table::Endless, &self.endless),
        ]
        .into_iter()
        .chain(levels)
    }

    pub(super) fn best(&self, run: &Run) -> Option<u32> {
        let (_, entries) = self.tables().find(|(table, _)| *table == Table::of(run))?;
        entries.first().map(|entry| entry.score)
    }

    /// Enters a run that has ended or is being replaced, if its mode is ranked. Returns the run's
    /// rank.
    pub(super) fn rank(&mut self, run: &Run, name: &str) -> Option<usize> {
        let entry = Entry::today(name.trim().to_owned(), run);
        run.mode.is_ranked().then(|| self.insert(run, entry))?
    }

    /// Adds an entry unless its score is zero, and returns its rank.
    fn insert(&mut self, run: &Run, entry: Entry) -> Option<usize> {
        (entry.score > 0).then(|| enter(self.table_mut(run), entry))?
    }

    pub(super) fn rename(&mut self, run: &Run, rank: usize, name: &str) {
        if let Some(entry) = self.table_mut(run).get_mut(rank) {
            name.clone_into(&mut entry.name);
        }
    }

    fn table_mut(&mut self, run: &Run) -> &mut Vec<Entry> {
        match Table::of(run) {
            Table::Classic => &mut self.classic,
            Table::Endless => &mut self.endless,
            Table::Level(id, name) => {
                let key = id.map_or(name.to_owned(), |id| id.key(name));
                self.levels.entry(key).or_default()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lian_content::Content;

    #[test]
    fn the_ten_best_scores_are_kept_in_order() {
        let run = Run::of(&Content::default(), "beginner".as_ref(), None).unwrap();
        let mut scores = Scores::default();
        let mut enter = |score| {
            scores.insert(
                &run,
                Entry::today(String::new(), &run.clone().carrying(score)),
            )
        };
        assert_eq!(
            [0, 50, 70, 50].map(&mut enter),
            [None, Some(0), Some(0), Some(2)]
        );
        assert_eq!([90; 7].map(&mut enter).last(), Some(&Some(6)));
        assert_eq!([50, 60].map(&mut enter), [None, Some(8)]);
        assert_eq!(
            scores
                .classic
                .iter()
                .map(|entry| entry.score)
                .collect::<Vec<_>>(),
            [90, 90, 90, 90, 90, 90, 90, 70, 60, 50]
        );
    }
}
