//! Every screen can be reached, whichever feature is left out.

use bevy::prelude::*;

use super::Lian;
use crate::app::{
    features::FEATURES,
    shell::{registry::Registry, screens::Screen},
};

/// Each screen, with the buttons that lead there from the menu. A listed screen needs no feature
/// other than its own.
const WAYS: [(&str, &[&str]); 38] = [
    ("About", &["About"]),
    ("Arrange", &["Game records", "Set up"]),
    (
        "Battle",
        &["Battle the birds", "3 birds", "Start the battle"],
    ),
    ("Birds", &["Battle the birds"]),
    ("Calendar", &["Daily"]),
    ("Course", &["Course"]),
    ("Editor", &["Level editor"]),
    ("Finder", &["Play together"]),
    ("Gomoku", &["Two players, 15"]),
    ("Help", &["Help"]),
    ("Leaderboard", &["Leaderboard"]),
    ("Lesson", &["Course", "Start the course"]),
    ("Lobby", &["Play together", "Host on this computer"]),
    ("Maker", &["Mods", "Make a mod"]),
    ("Map", &["Campaign", "From Garden"]),
    (
        "Member",
        &[
            "Play together",
            "Host on this computer",
            "Members",
            "My page",
        ],
    ),
    (
        "Members",
        &["Play together", "Host on this computer", "Members"],
    ),
    ("Menu", &[]),
    ("Mods", &["Mods"]),
    ("Opening", &["Openings", "D11"]),
    ("Openings", &["Openings"]),
    ("Opponents", &["Play the computer"]),
    ("Practice", &["Openings", "D11", "Practise as Black"]),
    ("Puzzle", &["Puzzles", "Play the next"]),
    ("Puzzles", &["Puzzles"]),
    ("Records", &["Game records"]),
    ("Relaxed", &["Relaxed"]),
    ("Replay", &["Game records", "Set up", "Keep and study"]),
    (
        "Room",
        &["Play together", "Host on this computer", "Open the room"],
    ),
    ("Rules", &["Choose rules"]),
    ("Settings", &["Settings"]),
    ("Shelf", &["Campaign"]),
    ("Tiles", &["Beginner"]),
    (
        "Tournament",
        &[
            "Play together",
            "Host on this computer",
            "Tournaments",
            "New tournament",
            "Make it",
        ],
    ),
    (
        "Tournaments",
        &["Play together", "Host on this computer", "Tournaments"],
    ),
    (
        "Wall",
        &[
            "Play together",
            "Host on this computer",
            "Tournaments",
            "New tournament",
            "Make it",
            "Wall for",
        ],
    ),
    ("Tutorial", &["Tutorial"]),
    ("TwoPlayers", &["Two at this computer"]),
];

impl Lian {
    pub(super) fn screens(&self) -> Vec<Screen> {
        self.app.world().resource::<Registry<Screen>>().screens()
    }

    pub(super) fn open(&mut self, screen: Screen) {
        self.run(screen.open());
    }

    /// Opens the named screen directly, for a screen that needs no other setup.
    pub(super) fn open_named(&mut self, name: &str) {
        let screen = self
            .screens()
            .into_iter()
            .find(|screen| format!("{screen:?}") == name);
        self.open(screen.unwrap());
    }
}

/// Goes to each screen in a new game from `start`, and calls `visit` there.
pub(super) fn visit_screens(start: impl Fn() -> Lian, mut visit: impl FnMut(&mut Lian, &str)) {
    let _turn = super::online::turn();
    for screen in start().screens() {
        let name = format!("{screen:?}");
        let mut lian = start();
        let (_, way) = WAYS
            .iter()
            .find(|(known, _)| *known == name)
            .unwrap_or_else(|| {
                // A screen that is not listed is opened directly.
                lian.open(screen);
                &("", &[])
            });
        for label in *way {
            if !lian.world().resource::<State<Screen>>().is_menu() {
                lian.wait_until(|lian| lian.find_button(label).is_some());
            }
            lian.press(label);
        }
        lian.wait_until(|lian| lian.screen() == name);
        assert_eq!(lian.screen(), name);
        assert!(lian.words().contains('|'), "{name} shows nothing");
        visit(&mut lian, &name);
    }
}

#[test]
fn without_any_one_feature_every_other_screen_opens() {
    let all = Lian::new().screens().len();
    for left_out in 0..FEATURES.len() {
        let mut features = FEATURES.to_vec();
        features.remove(left_out);
        let start = || Lian::with_features(&features);
        let screens = start().screens();
        assert!(screens.len() < all, "feature {left_out} has no screen");
        if screens.contains(&Screen::HOME) {
            visit_screens(start, |_, _| {});
            continue;
        }
        // With no menu there are no buttons to press, and a screen that needs a game or a server
        // shows nothing.
        let mut lian = start();
        screens.into_iter().for_each(|screen| lian.open(screen));
        lian.open_named("Settings");
        lian.expect("Theme");
    }
}
