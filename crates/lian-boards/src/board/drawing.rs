//! Which parts of a board Lian draws.

use bevy::prelude::*;

/// A part of a board that Lian can draw, or leave to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub enum BoardPart {
    /// The tray and its walls, or the wood with its lines and coordinates.
    Board,
    /// The tiles or the stones. Their entities exist and are positioned even when not drawn.
    Pieces,
    /// Frames, hints, the cursor, the ghost stone, numbers, forbidden points and the winning five.
    Marks,
    /// The line between matched tiles.
    PathLine,
    /// Bursts, points, crosses, the combo counter, lifted tiles, ripples and celebrations.
    Effects,
    /// The timer bar of a tile board, and the space that the bar takes.
    TimerBar,
}

/// Which parts of a board Lian draws. Can be changed at any time. By default Lian draws every part.
///
/// ```
/// # use lian_boards as lian;
/// # use lian::board::{BoardDrawing, BoardPart};
/// let own_pieces = BoardDrawing::ALL.without(BoardPart::Pieces);
/// assert!(own_pieces.draws(BoardPart::Board) && !own_pieces.draws(BoardPart::Pieces));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct BoardDrawing {
    board: bool,
    pieces: bool,
    marks: bool,
    path_line: bool,
    effects: bool,
    timer_bar: bool,
}

impl BoardDrawing {
    /// Every part.
    pub const ALL: Self = Self::every_part(true);
    /// No part.
    pub const NONE: Self = Self::every_part(false);

    const fn every_part(is_drawn: bool) -> Self {
        Self {
            board: is_drawn,
            pieces: is_drawn,
            marks: is_drawn,
            path_line: is_drawn,
            effects: is_drawn,
            timer_bar: is_drawn,
        }
    }

    /// Also draws `part`.
    #[must_use]
    pub const fn with(mut self, part: BoardPart) -> Self {
        *self.switch(part) = true;
        self
    }

    /// Stops drawing `part`, so that the host can draw that part instead.
    #[must_use]
    pub const fn without(mut self, part: BoardPart) -> Self {
        *self.switch(part) = false;
        self
    }

    /// Whether Lian draws `part`.
    pub const fn draws(mut self, part: BoardPart) -> bool {
        *self.switch(part)
    }

    const fn switch(&mut self, part: BoardPart) -> &mut bool {
        match part {
            BoardPart::Board => &mut self.board,
            BoardPart::Pieces => &mut self.pieces,
            BoardPart::Marks => &mut self.marks,
            BoardPart::PathLine => &mut self.path_line,
            BoardPart::Effects => &mut self.effects,
            BoardPart::TimerBar => &mut self.timer_bar,
        }
    }
}

impl Default for BoardDrawing {
    fn default() -> Self {
        Self::ALL
    }
}
