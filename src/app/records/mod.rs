//! Game records: the history, opening and saving files, the replay view, and setting up positions.

mod arrange;
mod board;
mod encoding;
mod export;
mod history;
mod list;
mod omissions;
mod open;
mod play_on;
mod replay;
mod source;
mod study;
mod tabs;

pub(super) use arrange::view as arrange_view;
use bevy::prelude::*;
pub(super) use export::{Format, copy_button};
pub(super) use history::{archive, keep, timestamp};
pub(super) use list::{browse_history, view as list_view};
pub(super) use open::{Place, dialog_view, hotkeys, open_path, show_collection};
pub(super) use replay::view as replay_view;
pub(super) use source::Source;
pub(super) use study::review;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((board::plugin, tabs::plugin, arrange::plugin));
}
