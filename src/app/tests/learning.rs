//! Puzzles, the course, trying mistakes again, and ratings.

use std::collections::BTreeSet;

use lian_content::{Content, Library, Task};
use lian_engine::{
    Attack, Computer, Goal, Level, Limits, Motif, Puzzle, Ruling, win_by_fours, win_by_threats,
};
use lian_gomoku::{Action, Game, Rules, Symmetry};

use super::Lian;
use crate::{
    app::play::{
        computer::OpponentKind, exercise::Attempt, gomoku::act, settings::PlaySettings,
        stats::Stats,
    },
    computer::NodeLimit,
    gomoku::GomokuMark,
};

const BOOK: (&str, &str) = (
    "puzzles/0-mine.ron",
    r#"(name: "Mine", puzzles: [
        (rating: 900, motifs: [Defence], goal: Defend, black: "g8 h8 i8", white: "a1 a3"),
        (rating: 900, black: "a1 a2 a3 a4", white: "", to_move: Black),
    ])"#,
);

fn library() -> Library {
    Library::default().reloaded(&Content::default())
}

fn nodes(nodes: u64) -> Limits {
    Limits::default().with_nodes(nodes)
}

#[test]
fn every_built_in_puzzle_is_proved_and_unlike_any_other() {
    let library = library();
    let puzzles: Vec<_> = library
        .books
        .iter()
        .flat_map(|(_, book)| &book.puzzles)
        .collect();
    let shape = |puzzle: &&Puzzle| {
        let turned = |symmetry| {
            format!(
                "{:?}",
                Vec::from_iter(puzzle.position.board.turned(symmetry).stones())
            )
        };
        Symmetry::all().map(turned).min()
    };
    assert!(puzzles.len() >= 1000);
    assert_eq!(
        BTreeSet::from_iter(puzzles.iter().map(shape)).len(),
        puzzles.len()
    );
    for motif in Motif::ALL {
        assert!(
            puzzles
                .iter()
                .filter(|puzzle| puzzle.motifs.contains(motif))
                .count()
                >= 20,
            "{motif:?}"
        );
    }
    for puzzle in puzzles {
        let (position, rule, limits) = (&puzzle.position, puzzle.rule, &nodes(200_000));
        assert!(puzzle.rating.is_some() && !puzzle.motifs.is_empty());
        if puzzle.goal == Goal::Defend {
            let found = Attack::Threes.defences(position, rule, limits);
            assert!(
                (1..=3).contains(&found.holding.len()) && found.undecided.is_empty(),
                "{}",
                puzzle.key()
            );
            continue;
        }
        let narrow = [win_by_fours, win_by_threats]
            .into_iter()
            .find_map(|solver| solver(position, rule, limits).line());
        assert!(
            narrow
                .as_ref()
                .is_none_or(|line| Some(line.len().div_ceil(2) as u32) == puzzle.wins_in),
            "{}",
            puzzle.key()
        );
        let line = narrow.or_else(|| {
            Attack::Threats
                .prove(position, rule, &nodes(5_000_000))
                .line()
        });
        let mut game = Game::from_position(Rules::new(rule), position.clone());
        for point in line.unwrap_or_else(|| panic!("{}", puzzle.key())) {
            game.act(game.actor(), Action::Place(point)).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(position.to_move));
    }
}

#[test]
fn the_released_puzzles_keep_their_keys_and_places() {
    let library = library();
    let released = library
        .books
        .iter()
        .take(5)
        .flat_map(|(_, book)| &book.puzzles[..48]);
    let keys = String::from_iter(released.map(Puzzle::key));
    // The expected checksum is that of the keys in commit 9504a95.
    let checksum = keys.bytes().fold(0_u64, |sum, byte| {
        sum.wrapping_mul(31).wrapping_add(byte.into())
    });
    assert_eq!(checksum, 13_049_085_140_956_220_635);
}

#[test]
fn the_whole_course_is_failed_where_it_can_be_and_then_passed_by_its_hints() {
    let mut lian = Lian::new();
    lian.app.insert_resource(NodeLimit(Some(100_000)));
    lian.press_all(&["Course", "Start the course"]);
    let library = library();
    assert_eq!(library.lessons.iter().count(), 25);
    for (stem, step) in library
        .lessons
        .iter()
        .flat_map(|(stem, lesson)| lesson.steps.iter().map(move |step| (stem, step)))
    {
        assert!(step.text.translation("zh").is_some());
        match &step.task {
            Task::Solve(puzzle) => {
                let is_wrong = |point: &&str| {
                    matches!(
                        puzzle.judge(&puzzle.position, point.parse().unwrap(), &nodes(100_000)),
                        Ruling::Wrong(_)
                    )
                };
                lian.click(
                    ["a15", "o1"]
                        .into_iter()
                        .find(is_wrong)
                        .unwrap_or_else(|| panic!("{stem} cannot be failed")),
                );
                let has_line = matches!(puzzle.goal, Goal::Win | Goal::Defend);
                assert_eq!(
                    !lian
                        .noted(|note| matches!(note, GomokuMark::Numbered(..)))
                        .is_empty(),
                    has_line,
                    "{stem}"
                );
                lian.press("Undo");
                while !lian.board::<Attempt>().is_solved() {
                    lian.follow_hint();
                }
            }
            Task::Open(_, seat) => {
                while lian.gomoku().is_in_opening() {
                    let action =
                        Computer::new(Level::MAX, 0).decide(&lian.gomoku(), *seat, &nodes(500));
                    lian.run(action.map_or(act(*seat, Action::Pass), |action| act(*seat, action)));
                }
                lian.expect("The opening is over");
            }
        }
        lian.press(if lian.find_button("Finish").is_some() {
            "Finish"
        } else {
            "Next"
        });
    }
    lian.reopen();
    lian.press("Course");
    assert_eq!(lian.words().matches('✓').count(), 25);
}

#[test]
fn a_mods_lesson_is_listed_and_a_foul_in_the_lesson_is_explained() {
    let lesson = r#"(name: "Mine", steps: [(text: "Go on", puzzle: (rule: Renju, to_move: Black, goal: OpenThree, black: "f8 g8 h9 h10", white: ""))])"#;
    let mut lian = Lian::with_files("en", &[("lessons/00-mine.ron", lesson)]);
    lian.press("Course");
    lian.expect("More lessons|1. Mine");
    lian.press("1. Mine");
    lian.click("h8");
    lian.expect("That is a foul");
    assert_eq!(
        lian.board::<crate::gomoku::GomokuDiagram>()
            .foul_lines
            .len(),
        2
    );
    lian.press("Undo");
    lian.click("e8");
    lian.expect("Solved!");
}

#[test]
fn a_puzzle_changes_the_rating_once_down_for_a_mistake_and_up_for_a_clean_solution() {
    let mut lian = Lian::with_files("en", &[BOOK]);
    lian.press_all(&["Puzzles", "Play the next"]);
    lian.click("e8");
    lian.expect("That loses");
    lian.expect("Your rating 820 (−80)");
    lian.press("Restart");
    lian.click("f8");
    lian.expect("Solved!");
    lian.expect("Defence|Difficulty 900 · Your rating 820|");
    lian.press("Next");
    lian.click("a5");
    lian.expect("Your rating 902 (+82)");
}

#[test]
fn a_rated_puzzle_suits_the_rating_and_the_motif_and_the_daily_one_makes_a_streak() {
    let progress = (
        "data/puzzles.ron",
        "(version: 2, rating: (points: 1500), motif: Trap)",
    );
    let mut lian = Lian::with_files("en", &[progress]);
    lian.app.insert_resource(NodeLimit(Some(200_000)));
    lian.press_all(&["Puzzles", "Rated puzzle"]);
    let puzzle = &lian.board::<Attempt>().puzzle;
    assert!(puzzle.motifs.contains(&Motif::Trap) && puzzle.rating.unwrap().abs_diff(1500) < 100);
    lian.press_all(&["Back", "Daily puzzle"]);
    while !lian.board::<Attempt>().is_solved() {
        lian.follow_hint();
    }
    lian.press("Back");
    lian.expect("✓ Daily · 1 in a row");
}

#[test]
fn a_mistake_is_tried_again_and_the_review_is_there_afterwards() {
    let mut lian = Lian::new();
    lian.drop_file("(;RU[Freestyle]AB[hh][ih][jh]AW[hg][ig]PL[W];W[aa];B[gh])");
    lian.press_all(&["Review", "Retry as White"]);
    lian.expect("White played A15. Find a better move");
    lian.click("a15");
    lian.expect("That is a mistake too");
    lian.press("Undo");
    lian.follow_hint();
    lian.expect("Solved!");
    lian.press("Next");
    assert_eq!(lian.screen(), "Replay");
    lian.expect("Retry as White");
}

#[test]
fn only_a_serious_game_moves_the_rating_and_it_has_no_help() {
    let mut lian = Lian::with_files("en", &[("data/settings.ron", "(warnings: true)")]);
    let rating = |lian: &mut Lian| lian.world().resource::<Stats>().rating;
    lian.press("Play against");
    lian.click("h8");
    lian.press_all(&["Resign", "Resign"]);
    assert_eq!(rating(&mut lian).results, 0);

    lian.press_all(&["Menu", "Play the computer", "Serious game", "Start"]);
    lian.click("h8");
    lian.reopen();
    lian.press("Continue");
    for help in ["Undo", "Hint", "Analysis", "Copy"] {
        assert!(lian.find_button(help).is_none(), "{help}");
    }
    lian.press_all(&["Resign", "Resign"]);
    lian.expect("Your rating: 787 (−113)");
    assert!(lian.find_button("Undo").is_none());

    // Starting another game in place of a serious game is a loss too.
    lian.press("Play again");
    lian.click("h8");
    lian.reopen();
    assert_eq!(
        (
            rating(&mut lian).results,
            &lian.world().resource::<PlaySettings>().opponent.clone()
        ),
        (1, &OpponentKind::default())
    );
    lian.start_gomoku(Rules::default());
    lian.press("Abandon it");
    lian.click("a1");
    assert_eq!(rating(&mut lian).results, 2);
}

#[test]
fn a_puzzle_shows_its_solution_is_analysed_and_says_that_a_faster_win_exists() {
    let book = r#"(name: "Mine", puzzles: [
        (rule: Renju, black: "a1", white: "o15"),
        (black: "g8 h8 i8 c3 c4 c5", white: "c2 a15 c15 e15 g15 o1", wins_in: 2),
    ])"#;
    let mut lian = Lian::with_files("en", &[("puzzles/0.ron", book)]);
    lian.press_all(&["Puzzles", "Freestyle", "Play the next"]);
    lian.expect("Puzzle 2");
    assert!(lian.find_button("Previous").is_none());
    lian.click("c6");
    lian.expect("There is a faster win, in 2 moves");
    lian.press("Show solution");
    let marks = lian.board::<crate::gomoku::GomokuMarks>();
    assert_eq!((lian.gomoku().moves().len(), marks.len()), (0, 3));
    lian.press("Analyse");
    lian.expect("Wins in 2");
    lian.press("Back");
    lian.expect("Puzzle 2");
}
