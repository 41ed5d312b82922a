//! Gives `pbrain-lian` each Renju position of a file in all eight orientations, and counts the wins
//! that the engine announces.
//!
//! `cargo bench -p lian-engine --bench vcf -- /path/to/positions.txt [NODES]`, with a pos string on
//! each line. The referee replays each announced line.

use std::{
    env,
    error::Error,
    fs,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use lian_gomoku::{
    Action, FoulMode, Game, Move, Outcome, Point, Position, Rule, Rules, Size,
    record::{self, NodeId},
};

type Fallible<T> = Result<T, Box<dyn Error>>;

const SIZE: Size = Size::STANDARD;

fn main() -> Fallible<()> {
    let mut arguments = env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'));
    let Some(path) = arguments.next() else {
        println!("Name a file of positions to run this benchmark.");
        return Ok(());
    };
    let nodes: u64 = arguments
        .next()
        .map_or(Ok(300_000), |nodes| nodes.parse())?;
    let records = record::read(&fs::read(path)?)?;
    let mut wins = 0;
    for (record, number) in records.iter().zip(1..) {
        for orientation in 0..8 {
            let moves = record
                .continuation(NodeId::ROOT)
                .filter_map(|node| record.move_at(node));
            let moves: Vec<_> = moves
                .map(|made| Move {
                    point: made.point.and_then(|point| reorient(point, orientation)),
                    ..made
                })
                .collect();
            let message = ask(&moves, nodes)?;
            match message
                .split_once(" ev +M")
                .and_then(|(_, rest)| rest.split_once(" pv "))
            {
                Some((_, line)) if replays_to_a_win(&moves, line)? => wins += 1,
                Some(_) => println!(
                    "position {number}, orientation {orientation}: the line does not win: {message}"
                ),
                None => println!("position {number}, orientation {orientation}: {message}"),
            }
        }
    }
    println!(
        "{wins} of {} wins announced and replayed, within {nodes} nodes each",
        records.len() * 8
    );
    Ok(())
}

fn reorient(point: Point, orientation: u8) -> Option<Point> {
    let flip = |index: i32, bit: u8| {
        if orientation & bit == 0 {
            index
        } else {
            i32::from(SIZE.lines()) - 1 - index
        }
    };
    let (col, row) = (flip(point.col(), 1), flip(point.row(), 2));
    if orientation & 4 == 0 {
        Point::new(col, row)
    } else {
        Point::new(row, col)
    }
}

/// The message that a newly started engine prints about its move.
fn ask(moves: &[Move], nodes: u64) -> Fallible<String> {
    let mut engine = Command::new(env!("CARGO_BIN_EXE_pbrain-lian"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = engine.stdin.take().ok_or("no input")?;
    writeln!(
        input,
        "START {SIZE}\nINFO rule 4\nINFO max_node {nodes}\nINFO max_memory {}\nBOARD",
        40 << 20
    )?;
    for (made, left) in moves.iter().zip((1..=moves.len()).rev()) {
        let (x, y) = made
            .point
            .map_or((-1, -1), |point| (point.col(), SIZE.row_from_top(point)));
        writeln!(input, "{x},{y},{}", 1 + left % 2)?;
    }
    writeln!(input, "DONE\nEND")?;
    let replies = BufReader::new(engine.stdout.take().ok_or("no output")?)
        .lines()
        .collect::<Result<Vec<_>, _>>()?;
    engine.wait()?;
    Ok(replies
        .into_iter()
        .find(|reply| reply.starts_with("MESSAGE"))
        .ok_or("the engine did not move")?)
}

fn replays_to_a_win(moves: &[Move], line: &str) -> Fallible<bool> {
    let mut position = Position::empty(SIZE);
    for made in moves {
        made.point
            .map(|point| position.board.place(point, made.color))
            .transpose()?;
        position.to_move = !made.color;
    }
    let attacker = position.to_move;
    let mut game =
        Game::from_position(Rules::new(Rule::Renju).with_fouls(FoulMode::Lose), position);
    for name in line.split_whitespace() {
        // A message numbers the rows from the top.
        let name: Point = name.parse()?;
        let point = SIZE.point_from_top(name.col(), name.row());
        if game.outcome().is_none() {
            game.act(game.actor(), Action::Place(point.ok_or("off the board")?))?;
        }
    }
    Ok(game.outcome().and_then(Outcome::winner) == Some(attacker))
}
