//! The open record and the screens' state for it: its file, the open tab, the rule and the tools.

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

use super::{model::EditableRecord, pending_write::PendingWrite};
use crate::app::{
    play::{gomoku::words, records::Source},
    shell::prelude::*,
};

/// The open record. The methods of [`EditableRecord`] are available through `Deref`.
#[derive(Resource, Clone)]
pub(crate) struct Study {
    model: EditableRecord,
    /// The record's file in the game history, if the record has been saved there.
    pub(crate) path: Option<PathBuf>,
    /// The file that the record was read from. `number` is the game's number in that file.
    pub(crate) source: Option<Source>,
    pub(crate) number: Option<usize>,
    /// Whether the record is all that `source` holds, in a format that Lian can write.
    pub(crate) fills_source: bool,

    pub(crate) pending_write: PendingWrite,
    /// The screen that Back returns to. Set when the record is first shown.
    pub(crate) origin: Option<Screen>,
    /// The record whose explorer opened this record. If set, Back returns there instead.
    pub(crate) parent: Option<Box<Self>>,
    pub(crate) dialog: Option<StudyDialog>,
    pub(crate) tab: Tab,
    /// The rule used to judge moves. Set when the record is first shown. Changing this rule does
    /// not change the record.
    pub(crate) rule: Option<Rule>,
    /// The playing strength that a review is written for.
    pub(crate) level: Level,
    /// Whether the record is shown in the study room. Set when the record is first shown.
    pub(crate) room: Option<bool>,
    pub(crate) orientation: Symmetry,
    pub(crate) click_tools: ClickTools,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StudyDialog {
    Names,
    PlayOn,
    Rule,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tab {
    Comment,
    Review,
    Analysis,
    // The tabs below exist only in the study room.
    Explorer,
    Solver,
}

/// A game in a file, and a move in that game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    /// The game's number. `None` means the list of the file's games.
    pub(crate) game: Option<usize>,
    /// How many of the game's nodes have been played.
    pub(crate) at: usize,
}

/// The state of the tools that change what a click on the board does.
#[derive(Clone, Default)]
pub(crate) struct ClickTools {
    /// The mark that a click places in the comment tab. A label with no text takes the next unused
    /// letter.
    pub(crate) mark: Option<Mark>,
    pub(crate) label: String,
    /// Whether a click in the analysis tab excludes a move from the analysis.
    pub(crate) is_leaving_out: bool,
    /// The moves excluded from the analysis, and the node where they are excluded.
    pub(crate) left_out: Option<(NodeId, Vec<Point>)>,
}

/// The games that were read, their file, and the game and move to show.
pub(crate) type Opened = (Arc<Collection>, Option<Source>, Place);

/// The systems that update the explorer and the solver for a new position. They run before the
/// board is drawn.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UpdateFindings;

/// Whether the window has room for the comment and the explorer beside any other tab.
pub(crate) fn is_wide(canvas: Canvas) -> bool {
    canvas.x >= 1200.0
}

impl Deref for Study {
    type Target = EditableRecord;

    fn deref(&self) -> &EditableRecord {
        &self.model
    }
}

/// Drops the pending write's reference to the record, so that a change need not copy the record.
/// Saving sets up the pending write again at the end of the frame.
impl DerefMut for Study {
    fn deref_mut(&mut self) -> &mut EditableRecord {
        self.pending_write.write = None;
        &mut self.model
    }
}

impl Study {
    /// Opens `record` at its start. `path` is the record's file in the game history.
    pub(crate) fn new(record: Record, path: Option<PathBuf>) -> Self {
        Self {
            model: EditableRecord::new(record),
            // Edits are saved as SGF, so a file in another format must not be overwritten.
            path: path.filter(|path| extension(path) == "sgf"),

            source: None,
            number: None,
            fills_source: false,

            pending_write: PendingWrite::default(),
            parent: None,
            origin: None,

            dialog: None,
            tab: Tab::Comment,
            rule: None,
            level: Level::MAX,
            room: None,
            orientation: Symmetry::default(),
            click_tools: ClickTools::default(),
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

    /// Goes to the end of the game, and opens the review for a player of strength `level`.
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

    /// The title to show: the record's title or players, or else the name of its file.
    pub(crate) fn title(&self, locale: &Locale) -> String {
        self.file_name()
            .unwrap_or_else(|| words::players_title(locale, &self.record))
    }

    /// The source file's name, if the file is not Lian's own and the record has neither a title nor
    /// players' names.
    pub(crate) fn file_name(&self) -> Option<String> {
        let is_unnamed = words::is_nameless(&self.record) && self.record.title().is_none();
        let source = self
            .source
            .as_ref()
            .filter(|source| is_unnamed && !source.is_own);
        source.map(Source::name)
    }
}
