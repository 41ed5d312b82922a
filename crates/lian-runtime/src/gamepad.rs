//! Reports the presses of each gamepad. The left stick acts as the D-pad, and a held direction
//! repeats.

use std::time::Duration;

use bevy::{
    ecs::entity::EntityHashMap,
    input::{InputSystems, gamepad::GamepadButtonStateChangedEvent},
    prelude::*,
};

use crate::Wake;

const FIRST_REPEAT: Duration = Duration::from_millis(350);
const NEXT_REPEAT: Duration = Duration::from_millis(100);
/// How far the stick must be tilted to count as a direction, from 0 to 1.
const STICK_THRESHOLD: f32 = 0.6;
const DIRECTIONS: [(GamepadButton, Vec2); 4] = [
    (GamepadButton::DPadLeft, Vec2::NEG_X),
    (GamepadButton::DPadRight, Vec2::X),
    (GamepadButton::DPadUp, Vec2::Y),
    (GamepadButton::DPadDown, Vec2::NEG_Y),
];

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<GamepadButtonStateChangedEvent>()
        .add_message::<GamepadPress>()
        .add_systems(
            PreUpdate,
            read_gamepads.in_set(ReadGamepads).after(InputSystems),
        );
}

/// The system set in `PreUpdate` that writes [`GamepadPress`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReadGamepads;

/// A press of a gamepad button, or a repeat of a held direction.
#[derive(Message, Clone, Copy)]
pub struct GamepadPress {
    /// The gamepad's entity.
    pub gamepad: Entity,
    /// The button. A tilt of the left stick is reported as a D-pad button.
    pub button: GamepadButton,
    /// Whether this is an automatic repeat of a held direction.
    pub is_repeat: bool,
}

/// `held` stores the direction that each gamepad holds, and the time of its next repeat.
fn read_gamepads(
    mut changes: MessageReader<GamepadButtonStateChangedEvent>,
    (gamepads, windows): (Query<(Entity, &Gamepad)>, Query<&Window>),
    time: Res<Time<Real>>,
    mut held: Local<EntityHashMap<(GamepadButton, Duration)>>,
    mut presses: MessageWriter<GamepadPress>,
    mut wake: ResMut<Wake>,
) {
    // Every program receives gamepad input, so this program ignores it while in the background.
    if !windows.is_empty() && !windows.iter().any(|window| window.focused) {
        changes.clear();
        return held.clear();
    }
    let mut press = |gamepad, button, is_repeat| {
        presses.write(GamepadPress {
            gamepad,
            button,
            is_repeat,
        });
    };
    for change in changes.read().filter(|change| change.state.is_pressed()) {
        press(change.entity, change.button, false);
    }
    let now = time.elapsed();
    for (entity, gamepad) in &gamepads {
        let before = held.remove(&entity);
        let is_held = |&(button, way): &(GamepadButton, Vec2)| {
            gamepad.pressed(button) || gamepad.left_stick().dot(way) > STICK_THRESHOLD
        };
        let Some((button, _)) = DIRECTIONS.into_iter().find(is_held) else {
            continue;
        };
        let due = match before.filter(|&(before, _)| before == button) {
            Some((_, due)) if due > now => due,
            Some(_) => {
                press(entity, button, true);
                now + NEXT_REPEAT
            }
            // The first press of a D-pad button was already reported from `changes`.
            None if gamepad.pressed(button) => now + FIRST_REPEAT,
            None => {
                press(entity, button, false);
                now + FIRST_REPEAT
            }
        };
        held.insert(entity, (button, due));
        wake.after(due - now);
    }
}
