//! Stones on a board, and the rows that they form.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Color, Line, Point, Refusal, Rule, Size,
    point::{DIRECTIONS, Direction},
};

const SIDE: usize = Size::MAX.lines() as usize;

/// The stones on a board, without the order in which they were played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stones", into = "Stones")]
pub struct Board {
    size: Size,
    rows: [[Option<Color>; SIDE]; SIDE],
}

/// A board, and the colour that plays next on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The stones.
    pub board: Board,
    /// The colour of the next stone.
    pub to_move: Color,
}

/// A stone or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The colour that makes the move.
    pub color: Color,
    /// Where the stone goes, or `None` for a pass.
    pub point: Option<Point>,
}

impl Position {
    /// An empty board with Black to move.
    pub fn empty(size: Size) -> Self {
        Self {
            board: Board::new(size),
            to_move: Color::Black,
        }
    }

    /// Puts the next stone on a vacant point, without checking any game rule.
    ///
    /// # Errors
    /// If the point is taken or off the board.
    pub fn play(&mut self, point: Point) -> Result<(), Refusal> {
        self.board.place(point, self.to_move)?;
        self.to_move = !self.to_move;
        Ok(())
    }
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            rows: [[None; SIDE]; SIDE],
        }
    }

    /// The number of lines.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone at `point`, if any.
    pub fn get(&self, point: Point) -> Option<Color> {
        self.rows[point.row() as usize][point.col() as usize]
    }

    /// Puts a stone on a vacant point, without checking any game rule.
    ///
    /// # Errors
    /// If the point is taken or off the board.
    pub fn place(&mut self, point: Point, color: Color) -> Result<(), Refusal> {
        self.ensure_vacant(point)?;
        self.set(point, Some(color));
        Ok(())
    }

    /// Removes any stone at `point`.
    pub fn remove(&mut self, point: Point) {
        self.set(point, None);
    }

    /// Every stone.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.size
            .points()
            .filter_map(|point| Some((point, self.get(point)?)))
    }

    /// The points that hold a stone of `color`.
    pub fn points_of(&self, color: Color) -> impl Iterator<Item = Point> {
        self.size
            .points()
            .filter(move |&point| self.get(point) == Some(color))
    }

    /// The winning row that includes the stone at `point`, if there is such a row.
    pub fn five(&self, point: Point, rule: Rule) -> Option<Line> {
        let color = self.get(point)?;
        DIRECTIONS
            .into_iter()
            .map(|direction| self.run(point, direction, color))
            .find(|run| rule.wins(color, run.length()))
    }

    pub(crate) fn is_full(&self) -> bool {
        self.size.points().all(|point| self.get(point).is_some())
    }

    pub(crate) fn is_vacant(&self, point: Point) -> bool {
        self.ensure_vacant(point).is_ok()
    }

    pub(crate) fn ensure_vacant(&self, point: Point) -> Result<(), Refusal> {
        match self.get(point) {
            Some(_) => Err(Refusal::Occupied(point)),
            None if self.size.contains(point) => Ok(()),
            None => Err(Refusal::OffBoard(point)),
        }
    }

    pub(crate) fn set(&mut self, point: Point, stone: Option<Color>) {
        self.rows[point.row() as usize][point.col() as usize] = stone;
    }

    /// The unbroken row of `color` through `point`, counting `point` itself as a stone of that
    /// colour.
    pub(crate) fn run(&self, point: Point, direction: Direction, color: Color) -> Line {
        let end = |way: i32| {
            let onward = (1..).map_while(|steps| point.along(direction, way * steps));
            onward
                .take_while(|&next| self.get(next) == Some(color))
                .last()
                .unwrap_or(point)
        };
        Line {
            from: end(-1),
            to: end(1),
        }
    }
}

/// The serialised form of a [`Board`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stones {
    size: Size,
    stones: BTreeMap<Point, Color>,
}

impl From<Board> for Stones {
    fn from(board: Board) -> Self {
        Self {
            size: board.size,
            stones: board.stones().collect(),
        }
    }
}

impl TryFrom<Stones> for Board {
    type Error = Refusal;

    fn try_from(Stones { size, stones }: Stones) -> Result<Self, Refusal> {
        let mut board = Self::new(size);
        stones
            .into_iter()
            .try_for_each(|(point, color)| board.place(point, color))?;
        Ok(board)
    }
}
