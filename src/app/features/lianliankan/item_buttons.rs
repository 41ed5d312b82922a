//! The large buttons that use an item: a hint, a shuffle, the hammer or the clock.

use bevy::prelude::*;
use lian_content::{Hue, Theme, art::tiles::icon_of, graphic::Graphic};
use lian_tiles::Item;

use super::{
    bar::supply,
    run::{Mode, Run},
    undo::UndoStack,
};
use crate::{
    app::{
        play::tiles::{progress::stars, request},
        shell::prelude::*,
    },
    tiles::{TileAction, TileBoard},
};

const SIDE: f32 = 84.0;
const PICTURE: f32 = 54.0;

/// A game with no clock has no button for the clock. A relaxed game has Undo in its place.
pub(super) fn all(
    locale: &Locale,
    theme: &Theme,
    run: &Run,
    board: &TileBoard,
    undo: &UndoStack,
) -> Vec<View> {
    let is_star_at_stake = run.mode.has_stars() && stars(&run.level, board.game())[1];
    // A button stays enabled when its item has run out, so that pressing it can tell the player so.
    let item_button = |item: Item, keys, action| {
        let left = board.game().items(item);
        let mut icon = theme.icon(icon_of(item), PICTURE, theme.get(Hue::Jade));
        icon.opacity = if left == 0 { 0.4 } else { 1.0 };
        let costs_star = is_star_at_stake && matches!(item, Item::Hint | Item::Shuffle);
        let label = variant(locale, "item", item) + if costs_star { " −★" } else { "" };
        let button = large_button(icon.into(), label).keys(keys);
        let button = match item {
            Item::Hammer => button.chosen(board.is_hammer_raised()),
            _ => button,
        };
        square(button.on(request(action))).child(count_badge(left))
    };
    let mut buttons = vec![
        item_button(Item::Hint, &["H"], TileAction::Hint),
        item_button(Item::Shuffle, &["S"], TileAction::Shuffle),
        item_button(Item::Hammer, &["B"], TileAction::ToggleHammer),
    ];
    if run.mode == Mode::Relaxed {
        buttons.push(undo_button(locale, theme, undo));
    } else if board.game().time_limit().is_some() {
        buttons.push(item_button(Item::Clock, &["C"], TileAction::StopClock));
    }
    buttons
}

fn large_button(icon: Graphic, label: String) -> ButtonView {
    let label = text(Type::Small, label).ink(Hue::Ink).unbroken();
    button_with([column(0.0)
        .centred()
        .children([picture(icon, PICTURE), label])])
}

fn square(button: View) -> View {
    let button = button.width(SIDE).height(SIDE).padding(0.0);
    button.with(|node| node.border_radius = BorderRadius::all(px(18)))
}

fn count_badge(count: u32) -> View {
    let hue = if count == 0 {
        Hue::InkSoft
    } else {
        Hue::Vermilion
    };
    row(0.0)
        .centred()
        .height(26.0)
        .skin(Skin::Fill(hue))
        .at(Vec2::splat(-7.0))
        .with(|node| {
            (node.min_width, node.padding) = (px(26), px(XS).horizontal());
            node.border_radius = BorderRadius::MAX;
        })
        .child(text(Type::Heading, supply(count)).unbroken().ink(Hue::Card))
}

fn undo_button(locale: &Locale, theme: &Theme, stack: &UndoStack) -> View {
    let undo = stack.undo();
    let [color] = theme.hex([if undo.is_some() {
        Hue::Jade
    } else {
        Hue::Faint
    }]);
    let arrow = format!(
        r#"<path d="M-6-19L-18-8L-6 3M-17-8H5a13 13 0 0 1 0 26H-8" fill="none" stroke="{color}" stroke-width="7" stroke-linecap="round" stroke-linejoin="round"/>"#
    );
    let button = large_button(
        Graphic::new(PICTURE, PICTURE, arrow),
        t!(locale, "undo-move"),
    );
    // A disabled button has no background, and this one stands on the scenery.
    let button = button
        .keys(&["Z", "Ctrl+Z"])
        .on(undo.unwrap_or_else(|| (|| {}).into_callback()));
    square(button)
}
