//! The changes that the player makes to a record, with undo and redo.

use lian_gomoku::{
    Move, Point,
    record::{Edit, NodeId, Record},
};

use super::position::{EditableRecord, Field, Step};

impl EditableRecord {
    /// Applies `change` to the record as one undo step, and marks the record as unsaved.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        let (outcome, edit) = self.record_mut().edit(change);
        self.add_undo_step(edit, None);
        outcome
    }

    pub(crate) fn type_in(&mut self, field: Field, text: &str) {
        let ((), edit) = self.record_mut().edit(|record| match field {
            Field::Comment(node) => record.set_comment(node, text),
            Field::Name(color) => record.set_player(color, text),
        });
        self.add_undo_step(edit, Some(field));
    }

    /// Adds an edit that was just made to the undo history. Further typing in the same `field`
    /// joins the previous step.
    pub(crate) fn add_undo_step(&mut self, edit: Edit, field: Option<Field>) {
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

    pub(crate) fn undo(&mut self) {
        let reverse = self.edits.done.pop().map(|step| self.revert(step));
        self.edits.undone.extend(reverse);
    }

    pub(crate) fn redo(&mut self) {
        let reverse = self.edits.undone.pop().map(|step| self.revert(step));
        self.edits.done.extend(reverse);
    }

    fn revert(&mut self, step: Step) -> Step {
        self.edits.revision += 1;
        self.text_field_key = self.text_field_key.wrapping_add(1);
        Step {
            edit: self.record_mut().revert(step.edit),
            line: std::mem::replace(&mut self.line, step.line),
            at: std::mem::replace(&mut self.at, step.at),
            field: None,
        }
    }

    /// Follows the variation that plays `point`, or starts a new variation there.
    pub(crate) fn play(&mut self, point: Point) {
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

    /// Adds `lines` after the current node as one undo step, and follows the first line.
    pub(crate) fn add_lines(&mut self, lines: &[Vec<Point>]) {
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

    /// Removes the current node and everything after it.
    pub(crate) fn cut(&mut self) {
        let (child, Some(before)) = (self.node(), self.at.checked_sub(1)) else {
            return;
        };
        let parent = self.parent_at(before);
        self.change(|record| record.remove(parent, child));
        self.line.truncate(before);
        self.at = before;
        self.line.extend(self.record.continuation(parent));
    }

    /// Makes the followed line the main line.
    pub(crate) fn promote(&mut self) {
        let line = self.line.clone();
        self.change(|record| record.promote(&line));
    }

    /// The parent of the followed line's node at `index`.
    pub(crate) fn parent_at(&self, index: usize) -> NodeId {
        index
            .checked_sub(1)
            .map_or(NodeId::ROOT, |before| self.line[before])
    }

    /// The argument for [`Self::reorder`] that moves the current variation by `steps` among its
    /// siblings. `None` if the variation cannot move that far.
    pub(crate) fn reorder_target(&self, steps: isize) -> Option<(usize, usize)> {
        let siblings = |index| Vec::from_iter(self.record.children(self.parent_at(index)));
        let fork = (0..self.at).rfind(|&index| siblings(index).len() > 1)?;
        let rank = siblings(fork)
            .iter()
            .position(|&node| node == self.line[fork])?;
        let rank = rank
            .checked_add_signed(steps)
            .filter(|&rank| rank < siblings(fork).len())?;
        Some((fork, rank))
    }

    /// Moves the followed line's node at `index` to position `rank` among its siblings.
    pub(crate) fn reorder(&mut self, (index, rank): (usize, usize)) {
        if let Some(&child) = self.line.get(index) {
            let parent = self.parent_at(index);
            self.change(|record| record.reorder(parent, child, rank));
        }
    }
}

#[cfg(test)]
mod tests {
    use lian_gomoku::Color;

    use super::*;

    fn open(sgf: &str) -> EditableRecord {
        EditableRecord::new(lian_gomoku::record::read(sgf.as_bytes()).unwrap().remove(0))
    }

    fn point(name: &str) -> Point {
        name.parse().unwrap()
    }

    #[test]
    fn a_known_move_is_followed_and_a_new_move_starts_a_variation() {
        let mut open = open("(;B[hh];W[ii])");
        open.play(point("h8"));
        assert_eq!((open.at, open.edits.can_undo()), (1, false));
        open.play(point("a1"));
        assert_eq!(
            (open.at, open.nodes_on_main_line(), open.record.to_pos()),
            (2, 1, "h8i7".into())
        );
        open.promote();
        assert_eq!(open.record.to_pos(), "h8a1");
    }

    #[test]
    fn undo_restores_a_cut_branch_and_the_current_move() {
        let mut open = open("(;B[hh];W[ii];B[jj])");
        open.go_to(2);
        open.cut();
        assert_eq!((open.at, open.record.to_pos()), (1, "h8".into()));
        open.undo();
        assert_eq!((open.at, open.record.to_pos()), (2, "h8i7j6".into()));
        open.redo();
        assert_eq!((open.at, open.edits.can_redo()), (1, false));
    }

    #[test]
    fn the_keystrokes_of_one_name_are_undone_together() {
        let mut open = open("(;B[hh])");
        ["A", "An", "Ann"]
            .into_iter()
            .for_each(|text| open.type_in(Field::Name(Color::Black), text));
        assert_eq!(
            open.name(lian_gomoku::Player::First).as_deref(),
            Some("Ann")
        );
        open.undo();
        assert_eq!(
            (open.record.player(Color::Black), open.edits.can_undo()),
            (None, false)
        );
    }
}
