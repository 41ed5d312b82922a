//! The tutorials, played as intended.

use bevy::{input::keyboard::Key, prelude::*};
use lian_engine::{Computer, Level, Limits};

use super::Lian;
use crate::{app::play::gomoku::act, tiles::TileBoard};

#[test]
fn every_tile_lesson_can_be_cleared() {
    let mut lian = Lian::new();
    lian.press("Tutorial");
    for next in ["Next", "Next", "Next", "Finish"] {
        while let Some(&(a, b)) = lian.board::<TileBoard>().game().grid().moves().first() {
            [a, b]
                .into_iter()
                .for_each(|pos| lian.click_cell(IVec2::new(pos.col, pos.row)));
        }
        lian.expect("Well done");
        lian.press(next);
    }
    assert_eq!(lian.screen(), "TilesMenu");
}

#[test]
fn the_gomoku_lessons_can_be_failed_won_and_skipped_and_leave_no_saved_game() {
    let mut lian = Lian::with_files("zh", &[]);
    lian.key(KeyCode::KeyG, Key::Character("g".into()));
    lian.key(KeyCode::KeyY, Key::Character("y".into()));
    lian.click("g7");
    lian.press("下一");
    lian.click("a1");
    lian.expect("这次没成功");
    lian.press("重试");
    for first_moves in ["f5", "c5", "e4"] {
        assert!(!lian.words().contains("做得好"));
        lian.click(first_moves);
        for _ in 0..2 {
            let game = lian.gomoku();
            let best = Computer::new(Level::MAX, 0).decide(
                &game,
                game.actor(),
                &Limits::default().with_nodes(2000),
            );
            best.into_iter()
                .for_each(|action| lian.run(act(game.actor(), action)));
        }
        lian.expect("做得好");
        lian.press(if first_moves.starts_with('e') {
            "跳过"
        } else {
            "下一"
        });
    }
    assert!(!lian.words().contains("继续"));
}
