//! The library and the game collection that the explorer searches, besides the open record.

use std::sync::Arc;

use bevy::prelude::*;
use lian_gomoku::record::{Collection, Explorer, NodeId, Record};

use crate::app::{
    features::study::state::{Opened, Study},
    platform::jobs::{Job, Jobs},
    play::records::Source,
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let is_on_menu = |screen: Res<State<Screen>>| screen.is_menu();
    let close = |mut references: ResMut<References>| *references = default();
    app.init_resource::<References>().add_systems(
        Update,
        close.run_if(state_changed::<Screen>.and_then(is_on_menu)),
    );
}

/// The explorer's files. They stay open until the player closes them or goes back to the menu.
#[derive(Resource, Default)]
pub(crate) struct References {
    /// The library's name and its record.
    pub(crate) library: Option<(String, Arc<Record>)>,
    pub(crate) games: Option<Games>,
}

pub(crate) struct Games {
    pub(crate) name: String,
    pub(crate) collection: Arc<Collection>,
    pub(crate) source: Option<Source>,
    /// The index of positions, once the job has built it.
    pub(crate) explorer: Option<Explorer>,
    _job: Job,
}

/// Gives a file to the explorer: as the collection if the file has several games, and as the
/// library if it has one.
pub(crate) fn add_to_explorer(
    In((collection, source, _)): In<Opened>,
    mut references: ResMut<References>,
    locale: Res<Locale>,
    jobs: Jobs,
) {
    let name = source
        .as_ref()
        .map_or_else(|| t!(locale, "clipboard"), Source::name);
    if collection.games.len() == 1 {
        let record = Arc::unwrap_or_clone(collection).games.pop();
        references.library = record.map(|record| (name, record.into()));
        return;
    }
    let store = set(|references: &mut References, explorer| {
        if let Some(games) = &mut references.games {
            games.explorer = Some(explorer);
        }
    });
    let indexed = collection.clone();
    let _job = jobs.run(move || Explorer::new(&indexed.games), store);
    references.games = Some(Games {
        name,
        collection,
        source,
        explorer: None,
        _job,
    });
}

/// Keeps the record that is being closed open in the explorer, if the record is a library.
pub(crate) fn keep_library(
    study: If<Res<Study>>,
    mut references: ResMut<References>,
    locale: Res<Locale>,
) {
    const FEWEST_SIDE_NODES: usize = 100;
    let side_nodes = study.record.node_count() - study.record.continuation(NodeId::ROOT).count();
    let is_renlib = study
        .source
        .as_ref()
        .is_some_and(|source| lian_content::extension(&source.path) == "lib");
    if is_renlib || side_nodes > FEWEST_SIDE_NODES {
        references.library = Some((study.title(&locale), study.record.clone()));
    }
}

/// Removes the explorer's library if that library is back on the board. Otherwise the library would
/// be listed twice, and its first change would have to copy it.
pub(crate) fn release_library(
    study: Res<Study>,
    mut references: ResMut<References>,
    locale: Res<Locale>,
) {
    references.library.take_if(|(name, record)| {
        Arc::ptr_eq(record, &study.record) || *name == study.title(&locale)
    });
}
