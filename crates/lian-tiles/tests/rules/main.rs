//! The rules of Lianliankan, tested through the public API.

mod deals;
mod games;
mod levels;
mod paths;
mod shifts;
mod solver;

use lian_tiles::{Cell, Game, Grid, Level};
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

/// A level from rows separated by spaces, and more fields.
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
        _ => '.',
    };
    let rows: Vec<Vec<Cell>> = grid.clone().into();
    rows.iter()
        .map(|row| row.iter().map(symbol).collect::<String>())
        .collect::<Vec<_>>()
        .join(" ")
}
