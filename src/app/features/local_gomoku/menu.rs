//! The menu entries for local Gomoku.

use bevy::prelude::*;
use lian_content::{Theme, graphic::Graphic};
use lian_gomoku::{Game, Size};

use super::{GOMOKU, OPPONENTS, save::Series, settings::NewGameSettings};
use crate::app::{
    play::{
        computer::{
            messages::StartGame,
            portrait::{Mood, portrait},
        },
        gomoku::words,
        messages::SavedGame,
        previews,
        settings::PlaySettings,
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(
        MenuSection::Continue(GameKind::Gomoku).at(0, 0),
        |locale: Res<Locale>, series: Res<Series>| continue_button(&locale, &series, &["K"]),
    )
    .add_menu_entry(MenuSection::GOMOKU.at(1, 0), play_or_continue)
    .add_menu_entry(MenuSection::GOMOKU.at(2, 0), computer_card)
    .add_menu_entry(MenuSection::GOMOKU.at(2, 1), two_players_card)
    .add_menu_entry(MenuSection::GOMOKU.at(3, 0), new_game_of(Size::STANDARD))
    .add_menu_entry(MenuSection::GOMOKU.at(3, 1), new_game_of(Size::GO));
}

fn continue_button(
    locale: &Locale,
    series: &Series,
    keys: &'static [&'static str],
) -> Option<View> {
    let game = series.unfinished()?;
    let rule = variant(locale, "rule", game.rules().rule);
    let label = t!(
        locale,
        "continue-gomoku",
        rule = rule,
        number = game.moves().len() + 1
    );
    Some(
        button(label)
            .primary()
            .keys(keys)
            .on(GOMOKU.open())
            .height(46.0),
    )
}

/// The button that continues the saved game, or else starts a game against the last chosen
/// opponent.
fn play_or_continue(
    locale: Res<Locale>,
    (settings, new_game): (Res<PlaySettings>, Res<NewGameSettings>),
    series: Res<Series>,
) -> View {
    continue_button(&locale, &series, &["G"]).unwrap_or_else(|| {
        let label = t!(
            locale,
            "play-against",
            name = settings.opponent.name(&locale)
        );
        button(label)
            .primary()
            .keys(&["G"])
            .on(send(series.game_against_computer(&settings, &new_game)))
            .height(46.0)
    })
}

fn computer_card(locale: Res<Locale>) -> View {
    let birds = [
        (1, Mood::Happy),
        (4, Mood::Calm),
        (6, Mood::Thinking),
        (3, Mood::Pleased),
        (8, Mood::Calm),
        (7, Mood::Calm),
    ];
    let mut picture = Graphic::empty(MODE_PICTURE);
    picture.extend(
        birds
            .into_iter()
            .zip(0_u8..)
            .filter_map(|((level, mood), index)| {
                let place =
                    Vec2::new(f32::from(index % 3) - 1.0, f32::from(index / 3) - 0.5) * 61.5;
                Some(Graphic::from(portrait(level.try_into().ok()?, mood, 59.0)).at(place))
            }),
    );
    snug(
        mode_card(
            picture,
            t!(locale, "play-computer"),
            t!(locale, "computer-note"),
            &["V"],
        )
        .on(OPPONENTS.open()),
    )
}

fn two_players_card(locale: Res<Locale>, settings: Res<PlaySettings>, theme: Res<Theme>) -> View {
    let picture = previews::position("...... .xo... ..xo.. .ox.x.", &theme);
    let note = t!(
        locale,
        "play-gomoku",
        rules = words::rules(&locale, settings.gomoku)
    );
    snug(mode_card(picture, t!(locale, "two-players"), note, &["P"]).on(start))
}

fn new_game_of(size: Size) -> impl Fn(Res<Locale>) -> View {
    move |locale| {
        let set_size = edit(move |settings: &mut PlaySettings| settings.gomoku.size = size);
        button(t!(locale, "new-sized", size = size.lines())).on(set_size.then(start))
    }
}

fn start(settings: Res<PlaySettings>, mut starts: MessageWriter<StartGame>) {
    starts.write(StartGame {
        game: Game::new(settings.gomoku),
        opponent: None,
        saved: SavedGame::AskToReplace,
    });
}
