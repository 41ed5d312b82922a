//! Rotating and mirroring shapes.

use crate::{Board, Color, Point, Size};

/// A position relative to an origin, as columns to the right and rows up.
pub(crate) type Offset = (i32, i32);

/// The four rotations and the four reflections of a square.
pub(crate) const SYMMETRIES: [fn(Offset) -> Offset; 8] = [
    |(x, y)| (x, y),
    |(x, y)| (-y, x),
    |(x, y)| (-x, -y),
    |(x, y)| (y, -x),
    |(x, y)| (-x, y),
    |(x, y)| (x, -y),
    |(x, y)| (y, x),
    |(x, y)| (-y, -x),
];

/// One of the eight ways to rotate or mirror a board. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry(pub(crate) usize);

impl Symmetry {
    /// A quarter turn clockwise.
    pub const TURN: Self = Self(3);
    /// Exchanges left and right.
    pub const MIRROR: Self = Self(4);

    /// All eight symmetries, starting with the default.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..SYMMETRIES.len()).map(Self)
    }

    /// Where `point` goes on a board of `size`. A point off that board stays where it is.
    pub fn apply(self, point: Point, size: Size) -> Point {
        // The coordinates count half-lines from the middle of the board, because the middle of an
        // even-sized board lies between two lines.
        let last = i32::from(size.lines()) - 1;
        let (x, y) = SYMMETRIES[self.0]((2 * point.col() - last, 2 * point.row() - last));
        Point::new((x + last) / 2, (y + last) / 2)
            .filter(|_| size.contains(point))
            .unwrap_or(point)
    }

    /// The symmetry that applies `self` and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        const ASYMMETRIC: Offset = (1, 2);
        let image = SYMMETRIES[next.0](SYMMETRIES[self.0](ASYMMETRIC));
        Self::all()
            .find(|both| SYMMETRIES[both.0](ASYMMETRIC) == image)
            .unwrap_or_default()
    }

    /// The symmetry that undoes `self`.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self::all()
            .find(|&other| self.then(other) == Self::default())
            .unwrap_or_default()
    }
}

impl Board {
    /// The same stones, rotated or mirrored.
    #[must_use]
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let mut turned = Self::new(self.size());
        for (point, color) in self.stones() {
            turned.set(symmetry.apply(point, self.size()), Some(color));
        }
        turned
    }

    /// Whether stones on `a` and on `b` give the same shape: whether some rotation or reflection, about any
    /// centre, maps the stones onto themselves and `a` onto `b`.
    pub fn are_equivalent(&self, a: Point, b: Point) -> bool {
        let keeps = |symmetry: fn(Offset) -> Offset, (stone, color): (Point, Color)| {
            // Only the translation that takes `a` to `b` can work, so offsets from `a` are applied to
            // `b`.
            let (x, y) = symmetry((stone.col() - a.col(), stone.row() - a.row()));
            Point::new(b.col() + x, b.row() + y).and_then(|image| self.get(image)) == Some(color)
        };
        SYMMETRIES
            .into_iter()
            .any(|symmetry| self.stones().all(|stone| keeps(symmetry, stone)))
    }
}
