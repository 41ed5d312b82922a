//! Adds the lines of one record to another.

use std::collections::{BTreeMap, HashSet};

use lian_text::{impl_phrase, phrase};

use super::{Mark, NodeId, Record, properties::Properties};
use crate::{Board, Color, Move, Point, Size, Symmetry};

/// A record cannot be merged, because its starting position differs from that of the receiving
/// record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct OtherStart;

impl_phrase!(OtherStart, |_error| phrase!(
    "record-other-start",
    "it has another board size, or other set-up stones"
));

/// A report of what [`Record::merge_all`] added and left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// The number of new nodes.
    pub nodes: usize,
    /// The indices of the games that were left out, each because of [`OtherStart`].
    pub refused: Vec<usize>,
    /// The number of marks that were left out, since their points had other marks.
    pub lost_marks: usize,
}

impl Record {
    /// Adds every line of `other` with its comments and marks, and returns the number of new nodes.
    ///
    /// `other` is rotated or mirrored if that makes its main line follow existing moves for longer,
    /// unless one of its comments names a point. Its players, date, result and first comment become
    /// a comment at the end of its main line. Merging the same record again adds nothing.
    ///
    /// # Errors
    /// If the two records start from different positions, or `other` sets up stones after its root.
    /// The record is then unchanged.
    pub fn merge(&mut self, other: &Self) -> Result<usize, OtherStart> {
        let Merged { nodes, refused, .. } = self.merge_all([other]);
        refused.is_empty().then_some(nodes).ok_or(OtherStart)
    }

    /// [Merges](Self::merge) each of the `games`. Unlike repeated calls to `merge`, this rewrites a
    /// shared comment only once, so the time is linear in the number of games.
    pub fn merge_all<'a>(&mut self, games: impl IntoIterator<Item = &'a Self>) -> Merged {
        let before = self.node_count();
        let mut merger = Merger {
            start: self.position(&[]).board,
            record: self,
            notes: BTreeMap::new(),
            report: Merged::default(),
        };
        for (index, game) in games.into_iter().enumerate() {
            match merger.best_orientation(game) {
                Some(symmetry) => merger.add(game, symmetry),
                None => merger.report.refused.push(index),
            }
        }
        let Merger { notes, report, .. } = merger;
        for (node, notes) in notes {
            if notes.has_new_marks {
                self.set_own_marks(node, &notes.marks);
            }
            if notes.has_new_comment {
                self.set_comment(node, &notes.comment);
            }
        }
        Merged {
            nodes: self.node_count() - before,
            ..report
        }
    }

    /// Merges all `games` into one tree that starts from the empty board of 15 lines, as a library
    /// does.
    pub fn merged<'a>(games: impl IntoIterator<Item = &'a Self>) -> (Self, Merged) {
        let mut record = Self::blank(Size::STANDARD);
        let report = record.merge_all(games);
        (record, report)
    }

    /// Every node that can be reached, in pre-order.
    pub(super) fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let mut pending = vec![NodeId::ROOT];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(self.tree.next_sibling(node));
            pending.extend(self.tree.first_child(node));
            Some(node)
        })
    }

    fn turned_move(&self, node: NodeId, symmetry: Symmetry) -> Option<Move> {
        self.move_at(node).map(|Move { color, point }| Move {
            color,
            point: point.map(|point| symmetry.apply(point, self.size)),
        })
    }

    /// The known players, date and result, as in `Ann - Bo, 2018-04-15, B+`.
    pub(super) fn summary(&self) -> String {
        let names = [Color::Black, Color::White].map(|color| self.player(color));
        let pairing = names.iter().any(Option::is_some).then(|| {
            let names = names.map(|name| name.unwrap_or("?".into()));
            names.join(" - ")
        });
        let facts = [pairing, self.date(), self.fact("RE")];
        Vec::from_iter(facts.into_iter().flatten()).join(", ")
    }
}

struct Merger<'a> {
    record: &'a mut Record,
    start: Board,
    /// The comments and marks of the nodes that the games have added to. They are written to the
    /// record once all games are merged.
    notes: BTreeMap<NodeId, Notes>,
    report: Merged,
}

impl Merger<'_> {
    /// The orientation in which `other` has the record's starting position and its main line
    /// follows existing moves for longest.
    fn best_orientation(&self, other: &Record) -> Option<Symmetry> {
        let record = &*self.record;
        if record.size != other.size || other.nodes().skip(1).any(|node| other.sets_up(node)) {
            return None;
        }
        let known = |symmetry| {
            let line = other.continuation(NodeId::ROOT);
            let mut node = NodeId::ROOT;
            line.filter_map(|theirs| other.turned_move(theirs, symmetry))
                .map_while(|made| {
                    let is_same = |&child: &NodeId| record.move_at(child) == Some(made);
                    let next = record.children(node).find(is_same)?;
                    node = next;
                    Some(())
                })
                .count()
        };
        let start = other.position(&[]).board;
        let is_empty = start.stones().next().is_none();
        let fits = |&symmetry: &Symmetry| match is_empty {
            true => start == self.start,
            false => start.turned(symmetry) == self.start,
        };
        let is_fixed = other
            .nodes()
            .any(|node| names_a_point(&other.comment(node)));
        Symmetry::all()
            .take(if is_fixed { 1 } else { usize::MAX })
            .filter(fits)
            .min_by_key(|&symmetry| std::cmp::Reverse(known(symmetry)))
    }

    fn add(&mut self, other: &Record, symmetry: Symmetry) {
        let end = other.continuation(NodeId::ROOT).last();
        // A stack of nodes of `other`, each with the node of the merged record that corresponds to
        // its parent.
        let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((theirs, parent)) = pending.pop() {
            let made = other.turned_move(theirs, symmetry);
            let ours = made.map_or(parent, |made| self.record.add_move(parent, made));
            if !other.tree.notes(theirs).is_empty() {
                self.add_marks(ours, other.own_marks(theirs), symmetry);
                if theirs != NodeId::ROOT {
                    self.add_text(ours, other, theirs);
                }
            }
            if theirs == end.unwrap_or(NodeId::ROOT) {
                self.add_comment(ours, &other.summary());
                self.add_text(ours, other, NodeId::ROOT);
            }
            pending.extend(other.tree.next_sibling(theirs).map(|next| (next, parent)));
            pending.extend(other.tree.first_child(theirs).map(|child| (child, ours)));
        }
    }

    fn notes(&mut self, node: NodeId) -> &mut Notes {
        self.notes
            .entry(node)
            .or_insert_with(|| Notes::of(self.record, node))
    }

    /// Adds `marks` to `node`. A point that already has a mark keeps the existing mark.
    fn add_marks(&mut self, node: NodeId, marks: Vec<(Point, Mark)>, symmetry: Symmetry) {
        if marks.is_empty() {
            return;
        }
        let size = self.record.size;
        let notes = self.notes(node);
        let (known, mut lost) = (notes.marks.len(), 0);
        for (point, mark) in marks {
            let added = (symmetry.apply(point, size), mark);
            if notes.marks[..known]
                .iter()
                .all(|&(taken, _)| taken != added.0)
            {
                notes.marks.push(added);
                notes.has_new_marks = true;
            } else if !notes.marks.contains(&added) {
                lost += 1;
            }
        }
        self.report.lost_marks += lost;
    }

    /// Adds the comment of the node `theirs`, and that node's name unless the comment contains the
    /// name as a line.
    fn add_text(&mut self, ours: NodeId, other: &Record, theirs: NodeId) {
        self.add_comment(ours, &other.comment(theirs));
        for name in Properties::values(other.tree.notes(theirs), "N") {
            self.add_comment(ours, &name);
        }
    }

    /// Appends a comment, unless the node's comment already contains every line of `added`.
    fn add_comment(&mut self, node: NodeId, added: &str) {
        if added.trim().is_empty() {
            return;
        }
        let notes = self.notes(node);
        let known = notes.lines.len();
        notes.lines.extend(added.lines().map(String::from));
        if notes.lines.len() > known {
            let gap = if notes.comment.is_empty() { "" } else { "\n" };
            notes.comment.extend([gap, added]);
            notes.has_new_comment = true;
        }
    }
}

/// The comment and marks of a node.
struct Notes {
    comment: String,
    /// The lines of the comment.
    lines: HashSet<String>,
    marks: Vec<(Point, Mark)>,
    has_new_comment: bool,
    has_new_marks: bool,
}

impl Notes {
    fn of(record: &Record, node: NodeId) -> Self {
        let comment = record.comment(node);
        Self {
            lines: comment.lines().map(String::from).collect(),
            comment,
            marks: record.own_marks(node),
            has_new_comment: false,
            has_new_marks: false,
        }
    }
}

/// Whether `comment` mentions a point such as `h8`, and so would be wrong on a rotated board.
fn names_a_point(comment: &str) -> bool {
    let is_point = |(index, &[letter, digit]): (usize, &[u8; 2])| {
        let starts_a_word = index == 0 || !comment.as_bytes()[index - 1].is_ascii_alphabetic();
        starts_a_word
            && (b'a'..=b't').contains(&letter.to_ascii_lowercase())
            && digit.is_ascii_digit()
    };
    comment.as_bytes().array_windows().enumerate().any(is_point)
}
