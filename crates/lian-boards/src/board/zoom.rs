//! Which part of a large board is in view. It is always whole cells, so nothing has to be clipped.

use bevy::prelude::*;

use super::geometry::Shape;

/// Each step makes cells this much larger. Every size has to be drawn anew, so there are few.
pub(super) const STEP: f32 = 1.25;
/// Zooming in ends when this many columns or rows would fill the area.
const LEAST_CELLS_ACROSS: f32 = 8.0;

/// Lets the player zoom into a large tile board, and pan it. The tray then shows some of the cells, and the pieces of
/// the others are hidden. A Gomoku board ignores this.
///
/// | | Zoom | Pan |
/// |---|---|---|
/// | Mouse, touchpad | The wheel, a pinch | Drag with a button that has no binding, such as the middle one, or scroll with two fingers |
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

/// What the fingers on a board are doing to its view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(super) enum Drag {
    #[default]
    None,
    /// They may be about to move it, so leaving a cell is no tap.
    Possible,
    /// They are moving it, and choose no cell.
    Moving,
}

/// The cells that are shown.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct View {
    /// The top left one.
    pub(crate) first: IVec2,
    pub(crate) cells: IVec2,
    /// About how much larger they are than with all shown.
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
    /// Zooms in by `steps` of a quarter, or out if that is negative, as far as the board that was last shown allows. The
    /// column and row `around` stay where they are.
    pub fn zoom(&mut self, steps: f32, around: Vec2) {
        let before = self.steps.round();
        self.steps = (self.steps + steps).max(0.0).min(self.most_steps);
        self.centre = around + (self.centre - around) / STEP.powf(self.steps.round() - before);
    }

    /// Moves the view this many columns to the right and rows down.
    pub fn pan(&mut self, cells: Vec2) {
        self.centre += cells;
    }

    /// Pans no further than it takes to bring these two corners into `view`, or shows all if they do not fit.
    pub(crate) fn reveal(&mut self, [a, b]: [IVec2; 2], view: View) {
        let (lowest, highest) = (a.max(b) + 1 - view.cells, a.min(b));
        if lowest.cmple(highest).all() {
            let way = view.first.clamp(lowest, highest) - view.first;
            self.centre = view.middle() + way.as_vec2();
        } else {
            self.steps = 0.0;
        }
    }

    /// Keeps it within the board, and gives what it shows.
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
