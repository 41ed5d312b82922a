//! Both games played by clicking on the real window.

use bevy::math::Vec2;
use lian::{
    gomoku::rules::Point,
    tiles::{built_in_level, rules::Pos},
};

use crate::desktop::{Desktop, take_turn};

fn tile(pos: Pos) -> Vec2 {
    Vec2::new(pos.col as f32, pos.row as f32)
}

pub fn point(name: &str) -> Vec2 {
    let point: Point = name.parse().unwrap();
    Vec2::new(point.col() as f32, 14.0 - point.row() as f32)
}

#[test]
fn a_level_is_cleared_by_clicking_faster_than_any_animation() {
    let _turn = take_turn();
    let mut desktop = Desktop::start("tiles --level advanced --seed 5", 1.0);
    desktop.until_still();
    let deal = built_in_level("advanced").unwrap().deal(5).unwrap();
    let cells: Vec<_> = deal
        .solution()
        .iter()
        .flat_map(|&(a, b)| [tile(a), tile(b)])
        .collect();

    desktop.click([cells[0]]);
    let is_red = |[red, green, _]: [u8; 3]| red > 200 && green < 80;
    desktop.until("the tile has a red frame", || {
        is_red(desktop.color(cells[0] + Vec2::X * 0.45))
    });
    desktop.click(cells[1..].iter().copied());
    desktop.until("the win is on the leaderboard", || {
        desktop.file("scores.ron").contains("cleared:true")
    });

    desktop.until("the card takes input", || {
        desktop.log().contains("the card is ready")
    });
    desktop.until_still();
    desktop.xdotool("type Mei");
    desktop.until("the name is stored", || {
        desktop.file("scores.ron").contains("name:\"Mei\"")
    });
    desktop.xdotool("key Return Escape");
    desktop.quit();
}

#[test]
fn a_game_is_won_by_clicking_at_every_scale_factor() {
    let _turn = take_turn();
    for scale_factor in [1.0, 1.5, 2.0] {
        let mut desktop = Desktop::start("gomoku --rule renju", scale_factor);
        desktop.until_still();
        desktop.click(["a1", "o15", "b2", "o1"].map(point));
        desktop.until("four stones are down", || {
            desktop.file("gomoku.ron").contains("o1\"")
        });
        desktop.resize((801.0 * scale_factor) as u32, (601.0 * scale_factor) as u32);
        // Off-centre clicks still belong to the nearest point.
        desktop
            .click(["c3", "a15", "d4", "h9", "e5"].map(|name| point(name) + Vec2::new(0.4, -0.4)));
        desktop.until("Black has won", || {
            desktop.file("gomoku.ron").contains("first:1")
        });

        let brightness = |name| desktop.color(point(name) + 0.1)[2];
        desktop.until("the stones are drawn where they were played", || {
            brightness("c3") < 70 && brightness("a15") > 190
        });
        desktop.xdotool("key Escape");
        desktop.quit();
    }
}

#[test]
fn the_keyboard_alone_goes_from_the_menu_to_a_move() {
    let _turn = take_turn();
    let mut desktop = Desktop::start("", 1.0);
    desktop.xdotool("key --delay 300 Right Return p");
    desktop.until_still();
    desktop.xdotool("key space Up space");
    desktop.until("a stone is on h9", || {
        desktop.file("gomoku.ron").contains("Place(\"h9\")")
    });
    desktop.xdotool("key Escape");
    desktop.quit();
}

#[test]
fn a_window_too_large_for_the_screen_is_made_to_fit() {
    let _turn = take_turn();
    // The usual 1120×720 would take 3360×2160 of the screen's 2400×1600 pixels.
    let desktop = Desktop::start("", 3.0);
    desktop.until("the window fits", || desktop.size() == [2112, 1407]);
}

#[test]
fn a_stopped_program_loses_no_time_and_sigterm_saves_the_clock() {
    let _turn = take_turn();
    let mut desktop = Desktop::start("tiles --level beginner --seed 5", 1.0);
    desktop.until_still();
    let (a, b) = built_in_level("beginner")
        .unwrap()
        .deal(5)
        .unwrap()
        .solution()[0];
    desktop.click([tile(a), tile(b)]);
    let elapsed = |desktop: &Desktop| -> Option<(u64, u32)> {
        let file = desktop.file("tiles.ron");
        let (seconds, rest) = file.split_once("elapsed:(secs:")?.1.split_once(",nanos:")?;
        Some((
            seconds.parse().ok()?,
            rest.split([',', ')']).next()?.parse().ok()?,
        ))
    };
    desktop.until("the match is saved", || {
        desktop.file("tiles.ron").contains("score:1")
    });
    let (before, started) = (elapsed(&desktop).unwrap(), std::time::Instant::now());
    // The clock ticks once a second, so after this wait there is time on it to save.
    std::thread::sleep(std::time::Duration::from_secs(2));
    // To the game, being stopped is the same as the computer sleeping while its clock runs on.
    desktop.signal("STOP");
    std::thread::sleep(std::time::Duration::from_secs(12));
    desktop.signal("CONT");
    desktop.signal("TERM");
    desktop.signal("HUP");
    desktop.until_it_has_ended_well();
    let after = elapsed(&desktop).unwrap();
    assert!(
        after > before && after.0 - before.0 + 4 < started.elapsed().as_secs(),
        "{before:?} {after:?}"
    );
}
