//! Where tiles go after a match.

use lian_tiles::{Game, Pos};

use crate::{SHIFTS, level, picture, rectangle};

#[test]
fn each_shift_slides_as_the_manual_says() {
    // The two tiles at the top left are taken. The board's width and height are both odd.
    let before = "aa..a .a.#. ..a.. a...a .a...";
    for (shift, after) in [
        ("None", "....a .a.#. ..a.. a...a .a..."),
        ("Down", "..... ...#. ..... .a..a aaa.a"),
        ("Up", "aaa.a .a.#a ..... ..... ....."),
        ("Left", "a.... a..#. a.... aa... a...."),
        ("Right", "....a ..a#. ....a ...aa ....a"),
        ("ApartVertically", ".aa.a ...#. ..... ..... aa..a"),
        ("ApartHorizontally", "....a a..#. a.... a...a a...."),
        ("TogetherVertically", "..... ...#. .aa.a aa..a ....."),
        ("TogetherHorizontally", "...a. ..a#. ..a.. ..aa. ..a.."),
        ("ShearHorizontally", "a.... a..#. a.... ...aa ....a"),
        ("ShearVertically", "....a ...#a ..... .a... aaa.."),
        ("Inward", "...a. ..a#. ..a.. ..aa. ..a.."),
        ("Outward", "a...a a..#. ..... a.... a...a"),
    ] {
        let mut game = crate::game(before, &format!("shift: {shift}"));
        game.take(Pos::new(0, 0), Pos::new(0, 1)).unwrap();
        assert_eq!(picture(game.grid()), after, "{shift}");
    }
}

#[test]
fn the_reported_slides_turn_the_old_board_into_the_new() {
    for shift in SHIFTS {
        let level = level(&rectangle(7, 6), &format!("kinds: 21, shift: {shift}"));
        let mut game = Game::new(&level, 3).unwrap();
        for &(a, b) in level.deal(3).unwrap().solution() {
            let old: Vec<_> = game
                .grid()
                .tiles()
                .filter(|&(pos, _)| pos != a && pos != b)
                .collect();
            let slides = game.take(a, b).unwrap().slides;
            let moved = |pos| {
                slides
                    .iter()
                    .find(|slide| slide.from == pos)
                    .map_or(pos, |slide| slide.to)
            };
            let mut expected: Vec<_> = old
                .into_iter()
                .map(|(pos, face)| (moved(pos), face))
                .collect();
            expected.sort();
            assert_eq!(game.grid().tiles().collect::<Vec<_>>(), expected, "{shift}");
        }
    }
}
