//! The main menu. Its buttons are the entries that other features register.

use std::collections::BTreeSet;

use bevy::prelude::*;
use lian_gomoku::Rule;

use crate::{
    app::{
        play::figures::{goban, tray},
        shell::{mods::ChosenTileSet, prelude::*, registry::Entries},
    },
    content::{Part, Theme},
    graphic::Graphic,
    ui::Fonts,
};

const CARD_WIDTH: f32 = 420.0;
const BANNER_WIDTH: f32 = 356.0;

const STONES: &str = "....o.o... ...oxo.... ..oxxxxx.. .....o.x..";

pub(crate) fn plugin(app: &mut App) {
    app.add_screen(Screen::HOME, view)
        .show_entries::<MenuEntry>(Screen::HOME)
        .add_menu_entry(MenuSection::Footer.at(0, u8::MAX), quit_button);
}

fn quit_button(locale: Res<Locale>) -> View {
    command(&locale, "quit", &["Ctrl+Q"]).on(send(AppExit::Success))
}

fn view(
    locale: Res<Locale>,
    fonts: Res<Fonts>,
    theme: Res<Theme>,
    faces: Res<ChosenTileSet>,
    entries: Res<Entries<MenuEntry>>,
) -> View {
    let games = row(XL)
        .with(|node| node.align_items = AlignItems::Stretch)
        .child(game_card(
            &locale,
            &entries,
            MenuSection::Lianliankan,
            "tiles",
            tray("cAdeb.f gh.b.Ac", &faces.0, &theme).graphic,
        ))
        .child(game_card(
            &locale,
            &entries,
            MenuSection::Gomoku,
            "gomoku",
            goban(STONES, Rule::Freestyle, &theme).graphic,
        ));
    let footer = row(M).children(entries.matching(|entry| entry.section == MenuSection::Footer));
    // Nothing can be read on every photo.
    let logo = match theme.artwork(Part::Backdrop).size() {
        Some(_) => card(0.0).padding(S).child(logo(&locale, &fonts)),
        None => logo(&locale, &fonts),
    };
    let menu = column(L).centred().children([logo, games, footer]);
    overlay().centred().child(menu)
}

fn game_card(
    locale: &Locale,
    entries: &Entries<MenuEntry>,
    section: MenuSection,
    name: &str,
    banner: Graphic,
) -> View {
    let in_row = |row: u8| entries.matching(|entry| entry.section == section && entry.row == row);
    let rows: BTreeSet<u8> = entries
        .keys()
        .filter(|entry| entry.section == section && entry.row > 0)
        .map(|entry| entry.row)
        .collect();
    let choices = column(S).children(rows.into_iter().map(|row| equal_row(S, in_row(row))));

    let banner = picture(banner, BANNER_WIDTH);
    let title = text(Type::Title, t!(locale, name)).unbroken().grow();
    let heading = column(XS)
        .child(row(S).child(title).children(in_row(0)))
        .child(text(Type::Small, t!(locale, &format!("{name}-blurb"))));
    card(S).width(CARD_WIDTH).children([
        row(0.0).height(160.0).centred().child(banner),
        heading,
        choices,
    ])
}
