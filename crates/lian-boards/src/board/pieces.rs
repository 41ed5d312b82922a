//! Looks up the entity of the piece in a cell.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{BoardCell, geometry::Orientation};

/// The entity of the tile or the stone in each cell. Every board has this component.
///
/// The component is up to date in the observers of a report, and after
/// [`Referee`](super::BoardSystems::Referee). A piece that is new in this frame gets its components
/// in [`Mirror`](super::BoardSystems::Mirror).
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct BoardPieces {
    cells: IVec2,
    orientation: Orientation,
    by_coordinates: HashMap<IVec2, Entity>,
}

impl BoardPieces {
    /// The piece in a cell.
    pub fn get(&self, cell: impl BoardCell) -> Option<Entity> {
        let coordinates = self.orientation.coordinates(cell, self.cells);
        self.by_coordinates.get(&coordinates).copied()
    }

    #[cfg(any(feature = "tiles", feature = "gomoku"))]
    pub(crate) fn new(
        (cells, orientation): (IVec2, Orientation),
        pieces: impl Iterator<Item = (impl BoardCell, Entity)>,
    ) -> Self {
        let pieces = pieces.map(|(cell, piece)| (orientation.coordinates(cell, cells), piece));
        Self {
            cells,
            orientation,
            by_coordinates: pieces.collect(),
        }
    }
}
