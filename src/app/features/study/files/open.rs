//! Opens records from a file dialog, a dropped file or the clipboard, without blocking the window.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{clipboard::Clipboard, ecs::system::SystemParam, prelude::*};
use lian_content::Problem;
use lian_gomoku::Game;
use lian_gomoku::record::{Collection, Doubt, Options, Record};
use lian_text::Phrase;
use lian_ui::schedule::HandOver;

use super::{
    export,
    listing::{self, Games, Listing},
    references,
    search::Search,
    show::show_record,
};
use crate::app::{
    features::study::{
        RECORDS,
        state::{Opened, Place, Study, Tab},
    },
    platform::jobs::{Job, Jobs},
    play::{
        messages::Online,
        records::{
            ChosenEncodings, Source,
            files::Stamp,
            history::History,
            messages::OpenRecord,
            omissions,
            packed::{EXTENSIONS, holds_records},
        },
    },
    shell::{file_dialog::ask_for_path, prelude::*},
};

pub(super) fn plugin(app: &mut App) {
    app.add_file_handler(Dropped::Other, Callback::new(open_path))
        .add_file_handler(Dropped::Recognised(holds_records), Callback::new(open_path))
        .add_overlay(Layer::Feature, waiting_view)
        .add_systems(
            PreUpdate,
            handle_requests
                .in_set(HandOver)
                .run_if(on_message::<OpenRecord>),
        );
}

/// Exists while records are being read or merged. Removing this resource cancels the job.
#[derive(Resource)]
pub(crate) struct LoadingJob {
    pub(crate) _job: Job,
}

/// A file opened in the study room, while the player is being asked what to do with it.
#[derive(Resource)]
pub(crate) struct PendingFile(pub(crate) Opened);

/// Handles `OpenRecord` messages. They are drained and not copied, because a library can be large.
fn handle_requests(
    mut requests: ResMut<Messages<OpenRecord>>,
    history: History,
    mut commands: Commands,
) {
    for request in requests.drain() {
        match request {
            OpenRecord::ChooseFile => commands.run_with(choose_file, Callback::new(receive)),
            OpenRecord::Clipboard => commands.run(paste),
            OpenRecord::Collection(collection, source) => {
                let opened = (collection, Some(source), Place::default());
                commands.run_with(finish_reading, (Ok(opened), Callback::new(show_collection)));
            }
            OpenRecord::Study(record, back_to) => {
                let mut study = Study::new(*record, None).returning_to(back_to);
                (study.tab, study.room) = (Tab::Analysis, Some(true));
                study.go_to(usize::MAX);
                commands.run_with(show_record, study);
            }
            OpenRecord::NewPuzzle(back_to) => {
                let mut study =
                    Study::new(Record::of_game(&Game::new(default())), None).returning_to(back_to);
                (study.tab, study.room) = (Tab::Solver, Some(true));
                commands.run_with(show_record, study);
                commands.run(|mut toasts: Toasts| toasts.show("make-puzzle-text"));
            }
            OpenRecord::Review(played, path, level) => {
                let study = match path.as_deref().and_then(|path| history.open(path)) {
                    Some(stored) => Study::new(stored, path),
                    None => Study::new(*played, None),
                };
                commands.run_with(show_record, study.reviewed(level));
            }
        }
    }
}

/// Shows a file that has been read. In the study room a file has several uses, so the player is
/// asked first.
fn receive(In(opened): In<Opened>, study: Option<Res<Study>>, mut commands: Commands) {
    match study.filter(|study| study.is_in_room()) {
        Some(_) => commands.insert_resource(PendingFile(opened)),
        None => commands.run_with(show_collection, opened),
    }
}

/// Shows the file's game, or a list if the file has several games.
pub(crate) fn show_collection(
    In((collection, source, place)): In<Opened>,
    history: History,
    mut commands: Commands,
) {
    let source = source.map(|source| Source {
        encoding: collection.encoding,
        is_own: history.holds(&source.path),
        ..source
    });
    if collection.games.len() > 1 {
        commands.run_with(
            references::add_to_explorer,
            (collection.clone(), source.clone(), place),
        );
        return browse_file(&mut commands, collection, source, place);
    }
    let mut collection = Arc::unwrap_or_clone(collection);
    let Some(record) = collection.games.pop() else {
        return;
    };
    // Unasked, Lian overwrites only its own files, and only if that loses nothing. Edits to any
    // other file are saved in a copy.
    let is_whole = collection.omissions.is_empty() && collection.encoding.is_none();
    let path = source.as_ref().map(|source| source.path.clone());
    let own = path.filter(|path| is_whole && history.holds(path));
    if let Some((path, source)) = own.as_ref().zip(source.as_ref()) {
        history.note_opening(path, source.stamp);
    }
    let place = Place {
        game: collection.numbers.first().copied(),
        ..place
    };
    let is_writable = |source: &Source| {
        !source.is_own && source.path.is_file() && export::can_write(&source.path)
    };
    let fills_source = collection.omissions.is_empty()
        && collection.doubts.is_empty()
        && source.as_ref().is_some_and(is_writable);
    let mut study = Study::new(record, own).read_from(source, place);
    study.fills_source = fills_source;
    commands.run_with(show_record, study);
}

#[derive(SystemParam)]
pub(crate) struct Reader<'w, 's> {
    online: Option<Res<'w, Online>>,
    jobs: Jobs<'w>,
    history: History<'w>,
    encodings: Res<'w, ChosenEncodings>,
    toasts: Toasts<'w>,
    commands: Commands<'w, 's>,
}

impl Reader<'_, '_> {
    /// Starts reading in the background, and cancels any read in progress.
    fn read(
        &mut self,
        source: Option<Source>,
        (place, then): (Place, Callback<Opened>),
        read: impl FnOnce() -> Result<Collection, Problem> + Send + 'static,
    ) {
        if self.online.is_some() {
            return self.toasts.show("not-while-online");
        }
        let job = self.jobs.run(
            move || {
                (
                    read().map(|collection| (collection.into(), source, place)),
                    then,
                )
            },
            Callback::new(finish_reading),
        );
        self.commands.insert_resource(LoadingJob { _job: job });
    }
}

/// Passes the games to `then` and tells the player what was left out, or reports why nothing could
/// be read.
fn finish_reading(
    In((outcome, then)): In<(Result<Opened, Problem>, Callback<Opened>)>,
    mut encodings: ResMut<ChosenEncodings>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    commands.remove_resource::<LoadingJob>();
    match outcome {
        Ok(opened) => {
            let (collection, source, _) = &opened;
            if let Some(Source {
                path,
                encoding: Some(chosen),
                ..
            }) = source
            {
                encodings.remember(path, *chosen);
            }
            // An assumed encoding needs no notice, because the encoding button shows it.
            let doubts = collection
                .doubts
                .iter()
                .filter(|doubt| !matches!(doubt, Doubt::Assumed(_)));
            for (notice, lines) in [
                ("notice-left-out", Vec::from_iter(omissions(collection))),
                ("notice-encoding", doubts.map(Phrase::from).collect()),
            ] {
                if !lines.is_empty() {
                    dialogs.notify(notice, Phrase::join(lines, "\n"));
                }
            }
            commands.queue(then.call(opened));
        }
        Err(problem) => dialogs.notify("notice-record", problem),
    }
}

pub(crate) fn open_path(In(path): In<PathBuf>, reader: Reader) {
    read_path(In((path, Callback::new(receive))), reader);
}

fn read_path(In((path, then)): In<(PathBuf, Callback<Opened>)>, reader: Reader) {
    let source = Source::chosen(&path, None, &reader.encodings);
    read_source(source, (Place::default(), then), reader);
}

pub(crate) fn open_source(In((source, place)): In<(Source, Place)>, reader: Reader) {
    read_source(source, (place, Callback::new(show_collection)), reader);
}

fn read_source(
    mut source: Source,
    place_and_callback: (Place, Callback<Opened>),
    mut reader: Reader,
) {
    let language = reader.toasts.locale.language().to_owned();
    source.is_own = reader.history.holds(&source.path);
    reader.history.flush();
    source.stamp = Stamp::of(&source.path);
    // If the disk is full, the file is out of date and the latest record is only in memory.
    let unwritten = reader.history.unwritten(&source.path);
    reader.read(Some(source.clone()), place_and_callback, move || {
        if let Some(record) = unwritten {
            let mut collection = Collection::default();
            (collection.games, collection.numbers) = (vec![Record::clone(&record)], vec![1]);
            return Ok(collection);
        }
        let collection = source.read(&language)?;
        Ok(collection)
    });
}

/// Opens the record on the clipboard, or the file whose path is on the clipboard.
fn paste(clipboard: Option<ResMut<Clipboard>>, mut reader: Reader) {
    let text = clipboard.and_then(|mut clipboard| clipboard.fetch_text().poll_result()?.ok());
    let Some(text) = text.filter(|text| !text.trim().is_empty()) else {
        return reader.toasts.show("clipboard-empty");
    };
    let path = Path::new(text.trim());
    if path.is_absolute() && path.exists() {
        return open_path(In(path.into()), reader);
    }
    let name = t!(reader.toasts.locale, "clipboard");
    let options = Options::default().with_encoding("UTF-8".parse().ok());
    reader.read(
        None,
        (Place::default(), Callback::new(receive)),
        move || {
            lian_gomoku::record::open(text.as_bytes(), &options)
                .map_err(|error| Problem::new(name, error))
        },
    );
}

/// Asks the player for a file, reads the file, and passes its games to `then`.
pub(crate) fn choose_file(In(then): In<Callback<Opened>>, locale: Res<Locale>, jobs: Jobs) {
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter(t!(locale, "records"), &EXTENSIONS)
        .add_filter(t!(locale, "all-files"), &["*"]);
    ask_for_path(
        &jobs,
        "notice-no-open-dialog",
        dialog.pick_file(),
        Callback::new(read_path).map(move |path| (path, then.clone())),
    );
}

fn waiting_view(_: If<Res<LoadingJob>>, locale: Res<Locale>) -> View {
    let cancel = command(&locale, "cancel", &["Esc"]).on(remove::<LoadingJob>());
    let body = [
        text(Type::Body, t!(locale, "opening-record-text")).centred(),
        cancel,
    ];
    dialog("opening", 400.0, t!(locale, "opening-record"), body)
}

/// Lists a file's games, and opens the game that `place` names, if any.
fn browse_file(
    commands: &mut Commands,
    collection: Arc<Collection>,
    source: Option<Source>,
    place: Place,
) {
    let index = collection
        .numbers
        .iter()
        .position(|&number| Some(number) == place.game);
    match index {
        Some(index) => commands.run_with(
            show_record,
            listing::study(&collection, source.clone(), index, place.at),
        ),
        None => commands.set_state_if_neq(RECORDS),
    }
    commands.remove_resource::<Search>();
    commands.insert_resource(Listing {
        games: Games::File(collection, source),
        first: index.unwrap_or(0),
    });
}
