//! Battles at this computer: against the birds, or between two people, who can also share one board.
//!
//! `birds.rs` and `two_players.rs` are the screens that set a battle up, `referee.rs` runs it, and
//! `screen.rs` shows it. What a battle looks like is in `play/battle`.

mod birds;
mod referee;
mod screen;
mod two_players;

use bevy::prelude::*;

use crate::app::shell::prelude::*;

const BIRDS: Screen = Screen::new("Birds");
const TWO_PLAYERS: Screen = Screen::new("TwoPlayers");
const BATTLE: Screen = Screen::new("Battle");

pub(crate) fn plugin(app: &mut App) {
    let entry = |label: &'static str, keys: &'static [&'static str], screen: Screen| {
        move |locale: Res<Locale>| {
            let words = text(Type::Body, t!(locale, label)).unbroken();
            let icon = if screen == BIRDS {
                "attacks/frost"
            } else {
                "devices/gamepad"
            };
            let face = [drawing(icon, Vec2::splat(32.0)), words];
            button_with(face).keys(keys).on(screen.open()).height(46.0)
        }
    };
    app.add_plugins((
        birds::plugin,
        two_players::plugin,
        referee::plugin,
        screen::plugin,
    ))
    .add_menu_entry(
        MenuSection::Home.at(0, 0),
        entry("battle-birds", &["B"], BIRDS),
    )
    .add_menu_entry(
        MenuSection::LIANLIANKAN.at(1, 0),
        entry("battle-birds", &["V"], BIRDS),
    )
    .add_menu_entry(
        MenuSection::LIANLIANKAN.at(1, 1),
        entry("tiles-for-two", &["P"], TWO_PLAYERS),
    );
}
