//! The statistics and achievements of local Gomoku. `victory.rs` counts them.

use lian_gomoku::Color;

use crate::app::{
    play::{
        achievements::{Achievement, Emblem, StatGroup},
        stats::Stat,
    },
    shell::prelude::*,
};

pub(super) const COMPUTER_WINS: Stat = Stat::new("ComputerWins");
pub(super) const RENJU_WINS: Stat = Stat::new("RenjuWins");
pub(super) const STRONGEST_BEATEN: Stat = Stat::new("StrongestBeaten");

pub(super) const GROUP: StatGroup = StatGroup {
    game: GameKind::Gomoku,
    order: 0,
    shown: &[Stat::GOMOKU_GAMES, COMPUTER_WINS, STRONGEST_BEATEN],
    achievements: &[
        Achievement::new(
            "gomoku-1",
            Stat::GOMOKU_GAMES,
            1,
            Emblem::Stone(Color::Black),
        ),
        Achievement::new(
            "gomoku-50",
            Stat::GOMOKU_GAMES,
            50,
            Emblem::Stone(Color::Black),
        ),
        Achievement::new("renju", RENJU_WINS, 1, Emblem::Stone(Color::Black)),
        Achievement::new("beat-1", STRONGEST_BEATEN, 1, Emblem::Opponent),
        Achievement::new("beat-4", STRONGEST_BEATEN, 4, Emblem::Opponent),
        Achievement::new("beat-8", STRONGEST_BEATEN, 8, Emblem::Opponent),
    ],
};
