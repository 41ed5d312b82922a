//! Kills the real server repeatedly, while several rooms play as fast as it answers.

use std::{collections::BTreeSet, fs, path::Path};

use futures_util::future::join_all;
use lian_gomoku::{Action, Point, Rules, record};
use lian_net::{Address, Event, Reply, Request, Ticket};
use tokio::{sync::Semaphore, time::timeout};

use crate::{
    Guest, TIMEOUT, duel,
    program::{Program, files, wait_for_database},
};

const KILLS: u32 = 20;
const ROOMS: u32 = 8;
const MOVES_A_GAME: usize = 25;

/// A room's progress: the number of its current game, and the number of actions in that game.
type Progress = (u32, usize);

struct Opponents {
    tickets: [Ticket; 2],
    acknowledged: Progress,
}

/// Every game has the same actions: stones that never make five, and then a resignation.
fn action(number: usize) -> Action {
    if number < MOVES_A_GAME {
        Action::Place(Point::new(number as i32 % 15, number as i32 / 15 * 2).unwrap())
    } else {
        Action::Resign
    }
}

fn progress(guest: &Guest) -> Progress {
    let has_resigned = guest.game().outcome().is_some();
    let actions = guest.game().moves().len() + usize::from(has_resigned);
    (guest.room.games, actions)
}

impl Opponents {
    /// Resumes both seats, and asserts that the room still has every acknowledged action.
    async fn resume(&self, address: &Address) -> [Guest; 2] {
        let mut ann = Guest::enter(address, "Ann", self.tickets[0].request()).await;
        let mut bo = Guest::enter(address, "Bo", self.tickets[1].request()).await;
        ann.sync().await;
        bo.sync().await;
        ann.until(|event| matches!(event, Event::Said { .. }))
            .await
            .unwrap();
        let (found, acknowledged) = (progress(&ann), self.acknowledged);
        assert!(found >= acknowledged, "{found:?} < {acknowledged:?}");
        [ann, bo]
    }

    /// Plays until the server is gone, and adds a permit to `heard` for each action that is
    /// acknowledged.
    async fn play(&mut self, mut guests: [Guest; 2], heard: &Semaphore) -> Option<()> {
        loop {
            let room = &guests[0].room;
            let (sender, request) = if room.table.is_in_play() {
                let duel = room.table.duel().unwrap();
                let action = action(duel.game.moves().len());
                let is_second = duel.player(guests[0].id) != Some(duel.game.actor());
                (usize::from(is_second), Request::Act { action })
            } else {
                (usize::from(room.members[0].ready), Request::Ready)
            };
            guests[sender].connection.send(&request).await.ok()?;
            for index in [sender, 1 - sender] {
                let guest = &mut guests[index];
                while {
                    let Reply::Event { entry, .. } = guest.connection.receive().await.ok()? else {
                        panic!("{request:?} was refused");
                    };
                    guest.room.apply(&entry).unwrap();
                    assert!(!guest.room.unsaved);
                    self.acknowledged = self.acknowledged.max(progress(guest));
                    // If both players are ready, also read the start of the next game.
                    guest.room.players().all(|player| player.ready)
                } {}
            }
            heard.add_permits(1);
        }
    }
}

fn start(folder: &Path) -> Program {
    let mut command = Program::command(folder, "127.0.0.1:0");
    command.args(["--max-rate", "100000"]);
    Program::run(command, folder)
}

#[tokio::test]
async fn twenty_kills_under_load_lose_no_acknowledged_move_and_no_finished_game() {
    let folder = tempfile::tempdir().unwrap();
    let server = start(folder.path());
    let mut tables = Vec::new();
    for _ in 0..ROOMS {
        tables.push(duel(&server.1, Rules::default()).await);
    }
    drop(server);
    let opponents = |guests: [Guest; 2]| Opponents {
        acknowledged: progress(&guests[0]),
        tickets: guests.map(|guest| guest.ticket),
    };
    let mut rooms: Vec<_> = tables.into_iter().map(opponents).collect();

    for kill in 0..KILLS {
        let server = start(folder.path());
        let tables = join_all(rooms.iter().map(|opponents| opponents.resume(&server.1))).await;
        let heard = Semaphore::new(0);
        let games = rooms.iter_mut().zip(tables);
        let games = join_all(games.map(|(opponents, guests)| opponents.play(guests, &heard)));
        let killing = async {
            let enough = heard.acquire_many(50 + 7 * kill);
            timeout(TIMEOUT, enough).await.unwrap().unwrap().forget();
            drop(server);
        };
        tokio::join!(games, killing);
    }

    let server = start(folder.path());
    let mut finished = BTreeSet::new();
    let mut seated = Vec::new();
    for opponents in &rooms {
        let guests = opponents.resume(&server.1).await;
        let room = &guests[0].room;
        let games = room.games - u32::from(room.table.is_in_play());
        finished.extend((1..=games).map(|number| format!("{}-{number}.sgf", room.code)));
        seated.push(guests);
    }
    wait_for_database(folder.path(), ROOMS).await;
    let mut archived = BTreeSet::new();
    for path in files(&folder.path().join("games")) {
        let game = &record::read(&fs::read(&path).unwrap()).unwrap()[0];
        let points = game.to_pos().matches(char::is_alphabetic).count();
        assert_eq!(points, MOVES_A_GAME);
        let name = path.file_name().unwrap().to_str().unwrap();
        archived.insert(name["2026-12-31-235959-".len()..].to_owned());
    }
    assert!(finished.len() > ROOMS as usize);
    assert_eq!(archived, finished);
}
