//! The statistics and achievements of battles, at this computer and over the network alike.

use bevy::prelude::*;
use lian_tiles::battle::Bird;

use super::{Arena, BattleSystems, boards::RivalBoard};
use crate::{
    app::{
        play::{
            achievements::{Achievement, Emblem, StatGroup},
            stats::{Stat, Stats, StatsWriter},
            tiles::stats::count_event,
        },
        shell::prelude::*,
    },
    tiles::TileReport,
};

pub(super) const BATTLES: Stat = Stat::new("Battles");
const WINS: Stat = Stat::new("BattlesWon");
const CANCELS: Stat = Stat::new("AttacksCancelled");
const QUICKEST_BEATEN: Stat = Stat::new("QuickestBeaten");

const GROUP: StatGroup = StatGroup {
    game: GameKind::Lianliankan,
    order: 1,
    shown: &[BATTLES, WINS, CANCELS, QUICKEST_BEATEN],
    achievements: &[
        Achievement::new("battle-1", WINS, 1, Emblem::Scene("attacks/tiles")),
        Achievement::new("battle-25", WINS, 25, Emblem::Scene("attacks/frost")),
        Achievement::new("cancels", CANCELS, 20, Emblem::Scene("attacks/mirror")),
        Achievement::new("outfly-4", QUICKEST_BEATEN, 4, Emblem::Opponent),
        Achievement::new("outfly-8", QUICKEST_BEATEN, 8, Emblem::Opponent),
    ],
};

pub(super) fn plugin(app: &mut App) {
    GROUP.register(app);
    app.add_systems(Update, count_matches.in_set(BattleSystems::Listen));
}

/// The slowest bird that is quicker than all that the player has beaten, or else the quickest.
pub(crate) fn next_bird(stats: &Stats) -> Bird {
    let beaten = Bird::all().filter(|&bird| is_beaten(stats, bird)).last();
    beaten.map_or(Bird::FIRST, |bird| bird.next().unwrap_or(bird))
}

/// Whether the player has beaten this bird or a quicker one, with no handicap.
pub(crate) fn is_beaten(stats: &Stats, bird: Bird) -> bool {
    stats.get(QUICKEST_BEATEN) >= u32::from(u8::from(bird))
}

pub(super) fn is_first_battle(stats: &Stats) -> bool {
    stats.get(BATTLES) == 0
}

fn count_matches(
    arena: Res<Arena>,
    boards: Query<&RivalBoard>,
    mut reports: MessageReader<TileReport>,
    mut tally: StatsWriter,
) {
    let player = arena.player().map(|player| player.id);
    for report in reports.read() {
        if boards
            .get(report.board)
            .is_ok_and(|board| Some(board.id) == player)
        {
            count_event(&mut tally, &report.event);
        }
    }
}

pub(super) fn count_cancel(mut tally: StatsWriter) {
    tally.count(CANCELS);
}

pub(super) fn count_battle(arena: If<Res<Arena>>, mut tally: StatsWriter) {
    let Some(player) = arena.player() else { return };
    tally.count(BATTLES);
    if arena.battle.has_won(player.id) {
        tally.count(WINS);
    }
    if let Some(bird) = arena
        .beaten_bird()
        .filter(|_| player.seat.handicap == default())
    {
        tally.raise(QUICKEST_BEATEN, u8::from(bird));
    }
}

impl Arena {
    /// The quickest of the birds that the player has just beaten, by finishing first.
    pub(crate) fn beaten_bird(&self) -> Option<Bird> {
        let winner = self
            .battle
            .winner()
            .filter(|winner| self.player() == Some(winner))?;
        self.battle
            .opponents(winner)
            .filter_map(|rival| rival.seat.bird)
            .max()
    }
}
