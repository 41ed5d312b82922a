//! The stored high scores.

use std::collections::BTreeMap;

use bevy::prelude::*;
use jiff::{Zoned, civil::Date};
use lian_text::Version;
use lian_tiles::{Game, Status};
use serde::{Deserialize, Serialize};

use crate::app::{
    platform::store::{self, Document, Merge},
    play::tiles::{Difficulty, Run},
};

const VERSION: u32 = 1;
const PLACES: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::keep::<Scores>);
}

/// Each table holds its best entries first.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Scores {
    version: Version<VERSION>,
    /// Runs through the three levels.
    pub(super) classic: Vec<Entry>,
    /// Other levels, each under its English name.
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
    pub(super) date: Date,
}

impl Document for Scores {
    const FILE: &str = "scores.ron";
    const VERSION: u32 = VERSION;
    const MERGE: Option<Merge<Self>> = Some(|before, ours, mut theirs| {
        revise(&mut theirs.classic, &before.classic, ours.classic);
        for (name, table) in ours.levels {
            let before = before.levels.get(&name).map_or(&[][..], Vec::as_slice);
            revise(theirs.levels.entry(name).or_default(), before, table);
        }
        theirs
    });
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
    pub(super) fn today(name: String, reached: Difficulty, game: &Game) -> Self {
        Self {
            name,
            score: game.score(),
            reached,
            cleared: game.status() == Status::Cleared && reached.next().is_none(),
            date: Zoned::now().date(),
        }
    }
}

/// The name of a run's table, unless it is the classic one.
pub(super) fn table_name(run: &Run) -> Option<&str> {
    (run.difficulty == Difficulty::Custom).then(|| run.level.name().get("en"))
}

impl Scores {
    pub(super) fn best(&self, run: &Run) -> Option<u32> {
        let table = table_name(run).map_or(Some(&self.classic), |name| self.levels.get(name))?;
        table.first().map(|entry| entry.score)
    }

    /// Enters a run that has ended or is being replaced, if it is of a kind that is ranked, and gives its place.
    pub(super) fn rank(&mut self, run: &Run, name: &str) -> Option<usize> {
        let entry = Entry::today(name.trim().to_owned(), run.difficulty, &run.game);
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
        match table_name(run) {
            Some(name) => self.levels.entry(name.to_owned()).or_default(),
            None => &mut self.classic,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;

    #[test]
    fn the_ten_best_are_kept_in_order() {
        let run = Run::of(&Content::default(), "beginner".as_ref(), None).unwrap();
        let mut scores = Scores::default();
        let mut enter = |score| {
            scores.insert(
                &run,
                Entry::today(
                    String::new(),
                    run.difficulty,
                    &run.game.clone().with_score(score),
                ),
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
