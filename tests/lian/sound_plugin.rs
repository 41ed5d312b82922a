//! `SoundPlugin` in a host with no audio device.

use bevy::prelude::*;
use lian::{
    audio::{PlaySound, Silent, Sound},
    gomoku::{
        LocalSeat,
        rules::{Action, Player},
    },
    prelude::*,
};

use crate::host::*;

fn listening() -> App {
    host((
        TilesPlugin::default(),
        GomokuPlugin::default(),
        SoundPlugin::default(),
    ))
}

fn sounds(app: &mut App) -> Vec<(Sound, u8)> {
    let played = heard::<PlaySound>(app).into_iter();
    played.map(|play| (play.sound, play.semitones)).collect()
}

#[test]
fn tiles_are_heard_with_a_rising_combo_unless_their_board_is_silent() {
    use Sound::*;
    let mut app = listening();
    let game = TileBoard::new(tile_game(r#"layout: ["aabb"]"#));
    let play = || clicks([(0, 2), (0, 0), (0, 1), (0, 2), (0, 3)]);
    let board = spawn(&mut app, game.clone());
    ask_tiles(&mut app, board, play());
    let expected = [
        (Select, 0),
        (Miss, 0),
        (Match, 0),
        (Select, 0),
        (Match, 2),
        (Win, 0),
    ];
    assert_eq!(sounds(&mut app), expected);

    let board = spawn(&mut app, (game, Silent));
    ask_tiles(&mut app, board, play());
    assert_eq!(sounds(&mut app), []);
}

#[test]
fn a_game_ends_as_a_win_or_a_loss_for_the_local_seat_even_if_its_board_is_then_despawned() {
    let mut app = listening();
    for (local, ending) in [(Player::First, Sound::Lose), (Player::Second, Sound::Win)] {
        let board = spawn(&mut app, (GomokuBoard::default(), LocalSeat(local)));
        let leave = |report: On<GomokuReport>, mut commands: Commands| {
            commands.entity(report.board).try_despawn();
        };
        app.world_mut().entity_mut(board).observe(leave);
        let actions = [place("h8"), GomokuAction::Act(Action::Resign)];
        ask_gomoku(&mut app, board, Player::First, actions);
        assert_eq!(sounds(&mut app), [(Sound::Stone, 0), (ending, 0)]);
    }
}
