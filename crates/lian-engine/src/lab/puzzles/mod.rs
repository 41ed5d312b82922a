//! Finds puzzles in training games, and files them in books.

mod find;
mod grade;

use std::{collections::HashSet, fs, path::PathBuf};

use lian_gomoku::{Color, Point, Position, Size, Symmetry};
use serde::Deserialize;

use super::{Outcome, games};
use crate::{Goal, Motif, Puzzle};

const MAX_STONES: usize = 44;
/// Enough for the longest proof that is shipped.
const PROOF_NODES: u64 = 200_000;

/// For each book: the stem of its file, its English and Chinese names, and how many puzzles it
/// should hold.
const BOOKS: [(&str, [&str; 2], usize); 8] = [
    ("1-forks", ["Forks", "一子双杀"], 144),
    ("2-fours", ["Short wins by fours", "连续冲四 VCF"], 240),
    ("3-threes", ["Short wins by threats", "连续攻击 VCT"], 240),
    ("4-long-fours", ["Long wins by fours", "长手 VCF"], 144),
    ("5-combinations", ["Long wins by threats", "长手 VCT"], 144),
    ("6-fukumi", ["Quiet threats", "做杀"], 32),
    ("7-traps", ["Trapping Black", "抓禁"], 96),
    ("8-defences", ["Defences", "防守"], 96),
];

/// Fills the books in a folder. Puzzles that are there keep their places, and no game gives more
/// than one.
#[derive(clap::Args)]
pub(super) struct Puzzles {
    folder: PathBuf,
    games: PathBuf,
    /// The most games to look through.
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    most: usize,
}

#[derive(Default, Deserialize)]
struct Book {
    puzzles: Vec<Puzzle>,
}

impl Puzzles {
    pub(super) fn run(self) -> Outcome {
        let path = |stem| self.folder.join(stem).with_extension("ron");
        let mut books = Vec::new();
        for (stem, ..) in BOOKS {
            let book: Book = match path(stem).exists() {
                true => lian_text::from_ron(&fs::read(path(stem))?, 2)?,
                false => Book::default(),
            };
            let graded = book
                .puzzles
                .into_iter()
                .map(|puzzle| grade::grade(puzzle, PROOF_NODES).ok_or("a puzzle is not proved"));
            books.push(graded.collect::<Result<Vec<_>, _>>()?);
        }
        let kept: Vec<_> = books.iter().map(Vec::len).collect();
        let mut seen_keys: HashSet<_> = books
            .iter()
            .flatten()
            .map(|puzzle| canonical_key(&puzzle.position))
            .collect();
        let games = games::read(&self.games)?;
        for (number, game) in games
            .iter()
            .filter(|game| game.size == Size::STANDARD)
            .take(self.most)
            .enumerate()
        {
            if number % 250 == 0 {
                println!(
                    "after {number} games: {:?}",
                    Vec::from_iter(books.iter().map(Vec::len))
                );
            }
            let share = |book: usize| books[book].len() * 1000 / BOOKS[book].2;
            if (0..BOOKS.len()).all(|book| share(book) >= 1000) {
                break;
            }
            let mut found = find::in_game(game, MAX_STONES, |book| share(book) < 1000);
            found.sort_by_key(|&(book, _)| share(book));
            let is_good = |(_, puzzle): &(_, Puzzle)| {
                !seen_keys.contains(&canonical_key(&puzzle.position)) && find::is_fair(puzzle)
            };
            if let Some((book, puzzle)) = found.into_iter().find(is_good) {
                seen_keys.insert(canonical_key(&puzzle.position));
                books[book].push(puzzle);
            }
        }
        fs::create_dir_all(&self.folder)?;
        for (((stem, [english, chinese], _), mut book), kept) in
            BOOKS.into_iter().zip(books).zip(kept)
        {
            book[kept..].sort_by_key(|puzzle| puzzle.rating);
            let lines: String = book.iter().map(line).collect();
            let name = format!(r#"{{"en": "{english}", "zh": "{chinese}"}}"#);
            fs::write(
                path(stem),
                format!(
                    "(\n    version: 2,\n    name: {name},\n    puzzles: [\n{lines}    ],\n)\n"
                ),
            )?;
            println!("{stem}: {} puzzles", book.len());
        }
        Ok(())
    }
}

/// The index of the book that a graded puzzle belongs in.
fn book_of(puzzle: &Puzzle) -> Option<usize> {
    let has = |motif| puzzle.motifs.contains(&motif);
    Some(match puzzle.wins_in {
        None => 7,
        Some(3..=10) if has(Motif::Trap) => 6,
        Some(4..=10) if has(Motif::Fukumi) => 5,
        Some(3) if has(Motif::Vcf) => 0,
        Some(4..=5) if has(Motif::Vcf) => 1,
        Some(4..=5) => 2,
        Some(6..=12) if has(Motif::Vcf) => 3,
        Some(6..=8) => 4,
        _ => return None,
    })
}

/// A key that is equal for positions that differ only by a rotation, a reflection, a shift or an
/// exchange of colours.
fn canonical_key(Position { board, to_move }: &Position) -> Vec<(i32, i32, bool)> {
    let turned = |symmetry| {
        let stones: Vec<(Point, Color)> = board.turned(symmetry).stones().collect();
        let (col, row) = stones
            .first()
            .map_or((0, 0), |(first, _)| (first.col(), first.row()));
        let shifted = |&(point, color): &(Point, Color)| {
            (point.col() - col, point.row() - row, color == *to_move)
        };
        Vec::from_iter(stones.iter().map(shifted))
    };
    Symmetry::all().map(turned).min().unwrap_or_default()
}

fn line(puzzle: &Puzzle) -> String {
    let Puzzle {
        rule,
        position,
        goal,
        motifs,
        ..
    } = puzzle;
    let [black, white] = [Color::Black, Color::White].map(|color| puzzle.stones(color));
    let task = match goal {
        Goal::Win => format!("wins_in: {}", puzzle.wins_in.unwrap_or_default()),
        _ => format!("goal: {goal:?}"),
    };
    let (to_move, rating) = (position.to_move, puzzle.rating.unwrap_or_default());
    format!(
        "        (rule: {rule:?}, to_move: {to_move:?}, {task}, rating: {rating}, motifs: {motifs:?}, black: {black:?}, white: {white:?}),\n"
    )
}
