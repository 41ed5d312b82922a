//! Reads gamepads and modifier keys, for the boards and the interface alike.

mod gamepad;
mod modifiers;

#[cfg(feature = "app")]
pub(crate) use gamepad::ReadGamepads;
pub(crate) use gamepad::{GamepadPress, plugin};
pub(crate) use modifiers::Modifiers;
