//! A player's rating, on Elo's scale.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rating {
    pub(crate) points: u16,
    /// How many results the rating is based on.
    pub(crate) results: u32,
    /// How much the last result changed the rating.
    pub(crate) change: i16,
}

impl Default for Rating {
    fn default() -> Self {
        Self {
            points: 900,
            results: 0,
            change: 0,
        }
    }
}

impl Rating {
    const LEAST: f32 = 100.0;

    /// Updates the rating with a `score` from 0 to 1 against an opponent or a puzzle rated
    /// `against`. The first results count most.
    pub(crate) fn update(&mut self, against: u16, score: f32) {
        let before = f32::from(self.points);
        let expected = 1.0 / (1.0 + 10_f32.powf((f32::from(against) - before) / 400.0));
        let weight = (800.0 / (self.results as f32 + 5.0)).max(32.0);
        let after = (before + weight * (score - expected))
            .round()
            .max(Self::LEAST);
        *self = Self {
            points: after as u16,
            results: self.results.saturating_add(1),
            change: (after - before) as i16,
        };
    }

    /// Such as `1042 (+18)`.
    pub(crate) fn with_change(self) -> String {
        format!("{} ({:+})", self.points, self.change).replace('-', "−")
    }

    /// Merges the ratings of two running copies of the game, keeping the rating with more results.
    pub(crate) fn merged(self, other: Self) -> Self {
        if other.results > self.results {
            other
        } else {
            self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_settles_where_the_results_are_as_expected() {
        let mut rating = Rating::default();
        rating.update(900, 1.0);
        assert_eq!(rating.with_change(), "980 (+80)");
        // Winning three games in four corresponds to a lead of 191 points.
        (0..400).for_each(|_| rating.update(1500, 0.75));
        assert!(rating.points.abs_diff(1691) < 15, "{rating:?}");
        (0..9999).for_each(|_| rating.update(0, 0.0));
        assert_eq!(rating.points, 100);
    }
}
