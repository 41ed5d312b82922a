//! Colours, and the players who hold them.

use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// The colour of a stone. `!color` is the other colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Clone, Debug, PartialEq, Hash)
)]
pub enum Color {
    /// Moves first, and in Renju can foul.
    Black,
    /// Moves second.
    White,
}

/// One of the two players. A swap exchanges their colours, but not which player is `First`.
/// `!player` is the other player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Clone, Debug, PartialEq, Hash)
)]
pub enum Player {
    /// Starts as Black.
    First,
    /// Starts as White.
    Second,
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A value for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByPlayer<T>([T; 2]);

impl<T> ByPlayer<T> {
    /// Calls `value` for each player, and stores the results.
    pub fn from_fn(value: impl FnMut(Player) -> T) -> Self {
        Self([Player::First, Player::Second].map(value))
    }
}

/// The first player's value, then the second's.
impl<T> From<[T; 2]> for ByPlayer<T> {
    fn from(values: [T; 2]) -> Self {
        Self(values)
    }
}

impl<T> From<ByPlayer<T>> for [T; 2] {
    fn from(values: ByPlayer<T>) -> Self {
        values.0
    }
}

impl<T> Index<Player> for ByPlayer<T> {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for ByPlayer<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}
