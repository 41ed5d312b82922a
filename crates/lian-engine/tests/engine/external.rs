//! Other brains as opponents. The broken ones are shell scripts.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, time::Duration};

use lian_engine::{External, ExternalError, Stop};

use super::*;

/// Asks a brain that answers `DONE` by running `reaction`.
fn ask(reaction: &str, limits: &Limits) -> Result<Action, ExternalError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pbrain-mock");
    fs::write(
        &path,
        format!("#!/bin/sh\nwhile read -r line; do case $line in START*) echo OK;; DONE*) {reaction};; esac; done\n"),
    )
    .unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    // A child of another test may hold the file open for a moment, and it cannot be run until then.
    let brain = std::iter::repeat_with(|| External::launch(&path)).take(1000).find_map(Result::ok).unwrap();
    let grace = Duration::from_secs(if reaction == ":" { 1 } else { 60 });
    brain.with_grace(grace).decide(&played(Rules::default(), "i9"), &limits.clone().with_time(Duration::ZERO))
}

#[test]
fn our_own_brain_blocks_a_four_from_a_position_that_was_set_up() {
    let mut brain = External::launch(Path::new(env!("CARGO_BIN_EXE_pbrain-lian"))).unwrap();
    let game = Game::from_position(Rules::new(Rule::Renju), position("c2 d2 e2 f2", "b2", Color::White));
    assert_eq!(brain.decide(&game, &Limits::default()).unwrap(), Action::Place(point("g2")));
}

#[test]
fn remarks_are_skipped() {
    let answer = ask("echo MESSAGE 1,2; echo DEBUG; echo ' 0, 1'", &Limits::default());
    assert_eq!(answer.unwrap(), Action::Place(point("a14")));
}

#[test]
fn a_suggestion_is_taken_up() {
    let answer =
        ask("echo SUGGEST 0,1; read -r play; case $play in 'PLAY 0,1'*) echo 0,1;; *) exit;; esac", &Limits::default());
    assert_eq!(answer.unwrap(), Action::Place(point("a14")));
}

#[test]
fn every_failure_has_its_own_error() {
    let error = |reaction| ask(reaction, &Limits::default()).unwrap_err().to_string();
    assert_eq!(error("exit 1"), "the program has crashed or ended");
    assert_eq!(error(":"), "the program does not answer");
    assert_eq!(error("echo ERROR no"), "the program refuses: ERROR no");
    assert_eq!(error("echo 8,6"), "the program played i9, which is not allowed");
    assert_eq!(error("echo 15,0"), "the program played 15,0, which is not allowed");
    assert!(matches!(External::launch(Path::new("no/such/brain")), Err(ExternalError::Launch(_))));
}

#[test]
fn a_wait_can_be_stopped() {
    let stop = Stop::default();
    stop.raise();
    assert!(matches!(ask("true", &Limits::default().with_stop(stop)), Err(ExternalError::Stopped)));
}
