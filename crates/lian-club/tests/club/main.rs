//! Tournaments, from the entries to the exports.

mod exports;
mod round_robin;
mod standings;
mod swiss;

use lian_club::{Outcome, PlayerId, Report, System, Tournament, Verdict};

/// A tournament of the players 1 to `players`, of whom 1 has the highest rating.
fn tournament(system: System, players: u32, rounds: usize) -> Tournament {
    let mut tournament = Tournament::new("Cup".into(), system, Some(rounds)).unwrap();
    for id in 1..=players {
        tournament.enter(PlayerId(id), 2000 - id as i32).unwrap();
    }
    tournament
}

/// Plays a round, and returns its pairs as "1-4 2-3".
fn play_round(tournament: &mut Tournament, mut decide: impl FnMut([u32; 2]) -> Verdict) -> String {
    let boards = tournament.start_round().unwrap().boards.clone();
    let mut pairs = Vec::new();
    for (board, number) in boards.iter().zip(1..) {
        let ids = board.players.map(|player| player.0);
        let outcome = board
            .outcome
            .unwrap_or_else(|| Outcome::played(decide(ids)));
        tournament
            .set_outcome(tournament.rounds().len(), number, outcome)
            .unwrap();
        pairs.push(format!("{}-{}", ids[0], ids[1]));
    }
    pairs.join(" ")
}

fn favourite([first, second]: [u32; 2]) -> Verdict {
    if first < second {
        Verdict::First
    } else {
        Verdict::Second
    }
}

fn report(tournament: &Tournament) -> Report {
    tournament.report(|player| format!("P{}", player.0))
}
