//! A file that is opened in the study room: it can take the board, be explored, or be merged into the record.

use std::sync::Arc;

use bevy::prelude::*;
use lian_gomoku::record::{Edit, NodeId, Record};

use crate::app::{
    features::study::{
        REPLAY,
        files::{
            open::{self, Arrival, Opening},
            references::consult,
            saving,
        },
        state::{Opened, Study, Tab},
    },
    platform::jobs::Jobs,
    play::records::Source,
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let forget = |mut commands: Commands| commands.remove_resource::<Arrival>();
    app.add_overlay(Layer::Feature, view)
        .add_systems(OnExit(REPLAY), forget);
}

/// It is handed over rather than shared, so that a library need not be copied.
fn answer(then: Callback<Opened>) -> Callback {
    let take = move |mut arrival: ResMut<Arrival>, mut commands: Commands| {
        commands.remove_resource::<Arrival>();
        commands.queue(then.clone().call(std::mem::take(&mut arrival.0)));
    };
    take.into_callback()
}

fn view(arrival: If<Res<Arrival>>, locale: Res<Locale>) -> View {
    let (collection, source, _) = &arrival.0.0;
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
            .on(answer(then))
            .padding(M)
            .preferred()
    };
    let explore = Callback::new(consult).then(edit(|study: &mut Study| study.tab = Tab::Explorer));
    let options = [
        option("open", &["O"], Callback::new(open::show_collection)),
        option("explore", &["E"], explore),
        option("merge", &["M"], Callback::new(merge)),
    ];
    let cancel = command(&locale, "cancel", &["Esc"]).on(remove::<Arrival>());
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

/// Saving may replace the record, so that is done first.
pub(crate) fn merge(In(opened): In<Opened>, mut commands: Commands) {
    commands.run(saving::save);
    commands.run_with(start_merging, opened);
}

/// It works on a copy, so that it can be cancelled.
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
    commands.insert_resource(Opening { _job: job });
}

fn finish_merging(
    In((original, merged)): In<(Arc<Record>, Merged)>,
    study: Option<ResMut<Study>>,
    mut toasts: Toasts,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    commands.remove_resource::<Opening>();
    let Some(mut study) = study.filter(|study| Arc::ptr_eq(&study.record, &original)) else {
        return;
    };
    study.record = merged.record.into();
    study.log(merged.edit, None);
    study.serial = study.serial.wrapping_add(1);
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
