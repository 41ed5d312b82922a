//! The buttons that use an item: a hint, a shuffle, the hammer or the clock.

use bevy::prelude::*;
use lian_content::{Hue, Theme, art::tiles::icon_of};
use lian_tiles::Item;

use crate::{
    app::{
        play::{icons::icon, tiles::request},
        shell::prelude::*,
    },
    tiles::{TileAction, TileBoard},
};

/// `spare`, if given, replaces the clock's button. Relaxed games have no clock, and put Undo there.
pub(super) fn view(locale: &Locale, theme: &Theme, board: &TileBoard, spare: Option<View>) -> View {
    let game = board.game();
    // A button stays enabled when its item has run out, so that pressing it can tell the player so.
    let item_button = |item: Item| {
        let left = game.items(item);
        let (ink, accent) = match left {
            _ if item == Item::Hammer && board.is_hammer_raised() => (Hue::OnAccent, Hue::OnAccent),
            0 => (Hue::InkSoft, Hue::Edge),
            _ => (Hue::Ink, Hue::Jade),
        };
        let words = column(0.0).grow().children([
            text(Type::Small, variant(locale, "item", item)).unbroken(),
            text(Type::Heading, format!("× {left}")).unbroken(),
        ]);
        button_with([icon(icon_of(item), theme, accent), words.ink(ink)])
    };
    let hint = item_button(Item::Hint)
        .keys(&["H"])
        .on(request(TileAction::Hint));
    let shuffle = item_button(Item::Shuffle)
        .keys(&["S"])
        .on(request(TileAction::Shuffle));
    let hammer = item_button(Item::Hammer).chosen(board.is_hammer_raised());
    let hammer = hammer.keys(&["B"]).on(request(TileAction::ToggleHammer));
    let clock = item_button(Item::Clock).enabled(game.time_limit().is_some());
    let clock = spare.unwrap_or_else(|| clock.keys(&["C"]).on(request(TileAction::StopClock)));
    let rows = [[hint, shuffle], [hammer, clock]];
    column(S).children(rows.map(|buttons| equal_row(S, buttons.map(snug))))
}
