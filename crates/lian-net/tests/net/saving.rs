//! Saving when the disk or the system's limits get in the way, and what is not worth saving.

use std::{fs, path::Path, time::Duration};

use lian_gomoku::{Action, Rules};
use lian_net::{Event, Reply, Request};

use crate::{
    Guest, PATIENCE, ask, duel, play,
    restarts::{Program, files},
};

fn start(folder: &Path) -> Program {
    Program::start(folder, "127.0.0.1:0")
}

async fn eventually(holds: impl Fn() -> bool) {
    let wait = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(PATIENCE, wait).await.unwrap();
}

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
    let server = Program::limited(folder.path(), "-n 64");
    let mut guests = duel(&server.1, Rules::default()).await;
    let crowd = crowd(&server, 80).await;
    assert!((10..64).contains(&crowd.len()), "{}", crowd.len());
    play(&mut guests, "h8 i9 j10").await;
    assert!(!guests[0].room.unsaved);
    drop(server);

    let server = start(folder.path());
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
        crowd(&Program::limited(folder.path(), "-S -n 64"), 80)
            .await
            .len(),
        80
    );
}

#[tokio::test]
async fn a_room_is_told_while_it_is_not_saved_and_is_saved_again_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let (server, rooms) = (start(folder.path()), folder.path().join("rooms"));
    let mut guests = duel(&server.1, Rules::default()).await;
    take_away(&rooms);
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

    bring_back(&rooms);
    guests[0].hear(Event::Saved).await;
    assert!(!guests[0].room.unsaved);
    drop(server);
    let server = start(folder.path());
    assert_eq!(
        Guest::enter(&server.1, "Ann", guests[0].ticket.request())
            .await
            .game()
            .moves()
            .len(),
        1
    );
}

#[tokio::test]
async fn a_finished_game_waits_for_its_folder_through_the_end_of_its_room_and_of_the_server() {
    for is_killed in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let (mut server, games) = (start(folder.path()), folder.path().join("games"));
        let mut guests = duel(&server.1, Rules::default()).await;
        play(&mut guests, "h8").await;
        take_away(&games);
        guests[1].act(Action::Resign).await.unwrap();
        assert!(guests[1].room.unsaved);
        for guest in &mut guests {
            guest.connection.send(&Request::Leave).await.unwrap();
        }
        eventually(|| {
            fs::read_to_string(folder.path().join("log"))
                .unwrap()
                .contains("closed")
        })
        .await;
        if is_killed {
            drop(server);
            bring_back(&games);
            server = start(folder.path());
        } else {
            bring_back(&games);
        }
        eventually(|| files(&folder.path().join("rooms")).is_empty()).await;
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
    let (server, games) = (start(folder.path()), folder.path().join("games"));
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
    let _server = start(folder.path());
    eventually(|| files(&folder.path().join("rooms")).len() == 1).await;
    assert!(
        fs::read_to_string(&files(&games)[0])
            .unwrap()
            .contains("RE[B+R]")
    );
}

#[tokio::test]
async fn a_game_with_no_move_is_not_archived_and_a_room_of_spectators_does_not_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let server = start(folder.path());
    let mut guests = duel(&server.1, Rules::default()).await;
    let mut spectator = Guest::enter(&server.1, "Cy", guests[0].invitation(true)).await;
    for guest in &mut guests {
        guest.connection.send(&Request::Leave).await.unwrap();
        spectator.hear(Event::Left).await;
    }
    drop(server);

    let server = start(folder.path());
    assert_eq!(
        ask(&server.1, Request::List).await,
        Reply::Rooms { rooms: Vec::new() }
    );
    eventually(|| files(&folder.path().join("rooms")).is_empty()).await;
    assert!(files(&folder.path().join("games")).is_empty());
}
