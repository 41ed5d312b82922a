//! Data that earlier releases stored, and data that later releases may store. Never change a
//! fixture: add a new fixture for each new version.

use std::{fs, path::Path};

use lian_net::{Connection, Credentials, Key, Reply, Request};
use lian_tiles::battle::{Handicap, Team};

use crate::{
    Guest, next, play,
    program::{Program, database, files, log, refusal, wait_for_database},
};

const JOURNAL: &str = include_str!("../data/journal-1.jsonl");

async fn resume(server: &Program, code: &str, token: &str) -> Guest {
    let (code, token) = (code.into(), token.into());
    Guest::enter(&server.1, "Ann", Request::Resume { code, token }).await
}

/// Resumes the seats of Ann and Bo in the room of [`JOURNAL`].
async fn journal_players(server: &Program) -> [Guest; 2] {
    [
        resume(server, "ABCDEF", &"1".repeat(32)).await,
        resume(server, "ABCDEF", &"2".repeat(32)).await,
    ]
}

fn write_rooms(folder: &Path, contents: &[(&str, &str)]) {
    fs::create_dir_all(folder.join("rooms")).unwrap();
    for (name, text) in contents {
        fs::write(folder.join("rooms").join(name), text).unwrap();
    }
}

fn texts(folder: &Path) -> Vec<String> {
    let read = |path| fs::read_to_string(path).unwrap();
    files(folder).into_iter().map(read).collect()
}

#[tokio::test]
async fn a_journal_is_imported_whole_and_only_once() {
    let folder = tempfile::tempdir().unwrap();
    let cut_off = format!(r#"{JOURNAL}{{"member":1,"who":"cut o"#);
    write_rooms(
        folder.path(),
        &[("ABCDEF.jsonl", &cut_off), ("ABCDEF.draft", "{")],
    );
    let server = Program::start(folder.path());
    let mut guests = journal_players(&server).await;
    assert_eq!(guests[0].game().moves().len(), 2);
    assert!(format!("{:?}", guests[0].room.log).contains("你好"));
    assert!(!folder.path().join("rooms").exists());
    play(&mut guests, "j10").await;
    drop(server);

    // If the journal reappears, it must not undo the moves since the import, and must not be
    // deleted.
    write_rooms(folder.path(), &[("ABCDEF.jsonl", JOURNAL)]);
    let server = Program::start(folder.path());
    assert_eq!(journal_players(&server).await[0].game().moves().len(), 3);
    assert_eq!(texts(&folder.path().join("rooms")), [JOURNAL]);
}

#[tokio::test]
async fn an_import_that_fails_or_is_killed_before_it_removes_the_journals_is_done_again() {
    let folder = tempfile::tempdir().unwrap();
    drop(Program::start(folder.path()));
    write_rooms(folder.path(), &[("ABCDEF.jsonl", JOURNAL)]);
    let other_writer = database(folder.path());
    other_writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(refusal(Program::command(folder.path(), "127.0.0.1:0")).contains("locked"));
    drop(other_writer);
    assert_eq!(texts(&folder.path().join("rooms")), [JOURNAL]);

    // This trigger copies the room as the import commits it, which is the state that a kill at that
    // moment would leave.
    let keep = "CREATE TABLE first (code, state);
        CREATE TRIGGER keep AFTER INSERT ON rooms WHEN NOT EXISTS (SELECT * FROM first)
        BEGIN INSERT INTO first VALUES (new.code, new.state); END";
    database(folder.path()).execute_batch(keep).unwrap();
    drop(Program::start(folder.path()));
    let go_back = "DELETE FROM entries; REPLACE INTO rooms SELECT * FROM first";
    database(folder.path()).execute_batch(go_back).unwrap();
    write_rooms(folder.path(), &[("ABCDEF.jsonl", JOURNAL)]);

    let server = Program::start(folder.path());
    assert_eq!(journal_players(&server).await[0].game().moves().len(), 2);
    assert!(!folder.path().join("rooms").exists());
}

#[tokio::test]
async fn damaged_and_newer_journals_keep_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let broken = JOURNAL.replace("ABCDEF", "BROKEN").replace("said", "oops");
    let newer = "{\"version\":2}\n";
    write_rooms(
        folder.path(),
        &[
            ("ABCDEF.jsonl", JOURNAL),
            ("BROKEN.damaged", "earlier"),
            ("BROKEN.jsonl", &broken),
            ("FUTURE.jsonl", newer),
        ],
    );
    let server = Program::start(folder.path());
    journal_players(&server).await;
    let rooms = folder.path().join("rooms");
    assert_eq!(texts(&rooms), ["earlier", &broken, newer]);
    assert!(rooms.join("BROKEN.damaged-2").exists() && rooms.join("FUTURE.jsonl").exists());
    assert!(log(folder.path()).contains("BROKEN.jsonl"));
}

#[tokio::test]
async fn unarchived_games_in_the_journal_folder_are_archived() {
    let folder = tempfile::tempdir().unwrap();
    let resignation =
        r#"{"member":1,"who":"Ann","event":"acted","player":"First","action":"Resign","millis":1}"#;
    write_rooms(
        folder.path(),
        &[
            ("ABCDEF.jsonl", &format!("{JOURNAL}{resignation}\n")),
            ("2026-01-01-000000-GHJKMN-1.sgf", "(;GM[4];B[hh])"),
        ],
    );
    let _server = Program::start(folder.path());
    wait_for_database(folder.path(), 1).await;
    let games = texts(&folder.path().join("games"));
    assert_eq!((games.len(), &*games[0]), (2, "(;GM[4];B[hh])"));
    assert!(games[1].contains("RE[W+R]"));
}

fn folder_with_version_1() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let fixture = include_bytes!("../data/server-1.sqlite");
    fs::write(folder.path().join("server.sqlite"), fixture).unwrap();
    folder
}

/// The fixture holds a race, and a Gomoku room in its second game. That room's first game could not
/// be archived.
#[tokio::test]
async fn version_1_of_the_database_opens_with_nothing_lost() {
    let folder = folder_with_version_1();
    let server = Program::start(folder.path());
    let ann = resume(&server, "ABCDEF", &"1".repeat(32)).await;
    let wins: Vec<_> = ann.room.members.iter().map(|member| member.wins).collect();
    assert_eq!(
        (ann.room.games, ann.game().moves().len(), &*wins),
        (2, 3, &[0, 1][..])
    );
    assert!(format!("{:?}", ann.room.log).contains("你好"));
    let racer = resume(&server, "4WJTNJ", "41afaabd2e1569763655d66e3c5c27b6").await;
    assert_eq!((racer.battle().pairs, racer.grid().pairs()), (4, 3));
    wait_for_database(folder.path(), 2).await;
    assert!(texts(&folder.path().join("games"))[0].contains("RE[W+R]"));
}

/// The fixture holds a battle of two teams, with a bird and a handicap. One attack has landed on Bo, and
/// another is on its way.
#[tokio::test]
async fn version_2_of_the_database_opens_with_nothing_lost() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = include_bytes!("../data/server-2.sqlite");
    fs::write(folder.path().join("server.sqlite"), fixture).unwrap();
    let server = Program::start(folder.path());
    let bo = resume(&server, "RF83QN", "4705ad5248d6f7f26d66e0d66f961295").await;
    let (battle, own) = (bo.battle(), bo.battle().rival(bo.id.into()).unwrap());
    assert!(battle.running && battle.rules.attacks && battle.rivals[2].seat.bird.is_some());
    assert_eq!(
        (own.seat.team, own.seat.handicap),
        (Some(Team::Green), Handicap::Small)
    );
    assert_eq!(
        (
            own.pairs(),
            own.board.grid.specials().count(),
            own.incoming.len()
        ),
        (16, 2, 1)
    );
}

/// The fixture holds twelve members, their finished tournament of five rounds, and a class.
#[tokio::test]
async fn version_3_of_the_database_opens_with_nothing_lost() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = include_bytes!("../data/server-3.sqlite");
    fs::write(folder.path().join("server.sqlite"), fixture).unwrap();
    // Only a server with over 10,000 entries leaves obsolete ones in its file, before an empty entry.
    let obsolete = "INSERT INTO entries (id, room, entry)
        VALUES (-2, 'T5WEMM', 'obsolete'), (-1, 'T5WEMM', '')";
    database(folder.path()).execute_batch(obsolete).unwrap();
    let server = Program::start(folder.path());
    let mut credentials = Credentials::new("", Key::Fixed(format!("{:-<32}", "426f")));
    let mut bo = Connection::sign_in(&server.1, &mut credentials)
        .await
        .unwrap();
    let member = bo.member().unwrap().clone();
    assert_eq!(
        (&*member.name, member.gomoku.unwrap().rating.round()),
        ("Bo", 1048.0)
    );
    let mut ask = async |request| {
        bo.send(&request).await.unwrap();
        next(&mut bo).await
    };
    let Reply::Tournaments { mut tournaments } = ask(Request::Tournaments).await else {
        panic!()
    };
    let tournament = tournaments.remove(0).id;
    let Reply::Tournament { tournament } = ask(Request::Tournament { tournament }).await else {
        panic!()
    };
    let second = &tournament.report.standings[1];
    assert_eq!(
        (&*second.name, second.points, second.buchholz),
        ("小安", 4.0, 14.0)
    );
    let Reply::Games { games } = ask(Request::Games {
        member: None,
        tournament: None,
        before: None,
    })
    .await
    else {
        panic!()
    };
    assert_eq!(games.len(), 30);
    assert!(matches!(ask(Request::List).await, Reply::Rooms { rooms } if rooms[0].class));
}

#[tokio::test]
async fn a_damaged_room_stays_in_the_database_and_the_others_open() {
    let folder = folder_with_version_1();
    let damage = "INSERT INTO entries (room, entry) VALUES ('4WJTNJ', 'oops')";
    database(folder.path()).execute_batch(damage).unwrap();
    let server = Program::start(folder.path());
    journal_players(&server).await;
    wait_for_database(folder.path(), 2).await;
    assert!(log(folder.path()).contains("this room cannot be read"));
}

#[test]
fn a_newer_or_damaged_database_is_refused_and_left_as_it_is() {
    let folder = folder_with_version_1();
    let path = folder.path().join("server.sqlite");
    database(folder.path())
        .pragma_update(None, "user_version", 1000)
        .unwrap();
    for (bytes, reason) in [
        (fs::read(&path).unwrap(), "saved by a newer server"),
        (b"oops".repeat(2000), "not a database"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let said = refusal(Program::command(folder.path(), "127.0.0.1:0"));
        assert!(
            said.contains(reason) && said.contains("server.sqlite"),
            "{said}"
        );
        assert!(fs::read(&path).unwrap() == bytes);
    }
}
