//! Saving when the disk or the system's limits get in the way, and what is not worth saving.

use std::{fs, path::Path};

use lian_gomoku::{Action, Rules};
use lian_net::{Event, Reply, Request};

use crate::{
    Guest, ask, duel, play,
    program::{Program, database, eventually, files, log, settle},
};

/// Even root cannot write into a folder whose place a file has taken.
fn take_away(folder: &Path) {
    fs::rename(folder, folder.with_extension("away")).unwrap();
    fs::write(folder, "").unwrap();
}

/// The server makes the folder again.
fn bring_back(folder: &Path) {
    fs::remove_file(folder).unwrap();
}

/// How many of `count` further connections the server takes.
#[cfg(unix)]
async fn crowd(server: &Program, count: usize) -> Vec<lian_net::Connection> {
    let mut crowd = Vec::new();
    for _ in 0..count {
        crowd.extend(lian_net::Connection::open(&server.1, "Crowd").await);
    }
    crowd
}

#[cfg(unix)]
#[tokio::test]
async fn connections_are_refused_before_saving_would_suffer() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::after("ulimit -n 64", folder.path());
    let mut guests = duel(&server.1, Rules::default()).await;
    let crowd = crowd(&server, 80).await;
    assert!((10..64).contains(&crowd.len()), "{}", crowd.len());
    play(&mut guests, "h8 i9 j10").await;
    assert!(!guests[0].room.unsaved);
    drop(server);

    let server = Program::start(folder.path());
    assert_eq!(
        Guest::enter(&server.1, "Ann", guests[0].ticket.request())
            .await
            .game()
            .moves()
            .len(),
        3
    );
}

#[cfg(unix)]
#[tokio::test]
async fn a_soft_limit_on_files_is_raised() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        crowd(&Program::after("ulimit -S -n 64", folder.path()), 80)
            .await
            .len(),
        80
    );
}

/// Plays a move after `fail` has made the database unwritable, and then calls `mend`.
async fn play_through_failure(
    server: Program,
    folder: &Path,
    fail: impl Fn(&Program),
    mend: impl Fn(&Program),
) {
    let mut guests = duel(&server.1, Rules::default()).await;
    fail(&server);
    play(&mut guests, "h8").await;
    assert!(guests.iter().all(|guest| guest.room.unsaved));
    let late = Guest::enter(&server.1, "Cy", guests[0].invitation(true)).await;
    // Released clients cannot read a room whose log has an event that they do not know.
    assert!(
        late.room.unsaved
            && late
                .room
                .log
                .iter()
                .all(|entry| entry.event != Event::NotSaved)
    );

    mend(&server);
    guests[0].hear(Event::Saved).await;
    assert!(!guests[0].room.unsaved);
    play(&mut guests, "i9").await;
    drop(server);
    let server = Program::start(folder);
    let ann = Guest::enter(&server.1, "Ann", guests[0].ticket.request()).await;
    assert_eq!(ann.game().moves().len(), 2);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_room_is_told_while_writes_fail_and_is_saved_again_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let limit = |bytes| move |server: &Program| server.limit(rlimit::Resource::FSIZE, bytes);
    let server = Program::after("trap '' XFSZ", folder.path());
    play_through_failure(server, folder.path(), limit(0), limit(u64::MAX)).await;
}

#[tokio::test]
async fn play_goes_on_while_another_program_holds_the_database() {
    let folder = tempfile::tempdir().unwrap();
    let (server, other) = (Program::start(folder.path()), database(folder.path()));
    let run = |sql| other.execute_batch(sql).unwrap();
    play_through_failure(
        server,
        folder.path(),
        |_| run("BEGIN IMMEDIATE"),
        |_| run("ROLLBACK"),
    )
    .await;
}

#[cfg(unix)]
#[tokio::test]
async fn a_database_that_is_deleted_is_noticed_and_made_again() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("data");
    fs::create_dir(&folder).unwrap();
    let (delete, make) = (
        |_: &_| fs::remove_dir_all(&folder).unwrap(),
        |_: &_| fs::create_dir(&folder).unwrap(),
    );
    play_through_failure(Program::start(&folder), &folder, delete, make).await;
}

#[tokio::test]
async fn a_finished_game_waits_for_its_folder_through_the_end_of_its_room_and_of_the_server() {
    for is_killed in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let (mut server, games) = (Program::start(folder.path()), folder.path().join("games"));
        let mut guests = duel(&server.1, Rules::default()).await;
        play(&mut guests, "h8").await;
        take_away(&games);
        guests[1].act(Action::Resign).await.unwrap();
        assert!(guests[1].room.unsaved);
        for guest in &mut guests {
            guest.connection.send(&Request::Leave).await.unwrap();
        }
        eventually(|| log(folder.path()).contains("closed")).await;
        if is_killed {
            drop(server);
            bring_back(&games);
            server = Program::start(folder.path());
        } else {
            bring_back(&games);
        }
        settle(folder.path(), 0).await;
        assert!(
            fs::read_to_string(&files(&games)[0])
                .unwrap()
                .contains("RE[B+R]")
        );
        drop(server);
    }
}

#[tokio::test]
async fn a_game_that_is_not_archived_outlasts_a_rematch_and_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let (server, games) = (Program::start(folder.path()), folder.path().join("games"));
    let mut guests = duel(&server.1, Rules::default()).await;
    play(&mut guests, "h8").await;
    take_away(&games);
    let [ann, bo] = &mut guests;
    bo.act(Action::Resign).await.unwrap();
    ann.request(Request::Ready).await.unwrap();
    bo.request(Request::Ready).await.unwrap();
    ann.hear(Event::Started {
        players: [bo.id, ann.id],
    })
    .await;
    drop(server);

    bring_back(&games);
    let _server = Program::start(folder.path());
    settle(folder.path(), 1).await;
    assert!(
        fs::read_to_string(&files(&games)[0])
            .unwrap()
            .contains("RE[B+R]")
    );
}

#[tokio::test]
async fn a_game_with_no_move_is_not_archived_and_a_room_of_spectators_does_not_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::start(folder.path());
    let mut guests = duel(&server.1, Rules::default()).await;
    let mut spectator = Guest::enter(&server.1, "Cy", guests[0].invitation(true)).await;
    for guest in &mut guests {
        guest.connection.send(&Request::Leave).await.unwrap();
        spectator.hear(Event::Left).await;
    }
    drop(server);

    let server = Program::start(folder.path());
    assert_eq!(
        ask(&server.1, Request::List).await,
        Reply::Rooms { rooms: Vec::new() }
    );
    settle(folder.path(), 0).await;
    assert!(files(&folder.path().join("games")).is_empty());
}
