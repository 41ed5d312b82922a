//! Tests the engine through its public interface, and checks its moves with the referee, [`Game`].

mod book;
mod brain;
mod coach;
mod computer;
#[cfg(unix)]
mod external;
mod lines;
mod puzzles;
mod search;
mod solvers;

use lian_engine::{Computer, Level, Limits};
use lian_gomoku::{Action, Color, Game, Point, Position, Rule, Rules, Size};

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn position(black: &str, white: &str, to_move: Color) -> Position {
    let mut position = Position {
        to_move,
        ..Position::empty(Size::STANDARD)
    };
    for (color, points) in [(Color::Black, black), (Color::White, white)] {
        points
            .split_whitespace()
            .for_each(|name| position.board.place(point(name), color).unwrap());
    }
    position
}

fn played(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(rules);
    moves
        .split_whitespace()
        .for_each(|name| game.act(game.actor(), Action::Place(point(name))).unwrap());
    game
}

fn nodes(nodes: u64) -> Limits {
    Limits::default().with_nodes(nodes)
}

/// The winner after the referee has replayed `line`.
fn winner_of(position: &Position, rule: Rule, line: &[Point]) -> Option<Color> {
    let mut game = Game::from_position(Rules::new(rule), position.clone());
    line.iter()
        .for_each(|&point| game.act(game.actor(), Action::Place(point)).unwrap());
    game.outcome()?.winner()
}

/// Positions from the middle of quick games.
fn middle_games(rule: Rule) -> impl Iterator<Item = Position> {
    (0..25).flat_map(move |seed| {
        let (mut game, mut positions) = (Game::new(Rules::new(rule)), Vec::new());
        let mut player = Computer::new(Level::try_from(3).unwrap(), seed);
        while let Some(action) = player
            .decide(&game, game.actor(), &nodes(100))
            .filter(|_| positions.len() < 30)
        {
            positions.push(game.position());
            game.act(game.actor(), action).unwrap();
        }
        positions.into_iter().skip(8).step_by(3)
    })
}

fn legal_points(position: &Position, rule: Rule) -> Vec<Point> {
    let is_legal = |&point: &Point| {
        position.board.get(point).is_none() && position.foul(point, rule).is_none()
    };
    position.board.size().points().filter(is_legal).collect()
}

fn after(position: &Position, line: &[Point]) -> Position {
    let mut next = position.clone();
    line.iter().for_each(|&point| next.play(point).unwrap());
    next
}

/// A board of nine lines with no five, whose only vacant point is a1.
fn nearly_full() -> Position {
    let mut position = Position::empty(Size::MIN);
    for point in Size::MIN.points().skip(1) {
        let color = if (point.col() + 2 * point.row()) % 4 < 2 {
            Color::Black
        } else {
            Color::White
        };
        position.board.place(point, color).unwrap();
    }
    position
}

/// The nearly full board with Black to move, where a stone on a1 would make an overline.
fn last_point_is_a_foul() -> Position {
    let mut position = nearly_full();
    for name in ["b1", "c1", "d1", "e1", "f1"] {
        position.board.remove(point(name));
        position.board.place(point(name), Color::Black).unwrap();
    }
    position
}
