//! A whole tournament on the real `lian-server`, which is killed on the way and backed up.

use std::path::Path;

use lian_net::{Address, Request, RoomState, tournaments::Pairing};

use super::{Person, key_of, start};
use crate::{Guest, play, program::Program};

fn serve(folder: &Path) -> Program {
    std::fs::write(folder.join("organiser.key"), key_of("Teacher")).unwrap();
    Program::start(folder)
}

async fn seat(address: &Address, pairing: &Pairing) -> [Guest; 2] {
    let Pairing::Game { first, second, .. } = pairing else {
        panic!("{pairing:?}")
    };
    let mut first = Person::member(address, first).await.sit_down().await;
    let second = Person::member(address, second).await.sit_down().await;
    first.sync().await;
    let mut guests = [first, second];
    if guests[0].room.state() == RoomState::Waiting {
        start(&mut guests).await;
    }
    guests
}

#[tokio::test]
async fn five_rounds_of_twelve_lose_nothing_to_a_kill_in_each_and_count_no_game_twice() {
    let (folder, restored) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut server = serve(folder.path());
    let mut ids = Vec::new();
    for letter in 'A'..='L' {
        ids.push(
            Person::member(&server.1, &format!("Pupil {letter}"))
                .await
                .id(),
        );
    }
    let tournament = Person::member(&server.1, "Teacher")
        .await
        .organise("swiss", 5, &ids)
        .await;
    for round in 0..5 {
        let pairings = Person::member(&server.1, "Teacher")
            .await
            .start_round(&tournament)
            .await
            .report
            .rounds
            .remove(round);
        // When the server dies, `round` boards are over, one has its last move on the way, and the rest have not begun.
        for (board, pairing) in pairings.iter().enumerate().take(round + 1) {
            let mut guests = seat(&server.1, pairing).await;
            play(&mut guests, "a1 a2 b1 b2 c1 c2 d1 d2").await;
            if board < round {
                play(&mut guests, "e1").await;
            } else {
                let action = lian_gomoku::Action::Place("e1".parse().unwrap());
                guests[0]
                    .connection
                    .send(&Request::Act { action })
                    .await
                    .unwrap();
            }
        }
        drop(server);
        server = serve(folder.path());
        let pairings = Person::member(&server.1, "Teacher")
            .await
            .state(&tournament)
            .await
            .report
            .rounds
            .remove(round);
        assert!(pairings[..round].iter().all(|it| it.outcome().is_some()));
        for (board, pairing) in pairings
            .iter()
            .enumerate()
            .filter(|(_, it)| it.outcome().is_none())
        {
            let mut guests = seat(&server.1, pairing).await;
            play(
                &mut guests,
                if board == round {
                    "e1"
                } else {
                    super::QUICK_WIN
                },
            )
            .await;
        }
    }

    let mut backup = Program::command(folder.path(), "127.0.0.1:0");
    backup
        .arg("--backup")
        .arg(restored.path().join("server.sqlite"));
    assert!(backup.output().unwrap().status.success());
    assert!(crate::program::refusal(backup).contains("exists"));
    for server in [server, serve(restored.path())] {
        let mut teacher = Person::member(&server.1, "Teacher").await;
        let report = teacher.state(&tournament).await.report;
        assert!(report.finished);
        assert_eq!(
            report.standings.iter().map(|it| it.points).sum::<f32>(),
            30.0
        );
        for &id in &ids {
            let page = teacher.page(id).await;
            assert_eq!(
                (
                    page.games.iter().flat_map(|it| &it.sgf).count(),
                    page.gomoku.len()
                ),
                (5, 5)
            );
        }
    }
}
