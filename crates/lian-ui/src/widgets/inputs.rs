//! Controls that hold a value: choices, steppers, switches, sliders and text fields.

use bevy::prelude::*;
use lian_content::Hue;

use super::{CONTROL_HEIGHT, button, button_with, equal_row, rounded, row, text};
use crate::{
    Role, Skin, Tone, Type, View,
    callback::Callback,
    space::{M, S, XS},
    view::{Control, Field},
};

/// A row of buttons, one for each option. The button with the `current` value is highlighted.
pub fn choice<T: Clone + PartialEq + Send + Sync + 'static>(
    options: impl IntoIterator<Item = (String, T)>,
    current: T,
    choose: Callback<T>,
) -> View {
    let option = |(label, value): (String, T)| {
        button_with([text(Type::Body, label).unbroken().clipped()])
            .chosen(value == current)
            .on(choose.with(value))
    };
    equal_row(S, options.into_iter().map(option))
}

/// Like [`choice`], for any number of options. Up to four are shown side by side. With more, only
/// the current option is shown, between "previous" and "next" buttons.
pub fn choice_among<T: Clone + PartialEq + Send + Sync + 'static>(
    options: Vec<(String, T)>,
    current: &T,
    choose: Callback<T>,
) -> View {
    const MOST_SIDE_BY_SIDE: usize = 4;
    if options.len() <= MOST_SIDE_BY_SIDE {
        return choice(options, current.clone(), choose);
    }
    let index = options.iter().position(|(_, value)| value == current);
    let step = |sign: &str, by: usize| {
        let (_, value) = &options[index.map_or(0, |index| (index + by) % options.len())];
        button(sign)
            .on(choose.with(value.clone()))
            .width(CONTROL_HEIGHT)
    };
    let label = text(Type::Body, index.map_or("–", |index| &options[index].0));
    let label = row(0.0).centred().grow().child(label.unbroken().clipped());
    row(XS)
        .child(step("‹", options.len() - 1))
        .child(label)
        .child(step("›", 1))
}

/// A label between − and + buttons, which step to the next lower or higher entry of `values`. The
/// values must be in ascending order.
pub fn stepper<T: Copy + PartialOrd + Send + Sync + 'static>(
    label: String,
    values: &[T],
    current: T,
    set: Callback<T>,
) -> View {
    let step = |sign: &str, to: Option<T>| button(sign).on_some(to, &set).width(CONTROL_HEIGHT);
    row(XS)
        .child(step(
            "−",
            values.iter().copied().rfind(|&value| value < current),
        ))
        .child(text(Type::Body, label).centred().grow())
        .child(step(
            "+",
            values.iter().copied().find(|&value| value > current),
        ))
}

/// An on/off switch. A press calls `set` with the opposite of `is_on`.
pub fn switch(is_on: bool, set: Callback<bool>) -> View {
    let knob = rounded(View::default(), 9.0, 0.0)
        .width(18.0)
        .height(18.0)
        .skin(Skin::Fill(Hue::OnAccent));
    let (color, side) = if is_on {
        (Hue::Jade, JustifyContent::End)
    } else {
        (Hue::Edge, JustifyContent::Start)
    };
    let track = rounded(row(0.0), 12.0, 0.0)
        .width(44.0)
        .padding(3.0)
        .skin(Skin::Fill(color));
    button_with([track.with(|node| node.justify_content = side).child(knob)])
        .quiet()
        .on(set.with(!is_on))
        .with_control(|control| (control.is_switch, control.is_on) = (true, Some(is_on)))
        .padding(XS)
}

/// A [`switch`] followed by a label.
pub fn labelled_switch(label: String, is_on: bool, set: Callback<bool>) -> View {
    row(S)
        .child(switch(is_on, set).named(&label))
        .child(text(Type::Body, label).grow())
}

/// A slider for a value from 0 to 1. Moving the slider calls `set` with the new value.
pub fn slider(value: f32, set: Callback<f32>) -> View {
    let bar = |share: f32, color| {
        rounded(View::default(), 3.0, 0.0)
            .height(6.0)
            .skin(Skin::Fill(color))
            .with(|node| node.flex_grow = share)
    };
    let thumb = rounded(View::default(), 9.0, 0.0)
        .width(18.0)
        .height(18.0)
        .skin(Skin::Fill(Hue::Jade));
    let view = View {
        control: Some(Control::new(Role::Slider(value, set)).into()),
        ..row(0.0)
    };
    let view = rounded(view, 9.0, 0.0)
        .skin(Skin::Button(Tone::Quiet))
        .height(CONTROL_HEIGHT);
    view.children([
        bar(value * 100.0, Hue::Jade),
        thumb,
        bar((1.0 - value) * 100.0, Hue::Edge),
    ])
}

/// Lets the player press and drag in `area`. `point` receives the place, from 0 to 1 across and
/// down. Keys cannot reach a pad, so give them another way, such as two sliders.
pub fn pad(area: View, point: Callback<Vec2>) -> View {
    View {
        control: Some(Control::new(Role::Pad(point)).into()),
        ..area
    }
    .unfocusable()
}

/// A text field that shows `lines` lines. To reset the text to `initial`, give the field a
/// different key with [`View::keyed`].
pub fn field(
    initial: &str,
    lines: u8,
    max_characters: Option<usize>,
    on_edit: Callback<String>,
) -> View {
    let field = Field {
        initial: initial.to_owned(),
        lines,
        max_characters,
        on_edit,
        on_enter: None,
    };
    let view = View {
        control: Some(Control::new(Role::Field(field)).into()),
        ..default()
    };
    rounded(view, 9.0, 1.0)
        .skin(Skin::Button(Tone::Plain))
        .with(|node| node.padding = UiRect::axes(px(M), px(S)))
}
