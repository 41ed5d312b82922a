//! The games in the list: either the game history, or the games of one file.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_gomoku::record::Collection;

use crate::app::{
    features::study::state::{Place, Study},
    play::records::Source,
};

#[derive(Resource, Clone, Default)]
pub(crate) struct Listing {
    pub(crate) games: Games,
    /// The index of the top visible row.
    pub(crate) first: usize,
}

#[derive(Clone)]
pub(crate) enum Games {
    History(Arc<[PathBuf]>),
    File(Arc<Collection>, Option<Source>),
}

impl Default for Games {
    fn default() -> Self {
        Self::History(default())
    }
}

impl Games {
    /// Whether both share the same list in memory. The contents are not compared.
    pub(crate) fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::History(own), Self::History(other)) => Arc::ptr_eq(own, other),
            (Self::File(own, _), Self::File(other, _)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::History(paths) => paths.len(),
            Self::File(collection, _) => collection.games.len(),
        }
    }

    /// The number shown for the game at `index`. A game that was left out still uses up its number,
    /// so that later games have the same numbers as in the file.
    pub(crate) fn number(&self, index: usize) -> usize {
        match self {
            Self::History(_) => index + 1,
            Self::File(collection, _) => collection.numbers[index],
        }
    }
}

/// Opens the collection's game at `index`, with `at` nodes played.
pub(crate) fn study(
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
