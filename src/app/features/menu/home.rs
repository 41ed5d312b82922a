//! The home screen: the logo, a card for each game, and the entries that other features register.

use bevy::prelude::*;
use lian_content::{Hue, Theme, graphic::Graphic};
use lian_gomoku::Rule;
use lian_ui::Fonts;

use super::{GOMOKU_PAGE, TILES_PAGE};
use crate::app::{
    play::{
        help_pictures::{gomoku_board, tray},
        stats::Stats,
    },
    shell::{mods::ChosenTileSet, prelude::*, registry::Entries},
};

const WIDTH: f32 = 820.0;
const UPRIGHT_WIDTH: f32 = 620.0;
const BANNER_WIDTH: f32 = 366.0;
const TILES: &str = "cAdeb. g....f bec.Ac";
const STONES: &str = "......... ...o.o... ..oxo.... .oxxxxx.. ....o.x.. .........";

pub(super) fn view(
    (locale, fonts, canvas): (Res<Locale>, Res<Fonts>, Res<Canvas>),
    (theme, faces): (Res<Theme>, Res<ChosenTileSet>),
    stats: Res<Stats>,
    entries: Res<Entries<MenuEntry>>,
) -> View {
    let unfinished = [stats.last_played, GameKind::Lianliankan, GameKind::Gomoku]
        .into_iter()
        .flat_map(|game| entries.matching(|entry| entry.section == MenuSection::Continue(game)))
        .find(|button| !button.is_hidden());
    let tiles = game_card(
        &locale,
        "tiles",
        &["L"],
        tray(TILES, &faces.0, &theme).graphic,
    );
    let gomoku = game_card(
        &locale,
        "gomoku",
        &["G"],
        gomoku_board(STONES, Rule::Freestyle, &theme).graphic,
    );
    let games = [tiles.on(TILES_PAGE.open()), gomoku.on(GOMOKU_PAGE.open())];
    let (games, width) = match canvas.is_upright() && canvas.y > 1100.0 {
        true => (column(L).children(games), UPRIGHT_WIDTH),
        false => (equal_row(L, games), WIDTH),
    };
    let in_row =
        |row: u8| entries.matching(|entry| entry.section == MenuSection::Home && entry.row == row);
    let large = in_row(0).into_iter().map(|button| button.height(46.0));
    let hotkeys = entries.matching(|entry| entry.section == MenuSection::More);
    let logo = card(0.0)
        .padding(S)
        .with(|node| node.padding.right = px(L))
        .child(logo(&locale, &fonts));
    let menu = column(M)
        .width(width)
        .child(row(0.0).centred().child(logo))
        .child(unfinished)
        .children([
            games,
            equal_row(L, large),
            row(S).centred().children(in_row(1)),
        ])
        .children(hotkeys.into_iter().map(View::keys_only));
    overlay().centred().child(menu)
}

fn game_card(
    locale: &Locale,
    name: &str,
    keys: &'static [&'static str],
    banner: Graphic,
) -> ButtonView {
    let title = text(Type::Title, t!(locale, name)).unbroken();
    let blurb = text(Type::Body, t!(locale, &format!("{name}-blurb")))
        .ink(Hue::InkSoft)
        .unbroken();
    let banner = row(0.0)
        .height(256.0)
        .centred()
        .child(picture(banner, BANNER_WIDTH));
    let face = column(XS)
        .centred()
        .padding(XS)
        .children([banner, title, blurb]);
    button_with([face.with(|node| node.padding.bottom = px(M))]).keys(keys)
}
