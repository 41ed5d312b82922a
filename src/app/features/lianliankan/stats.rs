//! The statistics and achievements of Lianliankan. `tally.rs` counts them.

use lian_content::Icon;

use crate::app::{
    play::{
        achievements::{Achievement, Emblem, StatGroup},
        stats::Stat,
        tiles::stats::{BOARDS, CRATES, GIFTS, ICE, LONGEST_COMBO, PAIRS},
    },
    shell::prelude::*,
};

pub(super) const BEST_SCORE: Stat = Stat::new("BestScore");
pub(super) const LARGEST_BOARD: Stat = Stat::new("LargestBoard");
pub(super) const CLASSIC_WON: Stat = Stat::new("ClassicWon");
pub(super) const ENDLESS_BOARD: Stat = Stat::new("EndlessBoard");
pub(super) const CHAPTERS: Stat = Stat::new("Chapters");
pub(super) const CAMPAIGNS: Stat = Stat::new("Campaigns");
pub(super) const DAILIES: Stat = Stat::new("Dailies");
pub(super) const LONGEST_STREAK: Stat = Stat::new("LongestStreak");

pub(super) const FULL_MONTHS: Stat = Stat::new("FullMonths");

pub(super) const GROUP: StatGroup = StatGroup {
    game: GameKind::Lianliankan,
    order: 0,
    shown: &[
        PAIRS,
        BOARDS,
        LONGEST_COMBO,
        BEST_SCORE,
        Stat::STARS,
        DAILIES,
        LONGEST_STREAK,
        ENDLESS_BOARD,
    ],
    achievements: &[
        Achievement::new("first-board", BOARDS, 1, Emblem::Tile),
        Achievement::new("boards-25", BOARDS, 25, Emblem::Tile),
        Achievement::new("boards-200", BOARDS, 200, Emblem::Tile),
        Achievement::new("pairs-1000", PAIRS, 1000, Emblem::Tile),
        Achievement::new("pairs-10000", PAIRS, 10_000, Emblem::Tile),
        Achievement::new("combo-10", LONGEST_COMBO, 10, Emblem::Icon(Icon::Spark)),
        Achievement::new("combo-25", LONGEST_COMBO, 25, Emblem::Icon(Icon::Spark)),
        Achievement::new("combo-50", LONGEST_COMBO, 50, Emblem::Icon(Icon::Spark)),
        Achievement::new("stars-30", Stat::STARS, 30, Emblem::Icon(Icon::Star)),
        Achievement::new("stars-144", Stat::STARS, 144, Emblem::Icon(Icon::Star)),
        Achievement::new("stars-288", Stat::STARS, 288, Emblem::Icon(Icon::Star)),
        Achievement::new("chapter", CHAPTERS, 1, Emblem::Traveller),
        Achievement::new("campaign-1", CAMPAIGNS, 1, Emblem::Traveller),
        Achievement::new("campaign-2", CAMPAIGNS, 2, Emblem::Traveller),
        Achievement::new("classic", CLASSIC_WON, 1, Emblem::Tile),
        Achievement::new("large-board", LARGEST_BOARD, 300, Emblem::Tile),
        Achievement::new("daily", DAILIES, 1, Emblem::Scene("daily")),
        Achievement::new("streak-7", LONGEST_STREAK, 7, Emblem::Scene("daily")),
        Achievement::new("streak-30", LONGEST_STREAK, 30, Emblem::Scene("daily")),
        Achievement::new("month", FULL_MONTHS, 1, Emblem::Scene("endings/trophy")),
        Achievement::new("endless-6", ENDLESS_BOARD, 6, Emblem::Scene("endless")),
        Achievement::new("endless-15", ENDLESS_BOARD, 15, Emblem::Scene("endless")),
        Achievement::new("ice", ICE, 100, Emblem::Special('i')),
        Achievement::new("crates", CRATES, 100, Emblem::Special('+')),
        Achievement::new("gifts", GIFTS, 25, Emblem::Special('g')),
    ],
};
