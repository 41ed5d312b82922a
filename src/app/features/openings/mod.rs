//! The 26 openings of Renju, as the engine's book knows them.
//!
//! This file has the page of all 26. `browse.rs` shows the book on a board, `practice.rs` plays its
//! lines against the player, and `missed.rs` keeps the positions in which they went wrong.

mod browse;
mod missed;
mod practice;

use bevy::prelude::*;
use lian_content::{Hue, Theme};
use lian_engine::Book;
use lian_gomoku::{Action, Color, Game, Pattern, Point, Rule, Rules};

use self::missed::Missed;
use crate::app::{
    platform::store,
    play::{gomoku::book, help_pictures::gomoku_board},
    shell::prelude::*,
};

const OPENINGS: Screen = Screen::new("Openings");
const OPENING: Screen = Screen::new("Opening");
const PRACTICE: Screen = Screen::new("Practice");
const RULE: Rule = Rule::Renju;
const COLUMNS: usize = 7;
const LIST_HEIGHT: f32 = 420.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        store::load_and_save::<Missed>,
        browse::plugin,
        practice::plugin,
    ))
    .add_screen(OPENINGS, view)
    .add_menu_entry(
        MenuSection::GOMOKU.at(4, 3),
        link_to("openings", &["O"], OPENINGS),
    );
}

/// A game of plain Renju after these moves, or as many of them as are legal.
fn game_after(moves: &[Point]) -> Game {
    let mut game = Game::new(Rules::new(RULE));
    _ = moves
        .iter()
        .try_for_each(|&point| game.act(game.actor(), Action::Place(point)));
    game
}

fn points(game: &Game) -> Vec<Point> {
    game.moves().iter().filter_map(|made| made.point).collect()
}

fn view(locale: Res<Locale>, theme: Res<Theme>, missed: Res<Missed>) -> View {
    let patterns = Vec::from_iter(Pattern::all());
    let (direct, indirect) = patterns.split_at(patterns.len() / 2);
    let group = |(title, patterns): (&str, &[Pattern])| {
        let cards = patterns
            .iter()
            .map(|&pattern| card_of(&locale, &theme, pattern));
        column(2.0).children([
            text(Type::Body, t!(locale, title)),
            grid(XS, COLUMNS, cards),
        ])
    };
    let groups = [("direct-openings", direct), ("indirect-openings", indirect)].map(group);
    let again = button(t!(locale, "practise-missed", count = missed.count()))
        .keys(&["M"])
        .enabled(missed.count() > 0)
        .on(practice::begin_with_missed);
    let footer = row(M).children([text(Type::Small, t!(locale, "openings-text")).grow(), again]);
    page(
        &locale,
        "openings",
        880.0,
        [
            column(S).children(groups).scrolling().at_most(LIST_HEIGHT),
            footer,
        ],
    )
}

fn card_of(locale: &Locale, theme: &Theme, pattern: Pattern) -> View {
    let (stones, centre) = (pattern.points(), pattern.points()[0]);
    let symbol = |right: i32, up: i32| {
        let number = stones
            .iter()
            .position(|&it| Some(it) == Point::new(centre.col() + right, centre.row() + up));
        number.map_or('.', |index| ['1', '2', '3'][index])
    };
    let rows = Vec::from_iter(
        (-2..=2)
            .rev()
            .map(|up| String::from_iter((-2..=2).map(|right| symbol(right, up)))),
    );
    let score = Book::built_in()
        .score(&pattern.position(), RULE)
        .unwrap_or_default();
    let ink = if score.chance() > 0.5 {
        Hue::Jade
    } else {
        Hue::InkSoft
    };
    let face = column(0.0).grow().centred().children([
        picture(gomoku_board(&rows.join(" "), RULE, theme).graphic, 76.0),
        text(
            Type::Small,
            format!("{} {}", pattern.code(), pattern.name(locale.language())),
        )
        .ink(Hue::Ink)
        .unbroken(),
        text(Type::Small, book::verdict(locale, score, Color::White))
            .ink(ink)
            .unbroken(),
    ]);
    button_with([face])
        .on(Callback::new(browse::open).with(stones.into()))
        .with(|node| node.padding = px(2).all())
}
