//! The screen where an opponent is chosen.

use bevy::prelude::*;
use lian_engine::Level;
use lian_gomoku::{Game, Player};

use super::{
    OPPONENTS,
    engines::{self, TypedPath},
    save::Series,
};
use crate::{
    app::{
        platform::settings::{Mind, Opener, Settings},
        play::{
            coach::warnings_switch,
            gomoku::words,
            messages::{ChooseRules, SavedGame, StartGame},
        },
        shell::prelude::*,
    },
    content::{Hue, Theme},
    graphic::Graphic,
};

pub(super) fn view(
    locale: Res<Locale>,
    theme: Res<Theme>,
    settings: Res<Settings>,
    series: Res<Series>,
    typed: Option<Res<TypedPath>>,
) -> View {
    let card = |(level, keys)| {
        let is_chosen = settings.opponent == Mind::Level(level);
        let ring = strength_ring(
            &theme,
            level,
            if is_chosen { Hue::OnAccent } else { Hue::Jade },
        );
        button_with([ring, name_and_record(&locale, &series, level).grow()])
            .chosen(is_chosen)
            .unshown_keys(keys)
            .on(engines::choose().with(Mind::Level(level)))
            .height(68.0)
    };
    let cards: Vec<_> = Level::all().zip(DIGITS).map(card).collect();
    let cards = column(S).children(
        cards
            .chunks(4)
            .map(|cards| equal_row(S, cards.iter().cloned())),
    );
    let about = match &settings.opponent {
        Mind::Level(level) => t!(locale, &format!("opponent-{level}-text")),
        Mind::Program(path) => path.display().to_string(),
    };
    let cards = column(S).child(cards).child(
        text(Type::Body, about)
            .ink(Hue::InkSoft)
            .unbroken()
            .clipped(),
    );

    let opponent = Some(series.next_opponent(settings.opponent.clone(), settings.opener));
    let start = StartGame {
        game: Game::new(settings.gomoku),
        opponent,
        saved: SavedGame::AskToReplace,
    };
    let start = command(&locale, "start", &["G"])
        .primary()
        .on(send(start))
        .height(46.0);
    page(
        &locale,
        "play-computer",
        820.0,
        [cards, form(&locale, &settings), start],
    )
    .child(typed.map(|typed| engines::add_dialog(&locale, &typed)))
}

fn form(locale: &Locale, settings: &Settings) -> View {
    let openers = [Opener::Player, Opener::Computer, Opener::InTurn]
        .map(|opener| (variant(locale, "opener", opener), opener));
    let openers = choice(
        openers,
        settings.opener,
        set(|settings: &mut Settings, opener| settings.opener = opener),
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
    column(S).children([
        labelled(t!(locale, "other-engines"), engines::list(locale, settings)),
        labelled(t!(locale, "opener"), openers),
        labelled(t!(locale, "rule"), rules),
        labelled(t!(locale, "coach"), warnings_switch(locale, settings)),
    ])
}

fn name_and_record(locale: &Locale, series: &Series, level: Level) -> View {
    let mind = Mind::Level(level);
    let results = series.scoreboard(Some(&mind));
    let record = if results.is_blank() {
        t!(locale, "opponent-level", level = u8::from(level))
    } else {
        let (won, lost) = (results.wins(Player::First), results.wins(Player::Second));
        t!(
            locale,
            "opponent-record",
            won = won,
            drawn = results.draws(),
            lost = lost
        )
    };
    column(0.0)
        .child(text(Type::Heading, mind.name(locale)).unbroken())
        .child(text(Type::Small, record).unbroken())
}

/// The level's number, within a ring that has an arc lit for each level up to it.
fn strength_ring(theme: &Theme, level: Level, hue: Hue) -> View {
    let [color] = theme.hex([hue]);
    let arc = |(each, turn): (Level, u16)| {
        let (angle, opacity) = (turn * 45, if each <= level { 1.0 } else { 0.2 });
        format!(
            r#"<path d="M1.6-18.9A19 19 0 0 1 12.2-14.6" transform="rotate({angle})" opacity="{opacity}"/>"#
        )
    };
    let arcs: String = Level::all().zip(0..).map(arc).collect();
    let ring = Graphic::new(
        44.0,
        44.0,
        format!(r#"<g fill="none" stroke="{color}" stroke-width="4.5">{arcs}</g>"#),
    );
    let number = text(Type::Heading, level.to_string()).unbroken();
    picture(ring, 44.0).child(overlay().centred().child(number))
}
