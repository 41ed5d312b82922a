//! Deals, shuffles and hints on random layouts with specials, checked by replaying them in a
//! `Game`.

use lian_tiles::{Draft, Game, Grid, Level, Pair, Shift, Solution, Status};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use super::{marks, picture};

/// A layout of up to 9×8. About one cell in six has no tile, and one tile in four is special.
fn random_draft(seed: u64) -> Draft {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (width, height) = (rng.random_range(4..=9), rng.random_range(3..=8));
    let mut draw = |symbols: &[u8]| char::from(*symbols.choose(&mut rng).unwrap());
    let mut cells: Vec<_> = (0..width * height)
        .map(|_| draw(b"********************.#++"))
        .collect();
    let count = cells.iter().filter(|&&symbol| symbol == '*').count();
    let first = cells.iter().position(|&symbol| symbol == '*').unwrap();
    if count % 2 == 1 {
        cells[first] = '.';
    }
    let mark = |&symbol: &char| match symbol {
        '*' => draw(b"......................iilkfhg"),
        _ => '.',
    };
    let mut specials: Vec<_> = cells.iter().map(mark).collect();
    if !specials.contains(&'k') {
        specials
            .iter_mut()
            .filter(|mark| **mark == 'l')
            .for_each(|mark| *mark = '.');
    }
    let mut draft = Draft::rectangle("Random".into(), 2, 1, (count / 4).max(1) as u16);
    let rows = |symbols: Vec<char>| symbols.chunks(width).map(String::from_iter).collect();
    (draft.layout, draft.specials) = (rows(cells), rows(specials));
    draft.shift = Shift::ALL[seed as usize % Shift::ALL.len()];
    draft
}

/// The random levels that can be dealt. Asserts that more than four in five can be.
fn random_levels(count: u64) -> Vec<(u64, Level)> {
    let level = |seed| {
        Level::try_from(random_draft(seed))
            .ok()
            .filter(|it| it.deal(seed).is_ok())
    };
    let levels = Vec::from_iter((0..count).filter_map(|seed| Some((seed, level(seed)?))));
    assert!(levels.len() as u64 > count * 8 / 10, "{}", levels.len());
    levels
}

#[track_caller]
fn assert_clears(mut game: Game, moves: &[Pair]) {
    let (lives, start) = (game.lives(), game.grid().clone());
    for &(a, b) in moves {
        game.take(a, b).unwrap();
    }
    let board = format!("{} / {}", picture(&start), marks(&start));
    assert_eq!(
        (game.status(), game.lives()),
        (Status::Cleared, lives),
        "{board}"
    );
}

#[track_caller]
fn solution(game: &Game) -> Vec<Pair> {
    match game.grid().solve(game.shift(), Grid::USUAL_BUDGET) {
        Solution::Found(moves) => moves,
        other => panic!(
            "{other:?} for {} / {}",
            picture(game.grid()),
            marks(game.grid())
        ),
    }
}

#[test]
fn every_deal_is_cleared_by_its_solution_with_no_life_lost() {
    for (seed, level) in random_levels(2600) {
        let game = Game::new(&level, seed).unwrap();
        assert_clears(game, level.deal(seed).unwrap().solution());
    }
}

#[test]
fn after_careless_moves_a_shuffle_can_be_cleared_and_the_solver_finds_how() {
    let mut shuffled = 0;
    for (seed, level) in random_levels(520) {
        let (mut game, mut rng) = (
            Game::new(&level, seed).unwrap(),
            ChaCha8Rng::seed_from_u64(seed),
        );
        for _ in 0..rng.random_range(0..game.grid().pairs()) {
            if let Some(&(a, b)) = game.grid().moves().choose(&mut rng) {
                _ = game.take(a, b);
            }
        }
        if game.shuffle().is_ok() {
            shuffled += 1;
            assert_clears(game.clone(), &solution(&game));
        }
    }
    assert!(shuffled > 390, "{shuffled}");
}

#[test]
fn a_deal_written_down_as_a_hand_set_level_is_cleared_too() {
    for (seed, level) in random_levels(260) {
        let mut draft = level.draft().clone();
        let faces = picture(level.deal(seed).unwrap().grid());
        (draft.layout, draft.kinds) = (faces.split(' ').map(String::from).collect(), None);
        let level = Level::try_from(draft).unwrap();
        assert_clears(
            Game::new(&level, 0).unwrap(),
            level.deal(0).unwrap().solution(),
        );
    }
}

#[test]
fn scattered_marks_do_not_touch_and_a_seed_fixes_their_places() {
    let mut draft = Draft::rectangle("".into(), 6, 4, 4);
    draft.scatter("++kli", 7);
    assert_eq!(
        [draft.layout.join(" "), draft.specials.join(" ")],
        ["***+** *****+ ****** ******", "...... i..... ....l. ..k..."]
    );
}
