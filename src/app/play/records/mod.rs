//! Game records as several features need them: the history, reading a file, and writing text.

mod encodings;
pub(crate) mod files;
mod format;
pub(crate) mod history;
pub(crate) mod messages;
pub(crate) mod packed;
pub(crate) mod printed_diagram;
mod source;

use bevy::prelude::*;
pub(crate) use encodings::ChosenEncodings;
pub(crate) use format::write_as;
pub(crate) use source::{Source, omissions};

use crate::app::{
    platform::store,
    play::records::messages::OpenRecord,
    shell::{clipboard::copy, prelude::*},
};

pub(super) fn plugin(app: &mut App) {
    messages::plugin(app);
    app.add_plugins((files::plugin, store::load_and_save::<ChosenEncodings>));
}

/// The keys that open a record from any screen that has to do with Gomoku.
pub(crate) fn hotkeys() -> [View; 2] {
    [
        hotkey(&["Ctrl+O"], send(OpenRecord::ChooseFile)),
        hotkey(&["Ctrl+V"], send(OpenRecord::Clipboard)),
    ]
}

/// A button that copies the text returned by the system `pos`: moves in pos notation, such as
/// `h8i9`.
pub(crate) fn copy_button<Marker: 'static>(
    locale: &Locale,
    pos: impl IntoSystem<(), String, Marker> + Copy + Send + Sync + 'static,
) -> View {
    command(locale, "copy", &["C", "Ctrl+C"]).on(move |mut commands: Commands| {
        commands.run_system_cached(pos.pipe(|In(pos): In<String>| (pos, "copied")).pipe(copy))
    })
}
