//! Several players at one computer.

use std::fs;

use super::Lian;
use crate::app::play::stats::{Stat, Stats};

impl Lian {
    fn add_player(&mut self, name: &str) {
        self.press("Add a player");
        self.type_in(name);
        self.press("OK");
    }

    fn stars(&mut self) -> u32 {
        self.world().resource::<Stats>().get(Stat::STARS)
    }
}

/// Ann has three stars, a saved game of each kind and a finished game. Then Bo is added.
fn family() -> Lian {
    let mut lian = Lian::with_files("en", &[("data/settings.ron", r#"(name: "Ann")"#)]);
    lian.press_all(&["Campaign", "From Garden", "1. "]);
    lian.clear_board();
    lian.press("Next level");
    lian.take_any();
    lian.press_all(&["Map", "Back", "Back", "Two players, 15"]);
    lian.click("h8 a1 h9 a2 h10 a3 h11 a4 h12");
    lian.press("Play again");
    lian.click("h8");
    lian.reopen();
    assert_eq!(lian.screen(), "Menu");
    lian.press("Players");
    lian.add_player("Bo");
    lian
}

#[test]
fn each_player_has_their_own_stars_games_and_history_and_the_leaderboard_is_shared() {
    let mut lian = family();
    lian.press("Bo");
    assert!(lian.stars() == 0 && !lian.words().contains("Continue"));
    lian.press("Game records");
    lian.expect("Finished games will be listed here");
    lian.press_all(&["Back", "Beginner"]);
    lian.take_any();
    lian.press_all(&["End the game", "End it"]);

    lian.reopen();
    lian.expect("Who is playing?");
    lian.press("Ann");
    assert_eq!(lian.stars(), 3);
    lian.expect("Continue: Freestyle, move 2");
    lian.press("Leaderboard");
    lian.expect("1|Bo|Beginner");
    lian.press_all(&["Back", "Game records"]);
    lian.expect("9 moves");
    lian.press_all(&["Back", "Continue: Stepping Stones, 10 points"]);

    lian.reopen();
    lian.press("Bo");
    let stats = lian.world().resource::<Stats>();
    assert_eq!(
        [Stat::STARS, Stat::new("Pairs")].map(|stat| stats.get(stat)),
        [0, 1]
    );
}

#[test]
fn a_name_is_given_once_and_the_last_player_left_sees_no_chooser() {
    let mut lian = family();
    lian.press("Add a player");
    lian.type_in(" bo");
    assert!(lian.find_button("OK").is_none());
    lian.press_all(&["Cancel", "Change Ann", "Remove", "Remove"]);
    lian.reopen();
    assert_eq!((lian.screen(), lian.stars()), ("Menu".into(), 0));
    assert!(lian.file("data/progress.ron").contains("first-leaves"));
}

#[test]
fn players_cannot_change_while_a_game_is_only_in_memory() {
    let mut lian = family();
    let file = lian.folder.path().join("data/gomoku.ron");
    fs::remove_file(&file).unwrap();
    fs::create_dir_all(file.join("in the way")).unwrap();
    lian.press_all(&["Ann", "Continue: Freestyle"]);
    lian.click("h9");
    lian.press_all(&["OK", "Menu", "Players", "Bo"]);
    lian.expect("You cannot change players yet");
    assert_eq!(lian.stars(), 3);
}

#[test]
fn two_running_copies_keep_the_players_that_each_adds() {
    let mut first = family();
    let mut second = first.twin();
    first.add_player("Cy");
    second.add_player("Di");
    drop(second);
    first.reopen();
    ["Ann", "Bo", "Cy", "Di"]
        .into_iter()
        .for_each(|name| first.expect(name));
}

#[test]
fn a_nameless_first_player_is_asked_for_a_name_and_cannot_be_removed_there() {
    let mut lian = Lian::new();
    lian.press_all(&["Players", "Add a player"]);
    lian.type_in("Mia");
    lian.press("OK");
    lian.expect("Who has played until now?|Mia has been added.");
    assert!(lian.find_button("Remove").is_none());
}
