//! A second person on one board.

use bevy::prelude::*;

use super::{BoardBindings, BoardCursor, BoardInput};

/// Put this on a tile board to let a second person play on it at the same time, with their own
/// devices, cursor and selection. Take those devices out of the board's own [`BoardInput`].
///
/// ```
/// # use lian_boards as lian;
/// # use lian::board::{BoardBindings, BoardInput, Partner};
/// let first = BoardInput::NONE.with_pointer(true);
/// let second = Partner::new(BoardInput::NONE.with_keyboard(true), BoardBindings::default());
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug)]
#[require(PartnerCursor)]
#[non_exhaustive]
pub struct Partner {
    /// The partner's devices.
    pub input: BoardInput,
    /// What their keys and buttons do.
    pub bindings: BoardBindings,
}

impl Partner {
    /// A partner who plays with these devices.
    pub fn new(input: BoardInput, bindings: BoardBindings) -> Self {
        Self { input, bindings }
    }
}

/// The cell that a board's [`Partner`] is pointing at.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct PartnerCursor(pub BoardCursor);

/// Which of the people on a board has done something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum Hand {
    /// The board's own player.
    #[default]
    First,
    /// The board's [`Partner`].
    Partner,
}

impl Hand {
    /// Both hands.
    pub const BOTH: [Self; 2] = [Self::First, Self::Partner];
}
