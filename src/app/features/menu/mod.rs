//! The menu: the home screen, a page for each game, and the More page.
//!
//! Other features add their buttons with `add_menu_entry`, and this feature lays them out.
//! `home.rs` draws the home screen, and [`section_page`] draws the other pages.

mod home;

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::app::shell::{prelude::*, registry::Entries};

const TILES_PAGE: Screen = Screen::new("TilesMenu").menu();
const GOMOKU_PAGE: Screen = Screen::new("GomokuMenu").menu();
const MORE: Screen = Screen::new("More").menu();

pub(crate) fn plugin(app: &mut App) {
    app.add_screen(Screen::HOME, home::view)
        .add_screen(
            TILES_PAGE,
            section_page(MenuSection::LIANLIANKAN, "tiles", 860.0),
        )
        .add_screen(
            GOMOKU_PAGE,
            section_page(MenuSection::GOMOKU, "gomoku", 860.0),
        )
        .add_screen(MORE, section_page(MenuSection::More, "more", 420.0))
        .show_entries::<MenuEntry>(Screen::is_menu)
        .add_menu_entry(MenuSection::Home.at(1, 2), link_to("more", &["O"], MORE))
        .add_menu_entry(MenuSection::Home.at(1, u8::MAX), |locale: Res<Locale>| {
            quit_button(&locale)
        });
}

fn quit_button(locale: &Locale) -> View {
    command(locale, "quit", &["Ctrl+Q"]).on(send(AppExit::Success))
}

fn section_page(
    section: MenuSection,
    title: &'static str,
    width: f32,
) -> impl Fn(Res<Locale>, Res<Entries<MenuEntry>>) -> View {
    move |locale, entries| {
        let own = entries.keys().filter(|entry| entry.section == section);
        let rows: BTreeSet<u8> = own.map(|entry| entry.row).collect();
        let line = |row: u8| {
            let views = entries.matching(|entry| entry.section == section && entry.row == row);
            match views.iter().all(View::is_hidden) {
                true => View::hidden().children(views),
                false => equal_row(S, views.into_iter().filter(|view| !view.is_hidden())),
            }
        };
        let body = column(M)
            .children(rows.into_iter().map(line))
            .child(quit_button(&locale).keys_only());
        let back = link(&locale, "back", &["Esc"], Screen::HOME);
        page_with_back_button(t!(locale, title), back, width, [body])
    }
}
