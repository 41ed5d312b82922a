//! Games against the computer.

use bevy::prelude::Command;
use lian_gomoku::{Action, Game, Opening, Player, Rule, Rules};

use super::Lian;
use crate::{
    app::play::{
        computer::{Opponent, OpponentKind, messages::StartGame},
        gomoku::act,
        messages::SavedGame,
        settings::PlaySettings,
    },
    computer::NodeLimit,
};

impl Lian {
    fn against(opponent: &str, opener: &str) -> Self {
        let mut lian = Self::new();
        lian.press("Play the computer");
        lian.press(opponent);
        lian.press(opener);
        lian.press("Start the game");
        lian
    }

    /// Sets up a game with these moves, in which the computer has to answer Black.
    pub(super) fn against_after(moves: &str, kind: OpponentKind) -> Self {
        let (mut lian, mut game) = (Self::new(), Game::new(Rules::default()));
        moves.split_whitespace().for_each(|point| {
            game.act(game.actor(), Action::Place(point.parse().unwrap()))
                .unwrap()
        });
        let opponent = Some(Opponent {
            kind,
            seat: Player::Second,
            is_practice: false,
            is_serious: false,
        });
        lian.send(StartGame {
            game,
            opponent,
            saved: SavedGame::Protect,
        });
        lian
    }

    fn stones(&self) -> usize {
        self.gomoku().moves().len()
    }

    /// Waits for the computer, and then takes the first legal action, as near the corner as
    /// allowed.
    pub(super) fn play_badly(&mut self, seat: Player) {
        let game = self.gomoku();
        let points = game
            .board()
            .size()
            .points()
            .map(|point| game.action_at(point));
        let action = [Action::Keep, Action::Declare(2)]
            .into_iter()
            .chain(points)
            .find(|&action| game.check(seat, action).is_ok());
        match action {
            Some(action) => self.run(act(seat, action)),
            None => self.settle(),
        }
    }
}

#[test]
fn the_computer_answers_and_undo_and_redo_take_both_moves() {
    let mut lian = Lian::against("Magpie", "You");
    lian.click("h8 a1");
    let played = lian.gomoku().moves().to_vec();
    assert_eq!(played.len(), 4);
    lian.press("Undo");
    assert_eq!(lian.stones(), 2);
    lian.reopen();
    lian.press("Continue");
    lian.expect("Magpie");
    lian.press("Redo");
    assert_eq!(lian.gomoku().moves(), played);
}

#[test]
fn undo_works_with_only_the_computers_first_stone_down() {
    let mut lian = Lian::against("Sparrow", "The computer");
    lian.press("Undo");
    lian.expect("Your move");
    assert_eq!(lian.stones(), 1);
    lian.press("New game");
    assert!(!lian.words().contains("Abandon"));
}

#[test]
fn a_five_ends_the_game_before_the_computer_replies_and_can_be_undone() {
    let mut lian = Lian::against_after("h8 a1 h9 a2 h10 a3 h11 a4", OpponentKind::default());
    lian.click("h12");
    lian.expect("You win!");
    lian.expect("1|You|0|Draws|0|Swallow");
    assert_eq!(lian.stones(), 9);
    lian.press_all(&["See the board", "Undo"]);
    assert!(!lian.words().contains("Draws"));
    lian.click("o15");
    lian.expect("Swallow wins");
    lian.press("Menu");
    lian.press("Play the computer");
    lian.expect("Swallow|Won 0 · Lost 1");
    lian.press("Back");
    lian.press("Game records");
    lian.expect("You – Swallow");
}

#[test]
fn an_endless_search_is_stopped_by_an_undo_a_new_game_or_the_menu() {
    for (way_out, stones) in [
        (&["Undo"][..], 0),
        (&["New game", "Abandon"], 0),
        (&["Menu", "Continue", "Undo"], 0),
    ] {
        let mut lian = Lian::against("Phoenix", "You");
        lian.world().insert_resource(NodeLimit(Some(u64::MAX)));
        act(Player::First, Action::Place("c3".parse().unwrap()))
            .call(())
            .apply(lian.world());
        (0..2).for_each(|_| lian.app.update());
        lian.expect("Thinking");
        way_out.iter().for_each(|label| lian.press(label));
        assert_eq!((lian.stones(), lian.is_busy()), (stones, false));
    }
}

#[test]
fn the_computer_plays_both_sides_of_every_opening_and_the_sides_take_turns() {
    let mut lian = Lian::against("Heron", "In turn");
    for &opening in Opening::ALL.iter().flat_map(|opening| [opening; 2]) {
        let before = lian.board::<crate::gomoku::LocalSeat>().0;
        lian.world().resource_mut::<PlaySettings>().gomoku =
            Rules::new(Rule::Renju).with_opening(opening);
        [
            "Resign",
            "Resign",
            "Menu",
            "Play the computer",
            "Start the game",
        ]
        .into_iter()
        .for_each(|label| lian.press(label));
        assert_eq!(lian.board::<crate::gomoku::LocalSeat>().0, !before);
        (0..14).for_each(|_| {
            if lian.stones() < 6 {
                lian.play_badly(!before)
            }
        });
        assert!(!lian.gomoku().is_in_opening(), "{opening:?}");
    }
}

#[test]
fn a_declined_draw_is_reported_and_undo_goes_back_past_it() {
    let mut lian = Lian::against("Swallow", "You");
    lian.click("h8");
    lian.press("Offer a draw");
    lian.expect("Swallow declined.");
    lian.press("Undo");
    assert_eq!(lian.stones(), 0);
}

#[cfg(unix)]
#[test]
fn an_engine_that_fails_leaves_the_game_for_another_try_or_another_opponent() {
    use std::{fs, os::unix::fs::PermissionsExt};

    use lian_gomoku::Clock;

    let script = "#!/bin/sh\nwhile read -r line; do case $line in START*) echo OK;; DONE* | TURN*) . ./reaction;; esac; done\n";
    let mut lian = Lian::with_files("en", &[("pbrain-mock", script), ("reaction", "echo 0,0")]);
    let folder = lian.folder.path().to_owned();
    fs::set_permissions(
        folder.join("pbrain-mock"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    lian.press("Play the computer");
    lian.press("Add an engine");
    lian.type_in("no/such/file");
    lian.press("Add");
    lian.expect("No such program");
    lian.press("OK");
    lian.type_in(folder.join("pbrain-mock").to_str().unwrap());
    lian.press("Add");
    lian.world().resource_mut::<PlaySettings>().gomoku.clock = Clock::Move {
        seconds: 30.try_into().unwrap(),
    };
    lian.press("Start the game");
    lian.click("h8 h9");
    lian.wait(60);
    lian.expect("mock has stopped working|It played A15, which is not allowed.");
    fs::write(folder.join("reaction"), "exit 1").unwrap();
    lian.press("Try again");
    lian.expect("It crashed or ended.");
    lian.reopen();
    lian.press("Continue");
    assert_eq!(lian.stones(), 3);
    lian.press("Use Phoenix");
    assert_eq!(lian.stones(), 4);
}

#[test]
fn a_first_win_is_celebrated_and_leads_to_the_next_opponent() {
    let sparrow = OpponentKind::Level(1.try_into().unwrap());
    let mut lian = Lian::against_after("h8 a1 h9 a3 h10 a5 h11 a7", sparrow);
    lian.click("h12");
    lian.expect("You have beaten Sparrow!");
    lian.press_all(&["See the board", "Undo"]);
    lian.click("h12");
    assert!(!lian.words().contains("You have beaten"));
    assert!(lian.file("data/stats.ron").contains("GomokuGames: 1,"));

    let mut lian = Lian::against_after("h8 a1 h9 a3 h10 a5 h11 a7", OpponentKind::default());
    lian.click("h12");
    lian.press("Challenge Magpie");
    lian.expect("I do love a shiny fork.");
    assert_eq!(lian.stones(), 0);
}
