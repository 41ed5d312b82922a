//! The open record with all that the screens know about it: its file, the open tab, the rule and the tools.

use std::{
    ops::{Deref, DerefMut},
    path::PathBuf,
    sync::Arc,
};

use bevy::prelude::*;
use lian_content::extension;
use lian_engine::Level;
use lian_gomoku::{
    Point, Rule, Symmetry,
    record::{Collection, Mark, NodeId, Record},
};

use super::{model::EditableRecord, pending_write::Gathered};
use crate::app::{
    play::{gomoku::words, records::Source},
    shell::prelude::*,
};

#[derive(Resource, Clone)]
pub(crate) struct Study {
    model: EditableRecord,
    /// Its file in the history, once it has one.
    pub(crate) path: Option<PathBuf>,
    /// The file that it was read from, and its number there.
    pub(crate) source: Option<Source>,
    pub(crate) number: Option<usize>,

    pub(crate) gathered: Gathered,
    /// Where Back leads, from when it is first shown.
    pub(crate) origin: Option<Screen>,
    /// Or the record that it leads to, whose explorer has opened this one.
    pub(crate) parent: Option<Box<Self>>,
    pub(crate) dialog: Option<Question>,
    pub(crate) tab: Tab,
    /// The rule that it is judged by, from when it is first shown. Changing it leaves the record as it is.
    pub(crate) rule: Option<Rule>,
    /// The level of player that a review is for.
    pub(crate) level: Level,
    /// Whether it is in the study room, from when it is first shown.
    pub(crate) room: Option<bool>,
    pub(crate) orientation: Symmetry,
    pub(crate) desk: Desk,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    Names,
    PlayOn,
    Rule,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tab {
    Comment,
    Review,
    Analysis,
    // Only in the study room.
    Explorer,
    Solver,
}

/// Where in a file to go.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    /// The number of a game, rather than the list of them.
    pub(crate) game: Option<usize>,
    /// How many nodes into it.
    pub(crate) at: usize,
}

/// The tools in hand.
#[derive(Clone, Default)]
pub(crate) struct Desk {
    /// In the comment's tab. A label with no text takes the next free letter.
    pub(crate) mark: Option<Mark>,
    pub(crate) label: String,
    /// In the analysis.
    pub(crate) is_leaving_out: bool,
    /// The moves that the analysis leaves out at one node.
    pub(crate) left_out: Option<(NodeId, Vec<Point>)>,
}

/// What has been read, and where in it to go.
pub(crate) type Opened = (Arc<Collection>, Option<Source>, Place);

/// Where the explorer and the solver follow the position, before the board is drawn.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LookingUp;

impl Deref for Study {
    type Target = EditableRecord;

    fn deref(&self) -> &EditableRecord {
        &self.model
    }
}

/// Lets go of the pending write, so that a change need not copy the record. Saving takes hold of the record again at the
/// end of the frame.
impl DerefMut for Study {
    fn deref_mut(&mut self) -> &mut EditableRecord {
        self.gathered.write = None;
        &mut self.model
    }
}

impl Study {
    /// The start of a record, whose file in the history is `path`.
    pub(crate) fn new(record: Record, path: Option<PathBuf>) -> Self {
        Self {
            model: EditableRecord::new(record),
            // An edit replaces the file with SGF.
            path: path.filter(|path| extension(path) == "sgf"),

            source: None,
            number: None,

            gathered: Gathered::default(),
            parent: None,
            origin: None,

            dialog: None,
            tab: Tab::Comment,
            rule: None,
            level: Level::MAX,
            room: None,
            orientation: Symmetry::default(),
            desk: Desk::default(),
        }
    }

    pub(crate) fn read_from(mut self, source: Option<Source>, place: Place) -> Self {
        self.go_to(place.at);
        Self {
            source,
            number: place.game,
            ..self
        }
    }

    pub(crate) fn returning_to(self, origin: Screen) -> Self {
        Self {
            origin: Some(origin),
            ..self
        }
    }

    /// At its end, with the review open for a player of this level.
    pub(crate) fn reviewed(mut self, level: Level) -> Self {
        self.go_to(usize::MAX);
        Self {
            level,
            tab: Tab::Review,
            room: Some(false),
            ..self
        }
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    pub(crate) fn is_in_room(&self) -> bool {
        self.room == Some(true)
    }

    /// Its title, or else the name of its file if it has no players to go by.
    pub(crate) fn title(&self, locale: &Locale) -> String {
        self.file_name()
            .unwrap_or_else(|| words::pairing(locale, &self.record))
    }

    /// The name of a file from elsewhere, where the record has none of its own.
    pub(crate) fn file_name(&self) -> Option<String> {
        let is_unnamed = words::is_nameless(&self.record) && self.record.title().is_none();
        let source = self
            .source
            .as_ref()
            .filter(|source| is_unnamed && !source.is_own);
        source.map(Source::name)
    }
}
