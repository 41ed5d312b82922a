//! Finds the cell under a pointer, and handles mouse clicks.

use bevy::{
    ecs::system::SystemParam,
    picking::{
        backend::PointerHits,
        pointer::{PointerAction, PointerId, PointerInput},
    },
    prelude::*,
    window::CursorLeft,
};

use super::{
    cursor::Cursors,
    listeners::{Listener, Listeners},
};
use crate::board::{
    BoardGeometry,
    camera::{Cameras, Portal},
};

/// The pointers that are over a blocking node of Bevy's UI, each with that node.
#[derive(Resource, Default)]
pub(super) struct OverUi(Vec<(PointerId, Entity)>);

/// Finds the UI nodes under the pointers without depending on Bevy's UI: nodes and windows are the
/// only pickable entities that have no `GlobalTransform`.
pub(super) fn find_ui(
    mut hits: MessageReader<PointerHits>,
    nodes: Query<Option<&Pickable>, (Without<GlobalTransform>, Without<Window>)>,
    mut over_ui: ResMut<OverUi>,
) {
    let blocks = |&entity: &Entity| {
        let pickable = nodes.get(entity);
        pickable.is_ok_and(|pickable| pickable.is_none_or(|pickable| pickable.should_block_lower))
    };
    let blocker = |hits: &PointerHits| {
        let node = hits.picks.iter().map(|&(entity, _)| entity).find(blocks)?;
        Some((hits.pointer, node))
    };
    over_ui.0 = hits.read().filter_map(blocker).collect();
}

#[derive(SystemParam)]
pub(super) struct CellPicker<'w, 's> {
    cameras: Cameras<'w, 's>,
    boards: Query<
        'w,
        's,
        (
            &'static GlobalTransform,
            &'static BoardGeometry,
            Option<&'static Portal>,
        ),
    >,
    over_ui: Res<'w, OverUi>,
}

impl CellPicker<'_, '_> {
    /// The pointer's position in the board's local space, once for each camera whose viewport
    /// contains the pointer.
    pub(super) fn places_under(
        &self,
        pointer: &PointerInput,
        listener: &Listener,
    ) -> Vec<(Vec2, &BoardGeometry)> {
        let Ok((placement, geometry, portal)) = self.boards.get(listener.board) else {
            return Vec::new();
        };
        let mut blockers = self
            .over_ui
            .0
            .iter()
            .filter(|(id, _)| *id == pointer.pointer_id);
        if let Some(Portal(opening)) = portal {
            let opening = opening
                .as_ref()
                .filter(|opening| blockers.all(|&(_, node)| node == opening.node));
            let place =
                opening.and_then(|opening| self.cameras.place_through(&pointer.location, opening));
            return Vec::from_iter(place.map(|place| (place, geometry)));
        }
        if listener.input.is_blocked_by_ui && blockers.next().is_some() {
            return Vec::new();
        }
        let to_board = placement.affine().inverse();
        let places = self
            .cameras
            .places_under(&pointer.location, listener.board, placement);
        places
            .map(|place| (to_board.transform_point3(place).truncate(), geometry))
            .collect()
    }

    pub(super) fn cell_under(&self, pointer: &PointerInput, listener: &Listener) -> Option<IVec2> {
        let mut places = self.places_under(pointer, listener).into_iter();
        places.find_map(|(place, geometry)| geometry.cell_at(place))
    }
}

/// Reads raw input, because picking's events have only one position per frame, and a fast player
/// can click in several places within a frame.
pub(super) fn follow_mouse(
    mut inputs: MessageReader<PointerInput>,
    (listeners, picker): (Listeners, CellPicker),
    mut cursors: Cursors,
) {
    for input in inputs.read().filter(|input| !input.pointer_id.is_touch()) {
        for listener in listeners.iter().filter(|listener| listener.input.mouse) {
            let cell = picker.cell_under(input, &listener);
            cursors.point(&listener, cell);
            if let (Some(cell), PointerAction::Press(button)) = (cell, input.action)
                && let Some(control) = listener.bindings.control(button)
            {
                cursors.press(listener.press(cell), control);
            }
        }
    }
}

pub(super) fn forget_pointer(
    mut departures: MessageReader<CursorLeft>,
    listeners: Listeners,
    mut cursors: Cursors,
) {
    let has_left = departures.read().count() > 0;
    for listener in listeners.iter() {
        if has_left || !listener.input.mouse && !listener.input.touch {
            cursors.forget_pointer(&listener);
        }
    }
}
