//! Special tiles and items in the game, and in its editor.

use bevy::{input::keyboard::Key, prelude::*};
use lian_tiles::{Draft, Level};

use super::{Lian, tiles::with_level};

#[test]
fn the_player_is_told_why_a_tile_cannot_be_chosen_and_what_a_blast_cost() {
    let fields = r#"layout: ["aabbccddeeffgghh"], specials: ["..i.l.k.......f."], lives: 0"#;
    let mut lian = with_level(fields);
    lian.start_tiles("mine.ron");
    lian.click_cell(IVec2::new(2, 0));
    lian.expect("That tile is frozen");
    lian.click_cell(IVec2::new(4, 0));
    lian.expect("That tile is locked");
    for col in [0, 2, 6, 4] {
        lian.take(&[((0, col).into(), (0, col + 1).into())]);
    }
    lian.expect("A firecracker went off, and your hearts were all gone");
}

#[test]
fn gifts_give_items_that_their_buttons_spend() {
    let mut lian = with_level(r#"layout: ["aabbcc#dd"], specials: ["gggg"], seconds: 60"#);
    lian.start_tiles("mine.ron");
    lian.press("Hammer");
    lian.expect("You have no hammer");
    lian.take(&[0, 2].map(|col| ((0, col).into(), (0, col + 1).into())));
    lian.expect("Hint|H|4|Shuffle|S|3|Hammer|B|1|Clock|C|1");
    lian.press("Clock");
    lian.wait(20);
    assert_eq!(lian.seconds_left(), 55);
    lian.press("Hammer");
    lian.click_cell(IVec2::new(4, 0));
    assert_eq!(lian.tiles().grid().pairs(), 1);
    lian.expect("Hammer|B|0|Clock|C|0");
}

#[test]
fn the_editor_paints_every_special_checks_them_and_saves_them() {
    let mut lian = Lian::new();
    lian.press("Level editor");
    let paint = |lian: &mut Lian, code, key: &str, x, y| {
        lian.key(code, Key::Character(key.into()));
        lian.click_cell(IVec2::new(x, y));
    };
    paint(&mut lian, KeyCode::Digit7, "7", 0, 0);
    lian.until("There is a lock, but no key.");
    paint(&mut lian, KeyCode::Digit8, "8", 1, 0);
    paint(&mut lian, KeyCode::Digit6, "6", 2, 0);
    paint(&mut lian, KeyCode::Digit9, "9", 3, 0);
    paint(&mut lian, KeyCode::Digit0, "0", 4, 0);
    for x in 5..8 {
        paint(&mut lian, KeyCode::KeyG, "g", x, 0);
    }
    for x in 6..8 {
        paint(&mut lian, KeyCode::Digit5, "5", x, 0);
    }
    lian.reopen();
    lian.press("Level editor");
    lian.until("It can be cleared");
    lian.press("Save");
    let saved = lian.file("data/mods/my-levels/levels/my-level.ron");
    let level = Level::from_ron(saved.as_bytes()).unwrap();
    let Draft {
        layout, specials, ..
    } = level.draft();
    assert_eq!([&layout[0], &specials[0]], ["******++", "lkifhg.."]);
}
