//! Moves the cursor, and presses the cell under the cursor, for keys and gamepads.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use lian_runtime::{GamepadPress, Modifiers};

use super::{cursor::Cursors, listeners::Listeners};

pub(super) fn follow_buttons(
    mut keys: MessageReader<KeyboardInput>,
    mut gamepads: MessageReader<GamepadPress>,
    listeners: Listeners,
    mut cursors: Cursors,
    mut modifiers: Local<Modifiers>,
) {
    for key in keys.read() {
        let bound: Vec<_> = listeners
            .iter()
            .filter(|listener| listener.input.keyboard)
            .filter_map(|listener| Some((listener.bindings.control(key.key_code)?, listener)))
            .collect();
        // A modifier key that a board has bound is treated as an ordinary key.
        if bound.is_empty() || !key.state.is_pressed() {
            modifiers.follow(key);
        // A key with a modifier is meant for something else: Ctrl+Space and Shift+Space control a
        // Chinese input method. Zooming is the exception, because + may need Shift.
        } else {
            for (control, listener) in bound {
                if !modifiers.any() || control.zoom_steps().is_some() {
                    cursors.steer(&listener, control, key.repeat);
                }
            }
        }
    }
    for press in gamepads.read() {
        for listener in listeners.of_gamepad(press.gamepad) {
            if let Some(control) = listener.bindings.control(press.button) {
                cursors.steer(&listener, control, press.is_repeat);
            }
        }
    }
}
