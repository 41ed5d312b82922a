//! Builds a record while a file is read, and checks each stone against the position at its node.

use super::{Fault, MAX_DEPTH, NodeId, Record, properties::escape};
use crate::{Board, Color, Move, Point, Refusal, Size};

pub(super) struct Builder {
    pub(super) record: Record,
    board: Board,
    /// The nodes from the root to the current node.
    path: Vec<Frame>,
    /// The previous content of each changed point, so that the board can be restored to an earlier
    /// node.
    undo_log: Vec<(Point, Option<Color>)>,
}

struct Frame {
    node: NodeId,
    last_child: Option<NodeId>,
    /// The length of the undo log before this node.
    undo_log_length: usize,
    to_move: Color,
    is_main_line: bool,
}

impl Builder {
    pub(super) fn new(size: Size) -> Self {
        let root = Frame {
            node: NodeId::ROOT,
            last_child: None,
            undo_log_length: 0,
            to_move: Color::Black,
            is_main_line: true,
        };
        Self {
            record: Record::blank(size),
            board: Board::new(size),
            path: vec![root],
            undo_log: Vec::new(),
        }
    }

    /// The depth of the current node. The root has depth 0.
    pub(super) fn depth(&self) -> usize {
        self.path.len() - 1
    }

    /// The move of the colour whose turn it is.
    pub(super) fn next_move(&self, point: Option<Point>) -> Move {
        Move {
            color: self.path[self.depth()].to_move,
            point,
        }
    }

    /// Whether a node that is added now would be on the main line.
    pub(super) fn is_on_main_line(&self) -> bool {
        self.path
            .last()
            .is_some_and(|current| current.is_main_line && current.last_child.is_none())
    }

    /// Adds a stone or a pass of the colour whose turn it is.
    pub(super) fn play(&mut self, point: Option<Point>) -> Result<(), Fault> {
        self.push(Some(self.next_move(point)))
    }

    /// Like [`Self::play`], with a column and a row that count from 0 at the top left.
    pub(super) fn play_from_top(&mut self, col: i32, row: i32) -> Result<(), Fault> {
        let size = self.record.size;
        self.play(Some(
            size.point_from_top(col, row).ok_or(Fault::OffBoard(size))?,
        ))
    }

    /// Adds a child to the current node.
    pub(super) fn push(&mut self, made: Option<Move>) -> Result<(), Fault> {
        let (depth, is_main_line) = (self.depth(), self.is_on_main_line());
        if let Some(point) = made.and_then(|made| made.point) {
            self.ensure_vacant(point)?;
        }
        if depth == MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        let parent = &mut self.path[depth];
        let node = self.record.tree.add(parent.node, parent.last_child, made);
        parent.last_child = Some(node);
        let to_move = made.map_or(parent.to_move, |made| !made.color);
        self.path.push(Frame {
            node,
            last_child: None,
            undo_log_length: self.undo_log.len(),
            to_move,
            is_main_line,
        });
        if let Some(Move {
            color,
            point: Some(point),
        }) = made
        {
            self.put(point, Some(color));
        }
        Ok(())
    }

    pub(super) fn ensure_vacant(&self, point: Point) -> Result<(), Fault> {
        self.board
            .ensure_vacant(point)
            .map_err(|refusal| match refusal {
                Refusal::Occupied(point) => Fault::Occupied(point),
                _ => Fault::OffBoard(self.record.size),
            })
    }

    /// Changes a point, as part of the current node.
    pub(super) fn put(&mut self, point: Point, stone: Option<Color>) {
        if self.board.get(point) != stone {
            self.undo_log.push((point, self.board.get(point)));
            self.board.set(point, stone);
        }
    }

    /// Adds SGF properties to the current node.
    pub(super) fn annotate(&mut self, notes: &str) {
        self.record
            .tree
            .add_notes(self.path[self.depth()].node, notes);
    }

    /// Adds game information to the root, as pairs of an SGF property name and its text. Blank
    /// values are skipped.
    pub(super) fn describe(&mut self, facts: &[(&str, &str)]) {
        for (name, value) in facts.iter().filter(|(_, value)| !value.trim().is_empty()) {
            self.record
                .tree
                .add_notes(NodeId::ROOT, &format!("{name}[{}]", escape(value.trim())));
        }
    }

    /// Goes back to the ancestor at `depth`, which becomes the current node.
    pub(super) fn go_back_to(&mut self, depth: usize) {
        if let Some(first_dropped) = self.path.get(depth + 1) {
            for (point, before) in self.undo_log.drain(first_dropped.undo_log_length..).rev() {
                self.board.set(point, before);
            }
            self.path.truncate(depth + 1);
        }
    }
}
