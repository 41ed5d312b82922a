//! The `lian-server` program and its data folder.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    num::NonZeroU32,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc,
    time::Duration,
};

use lian_gomoku::{Action, Clock, Color, Opening, Player, Rule, Rules, record};
use lian_net::{Address, Client, Event, Reply, Request, Update};

use crate::{Guest, PATIENCE, create, duel, play, races::race};

pub struct Program(Child, pub Address);

impl Program {
    fn command(folder: &Path, listen: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lian-server"));
        command.args(["--listen", listen, "--data-dir"]).arg(folder);
        command
    }

    pub fn start(folder: &Path, listen: &str) -> Self {
        Self::run(Self::command(folder, listen), folder)
    }

    /// Under a shell's `ulimit` with these arguments.
    #[cfg(unix)]
    pub fn limited(folder: &Path, limit: &str) -> Self {
        let (server, mut shell) = (Self::command(folder, "127.0.0.1:0"), Command::new("sh"));
        shell
            .args(["-c", &format!(r#"ulimit {limit} && exec "$@""#), "sh"])
            .arg(server.get_program())
            .args(server.get_args());
        Self::run(shell, folder)
    }

    fn run(mut command: Command, folder: &Path) -> Self {
        let log = File::options()
            .create(true)
            .append(true)
            .open(folder.join("log"))
            .unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self(
            child,
            line.strip_prefix("listening on ").unwrap().parse().unwrap(),
        )
    }
}

/// With SIGKILL.
impl Drop for Program {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

#[tokio::test]
async fn a_killed_server_resumes_every_acknowledged_move_and_nobody_loses_time() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::start(folder.path(), "127.0.0.1:0");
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
    for journal in files(&folder.path().join("rooms")) {
        File::options()
            .append(true)
            .open(journal)
            .unwrap()
            .write_all(br#"{"member":1,"who":"cut o"#)
            .unwrap();
    }

    let server = Program::start(folder.path(), "127.0.0.1:0");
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
    racer
        .until(|event| matches!(event, Event::Finished { .. }))
        .await
        .unwrap();
}

#[test]
fn a_client_finds_its_way_back_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::start(folder.path(), "127.0.0.1:0");
    let (notify, notified) = mpsc::channel();
    let client = Client::start(server.1.clone(), "Ann".into(), None, move || {
        _ = notify.send(())
    })
    .unwrap();
    let until = |is_wanted: fn(&Update) -> bool| loop {
        notified.recv_timeout(PATIENCE).unwrap();
        if client.poll().is_some_and(|update| is_wanted(&update)) {
            return;
        }
    };
    client.send(create(Rules::default()));
    until(|update| matches!(update, Update::Reply(Reply::Joined { .. })));
    let address = server.1.to_string();
    drop(server);
    until(|update| *update == Update::Reconnecting);
    let _server = Program::start(folder.path(), &address);
    until(
        |update| matches!(update, Update::Reply(Reply::Joined { room, .. }) if room.name == "Tea room"),
    );
}

#[tokio::test]
async fn a_finished_game_is_archived_and_logged_with_its_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::start(folder.path(), "127.0.0.1:0");
    let name = "../../x];B[aa]\\\"";
    let mut ann = Guest::enter(&server.1, name, create(Rules::default())).await;
    let mut bo = Guest::enter(&server.1, "Bo\nfinished", ann.invitation(false)).await;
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
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    assert_eq!(
        log.lines()
            .filter(|line| line.contains("INFO connected") || line.contains("INFO finished"))
            .count(),
        3,
        "{log}"
    );

    ann.request(Request::Leave).await.unwrap();
    bo.request(Request::Leave).await.unwrap();
    while !files(&folder.path().join("rooms")).is_empty() {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// The journal stands for what servers have stored. It never changes; a new version of the format adds its own.
#[tokio::test]
async fn version_1_opens_beside_a_damaged_and_a_newer_journal() {
    let folder = tempfile::tempdir().unwrap();
    let rooms = folder.path().join("rooms");
    fs::create_dir(&rooms).unwrap();
    fs::write(
        rooms.join("ABCDEF.jsonl"),
        include_str!("../data/journal-1.jsonl"),
    )
    .unwrap();
    fs::write(rooms.join("BROKEN.jsonl"), "oops\n").unwrap();
    fs::write(rooms.join("FUTURE.jsonl"), "{\"version\":2}\n").unwrap();

    let server = Program::start(folder.path(), "127.0.0.1:0");
    let ann = Guest::enter(
        &server.1,
        "Ann",
        Request::Resume {
            code: "ABCDEF".into(),
            token: "1".repeat(32),
        },
    )
    .await;
    assert_eq!((ann.game().moves().len(), ann.room.members.len()), (2, 2));
    assert!(rooms.join("BROKEN.damaged").exists() && rooms.join("FUTURE.jsonl").exists());

    let second = Program::command(folder.path(), "127.0.0.1:0")
        .output()
        .unwrap();
    assert!(
        second.status.code() == Some(1)
            && String::from_utf8_lossy(&second.stderr).contains("another server is using it")
    );
}
