//! Which devices each board currently takes input from.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{BoardBindings, BoardInput, Hand, Partner};
use crate::board::{BoardTime, camera::Portal};

/// For a board whose seats have separate devices: the devices of the seat whose turn it is, and of
/// the waiting seat.
#[derive(Component)]
pub(crate) struct Turn {
    pub(crate) input: BoardInput,
    pub(crate) bindings: Option<BoardBindings>,
    pub(crate) waiting: BoardInput,
}

pub(super) struct Listener<'a> {
    pub(super) board: Entity,
    pub(super) hand: Hand,
    pub(super) input: BoardInput,
    pub(super) bindings: &'a BoardBindings,
}

#[derive(SystemParam)]
pub(super) struct Listeners<'w, 's> {
    boards: Query<
        'w,
        's,
        (
            Entity,
            &'static BoardInput,
            &'static BoardBindings,
            &'static BoardTime,
            Option<&'static Turn>,
            Option<&'static Partner>,
        ),
    >,
    visibilities: Query<'w, 's, (&'static Visibility, Option<&'static ChildOf>)>,
    portals: Query<'w, 's, &'static Portal>,
    time: Res<'w, Time<Virtual>>,
}

impl Listeners<'_, '_> {
    /// Everyone who plays on a board, with their devices. A board that is hidden, or paused by the
    /// host's virtual time, has no devices.
    pub(super) fn iter(&self) -> impl Iterator<Item = Listener<'_>> {
        self.boards
            .iter()
            .flat_map(|(board, &own, bindings, time, turn, partner)| {
                let is_deaf = time.is_paused(&self.time)
                    || self.is_hidden(board)
                    || matches!(self.portals.get(board), Ok(Portal(None)));
                let listener = |hand, mut input: BoardInput, bindings| {
                    input.is_blocked_by_ui |= own.is_blocked_by_ui;
                    let input = if is_deaf { BoardInput::NONE } else { input };
                    Listener {
                        board,
                        hand,
                        input,
                        bindings,
                    }
                };
                let first = listener(
                    Hand::First,
                    turn.filter(|_| own.has_a_device())
                        .map_or(own, |turn| turn.input),
                    turn.and_then(|turn| turn.bindings.as_ref())
                        .unwrap_or(bindings),
                );
                let second = partner.map(|it| listener(Hand::Partner, it.input, &it.bindings));
                [first].into_iter().chain(second)
            })
    }

    pub(super) fn of_gamepad(&self, gamepad: Entity) -> impl Iterator<Item = Listener<'_>> {
        let mut inputs = self.boards.iter().flat_map(|(_, &own, .., turn, partner)| {
            let second = partner.map_or(own, |partner| partner.input);
            turn.map_or([own, second], |turn| [turn.input, turn.waiting])
        });
        let is_spare = !inputs.any(|input| input.gamepads.is_some_and(|own| own.contains(gamepad)));
        self.iter()
            .filter(move |Listener { input, .. }| match input.gamepads {
                Some(own) => own.contains(gamepad),
                None => input.keyboard && is_spare,
            })
    }

    /// Checks the entity and its ancestors. `InheritedVisibility` would be simpler, but is not
    /// updated in a program that renders nothing.
    fn is_hidden(&self, entity: Entity) -> bool {
        match self.visibilities.get(entity) {
            Ok((Visibility::Inherited, Some(parent))) => self.is_hidden(parent.0),
            own => matches!(own, Ok((Visibility::Hidden, _))),
        }
    }
}
