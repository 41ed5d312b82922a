//! Board sizes, points and lines.

#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use std::{fmt, str::FromStr};

use lian_text::{impl_phrase, phrase};
use serde::{Deserialize, Serialize};

/// The number of lines each way, from 9 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Size(u8);

/// A board size is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct SizeError;

impl_phrase!(SizeError, |_error| phrase!(
    "record-sizes",
    "a board has {least} to {most} lines",
    least = Size::MIN,
    most = Size::MAX
));

impl Size {
    /// 9 lines.
    pub const MIN: Self = Self(9);
    /// 15 lines, the size of a Renju board.
    pub const STANDARD: Self = Self(15);
    /// 19 lines, the size of a Go board.
    pub const GO: Self = Self(19);
    /// 20 lines.
    pub const MAX: Self = Self(20);

    /// Every size, from the smallest up.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::MIN.0..=Self::MAX.0).map(Self)
    }

    /// The number of lines.
    pub const fn lines(self) -> u8 {
        self.0
    }

    /// The centre. A board with an even number of lines has no true centre, and uses the point to
    /// the upper right of its middle.
    pub const fn centre(self) -> Point {
        Point {
            col: self.0 / 2,
            row: self.0 / 2,
        }
    }

    /// Whether `point` is on a board of this size.
    pub const fn contains(self, point: Point) -> bool {
        point.col < self.0 && point.row < self.0
    }

    /// The point in `col` and `row`, or `None` if that is off the board. Both count from 0 at the
    /// top left, as on screens and in most file formats.
    pub fn point_from_top(self, col: i32, row: i32) -> Option<Point> {
        Point::new(col, (i32::from(self.0) - 1).checked_sub(row)?)
            .filter(|&point| self.contains(point))
    }

    /// The row of `point` as [`Self::point_from_top`] counts it.
    pub const fn row_from_top(self, point: Point) -> i32 {
        self.0 as i32 - 1 - point.row()
    }

    /// Every point, row by row from the bottom left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.0).flat_map(move |row| (0..self.0).map(move |col| Point { col, row }))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl TryFrom<u8> for Size {
    type Error = SizeError;

    fn try_from(lines: u8) -> Result<Self, SizeError> {
        if (Self::MIN.0..=Self::MAX.0).contains(&lines) {
            Ok(Self(lines))
        } else {
            Err(SizeError)
        }
    }
}

impl From<Size> for u8 {
    fn from(size: Size) -> Self {
        size.0
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        text.parse::<u8>().map_err(|_| SizeError)?.try_into()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A crossing of two lines. Written and serialised as `h8`: columns from `a` on the left, rows from
/// 1 at the bottom.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Hash, Serialize, Deserialize)
)]
pub struct Point {
    col: u8,
    row: u8,
}

/// The error for text that does not name a point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PointError(String);

impl_phrase!(PointError, |PointError(text)| phrase!(
    "record-not-a-point",
    "{text} is not a point from a1 to t20",
    text = format!("{text:?}")
));

impl Point {
    /// The point in `col` and `row`, or `None` if that is off the largest board. Both count from 0
    /// at the bottom left.
    pub fn new(col: i32, row: i32) -> Option<Self> {
        let point = Self {
            col: col.try_into().ok()?,
            row: row.try_into().ok()?,
        };
        Size::MAX.contains(point).then_some(point)
    }

    /// The column, from 0 on the left.
    pub const fn col(self) -> i32 {
        self.col as i32
    }

    /// The row, from 0 at the bottom.
    pub const fn row(self) -> i32 {
        self.row as i32
    }

    /// The point `steps` steps away in `direction`.
    pub(crate) fn along(self, (right, up): Direction, steps: i32) -> Option<Self> {
        Self::new(self.col() + right * steps, self.row() + up * steps)
    }

    /// The distance to `other`, where a diagonal step counts as one step.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.col
            .abs_diff(other.col)
            .max(self.row.abs_diff(other.row))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.col), self.row + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Self, PointError> {
        let parse = || {
            let (letter, number) = text.split_at_checked(1)?;
            let col = letter
                .bytes()
                .next()?
                .to_ascii_lowercase()
                .checked_sub(b'a')?;
            Self::new(col.into(), i32::from(number.parse::<u8>().ok()?) - 1)
        };
        parse().ok_or_else(|| PointError(text.to_owned()))
    }
}

impl TryFrom<String> for Point {
    type Error = PointError;

    fn try_from(text: String) -> Result<Self, PointError> {
        text.parse()
    }
}

impl From<Point> for String {
    fn from(point: Point) -> Self {
        point.to_string()
    }
}

/// One step along a line, as a number of columns to the right and of rows up.
pub(crate) type Direction = (i32, i32);

pub(crate) const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A stretch of a row, a column or a diagonal, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
}

impl Line {
    /// The number of points on the line.
    pub(crate) fn length(self) -> u8 {
        self.from.distance(self.to) + 1
    }
}
