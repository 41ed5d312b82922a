//! Asks what to do with a file opened in the study room: show the file on the board, use it in the
//! explorer, or merge it into the open record.

use std::sync::Arc;

use bevy::prelude::*;
use lian_gomoku::record::{Edit, NodeId, Record};

use crate::app::{
    features::study::{
        REPLAY,
        files::{
            open::{self, LoadingJob, PendingFile},
            references::add_to_explorer,
            saving,
        },
        state::{Opened, Study, Tab},
    },
    platform::jobs::Jobs,
    play::records::Source,
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let forget = |mut commands: Commands| commands.remove_resource::<PendingFile>();
    app.add_overlay(Layer::Feature, view)
        .add_systems(OnExit(REPLAY), forget);
}

/// Closes the dialog and passes the file to `then`. The file is moved and not shared, so that a
/// large library need not be copied.
fn close_and_pass_file(then: Callback<Opened>) -> Callback {
    let take = move |mut file: ResMut<PendingFile>, mut commands: Commands| {
        commands.remove_resource::<PendingFile>();
        commands.queue(then.clone().call(std::mem::take(&mut file.0)));
    };
    take.into_callback()
}

fn view(file: If<Res<PendingFile>>, locale: Res<Locale>) -> View {
    let (collection, source, _) = &file.0.0;
    let count = collection.games.len();
    let option = |name: &str, keys, then| {
        let about = text(
            Type::Small,
            t!(locale, &format!("arrival-{name}-text"), count = count),
        );
        let face = column(0.0).grow().children([
            text(Type::Heading, t!(locale, &format!("arrival-{name}"))),
            about,
        ]);
        button_with([face])
            .keys(keys)
            .on(close_and_pass_file(then))
            .padding(M)
            .preferred()
    };
    let explore =
        Callback::new(add_to_explorer).then(edit(|study: &mut Study| study.tab = Tab::Explorer));
    let options = [
        option("open", &["O"], Callback::new(open::show_collection)),
        option("explore", &["E"], explore),
        option("merge", &["M"], Callback::new(merge)),
    ];
    let cancel = command(&locale, "cancel", &["Esc"]).on(remove::<PendingFile>());
    let name = source
        .as_ref()
        .map_or_else(|| t!(locale, "clipboard"), Source::name);
    dialog(
        "arrival",
        520.0,
        name.chars().take(40).collect(),
        [column(S).children(options), cancel],
    )
}

struct Merged {
    record: Record,
    edit: Edit,
    moves: usize,
    refused: usize,
}

/// Merges a file into the open record. Saving comes first, because saving may replace the record.
pub(crate) fn merge(In(opened): In<Opened>, mut commands: Commands) {
    commands.run(saving::save);
    commands.run_with(start_merging, opened);
}

/// Merges into a copy of the record, so that the merge can be cancelled.
fn start_merging(
    In((collection, ..)): In<Opened>,
    study: If<Res<Study>>,
    jobs: Jobs,
    mut commands: Commands,
) {
    let original = study.record.clone();
    let job = jobs.start(move |worker| {
        let mut record = Record::clone(&original);
        let games = collection
            .games
            .iter()
            .take_while(|_| !worker.is_cancelled());
        let (report, edit) = record.edit(|record| record.merge_all(games));
        let (moves, refused) = (report.nodes, report.refused.len());
        worker.send(
            Callback::new(finish_merging),
            (
                original,
                Merged {
                    record,
                    edit,
                    moves,
                    refused,
                },
            ),
        );
    });
    commands.insert_resource(LoadingJob { _job: job });
}

fn finish_merging(
    In((original, merged)): In<(Arc<Record>, Merged)>,
    study: Option<ResMut<Study>>,
    mut toasts: Toasts,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    commands.remove_resource::<LoadingJob>();
    let Some(mut study) = study.filter(|study| Arc::ptr_eq(&study.record, &original)) else {
        return;
    };
    study.record = merged.record.into();
    study.add_undo_step(merged.edit, None);
    study.text_field_key = study.text_field_key.wrapping_add(1);
    let further = Vec::from_iter(
        study
            .record
            .continuation(study.line.last().copied().unwrap_or(NodeId::ROOT)),
    );
    study.line.extend(further);
    let news = t!(toasts.locale, "merged", count = merged.moves);
    match merged.refused {
        0 => toasts.show_text(news),
        count => dialogs.notify(
            "notice-not-merged",
            format!("{news} {}", t!(toasts.locale, "not-merged", count = count)),
        ),
    }
}
