//! Solves a file of Renju positions, one `pos` string a line, by continuous fours, and has the referee replay each win.
//!
//! `cargo bench -p lian-engine --bench vcf -- /path/to/positions.txt`

use std::{
    env,
    error::Error,
    fs,
    time::{Duration, Instant},
};

use lian_engine::{Limits, Proof, win_by_fours};
use lian_gomoku::{
    Action, FoulMode, Game, Outcome, Rule, Rules,
    record::{self, NodeId},
};

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        println!("Name a file of positions to run this benchmark.");
        return Ok(());
    };
    let records = record::read(&fs::read(path)?)?;
    let mut times = Vec::new();
    for (record, number) in records.iter().zip(1..) {
        let position = record.position(&record.continuation(NodeId::ROOT).collect::<Vec<_>>());
        let started = Instant::now();
        let proof = win_by_fours(&position, Rule::Renju, &Limits::default().with_time(Duration::from_secs(1)));
        let time = started.elapsed();
        let Proof::Win(line) = proof else {
            println!("position {number}: {proof:?}");
            continue;
        };
        let attacker = position.to_move;
        let mut game = Game::from_position(Rules::new(Rule::Renju).with_fouls(FoulMode::Lose), position);
        for point in line {
            // Every move of the attacker has to leave a five to be made, or the replies were not forced.
            if game.to_move() != attacker && !can_make_five(&game) {
                return Err(format!("position {number}: the move before {point} is no four").into());
            }
            game.act(game.actor(), Action::Place(point))?;
        }
        if game.outcome().and_then(Outcome::winner) != Some(attacker) {
            return Err(format!("position {number}: the line does not win").into());
        }
        times.push(time);
    }
    times.sort();
    let (median, longest) = (times.get(times.len() / 2), times.last());
    println!("{} of {} solved and replayed", times.len(), records.len());
    median.zip(longest).inspect(|(median, longest)| println!("median {median:.2?}, longest {longest:.2?}"));
    Ok(())
}

/// Whether the side that has just moved could make five if it moved again.
fn can_make_five(game: &Game) -> bool {
    game.board().size().points().any(|point| {
        let mut board = game.board().clone();
        board.place(point, !game.to_move()).is_ok() && board.five(point, Rule::Renju).is_some()
    })
}
