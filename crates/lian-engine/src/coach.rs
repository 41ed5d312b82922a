//! What a learner wants to know: where the opponent threatens, and whether a move was a mistake.

use lian_gomoku::{Color, Point, Position, Rule};

use crate::{
    Engine, Limits, Proof, Query, Score, Variation,
    board::{Board, Threats},
    score::WIN,
    win_by_fours,
};

/// What the opponent would make with one more stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Danger {
    /// A five.
    Five,
    /// An open four, or two fours.
    OpenFour,
    /// A four and a three, or two threes.
    Fork,
}

/// The worst that threatens the side to move, and the points where it does.
pub fn dangers(position: &Position, rule: Rule) -> Option<(Danger, Vec<Point>)> {
    let mut board = Board::new(position, rule);
    board.pass();
    let kinds = [
        (Danger::Five, Threats::FIVE),
        (Danger::OpenFour, Threats::OPEN_FOUR),
        (Danger::Fork, Threats::FOUR_THREE | Threats::DOUBLE_THREE),
    ];
    kinds.into_iter().find_map(|(danger, threats)| {
        let spots = board
            .spots_with(board.to_move(), threats)
            .into_iter()
            .filter(|&spot| !board.is_forbidden(spot));
        let points: Vec<_> = spots.filter_map(|spot| spot.point()).collect();
        (!points.is_empty()).then_some((danger, points))
    })
}

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// It gave away a good part of the side's chances, or was a foul.
    Mistake,
    /// It let a forced win go.
    MissedWin,
}

impl Flaw {
    fn of(best: Score, played: Score) -> Option<Self> {
        let loss = best.chance() - played.chance();
        match (best.wins_in(), played.wins_in()) {
            // A win that is long, or all but certain, may still be there unseen.
            (Some(stones), None) if loss > 0.05 || stones <= 3 => Some(Self::MissedWin),
            _ if loss > 0.2 || loss > 0.1 && played.chance() < best.chance() / 3.0 => {
                Some(Self::Mistake)
            }
            _ => None,
        }
    }
}

/// A position of a game, and the move that was played in it, as the engine sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// How good the position is for Black.
    pub for_black: Score,
    /// The best move and its line. There is none once the game is over.
    pub best: Option<Variation>,
    /// What was wrong with the move that was played.
    pub flaw: Option<Flaw>,
}

impl Engine {
    /// Judges `position`, and the move `played` in it. The `limits` hold for each of the two.
    pub fn assess(
        &mut self,
        position: &Position,
        rule: Rule,
        played: Option<Point>,
        limits: &Limits,
    ) -> Assessment {
        let board = &position.board;
        let winner = board
            .stones()
            .find(|&(point, _)| played.is_none() && board.five(point, rule).is_some());
        if let Some((_, color)) = winner {
            return Assessment {
                for_black: for_black(color, Score::WON),
                best: None,
                flaw: None,
            };
        }
        let query = Query::new(position.clone(), rule);
        let mut analysis = self.search(&query, limits);
        // The solver has had only a share of that search, and is soon done in most positions.
        if analysis.score().wins_in().is_none()
            && let Proof::Win(moves) = win_by_fours(position, rule, limits)
        {
            analysis.variations = vec![Variation {
                score: Score(WIN - moves.len() as i32),
                moves,
            }];
        }
        let (mut score, mut flaw) = (analysis.score(), None);
        if let Some(played) =
            played.filter(|&played| analysis.best().is_some_and(|best| best != played))
        {
            let line = self.search(&query.among([played]), limits).variations.pop();
            let actual = line.map_or(-Score::WON, |line| line.score);
            flaw = Flaw::of(score, actual).or(foul(position, rule, played));
            score = score.max(actual);
        }
        Assessment {
            for_black: for_black(position.to_move, score),
            best: analysis.variations.into_iter().next(),
            flaw,
        }
    }

    /// Judges the move `played` in `position` by what came of it: `after` is Black's score in the next position.
    ///
    /// Over a game, from its end backwards, a move then has a flaw just where the scores fall.
    pub fn assess_by_result(
        &mut self,
        position: &Position,
        rule: Rule,
        (played, after): (Point, Score),
        limits: &Limits,
    ) -> Assessment {
        let found = self.assess(position, rule, None, limits);
        let Some(mut best) = found.best.clone() else {
            return found;
        };
        let actual = for_black(position.to_move, after).one_move_earlier();
        let is_refuted = best.score.wins_in().is_none() && Flaw::of(best.score, actual).is_some();
        // The search's own choice has turned out badly, so the position is worth only what another move is.
        if best.moves[0] == played && is_refuted {
            let others = position
                .board
                .size()
                .points()
                .filter(|&point| point != played);
            let query = Query::new(position.clone(), rule).among(others);
            let other = self.search(&query, limits).variations.pop();
            best.score = actual;
            best = other.filter(|other| other.score > actual).unwrap_or(best);
        }
        let flaw = Flaw::of(best.score, actual).filter(|_| best.moves[0] != played);
        Assessment {
            for_black: for_black(position.to_move, best.score),
            best: Some(best),
            flaw: flaw.or(foul(position, rule, played)),
        }
    }
}

/// Turns a score of `color` into Black's, or the other way.
fn for_black(color: Color, score: Score) -> Score {
    if color == Color::Black { score } else { -score }
}

/// A foul is a mistake even in a lost position.
fn foul(position: &Position, rule: Rule, played: Point) -> Option<Flaw> {
    position.foul(played, rule).map(|_| Flaw::Mistake)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_loses_a_fifth_or_most_of_what_was_left() {
        let score = |percent: f32| {
            let mut scores = (-2000..2000).map(Score);
            scores
                .find(|score| 100.0 * score.chance() >= percent)
                .unwrap()
        };
        for (best, played, flaw) in [
            (60.0, 18.0, Some(Flaw::Mistake)),
            (27.0, 4.0, Some(Flaw::Mistake)),
            (18.0, 4.0, Some(Flaw::Mistake)),
            (60.0, 45.0, None),
            (5.0, 1.0, None),
        ] {
            assert_eq!(
                Flaw::of(score(best), score(played)),
                flaw,
                "{best} to {played}"
            );
        }
    }
}
