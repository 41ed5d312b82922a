//! The rows of the network's tables: which line picks which, and the parts that each is the sum of.
//!
//! One part is the row's own. The others belong to its traits, so that rare lines learn from common ones: its two
//! sides, the shapes that it makes, and each colour's view of it, which ends at the opponent's first stone. Each
//! table adds parts of its own for the same traits.

use lian_gomoku::{Color, Rule};

use crate::board::{
    COLORS, Shape,
    line::{NEAR, NEAR_KEYS, side_points, sides},
    shape::{Classifier, Overlines, Window},
};

/// A row for each pair of sides, whichever comes first.
pub(crate) const ROWS: usize = pairs(sides(NEAR));
/// Gomoku and Renju, each with one for straight lines and one for diagonals.
pub(crate) const TABLES: usize = 4;
/// The different views of a line that one colour has.
const VIEWS: usize = pairs((2 << NEAR) - 1);
/// The traits are numbered as the sides, then the pairs of shapes, then from here Black's views and White's.
const FIRST_VIEW: usize = sides(NEAR) + Shape::COUNT * Shape::COUNT;
pub(crate) const TRAITS: usize = FIRST_VIEW + 2 * VIEWS;
/// The rows' own, those of the traits in all tables, and those of the traits in each.
pub(crate) const PARTS: usize = ROWS + (1 + TABLES) * TRAITS;

/// The numbers of a row's traits.
pub(crate) type Traits = [usize; 5];

/// The pairs of `count` things, in either order and with each thing twice.
const fn pairs(count: usize) -> usize {
    count * (count + 1) / 2
}

/// The number of one such pair.
fn pair(a: usize, b: usize) -> usize {
    pairs(a.max(b)) + a.min(b)
}

/// The number of what `color` can use of a side: a binary digit for each point, after a leading 1.
fn view(side: usize, color: Color) -> usize {
    let open = side_points(side).take_while(|&stone| stone != Some(!color));
    open.fold(1, |digits, stone| 2 * digits + usize::from(stone.is_some())) - 1
}

/// The row of each key. Lines with no stone share row 0, which is all zeroes, so that board size changes no sum.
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

/// Those of each row.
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
