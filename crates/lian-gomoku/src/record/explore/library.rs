//! Looks up a position in the variations of a library.

use std::collections::HashSet;

use super::{Progress, Target};
use crate::{
    Point, Position,
    record::{Mark, NodeId, Record},
};

/// The comments, moves and marks that a library has for a position, gathered from every line that
/// reaches the position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The number of lines that reach the position.
    pub lines: usize,
    /// The comments on the position, without duplicates.
    pub comments: Vec<String>,
    /// The next moves in the position's own orientation, each with its comment or an empty string.
    pub moves: Vec<(Point, String)>,
    /// The marks, also in the position's own orientation.
    pub marks: Vec<(Point, Mark)>,
}

impl Entry {
    /// The label on `point`, or an empty string.
    pub fn label(&self, point: Point) -> &str {
        match self.marks.iter().find(|&&(marked, _)| marked == point) {
            Some((_, Mark::Label(label))) => label,
            _ => "",
        }
    }
}

impl Record {
    /// Looks up `position` in all the record's variations, in any orientation and move order.
    pub fn look_up(&self, position: &Position) -> Entry {
        let (target, mut entry) = (Target::new(position), Entry::default());
        let (mut classes, mut comments) = (Vec::new(), HashSet::new());
        let mut arrivals = self.arrivals(&target);
        arrivals.sort_by_key(|(_, progress)| progress.symmetries.trailing_zeros());
        for (node, progress) in arrivals {
            entry.lines += usize::from(
                node == NodeId::ROOT || self.move_at(node).is_some() || self.sets_up(node),
            );
            let comment = self.comment(node);
            if !comment.is_empty() && comments.insert(comment.clone()) {
                entry.comments.push(comment);
            }
            for (point, mark) in self.marks(node) {
                let point = target.map_to_position(point, progress);
                if entry.marks.iter().all(|&(taken, _)| taken != point) {
                    entry.marks.push((point, mark));
                }
            }
            for (child, point) in self
                .children(node)
                .filter_map(|child| Some((child, self.point_at(child)?)))
            {
                let class = target.canonical_point(point, progress);
                let index = classes
                    .iter()
                    .position(|&known| known == class)
                    .unwrap_or(classes.len());
                if index == classes.len() {
                    classes.push(class);
                    entry
                        .moves
                        .push((target.map_to_position(point, progress), String::new()));
                }
                if entry.moves[index].1.is_empty() {
                    entry.moves[index].1 = self.comment(child);
                }
            }
        }
        entry
    }

    /// The nodes at which the record reaches the target position, in pre-order.
    fn arrivals(&self, target: &Target) -> Vec<(NodeId, Progress)> {
        let mut arrivals = Vec::new();
        let start = (NodeId::ROOT, Progress::START, self.position(&[]).to_move);
        let mut pending = Vec::from_iter((self.size == target.size).then_some(start));
        while let Some((node, before, to_move)) = pending.pop() {
            pending.extend(
                self.tree
                    .next_sibling(node)
                    .map(|next| (next, before, to_move)),
            );
            let Some(progress) = self.advance(node, before, target) else {
                continue;
            };
            let to_move = self.move_at(node).map_or(to_move, |made| !made.color);
            if progress.stones == target.stones && to_move == target.to_move {
                arrivals.push((node, progress));
            }
            pending.extend(
                self.tree
                    .first_child(node)
                    .map(|child| (child, progress, to_move)),
            );
        }
        arrivals
    }

    /// The progress after `node`, or `None` if the line cannot reach the target. A line that
    /// removes stones is not followed.
    fn advance(&self, node: NodeId, mut progress: Progress, target: &Target) -> Option<Progress> {
        if let Some((made, point)) = self.move_at(node).zip(self.point_at(node)) {
            progress = target.after(progress, point, made.color)?;
        }
        if self.sets_up(node) {
            for (point, stone) in self.properties(node).set_up(self.size).flatten() {
                progress = target.after(progress, point, stone?)?;
            }
        }
        Some(progress)
    }
}
