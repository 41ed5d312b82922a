//! The computer in a seat of the board on the table.

use bevy::prelude::*;
use lian_engine::{Computer, ExternalError, Level};
use lian_gomoku::{Action, Game};

use super::{Mind, Opponent, Thinker};
use crate::{
    app::{
        gomoku::{self, Prompt, words},
        table,
    },
    board::BoardSystems,
    gomoku::{ClockHeld, GomokuBoard, LocalSeat, game_progressed},
    ui::{space::*, t, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    let work = (start_afresh.run_if(game_progressed), attend, hold_clock).chain();
    app.add_systems(Update, work.after(BoardSystems::Referee).run_if(any_with_component::<Seat>));
}

#[derive(Component)]
#[require(ClockHeld(false))]
pub(in crate::app) struct Seat {
    pub(in crate::app) opponent: Opponent,
    thinker: Thinker,
    /// Why a program gave no move. It is not asked again until the player says so.
    failure: Option<ExternalError>,
}

impl Seat {
    /// All that a board needs for a game against `opponent`.
    pub(in crate::app) fn of(world: &World, opponent: Opponent) -> (Self, LocalSeat, words::Seating) {
        let (own, names) = (!opponent.seat, opponent.names(world));
        let seat = Self { thinker: Thinker::new(opponent.mind.clone()), opponent, failure: None };
        (seat, LocalSeat(own), words::Seating { names, local: Some(own) })
    }
}

/// An undo and a redo in one frame leave the actions as they were, yet an answer may have been lost between them.
fn start_afresh(mut seat: Single<&mut Seat>) {
    seat.thinker.rest();
    seat.failure = None;
}

fn attend(world: &mut World) {
    let Some((seat, board)) = table::get::<Seat>(world).zip(table::get::<GomokuBoard>(world)) else { return };
    let player = seat.opponent.seat;
    if !seat.thinker.is_outdated(board.game(), player) {
        return;
    }
    let game = board.game().clone();
    table::lend(world, |world, seat: &mut Seat| {
        seat.thinker.think(world, &game, player, move |world, answer| match answer {
            Ok(action) => gomoku::act(player, action)(world),
            Err(failure) => table::change(world, |seat: &mut Seat| seat.failure = Some(failure)),
        });
    });
}

fn hold_clock(board: Single<(&Seat, &mut ClockHeld)>) {
    let (seat, mut held) = board.into_inner();
    held.set_if_neq(ClockHeld(seat.failure.is_some()));
}

/// The usual prompt, with what the computer is doing or has just decided.
pub(in crate::app) fn prompt(world: &World, game: &Game) -> Prompt {
    let usual = Prompt::of(world, game);
    let Some(Seat { opponent, failure, .. }) = table::get(world) else { return usual };
    let name = opponent.mind.name(world);
    match (failure, game.actions().next_back()) {
        (Some(failure), _) => trouble(world, &name, failure),
        _ if game.outcome().is_some() => usual,
        _ if Computer::is_asked(game, opponent.seat) => usual.with_detail(t!(world, "thinking")),
        (None, Some((_, Action::Place(_) | Action::Offer(_) | Action::Pick(_) | Action::Pass)) | None) => usual,
        (None, Some((who, action))) => usual.after((who == opponent.seat).then(|| words::action(world, &name, action))),
    }
}

fn trouble(world: &World, name: &str, failure: &ExternalError) -> Prompt {
    let detail = match failure {
        ExternalError::Launch(cause) => t!(world, "engine-no-launch", cause = cause.to_string()),
        ExternalError::Hung => t!(world, "engine-hung"),
        ExternalError::Refused(said) => t!(world, "engine-refused", said = said.chars().take(80).collect::<String>()),
        ExternalError::Illegal(point) => t!(world, "engine-illegal", point = point.to_uppercase()),
        _ => t!(world, "engine-ended"),
    };
    let again = command(world, "try-again", &["T"]).on(|world| {
        table::change(world, |seat: &mut Seat| {
            seat.failure = None;
            seat.thinker.rest();
        });
    });
    let stand_in = Mind::Level(Level::MAX);
    let replace = button(t!(world, "use-opponent", name = stand_in.name(world)))
        .on(move |world| gomoku::replace_opponent(world, stand_in.clone()));
    Prompt::new(t!(world, "engine-failed", name = name), detail)
        .with_choices(Some(equal_row(XS, [again, replace].map(snug))))
}
