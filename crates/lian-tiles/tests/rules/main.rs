//! The rules of Lianliankan, tested through the public API.

mod battles;
mod birds;
mod deals;
mod edits;
mod games;
mod items;
mod levels;
mod paths;
mod shifts;
mod solver;
mod special_deals;
mod specials;

use lian_tiles::{Cell, Face, Game, Grid, Level, Pos, Special};
use proptest::test_runner::{Config, RngSeed};

const SHIFTS: [&str; 13] = [
    "None",
    "Down",
    "Up",
    "Left",
    "Right",
    "ApartVertically",
    "ApartHorizontally",
    "TogetherVertically",
    "TogetherHorizontally",
    "ShearHorizontally",
    "ShearVertically",
    "Inward",
    "Outward",
];

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A level whose layout is `picture`, with rows separated by spaces. `fields` holds its other
/// fields in RON.
fn level(picture: &str, fields: &str) -> Level {
    let rows: Vec<_> = picture.split_whitespace().collect();
    Level::from_ron(format!("(name: \"Test\", layout: {rows:?}, {fields})").as_bytes()).unwrap()
}

fn game(picture: &str, fields: &str) -> Game {
    Game::new(&level(picture, fields), 0).unwrap()
}

fn rectangle(width: usize, height: usize) -> String {
    vec!["*".repeat(width); height].join(" ")
}

/// The grid as rows separated by spaces, with the faces as `a`, `b` and so on.
fn picture(grid: &Grid) -> String {
    let symbol = |cell: &Cell| match cell {
        Cell::Tile(face) => char::from(b'a' + face.index() as u8),
        Cell::Wall => '#',
        Cell::Crate => '+',
        _ => '.',
    };
    let rows: Vec<Vec<Cell>> = grid.clone().into();
    rows.iter()
        .map(|row| row.iter().map(symbol).collect::<String>())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The grid's specials, laid out like [`picture`]. A fuse is shown as the last digit of its length.
fn marks(grid: &Grid) -> String {
    let mark = |row, col| match grid.special(Pos::new(row, col)) {
        Some(Special::Fuse(matches)) => char::from_digit(matches % 10, 10).unwrap(),
        special => special.map_or('.', Special::mark),
    };
    let row = |row| (0..grid.width()).map(|col| mark(row, col)).collect();
    (0..grid.height())
        .map(row)
        .collect::<Vec<String>>()
        .join(" ")
}

/// The grid that has this [`picture`] and these [`marks`].
fn grid(picture: &str, marks: &str) -> Grid {
    let cell = |symbol| match symbol {
        b'.' => Cell::Empty,
        b'#' => Cell::Wall,
        b'+' => Cell::Crate,
        letter => Cell::Tile(Face::from_index((letter - b'a').into())),
    };
    let rows = picture
        .split(' ')
        .map(|row| row.bytes().map(cell).collect());
    let special = |mark: char| Special::from_mark(mark).or(mark.to_digit(10).map(Special::Fuse));
    let specials = marks.split(' ').zip(0..).flat_map(|(text, row)| {
        let marks = text.chars().zip(0..);
        marks.filter_map(move |(mark, col)| Some((Pos::new(row, col), special(mark)?)))
    });
    let grid = Grid::try_from(rows.collect::<Vec<Vec<_>>>()).unwrap();
    grid.with_specials(specials).unwrap()
}

/// A game loaded with this [`grid`], three lives, a minute on the clock, and nine of each item.
fn position(picture: &str, marks: &str, shift: &str) -> Game {
    let level = level(
        "aa",
        &format!("seconds: 60, hints: 9, shuffles: 9, shift: {shift}"),
    );
    let saved = ron::to_string(&Game::new(&level, 0).unwrap()).unwrap();
    let fields = format!(
        "items:(clocks:9,hammers:9),grid:{}",
        ron::to_string(&grid(picture, marks)).unwrap()
    );
    ron::from_str(&saved.replace("grid:[[1,1]]", &fields)).unwrap()
}

/// The cell whose row and column are these two digits.
fn at(digits: &str) -> Pos {
    let [row, col] = [0, 1].map(|index| i32::from(digits.as_bytes()[index] - b'0'));
    Pos::new(row, col)
}

/// What is wrong with a level file, in English.
fn check(bytes: &[u8]) -> Vec<String> {
    lian_tiles::Level::check(bytes)
        .iter()
        .map(ToString::to_string)
        .collect()
}
