//! Two or three copies of the game, playing each other over loopback.

use lian_gomoku::{Opening, Rule, Rules};

use super::Lian;
use crate::app::play::settings::PlaySettings;

impl Lian {
    pub(super) fn named(name: &str) -> Self {
        let mut lian =
            Self::with_files("en", &[("data/settings.ron", &format!("(name: {name:?})"))]);
        lian.press("Play together");
        lian
    }

    /// Starts hosting, and returns the address.
    pub(super) fn host(&mut self) -> String {
        self.press("Host on this computer");
        self.hosting_address()
    }

    pub(super) fn hosting_address(&mut self) -> String {
        self.until("they can type ");
        self.words()
            .split("they can type ")
            .nth(1)
            .unwrap()
            .split('|')
            .next()
            .unwrap()
            .to_owned()
    }

    pub(super) fn room_code(&mut self) -> String {
        let is_code = |word: &&str| {
            word.len() == 6
                && word
                    .chars()
                    .all(|it| it.is_ascii_uppercase() || it.is_ascii_digit())
        };
        self.words().split('|').find(is_code).unwrap().to_owned()
    }

    /// Hosts a room on a level of this computer's own, which is called Plain.
    fn with_tile_room(level: &str, presses: &[&str]) -> (Self, String) {
        let files = [
            ("levels/own.ron", level),
            ("data/settings.ron", r#"(name: "Ann")"#),
        ];
        let mut ann = Self::with_files("en", &files);
        ann.press("Play together");
        let address = ann.host();
        ann.press_all(&["Tile battle", "Beginner", "Plain"]);
        ann.press_all(presses);
        ann.press("Open the room");
        ann.until("I am ready");
        (ann, address)
    }

    pub(super) fn connect(name: &str, address: &str) -> Self {
        let mut lian = Self::named(name);
        lian.type_in(address);
        lian.press("Connect");
        lian
    }

    fn enter(name: &str, address: &str, how: &str) -> Self {
        let mut lian = Self::connect(name, address);
        lian.until("Ann's room");
        lian.press(how);
        lian.until("Leave");
        lian
    }
}

/// Tests that host take turns, because any other test could take a port that a host has just
/// released.
pub(super) fn turn() -> std::sync::MutexGuard<'static, ()> {
    static HOSTING: std::sync::Mutex<()> = std::sync::Mutex::new(());
    HOSTING
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

fn duel(rules: Rules) -> (Lian, Lian, String) {
    let mut ann = Lian::named("Ann");
    ann.world().resource_mut::<PlaySettings>().gomoku = rules;
    let address = ann.host();
    ann.press("Open the room");
    ann.until("Waiting for someone");
    let bo = Lian::enter("Bo", &address, "Join");
    ann.until("Your move");
    (ann, bo, address)
}

#[test]
fn two_play_an_opening_chat_undo_and_rematch_while_a_third_watches() {
    let _turn = turn();
    let (mut ann, mut bo, address) = duel(Rules::new(Rule::Renju).with_opening(Opening::Rif));
    bo.click("h8");
    bo.expect("It is not your turn.");
    for point in ["H8", "H9", "H10"] {
        ann.click(point);
        ann.until(&format!("Ann played {point}."));
    }
    assert!(!ann.words().contains("Take Black"));
    bo.until("Take Black");
    bo.press("Take Black");
    bo.type_in("你好 Ann");
    bo.press("Send");
    ann.until("Bo swapped.|Bo: “你好 Ann”");

    let mut cy = Lian::enter("Cy", &address, "Watch");
    cy.expect("Bo swapped.");
    bo.until("Cy is watching");
    bo.press("Undo");
    ann.until("Bo asks to undo");
    ann.press("Accept");
    bo.until("Take Black");
    bo.press("Resign");
    bo.press("Resign");
    cy.until("Ann wins");
    for (player, result) in [(&mut ann, "You win!"), (&mut bo, "Ann wins")] {
        player.until(result);
        assert!(player.history()[0].contains("PB[Ann]PW[Bo]"));
        player.press("Rematch");
    }
    cy.until("Bo to move");
    cy.expect("Ann|★ 1");
    let counted = |lian: &Lian| [lian.stat("GomokuGames"), lian.stat("NetworkWins")];
    assert_eq!([&ann, &bo, &cy].map(counted), [[1, 1], [1, 0], [0, 0]]);
    assert!(
        !ann.folder.path().join("data/gomoku.ron").exists(),
        "the local series knows nothing of this"
    );
}

#[test]
fn guest_and_host_both_return_to_the_game_after_a_restart() {
    let _turn = turn();
    let (mut ann, mut bo, _) = duel(Rules::default());
    ann.click("h8");
    bo.until("Your move");
    bo.reopen();
    bo.until("Bo is back.");
    ann.reopen();
    bo.until("The server was restarted.");
    bo.click("h9");
    ann.until("Bo played H9.");
    bo.until("Bo played H9.");
    assert_eq!(
        (ann.gomoku().moves().len(), ann.gomoku().board()),
        (2, bo.gomoku().board())
    );

    ann.press("Leave");
    ann.press("Leave");
    bo.until("You win!");
    ann.press("Stop hosting");
    ann.press("Stop");
    bo.until("The host has gone");
    bo.reopen();
    bo.expect("Play together");
}

#[test]
fn a_saved_seat_that_was_not_rejoined_does_not_hold_up_the_next_connection() {
    let _turn = turn();
    let (_ann, mut bo, address) = duel(Rules::default());
    // A start with a file or a command does not return to the room.
    bo.restart();
    bo.settle();
    bo.press("Play together");
    bo.type_in(&address);
    bo.press("Connect");
    bo.until("Ann's room");
}

#[test]
fn a_race_on_the_hosts_own_level_shows_ones_own_matches_at_once() {
    let _turn = turn();
    let level = r#"(name: "Plain", layout: ["aabbcc"], specials: ["..i"])"#;
    let (mut ann, address) = Lian::with_tile_room(level, &["Combos send attacks"]);
    let mut bo = Lian::enter("Bo", &address, "Join");
    for player in [&mut ann, &mut bo] {
        player.press("I am ready");
    }
    bo.until("The first to clear");
    for left in [2, 1, 0] {
        bo.click_pairs(1);
        assert_eq!(bo.tiles().grid().pairs(), left);
    }
    ann.until("Bo wins");
    ann.expect("2|Ann|3 left");
    ann.assert_boards_follow();
    bo.until("You win!");
    assert_eq!(
        ["BattlesWon", "Pairs", "Ice"].map(|name| bo.stat(name)),
        [1, 3, 1]
    );
    ann.press("Rematch");
    bo.press("Rematch");
    ann.until("The first to clear");
}

#[test]
fn a_battle_with_a_bird_and_a_spectator_goes_on_after_both_players_restart() {
    let _turn = turn();
    let (mut ann, address) = Lian::with_tile_room(super::battles::PLAIN, &[]);
    let mut bo = Lian::enter("Bo", &address, "Join");
    bo.press("Seat Sparrow");
    ann.until("Sparrow (computer)");
    ann.press("I am ready");
    bo.press("I am ready");
    ann.until("Match four pairs");
    std::thread::sleep(std::time::Duration::from_secs(3));
    ann.wait(3);
    ann.press("Bo");
    ann.click_pairs(4);
    bo.until("Ann has sent Frost!");
    bo.until("Frost from Ann");
    let frozen = bo.tiles().grid().clone();
    assert_eq!(frozen.specials().count(), 4);
    ann.wait_until(|ann| ann.arena().battle.rivals[1].board.grid == frozen);

    bo.reopen();
    bo.until("Bo is back.");
    ann.reopen();
    ann.until("Bo is back.");
    bo.until("The server was restarted.");
    bo.wait_until(|bo| !bo.arena().is_paused);
    assert_eq!(*bo.tiles().grid(), frozen);
    let mut cy = Lian::enter("Cy", &address, "Watch");
    cy.press("Bo");
    bo.click_pairs(1);
    cy.wait_until(|cy| cy.tiles().grid() == bo.tiles().grid());
    cy.assert_boards_follow();
}

#[test]
fn each_failure_says_what_happened() {
    let _turn = turn();
    Lian::connect("Cy", "two words").expect("That is not an address");
    let (mut ann, _bo, address) = duel(Rules::default());
    let code = ann.room_code();
    let mut cy = Lian::connect("Cy", &address);
    cy.until("Members");
    for (code, complaint) in [("000000", "No such room"), (&code, "The room is full")] {
        cy.type_in_field(2, code);
        cy.press("Join");
        cy.until(complaint);
        cy.press("OK");
    }
    let mut visitor = Lian::connect("", &address);
    visitor.until("You are a visitor");
    drop(ann);
    cy.until("Reconnecting");
    visitor.until("The connection was lost");
    Lian::connect("Di", &address).until("Nobody there");
}

#[test]
fn the_computer_takes_a_seat_plays_allows_an_undo_and_returns_after_a_restart() {
    let _turn = turn();
    let mut ann = Lian::named("Ann");
    let address = ann.host();
    ann.press("Open the room");
    ann.until("Waiting for someone");
    ann.press("Seat Swallow");
    ann.until("Your move");
    let mut cy = Lian::enter("Cy", &address, "Watch");
    cy.expect("Swallow (computer)");
    ann.click("h8");
    ann.until("Swallow played");
    for help in ["Hint", "Analysis"] {
        assert!(!ann.words().contains(help));
    }
    ann.press("Undo");
    ann.until("Swallow allowed the undo.");
    ann.reopen();
    ann.until("Swallow is back.");
    ann.press("Resign");
    ann.press("Resign");
    ann.until("Swallow wins");
    ann.press("Rematch");
    ann.until("Swallow played H8");
    ann.press_all(&["Leave", "Leave"]);
    let world = ann.world();
    assert_eq!(
        world
            .query::<&crate::gomoku::GomokuBoard>()
            .iter(world)
            .count(),
        0
    );
}
