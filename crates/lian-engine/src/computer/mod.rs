//! An opponent that plays whole games, under every rule and at one of eight strengths.

mod book;
mod intuition;
mod level;
mod opening;

use std::{num::NonZeroUsize, time::Duration};

use lian_gomoku::{Action, Clock, Game, Player, Point, Step};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use self::level::Style;
pub use self::level::{Level, LevelError};
use crate::{Analysis, Book, Engine, Limits, Query, score::PROVED};

/// With no clock, the strongest level thinks for this long.
pub(crate) const THINKING_TIME: Duration = Duration::from_secs(3);
/// However long the clock is, a person should not have to wait longer than this for a move.
const LONGEST_THINKING_TIME: Duration = Duration::from_secs(60);
/// Until there are this many stones, every level chooses among good moves, so that its games
/// differ.
const VARIED_STONES: usize = 6;
const OPENING_CHOICE_MARGIN: i32 = 40;
/// The fewest nodes that any level gets for deciding on swaps and offers.
const MIN_DECISION_NODES: u64 = 40_000;

/// A computer player. Nothing runs in the background between calls.
pub struct Computer {
    style: Style,
    has_book: bool,
    engine: Engine,
    random: ChaCha8Rng,
}

impl Computer {
    /// A player whose choices among good moves follow from `seed`.
    pub fn new(level: Level, seed: u64) -> Self {
        let engine = if level == Level::MAX {
            Engine::default()
        } else {
            Engine::casual(1 << 20, true)
        };
        Self::with_engine(level, engine, seed)
    }

    pub(crate) fn with_engine(level: Level, engine: Engine, seed: u64) -> Self {
        Self {
            style: level.style(),
            has_book: level.has_book(),
            engine,
            random: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// Lets the strongest level think on several threads.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        if matches!(self.style, Style::Search { nodes: None, .. }) {
            self.engine.set_threads(threads);
        }
        self
    }

    #[cfg(feature = "lab")]
    pub(crate) fn without_book(self) -> Self {
        Self {
            has_book: false,
            ..self
        }
    }

    /// Whether `game` is waiting for `player`: to act, or to answer an offer of a draw.
    pub fn is_asked(game: &Game, player: Player) -> bool {
        game.outcome().is_none() && (game.actor() == player || game.draw_offer() == Some(!player))
    }

    /// The computer's action as `player`, if that player [is asked](Self::is_asked). The action is
    /// legal, however soon the search is stopped.
    ///
    /// The level and the game's clock set the thinking time, and `limits` can only shorten it.
    pub fn decide(&mut self, game: &Game, player: Player, limits: &Limits) -> Option<Action> {
        if !Self::is_asked(game, player) {
            return None;
        }
        let limits = Self::time_for(game, player, limits);
        if game.check(player, Action::Claim).is_ok() {
            return Some(Action::Claim);
        }
        let decision_limits = match self.style {
            Style::Search { nodes: None, .. } => limits.clone(),
            Style::Search {
                nodes: Some(nodes), ..
            } => limits
                .clone()
                .with_nodes(MIN_DECISION_NODES.max(20 * nodes)),
            Style::Intuition(_) => limits.clone().with_nodes(MIN_DECISION_NODES),
        };
        if game.draw_offer() == Some(!player) {
            return Some(self.answer_draw(game, player, &decision_limits.divided(4)));
        }
        let is_strongest = matches!(self.style, Style::Search { nodes: None, .. });
        if self.has_book
            && (is_strongest || game.is_in_opening())
            && let Some(action) = Book::built_in().choose(game, &mut self.random)
        {
            return Some(action);
        }
        let chosen = self.opening_action(game, &decision_limits).or_else(|| {
            let offers = if let Step::Offer { total } = game.step() {
                total
            } else {
                0
            };
            let limits = if offers > 0 {
                limits.divided(offers.into())
            } else {
                limits
            };
            Some(game.action_at(self.choose_point(game, &limits)?))
        });
        Some(chosen.unwrap_or(Action::Pass))
    }

    /// A legal action other than the `barred` actions, if there is any. Runs a short search.
    pub fn decide_otherwise(
        &mut self,
        game: &Game,
        player: Player,
        barred: &[Action],
        limits: &Limits,
    ) -> Option<Action> {
        use Action::*;
        let is_allowed =
            |action: &Action| !barred.contains(action) && game.check(player, *action).is_ok();
        let points = game.board().size().points();
        let points: Vec<_> = points
            .filter(|&point| is_allowed(&game.action_at(point)))
            .collect();
        let query = Query::new(game.position(), game.rules().rule).among(points.clone());
        let limits = Self::time_for(game, player, limits).with_nodes(MIN_DECISION_NODES);
        let best = points
            .first()
            .and_then(|_| self.engine.search(&query, &limits).best());
        let placements = best
            .into_iter()
            .chain(points)
            .map(|point| game.action_at(point));
        let choices = [DeclineDraw, AcceptDraw, Keep, Swap, PlaceTwo, OfferTen].into_iter();
        placements
            .chain(choices)
            .chain((1..=u8::MAX).map(Declare))
            .chain([Pass])
            .find(is_allowed)
    }

    /// The limits that the clock of `player` leaves for one decision.
    pub(crate) fn time_for(game: &Game, player: Player, limits: &Limits) -> Limits {
        let limits = limits.clone().with_time(LONGEST_THINKING_TIME);
        match (game.rules().clock, game.time_left(player)) {
            (Clock::Game { increment, .. }, Some(left)) => {
                limits.with_clock(left, Duration::from_secs(increment.into()))
            }
            (_, Some(left)) => limits.with_time(left / 2),
            (_, None) => limits.with_time(THINKING_TIME),
        }
    }

    /// Accepts a draw if the computer is clearly behind, or is not clearly ahead on a crowded
    /// board.
    fn answer_draw(&mut self, game: &Game, player: Player, limits: &Limits) -> Action {
        let score = self.search(game, limits).score();
        let chance = if game.color_of(player) == game.to_move() {
            score
        } else {
            -score
        }
        .raw_chance();
        let stones = game.board().stones().count();
        let is_crowded = stones * 5 >= game.board().size().points().count() * 2;
        let accepts = stones >= 2 * VARIED_STONES && chance < if is_crowded { 0.6 } else { 0.25 };
        if accepts {
            Action::AcceptDraw
        } else {
            Action::DeclineDraw
        }
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.engine
            .search(&Query::new(game.position(), game.rules().rule), limits)
    }

    fn choose_point(&mut self, game: &Game, limits: &Limits) -> Option<Point> {
        let (position, rule, allowed) = (game.position(), game.rules().rule, allowed_points(game));
        let (stones, centre) = (
            position.board.stones().count(),
            position.board.size().centre(),
        );
        match self.style {
            _ if stones == 0 => Some(centre),
            Style::Intuition(perception) => {
                perception.choose(&position, rule, &allowed, &mut self.random)
            }
            Style::Search {
                uses_network,
                nodes,
                choice_margin,
            } => {
                let choice_margin = if stones < VARIED_STONES {
                    choice_margin.max(OPENING_CHOICE_MARGIN)
                } else {
                    choice_margin
                };
                let query = Query::new(position, rule).with_variations(if choice_margin > 0 {
                    4
                } else {
                    1
                });
                let query = if game.is_in_opening() {
                    query.among(allowed)
                } else {
                    query
                };
                // The first moves are not worth making the player wait.
                let limits = if stones < 3 {
                    limits.clone().with_time(THINKING_TIME).divided(6)
                } else {
                    limits.clone()
                };
                let limits = nodes.into_iter().fold(limits, Limits::with_nodes);
                let analysis = if uses_network {
                    self.engine.search(&query, &limits)
                } else {
                    Engine::casual(1 << 16, false).search(&query, &limits)
                };
                let best = analysis.score().0;
                let least = if best.abs() >= PROVED {
                    best
                } else {
                    best - choice_margin
                };
                let good: Vec<_> = analysis
                    .variations
                    .iter()
                    .filter(|line| line.score.0 >= least)
                    .collect();
                good.choose(&mut self.random).map(|line| line.moves[0])
            }
        }
    }
}

/// The points that may be placed on, offered or picked now, and that are no fouls.
fn allowed_points(game: &Game) -> Vec<Point> {
    let mut board = crate::board::Board::new(&game.position(), game.rules().rule);
    let is_allowed = |&point: &Point| {
        game.board().get(point).is_none()
            && !board.is_forbidden(point.into())
            && (!game.is_in_opening() || game.check(game.actor(), game.action_at(point)).is_ok())
    };
    game.board().size().points().filter(is_allowed).collect()
}

#[cfg(test)]
mod tests {
    use lian_gomoku::Rules;

    use super::*;

    #[test]
    fn the_time_for_a_move_follows_the_clock() {
        let game_of = |seconds: u32| Clock::Game {
            seconds: seconds.try_into().unwrap(),
            increment: 0,
        };
        let seconds = [Clock::None, game_of(66), game_of(1800)].map(|clock| {
            let game = Game::new(Rules::default().with_clock(clock));
            let limits = Computer::time_for(&game, Player::First, &Limits::default());
            limits.time.map(|time| time.as_secs())
        });
        assert_eq!(seconds, [3, 9, 60].map(Some));
    }
}
