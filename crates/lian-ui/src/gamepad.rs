//! Lets a gamepad do what the keyboard does, on every screen and board.

use bevy::{
    ecs::system::SystemParam,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    input_focus::{InputFocus, InputFocusVisible},
    prelude::*,
    text::EditableText,
    window::PrimaryWindow,
};
use lian_runtime::{GamepadPress, ReadGamepads};

use super::{ClaimedDevices, input_queue::InputQueue, key_hints::IsKeyboardInUse};
use crate::schedule::Intake;

pub(super) fn plugin(app: &mut App) {
    let press_keys = press_keys.run_if(on_message::<GamepadPress>);
    app.add_systems(PreUpdate, press_keys.in_set(Intake).after(ReadGamepads));
}

/// The keys that a gamepad button stands for, with any modifier first. In a text field, up and down
/// move the focus out of the field.
fn keys(button: GamepadButton, is_in_field: bool) -> Vec<(KeyCode, Key)> {
    let tab = (KeyCode::Tab, Key::Tab);
    let back_tab = || vec![(KeyCode::ShiftLeft, Key::Shift), (KeyCode::Tab, Key::Tab)];
    vec![match button {
        GamepadButton::LeftTrigger => return back_tab(),
        GamepadButton::DPadUp if is_in_field => return back_tab(),
        GamepadButton::RightTrigger => tab,
        GamepadButton::DPadDown if is_in_field => tab,
        GamepadButton::DPadLeft => (KeyCode::ArrowLeft, Key::ArrowLeft),
        GamepadButton::DPadRight => (KeyCode::ArrowRight, Key::ArrowRight),
        GamepadButton::DPadUp => (KeyCode::ArrowUp, Key::ArrowUp),
        GamepadButton::DPadDown => (KeyCode::ArrowDown, Key::ArrowDown),
        GamepadButton::South => (KeyCode::Enter, Key::Enter),
        GamepadButton::East | GamepadButton::Start => (KeyCode::Escape, Key::Escape),
        GamepadButton::West => (KeyCode::KeyF, Key::Character("f".into())),
        GamepadButton::North => (KeyCode::KeyH, Key::Character("h".into())),
        GamepadButton::Select => (KeyCode::F8, Key::F8),
        GamepadButton::LeftTrigger2 => (KeyCode::PageUp, Key::PageUp),
        GamepadButton::RightTrigger2 => (KeyCode::PageDown, Key::PageDown),
        _ => return Vec::new(),
    }]
}

#[derive(SystemParam)]
struct Keyboard<'w, 's> {
    window: Single<'w, 's, Entity, With<PrimaryWindow>>,
    queue: ResMut<'w, InputQueue>,
    focus: Res<'w, InputFocus>,
    ring: ResMut<'w, InputFocusVisible>,
    is_in_use: ResMut<'w, IsKeyboardInUse>,
    fields: Query<'w, 's, (), With<EditableText>>,
}

impl Keyboard<'_, '_> {
    fn tap(&mut self, button: GamepadButton) {
        let window = *self.window;
        let is_in_field = self
            .focus
            .get()
            .is_some_and(|focused| self.fields.contains(focused));
        let keys = keys(button, is_in_field);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            for (key_code, logical_key) in keys.iter().cloned() {
                let key = KeyboardInput {
                    key_code,
                    logical_key,
                    state,
                    text: None,
                    repeat: false,
                    window,
                };
                self.queue.push(key.into());
            }
        }
        self.ring.0 = true;
        self.is_in_use.set_if_neq(IsKeyboardInUse(false));
    }
}

fn press_keys(
    mut presses: MessageReader<GamepadPress>,
    claimed: Res<ClaimedDevices>,
    mut keyboard: Keyboard,
) {
    for press in presses.read() {
        if press.button == GamepadButton::Start || !claimed.gamepads.contains(&press.gamepad) {
            keyboard.tap(press.button);
        }
    }
}
