//! The bar above the board: the level, the time, the score and the hearts.

use bevy::prelude::*;
use lian_content::{Hue, Icon, Theme};
use lian_tiles::{Game, Shift, Status};

use super::{
    deal::LevelNumber,
    pause::Pause,
    run::{Mode, Run},
};
use crate::{
    app::{
        play::{
            icons::{pause_icon, shift_arrows, sized_icon},
            tiles::{Difficulty, progress::time_for_star},
        },
        shell::prelude::*,
    },
    board::{clock_face, whole_seconds},
    tiles::TileBoard,
};

const HEIGHT: f32 = 54.0;
const TRACK_HEIGHT: f32 = 14.0;
/// More lives than this are shown as a number.
const MOST_HEARTS: u32 = 5;
/// In how many of the last seconds the digits beat.
const LAST_SECONDS: u64 = 10;

pub(super) fn view(
    (locale, theme): (&Locale, &Theme),
    run: &Run,
    board: &TileBoard,
    number: &LevelNumber,
    are_results_shown: bool,
) -> View {
    let game = board.game();
    let pause = button_with([pause_icon(theme)])
        .keys(&["P", "Esc"])
        .on(Pause::Paused.enter())
        .named(&t!(locale, "pause"));
    let time = time(locale, theme, run, board);
    let mut facts = stage(locale, run, number);
    if time.is_some() {
        facts += " · ";
        facts += &t!(locale, "pairs-remaining", count = game.grid().pairs());
    }
    let level = column(0.0)
        .clipped()
        .with(|node| (node.min_width, node.max_width) = (px(170), px(210)))
        .children([
            text(Type::Small, facts).unbroken(),
            text(Type::Heading, run.title(locale)).unbroken(),
        ]);
    let shift = (game.shift() != Shift::None).then(|| {
        shift_arrows(theme, game.shift()).described(variant(locale, "shift", game.shift()))
    });
    let progress = time.unwrap_or_else(|| pairs(locale, run, game));
    card(0.0)
        .height(HEIGHT)
        .with(|node| {
            (node.flex_direction, node.align_items) = (FlexDirection::Row, AlignItems::Center);
            (node.column_gap, node.flex_shrink) = (px(L), 0.0);
            node.padding = UiRect::new(px(S), px(L), px(0), px(0));
        })
        .children([pause, level])
        .child(shift)
        .children([
            progress.grow(),
            score(locale, game, are_results_shown),
            hearts(theme, run, game),
        ])
}

/// Such as "Level 7" or "Daily".
pub(super) fn stage(locale: &Locale, run: &Run, number: &LevelNumber) -> String {
    let place = Difficulty::CLASSIC
        .iter()
        .position(|&other| other == run.difficulty);
    match (place, number.0, run.mode) {
        (Some(index), ..) => t!(
            locale,
            "level-of",
            number = index + 1,
            count = Difficulty::CLASSIC.len()
        ),
        (_, Some(number), _) => t!(locale, "level-number", number = number),
        (.., Mode::Daily(_)) => t!(locale, "daily"),
        (.., Mode::Relaxed) => t!(locale, "clock-none"),
        (.., Mode::Endless) => t!(locale, "endless"),
        _ => t!(locale, "custom"),
    }
}

fn track(share: f32, hue: Hue) -> View {
    let bar = |hue| {
        let bar = row(0.0).height(TRACK_HEIGHT).skin(Skin::Fill(hue));
        bar.with(|node| node.border_radius = BorderRadius::MAX)
    };
    let fill = bar(hue).with(|node| node.width = percent(100.0 * share.min(1.0)));
    bar(Hue::PaperDeep).grow().child(fill)
}

/// The time left, with a star where the time for the third star ends. While an item has stopped the
/// clock, a label on the bar counts down the stop.
fn time(locale: &Locale, theme: &Theme, run: &Run, board: &TileBoard) -> Option<View> {
    let game = board.game();
    let (left, limit) = game.time_left().zip(game.time_limit())?;
    let stop = game
        .stop_left()
        .filter(|_| game.status() == Status::Playing);
    let (hue, warning) = match board.is_low_on_time() {
        _ if stop.is_some() => (Hue::InkSoft, ""),
        true => (Hue::Vermilion, "! "),
        false => (Hue::Jade, ""),
    };
    let star = run.mode.has_stars().then(|| {
        const SIDE: f32 = 30.0;
        let mark = time_for_star(limit);
        let fill = if left >= mark { Hue::Gold } else { Hue::Card };
        let outline = sized_icon(Icon::HollowStar, theme, Hue::InkSoft, SIDE).at(Vec2::ZERO);
        let star = sized_icon(Icon::Star, theme, fill, SIDE).child(outline);
        star.at(Vec2::Y * (TRACK_HEIGHT - SIDE) / 2.0).with(|node| {
            (node.left, node.margin.left) = (
                percent(100.0 * mark.div_duration_f32(limit)),
                px(-SIDE / 2.0),
            )
        })
    });
    let seconds = whole_seconds(left);
    let digits = text(Type::Figure, format!("{warning}{}", clock_face(left)))
        .unbroken()
        .ink(hue);
    let digits = match board.is_low_on_time() && seconds <= LAST_SECONDS {
        true => digits.keyed(seconds.to_string()).moving(Motion::Pop),
        false => digits,
    };
    let share = seconds as f32 / limit.as_secs_f32();
    let stop = stop.map(|stop| stop_label(locale, theme, whole_seconds(stop)));
    Some(row(S).children([track(share, hue).child(star).child(stop), digits]))
}

fn stop_label(locale: &Locale, theme: &Theme, seconds: u64) -> View {
    const LABEL_HEIGHT: f32 = 28.0;
    let words = t!(locale, "clock-stopped-for", seconds = seconds);
    row(XS)
        .height(LABEL_HEIGHT)
        .skin(Skin::Fill(Hue::Highlight))
        .at(Vec2::Y * (TRACK_HEIGHT - LABEL_HEIGHT) / 2.0)
        .with(|node| {
            (node.left, node.right) = (Val::Auto, px(0));
            (node.padding, node.border_radius) = (px(S).horizontal(), BorderRadius::MAX);
        })
        .child(sized_icon(Icon::Clock, theme, Hue::Jade, 22.0))
        .child(text(Type::Body, words).unbroken())
}

/// With no clock, the bar fills as the board is cleared.
fn pairs(locale: &Locale, run: &Run, game: &Game) -> View {
    let layout = run.level.draft().layout.iter().flat_map(|row| row.chars());
    let tiles = layout
        .filter(|&symbol| symbol == '*' || symbol.is_alphabetic())
        .count();
    let left = game.grid().pairs();
    row(S).children([
        track(1.0 - (2 * left) as f32 / tiles.max(1) as f32, Hue::Jade),
        text(Type::Body, t!(locale, "pairs-remaining", count = left)).unbroken(),
    ])
}

/// The score leaves out the time bonus until the results card, which explains the bonus, appears.
fn score(locale: &Locale, game: &Game, are_results_shown: bool) -> View {
    let withheld = match game.status() == Status::Cleared && !are_results_shown {
        true => game.time_bonus(),
        false => 0,
    };
    let score = game.score().saturating_sub(withheld);
    row(S)
        .with(|node| node.min_width = px(112))
        .child(text(Type::Small, t!(locale, "score")).unbroken())
        .child(counter(Type::Figure, "", score, score))
}

/// A heart for each life, and an outline for each life that has been lost.
fn hearts(theme: &Theme, run: &Run, game: &Game) -> View {
    let (lives, at_start) = (game.lives(), run.level.draft().lives);
    let heart = |index| match index < lives {
        true => sized_icon(Icon::Heart, theme, Hue::Vermilion, 26.0).described("♥"),
        false => sized_icon(Icon::HollowHeart, theme, Hue::Vermilion, 26.0)
            .described("♡")
            .keyed("lost")
            .moving(Motion::Pop),
    };
    match lives.max(at_start) {
        all @ ..=MOST_HEARTS => row(2.0).children((0..all).map(heart)),
        _ => row(XS).children([heart(0), text(Type::Heading, supply(lives)).unbroken()]),
    }
}

/// So many lives or items cannot be used up.
pub(super) const ENDLESS_SUPPLY: u32 = 1_000_000;

/// The number of lives or items, or ∞.
pub(super) fn supply(count: u32) -> String {
    match count > ENDLESS_SUPPLY / 2 {
        true => "∞".into(),
        false => count.to_string(),
    }
}
