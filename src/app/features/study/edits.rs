//! The changes that the player makes to a record, and taking them back.

use lian_gomoku::{
    Color, Move, Point,
    record::{Edit, NodeId, Record},
};

use super::record::Study;

#[derive(Clone, Default)]
pub(super) struct Edits {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// Goes up with every change.
    pub(super) revision: u64,
    /// The revision that the history has.
    pub(super) saved: u64,
}

/// A change, and the place that the player was at.
#[derive(Clone)]
struct Step {
    edit: Edit,
    line: Vec<NodeId>,
    at: usize,
    field: Option<Field>,
}

/// What is being typed. All the keys of one text are one step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Comment(NodeId),
    Name(Color),
}

impl Edits {
    pub(super) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}

impl Study {
    /// Changes the record, so that it can be undone and will be saved.
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        let (outcome, edit) = self.record_mut().edit(change);
        self.log(edit, None);
        outcome
    }

    pub(super) fn type_in(&mut self, field: Field, text: &str) {
        let ((), edit) = self.record_mut().edit(|record| match field {
            Field::Comment(node) => record.set_comment(node, text),
            Field::Name(color) => record.set_player(color, text),
        });
        self.log(edit, Some(field));
    }

    /// Takes note of an edit that has just been made.
    pub(super) fn log(&mut self, edit: Edit, field: Option<Field>) {
        if edit.is_empty() {
            return;
        }
        let edits = &mut self.edits;
        let goes_on = field.is_some()
            && edits.undone.is_empty()
            && edits.done.last().is_some_and(|last| last.field == field);
        let (line, at) = (self.line.clone(), self.at);
        edits.done.extend((!goes_on).then_some(Step {
            edit,
            line,
            at,
            field,
        }));
        edits.undone.clear();
        edits.revision += 1;
    }

    pub(super) fn undo(&mut self) {
        let reverse = self.edits.done.pop().map(|step| self.revert(step));
        self.edits.undone.extend(reverse);
    }

    pub(super) fn redo(&mut self) {
        let reverse = self.edits.undone.pop().map(|step| self.revert(step));
        self.edits.done.extend(reverse);
    }

    fn revert(&mut self, step: Step) -> Step {
        self.edits.revision += 1;
        self.serial = self.serial.wrapping_add(1);
        Step {
            edit: self.record_mut().revert(step.edit),
            line: std::mem::replace(&mut self.line, step.line),
            at: std::mem::replace(&mut self.at, step.at),
            field: None,
        }
    }

    /// Follows the variation on `point`, or starts one.
    pub(super) fn play(&mut self, point: Point) {
        let is_there = |&branch: &NodeId| {
            self.record
                .move_at(branch)
                .is_some_and(|made| made.point == Some(point))
        };
        let known = self.record.children(self.node()).find(is_there);
        match known {
            Some(next) => self.enter(next),
            None => {
                self.add_lines(&[vec![point]]);
                self.go_to(self.at + 1);
            }
        }
    }

    /// Adds lines from here as one step, and makes the first the one to follow.
    pub(super) fn add_lines(&mut self, lines: &[Vec<Point>]) {
        let (start, first) = (self.node(), self.position().to_move);
        let add = |record: &mut Record, line: &Vec<Point>| {
            let moves = line.iter().zip([first, !first].into_iter().cycle());
            let nodes = moves.scan(start, |node, (&point, color)| {
                *node = record.add_move(
                    *node,
                    Move {
                        color,
                        point: Some(point),
                    },
                );
                Some(*node)
            });
            Vec::from_iter(nodes)
        };
        let added =
            self.change(|record| Vec::from_iter(lines.iter().map(|line| add(record, line))));
        let at = self.at;
        added
            .first()
            .into_iter()
            .flatten()
            .for_each(|&node| self.enter(node));
        self.at = at;
    }

    /// Removes the present node and all that follows it.
    pub(super) fn cut(&mut self) {
        let (child, Some(before)) = (self.node(), self.at.checked_sub(1)) else {
            return;
        };
        let parent = self.parent_at(before);
        self.change(|record| record.remove(parent, child));
        self.line.truncate(before);
        self.at = before;
        self.line.extend(self.record.continuation(parent));
    }

    /// Makes the line that is followed the main line.
    pub(super) fn promote(&mut self) {
        let line = self.line.clone();
        self.change(|record| record.promote(&line));
    }

    /// The node before number `index` of the line.
    pub(super) fn parent_at(&self, index: usize) -> NodeId {
        index
            .checked_sub(1)
            .map_or(NodeId::ROOT, |before| self.line[before])
    }

    /// What [`Self::reorder`] takes for moving the present variation by `steps` among its fellows, if it can go there.
    pub(super) fn shifted(&self, steps: isize) -> Option<(usize, usize)> {
        let fellows = |index| Vec::from_iter(self.record.children(self.parent_at(index)));
        let fork = (0..self.at).rfind(|&index| fellows(index).len() > 1)?;
        let rank = fellows(fork)
            .iter()
            .position(|&node| node == self.line[fork])?;
        let rank = rank
            .checked_add_signed(steps)
            .filter(|&rank| rank < fellows(fork).len())?;
        Some((fork, rank))
    }

    /// Gives node number `index` of the line this rank among its parent's children.
    pub(super) fn reorder(&mut self, (index, rank): (usize, usize)) {
        if let Some(&child) = self.line.get(index) {
            let parent = self.parent_at(index);
            self.change(|record| record.reorder(parent, child, rank));
        }
    }
}
