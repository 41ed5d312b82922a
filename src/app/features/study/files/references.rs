//! The library and the collection that the explorer consults, beside the record on the board.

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

/// They stay open until the player closes them, or goes back to the menu.
#[derive(Resource, Default)]
pub(crate) struct References {
    /// With its name.
    pub(crate) library: Option<(String, Arc<Record>)>,
    pub(crate) games: Option<Games>,
}

pub(crate) struct Games {
    pub(crate) name: String,
    pub(crate) collection: Arc<Collection>,
    pub(crate) source: Option<Source>,
    /// Once it is ready.
    pub(crate) explorer: Option<Explorer>,
    _job: Job,
}

/// Takes several games for the collection, and one for the library.
pub(crate) fn consult(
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

/// A library that leaves the board stays open in the explorer.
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

/// One that is back on the board would be listed twice, and copied by its first change.
pub(crate) fn release_library(
    study: Res<Study>,
    mut references: ResMut<References>,
    locale: Res<Locale>,
) {
    references.library.take_if(|(name, record)| {
        Arc::ptr_eq(record, &study.record) || *name == study.title(&locale)
    });
}
