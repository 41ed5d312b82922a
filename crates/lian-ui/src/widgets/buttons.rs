//! Buttons, and keyboard shortcuts that have no button.

use bevy::prelude::*;
use lian_content::{Hue, Locale};

use super::{column, equal_row, key_hint, rounded, row, text};
use crate::{
    Role, Skin, Tone, Type, View,
    callback::{Callback, IntoCallback},
    space::{M, S, XS},
    t,
    view::Control,
};

/// The standard height of a button or a slider, in layout units.
pub const CONTROL_HEIGHT: f32 = 38.0;

/// The keys 1 to 9, as shortcuts for the entries of a list.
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

/// A builder for a button. Finish with [`Self::on`] or [`Self::on_some`] to get a [`View`].
pub struct ButtonView {
    face: Vec<View>,
    tone: Tone,
    shortcuts: &'static [&'static str],
    keycap: Option<&'static str>,
    enabled: bool,
    is_on: Option<bool>,
}

/// A button with a text label.
pub fn button(label: impl Into<String>) -> ButtonView {
    button_with([text(Type::Body, label).unbroken()])
}

/// A button with shortcut `keys`, labelled with the translation of the message `label`.
pub fn command(locale: &Locale, label: &str, keys: &'static [&'static str]) -> ButtonView {
    button(t!(locale, label)).keys(keys)
}

/// A button that shows the views in `face` in a row.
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
    /// Highlights the button as the main action. An enabled primary button takes the focus when
    /// nothing else has the focus.
    pub fn primary(self) -> Self {
        Self {
            tone: Tone::Primary,
            ..self
        }
    }

    /// Gives the button no background, except under the pointer.
    pub fn quiet(self) -> Self {
        Self {
            tone: Tone::Quiet,
            ..self
        }
    }

    /// Sets whether the button is shown as the selected option, or as a toggle that is on.
    pub fn chosen(self, is_chosen: bool) -> Self {
        let tone = if is_chosen { Tone::Chosen } else { self.tone };
        Self {
            tone,
            is_on: Some(is_chosen),
            ..self
        }
    }

    /// Sets the keys that press the button. While the keyboard is in use, the button shows the first
    /// key.
    pub fn keys(self, shortcuts: &'static [&'static str]) -> Self {
        Self {
            shortcuts,
            keycap: shortcuts.first().copied(),
            ..self
        }
    }

    /// Sets the keys that press the button without showing any, for a label that already suggests
    /// the key.
    pub fn unshown_keys(self, shortcuts: &'static [&'static str]) -> Self {
        Self { shortcuts, ..self }
    }

    /// Sets whether the button can be pressed.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Finishes the button, which passes `value` to `callback`. The button is disabled if `value`
    /// is `None`.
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

    /// Finishes the button, which runs `callback` when pressed.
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
                control: Some(control.into()),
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
        .children(self.keycap.filter(|_| enabled).map(key_hint))
    }
}

/// Keyboard shortcuts that run `callback`, with no visible button.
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

/// Reduces a button's height, for a crowded panel.
pub fn low(button: View) -> View {
    button.with(|node| node.min_height = px(34))
}

/// Reduces the space around a button's label.
pub fn snug(button: View) -> View {
    button.with(|node| (node.padding, node.column_gap) = (px(XS).all(), px(XS)))
}

/// A button with a small label, for a [`tool_bar`].
pub fn tool(label: impl Into<String>) -> ButtonView {
    button_with([text(Type::Small, label).ink(Hue::Ink).unbroken()])
}

/// A row of [`tool`] buttons.
pub fn tool_bar(buttons: impl IntoIterator<Item = View>) -> View {
    let small =
        |button: View| snug(button).with(|node| (node.min_height, node.flex_grow) = (px(28), 1.0));
    row(XS).children(buttons.into_iter().map(small))
}

/// Rows of [`low`] buttons, for the bottom of a panel.
pub fn button_grid(rows: impl IntoIterator<Item = impl IntoIterator<Item = View>>) -> View {
    column(XS).children(
        rows.into_iter()
            .map(|buttons| equal_row(XS, buttons.into_iter().map(low))),
    )
}
