//! The daily board, endless and relaxed games, and a saved game of each kind.

use lian_tiles::Item;

use super::Lian;

impl Lian {
    pub(super) fn press_all(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.press(label));
    }

    pub(super) fn take_any(&mut self) {
        self.take(&self.tiles().grid().moves()[..1]);
    }
}

#[test]
fn a_relaxed_game_has_a_typed_seed_no_clock_and_undo() {
    let mut lian = Lian::new();
    lian.press_all(&["Relaxed", "Custom"]);
    lian.type_in("42");
    lian.press("Play");
    let start = lian.tiles();
    (0..2).for_each(|_| lian.take_any());
    lian.wait(7);
    (0..2).for_each(|_| lian.press("Undo"));
    assert_eq!(
        (lian.tiles().grid(), start.time_limit(), start.seed()),
        (start.grid(), None, 42)
    );
    assert_eq!(lian.tiles().time_played().as_secs(), 7);

    lian.press("Board number 42");
    lian.type_in("43");
    lian.press("Deal");
    assert!(lian.tiles().seed() == 43 && lian.tiles().grid() != start.grid());
}

#[test]
fn the_best_relaxed_time_is_kept_for_its_size() {
    let mut lian = Lian::new();
    lian.press_all(&["Relaxed", "Custom"]);
    lian.type_in("1");
    (0..12).for_each(|_| lian.press("−"));
    lian.press("Play");
    for (seconds, is_best) in [(70, true), (80, false), (65, true)] {
        lian.wait(seconds);
        lian.clear_board();
        assert_eq!(lian.words().contains("Your best time"), is_best);
        lian.press("Play again");
    }
    lian.reopen();
    lian.press_all(&["Relaxed", "Custom"]);
    assert!(!lian.words().contains("Your best time"));
    (0..12).for_each(|_| lian.press("−"));
    lian.expect("Your best time: 1:05");
}

#[test]
fn two_players_get_the_same_daily_board() {
    let boards = [(); 2].map(|()| {
        let mut lian = Lian::new();
        lian.press_all(&["Daily", "Play"]);
        lian.tiles()
    });
    // Midnight may fall between them.
    assert!(boards[0] == boards[1] || boards[0].seed() < boards[1].seed());
}

#[test]
fn a_past_daily_board_can_be_played_and_gives_a_result_line() {
    let mut lian = Lian::new();
    lian.press_all(&["Daily", "‹", "14", "Play"]);
    let seed = lian.tiles().seed();
    let date = jiff::civil::date((seed / 10_000) as i16, (seed / 100 % 100) as i8, 14)
        .strftime("%-d %B %Y");
    lian.clear_board();
    let score = lian.tiles().score();
    lian.expect(&format!("Lian {date} ★★★ {score} points, streak 1"));
    lian.press("Calendar");
    lian.expect("14|★★★");
    lian.expect("Days in a row: 0");
}

#[test]
fn an_endless_run_keeps_its_clock_from_board_to_board_and_is_ranked() {
    let mut lian = Lian::new();
    lian.press("Endless");
    lian.wait(80);
    lian.clear_board();
    let cleared = lian.tiles();
    assert_eq!(lian.seconds_left(), 10 + 12 * 4);
    lian.reopen();
    lian.press("Continue: Board 1");
    lian.wait(1);
    lian.expect("Board 2");
    let next = lian.tiles();
    assert_eq!(
        (next.score(), next.time_left()),
        (cleared.score(), cleared.time_left())
    );
    assert_eq!(next.items(Item::Hammer), cleared.items(Item::Hammer));

    lian.wait(60);
    // The deal is random, and a gift may have been a clock.
    if next.items(Item::Clock) > 0 {
        lian.press("Give up");
    }
    lian.expect("A new record!");
    lian.press("Leaderboard");
    lian.expect("Endless|No.");
    lian.expect("1 ★|Anonymous|Board 2");
}

#[test]
fn each_mode_keeps_its_own_unfinished_game() {
    let ways: [[&[&str]; 3]; 5] = [
        [&["Beginner"], &["Menu"], &["Advanced", "Continue it"]],
        [
            &["Campaign", "From Garden", "1. "],
            &["Map", "Back", "Back"],
            &["Campaign", "From Garden", "Continue: "],
        ],
        [
            &["Daily", "Play"],
            &["Calendar", "Back"],
            &["Daily", "Continue: "],
        ],
        [
            &["Relaxed", "Medium"],
            &["Menu"],
            &["Relaxed", "Continue: "],
        ],
        [&["Endless"], &["Menu"], &["Endless", "Continue it"]],
    ];
    let mut lian = Lian::new();
    let games = ways.map(|[start, leave, _]| {
        lian.press_all(start);
        lian.take_any();
        let game = lian.tiles();
        lian.press_all(leave);
        game
    });
    lian.reopen();
    for ([_, leave, resume], game) in ways.into_iter().zip(games) {
        lian.press_all(resume);
        assert_eq!(lian.tiles(), game);
        lian.press_all(leave);
    }
}
