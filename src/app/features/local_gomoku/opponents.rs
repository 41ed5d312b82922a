//! The screen where an opponent is chosen.

use bevy::prelude::*;
use lian_content::Hue;
use lian_engine::Level;
use lian_gomoku::Player;

use super::{
    OPPONENTS,
    engines::{self, TypedPath},
    save::Series,
    settings::{NewGameSettings, Opener},
};
use crate::app::{
    play::{
        coach::warnings_switch,
        computer::{
            OpponentKind,
            portrait::{Mood, portrait},
        },
        gomoku::words,
        messages::ChooseRules,
        settings::PlaySettings,
        stats::Stats,
    },
    shell::prelude::*,
};

pub(super) fn view(
    locale: Res<Locale>,
    stats: Res<Stats>,
    (settings, new_game): (Res<PlaySettings>, Res<NewGameSettings>),
    series: Res<Series>,
    typed: Option<Res<TypedPath>>,
) -> View {
    let card = |(level, keys)| {
        let is_chosen = settings.opponent == OpponentKind::Level(level);
        let mood = if is_chosen { Mood::Happy } else { Mood::Calm };
        let face = picture(portrait(level, mood, 72.0).into(), 72.0);
        let words = name_and_record(&locale, &series, level, stats.beaten.contains(&level));
        let card = button_with([face, words.grow()])
            .chosen(is_chosen)
            .unshown_keys(keys);
        snug(card.on(engines::choose().with(OpponentKind::Level(level))))
            .with(|node| node.column_gap = px(S))
    };
    let cards: Vec<_> = Level::all().zip(DIGITS).map(card).collect();
    let cards = column(S).children(
        cards
            .chunks(4)
            .map(|cards| equal_row(S, cards.iter().cloned())),
    );
    let about = match &settings.opponent {
        OpponentKind::Level(level) => t!(locale, &format!("opponent-{level}-text")),
        OpponentKind::Program(_) => t!(
            locale,
            "opponent-program",
            name = settings.opponent.name(&locale)
        ),
    };
    let cards = column(S).child(cards).child(
        text(Type::Body, about)
            .ink(Hue::InkSoft)
            .unbroken()
            .clipped(),
    );

    let start = command(&locale, "start", &["G"])
        .primary()
        .on(send(series.game_against_computer(&settings, &new_game)))
        .height(46.0);
    page(
        &locale,
        "play-computer",
        860.0,
        [cards, form(&locale, &settings, &new_game, &stats), start],
    )
    .child(typed.map(|typed| engines::add_dialog(&locale, &typed)))
}

fn form(
    locale: &Locale,
    settings: &PlaySettings,
    new_game: &NewGameSettings,
    stats: &Stats,
) -> View {
    let openers = [Opener::Player, Opener::Computer, Opener::InTurn]
        .map(|opener| (variant(locale, "opener", opener), opener));
    let openers = choice(
        openers,
        new_game.opener,
        set(|new_game: &mut NewGameSettings, opener| new_game.opener = opener),
    );
    let rules = row(M)
        .child(text(Type::Body, words::rules(locale, settings.gomoku)).grow())
        .child(
            ChooseRules {
                back_to: OPPONENTS,
                starts_game: false,
            }
            .button(locale),
        );
    let serious = t!(
        locale,
        "serious-game",
        rating = stats.rating.points.to_string()
    );
    let serious = labelled_switch(
        serious,
        new_game.serious,
        set(|new_game: &mut NewGameSettings, is_on| new_game.serious = is_on),
    );
    let help = match new_game.serious {
        true => text(Type::Small, t!(locale, "serious-game-text")),
        false => warnings_switch(locale, settings),
    };
    column(S).children([
        labelled(t!(locale, "opener"), openers),
        labelled(t!(locale, "rule"), rules),
        labelled(
            t!(locale, "coach"),
            row(S).children([serious.grow(), help.grow()]),
        ),
        labelled(t!(locale, "other-engines"), engines::list(locale, settings)),
    ])
}

fn name_and_record(locale: &Locale, series: &Series, level: Level, is_beaten: bool) -> View {
    let kind = OpponentKind::Level(level);
    let results = series.scoreboard(Some(&kind));
    let record = if results.is_blank() {
        t!(locale, "opponent-level", level = u8::from(level))
    } else {
        let (won, lost) = (results.wins(Player::First), results.wins(Player::Second));
        t!(locale, "opponent-results", won = won, lost = lost)
    };
    column(0.0)
        .child(text(Type::Heading, kind.name(locale)).unbroken())
        .child(text(Type::Small, record).unbroken())
        .child(is_beaten.then(|| {
            text(Type::Small, t!(locale, "beaten"))
                .ink(Hue::Jade)
                .unbroken()
        }))
}
