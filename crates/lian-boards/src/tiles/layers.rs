//! The stacking order of the parts of a tile board.

use crate::board::{BoardPart::*, draw::Layer};

pub(super) const TRAY: Layer = Layer(0, Board);
pub(super) const SCROLL_BARS: Layer = Layer(1, Board);
pub(super) const GAUGE: Layer = Layer(1, TimerBar);
pub(super) const TIME_LEFT: Layer = Layer(2, TimerBar);
pub(super) const FROST: Layer = Layer(3, TimerBar);
pub(super) const HIDDEN_PICTURE: Layer = Layer(2, Board);
pub(super) const WALLS: Layer = Layer(3, Board);
pub(super) const TILES: Layer = Layer(4, Pieces);
pub(super) const MATCHED_TILES: Layer = Layer(5, Pieces);
pub(super) const PATH_GLOW: Layer = Layer(5, PathLine);
pub(super) const PATH: Layer = Layer(6, PathLine);
pub(super) const FRAMES: Layer = Layer(7, Marks);
pub(super) const CURSOR: Layer = Layer(8, Marks);
pub(super) const HAMMER: Layer = Layer(9, Marks);
pub(super) const COMBO: Layer = Layer(7, Effects);
pub(super) const COMBO_GAUGE: Layer = Layer(9, Effects);
pub(super) const HOST_GUIDES: Layer = Layer(6, Marks);
pub(super) const HOST_MARKS: Layer = Layer(10, Marks);
pub(super) const HOST_LABELS: Layer = Layer(11, Marks);
