//! The rows of the network's feature tables: which row each line selects, and the parts that add up
//! to each row.
//!
//! One part belongs to the row alone. The other parts belong to the row's traits, so that training
//! on common lines also helps rare lines. The traits are the line's two sides, the shapes that the
//! line makes, and each colour's view of the line, which ends at the opponent's first stone. Each
//! table adds parts of its own for the same traits.

use lian_gomoku::{Color, Rule};

use crate::board::{
    COLORS, Shape,
    line::{NEAR, NEAR_KEYS, side_points, sides},
    shape::{Classifier, Overlines, Window},
};

/// There is a row for each unordered pair of sides.
pub(crate) const ROWS: usize = pairs(sides(NEAR));
/// Gomoku and Renju each have a table for straight lines and a table for diagonals.
pub(crate) const TABLES: usize = 4;
/// The different views of a line that one colour has.
const VIEWS: usize = pairs((2 << NEAR) - 1);
/// The index of the first view among the traits. The sides come first, then the pairs of shapes,
/// then Black's views and White's.
const FIRST_VIEW: usize = sides(NEAR) + Shape::COUNT * Shape::COUNT;
pub(crate) const TRAITS: usize = FIRST_VIEW + 2 * VIEWS;
/// The number of parts: one for each row, one for each trait that all tables share, and one for
/// each trait in each table.
pub(crate) const PARTS: usize = ROWS + (1 + TABLES) * TRAITS;

/// The numbers of a row's traits.
pub(crate) type Traits = [usize; 5];

/// The number of unordered pairs of `count` things, where a thing may be paired with itself.
const fn pairs(count: usize) -> usize {
    count * (count + 1) / 2
}

/// The index of the unordered pair of `a` and `b`.
fn pair(a: usize, b: usize) -> usize {
    pairs(a.max(b)) + a.min(b)
}

/// Encodes the points of a side that `color` can use: a binary digit for each point, after a
/// leading 1.
fn view(side: usize, color: Color) -> usize {
    let open = side_points(side).take_while(|&stone| stone != Some(!color));
    open.fold(1, |digits, stone| 2 * digits + usize::from(stone.is_some())) - 1
}

/// The row of each key. Lines with no stone share row 0, which is all zeroes, so that the sums do
/// not depend on the board's size.
pub(crate) fn numbers() -> Box<[u16; NEAR_KEYS]> {
    let has_no_stone = |side| side_points(side).all(|stone| stone.is_none());
    let mut rows = Box::new([0; NEAR_KEYS]);
    for (key, row) in rows.iter_mut().enumerate().take(sides(NEAR).pow(2)) {
        let (behind, ahead) = (key / sides(NEAR), key % sides(NEAR));
        *row = if has_no_stone(behind) && has_no_stone(ahead) {
            0
        } else {
            pair(behind, ahead) as u16
        };
    }
    rows
}

/// The traits of each row.
pub(crate) fn traits() -> Vec<Traits> {
    let mut classifier = Classifier::new(Overlines::of(Rule::Freestyle, COLORS[0]));
    let mut traits = vec![Traits::default(); ROWS];
    for (key, &row) in numbers().iter().enumerate().take(sides(NEAR).pow(2)) {
        let (behind, ahead) = (key / sides(NEAR), key % sides(NEAR));
        let window =
            |color| Window::of_side(behind, color, false).join(Window::of_side(ahead, color, true));
        let [black, white] = COLORS.map(|color| classifier.classify(window(color)).0 as usize);
        let shapes = sides(NEAR) + black * Shape::COUNT + white;
        let [black, white] = COLORS.map(|color| {
            FIRST_VIEW + color as usize * VIEWS + pair(view(behind, color), view(ahead, color))
        });
        traits[usize::from(row)] = [behind, ahead, shapes, black, white];
    }
    traits
}

#[inline(always)]
pub(crate) fn parts(table: usize, row: usize, [a, b, c, d, e]: Traits) -> [usize; 11] {
    let (all, own) = (ROWS, ROWS + (1 + table) * TRAITS);
    [
        row,
        all + a,
        all + b,
        all + c,
        all + d,
        all + e,
        own + a,
        own + b,
        own + c,
        own + d,
        own + e,
    ]
}
