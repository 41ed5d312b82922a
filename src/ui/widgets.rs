//! The parts that screens are made of.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Role, Skin, Tone, Type, View,
    fonts::Words,
    space::{L, M, S, XL, XS},
    view::{Content, Control, Field},
};
use crate::{content::Hue, svg::Svg};

pub(crate) const CONTROL_HEIGHT: f32 = 38.0;

/// Shortcuts for the entries of a list.
pub(crate) const DIGITS: [&[&str]; 9] = [&["1"], &["2"], &["3"], &["4"], &["5"], &["6"], &["7"], &["8"], &["9"]];

pub(crate) fn column(gap: f32) -> View {
    View::default().with(|node| (node.flex_direction, node.row_gap) = (FlexDirection::Column, px(gap)))
}

pub(crate) fn row(gap: f32) -> View {
    View::default().with(|node| (node.align_items, node.column_gap) = (AlignItems::Center, px(gap)))
}

/// A row whose children are equally wide and equally high.
pub(crate) fn equal_row(gap: f32, children: impl IntoIterator<Item = View>) -> View {
    // A child's own padding would add to its share, so each gets a bare cell.
    let cell = |child: View| column(0.0).grow().child(child.with(|node| node.flex_grow = 1.0));
    row(gap).with(|node| node.align_items = AlignItems::Stretch).children(children.into_iter().map(cell))
}

pub(crate) fn spacer() -> View {
    View::default().grow()
}

/// Covers its parent, whatever else that holds.
pub(crate) fn overlay() -> View {
    column(0.0).with(|node| {
        (node.position_type, node.width, node.height) = (PositionType::Absolute, percent(100), percent(100))
    })
}

fn rounded(view: View, radius: f32, border: f32) -> View {
    view.with(|node| (node.border_radius, node.border) = (BorderRadius::all(px(radius)), px(border).all()))
}

pub(crate) fn card(gap: f32) -> View {
    rounded(column(gap), 14.0, 1.0).skin(Skin::Card).padding(L)
}

pub(crate) fn well(gap: f32) -> View {
    rounded(column(gap), 10.0, 0.0).skin(Skin::Well).padding(M)
}

pub(crate) fn divider() -> View {
    View::default().skin(Skin::Frame(Hue::PaperDeep)).with(|node| node.border = px(1).top())
}

pub(crate) fn text(style: Type, text: impl Into<String>) -> View {
    let color = if style == Type::Small { Hue::InkSoft } else { Hue::Ink };
    let words =
        Words { text: text.into(), style, color, justify: Justify::Left, linebreak: LineBreak::WordOrCharacter };
    View { content: Content::Text(words), ..default() }
}

pub(crate) fn picture(svg: Svg, width: f32) -> View {
    let height = width * svg.size.y / svg.size.x;
    View { content: Content::Picture(svg), ..default() }.width(width).height(height)
}

pub(crate) fn keycap(name: &str, ink: Hue) -> View {
    let cap = rounded(row(0.0), 4.0, 1.0).skin(Skin::Keycap(ink)).centred();
    let cap = cap.with(|node| (node.padding, node.min_width, node.flex_shrink) = (px(XS).horizontal(), px(20), 0.0));
    cap.child(text(Type::Small, name).unbroken().ink(ink))
}

/// A card in the middle of the window, which takes all input while it is there.
pub(crate) fn dialog(key: &'static str, width: f32, title: String, body: impl IntoIterator<Item = View>) -> View {
    let card = card(L).padding(XL).width(width).child(text(Type::Title, title).centred()).children(body);
    overlay().keyed(key).skin(Skin::Scrim).centred().child(card)
}

pub(crate) fn toast(message: &str) -> View {
    let toast = rounded(row(0.0), 20.0, 0.0).keyed(message.to_owned()).skin(Skin::Toast);
    let toast = toast.with(|node| (node.padding, node.max_width) = (UiRect::axes(px(XL), px(S)), px(620)));
    toast.child(text(Type::Body, message).centred().ink(Hue::Card))
}

pub(crate) fn board_slot() -> View {
    let slot = View { control: Some(Control::new(Role::Board)), ..default() };
    rounded(slot, 14.0, 0.0).grow().with(|node| node.align_self = AlignSelf::Stretch)
}

/// A button that is yet to be given its action.
pub(crate) struct Button {
    face: Vec<View>,
    tone: Tone,
    shortcuts: &'static [&'static str],
    keycap: Option<&'static str>,
    enabled: bool,
}

pub(crate) fn button(label: impl Into<String>) -> Button {
    button_with([text(Type::Body, label).unbroken()])
}

pub(crate) fn button_with(face: impl IntoIterator<Item = View>) -> Button {
    Button { face: face.into_iter().collect(), tone: Tone::Plain, shortcuts: &[], keycap: None, enabled: true }
}

impl Button {
    pub(crate) fn primary(self) -> Self {
        Self { tone: Tone::Primary, ..self }
    }

    pub(crate) fn quiet(self) -> Self {
        Self { tone: Tone::Quiet, ..self }
    }

    /// Shows it as the one in force among several, or as a switch that is on.
    pub(crate) fn chosen(self, is_chosen: bool) -> Self {
        if is_chosen { Self { tone: Tone::Chosen, ..self } } else { self }
    }

    /// The keys that press it. It shows the first.
    pub(crate) fn keys(self, shortcuts: &'static [&'static str]) -> Self {
        Self { shortcuts, keycap: shortcuts.first().copied(), ..self }
    }

    /// Keys that the label itself suggests.
    pub(crate) fn unshown_keys(self, shortcuts: &'static [&'static str]) -> Self {
        Self { shortcuts, ..self }
    }

    pub(crate) fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub(crate) fn on(self, action: impl Fn(&mut World) + Send + Sync + 'static) -> View {
        let Self { face, shortcuts, enabled, .. } = self;
        let tone = if enabled { self.tone } else { Tone::Disabled };
        let ink = match tone {
            Tone::Primary | Tone::Chosen => Some(Hue::OnAccent),
            Tone::Disabled => Some(Hue::Faint),
            Tone::Plain | Tone::Quiet => None,
        };
        let role = Role::Button(Arc::new(move |world, ()| action(world)));
        let control = Control { enabled, shortcuts, preferred: tone == Tone::Primary, focusable: true, role };
        let view = rounded(View { control: Some(control), ..row(S) }, 9.0, 1.0).skin(Skin::Button(tone)).centred();
        let view =
            view.with(|node| (node.min_height, node.padding) = (px(CONTROL_HEIGHT), UiRect::axes(px(M), px(XS))));
        view.children(face.into_iter().map(|part| ink.into_iter().fold(part, View::ink)))
            .children(self.keycap.map(|name| keycap(name, ink.unwrap_or(Hue::InkSoft))))
    }
}

/// Keys with no button of their own.
pub(crate) fn hotkey(shortcuts: &'static [&'static str], action: impl Fn(&mut World) + Send + Sync + 'static) -> View {
    button_with([]).unshown_keys(shortcuts).on(action).unfocusable().with(|node| node.display = Display::None)
}

/// A button for a crowded panel.
pub(crate) fn low(button: View) -> View {
    button.with(|node| node.min_height = px(34))
}

/// A button with less room around its label.
pub(crate) fn snug(button: View) -> View {
    button.with(|node| (node.padding, node.column_gap) = (px(XS).all(), px(XS)))
}

/// A row of buttons, of which the one with the `current` value is lit.
pub(crate) fn choice<T: Clone + PartialEq + Send + Sync + 'static>(
    options: impl IntoIterator<Item = (String, T)>,
    current: T,
    choose: fn(&mut World, T),
) -> View {
    let option = |(label, value): (String, T)| {
        button(label).chosen(value == current).on(move |world| choose(world, value.clone())).clipped()
    };
    equal_row(S, options.into_iter().map(option))
}

/// Like [`choice`] for any number of options: a few stand side by side, and more are stepped through.
pub(crate) fn choice_among<T: Clone + PartialEq + Send + Sync + 'static>(
    options: Vec<(String, T)>,
    current: &T,
    choose: fn(&mut World, T),
) -> View {
    const MOST_SIDE_BY_SIDE: usize = 4;
    let option = |button: Button, value: T| button.on(move |world| choose(world, value.clone()));
    if options.len() <= MOST_SIDE_BY_SIDE {
        return choice(options, current.clone(), choose);
    }
    let index = options.iter().position(|(_, value)| value == current);
    let step = |sign: &str, by: usize| {
        option(button(sign), options[index.map_or(0, |index| (index + by) % options.len())].1.clone())
            .width(CONTROL_HEIGHT)
    };
    let label = text(Type::Body, index.map_or("–", |index| &options[index].0)).centred().grow();
    row(XS).child(step("‹", options.len() - 1)).child(label).child(step("›", 1))
}

/// Steps to the next lower or higher of `values`, which are in rising order.
pub(crate) fn stepper<T: Copy + PartialOrd + Send + Sync + 'static>(
    label: String,
    values: &[T],
    current: T,
    set: impl Fn(&mut World, T) + Copy + Send + Sync + 'static,
) -> View {
    let step = |sign: &str, to: Option<T>| {
        button(sign)
            .enabled(to.is_some())
            .on(move |world| to.into_iter().for_each(|value| set(world, value)))
            .width(CONTROL_HEIGHT)
    };
    row(XS)
        .child(step("−", values.iter().copied().rfind(|&value| value < current)))
        .child(text(Type::Body, label).centred().grow())
        .child(step("+", values.iter().copied().find(|&value| value > current)))
}

pub(crate) fn switch(is_on: bool, set: impl Fn(&mut World, bool) + Send + Sync + 'static) -> View {
    let knob = rounded(View::default(), 9.0, 0.0).width(18.0).height(18.0).skin(Skin::Fill(Hue::OnAccent));
    let (color, side) = if is_on { (Hue::Jade, JustifyContent::End) } else { (Hue::Edge, JustifyContent::Start) };
    let track = rounded(row(0.0), 12.0, 0.0).width(44.0).padding(3.0).skin(Skin::Fill(color));
    button_with([track.with(|node| node.justify_content = side).child(knob)])
        .quiet()
        .on(move |world| set(world, !is_on))
}

pub(crate) fn slider(value: f32, set: impl Fn(&mut World, f32) + Send + Sync + 'static) -> View {
    let bar = |share: f32, color| {
        rounded(View::default(), 3.0, 0.0).height(6.0).skin(Skin::Fill(color)).with(|node| node.flex_grow = share)
    };
    let thumb = rounded(View::default(), 9.0, 0.0).width(18.0).height(18.0).skin(Skin::Fill(Hue::Jade));
    let view = View { control: Some(Control::new(Role::Slider(value, Arc::new(set)))), ..row(0.0) };
    let view = rounded(view, 9.0, 0.0).skin(Skin::Button(Tone::Quiet)).height(CONTROL_HEIGHT);
    view.children([bar(value * 100.0, Hue::Jade), thumb, bar((1.0 - value) * 100.0, Hue::Edge)])
}

/// A text field with room for `lines` lines. Give it another key to make it start from `initial` again.
pub(crate) fn field(
    initial: &str,
    lines: u8,
    max_characters: Option<usize>,
    on_edit: impl Fn(&mut World, String) + Send + Sync + 'static,
) -> View {
    let field =
        Field { initial: initial.to_owned(), lines, max_characters, on_edit: Arc::new(on_edit), on_enter: None };
    let view = View { control: Some(Control::new(Role::Field(field))), ..default() };
    rounded(view, 9.0, 1.0).skin(Skin::Button(Tone::Plain)).with(|node| node.padding = UiRect::axes(px(M), px(S)))
}
