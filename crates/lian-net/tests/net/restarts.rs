//! The `lian-server` program and its data folder.

use std::{fs, num::NonZeroU32, sync::mpsc, time::Duration};

use lian_gomoku::{Action, Clock, Color, Opening, Player, Rule, Rules, record};
use lian_net::{Client, Reply, Request, Update};

use crate::{
    Guest, TIMEOUT, create, duel, play,
    program::{Program, files, log, refusal, wait_for_database},
    races::{is_finished, race},
};

#[tokio::test]
async fn a_killed_server_resumes_every_acknowledged_move_and_nobody_loses_time() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::start(folder.path());
    let clock = Clock::Game {
        seconds: NonZeroU32::new(600).unwrap(),
        increment: 0,
    };
    let mut guests = duel(
        &server.1,
        Rules::new(Rule::Renju)
            .with_opening(Opening::Rif)
            .with_clock(clock),
    )
    .await;
    play(&mut guests, "h8 h9 h10 swap a1 b1").await;
    let mut racers = race(&server.1, r#"layout: ["********"], kinds: 4"#, 2).await;
    racers[1].take(2).await;
    drop(server);

    let server = Program::start(folder.path());
    let ann = Guest::enter(&server.1, "Ann", guests[0].ticket.request()).await;
    tokio::time::sleep(Duration::from_millis(300)).await;
    let bo = Guest::enter(&server.1, "Bo", guests[1].ticket.request()).await;
    assert_eq!((ann.room.held, bo.room.held), (true, false));
    assert_eq!(
        (bo.game(), bo.game().time_left(Player::Second)),
        (guests[1].game(), guests[1].game().time_left(Player::Second))
    );
    play(&mut [ann, bo], "b2 b2 c3").await;

    let mut racer = Guest::enter(&server.1, "1", racers[1].ticket.request()).await;
    assert_eq!(racer.grid(), racers[1].grid());
    racer.take(2).await;
    racer.until(is_finished).await.unwrap();
}

#[test]
fn a_client_rejoins_its_room_after_the_server_restarts() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::start(folder.path());
    let (notify, notified) = mpsc::channel();
    let client = Client::start(server.1.clone(), "Ann".into(), None, move || {
        _ = notify.send(())
    })
    .unwrap();
    let until = |is_wanted: fn(&Update) -> bool| loop {
        notified.recv_timeout(TIMEOUT).unwrap();
        if client.poll().is_some_and(|update| is_wanted(&update)) {
            return;
        }
    };
    client.send(create(Rules::default()));
    until(|update| matches!(update, Update::Reply(Reply::Joined { .. })));
    let address = server.1.to_string();
    drop(server);
    until(|update| *update == Update::Reconnecting);
    let _server = Program::run(Program::command(folder.path(), &address), folder.path());
    until(
        |update| matches!(update, Update::Reply(Reply::Joined { room, .. }) if room.name == "Tea room"),
    );
}

#[tokio::test]
async fn a_finished_game_is_archived_and_logged_with_its_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::start(folder.path());
    let name = "../../x];B[aa]\\\"";
    let mut ann = Guest::enter(&server.1, name, create(Rules::default())).await;
    let mut bo = Guest::enter(&server.1, "Bo\nfinished", ann.join_request(false)).await;
    ann.act(Action::Place("h8".parse().unwrap())).await.unwrap();
    bo.act(Action::Resign).await.unwrap();

    let [archived] = &files(&folder.path().join("games"))[..] else {
        panic!()
    };
    let game = &record::read(&fs::read(archived).unwrap()).unwrap()[0];
    assert_eq!(
        (
            game.player(Color::Black).unwrap().as_str(),
            game.to_pos().as_str()
        ),
        (name, "h8")
    );
    let log = log(folder.path());
    assert_eq!(
        log.lines()
            .filter(|line| line.contains("INFO connected") || line.contains("INFO finished"))
            .count(),
        3,
        "{log}"
    );

    ann.request(Request::Leave).await.unwrap();
    bo.request(Request::Leave).await.unwrap();
    wait_for_database(folder.path(), 0).await;
}

#[tokio::test]
async fn leaving_is_saved_before_it_is_acknowledged() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::start(folder.path());
    let [ann, mut bo] = duel(&server.1, Rules::default()).await;
    bo.connection.send(&Request::Leave).await.unwrap();
    while crate::next(&mut bo.connection).await != Reply::Left {}
    drop(server);

    let server = Program::start(folder.path());
    let ann = Guest::enter(&server.1, "Ann", ann.ticket.request()).await;
    assert_eq!(
        (ann.room.members.len(), ann.room.table.winner()),
        (1, Some(ann.id))
    );
}

#[test]
fn a_second_server_on_a_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let _first = Program::start(folder.path());
    let said = refusal(Program::command(folder.path(), "127.0.0.1:0"));
    let named = folder.path().display().to_string();
    for part in [
        "another server is using it",
        &named,
        "--data-dir",
        "--no-save",
    ] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn a_game_that_a_killed_server_was_writing_is_cleaned_up() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games");
    fs::create_dir(&games).unwrap();
    for name in ["half.draft", "whole.sgf"] {
        fs::write(games.join(name), "(;").unwrap();
    }
    let _server = Program::start(folder.path());
    assert_eq!(files(&games), [games.join("whole.sgf")]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_signal_stops_the_server_cleanly_and_its_games_go_on_later() {
    for signal in ["TERM", "INT"] {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Program::start(folder.path());
        let mut guests = duel(&server.1, Rules::default()).await;
        play(&mut guests, "h8 i9").await;
        let kill = format!("kill -{signal} {}", server.0.id());
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap();
        assert!(server.0.wait().unwrap().success());
        assert!(!folder.path().join("server.sqlite-wal").exists());

        let server = Program::start(folder.path());
        let ann = Guest::enter(&server.1, "Ann", guests[0].ticket.request()).await;
        assert!(ann.game().moves().len() == 2 && ann.room.table.is_in_play());
    }
}

/// Unix only: Windows does not take the home folder from the environment, so the test would write
/// to the user's real data folder.
#[cfg(unix)]
#[tokio::test]
async fn the_server_saves_in_the_users_data_folder_unless_told_not_to() {
    use std::os::unix::fs::PermissionsExt;

    let home = tempfile::tempdir().unwrap();
    let start = |flags: &[&str]| {
        let mut command = Program::command_with_home(home.path(), "127.0.0.1:0");
        command.args(flags).current_dir(home.path());
        Program::run(command, home.path())
    };
    let server = start(&["--no-save"]);
    play(&mut duel(&server.1, Rules::default()).await, "h8").await;
    assert_eq!(files(home.path()), [home.path().join("log")]);

    let server = start(&[]);
    let mut guests = duel(&server.1, Rules::default()).await;
    play(&mut guests, "h8").await;
    drop(server);
    let server = start(&[]);
    let ann = Guest::enter(&server.1, "Ann", guests[0].ticket.request()).await;
    assert_eq!(ann.game().moves().len(), 1);

    let folder = home.path().join(if cfg!(target_os = "macos") {
        "Library/Application Support/Lian/server"
    } else {
        ".local/share/lian/server"
    });
    for holds_tokens in ["server.sqlite", "server.sqlite-wal"] {
        let file = fs::metadata(folder.join(holds_tokens)).unwrap();
        assert_eq!(file.permissions().mode() & 0o777, 0o600);
    }
}
