//! The study room's tools, which make a click on the board do something other than play a stone.

use lian_gomoku::{Point, record::Mark};

use super::state::{Study, Tab};

/// What a click does instead of playing a stone.
pub(crate) enum Tool {
    Mark(Mark),
    LeaveOut,
}

impl Study {
    pub(crate) fn tool(&self) -> Option<Tool> {
        match self.tab {
            _ if !self.is_in_room() => None,
            Tab::Comment => self.click_tools.mark.clone().map(Tool::Mark),
            Tab::Analysis => self.click_tools.is_leaving_out.then_some(Tool::LeaveOut),
            _ => None,
        }
    }

    /// Applies the selected tool at `point`, and returns whether a tool is selected. A second click
    /// on the same point reverses the first.
    pub(crate) fn use_tool(&mut self, point: Point) -> bool {
        let node = self.node();
        match self.tool() {
            None => return false,
            Some(Tool::Mark(mark)) => {
                let mark = self.mark_for(point, mark);
                self.change(|record| record.set_mark(node, point, mark));
            }
            Some(Tool::LeaveOut) if self.position().board.get(point).is_some() => {}
            Some(Tool::LeaveOut) => {
                let (same, mut others): (Vec<_>, Vec<_>) =
                    self.left_out().iter().partition(|&&known| known == point);
                others.extend(same.is_empty().then_some(point));
                self.click_tools.left_out = Some((node, others));
            }
        }
        true
    }

    fn mark_for(&self, point: Point, tool: Mark) -> Option<Mark> {
        let marks = self.record.marks(self.node());
        let present = marks
            .iter()
            .find(|&&(marked, _)| marked == point)
            .map(|(_, mark)| mark);
        let mark = match (tool, self.click_tools.label.trim()) {
            (Mark::Label(_), "") if matches!(present, Some(Mark::Label(_))) => return None,
            (Mark::Label(_), "") => {
                let mut letters = ('A'..='Z')
                    .chain('a'..='z')
                    .map(|letter| Mark::Label(letter.into()));
                letters.find(|letter| marks.iter().all(|(_, taken)| taken != letter))?
            }
            (Mark::Label(_), text) => Mark::Label(text.into()),
            (shape, _) => shape,
        };
        Some(mark).filter(|mark| Some(mark) != present)
    }

    pub(crate) fn left_out(&self) -> &[Point] {
        let here = self
            .click_tools
            .left_out
            .as_ref()
            .filter(|(node, _)| *node == self.node() && self.is_in_room());
        here.map_or(&[], |(_, points)| points)
    }
}
