//! The Berger tables. A player's number is their place in the order of entry.

use crate::{Board, Outcome, Round, Verdict, tournament::Entrant};

/// How many rounds this many players need.
pub(crate) fn length(players: usize) -> usize {
    players.next_multiple_of(2) - 1
}

/// The round that follows `played` others. With an odd number of players, whoever meets the missing
/// last player has the bye.
pub(crate) fn pair(entrants: &[Entrant], played: usize) -> Round {
    let last = length(entrants.len());
    let pivot = played * last.div_ceil(2) % last;
    let top = if played.is_multiple_of(2) {
        [pivot, last]
    } else {
        [last, pivot]
    };
    let others = (1..=last / 2).map(|step| [(pivot + step) % last, (pivot + last - step) % last]);
    let mut round = Round::default();
    for numbers in [top].into_iter().chain(others) {
        match numbers.map(|number| entrants.get(number)) {
            [Some(first), Some(second)] => round.boards.push(board(first, second)),
            [first, second] => {
                round.bye = first.or(second).filter(|it| !it.withdrawn).map(|it| it.id)
            }
        }
    }
    round
}

fn board(first: &Entrant, second: &Entrant) -> Board {
    let verdict = match (first.withdrawn, second.withdrawn) {
        (false, false) => None,
        (false, true) => Some(Verdict::First),
        (true, false) => Some(Verdict::Second),
        (true, true) => Some(Verdict::Neither),
    };
    Board {
        players: [first.id, second.id],
        outcome: verdict.map(Outcome::forfeit),
    }
}
