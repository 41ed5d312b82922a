//! The stored high scores.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use jiff::{Zoned, civil::Date};
use lian_content::{Library, ModId};
use lian_text::Version;
use lian_tiles::Status;
use serde::{Deserialize, Serialize};

use crate::app::{
    platform::store::{self, Document, Merge},
    play::tiles::{Difficulty, Mode, Run, messages::ModGotId},
};

const VERSION: u32 = 3;
const PLACES: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::keep::<Scores>)
        .add_systems(Update, adopt_tables);
}

/// Each table holds its best entries first.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Scores {
    version: Version<VERSION>,
    /// Runs through the three levels.
    pub(super) classic: Vec<Entry>,
    pub(super) endless: Vec<Entry>,
    /// Other levels, each under its English name, with the ID of its mod if that has one.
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
    /// The board where an endless run ended, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) board: Option<u32>,
    pub(super) date: Date,
}

impl Document for Scores {
    const FILE: &str = "scores.ron";
    const VERSION: u32 = VERSION;
    const MERGE: Option<Merge<Self>> = Some(|before, mut ours, mut theirs| {
        revise(&mut theirs.classic, &before.classic, ours.classic);
        revise(&mut theirs.endless, &before.endless, ours.endless);
        for name in before.levels.keys() {
            ours.levels.entry(name.clone()).or_default();
        }
        for (name, table) in ours.levels {
            let before = before.levels.get(&name).map_or(&[][..], Vec::as_slice);
            revise(theirs.levels.entry(name).or_default(), before, table);
        }
        theirs.levels.retain(|_, table| !table.is_empty());
        theirs
    });
}

/// Moves the tables of a mod's levels to its new ID, but not one that a level with no ID still shares.
fn adopt_tables(
    mut news: MessageReader<ModGotId>,
    library: Res<Library>,
    mut scores: ResMut<Scores>,
) {
    for ModGotId(id) in news.read() {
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

/// Adds the entries that `after` has gained since `before`, and drops those that it has lost, as by a new name.
fn revise(table: &mut Vec<Entry>, before: &[Entry], mut after: Vec<Entry>) {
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

/// Gives the entry's place. Of equal scores the earlier stays ahead.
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

    /// Enters a run that has ended or is being replaced, if it is of a kind that is ranked, and gives its place.
    pub(super) fn rank(&mut self, run: &Run, name: &str) -> Option<usize> {
        let entry = Entry::today(name.trim().to_owned(), run);
        run.mode.is_ranked().then(|| self.insert(run, entry))?
    }

    /// Adds an entry, and gives its place.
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
    fn the_ten_best_are_kept_in_order() {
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
