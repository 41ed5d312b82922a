//! Controls that hold a value: choices, steppers, switches, sliders and text fields.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Button, CONTROL_HEIGHT, button, button_with, equal_row, rounded, row, text};
use crate::{
    content::Hue,
    ui::{
        Role, Skin, Tone, Type, View,
        space::{M, S, XS},
        view::{Control, Field},
    },
};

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
    let step = |sign: &str, to: Option<T>| button(sign).on_some(to, set).width(CONTROL_HEIGHT);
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
        .padding(XS)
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
