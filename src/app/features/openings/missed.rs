//! The positions in which the player has missed the book's move, until they find it.

use bevy::prelude::*;
use lian_gomoku::Point;
use lian_text::Version;
use serde::{Deserialize, Serialize};

use crate::app::platform::store::{Document, Merge};

const VERSION: u32 = 1;

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Missed {
    version: Version<VERSION>,
    /// The moves that lead to each position. The one that has waited longest comes first.
    positions: Vec<Vec<Point>>,
}

impl Document for Missed {
    const FILE: &str = "openings.ron";
    const VERSION: u32 = VERSION;
    const IS_PERSONAL: bool = true;
    const MERGE: Option<Merge<Self>> = Some(|before, mut ours, theirs| {
        ours.positions
            .retain(|it| theirs.positions.contains(it) || !before.positions.contains(it));
        let new = theirs
            .positions
            .into_iter()
            .filter(|it| !before.positions.contains(it));
        new.for_each(|moves| ours.add(moves));
        ours
    });
}

impl Missed {
    pub(super) fn count(&self) -> usize {
        self.positions.len()
    }

    /// The position whose turn it is, which then goes to the back. Those that are not usable are dropped.
    pub(super) fn take_turn(&mut self, is_usable: impl Fn(&[Point]) -> bool) -> Option<Vec<Point>> {
        self.positions.retain(|moves| is_usable(moves));
        let moves = self.positions.first()?.clone();
        self.positions.rotate_left(1);
        Some(moves)
    }

    /// Whether a missed position lies on a line that begins with these moves.
    pub(super) fn lies_after(&self, moves: &[Point]) -> bool {
        self.positions
            .iter()
            .any(|position| position.starts_with(moves))
    }

    pub(super) fn add(&mut self, moves: Vec<Point>) {
        self.remove(&moves);
        self.positions.push(moves);
    }

    pub(super) fn remove(&mut self, moves: &[Point]) {
        self.positions.retain(|position| position != moves);
    }
}
