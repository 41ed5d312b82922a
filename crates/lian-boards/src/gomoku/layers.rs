//! The stacking order of the parts of a Gomoku board.

use crate::board::{BoardPart::*, draw::Layer};

pub(super) const WOOD: Layer = Layer(0, Board);
/// The coordinates, and the grid lines when the host supplies the board's picture.
pub(super) const GRID: Layer = Layer(1, Board);
pub(super) const ZONE: Layer = Layer(2, Marks);
pub(super) const HALOS: Layer = Layer(3, Effects);
pub(super) const STONES: Layer = Layer(4, Pieces);
pub(super) const GHOST: Layer = Layer(5, Marks);
pub(super) const BANDS: Layer = Layer(6, Marks);
/// The backgrounds behind the text of marks.
pub(super) const MARK_BACKGROUNDS: Layer = Layer(7, Marks);
pub(super) const LABELS: Layer = Layer(9, Marks);
pub(super) const CURSOR: Layer = Layer(10, Marks);
