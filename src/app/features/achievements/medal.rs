//! The words and the medal of an achievement.

use bevy::prelude::*;
use lian_content::{
    Theme, TileSet,
    art::{dot, gomoku::stone, tiles::tile},
    graphic::{Graphic, Inset},
    palette,
};

use crate::app::{
    play::{
        achievements::{Achievement, Emblem},
        computer::portrait::{Mood, portrait},
        help_pictures,
    },
    shell::{language::variant_key, prelude::*},
};

impl Achievement {
    pub(super) fn title(&self, locale: &Locale) -> String {
        t!(locale, &format!("achievement-{}", self.name))
    }

    pub(super) fn task(&self, locale: &Locale) -> String {
        t!(
            locale,
            &variant_key("goal", self.stat.name()),
            goal = self.goal
        )
    }

    pub(super) fn medal(&self, theme: &Theme, is_earned: bool) -> View {
        let fitted = |graphic: Graphic| graphic.scaled(Vec2::splat(64.0 / graphic.size.y));
        let emblem = match self.emblem {
            Emblem::Special(mark) => {
                fitted(help_pictures::special(mark, &TileSet::default(), theme))
            }
            Emblem::Icon(icon) => theme.icon(icon, 66.0, palette::GOLD).into(),
            Emblem::Traveller => Inset::new(&illustration("traveller"), Vec2::splat(70.0)).into(),
            Emblem::Scene(name) => Inset::new(&illustration(name), Vec2::splat(84.0))
                .covering(42.0)
                .into(),
            Emblem::Opponent => portrait(
                u8::try_from(self.goal)
                    .ok()
                    .and_then(|level| level.try_into().ok())
                    .unwrap_or_default(),
                Mood::Calm,
                84.0,
            )
            .covering(42.0)
            .into(),
            Emblem::Stone(color) => fitted(stone(color, theme)),
            Emblem::Tile => fitted(tile(
                &TileSet::default(),
                lian_tiles::Face::from_index(self.goal.ilog2() as u16),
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
