//! Edits of a game in play, and games that are created or loaded with no move.

use std::time::Duration;

use lian_tiles::{Change::*, *};
use proptest::prelude::*;

use crate::{SHIFTS, at, game, grid, marks, picture, position, rectangle, seeded};

fn tile(letter: char) -> Cell {
    Cell::Tile(Face::from_index(letter as u16 - 'a' as u16))
}

fn take_any(game: &mut Game) {
    let (a, b) = game.grid().moves()[0];
    game.take(a, b).unwrap();
}

#[test]
fn changes_are_made_in_order_and_each_tile_is_accounted_for() {
    let mut game = position("aab. +cbc", "i... ..g.", "None");
    let edit = Edit::new([
        Set(at("11"), Cell::Empty),
        Set(at("13"), tile('d')),
        Set(at("03"), tile('d')),
        Set(at("10"), Cell::Empty),
        Swap(at("00"), at("02")),
        SetSpecial(at("01"), Some(Special::Fuse(4))),
        SetSpecial(at("00"), None),
        Mirror,
        Give(Item::Hammer, 2),
    ]);
    let edited = game.edit(&edit).unwrap();
    assert_eq!(
        [picture(game.grid()), marks(game.grid())],
        ["daab db..", "..4. .g.."]
    );
    assert_eq!(
        (edited.removed, edited.added),
        (vec![at("11"), at("13")], vec![at("00"), at("10")])
    );
    let moves = Vec::from_iter(edited.moved.iter().map(|slide| [slide.from, slide.to]));
    assert_eq!(
        moves,
        [["00", "01"], ["01", "02"], ["02", "03"], ["12", "11"]].map(|cells| cells.map(at))
    );
    assert_eq!(edited.specials, [(at("02"), Special::Fuse(4))]);
    assert_eq!(
        edited.effects,
        [
            Effect::Broken(at("10")),
            Effect::Melted(at("03")),
            Effect::Earned(Item::Hammer)
        ]
    );
    assert_eq!(game.items(Item::Hammer), 11);
}

#[test]
fn an_edit_keeps_the_combo_the_clock_the_score_and_the_lives() {
    let mut game = game(
        &rectangle(6, 4),
        "kinds: 4, seconds: 90, shift: Down, seconds_per_match: 2",
    );
    game.tick(Duration::from_secs(20));
    take_any(&mut game);
    take_any(&mut game);
    let state = |game: &Game| {
        (
            game.combo(),
            game.combo_time_left(),
            game.time_left(),
            game.score(),
            game.lives(),
            game.shift(),
        )
    };
    let before = state(&game);
    game.edit(&Edit::new([AddPairs(2), Mirror]).keeping_clearable())
        .unwrap();
    assert_eq!((state(&game), game.grid().pairs()), (before, 12));
    take_any(&mut game);
    assert_eq!(
        (game.combo(), game.time_left()),
        (3, Some(Duration::from_secs(76)))
    );
}

#[test]
fn an_invalid_edit_is_refused_and_changes_nothing() {
    let face = Face::from_index;
    for (change, error) in [
        (Set(at("04"), Cell::Empty), EditError::OffBoard(at("04"))),
        (
            Swap(at("00"), Pos::new(i32::MIN, i32::MAX)),
            EditError::OffBoard(Pos::new(i32::MIN, i32::MAX)),
        ),
        (Swap(at("00"), at("10")), EditError::NoTile(at("10"))),
        (
            SetSpecial(at("11"), Some(Special::Ice)),
            EditError::NoTile(at("11")),
        ),
        (
            SetSpecial(at("00"), Some(Special::Fuse(0))),
            EditError::SpentFuse(at("00")),
        ),
        (
            SetSpecial(at("00"), Some(Special::Lock)),
            GridError::NoKey.into(),
        ),
        (
            Set(at("00"), Cell::Empty),
            GridError::Unpaired(face(0)).into(),
        ),
        (
            Set(at("10"), tile('z')),
            GridError::Unpaired(face(25)).into(),
        ),
        (AddPairs(u32::MAX), EditError::NoRoom(0)),
    ] {
        let mut game = Game::from_grid(grid("aabb .#..", ""), Shift::None, None);
        let before = game.clone();
        assert_eq!(
            game.edit(&Edit::new([Give(Item::Hint, 1), change])),
            Err(error)
        );
        assert_eq!(game, before);
    }
}

#[test]
fn pairs_go_only_where_tiles_were_and_bring_a_cleared_board_back_into_play() {
    let mut game = game("**.. ****", "kinds: 3");
    (0..3).for_each(|_| take_any(&mut game));
    assert_eq!(game.status(), Status::Cleared);
    game = ron::from_str(&ron::to_string(&game).unwrap()).unwrap();
    assert_eq!(game.edit(&AddPairs(4).into()), Err(EditError::NoRoom(3)));
    game.edit(&Edit::new([Mirror, Refill])).unwrap();
    let mut faces = Vec::from_iter(picture(game.grid()).chars());
    assert_eq!(
        (game.status(), &faces[..2]),
        (Status::Playing, &['.'; 2][..])
    );
    faces.sort();
    assert_eq!(String::from_iter(faces), " ..aabbcc");
}

#[test]
fn an_edit_can_clear_the_board_but_cannot_undo_a_loss_on_time() {
    let mut game = position("aa", "", "None");
    let mut late = game.clone();
    game.edit(&Edit::new(
        ["00", "01"].map(|cell| Set(at(cell), Cell::Empty)),
    ))
    .unwrap();
    let score = game.score();
    game.edit(&Set(at("00"), Cell::Wall).into()).unwrap();
    assert_eq!(
        (game.status(), game.score(), score > 0),
        (Status::Cleared, score, true)
    );
    late.tick(Duration::from_secs(60));
    assert_eq!(late.edit(&Mirror.into()), Err(EditError::Over));
}

#[test]
fn the_time_bonus_is_paid_once_and_an_old_save_is_refilled_with_its_own_faces() {
    let saved = ron::to_string(&game("ab.ba", "seconds: 60")).unwrap();
    let (older, _) = saved.split_once(",start:").unwrap();
    let mut game: Game = ron::from_str(&format!("{older})")).unwrap();
    (0..2).for_each(|_| take_any(&mut game));
    let earned = game.score() - game.time_bonus();
    game.edit(&Refill.into()).unwrap();
    assert_eq!(
        (game.score(), game.grid().get(at("02"))),
        (earned, Cell::Empty)
    );
    assert!(
        ["a", "b"]
            .iter()
            .all(|face| picture(game.grid()).contains(face))
    );
}

#[test]
fn locks_open_with_the_last_key_and_an_unlit_fuse_gets_a_length() {
    let mut game = position("aabbcc", "k.ll..", "None");
    let edited = game
        .edit(&Edit::new([SetSpecial(at("00"), Some(Special::UNLIT))]))
        .unwrap();
    assert_eq!(marks(game.grid()), "3.....");
    assert_eq!(
        edited.effects,
        ["02", "03"].map(|cell| Effect::Unlocked(at(cell)))
    );
}

#[test]
fn a_board_that_is_left_with_no_move_is_reshuffled_at_no_cost() {
    let mut game = position("aa bb", "", "None");
    let edited = game.edit(&Swap(at("01"), at("10")).into()).unwrap();
    assert!(!edited.is_reshuffled);
    let edited = game.edit(&Swap(at("10"), at("11")).into()).unwrap();
    assert!(edited.is_reshuffled && game.grid().has_move());
    assert_eq!(
        (game.lives(), game.shuffles(), game.has_used_items()),
        (3, 9, false)
    );
}

#[test]
fn an_edit_that_walls_in_a_tile_is_refused_if_the_board_must_stay_clearable() {
    let mut game = position("..... .a... ..... ..abb", "", "None");
    let walls = Edit::new(["01", "10", "12", "21"].map(|cell| Set(at(cell), Cell::Wall)));
    assert_eq!(
        game.edit(&walls.clone().keeping_clearable()),
        Err(EditError::Unclearable)
    );
    assert_eq!(game.edit(&walls).unwrap().outlook, Outlook::Unknown);
}

#[test]
fn a_game_loaded_with_no_move_is_reshuffled_for_a_life_or_is_over() {
    assert_eq!(
        Game::from_grid(grid("ab ba", ""), Shift::None, None).status(),
        Status::OutOfMoves
    );
    let mut saved = position("ab ba", "", "None");
    assert_eq!(saved.resolve_dead_board(), Some(Vec::new()));
    assert_eq!(
        (saved.status(), saved.lives(), saved.grid().has_move()),
        (Status::Playing, 2, true)
    );
    assert_eq!((saved.resolve_dead_board(), saved.lives()), (None, 2));
}

fn change() -> impl Strategy<Value = Change> {
    let pos = || (0..4, 0..6).prop_map(Pos::from);
    let special = prop::sample::select(
        &[
            Special::Ice,
            Special::Key,
            Special::Fuse(2),
            Special::Hidden,
        ][..],
    );
    prop_oneof![
        (pos(), pos()).prop_map(|(a, b)| Swap(a, b)),
        (pos(), special).prop_map(|(pos, special)| SetSpecial(pos, Some(special))),
        (0..3_u32).prop_map(AddPairs),
        Just(Refill),
        Just(Mirror),
    ]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_board_that_is_kept_clearable_can_be_cleared_and_is_the_same_everywhere(
        shift in prop::sample::select(&SHIFTS[..]),
        matches in 0..9,
        changes in prop::collection::vec(change(), 1..5),
    ) {
        let mut game = game(&rectangle(6, 4), &format!("kinds: 7, lives: 9, shift: {shift}"));
        (0..matches).for_each(|_| take_any(&mut game));
        let (edit, mut twin) = (Edit::new(changes).keeping_clearable(), game.clone());
        let sent: Edit = ron::from_str(&ron::to_string(&edit).unwrap()).unwrap();
        let outcome = game.edit(&edit);
        prop_assert_eq!(&twin.edit(&sent), &outcome);
        prop_assert_eq!(&twin, &game);
        if outcome.is_ok() {
            let Solution::Found(moves) = game.grid().solve(game.shift(), Grid::USUAL_BUDGET) else {
                panic!("no solution for {}", picture(game.grid()));
            };
            let lives = game.lives();
            moves.into_iter().for_each(|(a, b)| _ = game.take(a, b).unwrap());
            prop_assert_eq!((game.status(), game.lives()), (Status::Cleared, lives));
        }
    }
}
