//! The devices that a board has for itself.

use bevy::prelude::*;

/// The keys and gamepads that people are playing with on a board, each with their own. Such a key is
/// no shortcut, and such a gamepad works the interface with its Start button alone.
#[derive(Resource, Default, PartialEq)]
pub struct ClaimedDevices {
    /// The keys, by their physical position.
    pub keys: Vec<KeyCode>,
    /// The entities of the gamepads.
    pub gamepads: Vec<Entity>,
}
