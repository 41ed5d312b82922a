//! Plays like a beginner, with no search: picks the move that makes or blocks the most, counting
//! only the rows that were noticed.

use std::{array, collections::HashMap};

use lian_gomoku::{Color, Point, Position, Rule};
use rand::{RngExt, rngs::ChaCha8Rng};

use crate::{
    board::{Board, Shape, Spot},
    eval::handcrafted::worth,
};

/// The bonus for a move next to a stone, since beginners play close to the stones.
const CONTACT_BONUS: i32 = 70;

/// How carefully a level with no search looks at the board.
#[derive(Clone, Copy)]
pub(super) struct Perception {
    /// The chance of overlooking a split three in a row or column. The chances for other shapes are
    /// multiples of this.
    pub(super) miss_chance: f32,
    /// The fraction by which a move's worth may be misjudged.
    pub(super) noise: f32,
    /// Whether two threats at once count for more than their sum.
    pub(super) sees_forks: bool,
}

/// One look at the board. Each of the opponent's lines gets a random amount of attention.
struct BoardScan<'a> {
    perception: Perception,
    board: &'a Board,
    position: &'a Position,
    attention: HashMap<(usize, i32), f32>,
    random: &'a mut ChaCha8Rng,
}

impl Perception {
    /// Chooses one of the vacant points in `allowed`.
    pub(super) fn choose(
        self,
        position: &Position,
        rule: Rule,
        allowed: &[Point],
        random: &mut ChaCha8Rng,
    ) -> Option<Point> {
        let board = Board::new(position, rule);
        let mut scan = BoardScan {
            perception: self,
            board: &board,
            position,
            attention: HashMap::new(),
            random,
        };
        allowed
            .iter()
            .map(|&point| (scan.move_score(point), point))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, point)| point)
    }
}

impl BoardScan<'_> {
    fn move_score(&mut self, point: Point) -> f32 {
        let own = self.board.shapes(point.into(), self.position.to_move);
        let theirs = array::from_fn(|direction| self.noticed(point, direction));
        let urgency = [
            (own, Shape::Five),
            (theirs, Shape::Five),
            (own, Shape::OpenFour),
            (theirs, Shape::OpenFour),
        ];
        let urgent = urgency
            .iter()
            .rev()
            .rposition(|(shapes, wanted)| shapes.contains(wanted))
            .map_or(0, |rank| rank + 1);
        let misjudged = 1.0
            + self
                .random
                .random_range(-self.perception.noise..=self.perception.noise);
        let mut around = (0..4)
            .flat_map(|direction| [-1, 1].map(|sign| Spot::from(point).along(direction, sign)));
        let contact = if around.any(|spot| self.stone(spot).is_some()) {
            CONTACT_BONUS
        } else {
            0
        };
        urgent as f32 * 1e5
            + (5 * self.worth(own) + 4 * self.worth(theirs) + contact) as f32 * misjudged
    }

    fn worth(&self, shapes: [Shape; 4]) -> i32 {
        let alone = |shape| worth([shape, Shape::Dead, Shape::Dead, Shape::Dead]);
        if self.perception.sees_forks {
            worth(shapes)
        } else {
            shapes.map(alone).iter().sum()
        }
    }

    /// What the opponent seems able to make on `point` along one line.
    fn noticed(&mut self, point: Point, direction: usize) -> Shape {
        let (spot, opponent) = (Spot::from(point), !self.position.to_move);
        let shape = self.board.shapes(spot, opponent)[direction];
        let is_gap = [-1, 1]
            .into_iter()
            .all(|sign| self.stone(spot.along(direction, sign)) == Some(opponent));
        let miss_factor = match (shape, is_gap) {
            (Shape::Five, false) => 0.15,
            (Shape::Five, true) | (Shape::OpenFour, false) => 0.45,
            _ => 1.0,
        };
        let diagonal_factor = if direction < 2 { 1.0 } else { 1.3 };
        let line = [
            point.row(),
            point.col(),
            point.row() - point.col(),
            point.row() + point.col(),
        ][direction];
        let attention = *self
            .attention
            .entry((direction, line))
            .or_insert_with(|| self.random.random());
        if attention < self.perception.miss_chance * miss_factor * diagonal_factor {
            shape.min(Shape::Two)
        } else {
            shape
        }
    }

    fn stone(&self, spot: Spot) -> Option<Color> {
        self.position.board.get(spot.point()?)
    }
}
