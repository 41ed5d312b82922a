//! Integration tests. They are one program, because linking Bevy takes longer than running them.

mod analysis;
mod assets;
mod commands;
mod computer_plugin;
mod conventions;
#[cfg(target_os = "linux")]
mod desktop;
mod devices;
mod drawing;
mod edits;
mod gomoku_plugin;
mod host;
#[cfg(target_os = "linux")]
mod lan;
mod marks;
mod mirror;
mod mod_commands;
mod phone_files;
#[cfg(target_os = "linux")]
mod real_window;
mod record_cases;
mod referee;
mod reports;
mod sound_plugin;
mod special_tiles;
mod tiles_plugin;
mod ui_node;
mod zoom;
