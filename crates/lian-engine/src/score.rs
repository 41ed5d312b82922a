//! How good a position is.

use std::{fmt, ops::Neg};

use crate::{board::MAX_POINTS, eval::VALUE_UNIT};

/// The value of having made five. A win is worth one less for each move before the five.
pub(crate) const WIN: i32 = 30_000;
/// Values at least this far from 0 are proved wins or losses.
pub(crate) const PROVED: i32 = WIN - 2 * MAX_POINTS as i32;
/// The value that multiplies the odds by e in real games. A search picks the largest of many
/// estimates, so its values are overconfident. `cargo lab calibrate` checks this number.
pub(crate) const CHANCE_UNIT: f32 = 250.0;

pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// How good a position is for one side: an estimate, or a win or loss that the search has found.
///
/// A better score compares greater, and `-score` is the other side's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(crate) i32);

impl Score {
    /// The side has won.
    pub const WON: Self = Self(WIN);

    /// The expected result, from 0 for a loss to 1 for a win.
    pub fn chance(self) -> f32 {
        logistic(self.0 as f32 / CHANCE_UNIT)
    }

    /// Like [`Self::chance`], on the scale that the network is trained on.
    pub(crate) fn raw_chance(self) -> f32 {
        logistic(self.0 as f32 / VALUE_UNIT as f32)
    }

    /// If a win was found: the most stones that the side needs to win.
    pub fn wins_in(self) -> Option<u32> {
        (self.0 >= PROVED).then(|| (WIN - self.0).unsigned_abs().div_ceil(2))
    }

    /// If a loss was found: the most stones that the other side needs to win.
    pub fn loses_in(self) -> Option<u32> {
        (-self).wins_in()
    }

    /// The same result, seen one move nearer the end.
    pub(crate) fn one_move_later(self) -> Self {
        Self(self.0 + self.0.signum() * i32::from(self.0.abs() >= PROVED))
    }

    /// The same result, seen one move further from the end.
    pub(crate) fn one_move_earlier(self) -> Self {
        Self(self.0 - self.0.signum() * i32::from(self.0.abs() > PROVED))
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// `62%`, `win in 3` or `loss in 2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.wins_in(), self.loses_in()) {
            (Some(stones), _) => write!(f, "win in {stones}"),
            (_, Some(stones)) => write!(f, "loss in {stones}"),
            _ => write!(f, "{:.0}%", self.chance() * 100.0),
        }
    }
}
