//! The series' buttons on the main menu.

use bevy::prelude::*;
use lian_gomoku::{Game, Size};

use super::{GOMOKU, OPPONENTS, save::Series};
use crate::app::{
    platform::settings::Settings,
    play::{
        gomoku::words,
        messages::{SavedGame, StartGame},
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuSection::Gomoku.at(1, 0), play_or_continue)
        .add_menu_entry(
            MenuSection::Gomoku.at(2, 0),
            snug_link_to("play-computer", &["V"], OPPONENTS),
        )
        .add_menu_entry(MenuSection::Gomoku.at(3, 0), new_game_of(Size::STANDARD))
        .add_menu_entry(MenuSection::Gomoku.at(3, 1), new_game_of(Size::GO));
}

fn play_or_continue(locale: Res<Locale>, settings: Res<Settings>, series: Res<Series>) -> View {
    let (label, action) = match series.unfinished() {
        Some(game) => {
            let rule = variant(&locale, "rule", game.rules().rule);
            (
                t!(
                    locale,
                    "continue-gomoku",
                    rule = rule,
                    number = game.moves().len() + 1
                ),
                GOMOKU.open(),
            )
        }
        None => (
            t!(
                locale,
                "play-gomoku",
                rules = words::rules(&locale, settings.gomoku)
            ),
            start.into_callback(),
        ),
    };
    button(label).primary().keys(&["G"]).on(action).height(46.0)
}

fn new_game_of(size: Size) -> impl Fn(Res<Locale>) -> View {
    move |locale| {
        let set_size = edit(move |settings: &mut Settings| settings.gomoku.size = size);
        snug(button(t!(locale, "new-sized", size = size.lines())).on(set_size.then(start)))
    }
}

fn start(settings: Res<Settings>, mut starts: MessageWriter<StartGame>) {
    starts.write(StartGame {
        game: Game::new(settings.gomoku),
        opponent: None,
        saved: SavedGame::AskToReplace,
    });
}
