//! Grows a record as a file is read, and checks each stone against the board as it stands there.

use super::{Fault, MAX_DEPTH, NodeId, Record};
use crate::{Board, Color, Move, Point, Refusal, Size};

pub(super) struct Builder {
    pub(super) record: Record,
    board: Board,
    /// The nodes from the root to the latest.
    path: Vec<Frame>,
    /// What each changed point held before, for going back to a branch.
    trail: Vec<(Point, Option<Color>)>,
}

struct Frame {
    node: NodeId,
    last_child: Option<NodeId>,
    /// The length of the trail before this node.
    trail: usize,
    to_move: Color,
}

impl Builder {
    pub(super) fn new(size: Size) -> Self {
        let root = Frame { node: NodeId::ROOT, last_child: None, trail: 0, to_move: Color::Black };
        Self { record: Record::blank(size), board: Board::new(size), path: vec![root], trail: Vec::new() }
    }

    /// The number of nodes below the root on the way to the latest.
    pub(super) fn depth(&self) -> usize {
        self.path.len() - 1
    }

    /// The move of the colour whose turn it is.
    pub(super) fn next_move(&self, point: Option<Point>) -> Move {
        Move { color: self.path[self.depth()].to_move, point }
    }

    /// Adds a child to the latest node.
    pub(super) fn push(&mut self, made: Option<Move>) -> Result<(), Fault> {
        match made.and_then(|made| made.point).map(|point| self.board.ensure_vacant(point)) {
            Some(Err(Refusal::Occupied(point))) => Err(Fault::Occupied(point)),
            Some(Err(_)) => Err(Fault::OffBoard(self.record.size)),
            _ => self.descend(made, true),
        }
    }

    /// Like [`Self::push`], but a stone on another is left out of the record, with all that is added below it.
    pub(super) fn push_or_skip(&mut self, made: Option<Move>) -> Result<(), Fault> {
        self.descend(made, made.and_then(|made| made.point).is_none_or(|point| self.board.is_vacant(point)))
    }

    fn descend(&mut self, made: Option<Move>, is_kept: bool) -> Result<(), Fault> {
        let depth = self.depth();
        if depth == MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        let parent = &mut self.path[depth];
        let tree = &mut self.record.tree;
        let node = if is_kept { tree.add(parent.node, parent.last_child, made) } else { tree.add_unlinked(made) };
        parent.last_child = is_kept.then_some(node).or(parent.last_child);
        let to_move = made.map_or(parent.to_move, |made| !made.color);
        self.path.push(Frame { node, last_child: None, trail: self.trail.len(), to_move });
        if let Some(Move { color, point: Some(point) }) = made {
            self.put(point, Some(color));
        }
        Ok(())
    }

    /// Changes a point, as part of the latest node.
    pub(super) fn put(&mut self, point: Point, stone: Option<Color>) {
        if self.board.get(point) != stone {
            self.trail.push((point, self.board.get(point)));
            self.board.set(point, stone);
        }
    }

    /// Gives the latest node its SGF properties.
    pub(super) fn annotate(&mut self, notes: &str) {
        self.record.tree.set_notes(self.path[self.depth()].node, notes);
    }

    /// Makes the node at `depth` the latest again.
    pub(super) fn go_back_to(&mut self, depth: usize) {
        if let Some(first_dropped) = self.path.get(depth + 1) {
            for (point, before) in self.trail.drain(first_dropped.trail..).rev() {
                self.board.set(point, before);
            }
            self.path.truncate(depth + 1);
        }
    }
}
