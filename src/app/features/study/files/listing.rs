//! The games that are listed: those in the history, or those of a file with several.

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
    /// The row at the top of the list.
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
    /// Whether both are the very same list.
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

    /// A game that was left out keeps its number, so that those after it are found where their file has them.
    pub(crate) fn number(&self, index: usize) -> usize {
        match self {
            Self::History(_) => index + 1,
            Self::File(collection, _) => collection.numbers[index],
        }
    }
}

/// One of a file's games, `at` nodes into it.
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
