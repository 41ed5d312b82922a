//! The record in the replay view: the place in it, and the changes to it.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_gomoku::{
    Action, Color, Move, Player, Position, Rule,
    record::{NodeId, Record},
};

use super::{ARRANGE, RECORDS, REPLAY};
use crate::{
    app::{
        platform::settings::Settings,
        play::{
            coach::Coach,
            records::{Source, history::History},
        },
        shell::prelude::*,
    },
    content::extension,
    gomoku::Diagram,
};

/// Of a record with more nodes than this, the history keeps only the lines that the player has changed.
const MOST_NODES_COPIED: usize = 50_000;

#[derive(Resource, Clone)]
pub(super) struct Study {
    pub(super) record: Arc<Record>,
    /// The line being followed, to its end.
    pub(super) line: Vec<NodeId>,
    /// How many of its nodes have been played.
    pub(super) at: usize,
    /// Its file in the history, once it has one.
    path: Option<PathBuf>,
    /// The file that it was read from, and its number there.
    pub(super) source: Option<Source>,
    pub(super) number: Option<usize>,
    changed_lines: Vec<Vec<NodeId>>,
    /// Where Back leads, from when it is first shown.
    pub(super) origin: Option<Screen>,
    /// Tells the interface that its fields belong to another record.
    pub(super) serial: u32,
    pub(super) dialog: Option<Question>,
    pub(super) tab: Tab,
    /// The rule that it is judged by, from when it is first shown. Changing it leaves the record as it is.
    pub(super) rule: Option<Rule>,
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
}

/// Where in a file to go.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// The number of a game, rather than the list of them.
    pub(super) game: Option<usize>,
    /// How many nodes into it.
    pub(super) at: usize,
}

pub(super) fn show(
    In(mut study): In<Study>,
    before: Option<Res<Study>>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut commands: Commands,
) {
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
        (Diagram::new(study.position().board), Coach::default()),
    );
    commands.insert_resource(study);
}

/// Writes the record to the history, after a change at the present node.
pub(super) fn keep(mut study: If<ResMut<Study>>, history: History, mut toasts: Toasts) {
    if study.path.is_none() {
        toasts.show("copy-in-history");
    }
    let path = study.path.get_or_insert_with(|| history.new_path()).clone();
    history.write(path, study.text_to_keep());
}

impl Study {
    /// The start of a record, whose file in the history is `path`.
    pub(super) fn new(record: Record, path: Option<PathBuf>) -> Self {
        Self {
            line: record.continuation(NodeId::ROOT).collect(),
            at: 0,
            // An edit replaces the file with SGF, and of a large record with a part of it.
            path: path.filter(|path| {
                extension(path) == "sgf" && record.node_count() <= MOST_NODES_COPIED
            }),
            record: Arc::new(record),
            source: None,
            number: None,
            changed_lines: Vec::new(),
            origin: None,
            serial: rand::random(),
            dialog: None,
            tab: Tab::Comment,
            rule: None,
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

    /// At its end, with the review open.
    pub(super) fn reviewed(self) -> Self {
        Self {
            at: self.line.len(),
            tab: Tab::Review,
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

    pub(super) fn record_mut(&mut self) -> &mut Record {
        Arc::make_mut(&mut self.record)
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

    /// Removes the present node and all that follows it.
    pub(super) fn cut(&mut self) {
        let (child, Some(before)) = (self.node(), self.at.checked_sub(1)) else {
            return;
        };
        self.line.truncate(before);
        self.at = before;
        let parent = self.node();
        self.record_mut().remove(parent, child);
        self.line.extend(self.record.continuation(parent));
        for line in self
            .changed_lines
            .iter_mut()
            .filter(|line| line.get(before) == Some(&child))
        {
            line.truncate(before);
        }
    }

    fn text_to_keep(&mut self) -> String {
        if self.record.node_count() <= MOST_NODES_COPIED {
            return self.record.to_sgf();
        }
        if !self
            .changed_lines
            .iter()
            .any(|line| line.starts_with(self.played()))
        {
            self.changed_lines.push(self.played().to_vec());
        }
        self.record
            .excerpt(self.changed_lines.iter().map(Vec::as_slice))
            .to_sgf()
    }
}
