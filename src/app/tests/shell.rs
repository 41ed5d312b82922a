//! The pages, the language, the keys and the window.

use bevy::{input::keyboard::Key, prelude::*, window::Monitor};

use super::Lian;
use crate::app::{play::messages::ChooseRules, shell::screens::Screen};

#[test]
fn every_page_has_its_words_in_both_languages() {
    for (language, tabs, back) in [
        (
            "en",
            ["Gomoku", "Renju fouls", "Openings", "Keyboard"],
            "Back",
        ),
        ("zh", ["五子棋", "连珠禁手", "开局规则", "键盘"], "返回"),
    ] {
        let mut lian = Lian::with_files(language, &[]);
        for screen in [
            "Leaderboard",
            "Opponents",
            "Puzzles",
            "Settings",
            "About",
            "Finder",
            "Map",
            "Relaxed",
            "Mods",
            "Records",
            "Achievements",
            "Calendar",
            "TilesMenu",
            "GomokuMenu",
        ] {
            lian.open_named(screen);
            lian.expect(back);
        }
        lian.send(ChooseRules {
            back_to: Screen::HOME,
            starts_game: true,
        });
        lian.expect(back);
        lian.open_named("Help");
        tabs.into_iter().for_each(|tab| lian.press(tab));
    }
}

#[test]
fn the_language_switches_at_once_and_is_stored() {
    let mut lian = Lian::new();
    lian.press("Settings");
    lian.press("简体中文");
    lian.expect("跟随系统");
    assert!(lian.file("data/settings.ron").contains("language: \"zh\""));
}

#[test]
fn tab_enter_escape_and_letters_work_the_menu() {
    let mut lian = Lian::new();
    lian.key(KeyCode::KeyA, Key::Character("a".into()));
    lian.expect("Twemoji");
    lian.key(KeyCode::Escape, Key::Escape);
    lian.key(KeyCode::Tab, Key::Tab);
    (0..2).for_each(|_| lian.key(KeyCode::Enter, Key::Enter));
    lian.expect("Quick game?");
}

#[test]
fn the_window_stays_open_when_its_monitor_is_removed() {
    let mut lian = Lian::new();
    let monitor = lian.world().spawn_empty().id();
    let window = lian
        .world()
        .spawn((Window::default(), bevy::window::OnMonitor(monitor)))
        .id();
    lian.settle();
    lian.world().despawn(monitor);
    assert!(lian.world().get_entity(window).is_ok());
}

#[test]
fn a_new_monitor_shrinks_only_a_window_that_does_not_fit() {
    let mut lian = Lian::new();
    let window = lian.window();
    let plug_in = |lian: &mut Lian, left, physical_width, physical_height| {
        let (name, refresh_rate_millihertz, video_modes, physical_position) =
            (None, None, Vec::new(), IVec2::new(left, 0));
        let monitor = Monitor {
            name,
            physical_width,
            physical_height,
            physical_position,
            refresh_rate_millihertz,
            scale_factor: 1.0,
            video_modes,
        };
        let monitor = lian.world().spawn(monitor).id();
        lian.settle();
        (monitor, lian.world().get::<Window>(window).unwrap().size())
    };
    let (first, _) = plug_in(&mut lian, 0, 1920, 1080);
    lian.world()
        .get_mut::<Window>(window)
        .unwrap()
        .resolution
        .set(1900.0, 1040.0);
    let (second, size) = plug_in(&mut lian, 1920, 1280, 720);
    assert_eq!(size, Vec2::new(1900.0, 1040.0));
    [first, second]
        .into_iter()
        .for_each(|monitor| _ = lian.world().despawn(monitor));
    assert_eq!(plug_in(&mut lian, 0, 1280, 720).1, Vec2::new(1126.0, 633.0));
}
