//! The record, the line that is followed in it, and the player's place on that line.

use std::sync::Arc;

use lian_gomoku::{
    Action, Color, Move, Player, Position,
    record::{Edit, NodeId, Record},
};

#[derive(Clone)]
pub(crate) struct EditableRecord {
    pub(crate) record: Arc<Record>,
    /// The line being followed, to its end.
    pub(crate) line: Vec<NodeId>,
    /// How many nodes of the line have been played.
    pub(crate) at: usize,
    pub(crate) edits: Edits,
    /// Changes when the text fields belong to another record, or are out of date.
    pub(crate) serial: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Edits {
    pub(super) done: Vec<Step>,
    pub(super) undone: Vec<Step>,
    /// Goes up with every change.
    pub(crate) revision: u64,
    /// The revision that the history has.
    pub(crate) saved: u64,
}

/// A change, and the place that the player was at.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) edit: Edit,
    pub(super) line: Vec<NodeId>,
    pub(super) at: usize,
    pub(super) field: Option<Field>,
}

/// What is being typed. All the keys of one text are one step.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Field {
    Comment(NodeId),
    Name(Color),
}

impl Edits {
    pub(crate) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}

impl EditableRecord {
    /// The start of the record's main line.
    pub(crate) fn new(record: Record) -> Self {
        Self {
            line: record.continuation(NodeId::ROOT).collect(),
            at: 0,
            record: Arc::new(record),
            edits: Edits::default(),
            serial: rand::random(),
        }
    }

    /// The record, to be changed. It is copied first if another thread or a pending write holds it.
    pub(crate) fn record_mut(&mut self) -> &mut Record {
        Arc::make_mut(&mut self.record)
    }

    /// How many nodes of the line being followed are also the main line's.
    pub(crate) fn main_line_shared(&self) -> usize {
        self.record
            .continuation(NodeId::ROOT)
            .zip(&self.line)
            .take_while(|(main, own)| main == *own)
            .count()
    }

    pub(crate) fn played(&self) -> &[NodeId] {
        &self.line[..self.at]
    }

    pub(crate) fn node(&self) -> NodeId {
        self.played().last().copied().unwrap_or(NodeId::ROOT)
    }

    pub(crate) fn position(&self) -> Position {
        self.record.position(self.played())
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        self.played()
            .iter()
            .filter_map(|&node| self.record.move_at(node))
            .collect()
    }

    /// A record names its players by the colours that they ended with.
    pub(crate) fn name(&self, player: Player) -> Option<String> {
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

    pub(crate) fn go_to(&mut self, at: usize) {
        self.at = at.min(self.line.len());
    }

    /// The nodes that can come next, and which of them the line goes on with.
    pub(crate) fn branches(&self) -> (Vec<NodeId>, usize) {
        let branches: Vec<_> = self.record.children(self.node()).collect();
        let followed = branches
            .iter()
            .position(|branch| Some(branch) == self.line.get(self.at))
            .unwrap_or(0);
        (branches, followed)
    }

    /// Makes the line go on with `next`, a child of the present node.
    pub(crate) fn follow(&mut self, next: NodeId) {
        if self.line.get(self.at) != Some(&next) {
            self.line.truncate(self.at);
            self.line
                .extend([next].into_iter().chain(self.record.continuation(next)));
        }
    }

    pub(crate) fn enter(&mut self, next: NodeId) {
        self.follow(next);
        self.at += 1;
    }

    /// Goes to the end of `path`, which starts below the root.
    pub(crate) fn go_along(&mut self, path: &[NodeId]) {
        self.at = 0;
        path.iter().for_each(|&node| self.enter(node));
    }
}
