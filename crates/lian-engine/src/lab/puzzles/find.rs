//! Picks the positions of a game that make good puzzles.

use lian_gomoku::{Color, Position, Rule};

use super::{book_of, grade::grade};
use crate::{
    Attack, Engine, Goal, Limits, Proof, Puzzle, Query,
    board::{Board, Threats, Urgency},
    lab::games::Game,
    puzzle::judge::passed,
    score::PROVED,
    win_by_threats,
};

const FUKUMI: usize = 5;
const TRAPS: usize = 6;
const DEFENCES: usize = 7;
const QUICK_NODES: u64 = 2_000;
const WIN_NODES: u64 = 20_000;
const DEFENCE_NODES: u64 = 120_000;
/// With at least this value in a game, the position probably has a forced win.
const WINNING: i32 = 600;

/// The graded puzzles of a game, each with the index of its book, for the books that `have_room`.
pub(super) fn in_game(
    game: &Game,
    max_stones: usize,
    have_room: impl Fn(usize) -> bool,
) -> Vec<(usize, Puzzle)> {
    let (mut position, mut found, rule) = (Position::empty(game.size), Vec::new(), game.rule);
    for turn in game.turns.iter().take(max_stones) {
        let is_forced = matches!(
            Board::new(&position, rule).urgency(),
            Urgency::Block(_) | Urgency::Lost
        );
        let may_trap = have_room(TRAPS) && rule == Rule::Renju && position.to_move == Color::White;
        let is_quiet =
            || have_room(FUKUMI) && win_by_threats(&position, rule, &quick()) == Proof::NoWin;
        let task = match turn.search_result.filter(|_| !is_forced) {
            Some((_, PROVED..))
                if may_trap || (0..FUKUMI).any(&have_room) && is_race(&position, rule) =>
            {
                Some((Goal::Win, WIN_NODES))
            }
            Some((_, WINNING..)) if is_quiet() => Some((Goal::Win, WIN_NODES)),
            Some((_, -400..300)) if have_room(DEFENCES) && has_hidden_threat(&position, rule) => {
                Some((Goal::Defend, DEFENCE_NODES))
            }
            _ => None,
        };
        let puzzle =
            task.and_then(|(goal, nodes)| grade(Puzzle::new(rule, position.clone(), goal), nodes));
        let suits = |&book: &usize| have_room(book) && (book >= FUKUMI || is_race(&position, rule));
        found.extend(puzzle.and_then(|puzzle| Some((book_of(&puzzle).filter(suits)?, puzzle))));
        if turn
            .played
            .point()
            .is_none_or(|point| position.play(point).is_err())
        {
            break;
        }
    }
    found
}

fn quick() -> Limits {
    Limits::default().with_nodes(QUICK_NODES)
}

/// Whether the opponent would win after a pass, so that a slow move is clearly wrong.
fn is_race(position: &Position, rule: Rule) -> bool {
    win_by_threats(&passed(position), rule, &quick())
        .line()
        .is_some()
}

/// Whether the opponent threatens a win by fours that is longer than an open three's, or that the
/// side to move might answer with a four.
fn has_hidden_threat(position: &Position, rule: Rule) -> bool {
    let threat = Attack::Fours
        .prove(&passed(position), rule, &quick())
        .line();
    let has_four = || {
        Board::new(position, rule)
            .all_threats(position.to_move)
            .has(Threats::FOUR)
    };
    threat.is_some_and(|line| line.len() >= 5 || has_four())
}

/// Whether the search, which also tries quiet moves, confirms the puzzle: there is no much quicker
/// win, and no accepted defence loses.
pub(super) fn is_fair(puzzle: &Puzzle) -> bool {
    let (query, limits) = (
        Query::new(puzzle.position.clone(), puzzle.rule),
        Limits::default().with_nodes(2 * WIN_NODES),
    );
    let score = |query: Query| Engine::new(1 << 20).search(&query, &limits).score();
    match puzzle.wins_in {
        Some(stones) => score(query).wins_in().is_some_and(|found| {
            (stones - u32::from(book_of(puzzle) >= Some(FUKUMI))..=stones).contains(&found)
        }),
        None => {
            let holding = Attack::Threes
                .defences(&puzzle.position, puzzle.rule, &Limits::default())
                .holding;
            let chances = Vec::from_iter(
                holding
                    .into_iter()
                    .map(|point| score(query.clone().among([point])).raw_chance()),
            );
            chances.iter().all(|chance| (0.02..0.9).contains(chance))
                && chances.iter().any(|&chance| chance > 0.2)
        }
    }
}
