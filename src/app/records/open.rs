//! Opens records from a file dialog, a dropped file or the clipboard, without holding up the window.

use std::path::{Path, PathBuf};

use bevy::{clipboard::Clipboard, prelude::*};
use lian_gomoku::record::{self, Record};

use super::{history, list, study};
use crate::{
    app::{
        background::{self, Ticket},
        dialog::Dialogs,
        file_dialog::ask_for_path,
        online::Session,
        toast,
    },
    content::{File, Problem},
    ui::{Type, View, t, widgets::*},
};

/// Records are being read.
#[derive(Resource)]
struct Opening(Ticket);

pub(in crate::app) fn read_file(path: &Path) -> Result<Vec<Record>, Problem> {
    let file = File::read(path, record::MAX_BYTES)?;
    record::read(&file.bytes).map_err(|error| file.problem(error))
}

/// Goes to the game, or to a list if there are several.
pub(in crate::app) fn show_games(world: &mut World, mut games: Vec<Record>, path: Option<PathBuf>) {
    if games.len() > 1 {
        list::browse_games(world, games);
    } else if let Some(record) = games.pop() {
        // Lian writes only to its own files; notes on any other go into a copy.
        let own = path.filter(|path| path.parent() == Some(&history::folder(world)));
        study::begin(world, record, own);
    }
}

fn load(
    world: &mut World,
    path: Option<PathBuf>,
    read: impl FnOnce() -> Result<Vec<Record>, Problem> + Send + 'static,
) {
    if world.contains_resource::<Session>() {
        return toast::show(world, t!(world, "not-while-online"));
    }
    let ticket = background::run(world, read, |world, ticket, games| {
        // The player may have cancelled, or opened something else.
        if world.get_resource::<Opening>().is_some_and(|opening| opening.0 == ticket) {
            world.remove_resource::<Opening>();
            match games {
                Ok(games) => show_games(world, games, path),
                Err(problem) => world.resource_mut::<Dialogs>().notify("notice-record", problem),
            }
        }
    });
    world.insert_resource(Opening(ticket));
}

pub(in crate::app) fn open_path(world: &mut World, path: PathBuf) {
    load(world, Some(path.clone()), move || read_file(&path));
}

/// Opens the record on the clipboard, or the file that it names.
pub(super) fn paste(world: &mut World) {
    let text =
        world.get_resource_mut::<Clipboard>().and_then(|mut clipboard| clipboard.fetch_text().poll_result()?.ok());
    match text.filter(|text| !text.trim().is_empty()) {
        Some(text) if Path::new(text.trim()).is_absolute() && Path::new(text.trim()).is_file() => {
            open_path(world, text.trim().into())
        }
        Some(text) => {
            let source = t!(world, "clipboard");
            load(world, None, move || record::read(text.as_bytes()).map_err(|error| Problem::new(source, error)));
        }
        None => toast::show(world, t!(world, "clipboard-empty")),
    }
}

pub(super) fn choose_file(world: &mut World) {
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter(t!(world, "records"), &["sgf", "psq", "lib", "pos", "txt"])
        .add_filter(t!(world, "all-files"), &["*"]);
    ask_for_path(world, "notice-no-open-dialog", dialog.pick_file(), open_path);
}

/// The keys that open a record from any screen that has to do with Gomoku.
pub(in crate::app) fn hotkeys() -> [View; 2] {
    [hotkey(&["Ctrl+O"], choose_file), hotkey(&["Ctrl+V"], paste)]
}

pub(in crate::app) fn progress_view(world: &World) -> Option<View> {
    world.get_resource::<Opening>()?;
    let cancel = command(world, "cancel", &["Esc"]).on(|world| _ = world.remove_resource::<Opening>());
    Some(dialog(
        "opening",
        400.0,
        t!(world, "opening-record"),
        [text(Type::Body, t!(world, "opening-record-text")).centred(), cancel],
    ))
}
