//! Swiss pairing, as a weighted matching.
//!
//! Three rules are never broken: no two players meet twice, nobody gets a second bye before everyone
//! has had one, and nobody starts more than twice more, or less, than not. Within them, the cheapest
//! matching wins. A difference in score costs most, then two players who are both due to start or
//! both due not to, and last any departure from pairing the top half of a score group with its bottom.

use std::cmp::Reverse;

use mwmatching::Matching;

use crate::{Board, PlayerId, Round, Tournament, round_robin, standings::Card};

const MOST_IMBALANCE: i32 = 2;
const SCORE_COST: i32 = 1_000_000;
const START_COST: i32 = 1_500;
/// Larger differences, in half points, cost no more. This keeps the matching's sums within `i32`.
const WIDEST_GAP: i32 = 14;
const BEST_WEIGHT: i32 = (WIDEST_GAP * WIDEST_GAP + 1) * SCORE_COST;
/// How many matchings may be tried in search of a round after which the other rounds can be paired.
const LOOK_AHEAD: usize = 400;

#[derive(Clone)]
struct Player {
    id: PlayerId,
    half_points: i32,
    met: Vec<PlayerId>,
    byes: usize,
    /// How many more games the player has started than not.
    balance: i32,
    started_last: Option<bool>,
}

impl Player {
    /// The lower this is, the more the player is due to start.
    fn claim(&self) -> i32 {
        2 * self.balance
            + self
                .started_last
                .map_or(0, |started| if started { 1 } else { -1 })
    }
}

/// Two places in the list of players. The place after the last stands for the bye.
type Pair = [usize; 2];

pub(crate) fn pair(tournament: &Tournament) -> Option<Round> {
    let mut cards = Card::all(tournament);
    cards.retain(|card| !card.entrant.withdrawn);
    cards.sort_by_key(|card| Reverse((card.half_points(), card.entrant.rating)));
    let player = |card: &Card| Player {
        id: card.entrant.id,
        half_points: card.half_points(),
        met: card.games.iter().map(|game| game.opponent).collect(),
        byes: card.byes,
        balance: card
            .games
            .iter()
            .map(|game| if game.started { 1 } else { -1 })
            .sum(),
        started_last: card.games.last().map(|game| game.started),
    };
    let players = Vec::from_iter(cards.iter().map(player));
    // Only a small field can pair itself into a dead end.
    let is_small = players.len() <= 2 * tournament.length() + 2;
    // An organiser may have chosen more rounds than there are opponents.
    let possible = tournament.length().min(round_robin::length(players.len()));
    let later = possible.saturating_sub(tournament.rounds.len() + 1);
    let planned = is_small
        .then(|| plan(&players, later, &mut { LOOK_AHEAD }))
        .flatten();
    let pairs = planned.or_else(|| cheapest(&players, &[]))?;

    let mut round = Round::default();
    for pair in pairs {
        match pair.map(|place| players.get(place)) {
            [Some(first), Some(second)] => round.boards.push(Board {
                players: [first.id, second.id],
                outcome: None,
            }),
            [odd, _] => round.bye = odd.map(|it| it.id),
        }
    }
    Some(round)
}

/// The cheapest round found after which `later` more rounds can be paired. If the cheapest of all
/// leads to a dead end, its pairs are ruled out one at a time, from the lowest board up.
fn plan(players: &[Player], later: usize, tries: &mut usize) -> Option<Vec<Pair>> {
    let mut candidates = std::collections::VecDeque::from([Vec::new()]);
    let mut failed = Vec::new();
    while let Some(banned) = candidates.pop_front() {
        *tries = tries.checked_sub(1)?;
        let Some(pairs) = cheapest(players, &banned).filter(|it| !failed.contains(it)) else {
            continue;
        };
        if later == 0 || plan(&after(players, &pairs), later - 1, tries).is_some() {
            return Some(pairs);
        }
        candidates.extend(
            pairs
                .iter()
                .rev()
                .map(|&pair| [&banned[..], &[pair]].concat()),
        );
        failed.push(pairs);
    }
    None
}

/// The players after a round, whatever its results.
fn after(players: &[Player], pairs: &[Pair]) -> Vec<Player> {
    let mut next = players.to_vec();
    for &[first, second] in pairs {
        if second == players.len() {
            next[first].byes += 1;
            continue;
        }
        for (own, other, started) in [(first, second, true), (second, first, false)] {
            next[own].met.push(players[other].id);
            next[own].balance += if started { 1 } else { -1 };
            next[own].started_last = Some(started);
        }
    }
    next
}

/// The cheapest way to pair everyone, from the top board down, each pair with its starter first.
fn cheapest(players: &[Player], banned: &[Pair]) -> Option<Vec<Pair>> {
    let places = players.len().next_multiple_of(2);
    let all = (0..places).flat_map(|high| (high + 1..places).map(move |low| (high, low)));
    let allowed =
        all.filter(|&(high, low)| !banned.contains(&[high, low]) && !banned.contains(&[low, high]));
    let edges = allowed
        .filter_map(|(high, low)| Some((high, low, BEST_WEIGHT - cost(players, high, low)?)));
    let mates = Matching::new(edges.collect()).max_cardinality().solve();
    let pairs = mates
        .into_iter()
        .enumerate()
        .filter(|&(high, low)| high < low && low < places);
    let with_starter = |(board, (high, low)): (usize, (usize, usize))| {
        let order = players
            .get(low)
            .map(|it| (players[high].claim(), board % 2) > (it.claim(), 0));
        if order == Some(true) {
            [low, high]
        } else {
            [high, low]
        }
    };
    let pairs = Vec::from_iter(pairs.enumerate().map(with_starter));
    (2 * pairs.len() == places).then_some(pairs)
}

/// What it costs to pair two places, or `None` if the rules forbid it.
fn cost(players: &[Player], high: usize, low: usize) -> Option<i32> {
    let one = &players[high];
    let gap =
        |other: &Player| (one.half_points - other.half_points).min(WIDEST_GAP).pow(2) * SCORE_COST;
    let Some(other) = players.get(low) else {
        let is_due = players.iter().all(|it| it.byes >= one.byes);
        return players
            .last()
            .filter(|_| is_due)
            .map(|last| gap(last) + 2 * (low - high) as i32);
    };
    let is_lopsided = one.balance == other.balance && one.balance.abs() >= MOST_IMBALANCE;
    if is_lopsided || one.met.contains(&other.id) {
        return None;
    }
    let is_clash = one.claim() * other.claim() > 0;
    let clash = i32::from(is_clash) * one.claim().abs().min(other.claim().abs()) * START_COST;
    let above = |score: i32| players.partition_point(|it| it.half_points > score);
    let distance = match one.half_points == other.half_points {
        true => (above(one.half_points - 1) - above(one.half_points)) / 2,
        false => 1,
    };
    Some(gap(other) + clash + 3 * (low - high).abs_diff(distance) as i32)
}
