//! The statistics that every way of playing Lianliankan adds to.

use lian_tiles::{Effect, Status};

use crate::{
    app::{
        play::stats::{Stat, StatsWriter},
        shell::prelude::*,
    },
    tiles::TileEvent,
};

pub(crate) const PAIRS: Stat = Stat::new("Pairs");
pub(crate) const BOARDS: Stat = Stat::new("Boards");
pub(crate) const ICE: Stat = Stat::new("Ice");
pub(crate) const CRATES: Stat = Stat::new("Crates");
pub(crate) const GIFTS: Stat = Stat::new("Gifts");
pub(crate) const LONGEST_COMBO: Stat = Stat::new("LongestCombo");

/// Counts something that has happened on the player's own board.
pub(crate) fn count_event(tally: &mut StatsWriter, event: &TileEvent) {
    match event {
        TileEvent::Matched(_, matched) => {
            tally.play(GameKind::Lianliankan);
            tally.count(PAIRS);
            tally.raise(LONGEST_COMBO, matched.combo);
        }
        TileEvent::Affected(Effect::Melted(_)) => tally.count(ICE),
        TileEvent::Affected(Effect::Broken(_)) => tally.count(CRATES),
        TileEvent::Affected(Effect::Unwrapped(_)) => tally.count(GIFTS),
        TileEvent::Ended(Status::Cleared) => tally.count(BOARDS),
        _ => {}
    }
}
