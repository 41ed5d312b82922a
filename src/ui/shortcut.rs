//! Names key presses the way that buttons show them: `H`, `Esc`, `Ctrl+Z`.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use crate::board::Modifiers;

/// Takes note of a key, and gives its name if it was pressed.
pub(super) fn name(input: &KeyboardInput, modifiers: &mut Modifiers) -> Option<String> {
    (modifiers.follow(input) && !modifiers.alt()).then(|| {
        // On its own, Shift only picks the character.
        let is_shifted =
            modifiers.shift() && (modifiers.ctrl() || matches!(input.key_code, KeyCode::Tab | KeyCode::Space));
        format!(
            "{}{}{}",
            if modifiers.ctrl() { "Ctrl+" } else { "" },
            if is_shifted { "Shift+" } else { "" },
            bare_name(input)
        )
    })
}

fn bare_name(input: &KeyboardInput) -> String {
    match &input.logical_key {
        Key::Character(text) if text.chars().all(|c| c.is_ascii_alphabetic()) => text.to_uppercase(),
        // Layouts that have other letters, or digits only with Shift, go by the key's place.
        Key::Character(_) => ["Key", "Digit", "Numpad"]
            .iter()
            .fold(format!("{:?}", input.key_code), |name, prefix| name.replace(prefix, "")),
        Key::Escape => "Esc".into(),
        Key::ArrowLeft => "←".into(),
        Key::ArrowRight => "→".into(),
        Key::ArrowUp => "↑".into(),
        Key::ArrowDown => "↓".into(),
        Key::PageUp => "PgUp".into(),
        Key::PageDown => "PgDn".into(),
        Key::Delete => "Del".into(),
        // X11 gives Tab with Shift a name of its own.
        Key::Unidentified(_) if input.key_code == KeyCode::Tab => "Tab".into(),
        named => format!("{named:?}"),
    }
}

/// The way that an arrow key points on the screen.
pub(super) fn arrow(name: &str) -> Option<Vec2> {
    let arrows = [("←", Vec2::NEG_X), ("→", Vec2::X), ("↑", Vec2::NEG_Y), ("↓", Vec2::Y)];
    arrows.into_iter().find(|&(arrow, _)| arrow == name).map(|(_, way)| way)
}
