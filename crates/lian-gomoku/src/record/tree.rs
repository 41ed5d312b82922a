//! The tree of a record, packed tightly enough for libraries of a hundred million moves.
//!
//! A node takes six bytes. Files list nodes in pre-order, so a first child is nearly always the
//! next node, and a flag bit records that case. No operation is recursive, including dropping the
//! tree.

use std::collections::{HashMap, HashSet};

use crate::{Color, Move, Point};

/// A node of one [`Record`](super::Record). Using the id with another record gives wrong results or
/// panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The start of the game, before any move.
    pub const ROOT: Self = Self(0);

    fn index(self) -> usize {
        self.0 as usize
    }
}

// The low ten bits of a node hold the column and the row, in five bits each.
const HAS_STONE: u16 = 1 << 10;
const HAS_MOVE: u16 = 1 << 11;
const IS_WHITE: u16 = 1 << 12;
const CHILD_IS_NEXT: u16 = 1 << 13;

#[derive(Clone, Debug)]
pub(super) struct Tree {
    nodes: Vec<u16>,
    /// Each node's next sibling. The root's id means "no sibling", because the root is never a
    /// sibling.
    next_siblings: Vec<NodeId>,
    /// The first children that do not come right after their parents.
    distant_children: HashMap<NodeId, NodeId>,
    /// The SGF properties of all nodes, other than the moves, in one string. `note_ends` has the
    /// offset at which each node's properties end.
    notes: String,
    note_ends: Vec<(NodeId, usize)>,
    /// Notes that were set out of order, which take priority over `notes`.
    later_notes: HashMap<NodeId, String>,
    /// The undo information, while an edit is in progress.
    pub(super) journal: Option<Box<Journal>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    /// The number of nodes before the edit.
    node_count_before: usize,
    /// What the edit has overwritten in the nodes that existed before it.
    pub(super) entries: Vec<Overwritten>,
    /// The nodes whose notes are already in `entries`. Only the first version of the notes is
    /// needed.
    noted: HashSet<NodeId>,
}

/// A part of a node as it was before an edit.
#[derive(Clone, Debug)]
pub(super) enum Overwritten {
    FirstChild(NodeId, Option<NodeId>),
    NextSibling(NodeId, Option<NodeId>),
    Notes(NodeId, String),
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![0],
            next_siblings: vec![NodeId::ROOT],
            distant_children: HashMap::new(),
            notes: String::new(),
            note_ends: Vec::new(),
            later_notes: HashMap::new(),
            journal: None,
        }
    }
}

impl Tree {
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn first_child(&self, node: NodeId) -> Option<NodeId> {
        if self.nodes[node.index()] & CHILD_IS_NEXT != 0 {
            Some(NodeId(node.0 + 1))
        } else {
            self.distant_children.get(&node).copied()
        }
    }

    pub(super) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        Some(self.next_siblings[node.index()]).filter(|&sibling| sibling != NodeId::ROOT)
    }

    pub(super) fn move_at(&self, node: NodeId) -> Option<Move> {
        let bits = self.nodes[node.index()];
        let color = if bits & IS_WHITE == 0 {
            Color::Black
        } else {
            Color::White
        };
        let point = Point::new((bits & 31).into(), (bits >> 5 & 31).into())
            .filter(|_| bits & HAS_STONE != 0);
        (bits & HAS_MOVE != 0).then_some(Move { color, point })
    }

    /// Adds a child to `parent`, whose last child so far is `previous`.
    pub(super) fn add(
        &mut self,
        parent: NodeId,
        previous: Option<NodeId>,
        made: Option<Move>,
    ) -> NodeId {
        let node = NodeId(self.nodes.len() as u32);
        self.nodes.push(made.map_or(0, |Move { color, point }| {
            let stone = point.map_or(0, |point| {
                HAS_STONE | (point.row() << 5 | point.col()) as u16
            });
            HAS_MOVE | stone | if color == Color::White { IS_WHITE } else { 0 }
        }));
        self.next_siblings.push(NodeId::ROOT);
        self.link(parent, previous, Some(node));
        node
    }

    /// Replaces the children of `parent` with `children`.
    pub(super) fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        let nodes = || children.iter().copied().map(Some);
        for (previous, node) in [None].into_iter().chain(nodes()).zip(nodes().chain([None])) {
            self.link(parent, previous, node);
        }
    }

    #[inline]
    fn link(&mut self, parent: NodeId, previous: Option<NodeId>, node: Option<NodeId>) {
        if let Some(previous) = previous {
            self.log(previous, |tree| {
                Overwritten::NextSibling(previous, tree.next_sibling(previous))
            });
            self.next_siblings[previous.index()] = node.unwrap_or(NodeId::ROOT);
            return;
        }
        self.log(parent, |tree| {
            Overwritten::FirstChild(parent, tree.first_child(parent))
        });
        self.nodes[parent.index()] &= !CHILD_IS_NEXT;
        match node {
            // The flag takes priority, so an old entry in `distant_children` can stay.
            Some(node) if node.0 == parent.0 + 1 => self.nodes[parent.index()] |= CHILD_IS_NEXT,
            Some(node) => _ = self.distant_children.insert(parent, node),
            None => _ = self.distant_children.remove(&parent),
        }
    }

    /// Records the old state of `node` in the journal. A node that the edit itself added needs no
    /// entry, because undoing the edit unlinks that node.
    #[inline]
    fn log(&mut self, node: NodeId, was: impl FnOnce(&Self) -> Overwritten) {
        if let Some(mut journal) = self.journal.take() {
            let is_older = node.index() < journal.node_count_before;
            journal.entries.extend(is_older.then(|| was(self)));
            self.journal = Some(journal);
        }
    }

    /// Starts a new journal, and returns the previous journal.
    pub(super) fn start_journal(&mut self) -> Option<Box<Journal>> {
        let node_count_before = self.len();
        self.journal.replace(Box::new(Journal {
            node_count_before,
            ..Journal::default()
        }))
    }

    pub(super) fn restore(&mut self, part: Overwritten) {
        match part {
            Overwritten::FirstChild(node, child) => self.link(node, None, child),
            Overwritten::NextSibling(node, next) => self.link(node, Some(node), next),
            Overwritten::Notes(node, notes) => self.set_notes(node, &notes),
        }
    }

    pub(super) fn notes(&self, node: NodeId) -> &str {
        if let Some(notes) = self.later_notes.get(&node) {
            return notes;
        }
        let Ok(index) = self
            .note_ends
            .binary_search_by_key(&node, |&(noted, _)| noted)
        else {
            return "";
        };
        let start = index
            .checked_sub(1)
            .map_or(0, |before| self.note_ends[before].1);
        &self.notes[start..self.note_ends[index].1]
    }

    /// Adds to a node's notes, in a time that does not depend on the length of the existing notes.
    pub(super) fn add_notes(&mut self, node: NodeId, more: &str) {
        match (self.later_notes.get_mut(&node), self.note_ends.last_mut()) {
            _ if more.is_empty() => {}
            (Some(notes), _) => notes.push_str(more),
            (None, Some((last, end))) if *last == node => {
                self.notes.push_str(more);
                *end = self.notes.len();
            }
            _ => self.set_notes(node, &[self.notes(node), more].concat()),
        }
    }

    pub(super) fn set_notes(&mut self, node: NodeId, notes: &str) {
        if self
            .journal
            .as_mut()
            .is_some_and(|journal| journal.noted.insert(node))
        {
            self.log(node, |tree| {
                Overwritten::Notes(node, tree.notes(node).into())
            });
        }
        if self.note_ends.last().is_some_and(|&(last, _)| last >= node) {
            self.later_notes.insert(node, notes.to_owned());
        } else if !notes.is_empty() {
            self.notes.push_str(notes);
            self.note_ends.push((node, self.notes.len()));
        }
    }
}
