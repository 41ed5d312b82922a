//! Puzzles: the books, the progress through them, and solving one against the engine's defence.

mod attempt;
mod list;

use std::collections::BTreeSet;

pub(super) use attempt::view as attempt_view;
use bevy::prelude::*;
use lian_engine::Puzzle;
use lian_text::Version;
pub(super) use list::view as list_view;
use serde::{Deserialize, Serialize};

use super::store::{self, Document, Merge};

const VERSION: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((store::keep::<Progress>, attempt::plugin));
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Progress {
    version: Version<VERSION>,
    /// By their positions, so that they stay solved wherever a book moves them.
    solved: BTreeSet<String>,
    /// The stem of the book that was open last, and the page of it.
    book: String,
    page: usize,
}

impl Document for Progress {
    const FILE: &str = "puzzles.ron";
    const VERSION: u32 = VERSION;
    const MERGE: Option<Merge<Self>> = Some(|_, ours, theirs| Self { solved: &ours.solved | &theirs.solved, ..ours });
}

impl Progress {
    fn has_solved(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(puzzle.key())
    }
}
