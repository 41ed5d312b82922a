//! Opens records from a file dialog, a dropped file or the clipboard, without holding up the window.

use std::path::{Path, PathBuf};

use bevy::{clipboard::Clipboard, prelude::*};
use lian_gomoku::record::{self, Collection, Options, Record};

use super::{encoding, history, list, omissions, source::Source, study};
use crate::{
    app::{
        background::{self, Ticket},
        dialog::Dialogs,
        file_dialog::ask_for_path,
        online::Session,
        toast,
    },
    content::{Locale, Problem},
    ui::{Type, View, t, widgets::*},
};

/// Records are being read.
#[derive(Resource)]
struct Opening(Ticket);

/// Where in a file to go.
#[derive(Clone, Copy, Default)]
pub(in crate::app) struct Place {
    /// The number of a game, rather than the list of them.
    pub(super) game: Option<usize>,
    /// How many nodes into it.
    pub(super) at: usize,
}

/// The first game of a file in the history.
pub(super) fn read_own(world: &World, path: &Path) -> Option<Record> {
    Source::new(path).read(world.resource::<Locale>().language()).ok()?.games.into_iter().next()
}

/// Goes to the game, or to a list if there are several, and says what was assumed and what was left out.
pub(in crate::app) fn show_collection(
    world: &mut World,
    mut collection: Collection,
    source: Option<Source>,
    place: Place,
) {
    omissions::tell(world, &collection);
    let source = source.map(|source| Source { encoding: collection.encoding, ..source });
    if collection.games.len() > 1 {
        list::browse_games(world, collection, source, place);
    } else if let Some(record) = collection.games.pop() {
        // Lian writes only to its own files, and only if that loses nothing. Notes on any other go into a copy.
        let is_whole = collection.omissions.is_empty() && collection.encoding.is_none();
        let path = source.as_ref().map(|source| source.path.clone());
        let own = path.filter(|path| is_whole && path.parent() == Some(&history::folder(world)));
        study::begin(world, record, own);
        study::set_source(world, source, Place { game: collection.numbers.first().copied(), ..place });
    }
}

fn load(
    world: &mut World,
    source: Option<Source>,
    place: Place,
    read: impl FnOnce() -> Result<Collection, Problem> + Send + 'static,
) {
    if world.contains_resource::<Session>() {
        return toast::show(world, t!(world, "not-while-online"));
    }
    let ticket = background::run(world, read, move |world, ticket, collection| {
        // The player may have cancelled, or opened something else.
        if world.get_resource::<Opening>().is_some_and(|opening| opening.0 == ticket) {
            world.remove_resource::<Opening>();
            match collection {
                Ok(collection) => show_collection(world, collection, source, place),
                Err(problem) => world.resource_mut::<Dialogs>().notify("notice-record", problem),
            }
        }
    });
    world.insert_resource(Opening(ticket));
}

pub(in crate::app) fn open_path(world: &mut World, path: PathBuf) {
    open_source(world, Source::new(&path), Place::default());
}

pub(super) fn open_source(world: &mut World, source: Source, place: Place) {
    let language = world.resource::<Locale>().language().to_owned();
    load(world, Some(source.clone()), place, move || {
        source
            .read(&language)
            .inspect(|collection| source.warnings(collection).iter().for_each(|warning| warn!("{warning}")))
    });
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
            let options = Options::default().with_encoding("UTF-8".parse().ok());
            let read = move || record::open(text.as_bytes(), &options).map_err(|error| Problem::new(source, error));
            load(world, None, Place::default(), read);
        }
        None => toast::show(world, t!(world, "clipboard-empty")),
    }
}

pub(super) fn choose_file(world: &mut World) {
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter(t!(world, "records"), &["sgf", "psq", "lib", "rif", "pos", "rec", "sav", "pgn", "txt"])
        .add_filter(t!(world, "all-files"), &["*"]);
    ask_for_path(world, "notice-no-open-dialog", dialog.pick_file(), open_path);
}

/// The keys that open a record from any screen that has to do with Gomoku.
pub(in crate::app) fn hotkeys() -> [View; 2] {
    [hotkey(&["Ctrl+O"], choose_file), hotkey(&["Ctrl+V"], paste)]
}

/// The wait for a file, or the question about its encoding.
pub(in crate::app) fn dialog_view(world: &World) -> Option<View> {
    if !world.contains_resource::<Opening>() {
        return encoding::dialog_view(world);
    }
    let cancel = command(world, "cancel", &["Esc"]).on(|world| _ = world.remove_resource::<Opening>());
    Some(dialog(
        "opening",
        400.0,
        t!(world, "opening-record"),
        [text(Type::Body, t!(world, "opening-record-text")).centred(), cancel],
    ))
}
