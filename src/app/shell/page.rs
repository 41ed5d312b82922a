//! The frame of the screens that open from the menu, and the parts that these screens share.

use bevy::prelude::*;
use lian_content::{
    Hue,
    artwork::Artwork,
    graphic::{Graphic, Inset},
};
use lian_ui::{Fonts, prelude::*};

use super::screens::Screen;

/// A button with the message `label` that opens `screen`.
pub(crate) fn link(
    locale: &Locale,
    label: &str,
    keys: &'static [&'static str],
    screen: Screen,
) -> View {
    command(locale, label, keys).on(screen.open())
}

/// A view system that shows a [`link`], for a menu entry.
pub(crate) fn link_to(
    label: &'static str,
    keys: &'static [&'static str],
    screen: Screen,
) -> impl Fn(Res<Locale>) -> View {
    move |locale| link(&locale, label, keys, screen)
}

/// The size of the picture on a [`mode_card`].
pub(crate) const MODE_PICTURE: Vec2 = Vec2::new(182.0, 124.0);

/// A button for a game mode: a picture above the mode's name and a line of description.
pub(crate) fn mode_card(
    illustration: Graphic,
    name: String,
    note: String,
    keys: &'static [&'static str],
) -> ButtonView {
    let title = text(Type::Heading, name).unbroken().clipped();
    let words = column(2.0)
        .padding(XS)
        .height(72.0)
        .children([title, text(Type::Small, note)]);
    let face = column(XS).grow().child(
        row(0.0)
            .centred()
            .child(picture(illustration, MODE_PICTURE.x)),
    );
    button_with([face.child(words)]).keys(keys)
}

/// One of the game's illustrations, for a [`mode_card`].
pub(crate) fn mode_picture(artwork: &Artwork) -> Graphic {
    Inset::new(artwork, MODE_PICTURE).covering(7.0).into()
}

/// A titled card in the middle of the window, with a button that goes back to the menu.
pub(crate) fn page(
    locale: &Locale,
    title: &str,
    width: f32,
    body: impl IntoIterator<Item = View>,
) -> View {
    let back = link(locale, "back", &["Esc"], Screen::LAST_MENU);
    page_with_back_button(t!(locale, title), back, width, body)
}

/// Like [`page`], with the caller's own back button and an already translated title.
pub(crate) fn page_with_back_button(
    title: String,
    back: View,
    width: f32,
    body: impl IntoIterator<Item = View>,
) -> View {
    let header = row(M)
        .child(text(Type::Title, title).unbroken().clipped().grow())
        .child(back);
    overlay().centred().child(
        sheet(L, width)
            .padding(XL)
            .child(header)
            .child(divider())
            .children(body),
    )
}

/// A labelled line of a form.
pub(crate) fn labelled(label: String, content: View) -> View {
    let content = content.named(&label).grow();
    let label = row(0.0)
        .width(124.0)
        .height(CONTROL_HEIGHT)
        .child(text(Type::Body, label).unbroken());
    row(M)
        .with(|node| node.align_items = AlignItems::Start)
        .child(label)
        .child(content)
}

/// A message to show in place of an empty list.
pub(crate) fn nothing_here(message: String) -> View {
    well(0.0)
        .centred()
        .child(text(Type::Body, message).centred().ink(Hue::InkSoft))
}

/// A list of these entries, or the message `if_empty`.
pub(crate) fn list_or(
    locale: &Locale,
    if_empty: &str,
    entries: impl IntoIterator<Item = View>,
) -> View {
    let mut entries = entries.into_iter().peekable();
    let nothing = entries
        .peek()
        .is_none()
        .then(|| nothing_here(t!(locale, if_empty)));
    column(XS).children(entries).children(nothing).scrolling()
}

/// The keys 1 to 9 for the first entries of a list, and no keys for later entries.
pub(crate) fn digits() -> impl Iterator<Item = &'static [&'static str]> {
    DIGITS.into_iter().chain(std::iter::repeat(&[][..]))
}

/// The game's name, beside a red seal with the name's Chinese character.
pub(crate) fn logo(locale: &Locale, fonts: &Fonts) -> View {
    let character = if fonts.has_chinese() { "连" } else { "L" };
    let seal = row(0.0)
        .centred()
        .width(72.0)
        .height(72.0)
        .skin(Skin::Fill(Hue::Vermilion))
        .with(|node| node.border_radius = BorderRadius::all(px(M)))
        .child(text(Type::Display, character).ink(Hue::OnAccent));
    let tagline = text(Type::Body, t!(locale, "tagline")).ink(Hue::InkSoft);
    row(L).child(seal).child(
        column(0.0)
            .child(text(Type::Display, "Lian"))
            .child(tagline),
    )
}
