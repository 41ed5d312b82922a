//! Which modifier keys are held.

use bevy::{input::keyboard::KeyboardInput, prelude::*};

/// The modifiers, followed key by key: by the end of a frame they may be up again.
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

    fn is_one(key: KeyCode) -> bool {
        Self::CTRL.contains(&key) || Self::SHIFT.contains(&key) || Self::ALT.contains(&key)
    }

    /// Takes note of a key, and says whether it is the press of one that is no modifier.
    pub fn follow(&mut self, input: &KeyboardInput) -> bool {
        let (key, is_pressed) = (input.key_code, input.state.is_pressed());
        let is_modifier = Self::is_one(key);
        self.held.retain(|&held| held != key);
        self.held.extend((is_modifier && is_pressed).then_some(key));
        is_pressed && !is_modifier
    }

    pub fn any(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn among(pressed: &ButtonInput<KeyCode>) -> Self {
        let held = pressed
            .get_pressed()
            .copied()
            .filter(|&key| Self::is_one(key));
        Self {
            held: held.collect(),
        }
    }

    /// Ctrl, or a Mac's Command.
    pub fn ctrl(&self) -> bool {
        self.held.iter().any(|key| Self::CTRL.contains(key))
    }

    pub fn shift(&self) -> bool {
        self.held.iter().any(|key| Self::SHIFT.contains(key))
    }

    pub fn alt(&self) -> bool {
        self.held.iter().any(|key| Self::ALT.contains(key))
    }
}
