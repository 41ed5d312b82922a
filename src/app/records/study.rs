//! The record in the replay view: the place in it, and the changes to it.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_gomoku::{
    Action, Color, Game, Move, Player, Position, Rule,
    record::{NodeId, Record},
};

use super::{
    history, list,
    open::{self, Place},
    source::Source,
    tabs::{self, Tab},
};
use crate::{
    app::{coach::Coach, gomoku, screen::Screen, store, table, toast},
    content::extension,
    gomoku::Diagram,
    ui::t,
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
    /// The screen that it was opened from.
    origin: Screen,
    /// Tells the interface that its fields belong to another record.
    pub(super) serial: u32,
    pub(super) dialog: Option<Question>,
    pub(super) tab: Tab,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    Names,
    PlayOn,
}

/// Shows the start of a record, whose file in the history is `path`.
pub(super) fn begin(world: &mut World, record: Record, path: Option<PathBuf>) {
    // An edit replaces the file with SGF, and of a large record with a part of it.
    let path = path.filter(|path| extension(path) == "sgf" && record.node_count() <= MOST_NODES_COPIED);
    let origin = world.get_resource::<Study>().map_or(Screen::current(world), |study| study.origin);
    let line = record.continuation(NodeId::ROOT).collect();
    let record = Arc::new(record);
    show(
        world,
        Study {
            record,
            line,
            at: 0,
            path,
            source: None,
            number: None,
            changed_lines: Vec::new(),
            origin,
            serial: rand::random(),
            dialog: None,
            tab: Tab::Comment,
        },
    );
}

/// Says where the record that has just been begun is from, and goes to `place` in it.
pub(super) fn set_source(world: &mut World, source: Option<Source>, place: Place) {
    let mut study = world.resource_mut::<Study>();
    (study.source, study.number) = (source, place.game);
    study.go_to(place.at);
}

pub(super) fn show(world: &mut World, study: Study) {
    Screen::Replay.open(world);
    table::lay(world, Screen::Replay, (Diagram::new(study.position().board), Coach::default()));
    let tab = study.tab;
    world.insert_resource(study);
    tabs::open(world, tab);
}

/// Shows the end of the game that has been played here, which is in the history at `path` if that can be written.
pub(in crate::app) fn review(world: &mut World, game: &Game, names: Option<[String; 2]>, path: Option<PathBuf>) {
    store::flush(world);
    match path.as_deref().and_then(|path| open::read_own(world, path)) {
        Some(stored) => begin(world, stored, path),
        None => begin(world, history::record_of(world, game, names), None),
    }
    world.resource_mut::<Study>().go_to(usize::MAX);
    tabs::open(world, Tab::Review);
}

pub(super) fn leave(world: &mut World) {
    match world.resource::<Study>().origin {
        Screen::Gomoku => gomoku::resume(world),
        Screen::Records | Screen::Arrange => list::browse_again(world),
        _ => Screen::Menu.open(world),
    }
}

/// Changes the record at the present node, and keeps it in the history.
pub(super) fn edit(world: &mut World, change: impl FnOnce(&mut Study)) {
    let Some(mut study) = world.remove_resource::<Study>() else { return };
    change(&mut study);
    if study.path.is_none() {
        toast::show(world, t!(world, "copy-in-history"));
    }
    let path = study.path.get_or_insert_with(|| history::new_path(world)).clone();
    store::write(world, path, study.text_to_keep());
    world.insert_resource(study);
}

impl Study {
    /// How many nodes of the line being followed are also the main line's.
    pub(super) fn main_line_shared(&self) -> usize {
        self.record.continuation(NodeId::ROOT).zip(&self.line).take_while(|(main, own)| main == *own).count()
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
        self.played().iter().filter_map(|&node| self.record.move_at(node)).collect()
    }

    /// A record names its players by the colours that they ended with.
    pub(super) fn name(&self, player: Player) -> Option<String> {
        let main_line = [NodeId::ROOT].into_iter().chain(self.record.continuation(NodeId::ROOT));
        // No opening rule has a swap after the fifth move.
        let swaps =
            main_line.take(6).flat_map(|node| self.record.actions(node)).filter(|&(_, action)| action == Action::Swap);
        let is_black = (player == Player::First) == swaps.count().is_multiple_of(2);
        self.record.player(if is_black { Color::Black } else { Color::White })
    }

    pub(super) fn rule(&self) -> Rule {
        self.record.rules().unwrap_or_default().rule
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
        let followed = branches.iter().position(|branch| Some(branch) == self.line.get(self.at)).unwrap_or(0);
        (branches, followed)
    }

    /// Makes the line go on with `next`, a child of the present node.
    pub(super) fn follow(&mut self, next: NodeId) {
        if self.line.get(self.at) != Some(&next) {
            self.line.truncate(self.at);
            self.line.extend([next].into_iter().chain(self.record.continuation(next)));
        }
    }

    pub(super) fn enter(&mut self, next: NodeId) {
        self.follow(next);
        self.at += 1;
    }

    /// Removes the present node and all that follows it.
    pub(super) fn cut(&mut self) {
        let (child, Some(before)) = (self.node(), self.at.checked_sub(1)) else { return };
        self.line.truncate(before);
        self.at = before;
        let parent = self.node();
        self.record_mut().remove(parent, child);
        self.line.extend(self.record.continuation(parent));
        for line in self.changed_lines.iter_mut().filter(|line| line.get(before) == Some(&child)) {
            line.truncate(before);
        }
    }

    fn text_to_keep(&mut self) -> String {
        if self.record.node_count() <= MOST_NODES_COPIED {
            return self.record.to_sgf();
        }
        if !self.changed_lines.iter().any(|line| line.starts_with(self.played())) {
            self.changed_lines.push(self.played().to_vec());
        }
        self.record.excerpt(self.changed_lines.iter().map(Vec::as_slice)).to_sgf()
    }
}
