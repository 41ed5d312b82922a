//! What a click on the board does in the study room, and the tab with the comment and the marks.

use bevy::prelude::*;
use lian_gomoku::{
    Point,
    record::{Mark, NodeId},
};

use super::super::{
    moves,
    record::{Study, Tab},
    tabs,
};
use crate::app::shell::prelude::*;

const LABEL_LENGTH: usize = 6;

/// The tools in hand.
#[derive(Clone, Default)]
pub(in super::super) struct Desk {
    /// In the comment's tab. A label with no text takes the next free letter.
    mark: Option<Mark>,
    label: String,
    /// In the analysis.
    pub(super) is_leaving_out: bool,
    /// The moves that the analysis leaves out at one node.
    pub(super) left_out: Option<(NodeId, Vec<Point>)>,
}

/// What a click does in place of playing a stone.
pub(in super::super) enum Tool {
    Mark(Mark),
    LeaveOut,
}

impl Study {
    pub(in super::super) fn tool(&self) -> Option<Tool> {
        match self.tab {
            _ if !self.is_in_room() => None,
            Tab::Comment => self.desk.mark.clone().map(Tool::Mark),
            Tab::Analysis => self.desk.is_leaving_out.then_some(Tool::LeaveOut),
            _ => None,
        }
    }

    /// Says whether there was one. A second click takes back the first.
    pub(in super::super) fn use_tool(&mut self, point: Point) -> bool {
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
                self.desk.left_out = Some((node, others));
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
        let mark = match (tool, self.desk.label.trim()) {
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

    pub(in super::super) fn left_out(&self) -> &[Point] {
        let here = self
            .desk
            .left_out
            .as_ref()
            .filter(|(node, _)| *node == self.node() && self.is_in_room());
        here.map_or(&[], |(_, points)| points)
    }
}

pub(super) fn view(locale: &Locale, study: &Study) -> View {
    let choose = set(|study: &mut Study, mark| study.desk.mark = mark);
    let option = |(face, name, mark): (Option<&str>, &str, Option<Mark>)| {
        let name = t!(locale, name);
        tool(face.unwrap_or(&name))
            .chosen(study.desk.mark == mark)
            .on(choose.with(mark))
            .named(&name)
    };
    let options = [
        (None, "tool-stone", None),
        (None, "tool-label", Some(Mark::Label(String::new()))),
        (Some("×"), "tool-cross", Some(Mark::Cross)),
        (Some("△"), "tool-triangle", Some(Mark::Triangle)),
        (Some("□"), "tool-square", Some(Mark::Square)),
        (Some("○"), "tool-circle", Some(Mark::Circle)),
    ];
    let below = match study.desk.mark {
        None => moves::remark(locale, study).keyed("remark"),
        Some(Mark::Label(_)) => {
            let write = set(|study: &mut Study, text| study.desk.label = text);
            let label = field(&study.desk.label, 1, Some(LABEL_LENGTH), write)
                .named(&t!(locale, "tool-label"));
            row(S).keyed("label").children([
                label.width(90.0),
                text(Type::Small, t!(locale, "tool-label-text")).grow(),
            ])
        }
        Some(_) => text(Type::Small, t!(locale, "tool-shape-text")).keyed("shape"),
    };
    column(S).keyed("tools").children([
        tabs::comment(locale, study, 9).grow(),
        tool_bar(options.map(option)),
        column(0.0).height(56.0).scrolling().child(below),
    ])
}
