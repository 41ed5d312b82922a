//! Other engines as opponents. The broken engines are shell scripts.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, time::Duration};

use lian_engine::{External, ExternalError, Stop};

use super::*;

/// An engine as strict as Gomocup's templates. The script logs each command, and plays along the
/// bottom row.
const STRICT: &str = r#"
echo launch >>log
stones=0
answer() { echo "$stones,14"; stones=$((stones + 1)); }
while read -r line; do
    line=${line%?}
    case $line in INFO*) continue ;; [A-Z]*) echo "$line" >>log ;; esac
    case $line in
        START*) [ -z "$started" ] && echo OK || echo ERROR started twice; started=yes ;;
        RESTART) echo ON_RESTART; [ ON_RESTART = OK ] && stones=0 ;;
        BOARD | BEGIN) [ $stones = 0 ] || echo ERROR the board is not empty; [ "$line" = BOARD ] || answer ;;
        *-1*) echo ERROR bad coordinates ;;
        TURN*) stones=$((stones + 1)); answer ;;
        DONE) answer ;;
        END) exit ;;
        *) stones=$((stones + 1)) ;;
    esac
done
"#;

fn launch(folder: &Path, script: &str) -> External {
    let path = folder.join("pbrain-mock");
    fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    // A child process of another test may hold the file open for a moment, and the script cannot be
    // run until the file is closed.
    std::iter::repeat_with(|| External::launch(&path))
        .take(1000)
        .find_map(Result::ok)
        .unwrap()
}

/// Asks for a move from an engine that answers `DONE` by running `reaction`.
fn ask(reaction: &str, limits: &Limits) -> Result<Action, ExternalError> {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        "while read -r line; do case $line in START*) echo OK;; DONE*) {reaction};; esac; done"
    );
    let brain = launch(folder.path(), &script);
    let grace = Duration::from_secs(if reaction == ":" { 1 } else { 60 });
    brain.with_grace(grace).decide(
        &played(Rules::default(), "i9"),
        &limits.clone().with_time(Duration::ZERO),
    )
}

#[test]
fn our_own_brain_blocks_a_four_from_a_position_that_was_set_up() {
    let mut brain = External::launch(Path::new(env!("CARGO_BIN_EXE_pbrain-lian"))).unwrap();
    let game = Game::from_position(
        Rules::new(Rule::Renju),
        position("c2 d2 e2 f2", "b2", Color::White),
    );
    assert_eq!(
        brain.decide(&game, &Limits::default()).unwrap(),
        Action::Place(point("g2"))
    );
}

#[test]
fn lines_that_are_not_moves_are_skipped() {
    let answer = ask(
        "echo MESSAGE 1,2; echo DEBUG; echo ' 0, 1'",
        &Limits::default(),
    );
    assert_eq!(answer.unwrap(), Action::Place(point("a14")));
}

#[test]
fn a_suggested_move_is_confirmed_with_play() {
    let answer = ask(
        "echo SUGGEST 0,1; read -r play; case $play in 'PLAY 0,1'*) echo 0,1;; *) exit;; esac",
        &Limits::default(),
    );
    assert_eq!(answer.unwrap(), Action::Place(point("a14")));
}

#[test]
fn every_failure_has_its_own_error() {
    let error = |reaction| ask(reaction, &Limits::default()).unwrap_err().to_string();
    assert_eq!(error("exit 1"), "the program has crashed or ended");
    assert_eq!(error(":"), "the program does not answer");
    assert_eq!(error("echo ERROR no"), "the program refuses: ERROR no");
    assert_eq!(
        error("echo 8,6"),
        "the program played i9, which is not allowed"
    );
    assert_eq!(
        error("echo 15,0"),
        "the program played 15,0, which is not allowed"
    );
    assert!(matches!(
        External::launch(Path::new("no/such/brain")),
        Err(ExternalError::Launch(_))
    ));
}

#[test]
fn a_wait_can_be_stopped() {
    let stop = Stop::default();
    stop.raise();
    assert!(matches!(
        ask("true", &Limits::default().with_stop(stop)),
        Err(ExternalError::Stopped)
    ));
}

/// The commands that a strict engine gets as Black, through two moves, an undo, a move, a pass, and
/// a game on another board.
fn commands_to_a_strict_brain(on_restart: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut brain = launch(folder.path(), &STRICT.replace("ON_RESTART", on_restart));
    let mut answer = |game: &mut Game, action: Option<Action>| {
        action
            .into_iter()
            .for_each(|action| game.act(game.actor(), action).unwrap());
        game.act(
            game.actor(),
            brain.decide(game, &Limits::default()).unwrap(),
        )
        .unwrap();
    };
    let place = |name| Some(Action::Place(point(name)));
    let mut game = Game::new(Rules::default());
    [None, place("h8")]
        .into_iter()
        .for_each(|action| answer(&mut game, action));
    assert!(game.undo() && game.undo());
    [place("i9"), place("j10"), Some(Action::Pass)]
        .into_iter()
        .for_each(|action| answer(&mut game, action));
    answer(&mut Game::new(Rules::default().with_size(Size::MAX)), None);
    fs::read_to_string(folder.path().join("log"))
        .unwrap()
        .trim()
        .replace('\n', ", ")
}

#[test]
fn a_game_continues_with_turn_and_a_new_position_is_sent_after_restart() {
    assert_eq!(
        commands_to_a_strict_brain("OK"),
        "launch, START 15, BEGIN, TURN 7,7, RESTART, BOARD, DONE, TURN 9,5, RESTART, BOARD, DONE, END, launch, START 20, BEGIN"
    );
}

#[test]
fn a_brain_that_cannot_restart_is_launched_again() {
    let again = "END, launch, START 15, BOARD, DONE";
    assert_eq!(
        commands_to_a_strict_brain("UNKNOWN"),
        format!(
            "launch, START 15, BEGIN, TURN 7,7, RESTART, {again}, TURN 9,5, {again}, END, launch, START 20, BEGIN"
        )
    );
}

fn first_opinion(mut brain: External, count: usize, left_out: &[Point]) -> lian_engine::Opinion {
    let (start, mut opinions) = (position("h8", "", Color::White), Vec::new());
    let limits = Limits::default().with_time(Duration::ZERO);
    let note = |opinion: &lian_engine::Opinion| opinions.push(opinion.clone());
    brain
        .analyse((&start, Rule::Renju), (count, left_out), &limits, note)
        .unwrap();
    opinions.remove(0)
}

#[test]
fn a_brain_that_can_block_gives_several_lines_without_the_points_left_out() {
    let brain = External::launch(Path::new(env!("CARGO_BIN_EXE_pbrain-lian"))).unwrap();
    let left_out = ["g7", "g9", "i7", "i9"].map(point);
    let opinion = first_opinion(brain, 2, &left_out);
    let [first, second] = &opinion.suggestions[..] else {
        panic!("{opinion:?}")
    };
    assert!(first.moves[0] != second.moves[0] && !left_out.contains(&first.moves[0]));
    assert!(first.moves.len() == 5 && first.remark.starts_with("depth ") && !opinion.cannot_block);
}

#[test]
fn a_line_in_a_message_is_followed_while_it_is_legal_and_then_played_out() {
    let folder = tempfile::tempdir().unwrap();
    let script = "while read -r line; do case $line in *START*) echo OK;; BOARD*) n=0;; *,*,*) n=$((n+1));;
        DONE*) [ $n != 1 ] || echo MESSAGE depth 5-8 ev 12 pv B1 C4 D5 H8 E6; echo $n,0;; END*) exit;; esac; done";
    let opinion = first_opinion(launch(folder.path(), script), 1, &[]);
    let suggestion = &opinion.suggestions[0];
    assert_eq!(
        suggestion.moves,
        ["b15", "c12", "d11", "e15", "f15"].map(point)
    );
    assert_eq!(suggestion.remark, "depth 5-8 ev 12");
}

#[test]
fn a_brain_that_cannot_block_gives_one_line_and_says_so() {
    for reaction in ["echo UNKNOWN", ":", "exit"] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(
            "while read -r line; do case $line in *START*) echo OK;; YXBLOCK?) {reaction};; BOARD*) n=0;; *,*,*) n=$((n+1));;
            DONE*) [ -z $n ] || echo $n,0; n=;; END*) exit;; esac; done"
        );
        let opinion = first_opinion(launch(folder.path(), &script), 3, &[]);
        assert_eq!(
            (opinion.suggestions.len(), opinion.cannot_block),
            (1, true),
            "{reaction}"
        );
    }
}
