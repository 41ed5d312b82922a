//! The three stars of a level, each with what earns it.

use bevy::prelude::*;
use lian_content::{Hue, Icon, Theme};
use lian_tiles::Game;

use super::run::Run;
use crate::{
    app::{
        play::{
            icons::sized_icon,
            tiles::progress::{stars, time_for_star},
        },
        shell::prelude::*,
    },
    board::clock_face,
};

/// The stars that can still be earned, on the opening card.
pub(super) fn before(locale: &Locale, theme: &Theme, run: &Run, game: &Game) -> View {
    let star = |is_open| match is_open {
        true => (sized_icon(Icon::Star, theme, Hue::Gold, 52.0), Hue::Ink),
        false => (
            sized_icon(Icon::HollowStar, theme, Hue::Edge, 52.0),
            Hue::InkSoft,
        ),
    };
    captioned(locale, run, game, stars(&run.level, game).map(star))
}

/// The stars on the results card. Each pops up when it becomes `shown`.
pub(super) fn after(
    locale: &Locale,
    theme: &Theme,
    run: &Run,
    game: &Game,
    shown: [bool; 3],
) -> View {
    const SIDE: f32 = 72.0;
    let star = |is_shown| match is_shown {
        true => {
            let star = sized_icon(Icon::Star, theme, Hue::Gold, SIDE).described("★");
            (star.keyed("earned").moving(Motion::Pop), Hue::Ink)
        }
        false => (
            sized_icon(Icon::HollowStar, theme, Hue::Edge, SIDE).described("☆"),
            Hue::InkSoft,
        ),
    };
    captioned(locale, run, game, shown.map(star))
}

fn captioned(locale: &Locale, run: &Run, game: &Game, stars: [(View, Hue); 3]) -> View {
    let third = match (game.time_limit(), run.level.time_limit()) {
        (Some(limit), _) => t!(
            locale,
            "star-quick",
            time = clock_face(time_for_star(limit))
        ),
        (None, Some(_)) => t!(locale, "star-no-life"),
        (None, None) => t!(locale, "star-untimed"),
    };
    let goals = [
        t!(locale, "star-cleared"),
        t!(locale, "star-unaided"),
        third,
    ];
    let entry = |((star, ink), goal): ((View, Hue), String)| {
        column(0.0)
            .with(|node| node.align_items = AlignItems::Center)
            .children([star, text(Type::Body, goal).ink(ink).centred()])
    };
    equal_row(S, stars.into_iter().zip(goals).map(entry))
}
