//! Fits a board's cells into its area, on whole pixels of the screen.

use bevy::{camera::visibility::RenderLayers, ecs::system::SystemParam, prelude::*};

use super::{BoardArea, BoardInput, BoardSystems, Measure};
use crate::content::Theme;

/// Keeps a tiny board from filling a large area with huge cells.
const MIN_CELLS_ACROSS: f32 = 7.0;
/// Keeps every image within what any graphics card takes.
const MAX_PIXELS: f32 = 4096.0;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(Update, Measure.after(BoardSystems::Referee))
        .add_systems(
            Update,
            fit_lattices.after(Measure).before(BoardSystems::Mirror),
        );
}

/// What a board needs room for.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(BoardArea, BoardInput, Lattice, Transform, Visibility)]
pub(crate) struct Shape {
    /// Columns and rows.
    pub(crate) cells: IVec2,
    /// A cell's height over its width.
    pub(crate) aspect: f32,
    /// The cells' worth of room on each side, and below.
    pub(crate) margin: f32,
    /// The further room above.
    pub(crate) header: f32,
}

/// Where a board's cells are. Cell coordinates count columns and rows from the top left.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub(crate) cells: IVec2,
    /// A cell's size in pixels. It is even, so that its centre is a corner of pixels and its art stays sharp.
    pub(crate) cell_pixels: Vec2,
    /// The pixels in a world unit.
    pub(crate) density: f32,
    /// How many pixels the cells sit below the centre.
    drop: f32,
}

impl Default for Lattice {
    fn default() -> Self {
        Self {
            cells: IVec2::ZERO,
            cell_pixels: Vec2::splat(2.0),
            density: 1.0,
            drop: 0.0,
        }
    }
}

impl Lattice {
    fn fit(shape: Shape, area: Vec2, density: f32) -> Self {
        let needed = shape.cells.as_vec2() + 2.0 * shape.margin + Vec2::Y * shape.header;
        let room = (area * density).min(Vec2::splat(MAX_PIXELS))
            / needed.max(Vec2::splat(MIN_CELLS_ACROSS));
        let even = |pixels: f32| ((pixels / 2.0).floor() * 2.0).max(2.0);
        let width = even(room.x.min(room.y / shape.aspect));
        let cell_pixels = Vec2::new(width, even(width * shape.aspect + 1.0));
        Self {
            cells: shape.cells,
            cell_pixels,
            density,
            drop: (shape.header * cell_pixels.y / 2.0).round(),
        }
    }

    /// The cell coordinates of the middle of the cells.
    pub(crate) fn middle(&self) -> Vec2 {
        (self.cells.as_vec2() - 1.0) / 2.0
    }

    /// Where cell coordinates are in the board's own space, to the nearest pixel.
    pub(crate) fn locate(&self, cell: Vec2) -> Vec2 {
        let pixels = ((cell - self.middle()) * self.cell_pixels).round();
        Vec2::new(pixels.x, -pixels.y - self.drop) / self.density
    }

    /// The cell that covers a place in the board's own space.
    pub(super) fn cell_at(&self, place: Vec2) -> Option<IVec2> {
        let pixels = Vec2::new(place.x * self.density, -place.y * self.density - self.drop);
        let cell = (pixels / self.cell_pixels + self.middle() + 0.5)
            .floor()
            .as_ivec2();
        (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.cells))
            .all()
            .then_some(cell)
    }
}

/// The cameras that may show boards.
#[derive(SystemParam)]
pub(super) struct Cameras<'w, 's> {
    all: Query<'w, 's, (Entity, &'static Camera, Option<&'static RenderLayers>), With<Camera2d>>,
}

impl Cameras<'_, '_> {
    pub(super) fn showing(
        &self,
        layers: Option<&RenderLayers>,
    ) -> impl Iterator<Item = (Entity, &Camera)> {
        let layers = layers.cloned().unwrap_or_default();
        let shows =
            move |theirs: Option<&RenderLayers>| theirs.unwrap_or_default().intersects(&layers);
        self.all
            .iter()
            .filter(move |&(_, camera, theirs)| camera.is_active && shows(theirs))
            .map(|(id, camera, _)| (id, camera))
    }
}

fn fit_lattices(
    mut boards: Query<(&Shape, &BoardArea, Option<&RenderLayers>, &mut Lattice)>,
    cameras: Cameras,
    theme: Res<Theme>,
) {
    for (&shape, area, layers, mut lattice) in &mut boards {
        let density = cameras
            .showing(layers)
            .find_map(|(_, camera)| density(camera))
            .unwrap_or(1.0);
        lattice.set_if_neq(Lattice::fit(shape, area.0, density));
        // Whatever is drawn anew for another size is drawn anew for other colours too.
        if theme.is_changed() {
            lattice.set_changed();
        }
    }
}

fn density(camera: &Camera) -> Option<f32> {
    let exact = camera.physical_viewport_size()?.x as f32 * camera.clip_from_view().x_axis.x / 2.0;
    // Rounding errors vary with the window's width, and would have everything redrawn.
    Some((exact * 4096.0).round() / 4096.0).filter(|density| density.is_normal() && *density > 0.0)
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
        };
        let area = Vec2::new(523.0, 571.0);
        for density in [1.0, 1.25, 1.5, 2.0] {
            let lattice = Lattice::fit(shape, area, density);
            for cell in [IVec2::ZERO, IVec2::new(4, 3), IVec2::new(8, 7)] {
                let centre = lattice.locate(cell.as_vec2());
                assert!(
                    (centre.abs() + lattice.cell_pixels / density)
                        .cmple(area / 2.0 + 4.0)
                        .all()
                );
                assert!((centre * density).abs_diff_eq((centre * density).round(), 1e-3));
                for corner in [-0.49, 0.49] {
                    assert_eq!(
                        lattice.cell_at(centre + lattice.cell_pixels / density * corner),
                        Some(cell)
                    );
                }
            }
            assert_eq!(lattice.cell_at(lattice.locate(Vec2::new(-0.6, 0.0))), None);
        }
    }
}
