//! Adds the lines of one record to another.

use super::{NodeId, Record};
use crate::{Color, Move, Symmetry};

/// A record cannot be merged, since it does not start as the other does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it has another board size, or other set-up stones")]
#[non_exhaustive]
pub struct OtherStart;

impl Record {
    /// Adds every line of `other` with its comments and marks, and gives the number of new nodes.
    ///
    /// It is turned or mirrored if it then follows known moves for longer, unless a comment names a point. Its players,
    /// date, result and first comment go to the end of its main line. Merging it again adds nothing.
    ///
    /// # Errors
    /// If the two start differently, or `other` sets up stones further on. Nothing has changed then.
    pub fn merge(&mut self, other: &Self) -> Result<usize, OtherStart> {
        let symmetry = self.best_fit(other).ok_or(OtherStart)?;
        if other.nodes().skip(1).any(|node| other.sets_up(node)) {
            return Err(OtherStart);
        }
        let (before, end) = (self.node_count(), other.continuation(NodeId::ROOT).last());
        // Each of their nodes with our node for its parent, the next to visit last.
        let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((theirs, parent)) = pending.pop() {
            let made = other.turned_move(theirs, symmetry);
            let ours = made.map_or(parent, |made| self.add_move(parent, made));
            if !other.tree.notes(theirs).is_empty() {
                self.adopt_marks(ours, other, theirs, symmetry);
                if theirs != NodeId::ROOT {
                    self.add_comment(ours, &other.comment(theirs));
                }
            }
            if theirs == end.unwrap_or(NodeId::ROOT) {
                self.add_comment(ours, &other.summary());
                self.add_comment(ours, &other.comment(NodeId::ROOT));
            }
            pending.extend(other.tree.next_sibling(theirs).map(|next| (next, parent)));
            pending.extend(other.tree.first_child(theirs).map(|child| (child, ours)));
        }
        Ok(self.node_count() - before)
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

    /// The orientation in which `other` starts as this does, and its main line is known furthest.
    fn best_fit(&self, other: &Self) -> Option<Symmetry> {
        let known = |symmetry| {
            let line = other.continuation(NodeId::ROOT);
            let mut node = NodeId::ROOT;
            line.filter_map(|theirs| other.turned_move(theirs, symmetry))
                .map_while(|made| {
                    let is_same = |&child: &NodeId| self.move_at(child) == Some(made);
                    let next = self.children(node).find(is_same)?;
                    node = next;
                    Some(())
                })
                .count()
        };
        let has_stones = self.sets_up(NodeId::ROOT) || other.sets_up(NodeId::ROOT);
        let starts = has_stones.then(|| [self, other].map(|record| record.position(&[]).board));
        let fits = |&symmetry: &Symmetry| {
            let same = |[ours, theirs]: &[crate::Board; 2]| theirs.turned(symmetry) == *ours;
            self.size == other.size && starts.as_ref().is_none_or(same)
        };
        let is_fixed = other
            .nodes()
            .any(|node| names_a_point(&other.comment(node)));
        Symmetry::all()
            .take(if is_fixed { 1 } else { usize::MAX })
            .filter(fits)
            .min_by_key(|&symmetry| std::cmp::Reverse(known(symmetry)))
    }

    /// A point that has a mark keeps it.
    fn adopt_marks(&mut self, ours: NodeId, other: &Self, theirs: NodeId, symmetry: Symmetry) {
        let mut added = other.own_marks(theirs);
        if added.is_empty() {
            return;
        }
        let known = self.own_marks(ours);
        added.retain_mut(|(point, _)| {
            *point = symmetry.apply(*point, self.size);
            known.iter().all(|(taken, _)| taken != point)
        });
        if !added.is_empty() {
            self.set_own_marks(ours, &[known, added].concat());
        }
    }

    fn add_comment(&mut self, node: NodeId, added: &str) {
        if added.trim().is_empty() {
            return;
        }
        let known = self.comment(node);
        if !format!("\n{known}\n").contains(&format!("\n{added}\n")) {
            let gap = if known.is_empty() { "" } else { "\n" };
            self.set_comment(node, &[&known, gap, added].concat());
        }
    }

    /// Such as `Ann - Bo, 2018-04-15, B+`, as far as that is known.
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

/// Such a comment would be false on a turned board.
fn names_a_point(comment: &str) -> bool {
    let is_point = |(index, &[letter, digit]): (usize, &[u8; 2])| {
        let starts_a_word = index == 0 || !comment.as_bytes()[index - 1].is_ascii_alphabetic();
        starts_a_word
            && (b'a'..=b't').contains(&letter.to_ascii_lowercase())
            && digit.is_ascii_digit()
    };
    comment.as_bytes().array_windows().enumerate().any(is_point)
}
