//! Which part of a large board is in view. The view always holds whole cells, so nothing has to be
//! clipped.

use bevy::prelude::*;

use super::geometry::Shape;

/// The factor by which each zoom step enlarges the cells. Steps are coarse, because the art has to
/// be rendered again for every size.
pub(super) const STEP: f32 = 1.25;
/// Zooming in ends when this many columns or rows would fill the area.
const LEAST_CELLS_ACROSS: f32 = 8.0;

/// Lets the player zoom and pan a large tile board. The tray then shows only some of the cells, and
/// the pieces in the other cells are hidden. A Gomoku board ignores this component.
///
/// | | Zoom | Pan |
/// |---|---|---|
/// | Mouse | The wheel | Drag with a button that has no binding, such as the middle button |
/// | Touchpad | Pinch | Scroll with two fingers |
/// | Touch | Pinch | Drag |
/// | Keys, gamepad | [`ZoomIn` and `ZoomOut`](super::BoardControl) | The view follows the cursor |
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct BoardZoom {
    steps: f32,
    most_steps: f32,
    centre: Vec2,
    pub(super) drag: Drag,
}

/// Whether the fingers on a board are dragging the view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(super) enum Drag {
    #[default]
    None,
    /// A drag may be starting, so sliding off a cell does not count as a tap.
    Possible,
    /// The fingers are moving the view, and do not choose a cell.
    Moving,
}

/// The cells that are shown.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct View {
    /// The top left cell in view.
    pub(crate) first: IVec2,
    pub(crate) cells: IVec2,
    /// Roughly how many times larger the cells are than when the whole board is shown.
    pub(crate) zoom: f32,
}

impl View {
    pub(super) fn whole(cells: IVec2) -> Self {
        Self {
            first: IVec2::ZERO,
            cells,
            zoom: 1.0,
        }
    }

    pub(super) fn middle(self) -> Vec2 {
        self.first.as_vec2() + (self.cells.as_vec2() - 1.0) / 2.0
    }

    /// Whether these cell coordinates are in view, or less than a cell outside, on the rim.
    pub(super) fn shows(self, at: Vec2) -> bool {
        (at.cmpgt(self.first.as_vec2() - 1.0) & at.cmplt((self.first + self.cells).as_vec2())).all()
    }
}

impl BoardZoom {
    /// Zooms in by `steps` of 25% each, or out if `steps` is negative, within the limits of the
    /// board as it was last shown. The column and row `around` stay at the same place on the
    /// screen.
    pub fn zoom(&mut self, steps: f32, around: Vec2) {
        let before = self.steps.round();
        self.steps = (self.steps + steps).max(0.0).min(self.most_steps);
        self.centre = around + (self.centre - around) / STEP.powf(self.steps.round() - before);
    }

    /// Moves the view this many columns to the right and rows down.
    pub fn pan(&mut self, cells: Vec2) {
        self.centre += cells;
    }

    /// Pans just far enough to bring two corner cells into `view`, or shows the whole board if they
    /// do not both fit.
    pub(crate) fn reveal(&mut self, [a, b]: [IVec2; 2], view: View) {
        let (lowest, highest) = (a.max(b) + 1 - view.cells, a.min(b));
        if lowest.cmple(highest).all() {
            let way = view.first.clamp(lowest, highest) - view.first;
            self.centre = view.middle() + way.as_vec2();
        } else {
            self.steps = 0.0;
        }
    }

    /// Clamps the zoom and the centre to the board, and returns the cells in view.
    pub(super) fn settle(&mut self, shape: Shape, area: Vec2) -> View {
        let (all, area) = (shape.cells.as_vec2(), area / Vec2::new(1.0, shape.aspect));
        let room = area * ((all + shape.surround()) / area).max_element();
        if !room.is_finite() {
            return View::whole(shape.cells);
        }
        let most = (room.min_element() / LEAST_CELLS_ACROSS).log(STEP).floor();
        self.most_steps = most.max(0.0);
        self.steps = self.steps.min(self.most_steps);
        let zoom = STEP.powf(self.steps.round());
        let header = shape.header / zoom;
        let cells = (room / zoom - Shape { header, ..shape }.surround())
            .round()
            .max(Vec2::ONE)
            .min(all);
        let reach = (cells - 1.0) / 2.0;
        self.centre = self.centre.max(reach).min(all - 1.0 - reach);
        View {
            first: (self.centre - reach).round().as_ivec2(),
            cells: cells.as_ivec2(),
            zoom,
        }
    }
}
