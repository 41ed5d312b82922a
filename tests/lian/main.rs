//! Tests from the outside. They are one program, because linking Bevy takes longer than running them.

mod commands;
#[cfg(target_os = "linux")]
mod desktop;
mod gomoku_plugin;
mod host;
#[cfg(target_os = "linux")]
mod lan;
#[cfg(target_os = "linux")]
mod real_window;
mod tiles_plugin;
