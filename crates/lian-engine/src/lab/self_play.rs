//! Plays the games that the network learns from.

use std::{
    cmp::Reverse,
    fs::{self, OpenOptions},
    io::Write,
    path::PathBuf,
};

use lian_gomoku::{Rule, Size};
use rand::{
    RngExt,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    EngineConfig, Outcome,
    games::{self, Game, Turn},
    openings::{self, Line},
    seeded_random,
};
use crate::{
    Analysis, Engine, Limits, Query, Score,
    board::{Board, Spot},
};

/// Games end here, since later positions add little to training.
const MAX_STONES: usize = 110;
/// How often a game is replayed from just before its loser's mistake. Quick searches make mistakes
/// early, and would otherwise seldom reach the crowded, even positions of a good game.
const REPLAY_CHANCE: f64 = 0.4;
/// The moves of a detour, which is a short game from a position inside a search.
const DETOUR_MOVES: usize = 8;
/// A value within this of 0 is even.
const EVEN: i32 = 100;

/// Plays games against itself, and adds them to a file until that has enough. Run one for each
/// core.
#[derive(clap::Args)]
pub(super) struct SelfPlay {
    file: PathBuf,
    /// The games that the file should hold.
    #[arg(long)]
    games: usize,
    #[arg(long)]
    seed: u64,
    /// The search for each move.
    #[arg(long, default_value_t = 4000)]
    nodes: u64,
    /// Plays only detours: short games from positions inside the searches of this file's games.
    #[arg(long)]
    detours_from: Option<PathBuf>,
    #[arg(long, default_value = "()")]
    engine: EngineConfig,
}

impl SelfPlay {
    pub(super) fn run(self) -> Outcome {
        let mut earlier = match self.file.exists() {
            true => games::read(&self.file)?,
            false => Vec::new(),
        };
        // Rewriting the file drops a game that was cut off.
        fs::write(
            &self.file,
            Vec::from_iter(earlier.iter().flat_map(Game::to_bytes)),
        )?;
        let mut file = OpenOptions::new().append(true).open(&self.file)?;
        let (count, mut last) = (earlier.len(), earlier.pop());
        let sources = self.detours_from.as_deref().map(games::read).transpose()?;
        for number in count..self.games {
            let random = &mut seeded_random(self.seed, number);
            let mut engine = self.engine.engine(1 << 18);
            let game = if let Some(sources) = &sources {
                let start = (0..10_000)
                    .find_map(|_| detour(sources.choose(random)?, &mut engine, random))
                    .ok_or("that file has no games")?;
                let stones = start.turns.len() + DETOUR_MOVES;
                self.play((start, stones), None, &mut engine, random)
            } else {
                let again = last.filter(|_| random.random_bool(REPLAY_CHANCE));
                let (start, avoided) = again
                    .and_then(before_the_mistake)
                    .unwrap_or_else(|| (opening(&mut engine, random), None));
                self.play((start, MAX_STONES), avoided, &mut engine, random)
            };
            file.write_all(&game.to_bytes())?;
            last = Some(game);
        }
        Ok(())
    }

    /// Plays `game` until it is decided or has `stones`, beginning with a move other than `avoided`.
    fn play(
        &self,
        (mut game, stones): (Game, usize),
        mut avoided: Option<Spot>,
        engine: &mut Engine,
        random: &mut ChaCha8Rng,
    ) -> Game {
        let mut line = line_of(game.size, &game.turns);
        while game.turns.len() < stones {
            let query = Query::new(line.position.clone(), game.rule);
            let sensible = || Board::new(&line.position, game.rule).sensible_moves();
            let limits = Limits::default().with_nodes(self.nodes);
            let turn = if let Some(avoided) = avoided.take() {
                let others = sensible().into_iter().filter(|&spot| spot != avoided);
                let query = query.among(others.filter_map(Spot::point));
                let best = engine.search(&query, &limits).best();
                best.map(|best| Turn::given(best.into()))
            } else {
                let mut turn = searched(&engine.search(&query, &limits));
                // The search visits many positions that good play never reaches, so some moves are
                // random to train the network on such positions.
                let random_move = match random.random_range(0..200) {
                    0 => sensible().choose(random).copied(),
                    1..11 => {
                        let guesses =
                            engine.search(&query.with_variations(6), &limits.with_nodes(0));
                        let guess = guesses.variations.choose(random);
                        guess.map(|variation| variation.moves[0].into())
                    }
                    _ => None,
                };
                if let Some((turn, random_move)) = turn.as_mut().zip(random_move) {
                    turn.played = random_move;
                }
                turn
            };
            let Some((turn, point)) = turn.and_then(|turn| Some((turn, turn.played.point()?)))
            else {
                break;
            };
            game.turns.push(turn);
            let wins_in = turn
                .search_result
                .and_then(|(_, value)| Score(value).wins_in());
            if wins_in.is_some_and(|stones| stones <= 3) {
                break;
            }
            line.play(point);
        }
        game
    }
}

fn line_of(size: Size, turns: &[Turn]) -> Line {
    let mut line = Line::new(size);
    let points = turns.iter().filter_map(|turn| turn.played.point());
    points.for_each(|point| line.play(point));
    line
}

/// The start of a detour from one of `source`'s positions. A short game often gives `None`, so that
/// over many games each position is equally likely.
fn detour(source: &Game, engine: &mut Engine, random: &mut ChaCha8Rng) -> Option<Game> {
    let at = random.random_range(0..MAX_STONES);
    source.turns.get(at)?.search_result?;
    let query = Query::new(
        line_of(source.size, &source.turns[..at]).position,
        source.rule,
    );
    let inside = engine.evaluated(&query, &Limits::default().with_nodes(600));
    let (stones, to_move) = inside.choose(random)?;
    let [black, white] = stones.map(|spots| Vec::from_iter(spots.iter().map(Turn::given)));
    let turns = (0..black.len() + white.len()).map(|at| [&black, &white][at % 2][at / 2]);
    // After a null move, the colours have not taken turns.
    (black.len() == white.len() + *to_move as usize).then(|| Game {
        turns: turns.collect(),
        ..*source
    })
}

fn opening(engine: &mut Engine, random: &mut ChaCha8Rng) -> Game {
    let rule = match random.random_range(0..100) {
        0..58 => Rule::Renju,
        58..95 => Rule::Freestyle,
        _ => Rule::Standard,
    };
    let size = Size::all()
        .choose(random)
        .filter(|_| random.random_bool(0.08))
        .unwrap_or(Size::STANDARD);
    let tolerance = random.random_range(30..220);
    let moves = openings::even(
        engine,
        (rule, size, openings::USUAL_STONES),
        random,
        tolerance,
        0,
    )
    .moves;
    let turns = moves.into_iter().map(|point| Turn::given(point.into()));
    Game {
        rule,
        size,
        turns: turns.collect(),
    }
}

/// The game up to the last position that its loser thought even, and the move that the loser made
/// there.
fn before_the_mistake(mut game: Game) -> Option<(Game, Option<Spot>)> {
    let is_even = |turn: &Turn| turn.search_result.is_some_and(|(_, value)| value > -EVEN);
    let losers_turns = (0..game.turns.len().checked_sub(1)?).rev().step_by(2);
    let at = losers_turns
        .into_iter()
        .find(|&at| is_even(&game.turns[at]))?;
    let mistake = game.turns[at].played;
    game.turns = Vec::from_iter(game.turns[..at].iter().map(|turn| Turn::given(turn.played)));
    (at < MAX_STONES / 2).then_some((game, Some(mistake)))
}

/// The search's best move, as a turn.
fn searched(analysis: &Analysis) -> Option<Turn> {
    let best = analysis.best()?.into();
    let mut turn = Turn::given(best);
    turn.search_result = Some((best, analysis.score().0));
    let mut effort = analysis.effort.clone();
    effort.sort_by_key(|&(_, nodes)| Reverse(nodes));
    let total: u64 = effort.iter().map(|(_, nodes)| nodes).sum();
    for (share, (spot, nodes)) in turn.effort.iter_mut().zip(effort) {
        *share = (spot, (nodes * 1000 / total.max(1)) as i16);
    }
    Some(turn)
}
