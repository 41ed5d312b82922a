//! A class board: the teacher's position, and the pupils' answers.

use lian_gomoku::{Point, Position, Size};
use serde::{Deserialize, Serialize};

use crate::{Entry, Event, MemberId};

/// The most characters in a mark's label.
pub(crate) const LABEL_LENGTH: usize = 6;

/// A lesson. The teacher has the room's only seat, and the pupils watch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Class {
    /// What the teacher shows.
    pub slide: Slide,
    /// Who is asked for the next move.
    pub floor: Floor,
    /// The answers for this position. A pupil is told only their own.
    pub answers: Vec<(MemberId, Point)>,
}

/// A position with the teacher's marks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slide {
    /// The stones, and whose move it is.
    pub position: Position,
    /// The latest move.
    #[serde(default)]
    pub last: Option<Point>,
    /// At most one mark for each point.
    #[serde(default)]
    pub marks: Vec<(Point, SlideMark)>,
}

impl Default for Slide {
    fn default() -> Self {
        Self {
            position: Position::empty(Size::STANDARD),
            last: None,
            marks: Vec::new(),
        }
    }
}

/// A mark on the class board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "a shape's name says what it is")]
pub enum SlideMark {
    /// Up to six characters.
    Label(String),
    /// How many pupils answered with this point.
    Answers(usize),
    Circle,
    Cross,
    Square,
    Triangle,
}

/// Who is asked for the next move on a class board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Floor {
    /// Nobody but the teacher.
    #[default]
    Teacher,
    /// One pupil, whose answer is then played.
    Pupil(MemberId),
    /// Every pupil. Each may change their answer until the teacher goes on.
    Everyone,
}

impl Class {
    /// Whether this pupil is asked for a move.
    pub fn asks(&self, pupil: MemberId) -> bool {
        self.floor == Floor::Everyone || self.floor == Floor::Pupil(pupil)
    }

    pub(super) fn apply(&mut self, entry: &Entry) {
        match (&entry.event, entry.member) {
            (Event::Shown { slide }, _) => {
                if slide.position != self.slide.position {
                    (self.floor, self.answers) = Default::default();
                }
                self.slide = (**slide).clone();
            }
            (&Event::Asked { floor }, _) => {
                self.floor = floor;
                self.answers.retain(|_| floor == Floor::Teacher);
            }
            (&Event::Answered { point }, Some(pupil)) => {
                self.answers.retain(|&(other, _)| other != pupil);
                self.answers.push((pupil, point));
            }
            (Event::Left, Some(pupil)) => {
                self.answers.retain(|&(other, _)| other != pupil);
                if self.floor == Floor::Pupil(pupil) {
                    self.floor = Floor::Teacher;
                }
            }
            (Event::Restarted, _) => (self.floor, self.answers) = Default::default(),
            _ => {}
        }
    }
}
