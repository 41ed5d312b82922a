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

/// The engine's judgement of a position, and of the move that was played there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// How good the position is for Black.
    pub for_black: Score,
    /// The best move and its line. `None` once the game is over.
    pub best: Option<Variation>,
    /// What was wrong with the move that was played. See also [`Self::for_level`].
    pub flaw: Option<Flaw>,
    /// The threat that the move ignored, though a block existed. Ignoring a threat is a flaw even
    /// in a lost position.
    pub ignored: Option<Danger>,
    evidence: Option<Evidence>,
    /// The best block of the ignored threat, if the engine's best move delays the threat or wins
    /// first.
    block: Option<Variation>,
}

impl Assessment {
    /// The assessment for a player as strong as `level`, rather than for the strongest.
    ///
    /// A missed win that is too long for that player is no flaw, and nor is an ignored fork below
    /// level 3. A missed five or open four is always a flaw. Where the mistake is an ignored
    /// threat, the best line blocks the threat.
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

    /// Assesses a position that has no move to judge.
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
    /// Judges `position`, and the move `played` there. The `limits` apply to each of the two
    /// separately.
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
        // The VCF solver had only a share of that search. Running the solver in full is quick in
        // most positions.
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

    /// Judges the move `played` in `position` by its result: `after` is Black's score in the next
    /// position.
    ///
    /// When a game is reviewed from its end backwards, the flaws then match the drops in the score.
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
        // The result rests on searches of later positions, which see further than this one. So
        // before a move is blamed, a second search has to find that another move was better.
        if is_refuted && (best.moves[0] == played || best.score.wins_in().is_none()) {
            let query = Query::new(position.clone(), rule).without([played]);
            let other = self.search(&query, limits).variations.pop();
            best.score = actual;
            best = other.filter(|other| other.score > actual).unwrap_or(best);
        }
        let found = Assessment::new(for_black(position.to_move, best.score), Some(best));
        self.judge_move(found, position, rule, (played, actual), limits)
    }

    /// Adds the verdict on the move `played`, whose score is `actual`, to what was `found` about
    /// the position.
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
        // A fork may be harmless, or the player may win first. So an ignored fork counts only if
        // the opponent wins sooner by the fork than against the best move.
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

/// Converts a score of `color` to Black's score, or back.
fn for_black(color: Color, score: Score) -> Score {
    if color == Color::Black { score } else { -score }
}
