//! The statistics and achievements of Gomoku over the network. Battles have their own.

use lian_gomoku::Color;

use crate::app::{
    play::{
        achievements::{Achievement, Emblem, StatGroup},
        stats::Stat,
    },
    shell::prelude::*,
};

pub(super) const NETWORK_WINS: Stat = Stat::new("NetworkWins");

pub(super) const GROUP: StatGroup = StatGroup {
    game: GameKind::Gomoku,
    order: 2,
    shown: &[],
    achievements: &[Achievement::new(
        "network-win",
        NETWORK_WINS,
        1,
        Emblem::Stone(Color::White),
    )],
};
