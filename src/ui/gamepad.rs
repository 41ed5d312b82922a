//! Lets a gamepad do what the keyboard does, on every screen and board.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
    input::{
        ButtonState,
        gamepad::GamepadButtonStateChangedEvent,
        keyboard::{Key, KeyboardInput},
    },
    input_focus::{InputFocus, InputFocusVisible},
    prelude::*,
    text::EditableText,
    window::PrimaryWindow,
};

use super::input_queue::InputQueue;
use crate::{schedule::Intake, wake::Wake};

const FIRST_REPEAT: Duration = Duration::from_millis(350);
const NEXT_REPEAT: Duration = Duration::from_millis(100);
/// How far the stick has to lean to count as a direction.
const LEAN: f32 = 0.6;
const DIRECTIONS: [(GamepadButton, Vec2); 4] = [
    (GamepadButton::DPadLeft, Vec2::NEG_X),
    (GamepadButton::DPadRight, Vec2::X),
    (GamepadButton::DPadUp, Vec2::Y),
    (GamepadButton::DPadDown, Vec2::NEG_Y),
];

pub(super) fn plugin(app: &mut App) {
    let systems = (press_buttons, repeat_direction).chain().in_set(Intake);
    app.add_systems(PreUpdate, systems.run_if(any_with_component::<Gamepad>));
}

/// The keys that a button stands for, the modifier first. Up and down leave a text field.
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
    window: Single<'w, 's, (Entity, &'static Window), With<PrimaryWindow>>,
    queue: ResMut<'w, InputQueue>,
    focus: Res<'w, InputFocus>,
    ring: ResMut<'w, InputFocusVisible>,
    fields: Query<'w, 's, (), With<EditableText>>,
}

impl Keyboard<'_, '_> {
    /// A gamepad is heard by every program, so a window in the background ignores it.
    fn tap(&mut self, button: GamepadButton) {
        let (window, Window { focused: true, .. }) = *self.window else {
            return;
        };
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
    }
}

fn press_buttons(
    mut changes: MessageReader<GamepadButtonStateChangedEvent>,
    mut keyboard: Keyboard,
) {
    for change in changes.read().filter(|change| change.state.is_pressed()) {
        keyboard.tap(change.button);
    }
}

/// `held` is the direction of the pad or the stick, and when it next repeats.
fn repeat_direction(
    gamepads: Query<&Gamepad>,
    time: Res<Time<Real>>,
    mut held: Local<Option<(GamepadButton, Duration)>>,
    mut keyboard: Keyboard,
    mut wake: ResMut<Wake>,
) {
    let is_pressed = |button| gamepads.iter().any(|gamepad| gamepad.pressed(button));
    let leans = |way| {
        gamepads
            .iter()
            .any(|gamepad| gamepad.left_stick().dot(way) > LEAN)
    };
    let Some((button, _)) = DIRECTIONS
        .into_iter()
        .find(|&(button, way)| is_pressed(button) || leans(way))
    else {
        return *held = None;
    };
    let now = time.elapsed();
    let (due, is_tapped) = match held.filter(|&(before, _)| before == button) {
        // The pad's own first press has been heard as a button.
        None => (now + FIRST_REPEAT, !is_pressed(button)),
        Some((_, due)) if due <= now => (now + NEXT_REPEAT, true),
        Some((_, due)) => (due, false),
    };
    if is_tapped {
        keyboard.tap(button);
    }
    *held = Some((button, due));
    wake.after(due - now);
}
