//! Adds the computer opponent to the screen's board, and tells the player what the opponent does.

use bevy::prelude::*;
use lian_engine::{Computer, ExternalError, Level};
use lian_gomoku::Action;

use super::{Opponent, OpponentKind};
use crate::{
    app::{
        play::{
            computer::messages::ReplaceOpponent,
            gomoku::{GamePanel, Prompt, Seating, words},
            settings::PlaySettings,
        },
        shell::prelude::*,
    },
    board::{BoardSystems, BoardTime},
    computer::{ComputerFailure, ComputerPlayer},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        stop_clock
            .after(BoardSystems::Referee)
            .in_set(WithBoard::Gomoku),
    );
}

/// The computer opponent that plays on this board.
#[derive(Component)]
pub(crate) struct SeatedOpponent {
    pub(crate) opponent: Opponent,
}

impl SeatedOpponent {
    /// The components that a board needs for a game against `opponent`.
    pub(crate) fn bundle(
        opponent: Opponent,
        locale: &Locale,
        settings: &PlaySettings,
    ) -> (Self, ComputerPlayer, Seating) {
        let seating = Seating {
            names: opponent.names(locale, settings),
            local: Some(!opponent.seat),
        };
        let computer = ComputerPlayer::new(opponent.kind.level(), opponent.seat);
        let computer = match &opponent.kind {
            OpponentKind::Level(_) => computer,
            OpponentKind::Program(path) => computer.with_program(path),
        };
        (Self { opponent }, computer, seating)
    }

    /// The usual prompt, with what the computer is doing or has just decided.
    pub(crate) fn prompt(&self, panel: &GamePanel, failure: Option<&ComputerFailure>) -> Prompt {
        let (usual, game, locale) = (panel.prompt(), panel.game(), &*panel.locale);
        let name = self.opponent.kind.name(locale);
        match (failure, game.actions().next_back()) {
            (Some(failure), _) => failure_prompt(locale, &name, failure.cause()),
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

/// Stops the clock while an external engine has failed, so that nobody loses on time.
fn stop_clock(board: Single<(&mut BoardTime, Has<ComputerFailure>), With<SeatedOpponent>>) {
    let (mut time, has_failed) = board.into_inner();
    time.set_if_neq(if has_failed {
        BoardTime::Stopped
    } else {
        BoardTime::Real
    });
}

fn retry(board: Single<Entity, With<ComputerFailure>>, mut commands: Commands) {
    commands.entity(*board).remove::<ComputerFailure>();
}

/// Explains to the player why an external engine failed.
pub(crate) fn failure_words(locale: &Locale, failure: &ExternalError) -> String {
    match failure {
        ExternalError::Launch(cause) => t!(locale, "engine-no-launch", cause = cause.to_string()),
        ExternalError::Hung => t!(locale, "engine-hung"),
        ExternalError::Refused(said) => t!(
            locale,
            "engine-refused",
            said = said.chars().take(80).collect::<String>()
        ),
        ExternalError::Illegal(point) => t!(locale, "engine-illegal", point = point.to_uppercase()),
        _ => t!(locale, "engine-ended"),
    }
}

fn failure_prompt(locale: &Locale, name: &str, failure: &ExternalError) -> Prompt {
    let detail = failure_words(locale, failure);
    let again = command(locale, "try-again", &["T"]).on(retry);
    let stand_in = OpponentKind::Level(Level::MAX);
    let replace = button(t!(locale, "use-opponent", name = stand_in.name(locale)))
        .on(send(ReplaceOpponent(stand_in)));
    let choices = equal_row(XS, [again, replace].map(snug));
    Prompt::new(t!(locale, "engine-failed", name = name), detail).with_choices(Some(choices))
}
