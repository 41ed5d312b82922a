//! The list of achievements. The player earns each when a statistic reaches a goal.

use bevy::prelude::*;
use lian_content::{
    Icon, Theme, TileSet,
    art::{dot, gomoku::stone, tiles::tile},
    graphic::{Graphic, Inset},
    palette,
};

use crate::app::{
    play::{
        computer::portrait::{Mood, portrait},
        help_pictures,
        stats::Stat::{self, *},
    },
    shell::prelude::*,
};

/// An achievement's name, the statistic that it measures, and its goal. The name is stored in the
/// player's files.
#[derive(Clone, Copy)]
pub(super) struct Achievement(pub(super) &'static str, pub(super) Stat, pub(super) u32);

pub(super) const ALL: &[Achievement] = &[
    Achievement("first-board", Boards, 1),
    Achievement("boards-25", Boards, 25),
    Achievement("boards-200", Boards, 200),
    Achievement("pairs-1000", Pairs, 1000),
    Achievement("pairs-10000", Pairs, 10_000),
    Achievement("combo-10", LongestCombo, 10),
    Achievement("combo-25", LongestCombo, 25),
    Achievement("combo-50", LongestCombo, 50),
    Achievement("stars-30", Stars, 30),
    Achievement("stars-144", Stars, 144),
    Achievement("stars-288", Stars, 288),
    Achievement("chapter", Chapters, 1),
    Achievement("campaign-1", Campaigns, 1),
    Achievement("campaign-2", Campaigns, 2),
    Achievement("classic", ClassicWon, 1),
    Achievement("large-board", LargestBoard, 300),
    Achievement("daily", Dailies, 1),
    Achievement("streak-7", LongestStreak, 7),
    Achievement("streak-30", LongestStreak, 30),
    Achievement("endless-6", EndlessBoard, 6),
    Achievement("endless-15", EndlessBoard, 15),
    Achievement("ice", Ice, 100),
    Achievement("crates", Crates, 100),
    Achievement("gifts", Gifts, 25),
    Achievement("gomoku-1", GomokuGames, 1),
    Achievement("gomoku-50", GomokuGames, 50),
    Achievement("renju", RenjuWins, 1),
    Achievement("beat-1", StrongestBeaten, 1),
    Achievement("beat-4", StrongestBeaten, 4),
    Achievement("beat-8", StrongestBeaten, 8),
    Achievement("puzzles-10", Puzzles, 10),
    Achievement("puzzles-100", Puzzles, 100),
];

impl Achievement {
    pub(super) fn title(self, locale: &Locale) -> String {
        t!(locale, &format!("achievement-{}", self.0))
    }

    pub(super) fn task(self, locale: &Locale) -> String {
        t!(
            locale,
            &format!("goal-{:?}", self.1).to_lowercase(),
            goal = self.2
        )
    }

    pub(super) fn medal(self, theme: &Theme, is_earned: bool) -> View {
        let fitted = |graphic: Graphic| graphic.scaled(Vec2::splat(64.0 / graphic.size.y));
        let drawn = |name| {
            Inset::new(&illustration(name), Vec2::splat(84.0))
                .covering(42.0)
                .into()
        };
        let special = |mark| fitted(help_pictures::special(mark, &TileSet::default(), theme));
        let emblem = match self.1 {
            Ice => special('i'),
            Crates => special('+'),
            Gifts => special('g'),
            Stars => theme.icon(Icon::Star, 66.0, palette::GOLD).into(),
            LongestCombo => theme.icon(Icon::Spark, 66.0, palette::GOLD).into(),
            Chapters | Campaigns => {
                Inset::new(&illustration("traveller"), Vec2::splat(70.0)).into()
            }
            Dailies | LongestStreak => drawn("daily"),
            EndlessBoard => drawn("endless"),
            StrongestBeaten => portrait(
                u8::try_from(self.2)
                    .ok()
                    .and_then(|level| level.try_into().ok())
                    .unwrap_or_default(),
                Mood::Calm,
                84.0,
            )
            .covering(42.0)
            .into(),
            GomokuGames | RenjuWins => fitted(stone(lian_gomoku::Color::Black, theme)),
            Puzzles => fitted(stone(lian_gomoku::Color::White, theme)),
            _ => fitted(tile(
                &TileSet::default(),
                lian_tiles::Face::from_index(self.2.ilog2() as u16),
                0,
                theme,
            )),
        };
        let (rim, ground) = match is_earned {
            true => (palette::GOLD, palette::JADE),
            false => (Srgba::gray(0.65), Srgba::gray(0.8)),
        };
        let mut medal = dot(50.0, rim) + dot(42.0, ground) + emblem;
        medal.extend((!is_earned).then(|| dot(42.0, ground.with_alpha(0.62))));
        picture(medal, 52.0)
    }
}
