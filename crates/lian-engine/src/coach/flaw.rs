//! Decides whether a move was wrong, given the player's strength.

use super::Danger;
use crate::{Level, Score};

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The move gave away much of the side's chances, ignored a threat that could be blocked, or
    /// was a foul.
    Mistake,
    /// The move lost a forced win, or missed a five or an open four.
    MissedWin,
}

/// All that is known about a move that was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Evidence {
    /// The scores of the best move and of the played move.
    pub(super) best: Score,
    pub(super) played: Score,
    pub(super) is_foul: bool,
    /// A danger that the move ignored, and that another move would have stopped.
    pub(super) ignored: Option<Danger>,
}

impl Evidence {
    /// The danger that was ignored, if a player of this `level` would see it.
    pub(super) fn ignored_at(self, level: Level) -> Option<Danger> {
        self.ignored
            .filter(|danger| danger.stones() <= level.longest_visible_win())
    }

    pub(super) fn flaw(self, level: Level) -> Option<Flaw> {
        let Self { best, played, .. } = self;
        let sees = |stones: Option<u32>| {
            stones.is_some_and(|stones| stones <= level.longest_visible_win())
        };
        let loss = best.chance() - played.chance();
        let is_missed = match (best.wins_in(), played.wins_in()) {
            (Some(stones), Some(slower)) => stones <= 2 && slower > stones,
            // If the win was long, or the score is still nearly certain, the played move may also
            // win in a way that the search has not found.
            (Some(stones), None) => loss > 0.05 || stones <= 3,
            (None, _) => false,
        };
        if is_missed && sees(best.wins_in()) {
            return Some(Flaw::MissedWin);
        }
        // Losing a win that the player could not see is no mistake, unless the move leads to a loss
        // that the player could see.
        let is_costly = match best.wins_in() {
            Some(_) => sees(played.loses_in()),
            None => loss > 0.2 || loss > 0.1 && played.chance() < best.chance() / 3.0,
        };
        (is_costly || self.is_foul || self.ignored_at(level).is_some()).then_some(Flaw::Mistake)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::WIN;

    fn flaw(best: Score, played: Score, level: u8) -> Option<Flaw> {
        Evidence {
            best,
            played,
            ..Evidence::default()
        }
        .flaw(level.try_into().unwrap())
    }

    #[test]
    fn a_mistake_loses_a_fifth_of_the_chances_or_most_of_what_was_left() {
        let score = |percent: f32| {
            let mut scores = (-2000..2000).map(Score);
            scores
                .find(|score| 100.0 * score.chance() >= percent)
                .unwrap()
        };
        for (best, played, expected) in [
            (60.0, 18.0, Some(Flaw::Mistake)),
            (27.0, 4.0, Some(Flaw::Mistake)),
            (18.0, 4.0, Some(Flaw::Mistake)),
            (60.0, 45.0, None),
            (5.0, 1.0, None),
        ] {
            assert_eq!(
                flaw(score(best), score(played), 8),
                expected,
                "{best} to {played}"
            );
        }
    }

    #[test]
    fn a_missed_win_counts_if_the_player_could_have_seen_it() {
        let (win, loss) = (
            |stones: i32| Score(WIN + 1 - 2 * stones),
            |stones: i32| Score(2 * stones - WIN),
        );
        let (even, missed) = (Score::default(), Some(Flaw::MissedWin));
        for (best, played, level, expected) in [
            (win(1), win(2), 1, missed),
            (win(2), win(5), 1, missed),
            (win(2), win(2), 8, None),
            (win(3), win(5), 8, None),
            (win(3), even, 2, None),
            (win(3), even, 3, missed),
            (win(10), even, 6, None),
            (win(10), even, 7, missed),
            (win(40), even, 8, missed),
            (win(10), loss(9), 3, None),
            (win(10), loss(3), 3, Some(Flaw::Mistake)),
        ] {
            assert_eq!(
                flaw(best, played, level),
                expected,
                "{best} to {played} at {level}"
            );
        }
    }
}
