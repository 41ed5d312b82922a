//! Game records: a tree of moves with comments, read from the files of most Gomoku and Renju
//! programs.
//!
//! The formats are SGF, PSQ, RenLib, renju.net's database, `.pos`, `.rec`, `.sav`, PlayOK's text,
//! share links, China's contest format, and pos strings. The format is recognised from the file's
//! content.
//!
//! A record is not checked against the rules. The game may end on a foul, or continue after a foul
//! or a five.
//!
//! ```
//! use lian_gomoku::record;
//!
//! let games = record::read(b"1. H8 I9  2. J10")?;
//! assert_eq!(games[0].to_pos(), "h8i9j10");
//! assert!(games[0].to_sgf().contains(";B[hh];W[ig];B[jf]"));
//! # Ok::<(), record::ReadError>(())
//! ```

mod binary_pos;
mod builder;
mod bundle;
mod collection;
mod contest;
mod edit;
mod error;
mod expected;
mod explore;
mod header;
mod loss;
mod marks;
mod merge;
mod played;
mod playok;
mod pos;
mod properties;
mod psq;
mod reading;
mod renlib;
mod rif;
mod sav;
mod scan;
mod sgf;
mod tree;
mod verdict;

pub use binary_pos::TooLarge;
pub use bundle::Bundle;
pub use collection::{Collection, Omission, Part};
pub use edit::Edit;
pub use error::{Fault, Location, ReadError};
pub use expected::{Expected, Inside};
pub use explore::{Continuation, Entry, Explorer, Findings, Hit, Results};
pub use lian_text::{Doubt, Encoding};
pub use loss::{Loss, Target};
pub use marks::Mark;
pub use merge::{Merged, OtherStart};
use properties::Properties;
pub use psq::HasPass;
pub use reading::{Options, open, read};
pub use renlib::{Library, NoLibrary};
pub use tree::NodeId;
use tree::Tree;
pub use verdict::Verdict;

use crate::{Move, Position, Size};

/// The longest file that [`read`] accepts.
pub const MAX_BYTES: usize = 256 << 20;
/// The maximum number of nodes from the start of a game to the end of any line.
pub const MAX_DEPTH: usize = 100_000;
/// The maximum number of games in a file.
pub const MAX_GAMES: usize = 500_000;

/// One game, with its variations.
///
/// A *line* is a list of nodes, each a child of the previous node. A line starts below
/// [`NodeId::ROOT`], which holds the position that the game starts from.
#[derive(Clone, Debug)]
pub struct Record {
    size: Size,
    tree: Tree,
}

impl Record {
    fn blank(size: Size) -> Self {
        Self {
            size,
            tree: Tree::default(),
        }
    }

    /// The number of lines on the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of nodes in all variations, including the root and any removed nodes.
    pub fn node_count(&self) -> usize {
        self.tree.len()
    }

    /// The children of `node`, starting with the main continuation.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.tree.first_child(node), |&child| {
            self.tree.next_sibling(child)
        })
    }

    /// The main continuation after `node`, to its end. From the root, that is the main line.
    pub fn continuation(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.tree.first_child(node), |&next| {
            self.tree.first_child(next)
        })
    }

    /// The move at `node`. Returns `None` for the root, and for a node that only has a comment or
    /// set-up stones.
    pub fn move_at(&self, node: NodeId) -> Option<Move> {
        self.tree.move_at(node)
    }

    /// The comment on `node`, or an empty string.
    pub fn comment(&self, node: NodeId) -> String {
        Vec::from_iter(Properties::values(self.tree.notes(node), "C")).join("\n")
    }

    /// Replaces the comment on `node`.
    pub fn set_comment(&mut self, node: NodeId, comment: &str) {
        self.set(node, "C", [comment]);
    }

    /// Returns the child of `parent` that has this move. If there is no such child, the move is
    /// added as the last variation.
    pub fn add_move(&mut self, parent: NodeId, made: Move) -> NodeId {
        let known = self
            .children(parent)
            .find(|&child| self.move_at(child) == Some(made));
        known.unwrap_or_else(|| {
            self.tree
                .add(parent, self.children(parent).last(), Some(made))
        })
    }

    /// The position at the end of `line`.
    pub fn position(&self, line: &[NodeId]) -> Position {
        let mut position = Position::empty(self.size);
        for &node in [NodeId::ROOT].iter().chain(line) {
            let properties = self.properties(node);
            // Errors can be ignored here, because the set-up stones were checked when the file was
            // read.
            for (point, stone) in properties.set_up(self.size).flatten() {
                position.board.set(point, stone);
            }
            if let Some(Move { color, point }) = self.move_at(node) {
                if let Some(point) = point {
                    position.board.set(point, Some(color));
                }
                position.to_move = !color;
            } else if let Some(next) = self
                .tree
                .first_child(node)
                .and_then(|child| self.move_at(child))
            {
                position.to_move = next.color;
            }
            position.to_move = properties.side_to_move().unwrap_or(position.to_move);
        }
        position
    }

    /// A record with the same start and only these lines.
    #[must_use]
    pub fn excerpt<'a>(&self, lines: impl IntoIterator<Item = &'a [NodeId]>) -> Self {
        let mut excerpt = Self::blank(self.size);
        let mut copies = std::collections::HashMap::new();
        excerpt
            .tree
            .set_notes(NodeId::ROOT, self.tree.notes(NodeId::ROOT));
        for line in lines {
            line.iter().fold(NodeId::ROOT, |parent, &node| {
                *copies.entry(node).or_insert_with(|| {
                    let copy = excerpt.tree.add(
                        parent,
                        excerpt.children(parent).last(),
                        self.move_at(node),
                    );
                    excerpt.tree.set_notes(copy, self.tree.notes(node));
                    copy
                })
            });
        }
        excerpt
    }

    /// The main line as moves of alternating colours from an empty board, for the formats that can
    /// store nothing else.
    ///
    /// Set-up stones come first, and passes fill the gaps.
    fn alternating_moves(&self) -> Vec<Option<crate::Point>> {
        let (before, after) = self.main_line_by_set_up();
        pos::alternate(
            &self.position(&before),
            after.iter().filter_map(|&node| self.move_at(node)),
        )
    }

    /// Splits the main line after the last node that sets up stones.
    fn main_line_by_set_up(&self) -> (Vec<NodeId>, Vec<NodeId>) {
        let mut line: Vec<NodeId> = self.continuation(NodeId::ROOT).collect();
        let last = line.iter().rposition(|&node| self.sets_up(node));
        let after = line.split_off(last.map_or(0, |index| index + 1));
        (line, after)
    }

    fn sets_up(&self, node: NodeId) -> bool {
        // Parsing every node's notes would take most of the time that a large file needs.
        let notes = self.tree.notes(node);
        ["AB", "AW", "AE"].iter().any(|name| notes.contains(name))
            && self.properties(node).set_up(self.size).next().is_some()
    }

    fn properties(&self, node: NodeId) -> Properties {
        Properties::parse(self.tree.notes(node))
    }

    /// Replaces a property. Empty values are dropped, and a property with no values left is
    /// removed.
    fn set(
        &mut self,
        node: NodeId,
        name: &str,
        values: impl IntoIterator<Item = impl Into<String>>,
    ) {
        let mut properties = self.properties(node);
        properties.set(
            name,
            values
                .into_iter()
                .map(Into::into)
                .filter(|value: &String| !value.is_empty())
                .collect(),
        );
        self.tree.set_notes(node, &properties.to_string());
    }
}
