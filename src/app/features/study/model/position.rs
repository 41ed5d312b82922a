//! The record, the line that the player follows through it, and the current move on that line.

use std::sync::Arc;

use lian_gomoku::{
    Action, Color, Move, Player, Position,
    record::{Edit, NodeId, Record},
};

#[derive(Clone)]
pub(crate) struct EditableRecord {
    pub(crate) record: Arc<Record>,
    /// The followed line, including the nodes after the current move.
    pub(crate) line: Vec<NodeId>,
    /// How many nodes of the line have been played.
    pub(crate) at: usize,
    pub(crate) edits: Edits,
    /// Changes whenever text fields must be rebuilt, because their text is out of date or belongs
    /// to another record.
    pub(crate) text_field_key: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Edits {
    pub(super) done: Vec<Step>,
    pub(super) undone: Vec<Step>,
    /// Increases with every change.
    pub(crate) revision: u64,
    /// The revision that was last saved to the game history.
    pub(crate) saved: u64,
}

/// An undo step: a change, and where in the record the player was.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) edit: Edit,
    pub(super) line: Vec<NodeId>,
    pub(super) at: usize,
    pub(super) field: Option<Field>,
}

/// The text field being typed in. Consecutive keystrokes in one field are one undo step.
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
    /// Opens `record` at the start of its main line.
    pub(crate) fn new(record: Record) -> Self {
        Self {
            line: record.continuation(NodeId::ROOT).collect(),
            at: 0,
            record: Arc::new(record),
            edits: Edits::default(),
            text_field_key: rand::random(),
        }
    }

    /// Mutable access to the record, which is copied first if another thread or a pending write
    /// shares it.
    pub(crate) fn record_mut(&mut self) -> &mut Record {
        Arc::make_mut(&mut self.record)
    }

    /// How many nodes at the start of the followed line are also on the main line.
    pub(crate) fn nodes_on_main_line(&self) -> usize {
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

    /// The name of `player`. A record stores names by final colour, so swaps have to be counted.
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

    /// The nodes that can come next, and the index of the node that is on the followed line.
    pub(crate) fn branches(&self) -> (Vec<NodeId>, usize) {
        let branches: Vec<_> = self.record.children(self.node()).collect();
        let followed = branches
            .iter()
            .position(|branch| Some(branch) == self.line.get(self.at))
            .unwrap_or(0);
        (branches, followed)
    }

    /// Makes the followed line continue with `next`, a child of the current node.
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

    /// Goes to the end of `path`, which starts with a child of the root.
    pub(crate) fn go_along(&mut self, path: &[NodeId]) {
        self.at = 0;
        path.iter().for_each(|&node| self.enter(node));
    }
}
