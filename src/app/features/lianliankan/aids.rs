//! The buttons that spend items.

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

/// A level with no clock has `spare` in place of the clock's button.
pub(super) fn view(locale: &Locale, theme: &Theme, board: &TileBoard, spare: Option<View>) -> View {
    let game = board.game();
    // It stays enabled when none is left, so that pressing it can say so.
    let aid = |item: Item| {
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
    let hint = aid(Item::Hint).keys(&["H"]).on(request(TileAction::Hint));
    let shuffle = aid(Item::Shuffle)
        .keys(&["S"])
        .on(request(TileAction::Shuffle));
    let hammer = aid(Item::Hammer).chosen(board.is_hammer_raised());
    let hammer = hammer.keys(&["B"]).on(request(TileAction::ToggleHammer));
    let clock = aid(Item::Clock).enabled(game.time_limit().is_some());
    let clock = spare.unwrap_or_else(|| clock.keys(&["C"]).on(request(TileAction::StopClock)));
    let rows = [[hint, shuffle], [hammer, clock]];
    column(S).children(rows.map(|buttons| equal_row(S, buttons.map(snug))))
}
