//! Saving when the disk fails or the system's limits are reached, and what the server does not
//! save.

use std::{fs, path::Path};

use lian_gomoku::{Action, Rules};
use lian_net::{Event, Reply, Request};

use crate::{
    Guest, ask, duel, play,
    program::{Program, database, eventually, files, log, wait_for_database},
};

/// Makes a folder unwritable, even for root, by putting a file in its place.
fn block_folder(folder: &Path) {
    fs::rename(folder, folder.with_extension("away")).unwrap();
    fs::write(folder, "").unwrap();
}

/// Removes the file that [`block_folder`] made, so that the server can create the folder again.
fn unblock_folder(folder: &Path) {
    fs::remove_file(folder).unwrap();
}

/// Tries to open `count` more connections, and returns those that the server accepts.
#[cfg(unix)]
async fn extra_connections(server: &Program, count: usize) -> Vec<lian_net::Connection> {
    let mut extra_connections = Vec::new();
    for _ in 0..count {
        extra_connections.extend(lian_net::Connection::open(&server.1, "Crowd").await);
    }
    extra_connections
}

#[cfg(unix)]
#[tokio::test]
async fn connections_are_refused_before_they_use_the_files_that_saving_needs() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::after("ulimit -n 64", folder.path());
    let mut guests = duel(&server.1, Rules::default()).await;
    let extra_connections = extra_connections(&server, 80).await;
    assert!(
        (10..64).contains(&extra_connections.len()),
        "{}",
        extra_connections.len()
    );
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
        extra_connections(&Program::after("ulimit -S -n 64", folder.path()), 80)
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
    let late = Guest::enter(&server.1, "Cy", guests[0].join_request(true)).await;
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
    guests[0].wait_for(Event::Saved).await;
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
async fn a_game_is_archived_once_its_folder_is_writable_even_after_the_room_or_server_ends() {
    for is_killed in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let (mut server, games) = (Program::start(folder.path()), folder.path().join("games"));
        let mut guests = duel(&server.1, Rules::default()).await;
        play(&mut guests, "h8").await;
        block_folder(&games);
        guests[1].act(Action::Resign).await.unwrap();
        assert!(guests[1].room.unsaved);
        for guest in &mut guests {
            guest.connection.send(&Request::Leave).await.unwrap();
        }
        eventually(|| log(folder.path()).contains("closed")).await;
        if is_killed {
            drop(server);
            unblock_folder(&games);
            server = Program::start(folder.path());
        } else {
            unblock_folder(&games);
        }
        wait_for_database(folder.path(), 0).await;
        assert!(
            fs::read_to_string(&files(&games)[0])
                .unwrap()
                .contains("RE[B+R]")
        );
        drop(server);
    }
}

#[tokio::test]
async fn a_game_that_is_not_archived_survives_a_rematch_and_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let (server, games) = (Program::start(folder.path()), folder.path().join("games"));
    let mut guests = duel(&server.1, Rules::default()).await;
    play(&mut guests, "h8").await;
    block_folder(&games);
    let [ann, bo] = &mut guests;
    bo.act(Action::Resign).await.unwrap();
    ann.request(Request::Ready).await.unwrap();
    bo.request(Request::Ready).await.unwrap();
    ann.wait_for(Event::Started {
        players: [bo.id, ann.id],
    })
    .await;
    drop(server);

    unblock_folder(&games);
    let _server = Program::start(folder.path());
    wait_for_database(folder.path(), 1).await;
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
    let mut spectator = Guest::enter(&server.1, "Cy", guests[0].join_request(true)).await;
    for guest in &mut guests {
        guest.connection.send(&Request::Leave).await.unwrap();
        spectator.wait_for(Event::Left).await;
    }
    drop(server);

    let server = Program::start(folder.path());
    assert_eq!(
        ask(&server.1, Request::List).await,
        Reply::Rooms { rooms: Vec::new() }
    );
    wait_for_database(folder.path(), 0).await;
    assert!(files(&folder.path().join("games")).is_empty());
}
