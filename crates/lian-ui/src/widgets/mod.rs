//! The parts that screens are made of: here the boxes, text and pictures.

mod buttons;
mod inputs;

use bevy::prelude::*;
pub use buttons::*;
pub use inputs::*;
use lian_content::{Hue, Locale, graphic::Graphic};

use super::{
    Motion, Role, Skin, Type, View,
    fonts::Words,
    space::{L, M, S, XL, XS},
    t,
    view::{Content, Control},
};

pub fn column(gap: f32) -> View {
    View::default()
        .with(|node| (node.flex_direction, node.row_gap) = (FlexDirection::Column, px(gap)))
}

pub fn row(gap: f32) -> View {
    View::default().with(|node| (node.align_items, node.column_gap) = (AlignItems::Center, px(gap)))
}

/// A row whose children are equally wide and equally high.
pub fn equal_row(gap: f32, children: impl IntoIterator<Item = View>) -> View {
    // A child's own padding would add to its share, so each gets a bare cell.
    let cell = |child: View| {
        column(0.0)
            .grow()
            .child(child.with(|node| node.flex_grow = 1.0))
    };
    row(gap)
        .with(|node| node.align_items = AlignItems::Stretch)
        .children(children.into_iter().map(cell))
}

pub fn spacer() -> View {
    View::default().grow()
}

/// Covers its parent, whatever else that holds.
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

pub fn card(gap: f32) -> View {
    rounded(column(gap), 14.0, 1.0).skin(Skin::Card).padding(L)
}

/// The card of a page, a dialog or a panel. It scrolls as a whole only as a last resort, as with a mod's larger font.
pub fn sheet(gap: f32, width: f32) -> View {
    card(gap)
        .width(width)
        .scrolling()
        .with(|node| node.max_height = percent(100))
}

/// Rows of `columns` equal cells. The last row is filled up with empty ones.
pub fn grid(gap: f32, columns: usize, cells: impl IntoIterator<Item = View>) -> View {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.resize_with(cells.len().next_multiple_of(columns), View::default);
    column(gap).children(
        cells
            .chunks(columns)
            .map(|line| equal_row(gap, line.to_vec())),
    )
}

pub fn well(gap: f32) -> View {
    rounded(column(gap), 10.0, 0.0).skin(Skin::Well).padding(M)
}

/// A well whose children stand in a row, for an entry of a list.
pub fn strip() -> View {
    rounded(row(S), 10.0, 0.0).skin(Skin::Well).padding(M)
}

pub fn divider() -> View {
    View::default()
        .skin(Skin::Frame(Hue::PaperDeep))
        .with(|node| node.border = px(1).top())
}

/// A direction override in a name would reverse the words after it, so those are left out.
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

/// A number after a prefix. It counts up to each new value, and at first from `from`.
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

pub fn picture(graphic: Graphic, width: f32) -> View {
    let height = width * graphic.size.y / graphic.size.x;
    View {
        content: Content::Picture(graphic),
        ..default()
    }
    .width(width)
    .height(height)
}

pub fn keycap(name: &str, ink: Hue) -> View {
    let cap = rounded(row(0.0), 4.0, 1.0)
        .skin(Skin::Keycap(ink))
        .centred();
    let cap = cap.with(|node| {
        (node.padding, node.min_width, node.flex_shrink) = (px(XS).horizontal(), px(20), 0.0)
    });
    cap.child(text(Type::Small, name).unbroken().ink(ink))
}

/// A card in the middle of the window, which takes all input while it is there.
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

pub fn toast(message: &str) -> View {
    let toast = rounded(row(0.0), 20.0, 0.0)
        .keyed(message.to_owned())
        .skin(Skin::Toast);
    let toast =
        toast.with(|node| (node.padding, node.max_width) = (UiRect::axes(px(XL), px(S)), px(620)));
    View {
        name: message.to_owned(),
        ..toast
    }
    .child(text(Type::Body, message).centred().ink(Hue::Card))
}

pub fn board_slot(locale: &Locale) -> View {
    let slot = View {
        control: Some(Control::new(Role::Board)),
        name: t!(locale, "board"),
        ..default()
    };
    rounded(slot, 14.0, 0.0)
        .grow()
        .with(|node| node.align_self = AlignSelf::Stretch)
}
