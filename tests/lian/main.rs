//! Tests from the outside. They are one program, because linking Bevy takes longer than running them.

mod assets;
mod commands;
mod computer_plugin;
#[cfg(target_os = "linux")]
mod desktop;
mod devices;
mod drawing;
mod gomoku_plugin;
mod host;
#[cfg(target_os = "linux")]
mod lan;
#[cfg(target_os = "linux")]
mod real_window;
mod record_cases;
mod reports;
mod sound_plugin;
mod special_tiles;
mod tiles_plugin;
mod zoom;
