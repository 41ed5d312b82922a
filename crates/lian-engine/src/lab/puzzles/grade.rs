//! Proves a puzzle, and works out its motifs and its rating from the proof.

use lian_gomoku::Point;

use crate::{
    Attack, Goal, Limits, Motif, Proof, Puzzle, Ruling,
    board::{Board, Shape, Spot, Threats, Urgency},
    eval::{
        Candidate, Evaluator, POLICY_UNIT, network::Network, vector::Instructions, weights::Weights,
    },
    win_by_fours, win_by_threats,
};

const MAX_DEFENCES: usize = 3;

/// The terms of a rating: a base, and the points for each stone on the board, each move to find,
/// and each bit of [`surprise`].
const BASE: f32 = 560.0;
const RATING_PER_STONE: f32 = 4.0;
const RATING_PER_MOVE: f32 = 130.0;
const RATING_PER_BIT: f32 = 55.0;
/// Caps a move's surprise, since a person who checks every four also finds a four that the network
/// thinks very unlikely.
const MAX_BITS_PER_MOVE: f32 = 6.0;

/// `None` if the puzzle is not proved, or is a defence with too many answers.
pub(super) fn grade(mut puzzle: Puzzle, nodes: u64) -> Option<Puzzle> {
    let limits = Limits::default().with_nodes(nodes);
    let (moves, bits) = match puzzle.goal {
        Goal::Win => grade_win(&mut puzzle, &limits)?,
        _ => grade_defence(&mut puzzle, &limits)?,
    };
    puzzle.motifs.sort();
    puzzle.motifs.dedup();
    let stones = puzzle.position.board.stones().count() as f32;
    let rating = BASE + RATING_PER_STONE * stones + RATING_PER_MOVE * moves + RATING_PER_BIT * bits;
    puzzle.rating = Some((rating / 10.0).round() as u16 * 10);
    Some(puzzle)
}

/// Returns the number of moves that the player has to find, and their total surprise.
fn grade_win(puzzle: &mut Puzzle, limits: &Limits) -> Option<(f32, f32)> {
    let (position, rule) = (&puzzle.position, puzzle.rule);
    let fours = win_by_fours(position, rule, limits).line();
    let mut motifs = vec![if fours.is_some() {
        Motif::Vcf
    } else {
        Motif::Vct
    }];
    let line = fours.or_else(|| match win_by_threats(position, rule, limits) {
        Proof::NoWin => Attack::Threats.prove(position, rule, limits).line(),
        proof => proof.line(),
    })?;
    let (mut board, mut moves, mut bits) = (Board::new(position, rule), 0.0, 0.0);
    for (&point, is_own) in line.iter().zip([true, false].into_iter().cycle()) {
        let (spot, urgency) = (Spot::from(point), board.urgency());
        let threats = board.threats(spot, board.to_move());
        if is_own && !matches!(urgency, Urgency::Block(_) | Urgency::Wins { plies: 1, .. }) {
            let is_open_four = board
                .shapes(spot, board.to_move())
                .contains(&Shape::OpenFour);
            motifs.extend(shape_motif(threats).filter(|_| !is_open_four));
            moves += f32::from(!is_open_four);
            bits += surprise(&mut board, &[point]);
        }
        let fives = board.spots_with(!board.to_move(), Threats::FIVE);
        motifs.extend(
            (!is_own && urgency == Urgency::Lost && fives.len() == 1).then_some(Motif::Trap),
        );
        motifs.extend(
            (matches!(urgency, Urgency::Block(_)) && !is_own && threats.has(Threats::FOUR))
                .then_some(Motif::CounterFour),
        );
        board.play(spot);
    }
    (puzzle.motifs, puzzle.wins_in) = (motifs, Some(line.len().div_ceil(2) as u32));
    Some((moves, bits))
}

fn shape_motif(threats: Threats) -> Option<Motif> {
    let kinds = [
        (Threats::OPEN_FOUR, Motif::DoubleFour),
        (Threats::FOUR_THREE, Motif::FourThree),
        (Threats::DOUBLE_THREE, Motif::DoubleThree),
    ];
    let fork = kinds.into_iter().find(|&(kind, _)| threats.has(kind));
    let is_quiet = !threats.has(Threats::FOUR | Threats::THREE);
    fork.map(|(_, motif)| motif)
        .or(is_quiet.then_some(Motif::Fukumi))
}

/// The rating counts the moves of the opponent's threat. An open three makes a puzzle only if no
/// plain block stops it.
fn grade_defence(puzzle: &mut Puzzle, limits: &Limits) -> Option<(f32, f32)> {
    let (position, rule) = (&puzzle.position, puzzle.rule);
    // Most positions have too many answers, and a short search is enough to reject them.
    let quick_result = Attack::Threes.defences(position, rule, &limits.divided(12));
    (quick_result.holding.len() <= MAX_DEFENCES).then_some(())?;
    let found = Attack::Threes.defences(position, rule, limits);
    let threat = found.threat.line().filter(|_| found.undecided.is_empty())?;
    let is_final = |&point: &Point| puzzle.judge(position, point, limits) == Ruling::Solved;
    let mut board = Board::new(position, rule);
    let is_four = |&point: &Point| {
        board
            .threats(point.into(), position.to_move)
            .has(Threats::FOUR)
    };
    let needs_four = found.holding.iter().all(is_four);
    let is_sharp =
        (1..=MAX_DEFENCES).contains(&found.holding.len()) && (needs_four || threat.len() >= 5);
    (is_sharp && (needs_four || found.holding.iter().all(is_final))).then_some(())?;
    puzzle.motifs = [Motif::Defence]
        .into_iter()
        .chain(needs_four.then_some(Motif::CounterFour))
        .collect();
    let moves = (threat.len() / 2).min(6) as f32 + f32::from(needs_four);
    Some((moves, surprise(&mut board, &found.holding)))
}

/// How unlikely the casual network thinks it is that one of `points` is the best move, in bits.
fn surprise(board: &mut Board, points: &[Point]) -> f32 {
    let mut network = Network::new(Weights::casual(), Instructions::best());
    let mut moves: Vec<_> = board.vacant().iter().map(Candidate::from).collect();
    network.start(board);
    network.set_policies(board, &mut moves);
    let top = moves
        .iter()
        .map(|candidate| candidate.policy)
        .max()
        .unwrap_or(0);
    let odds = |candidate: &Candidate| ((candidate.policy - top) as f32 / POLICY_UNIT as f32).exp();
    let is_meant = |candidate: &&Candidate| {
        candidate
            .spot
            .point()
            .is_some_and(|point| points.contains(&point))
    };
    let (meant, all): (f32, f32) = (
        moves.iter().filter(is_meant).map(odds).sum(),
        moves.iter().map(odds).sum(),
    );
    (all / meant).log2().min(MAX_BITS_PER_MOVE)
}
