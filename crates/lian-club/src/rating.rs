//! Glicko-2 ratings. Each game is a rating period of its own.

use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period},
};

use crate::Verdict;

/// A rating with at least this deviation is provisional.
const PROVISIONAL_DEVIATION: f64 = 110.0;
const TAU: f64 = 0.5;

/// A player's strength in one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    /// The estimate of the strength.
    pub rating: f64,
    /// How uncertain the estimate is.
    pub deviation: f64,
    /// How quickly the strength is thought to change.
    pub volatility: f64,
}

impl Default for Rating {
    fn default() -> Self {
        Self {
            rating: 1500.0,
            deviation: 500.0,
            volatility: 0.09,
        }
    }
}

impl Rating {
    /// Whether too few games have been played to trust the rating.
    pub fn is_provisional(self) -> bool {
        self.deviation >= PROVISIONAL_DEVIATION
    }

    /// The ratings of the first and the second player after their game.
    pub fn after_game([first, second]: [Self; 2], verdict: Verdict) -> [Self; 2] {
        let (outcome, reverse) = match verdict {
            Verdict::First => (Outcomes::WIN, Outcomes::LOSS),
            Verdict::Second => (Outcomes::LOSS, Outcomes::WIN),
            Verdict::Draw => (Outcomes::DRAW, Outcomes::DRAW),
            Verdict::Neither => return [first, second],
        };
        [
            first.after(&[(second, outcome)]),
            second.after(&[(first, reverse)]),
        ]
    }

    fn after(self, games: &[(Self, Outcomes)]) -> Self {
        let convert = |it: Self| Glicko2Rating::from((it.rating, it.deviation, it.volatility));
        let games = Vec::from_iter(
            games
                .iter()
                .map(|&(other, outcome)| (convert(other), outcome)),
        );
        let config = Glicko2Config {
            tau: TAU,
            ..Glicko2Config::new()
        };
        let Glicko2Rating {
            rating,
            deviation,
            volatility,
        } = glicko2_rating_period(&convert(self), &games, &config);
        Self {
            rating,
            deviation,
            volatility,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(rating: f64, deviation: f64) -> Rating {
        Rating {
            rating,
            deviation,
            volatility: 0.06,
        }
    }

    /// The paper rounds as it goes, so its rating is 0.01 higher than the exact one.
    #[test]
    fn the_example_in_glickmans_paper_comes_out() {
        let after = rated(1500.0, 200.0).after(&[
            (rated(1400.0, 30.0), Outcomes::WIN),
            (rated(1550.0, 100.0), Outcomes::LOSS),
            (rated(1700.0, 300.0), Outcomes::LOSS),
        ]);
        assert!((after.rating - 1464.06).abs() < 0.015, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.005, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }

    #[test]
    fn a_new_rating_is_provisional_until_about_a_dozen_games() {
        let steady = rated(1500.0, 60.0);
        let draw = |&own: &Rating| Some(Rating::after_game([own, steady], Verdict::Draw)[0]);
        let mut ratings = std::iter::successors(Some(Rating::default()), draw);
        let games = ratings.position(|it| !it.is_provisional()).unwrap();
        assert!((10..=13).contains(&games), "{games}");
    }
}
