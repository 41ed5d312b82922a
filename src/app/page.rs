//! The frame of the screens that hang off the menu.

use bevy::prelude::*;

use super::screen::Screen;
use crate::{
    content::Hue,
    ui::{Type, View, space::*, t, widgets::*},
};

/// A button with the message `label` that opens `screen`.
pub(super) fn link(world: &World, label: &str, keys: &'static [&'static str], screen: Screen) -> View {
    command(world, label, keys).on(screen.opener())
}

/// A titled card in the middle of the window, with a way back to the menu.
pub(super) fn page(world: &World, title: &str, width: f32, body: impl IntoIterator<Item = View>) -> View {
    let back = link(world, "back", &["Esc"], Screen::Menu);
    framed(t!(world, title), back, width, body)
}

/// Such a card, with another way back.
pub(super) fn framed(title: String, back: View, width: f32, body: impl IntoIterator<Item = View>) -> View {
    let header = row(M).child(text(Type::Title, title).unbroken().clipped().grow()).child(back);
    overlay().centred().child(card(L).padding(XL).width(width).child(header).child(divider()).children(body))
}

/// A labelled line of a form.
pub(super) fn labelled(label: String, content: View) -> View {
    let label = row(0.0).width(124.0).height(CONTROL_HEIGHT).child(text(Type::Body, label).unbroken());
    row(M).with(|node| node.align_items = AlignItems::Start).child(label).child(content.grow())
}

/// The page nearest to `wanted` of `count` things with `length` on a page, and the number of pages.
pub(super) fn paging(count: usize, length: usize, wanted: usize) -> (usize, usize) {
    let pages = count.div_ceil(length);
    (wanted.min(pages.saturating_sub(1)), pages)
}

/// Stands in for an empty list.
pub(super) fn nothing_here(message: String) -> View {
    well(0.0).centred().child(text(Type::Body, message).centred().ink(Hue::InkSoft))
}

/// Buttons that turn `pages` pages, around the number of the current one.
pub(super) fn pager(world: &World, current: usize, pages: usize, turn: fn(&mut World, usize)) -> Option<View> {
    let previous = command(world, "previous", &["PgUp"]).enabled(current > 0);
    let next = command(world, "next", &["PgDn"]).enabled(current + 1 < pages);
    let pager = row(M)
        .child(previous.on(move |world| turn(world, current.saturating_sub(1))))
        .child(text(Type::Small, format!("{} / {pages}", current + 1)).centred().grow())
        .child(next.on(move |world| turn(world, current + 1)));
    (pages > 1).then_some(pager)
}
