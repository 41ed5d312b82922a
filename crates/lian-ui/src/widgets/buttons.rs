//! Buttons, and keys that have none.

use bevy::prelude::*;
use lian_content::{Hue, Locale};

use super::{column, equal_row, keycap, rounded, row, text};
use crate::{
    Role, Skin, Tone, Type, View,
    callback::{Callback, IntoCallback},
    space::{M, S, XS},
    t,
    view::Control,
};

pub const CONTROL_HEIGHT: f32 = 38.0;

/// Shortcuts for the entries of a list.
pub const DIGITS: [&[&str]; 9] = [
    &["1"],
    &["2"],
    &["3"],
    &["4"],
    &["5"],
    &["6"],
    &["7"],
    &["8"],
    &["9"],
];

/// A button that is yet to be given its callback.
pub struct ButtonView {
    face: Vec<View>,
    tone: Tone,
    shortcuts: &'static [&'static str],
    keycap: Option<&'static str>,
    enabled: bool,
    is_on: Option<bool>,
}

pub fn button(label: impl Into<String>) -> ButtonView {
    button_with([text(Type::Body, label).unbroken()])
}

/// A button with the message `label`, which `keys` also press.
pub fn command(locale: &Locale, label: &str, keys: &'static [&'static str]) -> ButtonView {
    button(t!(locale, label)).keys(keys)
}

pub fn button_with(face: impl IntoIterator<Item = View>) -> ButtonView {
    ButtonView {
        face: face.into_iter().collect(),
        tone: Tone::Plain,
        shortcuts: &[],
        keycap: None,
        enabled: true,
        is_on: None,
    }
}

impl ButtonView {
    pub fn primary(self) -> Self {
        Self {
            tone: Tone::Primary,
            ..self
        }
    }

    pub fn quiet(self) -> Self {
        Self {
            tone: Tone::Quiet,
            ..self
        }
    }

    /// Shows it as the one in force among several, or as a switch that is on.
    pub fn chosen(self, is_chosen: bool) -> Self {
        let tone = if is_chosen { Tone::Chosen } else { self.tone };
        Self {
            tone,
            is_on: Some(is_chosen),
            ..self
        }
    }

    /// The keys that press it. It shows the first.
    pub fn keys(self, shortcuts: &'static [&'static str]) -> Self {
        Self {
            shortcuts,
            keycap: shortcuts.first().copied(),
            ..self
        }
    }

    /// Keys that the label itself suggests.
    pub fn unshown_keys(self, shortcuts: &'static [&'static str]) -> Self {
        Self { shortcuts, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// It is enabled if there is a `value` to call back with.
    pub fn on_some<T: Clone + Send + Sync + 'static>(
        self,
        value: Option<T>,
        callback: &Callback<T>,
    ) -> View {
        match value {
            Some(value) => self.on(callback.with(value)),
            None => self.enabled(false).on(|| {}),
        }
    }

    pub fn on<Marker>(self, callback: impl IntoCallback<Marker>) -> View {
        self.view(callback.into_callback())
    }

    fn view(self, callback: Callback) -> View {
        let Self {
            face,
            shortcuts,
            enabled,
            is_on,
            ..
        } = self;
        let tone = if enabled { self.tone } else { Tone::Disabled };
        let ink = match tone {
            Tone::Primary | Tone::Chosen => Some(Hue::OnAccent),
            Tone::Disabled => Some(Hue::Faint),
            Tone::Plain | Tone::Quiet => None,
        };
        let preferred = tone == Tone::Primary;
        let control = Control {
            enabled,
            shortcuts,
            preferred,
            is_on,
            ..Control::new(Role::Button(callback))
        };
        let name = face
            .iter()
            .flat_map(View::words)
            .collect::<Vec<_>>()
            .join(" ");
        let view = rounded(
            View {
                control: Some(control),
                name,
                ..row(S)
            },
            9.0,
            1.0,
        )
        .skin(Skin::Button(tone))
        .centred();
        let view = view.with(|node| {
            (node.min_height, node.padding) = (px(CONTROL_HEIGHT), UiRect::axes(px(M), px(XS)))
        });
        view.children(
            face.into_iter()
                .map(|part| ink.into_iter().fold(part, View::ink)),
        )
        .children(
            self.keycap
                .map(|name| keycap(name, ink.unwrap_or(Hue::InkSoft))),
        )
    }
}

/// Keys with no button of their own.
pub fn hotkey<Marker>(
    shortcuts: &'static [&'static str],
    callback: impl IntoCallback<Marker>,
) -> View {
    button_with([])
        .unshown_keys(shortcuts)
        .on(callback)
        .unfocusable()
        .with(|node| node.display = Display::None)
}

/// A button for a crowded panel.
pub fn low(button: View) -> View {
    button.with(|node| node.min_height = px(34))
}

/// A button with less room around its label.
pub fn snug(button: View) -> View {
    button.with(|node| (node.padding, node.column_gap) = (px(XS).all(), px(XS)))
}

/// A button with small words, for a bar of tools.
pub fn tool(label: impl Into<String>) -> ButtonView {
    button_with([text(Type::Small, label).ink(Hue::Ink).unbroken()])
}

/// A row of such buttons.
pub fn tool_bar(buttons: impl IntoIterator<Item = View>) -> View {
    let small =
        |button: View| snug(button).with(|node| (node.min_height, node.flex_grow) = (px(28), 1.0));
    row(XS).children(buttons.into_iter().map(small))
}

/// Rows of low buttons, for the foot of a panel.
pub fn button_grid(rows: impl IntoIterator<Item = impl IntoIterator<Item = View>>) -> View {
    column(XS).children(
        rows.into_iter()
            .map(|buttons| equal_row(XS, buttons.into_iter().map(low))),
    )
}
