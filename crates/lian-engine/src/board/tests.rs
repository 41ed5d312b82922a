use lian_gomoku::Point;
use rand::{
    RngExt, SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IteratorRandom, SliceRandom},
};

use super::*;

/// Crowded positions, in which Black has more stones than a game would give it.
fn positions(count: u64) -> impl Iterator<Item = Position> {
    (0..count).map(|seed| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let size = Size::all().choose(&mut random).unwrap();
        let (black, white) = (
            random.random_range(0.1..0.45),
            random.random_range(0.0..0.25),
        );
        let mut position = Position::empty(size);
        for point in size.points() {
            let draw: f64 = random.random();
            if draw < black + white {
                position
                    .board
                    .place(
                        point,
                        if draw < black {
                            Color::Black
                        } else {
                            Color::White
                        },
                    )
                    .unwrap();
            }
        }
        position
    })
}

fn vacant(position: &Position) -> impl Iterator<Item = Point> {
    position
        .board
        .size()
        .points()
        .filter(|&point| position.board.get(point).is_none())
}

#[test]
fn the_board_finds_the_same_fouls_as_the_referee() {
    let mut false_alarms = 0;
    for position in positions(3000) {
        let mut board = Board::new(&position, Rule::Renju);
        for point in vacant(&position) {
            let is_foul = position.board.foul(point).is_some();
            assert_eq!(
                board.is_foul(point.into()),
                is_foul,
                "{point} in {position:?}"
            );
            false_alarms += usize::from(
                !is_foul && board.threats(point.into(), Color::Black).has(Threats::FOUL),
            );
        }
    }
    assert!(
        false_alarms > 1000,
        "only {false_alarms} positions needed the recursion"
    );
}

#[test]
fn the_board_finds_the_same_fives_as_the_referee_under_every_rule() {
    for (mut position, rule) in positions(300).zip(
        [Rule::Freestyle, Rule::Standard, Rule::Renju]
            .into_iter()
            .cycle(),
    ) {
        let board = Board::new(&position, rule);
        for (point, color) in vacant(&position)
            .flat_map(|point| COLORS.map(|color| (point, color)))
            .collect::<Vec<_>>()
        {
            position.board.place(point, color).unwrap();
            let is_five = position.board.five(point, rule).is_some();
            position.board.remove(point);
            assert_eq!(
                board
                    .spots_with(color, Threats::FIVE)
                    .contains(&point.into()),
                is_five,
                "{point} {rule:?}"
            );
        }
    }
}

#[test]
fn incrementally_updated_threats_match_the_shapes() {
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju];
    for (position, rule) in positions(3000).zip(rules.into_iter().cycle()) {
        let mut board = Board::new(&Position::empty(position.board.size()), rule);
        let mut stones = Vec::from_iter(position.board.stones());
        let seed = stones.len() as u64;
        stones.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        for (point, color) in stones {
            board.place(point.into(), color);
        }
        for (spot, color) in board
            .vacant()
            .iter()
            .flat_map(|spot| COLORS.map(|color| (spot, color)))
        {
            let expected =
                Threats::of(board.shapes(spot, color), shape::Overlines::of(rule, color));
            assert_eq!(
                board.threats(spot, color),
                expected,
                "{spot:?} {rule:?} in {position:?}"
            );
        }
    }
}

#[test]
fn undoing_restores_everything() {
    for position in positions(20) {
        let mut board = Board::new(&position, Rule::Renju);
        let before = board.clone();
        let spots: Vec<_> = board.vacant().iter().step_by(3).collect();
        spots.iter().for_each(|&spot| board.play(spot));
        assert_ne!(board.hash(), before.hash());
        spots.iter().for_each(|_| board.undo());
        assert!(
            board.keys == before.keys
                && board.openness == before.openness
                && board.shapes == before.shapes
                && board.threats == before.threats
        );
        assert_eq!(
            (board.hash(), board.vacant()),
            (before.hash(), before.vacant())
        );
    }
}

#[test]
fn the_board_knows_whose_stone_is_on_each_point() {
    for position in positions(20) {
        let board = Board::new(&position, Rule::Renju);
        for (point, color) in position
            .board
            .size()
            .points()
            .flat_map(|point| COLORS.map(|color| (point, color)))
        {
            assert_eq!(
                board.holds(point.into(), color),
                position.board.get(point) == Some(color)
            );
        }
    }
}
