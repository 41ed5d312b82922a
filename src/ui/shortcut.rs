//! Names key presses the way that buttons show them: `H`, `Esc`, `Ctrl+Z`.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

/// The modifiers, followed key by key: by the end of a frame they may be up again.
#[derive(Default)]
pub(super) struct Modifiers {
    ctrl: bool,
    shift: bool,
    alt: bool,
}

impl Modifiers {
    /// Takes note of a key, and gives its name if it was pressed.
    pub(super) fn name(&mut self, input: &KeyboardInput) -> Option<String> {
        use KeyCode::*;
        let is_down = input.state.is_pressed();
        match input.key_code {
            ControlLeft | ControlRight | SuperLeft | SuperRight => self.ctrl = is_down,
            ShiftLeft | ShiftRight => self.shift = is_down,
            AltLeft | AltRight => self.alt = is_down,
            _ if is_down && !self.alt => {
                return Some(format!("{}{}", if self.ctrl { "Ctrl+" } else { "" }, self.bare_name(input)));
            }
            _ => {}
        }
        None
    }

    fn bare_name(&self, input: &KeyboardInput) -> String {
        match &input.logical_key {
            Key::Character(text) if text.chars().all(|c| c.is_ascii_alphabetic()) => text.to_uppercase(),
            // Layouts that have other letters, or digits only with Shift, go by the key's place.
            Key::Character(_) => ["Key", "Digit", "Numpad"]
                .iter()
                .fold(format!("{:?}", input.key_code), |name, prefix| name.replace(prefix, "")),
            Key::Tab if self.shift => "Shift+Tab".into(),
            Key::Escape => "Esc".into(),
            Key::ArrowLeft => "←".into(),
            Key::ArrowRight => "→".into(),
            Key::ArrowUp => "↑".into(),
            Key::ArrowDown => "↓".into(),
            Key::PageUp => "PgUp".into(),
            Key::PageDown => "PgDn".into(),
            Key::Delete => "Del".into(),
            Key::Unidentified(_) if input.key_code == KeyCode::Tab => "Shift+Tab".into(),
            named => format!("{named:?}"),
        }
    }
}

/// The way that an arrow key points on the screen.
pub(super) fn arrow(name: &str) -> Option<Vec2> {
    let arrows = [("←", Vec2::NEG_X), ("→", Vec2::X), ("↑", Vec2::NEG_Y), ("↓", Vec2::Y)];
    arrows.into_iter().find(|&(arrow, _)| arrow == name).map(|(_, way)| way)
}
