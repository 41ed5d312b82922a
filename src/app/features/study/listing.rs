//! The games that are listed: those in the history, or those of a file with several.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_gomoku::record::Collection;
use lian_ui::callback::RunCommands;

use super::{
    RECORDS,
    record::{self, Place, Study},
    search::Search,
};
use crate::app::play::records::Source;

#[derive(Resource, Clone, Default)]
pub(super) struct Listing {
    pub(super) games: Games,
    /// The row at the top of the list.
    pub(super) first: usize,
}

#[derive(Clone)]
pub(super) enum Games {
    History(Arc<[PathBuf]>),
    File(Arc<Collection>, Option<Source>),
}

impl Default for Games {
    fn default() -> Self {
        Self::History(default())
    }
}

impl Games {
    /// Whether both are the very same list.
    pub(super) fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::History(own), Self::History(other)) => Arc::ptr_eq(own, other),
            (Self::File(own, _), Self::File(other, _)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::History(paths) => paths.len(),
            Self::File(collection, _) => collection.games.len(),
        }
    }

    /// A game that was left out keeps its number, so that those after it are found where their file has them.
    pub(super) fn number(&self, index: usize) -> usize {
        match self {
            Self::History(_) => index + 1,
            Self::File(collection, _) => collection.numbers[index],
        }
    }
}

/// Lists a file's games, and goes on to the one at `place` if there is one.
pub(super) fn browse_file(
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
            record::show,
            study(&collection, source.clone(), index, place.at),
        ),
        None => commands.set_state_if_neq(RECORDS),
    }
    commands.remove_resource::<Search>();
    commands.insert_resource(Listing {
        games: Games::File(collection, source),
        first: index.unwrap_or(0),
    });
}

/// One of a file's games, `at` nodes into it.
pub(super) fn study(
    collection: &Collection,
    source: Option<Source>,
    index: usize,
    at: usize,
) -> Study {
    let place = Place {
        game: Some(collection.numbers[index]),
        at,
    };
    Study::new(collection.games[index].clone(), None).read_from(source, place)
}
