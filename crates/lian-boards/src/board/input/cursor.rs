//! A board's cursor, and presses on cells.

use bevy::{
    ecs::{
        reflect::{ReflectEvent, ReflectMessage},
        system::SystemParam,
    },
    prelude::*,
};

use super::{BoardControl, Hand, PartnerCursor, listeners::Listener};
use crate::board::{BoardCell, BoardGeometry, BoardZoom};

/// The cell that the player is pointing at, as a column and row from the top left. Every board has
/// this component.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub enum BoardCursor {
    /// The cursor is not on any cell.
    #[default]
    Away,
    /// The mouse or a finger is on this cell.
    Pointer(IVec2),
    /// The keyboard or a gamepad has moved the cursor to this cell.
    Keyboard(IVec2),
}

impl BoardCursor {
    /// The cell, as a tile's `Pos` or a stone's `Point`.
    pub fn cell<C: BoardCell>(self, geometry: &BoardGeometry) -> Option<C> {
        geometry.cell(self.coordinates()?)
    }

    pub(crate) fn coordinates(self) -> Option<IVec2> {
        match self {
            Self::Away => None,
            Self::Pointer(cell) | Self::Keyboard(cell) => Some(cell),
        }
    }
}

/// A device has pressed a cell. Read this as a message, or observe it on the board's entity.
///
/// A board with a game turns the press into a request. On a diagram, the host decides what a press
/// does. Write this message to press a cell as a device would.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Message, Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellPressed {
    /// The board's entity.
    #[event_target]
    pub board: Entity,
    /// The column and row from the top left.
    pub coordinates: IVec2,
    /// [`Choose`](BoardControl::Choose) or [`Inspect`](BoardControl::Inspect).
    pub control: BoardControl,
    /// Who has pressed the cell.
    pub hand: Hand,
}

impl CellPressed {
    /// A press that chooses the cell with these coordinates.
    pub fn new(board: Entity, coordinates: IVec2) -> Self {
        Self {
            board,
            coordinates,
            control: BoardControl::Choose,
            hand: Hand::First,
        }
    }

    /// The cell, as a tile's `Pos` or a stone's `Point`.
    pub fn cell<C: BoardCell>(self, geometry: &BoardGeometry) -> Option<C> {
        geometry.cell(self.coordinates)
    }
}

/// Lets input systems move the boards' cursors, zoom, and press cells.
#[derive(SystemParam)]
pub(super) struct Cursors<'w, 's> {
    boards: Query<
        'w,
        's,
        (
            &'static mut BoardCursor,
            Option<&'static mut PartnerCursor>,
            &'static BoardGeometry,
        ),
    >,
    pub(super) zooms: Query<'w, 's, &'static mut BoardZoom>,
    presses: MessageWriter<'w, CellPressed>,
}

impl Listener<'_> {
    /// This person's press of a cell.
    pub(super) fn press(&self, cell: IVec2) -> CellPressed {
        CellPressed {
            hand: self.hand,
            ..CellPressed::new(self.board, cell)
        }
    }

    fn cursor<'a>(
        &self,
        own: Mut<'a, BoardCursor>,
        partner: Option<Mut<'a, PartnerCursor>>,
    ) -> Mut<'a, BoardCursor> {
        match partner.filter(|_| self.hand == Hand::Partner) {
            Some(partner) => partner.map_unchanged(|partner| &mut partner.0),
            None => own,
        }
    }
}

impl Cursors<'_, '_> {
    pub(super) fn point(&mut self, listener: &Listener, cell: Option<IVec2>) {
        if let Ok((own, partner, _)) = self.boards.get_mut(listener.board) {
            let pointing = cell.map_or(BoardCursor::Away, BoardCursor::Pointer);
            listener.cursor(own, partner).set_if_neq(pointing);
        }
    }

    /// Takes the cursor off the board, if a pointer has put it there.
    pub(super) fn forget_pointer(&mut self, listener: &Listener) {
        if let Ok((own, partner, _)) = self.boards.get_mut(listener.board)
            && let mut cursor = listener.cursor(own, partner)
            && matches!(*cursor, BoardCursor::Pointer(_))
        {
            *cursor = BoardCursor::Away;
        }
    }

    /// Chooses or inspects a cell.
    pub(super) fn press(&mut self, press: CellPressed, control: BoardControl) {
        if matches!(control, BoardControl::Choose | BoardControl::Inspect) {
            self.presses.write(CellPressed { control, ..press });
        }
    }

    /// Applies the control of a key or a gamepad button. `Choose` and `Inspect` do not repeat while
    /// held.
    pub(super) fn steer(&mut self, listener: &Listener, control: BoardControl, is_repeat: bool) {
        let Ok((own, partner, geometry)) = self.boards.get_mut(listener.board) else {
            return;
        };
        let mut cursor = listener.cursor(own, partner);
        let mut zoom = self.zooms.get_mut(listener.board).ok();
        let step = match control {
            BoardControl::ZoomIn | BoardControl::ZoomOut => {
                let around = cursor
                    .coordinates()
                    .map_or(geometry.middle(), |cell| cell.as_vec2());
                if let Some((mut zoom, steps)) = zoom.zip(control.zoom_steps()) {
                    zoom.zoom(steps, around);
                }
                return;
            }
            BoardControl::Left => IVec2::NEG_X,
            BoardControl::Right => IVec2::X,
            BoardControl::Up => IVec2::NEG_Y,
            BoardControl::Down => IVec2::Y,
            BoardControl::Choose | BoardControl::Inspect if is_repeat => return,
            BoardControl::Choose | BoardControl::Inspect => IVec2::ZERO,
        };
        let reached = cursor
            .coordinates()
            .filter(|&from| zoom.is_none() || geometry.shows(from))
            .map(|from| (from + step).rem_euclid(geometry.cells.max(IVec2::ONE)));
        // The first key only shows the cursor, or brings the cursor back into view, so that the
        // player never presses a cell without seeing which.
        if control != BoardControl::Inspect {
            *cursor = BoardCursor::Keyboard(reached.unwrap_or(geometry.middle().as_ivec2()));
        }
        if let Some(cell) = reached {
            if let Some(zoom) = &mut zoom {
                zoom.reveal([cell; 2], geometry.view);
            }
            self.press(listener.press(cell), control);
        }
    }
}
