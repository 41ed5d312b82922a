//! The score, the clock, lives, hints and shuffles.

use std::time::Duration;

use lian_tiles::{Game, Grid, Match, Pair, Pos, Refusal, Status};

use crate::{game, picture};

/// The puzzle can be solved, but taking the first two `a` tiles leaves two pairs crossed in a
/// square, with no move.
const TRAP: &str = "aaab ..ba";

fn take(game: &mut Game, a: (i32, i32), b: (i32, i32)) -> Result<Match, Refusal> {
    game.take(a.into(), b.into())
}

fn hint(game: &mut Game) -> Result<Pair, Refusal> {
    game.take_hint(&game.grid().solve(game.shift(), Grid::USUAL_BUDGET))
        .map(|(pair, _)| pair)
}

fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let mut game = game(TRAP, "");
    let before = game.clone();
    assert_eq!(
        take(&mut game, (0, 0), (0, 3)),
        Err(Refusal::DifferentFaces)
    );
    assert_eq!(take(&mut game, (0, 3), (1, 2)), Err(Refusal::NoPath));
    for not_a_tile in [(0, 0), (1, 0), (-1, 0), (i32::MAX, i32::MIN)] {
        assert_eq!(
            take(&mut game, (0, 0), not_a_tile),
            Err(Refusal::NotTwoTiles)
        );
    }
    assert_eq!(game, before);
}

#[test]
fn quick_matches_build_a_combo_and_time_left_is_a_bonus() {
    let mut game = game("aabbccdd", "seconds: 60").with_score(1000);
    let mut play = |wait, col| {
        game.tick(seconds(wait));
        take(&mut game, (0, col), (0, col + 1))
            .map(|made| (made.combo, made.points))
            .unwrap()
    };
    assert_eq!(
        [play(1, 0), play(2, 2), play(3, 4), play(4, 6)],
        [(1, 10), (2, 15), (3, 20), (1, 10)]
    );
    assert_eq!(
        (game.status(), game.score()),
        (Status::Cleared, 1000 + 55 + 50 * 5)
    );
    game.tick(seconds(100));
    assert_eq!((game.status(), game.time_bonus()), (Status::Cleared, 250));
}

#[test]
fn the_game_ends_when_time_runs_out() {
    let mut game = game("aa", "seconds: 5");
    game.tick(seconds(4));
    assert_eq!(game.status(), Status::Playing);
    game.tick(seconds(1));
    assert_eq!(game.status(), Status::OutOfTime);
    assert_eq!(take(&mut game, (0, 0), (0, 1)), Err(Refusal::Over));
}

#[test]
fn a_board_with_no_move_costs_a_life_and_the_clock_keeps_running() {
    let mut game = game(TRAP, "lives: 1, seconds: 10");
    assert!(take(&mut game, (0, 0), (0, 1)).unwrap().lost_life);
    assert_eq!(
        (game.status(), game.lives(), game.shuffles()),
        (Status::Playing, 0, 2)
    );
    assert!(!game.grid().moves().is_empty());
    game.tick(seconds(1));
    assert_eq!(game.time_left(), Some(seconds(9)));
}

#[test]
fn a_board_with_no_move_costs_a_shuffle_if_no_life_is_left() {
    let mut game = game(TRAP, "lives: 0, shuffles: 2");
    let made = take(&mut game, (0, 0), (0, 1)).unwrap();
    assert!(made.spent_shuffle && !made.lost_life && game.has_used_items());
    assert_eq!((game.status(), game.shuffles()), (Status::Playing, 1));
    assert!(!game.grid().moves().is_empty());
}

#[test]
fn a_board_with_no_move_ends_the_game_if_no_life_or_shuffle_is_left() {
    let mut game = game(TRAP, "lives: 0, shuffles: 0");
    take(&mut game, (0, 0), (0, 1)).unwrap();
    assert_eq!(game.status(), Status::OutOfMoves);
}

#[test]
fn the_check_for_a_move_comes_after_the_tiles_have_slid() {
    // Taking the two `a` tiles leaves `b` and `c` crossed, until sliding uncrosses them.
    let mut game = game(
        "aabc ..cb",
        "shift: ShearHorizontally, lives: 0, shuffles: 0",
    );
    take(&mut game, (0, 0), (0, 1)).unwrap();
    assert_eq!(
        (picture(game.grid()).as_str(), game.status()),
        ("bc.. ..cb", Status::Playing)
    );
}

#[test]
fn every_copy_of_a_face_is_considered() {
    let game = game("a#a#a#a#aa", "");
    assert!(
        game.grid()
            .moves()
            .contains(&(Pos::new(0, 8), Pos::new(0, 9)))
    );
}

#[test]
fn asking_for_the_same_hint_again_is_free() {
    let mut game = game("aabb", "hints: 1");
    let (a, b) = hint(&mut game).unwrap();
    assert_eq!([hint(&mut game), hint(&mut game)], [Ok((a, b)); 2]);
    game.take(a, b).unwrap();
    assert_eq!(
        (game.hint(), hint(&mut game)),
        (None, Err(Refusal::NoHints))
    );
}

#[test]
fn shuffles_run_out() {
    let mut game = game("aabb", "shuffles: 1");
    assert_eq!(
        [game.shuffle(), game.shuffle()],
        [Ok(()), Err(Refusal::NoShuffles)]
    );
}

#[test]
fn a_saved_game_goes_on_as_the_original_does() {
    let mut game = game("****** ******", "kinds: 4, seconds: 30, shift: Left");
    game.tick(Duration::from_millis(1234));
    hint(&mut game).unwrap();
    let mut loaded: Game = ron::from_str(&ron::to_string(&game).unwrap()).unwrap();
    game.shuffle().unwrap();
    loaded.shuffle().unwrap();
    assert_eq!(loaded, game);
}
