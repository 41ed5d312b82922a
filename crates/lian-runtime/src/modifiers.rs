//! Which modifier keys are held.

use bevy::{input::keyboard::KeyboardInput, prelude::*};

/// The modifier keys that are held. They are tracked event by event, because a modifier may already
/// be released by the end of the frame.
#[derive(Default)]
pub struct Modifiers {
    held: Vec<KeyCode>,
}

impl Modifiers {
    const CTRL: [KeyCode; 4] = [
        KeyCode::ControlLeft,
        KeyCode::ControlRight,
        KeyCode::SuperLeft,
        KeyCode::SuperRight,
    ];
    const SHIFT: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
    const ALT: [KeyCode; 2] = [KeyCode::AltLeft, KeyCode::AltRight];

    fn is_modifier(key: KeyCode) -> bool {
        Self::CTRL.contains(&key) || Self::SHIFT.contains(&key) || Self::ALT.contains(&key)
    }

    /// Records a key event. Returns whether the event is the press of a key that is not a modifier.
    pub fn follow(&mut self, input: &KeyboardInput) -> bool {
        let (key, is_pressed) = (input.key_code, input.state.is_pressed());
        let is_modifier = Self::is_modifier(key);
        self.held.retain(|&held| held != key);
        self.held.extend((is_modifier && is_pressed).then_some(key));
        is_pressed && !is_modifier
    }

    /// Whether any modifier key is held.
    pub fn any(&self) -> bool {
        !self.held.is_empty()
    }

    /// The modifiers among the keys that are `pressed` now.
    pub fn among(pressed: &ButtonInput<KeyCode>) -> Self {
        let held = pressed
            .get_pressed()
            .copied()
            .filter(|&key| Self::is_modifier(key));
        Self {
            held: held.collect(),
        }
    }

    /// Whether Ctrl or Super (Command on a Mac) is held.
    pub fn ctrl(&self) -> bool {
        self.held.iter().any(|key| Self::CTRL.contains(key))
    }

    /// Whether Shift is held.
    pub fn shift(&self) -> bool {
        self.held.iter().any(|key| Self::SHIFT.contains(key))
    }

    /// Whether Alt is held.
    pub fn alt(&self) -> bool {
        self.held.iter().any(|key| Self::ALT.contains(key))
    }
}
