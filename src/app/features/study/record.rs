//! The record in the replay view, and the place in it.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_content::extension;
use lian_engine::Level;
use lian_gomoku::{
    Action, Color, Move, Player, Position, Rule, Symmetry,
    record::{NodeId, Record},
};

use super::{
    ARRANGE, RECORDS, REPLAY,
    edits::Edits,
    room::{self, Desk},
    saving::{self, Gathered},
};
use crate::{
    app::{
        platform::settings::Settings,
        play::{coach::Coach, gomoku::words, records::Source},
        shell::prelude::*,
    },
    gomoku::GomokuDiagram,
};

#[derive(Resource, Clone)]
pub(super) struct Study {
    pub(super) record: Arc<Record>,
    /// The line being followed, to its end.
    pub(super) line: Vec<NodeId>,
    /// How many of its nodes have been played.
    pub(super) at: usize,
    /// Its file in the history, once it has one.
    pub(super) path: Option<PathBuf>,
    /// The file that it was read from, and its number there.
    pub(super) source: Option<Source>,
    pub(super) number: Option<usize>,
    pub(super) edits: Edits,
    pub(super) gathered: Gathered,
    /// Where Back leads, from when it is first shown.
    pub(super) origin: Option<Screen>,
    /// Or the record that it leads to, whose explorer has opened this one.
    pub(super) parent: Option<Box<Self>>,
    /// Tells the interface that its fields belong to another record, or are out of date.
    pub(super) serial: u32,
    pub(super) dialog: Option<Question>,
    pub(super) tab: Tab,
    /// The rule that it is judged by, from when it is first shown. Changing it leaves the record as it is.
    pub(super) rule: Option<Rule>,
    /// The level of player that a review is for.
    pub(super) level: Level,
    /// Whether it is in the study room, from when it is first shown.
    pub(super) room: Option<bool>,
    pub(super) orientation: Symmetry,
    pub(super) desk: Desk,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    Names,
    PlayOn,
    Rule,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Comment,
    Review,
    Analysis,
    // Only in the study room.
    Explorer,
    Solver,
}

/// Where in a file to go.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// The number of a game, rather than the list of them.
    pub(super) game: Option<usize>,
    /// How many nodes into it.
    pub(super) at: usize,
}

/// Puts a record on the board, after seeing to the one that was there.
pub(super) fn show(In(study): In<Study>, mut commands: Commands) {
    commands.run(saving::save);
    commands.run(room::keep_library);
    commands.run_with(replace, study);
}

fn replace(
    In(mut study): In<Study>,
    before: Option<Res<Study>>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut commands: Commands,
) {
    study.room.get_or_insert(settings.study_room);
    let named = study.record.rules().map(|rules| rules.rule);
    study
        .rule
        .get_or_insert(named.unwrap_or(settings.record_rule));
    let here = match *screen.get() {
        screen if screen == ARRANGE => RECORDS,
        screen if screen.is_resumable() => screen,
        _ => Screen::LAST_MENU,
    };
    study
        .origin
        .get_or_insert(before.and_then(|before| before.origin).unwrap_or(here));
    commands.open_board(
        REPLAY,
        (GomokuDiagram::new(study.position().board), Coach::default()),
    );
    commands.insert_resource(study);
    commands.run(room::release_library);
}

impl Study {
    /// The start of a record, whose file in the history is `path`.
    pub(super) fn new(record: Record, path: Option<PathBuf>) -> Self {
        Self {
            line: record.continuation(NodeId::ROOT).collect(),
            at: 0,
            // An edit replaces the file with SGF.
            path: path.filter(|path| extension(path) == "sgf"),
            record: Arc::new(record),
            source: None,
            number: None,
            edits: Edits::default(),
            gathered: Gathered::default(),
            parent: None,
            origin: None,
            serial: rand::random(),
            dialog: None,
            tab: Tab::Comment,
            rule: None,
            level: Level::MAX,
            room: None,
            orientation: Symmetry::default(),
            desk: Desk::default(),
        }
    }

    pub(super) fn read_from(self, source: Option<Source>, place: Place) -> Self {
        Self {
            source,
            number: place.game,
            at: place.at.min(self.line.len()),
            ..self
        }
    }

    pub(super) fn returning_to(self, origin: Screen) -> Self {
        Self {
            origin: Some(origin),
            ..self
        }
    }

    /// At its end, with the review open for a player of this level.
    pub(super) fn reviewed(self, level: Level) -> Self {
        Self {
            level,
            at: self.line.len(),
            tab: Tab::Review,
            room: Some(false),
            ..self
        }
    }

    /// How many nodes of the line being followed are also the main line's.
    pub(super) fn main_line_shared(&self) -> usize {
        self.record
            .continuation(NodeId::ROOT)
            .zip(&self.line)
            .take_while(|(main, own)| main == *own)
            .count()
    }

    pub(super) fn played(&self) -> &[NodeId] {
        &self.line[..self.at]
    }

    pub(super) fn node(&self) -> NodeId {
        self.played().last().copied().unwrap_or(NodeId::ROOT)
    }

    pub(super) fn position(&self) -> Position {
        self.record.position(self.played())
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        self.played()
            .iter()
            .filter_map(|&node| self.record.move_at(node))
            .collect()
    }

    /// A record names its players by the colours that they ended with.
    pub(super) fn name(&self, player: Player) -> Option<String> {
        let main_line = [NodeId::ROOT]
            .into_iter()
            .chain(self.record.continuation(NodeId::ROOT));
        // No opening rule has a swap after the fifth move.
        let swaps = main_line
            .take(6)
            .flat_map(|node| self.record.actions(node))
            .filter(|&(_, action)| action == Action::Swap);
        let is_black = (player == Player::First) == swaps.count().is_multiple_of(2);
        self.record
            .player(if is_black { Color::Black } else { Color::White })
    }

    pub(super) fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    pub(super) fn is_in_room(&self) -> bool {
        self.room == Some(true)
    }

    /// Its title, or else the name of its file if it has no players to go by.
    pub(super) fn title(&self, locale: &Locale) -> String {
        self.file_name()
            .unwrap_or_else(|| words::pairing(locale, &self.record))
    }

    /// The name of a file from elsewhere, where the record has none of its own.
    pub(super) fn file_name(&self) -> Option<String> {
        let is_unnamed = words::is_nameless(&self.record) && self.record.title().is_none();
        let source = self
            .source
            .as_ref()
            .filter(|source| is_unnamed && !source.is_own);
        source.map(Source::name)
    }

    pub(super) fn go_to(&mut self, at: usize) {
        self.at = at.min(self.line.len());
    }

    /// The nodes that can come next, and which of them the line goes on with.
    pub(super) fn branches(&self) -> (Vec<NodeId>, usize) {
        let branches: Vec<_> = self.record.children(self.node()).collect();
        let followed = branches
            .iter()
            .position(|branch| Some(branch) == self.line.get(self.at))
            .unwrap_or(0);
        (branches, followed)
    }

    /// Makes the line go on with `next`, a child of the present node.
    pub(super) fn follow(&mut self, next: NodeId) {
        if self.line.get(self.at) != Some(&next) {
            self.line.truncate(self.at);
            self.line
                .extend([next].into_iter().chain(self.record.continuation(next)));
        }
    }

    pub(super) fn enter(&mut self, next: NodeId) {
        self.follow(next);
        self.at += 1;
    }

    /// Goes to the end of `path`, which starts below the root.
    pub(super) fn go_along(&mut self, path: &[NodeId]) {
        self.at = 0;
        path.iter().for_each(|&node| self.enter(node));
    }
}
