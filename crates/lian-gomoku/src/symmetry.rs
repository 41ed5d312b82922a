//! Turning and mirroring shapes.

use crate::{Board, Color, Point};

/// A place relative to some origin: right, then up.
pub(crate) type Offset = (i32, i32);

/// The four turns and the four reflections of a square.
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

/// Whether some turn or reflection, about any centre, maps the stones onto themselves and `a` onto `b`.
pub(crate) fn are_equivalent(board: &Board, a: Point, b: Point) -> bool {
    let keeps = |symmetry: fn(Offset) -> Offset, (stone, color): (Point, Color)| {
        // The shift that goes with the symmetry is the one that takes `a` to `b`.
        let (x, y) = symmetry((stone.col() - a.col(), stone.row() - a.row()));
        Point::new(b.col() + x, b.row() + y).and_then(|image| board.get(image)) == Some(color)
    };
    SYMMETRIES
        .into_iter()
        .any(|symmetry| board.stones().all(|stone| keeps(symmetry, stone)))
}
