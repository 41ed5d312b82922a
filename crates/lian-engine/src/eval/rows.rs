//! The rows of the network's tables: which line picks which, and the parts that each is the sum of.
//!
//! One part is the row's own. The others belong to its traits, which are its two sides and the shapes that it makes, so
//! that rare lines learn from common ones. Each table adds parts of its own for the same traits.

use lian_gomoku::Rule;

use crate::board::{
    COLORS, Shape,
    line::{NEAR, NEAR_KEYS, side_points, sides},
    shape::{Classifier, Overlines, Window},
};

/// A row for each pair of sides, whichever comes first.
pub(crate) const ROWS: usize = sides(NEAR) * (sides(NEAR) + 1) / 2;
/// Gomoku and Renju, each with one for straight lines and one for diagonals.
pub(crate) const TABLES: usize = 4;
pub(crate) const TRAITS: usize = sides(NEAR) + Shape::COUNT * Shape::COUNT;
/// The rows' own, those of the traits in all tables, and those of the traits in each.
pub(crate) const PARTS: usize = ROWS + (1 + TABLES) * TRAITS;

/// The row of each key. Lines with no stone share row 0, which is all zeroes, so that board size changes no sum.
pub(crate) fn numbers() -> Box<[u16; NEAR_KEYS]> {
    let is_bare = |side| side_points(side).all(|stone| stone.is_none());
    let mut rows = Box::new([0; NEAR_KEYS]);
    for (key, row) in rows.iter_mut().enumerate().take(sides(NEAR).pow(2)) {
        let (behind, ahead) = (key / sides(NEAR), key % sides(NEAR));
        let (low, high) = (behind.min(ahead), behind.max(ahead));
        *row = if is_bare(low) && is_bare(high) {
            0
        } else {
            (high * (high + 1) / 2 + low) as u16
        };
    }
    rows
}

/// Those of each row.
pub(crate) fn traits() -> Vec<[usize; 3]> {
    let mut classifier = Classifier::new(Overlines::of(Rule::Freestyle, COLORS[0]));
    let mut traits = vec![[0; 3]; ROWS];
    for (key, &row) in numbers().iter().enumerate().take(sides(NEAR).pow(2)) {
        let (behind, ahead) = (key / sides(NEAR), key % sides(NEAR));
        let window =
            |color| Window::of_side(behind, color, false).join(Window::of_side(ahead, color, true));
        let [black, white] = COLORS.map(|color| classifier.classify(window(color)).0 as usize);
        traits[usize::from(row)] = [behind, ahead, sides(NEAR) + black * Shape::COUNT + white];
    }
    traits
}

#[inline(always)]
pub(crate) fn parts(table: usize, row: usize, [a, b, c]: [usize; 3]) -> [usize; 7] {
    let own = ROWS + (1 + table) * TRAITS;
    [row, ROWS + a, ROWS + b, ROWS + c, own + a, own + b, own + c]
}
