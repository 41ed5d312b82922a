//! Earning and spending items.

use std::time::Duration;

use lian_tiles::{Effect, Game, Item, Outlook, Refusal, Status};

use super::{at, game, marks, picture, position, specials::names};

const ALL: [Item; 4] = [Item::Hint, Item::Shuffle, Item::Clock, Item::Hammer];

/// Takes a row of pairs from the left. Returns each earned item, with the number of the match that
/// earned it.
fn clear_row(game: &mut Game, pause: Duration) -> Vec<(i32, Item)> {
    let mut earned = Vec::new();
    for index in 0..game.grid().width() / 2 {
        game.tick(pause);
        let made = game.take((0, index * 2).into(), (0, index * 2 + 1).into());
        for effect in made.unwrap().effects {
            if let Effect::Earned(item) = effect {
                earned.push((index + 1, item));
            }
        }
    }
    earned
}

#[test]
fn gifts_give_each_item_in_turn_but_no_clock_in_an_untimed_level() {
    for (clock, counts) in [("seconds: 9", [3; 4]), ("", [4, 4, 0, 4])] {
        let fields = format!(
            "hints: 0, shuffles: 0, specials: [{:?}], {clock}",
            "g".repeat(12)
        );
        let mut game = game(&"a".repeat(12), &fields);
        clear_row(&mut game, Duration::ZERO);
        assert_eq!(ALL.map(|item| game.items(item)), counts);
        assert!(!game.has_used_items());
    }
}

#[test]
fn every_tenth_match_of_a_combo_gives_an_item_if_the_game_asks_for_that() {
    let plain = game(&"a".repeat(44), "");
    let generous = plain.clone().with_combo_items();
    assert_eq!(
        clear_row(&mut generous.clone(), Duration::from_secs(1)),
        [(10, Item::Hammer), (20, Item::Hint)]
    );
    assert_eq!(clear_row(&mut generous.clone(), Duration::from_secs(4)), []);
    assert_eq!(clear_row(&mut plain.clone(), Duration::from_secs(1)), []);
}

#[test]
fn a_stopped_clock_stands_still_and_stops_add_up() {
    let mut game = position("aa", "..", "None");
    (0..2).for_each(|_| game.stop_clock().unwrap());
    game.tick(Duration::from_secs(29));
    let seconds = |time: Option<Duration>| time.map(|time| time.as_secs());
    assert_eq!(
        [game.time_left(), game.stop_left()].map(seconds),
        [Some(60), Some(1)]
    );
    game.tick(Duration::from_secs(5));
    assert_eq!(
        [game.time_left(), game.stop_left()].map(seconds),
        [Some(56), None]
    );
    assert_eq!((game.items(Item::Clock), game.has_used_items()), (7, true));
}

#[test]
fn a_hammer_takes_an_obstacle_or_a_pair() {
    for (tiles, specials, target, expected) in [
        ("#aabb", ".....", "00", [".aabb", ".....", "Broken00"]),
        ("+aabb", ".....", "00", [".aabb", ".....", "Broken00"]),
        ("aabb", "i...", "00", ["aabb", "....", "Melted00"]),
        ("aabbcc", "l.l.k.", "00", ["aabbcc", "..l.k.", "Unlocked00"]),
        ("ab ba", ".. ..", "00", [".b b.", ".. ..", ""]),
        (
            "aabbcc",
            "k.i.l.",
            "00",
            ["..bbcc", "......", "Melted02 Unlocked04"],
        ),
        ("aabb", "1..1", "00", ["..bb", "...1", ""]),
        ("aabb", ".g..", "00", ["..bb", "....", "Unwrapped01 Earned"]),
    ] {
        let mut game = position(tiles, specials, "None");
        let strike = game.hammer(at(target)).unwrap();
        let found = [
            picture(game.grid()),
            marks(game.grid()),
            names(&strike.effects),
        ];
        assert_eq!(found, expected);
        assert_eq!((game.score(), strike.outlook), (0, Outlook::Clearable));
    }
}

#[test]
fn a_hammer_keeps_the_board_clearable_or_says_that_it_is_not() {
    // Taking the nearest partner would leave the other two `a` tiles crossed with the `b` tiles.
    let mut game = position("aaab ..ba", ".... ....", "None");
    let strike = game.hammer(at("00")).unwrap();
    assert_eq!(
        (strike.pair, strike.outlook),
        (Some((at("00"), at("02"))), Outlook::Clearable)
    );

    let mut game = position("ccdd.ab .....ba", "....... .......", "None");
    assert_eq!(game.hammer(at("00")).unwrap().outlook, Outlook::Hopeless);
    let strike = game.hammer(at("02")).unwrap();
    assert!(strike.is_reshuffled && strike.outlook == Outlook::Clearable);
    assert_eq!((game.lives(), game.items(Item::Hammer)), (3, 7));
}

#[test]
fn an_item_that_does_nothing_is_not_spent() {
    let mut stocked = position("a.a", "...", "None");
    let before = stocked.clone();
    for empty in [at("01"), (-1, 900).into()] {
        assert_eq!(stocked.hammer(empty), Err(Refusal::NothingThere));
    }
    assert_eq!(stocked, before);
    stocked.hammer(at("00")).unwrap();
    assert_eq!(stocked.status(), Status::Cleared);
    assert_eq!(stocked.stop_clock(), Err(Refusal::Over));

    let mut bare = game("aa", "seconds: 9");
    assert_eq!(bare.hammer(at("00")), Err(Refusal::NoHammers));
    assert_eq!(bare.stop_clock(), Err(Refusal::NoClocks));
}

#[test]
fn the_next_board_takes_over_the_score_the_clock_and_the_items() {
    let mut first = position("aa", "..", "None");
    first.tick(Duration::from_secs(25));
    first.take(at("00"), at("01")).unwrap();
    let next = game("aabb", "seconds: 60, lives: 1").following(&first);
    assert_eq!(
        (next.score(), next.lives(), next.status()),
        (185, 3, Status::Playing)
    );
    assert_eq!(next.time_left(), Some(Duration::from_secs(35)));
    assert_eq!(ALL.map(|item| next.items(item)), [9; 4]);
}
