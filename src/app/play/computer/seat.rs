//! The computer in a seat of the screen's board.

use bevy::prelude::*;
use lian_engine::{Computer, ExternalError, Level};
use lian_gomoku::Action;

use super::{Opponent, Thinker};
use crate::{
    app::{
        platform::{
            jobs::Jobs,
            settings::{Mind, Settings},
        },
        play::{
            gomoku::{GamePanel, Prompt, Seating, words},
            messages::ReplaceOpponent,
        },
        shell::{boards::set_on_board, prelude::*},
    },
    board::BoardSystems,
    gomoku::{ClockHeld, GomokuAction, GomokuBoard, GomokuRequest, LocalSeat, game_changed},
};

pub(super) fn plugin(app: &mut App) {
    let work = (
        start_afresh.run_if(game_changed::<ComputerPlayer>),
        think,
        hold_clock,
    )
        .chain();
    app.add_systems(
        Update,
        work.after(BoardSystems::Referee)
            .run_if(any_with_component::<ComputerPlayer>),
    );
}

#[derive(Component)]
#[require(ClockHeld(false))]
pub(crate) struct ComputerPlayer {
    pub(crate) opponent: Opponent,
    thinker: Thinker,
    /// Why a program gave no move. It is not asked again until the player says so.
    failure: Option<ExternalError>,
}

impl ComputerPlayer {
    /// All that a board needs for a game against `opponent`.
    pub(crate) fn bundle(
        opponent: Opponent,
        locale: &Locale,
        settings: &Settings,
    ) -> (Self, LocalSeat, Seating) {
        let own = !opponent.seat;
        let seating = Seating {
            names: opponent.names(locale, settings),
            local: Some(own),
        };
        let computer = Self {
            thinker: Thinker::new(opponent.mind.clone()),
            opponent,
            failure: None,
        };
        (computer, LocalSeat(own), seating)
    }

    fn retry(&mut self) {
        self.thinker.cancel();
        self.failure = None;
    }

    /// The usual prompt, with what the computer is doing or has just decided.
    pub(crate) fn prompt(&self, panel: &GamePanel) -> Prompt {
        let (usual, game, locale) = (panel.prompt(), panel.game(), &*panel.locale);
        let name = self.opponent.mind.name(locale);
        match (&self.failure, game.actions().next_back()) {
            (Some(failure), _) => failure_prompt(locale, &name, failure),
            _ if game.outcome().is_some() => usual,
            _ if Computer::is_asked(game, self.opponent.seat) => {
                usual.with_detail(t!(locale, "thinking"))
            }
            (
                None,
                Some((_, Action::Place(_) | Action::Offer(_) | Action::Pick(_) | Action::Pass))
                | None,
            ) => usual,
            (None, Some((who, action))) => usual
                .after((who == self.opponent.seat).then(|| words::action(locale, &name, action))),
        }
    }
}

/// An undo and a redo in one frame leave the actions as they were, yet an answer may have been lost between them.
fn start_afresh(mut computer: Single<&mut ComputerPlayer>) {
    computer.retry();
}

fn think(board: Single<(&GomokuBoard, &mut ComputerPlayer)>, jobs: Jobs) {
    let (board, mut computer) = board.into_inner();
    let player = computer.opponent.seat;
    if computer.thinker.is_outdated(board.game(), player) {
        computer
            .thinker
            .think(&jobs, board.game(), player, Callback::new(play_answer));
    }
}

fn play_answer(
    In(answer): In<Result<Action, ExternalError>>,
    board: Single<(Entity, &mut ComputerPlayer)>,
    mut requests: MessageWriter<GomokuRequest>,
) {
    let (board, mut computer) = board.into_inner();
    match answer {
        Ok(action) => {
            _ = requests.write(GomokuRequest::new(
                board,
                computer.opponent.seat,
                GomokuAction::Act(action),
            ))
        }
        Err(failure) => computer.failure = Some(failure),
    }
}

fn hold_clock(board: Single<(&ComputerPlayer, &mut ClockHeld)>) {
    let (computer, mut held) = board.into_inner();
    held.set_if_neq(ClockHeld(computer.failure.is_some()));
}

fn failure_prompt(locale: &Locale, name: &str, failure: &ExternalError) -> Prompt {
    let detail = match failure {
        ExternalError::Launch(cause) => t!(locale, "engine-no-launch", cause = cause.to_string()),
        ExternalError::Hung => t!(locale, "engine-hung"),
        ExternalError::Refused(said) => t!(
            locale,
            "engine-refused",
            said = said.chars().take(80).collect::<String>()
        ),
        ExternalError::Illegal(point) => t!(locale, "engine-illegal", point = point.to_uppercase()),
        _ => t!(locale, "engine-ended"),
    };
    let retry = set_on_board(|computer: &mut ComputerPlayer, ()| computer.retry());
    let again = command(locale, "try-again", &["T"]).on(retry);
    let stand_in = Mind::Level(Level::MAX);
    let replace = button(t!(locale, "use-opponent", name = stand_in.name(locale)))
        .on(send(ReplaceOpponent(stand_in)));
    let choices = equal_row(XS, [again, replace].map(snug));
    Prompt::new(t!(locale, "engine-failed", name = name), detail).with_choices(Some(choices))
}
