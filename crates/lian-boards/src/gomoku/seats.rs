//! Turns presses on the board into requests, for the seats that are played on this computer.

use std::collections::VecDeque;

use bevy::prelude::*;
use lian_gomoku::{Action, ByPlayer, Player};
use lian_runtime::Wake;
use serde::Serialize;

use super::{
    GomokuAction, GomokuBoard, GomokuDiagram, GomokuEvent, GomokuReport, GomokuRequest,
    MarkedOffers, WithGomoku, offers::offers_due,
};
use crate::board::{
    BoardBindings, BoardControl, BoardInput, BoardSystems, CellPressed, Origin,
    input::{ReadDevices, TakePresses, Turn},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        use_devices_of_acting_seat
            .in_set(BoardSystems::Input)
            .before(ReadDevices)
            .run_if(any_with_component::<SeatInputs>),
        request_moves.in_set(TakePresses),
    );
    app.add_observer(restore_board_devices)
        .add_systems(Update, systems.in_set(WithGomoku));
}

/// Put this on a board to let its devices play for one seat only. Without this component, the
/// devices play for both seats.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize)]
#[reflect(opaque, Component, Clone, Debug, Serialize)]
pub struct LocalSeat(pub Player);

/// Marks a board with a computer in each seat, so that its devices play for neither.
#[derive(Component)]
pub(crate) struct NoLocalSeat;

/// Put this on a board to give each seat its own devices. The board takes input only from the
/// devices of the seat whose turn it is.
///
/// The board's own `BoardInput` then no longer chooses devices, but `BoardInput::NONE` still
/// switches them all off.
///
/// ```
/// # use lian_boards as lian;
/// # use lian::{board::BoardBindings, gomoku::{SeatInputs, rules::Player}, prelude::*};
/// let keys = BoardInput::NONE.with_keyboard(true);
/// let two_at_one_keyboard =
///     SeatInputs::new(keys, keys).with_bindings(Player::First, BoardBindings::wasd());
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug)]
pub struct SeatInputs([Devices; 2]);

#[derive(Clone, Debug, PartialEq, Eq, Reflect)]
struct Devices {
    input: BoardInput,
    bindings: Option<BoardBindings>,
}

impl SeatInputs {
    /// The devices of the first player and of the second.
    pub fn new(first: BoardInput, second: BoardInput) -> Self {
        Self([first, second].map(|input| Devices {
            input,
            bindings: None,
        }))
    }

    /// Gives `seat` its own bindings in place of the board's.
    #[must_use]
    pub fn with_bindings(self, seat: Player, bindings: BoardBindings) -> Self {
        let mut seats = ByPlayer::from(self.0);
        seats[seat].bindings = Some(bindings);
        Self(seats.into())
    }
}

fn use_devices_of_acting_seat(
    boards: Query<(Entity, &GomokuBoard, &SeatInputs)>,
    mut commands: Commands,
) {
    for (entity, board, seats) in &boards {
        let (seats, actor) = (ByPlayer::from(seats.0.each_ref()), board.game.actor());
        commands.entity(entity).try_insert(Turn {
            input: seats[actor].input,
            bindings: seats[actor].bindings.clone(),
            waiting: seats[!actor].input,
        });
    }
}

fn restore_board_devices(removed: On<Remove, SeatInputs>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<Turn>();
}

/// Handles one press per frame, because the seat and the meaning of a press depend on the previous
/// press.
fn request_moves(
    mut presses: MessageReader<CellPressed>,
    mut waiting: Local<VecDeque<(CellPressed, Option<Player>)>>,
    boards: Query<
        (
            &GomokuBoard,
            Option<&LocalSeat>,
            Has<SeatInputs>,
            &GomokuDiagram,
        ),
        Without<NoLocalSeat>,
    >,
    mut marked: Query<&mut MarkedOffers>,
    mut requests: MessageWriter<GomokuRequest>,
    mut reports: MessageWriter<GomokuReport>,
    mut wake: ResMut<Wake>,
) {
    waiting.extend(
        presses
            .read()
            .filter(|press| press.control == BoardControl::Choose)
            .filter_map(|&press| {
                let (board, local, has_own_devices, _) = boards.get(press.board).ok()?;
                let heard = has_own_devices.then(|| board.game.actor());
                Some((press, local.map(|seat| seat.0).or(heard)))
            }),
    );
    let Some((press, seat)) = waiting.pop_front() else {
        return;
    };
    wake.now();
    let Ok((GomokuBoard { game, .. }, .., diagram)) = boards.get(press.board) else {
        return;
    };
    let Some(point) = diagram.point(press.coordinates) else {
        return;
    };

    let seat = seat.unwrap_or(game.actor());
    if let Ok(mut marked) = marked.get_mut(press.board)
        && offers_due(game) > 0
        && seat == game.actor()
    {
        let refusal = marked.toggle(game, point).err();
        reports.write_batch(refusal.map(|why| GomokuReport {
            origin: Origin::Device,
            ..GomokuReport::new(press.board, GomokuEvent::Refused(seat, why))
        }));
        return;
    }
    let points_at_last_stone = game
        .moves()
        .last()
        .is_some_and(|last| last.point == Some(point));
    let action = if points_at_last_stone && game.may_claim() {
        Action::Claim
    } else {
        game.action_at(point)
    };
    requests.write(
        GomokuRequest::new(press.board, seat, GomokuAction::Act(action))
            .with_origin(Origin::Device),
    );
}
