//! The parts that screens are made of: boxes, text, pictures, buttons and input controls.

mod buttons;
mod inputs;

use bevy::prelude::*;
pub use buttons::*;
pub use inputs::*;
use lian_content::{Hue, Locale, graphic::Graphic};

use super::{
    Motion, Role, Skin, Type, View,
    fonts::Words,
    space::{L, M, S, XL},
    t,
    view::{Content, Control},
};

/// A box that stacks its children from top to bottom, `gap` apart.
pub fn column(gap: f32) -> View {
    View::default()
        .with(|node| (node.flex_direction, node.row_gap) = (FlexDirection::Column, px(gap)))
}

/// A box that places its children from left to right, `gap` apart and centred vertically.
pub fn row(gap: f32) -> View {
    View::default().with(|node| (node.align_items, node.column_gap) = (AlignItems::Center, px(gap)))
}

/// A row whose children are equally wide and equally high.
pub fn equal_row(gap: f32, children: impl IntoIterator<Item = View>) -> View {
    // A child's own padding would add to its share of the width, so each child is wrapped in a cell
    // without padding.
    let cell = |child: View| {
        column(0.0)
            .grow()
            .child(child.with(|node| node.flex_grow = 1.0))
    };
    row(gap)
        .with(|node| node.align_items = AlignItems::Stretch)
        .children(children.into_iter().map(cell))
}

/// An empty box that takes up the spare space in a row or a column.
pub fn spacer() -> View {
    View::default().grow()
}

/// A column that covers its whole parent, on top of earlier siblings.
pub fn overlay() -> View {
    column(0.0).with(|node| {
        (node.position_type, node.width, node.height) =
            (PositionType::Absolute, percent(100), percent(100))
    })
}

fn rounded(view: View, radius: f32, border: f32) -> View {
    view.with(|node| {
        (node.border_radius, node.border) = (BorderRadius::all(px(radius)), px(border).all())
    })
}

/// A padded column with rounded corners, a border and a shadow.
pub fn card(gap: f32) -> View {
    rounded(column(gap), 14.0, 1.0).skin(Skin::Card).padding(L)
}

/// The [`card`] of a page, a dialog or a panel. The whole card scrolls only as a last resort, for
/// example when a mod has a larger font.
pub fn sheet(gap: f32, width: f32) -> View {
    card(gap)
        .width(width)
        .scrolling()
        .with(|node| node.max_height = percent(100))
}

/// Rows of `columns` equal cells. The last row is padded with empty cells.
pub fn grid(gap: f32, columns: usize, cells: impl IntoIterator<Item = View>) -> View {
    let (mut cells, mut rows) = (cells.into_iter().peekable(), column(gap));
    while cells.peek().is_some() {
        rows = rows.child(equal_row(
            gap,
            (0..columns).map(|_| cells.next().unwrap_or_default()),
        ));
    }
    rows
}

/// A padded column that looks sunken, to group things inside a [`card`].
pub fn well(gap: f32) -> View {
    rounded(column(gap), 10.0, 0.0).skin(Skin::Well).padding(M)
}

/// Like [`well`], but with the children in a row. Suits an entry of a list.
pub fn strip() -> View {
    rounded(row(S), 10.0, 0.0).skin(Skin::Well).padding(M)
}

/// A thin horizontal line.
pub fn divider() -> View {
    View::default()
        .skin(Skin::Frame(Hue::PaperDeep))
        .with(|node| node.border = px(1).top())
}

/// A piece of text. Unicode direction controls are removed, because an override in a name would
/// reverse the words after the name.
pub fn text(style: Type, text: impl Into<String>) -> View {
    let color = if style == Type::Small {
        Hue::InkSoft
    } else {
        Hue::Ink
    };
    let words = Words {
        text: lian_text::without_direction_controls(&text.into()).into(),
        style,
        color,
        justify: Justify::Left,
        linebreak: LineBreak::WordOrCharacter,
    };
    View {
        content: Content::Text(words),
        ..default()
    }
}

/// A prefix followed by a number that counts up to `to`. The first count starts at `from`, and
/// later counts start at the number on the screen.
pub fn counter(style: Type, prefix: &str, from: u32, to: u32) -> View {
    text(style, format!("{prefix}{to}"))
        .unbroken()
        .moving(Motion::Count { from, to })
}

/// A bar that is filled to `share`, from 0 to 1.
pub fn gauge(share: f32, hue: Hue) -> View {
    let bar = |hue| {
        rounded(row(0.0), 3.0, 0.0)
            .height(6.0)
            .skin(Skin::Fill(hue))
    };
    bar(Hue::Edge).child(bar(hue).with(|node| node.width = percent(100.0 * share.min(1.0))))
}

/// A vector picture of the given width, which keeps its proportions.
pub fn picture(graphic: Graphic, width: f32) -> View {
    let height = width * graphic.size.y / graphic.size.x;
    View {
        content: Content::Picture(graphic),
        ..default()
    }
    .width(width)
    .height(height)
}

/// The name of a key in a small frame.
pub fn keycap(name: &str) -> View {
    let cap = rounded(row(0.0), 4.0, 1.0)
        .skin(Skin::Frame(Hue::Edge))
        .centred();
    let cap = cap.with(|node| {
        (node.padding, node.min_width, node.flex_shrink) = (px(3).horizontal(), px(18), 0.0)
    });
    cap.child(text(Type::Small, name).unbroken().ink(Hue::Ink))
}

/// A [`keycap`] on the top right corner of its parent, which shows only while the keyboard is in
/// use. It takes no space, so that no control moves when the player changes to the mouse.
pub fn key_hint(name: &str) -> View {
    let hint = keycap(name).keyed("key").skin(Skin::KeyHint).height(15.0);
    hint.with(|node| {
        (node.position_type, node.top, node.right) = (PositionType::Absolute, px(-6), px(-1))
    })
}

/// A card in the middle of the window, which blocks input to everything behind it.
pub fn dialog(
    key: &'static str,
    width: f32,
    title: String,
    body: impl IntoIterator<Item = View>,
) -> View {
    let card = sheet(L, width)
        .padding(XL)
        .child(text(Type::Title, &title).centred())
        .children(body);
    View {
        name: title,
        ..overlay()
    }
    .keyed(key)
    .skin(Skin::Scrim)
    .centred()
    .child(card)
}

/// The greatest width of a [`toast`].
pub const TOAST_WIDTH: f32 = 600.0;

/// A short notification in a rounded box.
pub fn toast(message: &str) -> View {
    let toast = rounded(row(0.0), 20.0, 0.0)
        .keyed(message.to_owned())
        .skin(Skin::Toast);
    let toast = toast.with(|node| {
        (node.padding, node.max_width) = (UiRect::axes(px(XL), px(S)), px(TOAST_WIDTH))
    });
    View {
        name: message.to_owned(),
        ..toast
    }
    .child(text(Type::Body, message).centred().ink(Hue::Card))
}

/// The space for a board, which fills the spare width of its row.
pub fn board_slot(locale: &Locale) -> View {
    let slot = View {
        control: Some(Control::new(Role::Board).into()),
        name: t!(locale, "board"),
        ..default()
    };
    rounded(slot, 14.0, 0.0)
        .grow()
        .with(|node| node.align_self = AlignSelf::Stretch)
}
