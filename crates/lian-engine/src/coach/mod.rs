//! What a learner wants to know: where the opponent threatens, and whether a move was a mistake.

mod danger;
mod flaw;

use lian_gomoku::{Color, Point, Position, Rule};

use self::flaw::Evidence;
pub use self::{
    danger::{Danger, dangers},
    flaw::Flaw,
};
use crate::{Engine, Level, Limits, Proof, Query, Score, Variation, score::WIN, win_by_fours};

/// A position of a game, and the move that was played in it, as the engine sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// How good the position is for Black.
    pub for_black: Score,
    /// The best move and its line. There is none once the game is over.
    pub best: Option<Variation>,
    /// What was wrong with the move that was played. See also [`Self::for_level`].
    pub flaw: Option<Flaw>,
    /// The threat that the move ignored, though it could have been blocked. That is a flaw even in a lost position.
    pub ignored: Option<Danger>,
    evidence: Option<Evidence>,
    /// The best way to block that threat, where the engine would rather put it off or win first.
    block: Option<Variation>,
}

impl Assessment {
    /// The same for a player as strong as `level`, in place of the strongest.
    ///
    /// A missed win that is too long for them is no flaw, and nor is an ignored fork below level 3. A missed five or
    /// open four always is. Where the mistake is an ignored threat, the best line blocks it.
    #[must_use]
    pub fn for_level(mut self, level: Level) -> Self {
        if let Some(evidence) = self.evidence {
            (self.flaw, self.ignored) = (evidence.flaw(level), evidence.ignored_at(level));
        }
        if self.flaw == Some(Flaw::Mistake) && self.ignored.is_some() {
            self.best = self.block.take().or(self.best);
        }
        self
    }

    /// Of a position, with no move to judge.
    fn new(for_black: Score, best: Option<Variation>) -> Self {
        Self {
            for_black,
            best,
            flaw: None,
            ignored: None,
            evidence: None,
            block: None,
        }
    }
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
            return Assessment::new(for_black(color, Score::WON), None);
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
        let (score, best) = (analysis.score(), analysis.variations.into_iter().next());
        let played =
            played.filter(|&played| best.as_ref().is_some_and(|best| best.moves[0] != played));
        let mut found = Assessment::new(for_black(position.to_move, score), best);
        let Some(played) = played else {
            return found;
        };
        let line = self.search(&query.among([played]), limits).variations.pop();
        let actual = line.map_or(-Score::WON, |line| line.score);
        found.for_black = for_black(position.to_move, score.max(actual));
        self.judge_move(found, position, rule, (played, actual), limits)
    }

    /// Judges the move `played` in `position` by what came of it: `after` is Black's score in the next position.
    ///
    /// Over a game, from its end backwards, a move then has a flaw where the scores fall.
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
        let fall = Evidence {
            best: best.score,
            played: actual,
            ..Evidence::default()
        };
        let is_refuted = fall.flaw(Level::MAX) == Some(Flaw::Mistake);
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
        let found = Assessment::new(for_black(position.to_move, best.score), Some(best));
        self.judge_move(found, position, rule, (played, actual), limits)
    }

    /// Adds the verdict on the move `played`, whose score is `actual`, to what was `found` about the position.
    fn judge_move(
        &mut self,
        mut found: Assessment,
        position: &Position,
        rule: Rule,
        (played, actual): (Point, Score),
        limits: &Limits,
    ) -> Assessment {
        let Some(best) = found.best.as_ref().filter(|best| best.moves[0] != played) else {
            return found;
        };
        // A fork may be harmless, or may be outrun, so it counts only if it wins sooner than the opponent would anyway.
        let is_real = |danger: Danger| {
            let wins = |score: Score| {
                score
                    .loses_in()
                    .is_some_and(|stones| stones <= danger.stones())
            };
            danger != Danger::Fork || wins(actual) && !wins(best.score)
        };
        let ignored =
            danger::ignored(position, rule, played).filter(|&(danger, _)| is_real(danger));
        found.evidence = Some(Evidence {
            best: best.score,
            played: actual,
            is_foul: position.foul(played, rule).is_some(),
            ignored: ignored.as_ref().map(|&(danger, _)| danger),
        });
        let is_decided = best.score.wins_in().or(best.score.loses_in()).is_some();
        if let Some((_, blocks)) =
            ignored.filter(|(_, blocks)| is_decided && !blocks.contains(&best.moves[0]))
        {
            let query = Query::new(position.clone(), rule).among(blocks);
            found.block = self.search(&query, limits).variations.pop();
        }
        found.for_level(Level::MAX)
    }
}

/// Turns a score of `color` into Black's, or the other way.
fn for_black(color: Color, score: Score) -> Score {
    if color == Color::Black { score } else { -score }
}
