//! Opens records from a file dialog, a dropped file or the clipboard, without holding up the window.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{clipboard::Clipboard, ecs::system::SystemParam, prelude::*};
use lian_gomoku::record::{Collection, Options};

use super::{
    listing, omissions,
    record::{self, Place, Study},
};
use crate::{
    app::{
        platform::jobs::{Job, Jobs},
        play::{
            messages::{Online, OpenRecord},
            records::{Source, history::History},
        },
        shell::{file_dialog::ask_for_path, prelude::*},
    },
    content::Problem,
    schedule::HandOver,
};

const EXTENSIONS: &[&str] = &[
    "sgf", "psq", "lib", "rif", "pos", "rec", "sav", "pgn", "txt",
];

pub(super) fn plugin(app: &mut App) {
    app.add_file_handler(Dropped::Other, Callback::new(open_path))
        .add_overlay(Layer::Feature, waiting_view)
        .add_systems(
            PreUpdate,
            take_requests
                .in_set(HandOver)
                .run_if(on_message::<OpenRecord>),
        );
}

/// Records are being read. Removing this cancels that.
#[derive(Resource)]
struct Opening {
    _job: Job,
}

/// A library can be large, so each request is taken rather than copied.
fn take_requests(
    mut requests: ResMut<Messages<OpenRecord>>,
    history: History,
    mut commands: Commands,
) {
    for request in requests.drain() {
        match request {
            OpenRecord::ChooseFile => commands.run(choose_file),
            OpenRecord::Clipboard => commands.run(paste),
            OpenRecord::Collection(collection, source) => commands.run_with(
                show_collection,
                (collection, Some(source), Place::default()),
            ),
            OpenRecord::Review(played, path) => {
                let study = match path.as_deref().and_then(|path| history.read(path)) {
                    Some(stored) => Study::new(stored, path),
                    None => Study::new(*played, None),
                };
                commands.run_with(record::show, study.reviewed());
            }
        }
    }
}

/// Goes to the game, or to a list if there are several, and says what was assumed and what was left out.
fn show_collection(
    In((collection, source, place)): In<(Arc<Collection>, Option<Source>, Place)>,
    history: History,
    locale: Res<Locale>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    omissions::tell(&locale, &collection, &mut dialogs);
    let source = source.map(|source| Source {
        encoding: collection.encoding,
        ..source
    });
    if collection.games.len() > 1 {
        return listing::browse_file(&mut commands, collection, source, place);
    }
    let mut collection = Arc::unwrap_or_clone(collection);
    let Some(record) = collection.games.pop() else {
        return;
    };
    // Lian writes only to its own files, and only if that loses nothing. Notes on any other go into a copy.
    let is_whole = collection.omissions.is_empty() && collection.encoding.is_none();
    let path = source.as_ref().map(|source| source.path.clone());
    let own = path.filter(|path| is_whole && path.parent() == Some(&history.folder()));
    let place = Place {
        game: collection.numbers.first().copied(),
        ..place
    };
    commands.run_with(
        record::show,
        Study::new(record, own).read_from(source, place),
    );
}

#[derive(SystemParam)]
pub(super) struct Reader<'w, 's> {
    online: Option<Res<'w, Online>>,
    jobs: Jobs<'w>,
    toasts: Toasts<'w>,
    commands: Commands<'w, 's>,
}

impl Reader<'_, '_> {
    /// Takes the place of any reading that is under way.
    fn read(
        &mut self,
        source: Option<Source>,
        place: Place,
        read: impl FnOnce() -> Result<Collection, Problem> + Send + 'static,
    ) {
        if self.online.is_some() {
            return self.toasts.show("not-while-online");
        }
        let job = self.jobs.run(
            move || read().map(|collection| (collection.into(), source, place)),
            Callback::new(finish_reading),
        );
        self.commands.insert_resource(Opening { _job: job });
    }
}

fn finish_reading(
    In(outcome): In<Result<(Arc<Collection>, Option<Source>, Place), Problem>>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    commands.remove_resource::<Opening>();
    match outcome {
        Ok(found) => commands.run_with(show_collection, found),
        Err(problem) => dialogs.notify("notice-record", problem),
    }
}

pub(super) fn open_path(In(path): In<PathBuf>, reader: Reader) {
    open_source(In((Source::new(&path), Place::default())), reader);
}

pub(super) fn open_source(In((source, place)): In<(Source, Place)>, mut reader: Reader) {
    let language = reader.toasts.locale.language().to_owned();
    reader.read(Some(source.clone()), place, move || {
        let collection = source.read(&language)?;
        for warning in source.warnings(&collection) {
            warn!("{warning}");
        }
        Ok(collection)
    });
}

/// Opens the record on the clipboard, or the file that it names.
fn paste(clipboard: Option<ResMut<Clipboard>>, mut reader: Reader) {
    let text = clipboard.and_then(|mut clipboard| clipboard.fetch_text().poll_result()?.ok());
    let Some(text) = text.filter(|text| !text.trim().is_empty()) else {
        return reader.toasts.show("clipboard-empty");
    };
    let path = Path::new(text.trim());
    if path.is_absolute() && path.is_file() {
        return open_path(In(path.into()), reader);
    }
    let name = t!(reader.toasts.locale, "clipboard");
    let options = Options::default().with_encoding("UTF-8".parse().ok());
    reader.read(None, Place::default(), move || {
        lian_gomoku::record::open(text.as_bytes(), &options)
            .map_err(|error| Problem::new(name, error))
    });
}

fn choose_file(locale: Res<Locale>, jobs: Jobs) {
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter(t!(locale, "records"), EXTENSIONS)
        .add_filter(t!(locale, "all-files"), &["*"]);
    ask_for_path(
        &jobs,
        "notice-no-open-dialog",
        dialog.pick_file(),
        Callback::new(open_path),
    );
}

fn waiting_view(_: If<Res<Opening>>, locale: Res<Locale>) -> View {
    let cancel = command(&locale, "cancel", &["Esc"]).on(remove::<Opening>());
    let body = [
        text(Type::Body, t!(locale, "opening-record-text")).centred(),
        cancel,
    ];
    dialog("opening", 400.0, t!(locale, "opening-record"), body)
}
