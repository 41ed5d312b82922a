//! Fits a board's cells into its area, aligned to screen pixels, and converts between cells and
//! positions.

use bevy::prelude::*;
use lian_content::Theme;

use super::{
    BoardBindings, BoardCursor, BoardDrawing, BoardInput, BoardPieces, BoardSystems, BoardTime,
    camera::Cameras,
    zoom::{BoardZoom, View},
};

/// Keeps a tiny board from filling a large area with huge cells.
const MIN_CELLS_ACROSS: f32 = 7.0;
/// Keeps every image within the size that any graphics card supports.
pub(super) const MAX_PIXELS: f32 = 4096.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        fit_boards
            .after(BoardSystems::Measure)
            .before(BoardSystems::Mirror),
    );
}

/// The width and height, in world units, that a board fits itself into. The default is 640 by 640.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug)]
pub struct BoardArea(pub Vec2);

impl Default for BoardArea {
    fn default() -> Self {
        Self(Vec2::splat(640.0))
    }
}

/// The cells and margins that a board needs space for.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(
    BoardArea,
    BoardGeometry,
    BoardDrawing,
    BoardTime,
    Transform,
    Visibility
)]
#[require(BoardInput, BoardBindings, BoardCursor, BoardPieces)]
pub(crate) struct Shape {
    /// Columns and rows.
    pub(crate) cells: IVec2,
    /// A cell's height over its width.
    pub(crate) aspect: f32,
    /// The margin on each side, in cells.
    pub(crate) margin: f32,
    /// The extra space above the top margin, in cells.
    pub(crate) header: f32,
    /// For pixel art, a cell's size in the art's pixels.
    pub(crate) art_cell: Option<UVec2>,
    /// Whether the cells are drawn separately, so that a zoom can leave some out.
    pub(crate) can_zoom: bool,
    pub(crate) orientation: Orientation,
}

/// How a board is turned on the screen: the position of its top left cell, and the directions in
/// which its columns and rows count.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct Orientation {
    pub(crate) corner: IVec2,
    pub(crate) ways: [IVec2; 2],
}

impl Default for Orientation {
    fn default() -> Self {
        Self {
            corner: IVec2::ZERO,
            ways: IVec2::AXES,
        }
    }
}

impl Orientation {
    /// The column and row of `cell` on the screen, for a board of size `cells`.
    pub(super) fn coordinates<C: BoardCell>(self, cell: C, cells: IVec2) -> IVec2 {
        let own = cell.coordinates(cells);
        match C::TURNS_WITH_BOARD {
            true => self.corner + self.ways[0] * own.x + self.ways[1] * own.y,
            false => own,
        }
    }

    fn cell<C: BoardCell>(self, shown: IVec2, cells: IVec2) -> Option<C> {
        let own = self.ways.map(|way| way.dot(shown - self.corner)).into();
        C::from_coordinates(if C::TURNS_WITH_BOARD { own } else { shown }, cells)
    }
}

impl Shape {
    /// The space around the cells, in columns and rows.
    pub(super) fn surround(self) -> Vec2 {
        2.0 * self.margin + Vec2::Y * self.header
    }
}

/// A way to name a cell: a tile's `Pos`, a stone's `Point`, or an `IVec2` of column and row from
/// the top left.
pub trait BoardCell: Copy {
    /// Whether the cell moves on the screen when a diagram is turned. An `IVec2` does not.
    const TURNS_WITH_BOARD: bool = false;

    /// The cell's column and row from the top left, on a board with `cells` columns and rows.
    fn coordinates(self, cells: IVec2) -> IVec2;

    /// The cell at `coordinates`, on a board with `cells` columns and rows.
    fn from_coordinates(coordinates: IVec2, cells: IVec2) -> Option<Self>;
}

impl BoardCell for IVec2 {
    fn coordinates(self, _: IVec2) -> IVec2 {
        self
    }

    fn from_coordinates(coordinates: IVec2, _: IVec2) -> Option<Self> {
        Some(coordinates)
    }
}

/// Where a board's cells are. Every board has this component, which is up to date from the board's
/// first `BoardSystems::Mirror` on.
///
/// Positions and sizes are in the board's local space, like the transforms of its children.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug)]
pub struct BoardGeometry {
    pub(crate) cells: IVec2,
    pub(crate) view: View,
    pub(super) orientation: Orientation,
    /// A cell's size in pixels. Except for pixel art the size is even, so that the cell's centre
    /// falls on a pixel corner.
    pub(crate) cell_pixels: Vec2,
    /// The number of pixels in a world unit.
    pub(crate) density: f32,
    /// For pixel art, the number of screen pixels in one pixel of the art.
    pub(super) art_scale: Option<f32>,
    pub(crate) is_in_3d: bool,
    /// How many pixels the cells sit below the centre.
    drop: f32,
}

impl Default for BoardGeometry {
    fn default() -> Self {
        Self {
            cells: IVec2::ZERO,
            view: View::whole(IVec2::ZERO),
            orientation: default(),
            cell_pixels: Vec2::splat(2.0),
            density: 1.0,
            art_scale: None,
            is_in_3d: false,
            drop: 0.0,
        }
    }
}

impl BoardGeometry {
    /// The number of columns and rows.
    pub fn cells(&self) -> IVec2 {
        self.cells
    }

    /// The width and height of a cell, which is also the distance between neighbouring cells'
    /// centres.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_pixels / self.density
    }

    /// The centre of a cell. The cell may be outside the board, like the corners of some paths.
    pub fn position(&self, cell: impl BoardCell) -> Vec2 {
        self.locate(self.orientation.coordinates(cell, self.cells).as_vec2())
    }

    /// The cell at a position, if that cell is in view.
    pub fn cell_at<C: BoardCell>(&self, position: Vec2) -> Option<C> {
        let coordinates = (self.coordinates_at(position) + 0.5).floor();
        self.view
            .shows(coordinates)
            .then(|| self.cell(coordinates.as_ivec2()))?
    }

    /// Whether a cell is in view. Without a [`BoardZoom`], all of a board's cells are in view.
    pub fn shows(&self, cell: impl BoardCell) -> bool {
        self.view
            .shows(self.orientation.coordinates(cell, self.cells).as_vec2())
    }

    pub(crate) fn coordinates_at(&self, position: Vec2) -> Vec2 {
        let pixels = position * self.density;
        Vec2::new(pixels.x, -pixels.y - self.drop) / self.cell_pixels + self.middle()
    }

    /// The centre of a cell in the world, given the board's own `GlobalTransform`.
    pub fn world_position(&self, cell: impl BoardCell, board: &GlobalTransform) -> Vec3 {
        board.transform_point(self.position(cell).extend(0.0))
    }

    /// The cell under a position in the world, given the board's own `GlobalTransform`.
    pub fn cell_at_world<C: BoardCell>(
        &self,
        position: Vec3,
        board: &GlobalTransform,
    ) -> Option<C> {
        let to_board = board.affine().inverse();
        self.cell_at(to_board.transform_point3(position).truncate())
    }

    pub(super) fn cell<C: BoardCell>(&self, coordinates: IVec2) -> Option<C> {
        let is_inside = (coordinates.cmpge(IVec2::ZERO) & coordinates.cmplt(self.cells)).all();
        self.orientation
            .cell(coordinates, self.cells)
            .filter(|_| is_inside)
    }

    /// The cell coordinates of the middle of the cells in view.
    pub(crate) fn middle(&self) -> Vec2 {
        self.view.middle()
    }

    /// The position of cell coordinates, rounded to a pixel. Halves always round the same way,
    /// which keeps cells of an odd size evenly spaced.
    pub(crate) fn locate(&self, coordinates: Vec2) -> Vec2 {
        let pixels = ((coordinates - self.middle()) * self.cell_pixels + 0.5).floor();
        Vec2::new(pixels.x, -pixels.y - self.drop) / self.density
    }

    fn fit(mut shape: Shape, view: View, area: Vec2, density: f32) -> Self {
        shape.header /= view.zoom;
        let needed = view.cells.as_vec2() + shape.surround();
        let room = (area * density).min(Vec2::splat(MAX_PIXELS))
            / needed.max(Vec2::splat(MIN_CELLS_ACROSS));
        let even = |pixels: f32| ((pixels / 2.0).floor() * 2.0).max(2.0);
        let width = even(room.x.min(room.y / shape.aspect));
        let art_cell = shape.art_cell.map(|cell| cell.as_vec2());
        let cell_pixels = art_cell
            .map(|cell| cell * (room / cell).min_element().floor())
            .filter(|whole| whole.min_element() >= 1.0)
            .unwrap_or(Vec2::new(width, even(width * shape.aspect + 1.0)));
        Self {
            cells: shape.cells,
            view,
            orientation: shape.orientation,
            cell_pixels,
            density,
            art_scale: art_cell.map(|cell| cell_pixels.x / cell.x),
            is_in_3d: false,
            drop: (shape.header * cell_pixels.y / 2.0).round(),
        }
    }
}

fn fit_boards(
    mut boards: Query<(
        Entity,
        &Shape,
        &BoardArea,
        Option<&mut BoardZoom>,
        &mut BoardGeometry,
    )>,
    cameras: Cameras,
    theme: Res<Theme>,
) {
    for (board, &shape, area, zoom, mut geometry) in &mut boards {
        let view = match zoom.filter(|_| shape.can_zoom) {
            Some(mut zoom) => zoom.bypass_change_detection().settle(shape, area.0),
            None => View::whole(shape.cells),
        };
        let is_in_3d = cameras.is_in_3d(board);
        // In 3D there is no pixel grid to align to, so use the highest density.
        let density = if is_in_3d {
            Some(MAX_PIXELS / area.0.max_element()).filter(|density| density.is_normal())
        } else {
            cameras.density(board)
        };
        geometry.set_if_neq(BoardGeometry {
            is_in_3d,
            ..BoardGeometry::fit(shape, view, area.0, density.unwrap_or(1.0))
        });
        // Everything that is redrawn for a new size must also be redrawn for a new theme.
        if theme.is_changed() {
            geometry.set_changed();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_fit_the_area_on_whole_pixels_and_are_found_again() {
        let shape = Shape {
            cells: IVec2::new(9, 8),
            aspect: 1.15,
            margin: 0.5,
            header: 0.6,
            art_cell: None,
            can_zoom: false,
            orientation: default(),
        };
        let area = Vec2::new(523.0, 571.0);
        for density in [1.0, 1.25, 1.5, 2.0] {
            let geometry = BoardGeometry::fit(shape, View::whole(shape.cells), area, density);
            for cell in [IVec2::ZERO, IVec2::new(4, 3), IVec2::new(8, 7)] {
                let centre = geometry.locate(cell.as_vec2());
                assert!(
                    (centre.abs() + geometry.cell_pixels / density)
                        .cmple(area / 2.0 + 4.0)
                        .all()
                );
                assert!((centre * density).abs_diff_eq((centre * density).round(), 1e-3));
                for corner in [-0.49, 0.49] {
                    assert_eq!(
                        geometry.cell_at(centre + geometry.cell_pixels / density * corner),
                        Some(cell)
                    );
                }
            }
            assert_eq!(
                geometry.cell_at::<IVec2>(geometry.locate(Vec2::new(-0.6, 0.0))),
                None
            );
        }
    }

    #[test]
    fn pixel_art_gets_a_whole_multiple_of_its_cell_with_no_gaps() {
        let shape = Shape {
            cells: IVec2::new(8, 6),
            aspect: 1.0,
            margin: 0.5,
            header: 0.0,
            art_cell: Some(UVec2::new(15, 17)),
            can_zoom: false,
            orientation: default(),
        };
        let geometry = BoardGeometry::fit(shape, View::whole(shape.cells), Vec2::splat(500.0), 1.0);
        assert_eq!(geometry.cell_size(), Vec2::new(45.0, 51.0));
        for column in 0..7 {
            let [left, right] = [0, 1].map(|step| geometry.position(IVec2::new(column + step, 0)));
            assert_eq!(right.x - left.x, 45.0);
        }
    }
}
