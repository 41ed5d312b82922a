//! Times the pairing of every round of large and of tight Swiss tournaments.

use std::time::Instant;

use lian_club::{Outcome, PlayerId, Refusal, System, Tournament, Verdict};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

fn main() -> Result<(), Refusal> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (players, rounds) in [(200, 11), (256, 31), (12, 11), (60, 31)] {
        let mut tournament = Tournament::new(String::new(), System::Swiss, Some(rounds))?;
        for id in 0..players {
            tournament.enter(PlayerId(id), rng.random_range(1000..2000))?;
        }
        let mut times = Vec::new();
        for round in 1..=rounds {
            let started = Instant::now();
            let Ok(boards) = tournament.start_round().map(|it| it.boards.len()) else {
                break;
            };
            times.push(started.elapsed());
            for board in 1..=boards {
                let verdict =
                    [Verdict::First, Verdict::Second, Verdict::Draw][rng.random_range(0..5) / 2];
                tournament.set_outcome(round, board, Outcome::played(verdict))?;
            }
        }
        let slowest = times.iter().max().copied().unwrap_or_default();
        println!(
            "{players} players, {} of {rounds} rounds: the slowest is paired in {slowest:.1?}",
            times.len()
        );
    }
    Ok(())
}
