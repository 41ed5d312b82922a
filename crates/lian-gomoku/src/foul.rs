//! Black's forbidden moves in Renju.
//!
//! A *four* is four stones that one more stone turns into exactly five. A *straight four* is four
//! in a row that can be completed at either end, and counts as a single four. A *three* is three
//! stones that one more stone turns into a straight four, provided that the added stone is not
//! itself a foul and does not make five. That last condition makes the check recursive.

use crate::{
    Board, Color, Foul, Line, Point, Position, Rule,
    point::{DIRECTIONS, Direction},
};

impl Position {
    /// The foul that the next stone would commit on `point`, if any. Only Black can foul, and only
    /// under [`Rule::Renju`].
    pub fn foul(&self, point: Point, rule: Rule) -> Option<Foul> {
        (rule == Rule::Renju && self.to_move == Color::Black).then(|| self.board.foul(point))?
    }
}

impl Board {
    /// The foul that a black stone on the vacant `point` would commit under Renju's rules.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        self.explain_foul(point).map(|(foul, _)| foul)
    }

    /// Like [`Self::foul`], but also returns the threes, fours or overline that the stone would
    /// make.
    pub fn explain_foul(&self, point: Point) -> Option<(Foul, Vec<Line>)> {
        self.is_vacant(point)
            .then(|| self.clone().find_foul(point))?
    }

    fn find_foul(&mut self, point: Point) -> Option<(Foul, Vec<Line>)> {
        if self.makes_five(point) {
            return None;
        }
        let runs = DIRECTIONS.map(|direction| self.black_run(point, direction));
        if let Some(overline) = runs.into_iter().find(|run| run.length() > 5) {
            return Some((Foul::Overline, vec![overline]));
        }
        self.with_black_stone(point, |board| {
            let fours: Vec<Line> = DIRECTIONS
                .into_iter()
                .flat_map(|direction| board.fours(point, direction))
                .collect();
            if fours.len() >= 2 {
                return Some((Foul::DoubleFour, fours));
            }
            board
                .double_three(point)
                .map(|threes| (Foul::DoubleThree, threes))
        })
    }

    /// The fours through the stone at `point`, each as the five that it would become.
    fn fours(&self, point: Point, direction: Direction) -> impl Iterator<Item = Line> {
        let is_straight = self.black_run(point, direction).length() == 4;
        self.fives_from(point, direction)
            .take(if is_straight { 1 } else { 2 })
    }

    /// The threes through the stone at `point`, if there are several, each as the straight four
    /// that it would become.
    fn double_three(&mut self, point: Point) -> Option<Vec<Line>> {
        let candidates = DIRECTIONS.map(|direction| self.straight_fours_from(point, direction));
        if candidates
            .iter()
            .filter(|extensions| !extensions.is_empty())
            .count()
            < 2
        {
            return None;
        }
        let mut is_playable =
            |stone: Point| !self.makes_five(stone) && self.find_foul(stone).is_none();
        let three = |extensions: Vec<(Point, Line)>| {
            extensions
                .into_iter()
                .find(|&(stone, _)| is_playable(stone))
        };
        let threes: Vec<Line> = candidates
            .into_iter()
            .filter_map(three)
            .map(|(_, four)| four)
            .collect();
        (threes.len() >= 2).then_some(threes)
    }

    /// The points that would make a straight four with the stone at `point`, each with that four.
    fn straight_fours_from(&mut self, point: Point, direction: Direction) -> Vec<(Point, Line)> {
        let mut extensions: Vec<_> = self
            .extensions(point, direction)
            .filter(|(_, run)| run.length() == 4)
            .collect();
        extensions.retain(|&(stone, _)| {
            self.with_black_stone(stone, |board| {
                board.fives_from(point, direction).count() == 2
            })
        });
        extensions
    }

    fn fives_from(&self, point: Point, direction: Direction) -> impl Iterator<Item = Line> {
        self.extensions(point, direction)
            .map(|(_, run)| run)
            .filter(|run| run.length() == 5)
    }

    /// The vacant points just past the ends of the run through `point`, each with the run that it
    /// would make.
    fn extensions(
        &self,
        point: Point,
        direction: Direction,
    ) -> impl Iterator<Item = (Point, Line)> {
        let run = self.black_run(point, direction);
        let ends = [run.from.along(direction, -1), run.to.along(direction, 1)];
        ends.into_iter()
            .flatten()
            .filter(|&end| self.is_vacant(end))
            .map(move |end| (end, self.black_run(end, direction)))
    }

    fn makes_five(&self, point: Point) -> bool {
        DIRECTIONS
            .into_iter()
            .any(|direction| self.black_run(point, direction).length() == 5)
    }

    fn black_run(&self, point: Point, direction: Direction) -> Line {
        self.run(point, direction, Color::Black)
    }

    fn with_black_stone<T>(&mut self, point: Point, inspect: impl FnOnce(&mut Self) -> T) -> T {
        self.set(point, Some(Color::Black));
        let result = inspect(self);
        self.set(point, None);
        result
    }
}
