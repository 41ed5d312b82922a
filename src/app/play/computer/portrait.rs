//! The opponents' portraits, and their moods.

use bevy::prelude::*;
use lian_content::graphic::Inset;
use lian_engine::{Computer, Danger, Level, dangers};
use lian_gomoku::{Game, Player};

use super::SeatedOpponent;
use crate::{
    app::shell::boards::WithBoard,
    app::shell::illustrations::illustration,
    board::BoardSystems,
    gomoku::{GomokuBoard, GomokuReport},
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<SeatedOpponent, Mood>()
        .add_systems(
            Update,
            update_mood
                .after(BoardSystems::Referee)
                .in_set(WithBoard::Gomoku),
        );
}

/// Each mood except `Calm` names a class in a portrait's SVG, which is shown in place of the class
/// `calm`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Mood {
    #[default]
    Calm,
    Thinking,
    /// The player has made a four.
    Alarmed,
    /// The player has overlooked a four or an open three.
    Pleased,
    Beaten,
    Happy,
}

pub(crate) fn portrait(level: Level, mood: Mood, side: f32) -> Inset {
    Inset {
        style: format!(".calm{{display:none}}.{mood:?}{{display:inline}}")
            .to_lowercase()
            .into(),
        ..Inset::new(
            &illustration(&format!("portraits/{level}")),
            Vec2::splat(side),
        )
        .covering(side / 8.0)
    }
}

impl Mood {
    /// The mood after `game` has changed. A reaction lasts through the computer's reply, so that
    /// the player has time to see it.
    fn after(self, game: &Game, seat: Player) -> Self {
        let danger = |is_own_turn: bool| {
            let mut position = game.position();
            position.to_move = if is_own_turn {
                game.color_of(seat)
            } else {
                !game.color_of(seat)
            };
            dangers(&position, game.rules().rule).map(|(danger, _)| danger)
        };
        match game.outcome().map(|outcome| outcome.winner()) {
            Some(Some(winner)) if winner == game.color_of(seat) => Self::Happy,
            Some(Some(_)) => Self::Beaten,
            Some(None) => Self::Calm,
            None if Computer::is_asked(game, seat) => match (danger(true), danger(false)) {
                (_, Some(Danger::Five)) => Self::Pleased,
                (Some(Danger::Five), _) => Self::Alarmed,
                (_, Some(Danger::OpenFour)) => Self::Pleased,
                _ => Self::Thinking,
            },
            None if matches!(self, Self::Alarmed | Self::Pleased) && !game.can_redo() => self,
            None => Self::Calm,
        }
    }
}

fn update_mood(
    board: Single<(Entity, &GomokuBoard, Ref<SeatedOpponent>, &mut Mood)>,
    mut reports: MessageReader<GomokuReport>,
) {
    let (entity, board, seated, mut mood) = board.into_inner();
    let changes = reports
        .read()
        .filter(|report| report.board == entity && report.event.changes_game());
    if changes.count() > 0 || seated.is_added() {
        mood.set_if_neq(mood.after(board.game(), seated.opponent.seat));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_computer_reacts_to_a_four_a_blunder_and_the_result() {
        use lian_gomoku::{Action, Rules};

        for (moves, expected) in [
            ("h8", Mood::Thinking),
            ("h8 a1", Mood::Calm),
            ("h8 g8 i8 a1 j8 a3 k8", Mood::Alarmed),
            ("h8 g8 i8 a1 j8 a3 k8 l8", Mood::Alarmed),
            ("h8 g8 i8 a1 j8 a3 k8 l8 o15", Mood::Thinking),
            ("a1 h8 a3 i8 a15 j8 o1", Mood::Pleased),
            ("a1 h8 a3 i8 a15 j8 g8", Mood::Thinking),
            ("h8 a1 i8 a3 j8 a5 k8 a7 l8", Mood::Beaten),
            ("a1 h8 a3 i8 a15 j8 o1 k8 o3 l8", Mood::Happy),
        ] {
            let (mut game, mut mood) = (Game::new(Rules::default()), Mood::Calm);
            for point in moves.split(' ') {
                game.act(game.actor(), Action::Place(point.parse().unwrap()))
                    .unwrap();
                mood = mood.after(&game, Player::Second);
            }
            assert_eq!(mood, expected, "{moves}");
        }
    }
}
