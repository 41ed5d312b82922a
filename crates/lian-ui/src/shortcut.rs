//! Handles the keys that Bevy's widgets do not: shortcuts, Tab, the arrows, scrolling keys, and
//! Enter and Esc in a text field.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::{FocusCause, tab_navigation::NavAction},
    math::CompassOctant,
    prelude::*,
    text::EditableText,
    ui_widgets::Activate,
};
use lian_runtime::Modifiers;

use super::{
    Activated, ClaimedDevices, Controls, Role, focus::Navigator, scroll::Distance, view::Field,
};
use crate::schedule::Intake;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, handle_keys.in_set(Intake));
}

fn handle_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut modifiers: Local<Modifiers>,
    fields: Query<&EditableText>,
    (controls, claimed): (Res<Controls>, Res<ClaimedDevices>),
    mut navigator: Navigator,
    mut commands: Commands,
) {
    for key in keys.read() {
        let Some(name) = name(key, &mut modifiers) else {
            continue;
        };
        if claimed.keys.contains(&key.key_code) && !modifiers.ctrl() {
            continue;
        }
        // Only arrows, Tab, Z and Y (undo and redo) repeat, so that a held key cannot dismiss one
        // dialog after another.
        let may_repeat =
            arrow(&name).is_some() || name.ends_with(['Z', 'Y']) || name.ends_with("Tab");
        if (!key.repeat || may_repeat) && !fields.iter().any(EditableText::is_composing) {
            press(
                &name,
                key.key_code,
                &controls,
                &mut navigator,
                &mut commands,
            );
        }
    }
}

fn press(
    name: &str,
    code: KeyCode,
    controls: &Controls,
    navigator: &mut Navigator,
    commands: &mut Commands,
) {
    let focused = navigator.focus.get();
    // A text field with a shortcut is beside a board, on a screen that has other uses for Enter and
    // Esc.
    let is_side_field = controls
        .get(focused)
        .is_some_and(|control| !control.shortcuts.is_empty());
    let is_confirming = matches!(name, "Enter" | "Space");
    let shortcut = controls
        .0
        .iter()
        .find(|(_, control)| control.shortcuts.contains(&name));
    let shortcut = shortcut.map(|&(entity, _)| entity);
    let is_on_bar = matches!(controls.role(focused), Some(Role::ScrollBar));
    let scrolls = is_on_bar || name.starts_with("Pg") && shortcut.is_none();
    // When a list cannot scroll further, an arrow key moves the focus instead.
    if let Some(distance) = scrolling(name).filter(|_| scrolls)
        && (navigator.scroll(controls, distance) || arrow(name).is_none())
    {
        return;
    }
    match (controls.role(focused), arrow(name), shortcut) {
        _ if name == "Tab" => navigator.tab(NavAction::Next),
        _ if name.ends_with("Tab") => navigator.tab(NavAction::Previous),
        (
            Some(Role::Field(Field {
                on_enter: Some(callback),
                ..
            })),
            ..,
        ) if name == "Enter" => {
            commands.write_message(Activated);
            commands.queue(callback.clone().call(()));
        }
        (Some(Role::Field(field)), _, Some(entity))
            if field.lines == 1 && !is_side_field && matches!(name, "Esc" | "Enter") =>
        {
            commands.trigger(Activate { entity })
        }
        (Some(Role::Field(_)), ..) if name == "Esc" => navigator.focus.clear(),
        (Some(Role::Button(_)), ..) if code == KeyCode::NumpadEnter => focused
            .into_iter()
            .for_each(|entity| commands.trigger(Activate { entity })),
        // The focused widget or board handles these keys itself.
        (Some(Role::Field(_)), ..) | (Some(Role::Board), Some(_), _) => {}
        (Some(Role::Board | Role::Button(_)), ..) if is_confirming => {}
        (Some(Role::Slider(..)), Some(CompassOctant::East | CompassOctant::West), _) => {}
        (Some(Role::ScrollBar), Some(direction), _) => navigator.step(direction),
        (.., Some(entity)) if matches!(controls.role(Some(entity)), Some(Role::Field(_))) => {
            debug!("a text field has the keyboard");
            navigator.focus.set(entity, FocusCause::Pressed);
        }
        (.., Some(entity)) => commands.trigger(Activate { entity }),
        (_, Some(direction), None) => navigator.step(direction),
        _ => {}
    }
}

/// Updates `modifiers` from a key event. For a key press without Alt, returns the key's name as
/// buttons show it: `H`, `Esc`, `Ctrl+Z`.
fn name(input: &KeyboardInput, modifiers: &mut Modifiers) -> Option<String> {
    (modifiers.follow(input) && !modifiers.alt()).then(|| {
        // Shift without Ctrl only selects a character, so the name leaves Shift out.
        let is_shifted = modifiers.shift()
            && (modifiers.ctrl() || matches!(input.key_code, KeyCode::Tab | KeyCode::Space));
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
        Key::Character(text) if text.chars().all(|c| c.is_ascii_alphabetic()) => {
            text.to_uppercase()
        }
        // Other characters are named by the physical key. This supports layouts with other
        // alphabets, and layouts that need Shift for digits.
        Key::Character(_) => ["Key", "Digit", "Numpad"]
            .iter()
            .fold(format!("{:?}", input.key_code), |name, prefix| {
                name.replace(prefix, "")
            }),
        Key::Escape => "Esc".into(),
        Key::ArrowLeft => "←".into(),
        Key::ArrowRight => "→".into(),
        Key::ArrowUp => "↑".into(),
        Key::ArrowDown => "↓".into(),
        Key::PageUp => "PgUp".into(),
        Key::PageDown => "PgDn".into(),
        Key::Delete => "Del".into(),
        // X11 reports Shift+Tab as a different key from Tab.
        Key::Unidentified(_) if input.key_code == KeyCode::Tab => "Tab".into(),
        named => format!("{named:?}"),
    }
}

/// How far a key scrolls a list.
fn scrolling(name: &str) -> Option<Distance> {
    Some(match name {
        "↑" => Distance::Lines(-1.0),
        "↓" => Distance::Lines(1.0),
        "PgUp" => Distance::Pages(-1.0),
        "PgDn" => Distance::Pages(1.0),
        "Home" => Distance::Units(f32::MIN),
        "End" => Distance::Units(f32::MAX),
        _ => return None,
    })
}

/// The direction of an arrow key on the screen.
fn arrow(name: &str) -> Option<CompassOctant> {
    match name {
        "←" => Some(CompassOctant::West),
        "→" => Some(CompassOctant::East),
        "↑" => Some(CompassOctant::North),
        "↓" => Some(CompassOctant::South),
        _ => None,
    }
}
