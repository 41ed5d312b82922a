//! Why a move or an item is refused.

/// Why the game did not do what was asked. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The level has ended.
    #[error("the game is over")]
    Over,
    /// The cells are not two tiles.
    #[error("a move takes two tiles")]
    NotTwoTiles,
    /// The tiles are not equal.
    #[error("the tiles have different faces")]
    DifferentFaces,
    /// No line joins the tiles.
    #[error("no line of at most two turns joins the tiles")]
    NoPath,
    /// Every hint has been used.
    #[error("no hints are left")]
    NoHints,
    /// Every shuffle has been used.
    #[error("no shuffles are left")]
    NoShuffles,
    /// Walls keep the remaining tiles apart, whatever their faces.
    #[error("no shuffle can make this board clearable")]
    Unclearable,
    /// A tile is under ice.
    #[error("the tile is frozen until one beside it is matched")]
    Frozen,
    /// A tile is locked.
    #[error("the tile is locked until every key is matched")]
    Locked,
    /// No clock item is left.
    #[error("no clocks are left")]
    NoClocks,
    /// No hammer is left.
    #[error("no hammers are left")]
    NoHammers,
    /// A hammer was aimed at an empty cell.
    #[error("there is nothing there to hit")]
    NothingThere,
}
