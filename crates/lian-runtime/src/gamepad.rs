//! The presses of each gamepad. Its left stick counts as its D-pad, and a held direction repeats.

use std::time::Duration;

use bevy::{
    ecs::entity::EntityHashMap,
    input::{InputSystems, gamepad::GamepadButtonStateChangedEvent},
    prelude::*,
};

use crate::Wake;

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

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<GamepadButtonStateChangedEvent>()
        .add_message::<GamepadPress>()
        .add_systems(
            PreUpdate,
            read_gamepads.in_set(ReadGamepads).after(InputSystems),
        );
}

/// Where [`GamepadPress`] is written, in `PreUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReadGamepads;

#[derive(Message, Clone, Copy)]
pub struct GamepadPress {
    pub gamepad: Entity,
    pub button: GamepadButton,
    pub is_repeat: bool,
}

/// `held` has the direction of each pad or stick, and when it next repeats.
fn read_gamepads(
    mut changes: MessageReader<GamepadButtonStateChangedEvent>,
    (gamepads, windows): (Query<(Entity, &Gamepad)>, Query<&Window>),
    time: Res<Time<Real>>,
    mut held: Local<EntityHashMap<(GamepadButton, Duration)>>,
    mut presses: MessageWriter<GamepadPress>,
    mut wake: ResMut<Wake>,
) {
    // A gamepad is heard by every program, so one in the background ignores it.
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
            gamepad.pressed(button) || gamepad.left_stick().dot(way) > LEAN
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
            // The pad's own first press has been heard as a button.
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
