//! Battles at one computer, and two people on one board.

use bevy::{input::keyboard::Key, prelude::*};
use lian_tiles::{Grid, Pair, Pos, Special, battle::RivalId};

use super::Lian;
use crate::{
    app::play::{
        battle::Arena,
        stats::{Stat, Stats},
    },
    board::{CellPressed, Hand},
    tiles::{TileBoard, TileMarks},
};

/// A level on which any two neighbours match.
pub(super) const PLAIN: &str = r#"(name: "Plain", layout: ["aaaaaaaaaa", "aaaaaaaaaa", "aaaaaaaaaa", "aaaaaaaaaa"], seconds: 90)"#;

impl Lian {
    pub(super) fn arena(&self) -> &Arena {
        self.app.world().resource()
    }

    pub(super) fn stat(&self, name: &'static str) -> u32 {
        self.app.world().resource::<Stats>().get(Stat::new(name))
    }

    pub(super) fn click_pair(&mut self, board: Entity, (a, b): Pair) {
        for pos in [a, b] {
            self.send(CellPressed::new(board, IVec2::new(pos.col, pos.row)));
        }
    }

    /// Clicks the first `count` pairs that the screen's board offers.
    pub(super) fn click_pairs(&mut self, count: usize) {
        for _ in 0..count {
            self.click_pair(self.board_entity(), self.tiles().grid().moves()[0]);
        }
    }

    /// Checks that the boards on the screen are those of the battle.
    #[track_caller]
    pub(super) fn assert_boards_follow(&mut self) {
        let mut boards = self.world().query::<&TileBoard>();
        let mut shown = Vec::from_iter(
            boards
                .iter(self.app.world())
                .map(|board| board.game().grid()),
        );
        for rival in &self.arena().battle.rivals {
            let index = shown.iter().position(|&grid| *grid == rival.board.grid);
            shown.remove(index.unwrap_or_else(|| panic!("{} is not shown", rival.name)));
        }
        assert_eq!(shown, Vec::<&Grid>::new());
    }

    fn with_plain_level(presses: &[&str]) -> Self {
        let mut lian = Self::with_files("en", &[("levels/beginner.ron", PLAIN)]);
        lian.press_all(presses);
        lian
    }

    fn second_board(&mut self) -> Entity {
        let first = self.board_entity();
        let mut boards = self.world().query_filtered::<Entity, With<TileBoard>>();
        boards
            .iter(self.app.world())
            .find(|&board| board != first)
            .unwrap()
    }

    fn selection(&self, board: Entity, hand: Hand) -> Option<Pos> {
        self.app
            .world()
            .get::<TileBoard>(board)
            .unwrap()
            .selected_by(hand)
    }

    fn keys(&mut self, codes: &[KeyCode]) {
        for &code in codes {
            let name = format!("{code:?}").replace("Key", "").to_lowercase();
            self.key(
                code,
                if code == KeyCode::Enter {
                    Key::Enter
                } else {
                    Key::Character(name.into())
                },
            );
        }
    }
}

#[test]
fn beating_a_bird_leads_to_the_next_and_is_remembered() {
    let mut lian = Lian::with_plain_level(&["Battle the birds", "Start the battle"]);
    lian.click_pair(lian.board_entity(), lian.tiles().grid().moves()[0]);
    assert_eq!(lian.tiles().grid().pairs(), 20, "the countdown is running");
    lian.wait(3);
    lian.click_pairs(4);
    lian.expect("You sent Frost to Sparrow!");
    lian.wait(3);
    lian.expect("Brr!");
    lian.assert_boards_follow();
    lian.click_pairs(16);
    lian.expect("You win!");
    assert_eq!(
        ["Battles", "BattlesWon", "Pairs", "Boards"].map(|name| lian.stat(name)),
        [1, 1, 20, 1]
    );
    lian.press("Challenge Swallow");
    assert_eq!(lian.arena().battle.rivals[1].name, "Swallow");
    lian.reopen();
    lian.press("Battle the birds");
    lian.expect("Sparrow|✓ Beaten");
    lian.expect("Swallow darts");
}

#[test]
fn three_birds_play_a_whole_battle_on_a_chosen_level_and_every_board_follows() {
    let mut lian = Lian::new();
    lian.press_all(&["Battle the birds", "Phoenix", "3 birds", "Beginner"]);
    lian.press_all(&["Intermediate", "Start the battle"]);
    assert_eq!(
        (lian.arena().battle.rivals.len(), lian.arena().battle.pairs),
        (4, 45)
    );
    while lian.arena().battle.running {
        lian.wait(2);
        lian.assert_boards_follow();
    }
    lian.expect(" wins|1|");
    lian.press("Rematch");
    assert_eq!(lian.arena().wins.values().sum::<u32>(), 1);
    assert_eq!(
        [
            lian.stat("Battles"),
            lian.stat("BattlesWon"),
            lian.stat("Pairs")
        ],
        [1, 0, 0]
    );
    lian.press_all(&["Pause", "End the battle"]);
    assert_eq!(
        lian.world()
            .query::<&TileBoard>()
            .iter(lian.app.world())
            .count(),
        0
    );
}

#[test]
fn a_pause_stops_the_birds_and_hides_the_faces() {
    let mut lian = Lian::with_plain_level(&["Battle the birds", "Start the battle"]);
    lian.wait(3);
    lian.press("Pause");
    lian.wait(600);
    assert!(lian.board::<TileBoard>().is_paused());
    lian.press("Resume");
    assert_eq!(
        (lian.arena().now, lian.arena().battle.rivals[1].pairs()),
        (3000, 20)
    );
    lian.wait(90);
    lian.expect("Sparrow wins");
}

#[test]
fn a_name_is_pressed_to_aim_and_a_head_start_earns_no_badge() {
    let mut lian = Lian::with_plain_level(&[
        "Battle the birds",
        "2 birds",
        "Head start +",
        "Start the battle",
    ]);
    assert_eq!(lian.tiles().grid().pairs(), 16);
    lian.wait(3);
    lian.press("Sparrow");
    assert_eq!(lian.arena().player().unwrap().target, Some(RivalId(2)));
    lian.click_pairs(4);
    lian.expect("You sent Frost to Sparrow!");
    lian.click_pairs(12);
    assert_eq!(
        [lian.stat("BattlesWon"), lian.stat("QuickestBeaten")],
        [1, 0]
    );
}

#[test]
fn between_two_people_an_attack_is_announced_cancelled_and_pointed_out() {
    let mut lian = Lian::with_plain_level(&["Two at this computer", "Start the battle"]);
    lian.wait(3);
    let right = lian.second_board();
    for _ in 0..8 {
        let pair = lian.arena().battle.rivals[1].board.grid.moves()[0];
        lian.click_pair(right, pair);
    }
    lian.expect("Player 2 has sent Frost!");
    lian.click_pairs(4);
    lian.expect("Player 2 has sent Tiles!");
    lian.wait(3);
    lian.expect("Tiles from Player 2: you have more pairs");
    assert_eq!(
        (lian.tiles().grid().pairs(), lian.board::<TileMarks>().len()),
        (18, 4)
    );
    assert!(
        !lian
            .tiles()
            .grid()
            .specials()
            .any(|(_, it)| it == Special::Ice)
    );
    assert_eq!(lian.stat("AttacksCancelled"), 1);
    lian.assert_boards_follow();
}

#[test]
fn each_device_plays_only_its_own_board() {
    use GamepadButton::{DPadDown, South, Start};

    let mut lian = Lian::with_layout();
    let gamepad = lian.plug_in_gamepad();
    // Each press is the left player's, and taking the other's mouse gives them the gamepad.
    lian.press_all(&["Two at this computer", "Gamepad 1", "Mouse", "Arrows"]);
    lian.press("Start the battle");
    lian.wait(3);
    let (left, right) = (lian.board_entity(), lian.second_board());
    lian.push(gamepad, &[DPadDown, South]);
    assert_eq!(
        [left, right].map(|board| lian.selection(board, Hand::First).is_some()),
        [false, true]
    );
    lian.keys(&[KeyCode::ArrowDown, KeyCode::Enter]);
    assert!(lian.selection(left, Hand::First).is_some());
    lian.push(gamepad, &[Start]);
    lian.expect("Paused");
}

#[test]
fn two_people_share_a_relaxed_board_until_they_go_back_to_the_menu() {
    let mut lian = Lian::with_layout();
    lian.press_all(&["Two at this computer", "Mouse", "Relaxed", "Small"]);
    let (board, before) = (lian.board_entity(), lian.tiles().grid().clone());
    lian.click_cell(IVec2::ZERO);
    lian.keys(&[KeyCode::KeyS, KeyCode::KeyS, KeyCode::Space]);
    assert_eq!(
        *lian.tiles().grid(),
        before,
        "S has moved the cursor, and not shuffled"
    );
    assert_eq!(
        Hand::BOTH.map(|hand| lian.selection(board, hand)),
        [Some(Pos::new(0, 0)), Some(Pos::new(3, 3))]
    );

    lian.press("Menu");
    lian.press_all(&["Relaxed", "Small"]);
    let before = lian.tiles().grid().clone();
    lian.letter("s");
    assert_ne!(*lian.tiles().grid(), before);
}
