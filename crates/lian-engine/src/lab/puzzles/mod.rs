//! Finds puzzles in training games.

use std::{fs, ops::RangeInclusive, path::PathBuf};

use lian_gomoku::{Color, Position, Rule, Size};

use super::{Outcome, games};
use crate::{
    Limits, Proof, Puzzle,
    board::{Board, Urgency},
    score::PROVED,
    win_by_fours, win_by_threats,
};

const MOST_STONES: usize = 44;
const SOLVER_NODES: u64 = 200_000;

/// A book of puzzles: the stem of its file, its names, whether fours alone win, and the stones that it takes.
type Grade = (&'static str, [&'static str; 2], bool, RangeInclusive<u32>);

const GRADES: [Grade; 5] = [
    ("1-forks", ["Forks", "一子双杀"], true, 3..=3),
    ("2-fours", ["Runs of fours", "连续冲四"], true, 4..=5),
    ("3-threes", ["Threes and fours", "三四连攻"], false, 4..=5),
    ("4-long-fours", ["Long runs", "长手冲四"], true, 6..=12),
    ("5-combinations", ["Combinations", "连攻取胜"], false, 6..=8),
];

/// Writes five books of puzzles, of rising difficulty. No game gives more than one.
#[derive(clap::Args)]
pub(super) struct Puzzles {
    folder: PathBuf,
    games: PathBuf,
    /// The puzzles in each book.
    #[arg(long, default_value_t = 48)]
    count: usize,
}

impl Puzzles {
    pub(super) fn run(self) -> Outcome {
        let mut books = GRADES.map(|_| Vec::new());
        for game in games::read(&self.games)?
            .iter()
            .filter(|game| game.size == Size::STANDARD)
        {
            let mut position = Position::empty(game.size);
            for turn in game.turns.iter().take(MOST_STONES) {
                let graded = turn
                    .verdict
                    .filter(|&(_, value)| value >= PROVED)
                    .and_then(|_| grade(&position, game.rule));
                if let Some((grade, puzzle)) =
                    graded.filter(|&(grade, _)| books[grade].len() < self.count)
                {
                    books[grade].push(puzzle);
                    break;
                }
                position.play(turn.played.point().ok_or("a move is off the board")?)?;
            }
            if books.iter().all(|book| book.len() == self.count) {
                break;
            }
        }
        fs::create_dir_all(&self.folder)?;
        for ((stem, [english, chinese], ..), mut book) in GRADES.into_iter().zip(books) {
            book.sort_by_key(|puzzle| (puzzle.wins_in, puzzle.position.board.stones().count()));
            let lines: String = book.iter().map(line).collect();
            let text = format!(
                "(\n    name: {{\"en\": \"{english}\", \"zh\": \"{chinese}\"}},\n    puzzles: [\n{lines}    ],\n)\n"
            );
            fs::write(self.folder.join(stem).with_extension("ron"), text)?;
            println!("{stem}: {} puzzles", book.len());
        }
        Ok(())
    }
}

/// The position as a puzzle, if a solver proves it, and the opponent would win if it were let off.
fn grade(position: &Position, rule: Rule) -> Option<(usize, Puzzle)> {
    let limits = Limits::default().with_nodes(SOLVER_NODES);
    let stones = |proof| {
        if let Proof::Win(line) = proof {
            Some(line.len().div_ceil(2) as u32)
        } else {
            None
        }
    };
    (!matches!(Board::new(position, rule).urgency(), Urgency::Block(_))).then_some(())?;
    let by_fours = stones(win_by_fours(position, rule, &limits));
    let by_threats = stones(win_by_threats(position, rule, &limits));
    let wins_in = by_fours
        .or(by_threats)
        .filter(|&stones| by_threats.is_none_or(|other| other >= stones))?;
    let grade = GRADES
        .iter()
        .position(|(.., fours, range)| *fours == by_fours.is_some() && range.contains(&wins_in))?;
    let passed = Position {
        to_move: !position.to_move,
        ..position.clone()
    };
    stones(win_by_threats(&passed, rule, &limits.divided(10)))?;
    Some((grade, Puzzle::new(rule, position.clone(), Some(wins_in))))
}

fn line(puzzle: &Puzzle) -> String {
    let [black, white] = [Color::Black, Color::White].map(|color| puzzle.stones(color));
    let (rule, to_move, wins_in) = (
        puzzle.rule,
        puzzle.position.to_move,
        puzzle.wins_in.unwrap_or_default(),
    );
    format!(
        "        (rule: {rule:?}, to_move: {to_move:?}, wins_in: {wins_in}, black: {black:?}, white: {white:?}),\n"
    )
}
