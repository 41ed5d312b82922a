//! Watches the board of each computer player, and sends the computer's decisions as requests.

use bevy::{ecs::message::MessageCursor, prelude::*};
use lian_gomoku::{Action, Player};

use super::{ComputerFailure, ComputerPlayer, EngineThreads, thinker::Thinker};
use crate::{
    board::{
        BoardSystems, BoardTime, HostReferee, IgnoreReason, Origin, Wake, input::TakePresses,
        referee::Stamp, reports::Judge, requirement::IsAdded,
    },
    gomoku::{
        GomokuAction, GomokuBoard, GomokuEvent, GomokuPlugin, GomokuReport, GomokuRequest,
        LocalSeat, NoLocalSeat,
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_needed = any_with_component::<Seated>.or_else(any_with_component::<LentSeat>);
    let systems = (
        lend_seats.in_set(BoardSystems::Clock),
        answer.in_set(BoardSystems::Input).after(TakePresses),
        think.in_set(BoardSystems::Referee).after(Judge),
    );
    app.add_observer(seat_computer)
        .add_observer(unseat_computer)
        .add_systems(
            Update,
            systems.run_if(is_needed.and_then(resource_exists::<IsAdded<GomokuPlugin>>)),
        );
}

#[derive(Component)]
struct Seated {
    thinker: Thinker,
    /// The board that the computer was last found on: its own entity, or its parent.
    board: Option<Entity>,
    /// The board's position stamp, which also changes when the host replaces the component.
    position: Option<Stamp>,
    /// The actions that the host has rejected in this position.
    rejected: Vec<Action>,
    /// Whether the computer is waiting for the host's answer to a proposal.
    is_waiting: bool,
}

/// The seat, if any, that computer players have left to this board's devices. A different
/// `LocalSeat` was set by the host.
#[derive(Component, Clone, Copy, PartialEq)]
struct LentSeat(Option<LocalSeat>);

fn seat_computer(
    inserted: On<Insert, ComputerPlayer>,
    players: Query<&ComputerPlayer>,
    wake: Option<ResMut<Wake>>,
    mut commands: Commands,
) {
    wake.into_iter().for_each(|mut wake| wake.now());
    if let Ok(computer) = players.get(inserted.entity) {
        let thinker = Thinker::new(computer.level, computer.seed, computer.program.clone());
        let seated = Seated {
            thinker,
            board: None,
            position: None,
            rejected: Vec::new(),
            is_waiting: false,
        };
        commands
            .entity(inserted.entity)
            .try_insert(seated)
            .try_remove::<ComputerFailure>();
    }
}

fn unseat_computer(removed: On<Remove, ComputerPlayer>, mut commands: Commands) {
    commands
        .entity(removed.entity)
        .try_remove::<(Seated, ComputerFailure)>();
}

/// Finds each computer's board, and gives the board's devices the seat that no computer has.
fn lend_seats(
    mut players: Query<(Entity, &ComputerPlayer, &mut Seated, Option<&ChildOf>)>,
    boards: Query<(Entity, Option<&LocalSeat>, Option<&LentSeat>), With<GomokuBoard>>,
    mut commands: Commands,
) {
    for (entity, _, mut seated, parent) in &mut players {
        seated.board = [entity]
            .into_iter()
            .chain(parent.map(ChildOf::parent))
            .find(|&board| boards.contains(board));
    }
    for (board, local, lent) in &boards {
        let is_free = |seat: &Player| {
            !players.iter().any(|(_, computer, seated, _)| {
                seated.board == Some(board) && computer.seat == *seat
            })
        };
        let free = Vec::from_iter([Player::First, Player::Second].into_iter().filter(is_free));
        let wanted = (free.len() < 2).then(|| LentSeat(free.first().copied().map(LocalSeat)));
        let is_hosts = local.is_some() && local != lent.and_then(|lent| lent.0.as_ref());
        let mut board = commands.entity(board);
        if is_hosts {
            lent.iter()
                .for_each(|_| _ = board.try_remove::<(LentSeat, NoLocalSeat)>());
        } else if wanted.as_ref() != lent {
            board.try_remove::<(LentSeat, LocalSeat, NoLocalSeat)>();
            match wanted {
                Some(lent @ LentSeat(Some(seat))) => _ = board.try_insert((lent, seat)),
                Some(lent) => _ = board.try_insert((lent, NoLocalSeat)),
                None => {}
            }
        }
    }
}

/// Sends each computer's decision. A decision is held back during a pause, and until earlier
/// requests are handled, because they may change the position.
fn answer(
    mut players: Query<(Entity, &ComputerPlayer, &mut Seated)>,
    boards: Query<(&GomokuBoard, &BoardTime)>,
    (mut requests, mut seen): (
        ResMut<Messages<GomokuRequest>>,
        Local<MessageCursor<GomokuRequest>>,
    ),
    (host_time, mut wake): (Res<Time<Virtual>>, ResMut<Wake>),
    mut commands: Commands,
) {
    let asked: Vec<_> = seen.read(&requests).cloned().collect();
    for (player, computer, mut seated) in &mut players {
        let Some((entity, Ok((board, time)))) =
            seated.board.map(|board| (board, boards.get(board)))
        else {
            continue;
        };
        let comes_first = |request: &GomokuRequest| match &request.action {
            _ if request.board != entity => false,
            // A host may set the clocks in every frame.
            GomokuAction::Update(game) if game.actions().eq(board.game().actions()) => false,
            action => board.would_change(request.seat, action),
        };
        if asked.iter().any(comes_first) {
            wake.now();
            continue;
        }
        let is_held = board.is_paused() || time.is_paused(&host_time);
        if is_held || seated.thinker.is_outdated(board.game(), computer.seat) {
            continue;
        }
        match seated.thinker.take_answer() {
            Some(Ok(Some(action))) => {
                let request = GomokuRequest::new(entity, computer.seat, GomokuAction::Act(action));
                requests.write(request.with_origin(Origin::Computer));
            }
            Some(Err(cause)) => {
                _ = commands
                    .entity(player)
                    .try_insert(ComputerFailure(cause.into()))
            }
            Some(Ok(None)) | None => continue,
        }
        seated.thinker.cancel();
    }
    seen.clear(&requests);
}

fn think(
    mut players: Query<(Entity, &ComputerPlayer, &mut Seated, Has<ComputerFailure>)>,
    boards: Query<(&GomokuBoard, Has<HostReferee>)>,
    mut reports: MessageReader<GomokuReport>,
    threads: EngineThreads,
    mut commands: Commands,
) {
    let reports: Vec<_> = reports.read().collect();
    for (player, computer, mut seated, mut has_failed) in &mut players {
        let Some((entity, Ok((board, has_referee)))) =
            seated.board.map(|board| (board, boards.get(board)))
        else {
            seated.thinker.cancel();
            continue;
        };
        for report in reports.iter().filter(|report| report.board == entity) {
            seated.hear(report, computer.seat);
            if report.event.changes_game() {
                commands.entity(player).try_remove::<ComputerFailure>();
                has_failed = false;
            }
        }
        let is_replaced = seated.position.replace(board.position()) != Some(board.position());
        if is_replaced || !has_referee && (seated.is_waiting || !seated.rejected.is_empty()) {
            seated.start_again();
        }
        if !has_failed && !seated.is_waiting {
            let Seated {
                thinker, rejected, ..
            } = &mut *seated;
            thinker.follow(&threads, board.game(), computer.seat, rejected);
        }
    }
}

impl Seated {
    fn start_again(&mut self) {
        self.thinker.cancel();
        self.rejected.clear();
        self.is_waiting = false;
    }

    fn hear(&mut self, report: &GomokuReport, seat: Player) {
        match report.event {
            // A loaded game may have the same actions, and another clock.
            _ if report.event.changes_game() => self.start_again(),
            _ if report.origin != Origin::Computer => {}
            GomokuEvent::Proposed(ref proposal) => self.is_waiting |= proposal.seat == seat,
            GomokuEvent::Rejected(whose, GomokuAction::Act(action)) if whose == seat => {
                self.rejected.push(action);
                self.is_waiting = false;
            }
            // A move that the host accepts during a pause is proposed again after the pause.
            GomokuEvent::Ignored(IgnoreReason::Paused | IgnoreReason::Discarded) => {
                self.is_waiting = false
            }
            _ => {}
        }
    }
}
