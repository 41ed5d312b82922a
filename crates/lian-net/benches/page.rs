//! Times the guest page in a headless Chromium at the size of a phone, over loopback and with saving on.
//!
//! `cargo bench -p lian-net --bench page`. Each time runs from a finger leaving the screen to
//! the end of the frame that shows the answer.

#[path = "../tests/net/page/phone.rs"]
mod phone;

use std::{error::Error, thread::sleep, time::Duration};

use lian_gomoku::{Action, Point};
use lian_net::{Address, Config, Connection, Reply, Request, Room, Server, Setup};
use lian_tiles::{Draft, Level, battle::Rules};
use phone::Phone;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The guest's opponent.
struct Host {
    connection: Connection,
    room: Room,
}

impl Host {
    async fn open(address: &Address, game: Setup) -> Fallible<Self> {
        let mut connection = Connection::open(address, "Host").await?;
        connection
            .send(&Request::Create {
                name: "Room".into(),
                private: false,
                game,
            })
            .await?;
        let Reply::Joined { room, .. } = connection.receive().await? else {
            return Err("no room".into());
        };
        Ok(Self {
            connection,
            room: *room,
        })
    }

    async fn until(&mut self, is_reached: impl Fn(&Room) -> bool) -> Fallible<()> {
        while !is_reached(&self.room) {
            let Reply::Event { entry, .. } = self.connection.receive().await? else {
                return Err("refused".into());
            };
            self.room.apply(&entry)?;
        }
        Ok(())
    }
}

/// Taps at a person's pace, and adds the milliseconds until `selector` is drawn to `times`.
fn time(phone: &mut Phone, (cell, selector): (&str, &str), times: &mut Vec<f64>) {
    sleep(Duration::from_millis(300));
    times.extend(phone.run_with("timed_tap", cell, selector).as_f64());
}

async fn gomoku(address: &Address, slowdown: &str) -> Fallible<[Vec<f64>; 2]> {
    let mut host = Host::open(
        address,
        Setup::Gomoku {
            rules: Default::default(),
        },
    )
    .await?;
    let mut phone = Phone::join(
        address,
        Some(&host.room.code),
        &format!("Stones {slowdown}"),
    );
    phone.run("slow_down", slowdown);
    host.until(|room| room.table.is_in_play()).await?;
    let [mut aims, mut moves] = [Vec::new(), Vec::new()];
    // Every other point of the board holds no five.
    let points = Vec::from_iter(
        (0..60)
            .filter_map(|index| Point::new(index % 7 * 2, index / 7))
            .filter(|it| it.row() % 4 < 3),
    );
    for (pair, played) in points.chunks_exact(2).zip((2..).step_by(2)) {
        host.connection
            .send(&Request::Act {
                action: Action::Place(pair[0]),
            })
            .await?;
        phone.run("find", ".urgent");
        let point = pair[1].to_string().to_uppercase();
        let (cell, stone) = (
            format!("^{point},"),
            format!("[aria-label^='{point}, White']"),
        );
        time(&mut phone, (&cell, "[aria-selected]"), &mut aims);
        time(&mut phone, (&cell, &stone), &mut moves);
        host.until(|room| {
            room.table
                .duel()
                .is_some_and(|duel| duel.game.moves().len() == played)
        })
        .await?;
    }
    Ok([aims, moves])
}

async fn race(address: &Address, slowdown: &str) -> Fallible<[Vec<f64>; 2]> {
    let level = Box::new(Level::try_from(Draft::rectangle(
        "Race".into(),
        12,
        10,
        20,
    ))?);
    let mut host = Host::open(
        address,
        Setup::Battle {
            level,
            rules: Rules::default(),
        },
    )
    .await?;
    let mut phone = Phone::join(address, Some(&host.room.code), &format!("Tiles {slowdown}"));
    phone.run("slow_down", slowdown);
    phone.run("press", "I am ready");
    host.connection.send(&Request::Ready).await?;
    let [mut choices, mut matches] = [Vec::new(), Vec::new()];
    for pairs in (30..=60).rev() {
        let board = |room: &Room| Some(room.table.battle()?.rivals.get(1)?.board.grid.clone());
        host.until(|room| board(room).is_some_and(|grid| grid.pairs() == pairs && grid.has_move()))
            .await?;
        let (a, b) = board(&host.room)
            .and_then(|grid| grid.moves().pop())
            .ok_or("no move")?;
        let [a, b] = [a, b].map(|cell| format!("row {}, column {}", cell.row + 1, cell.col + 1));
        time(
            &mut phone,
            (&format!("{a}$"), "[aria-selected]"),
            &mut choices,
        );
        time(
            &mut phone,
            (&format!("{b}$"), &format!("[aria-label='empty, {b}']")),
            &mut matches,
        );
    }
    println!(
        "the page has loaded {} bytes without sounds",
        phone.run("downloaded", "")
    );
    Ok([choices, matches])
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<()> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let mut config = Config::new(([127, 0, 0, 1], 0).into());
    config.data_dir = Some(folder.path().into());
    let server = Server::start(config)?;
    let address = server.address().into();
    for slowdown in ["1", "4"] {
        let times = [
            gomoku(&address, slowdown).await?,
            race(&address, slowdown).await?,
        ]
        .concat();
        for (what, mut times) in ["aiming", "a stone", "choosing a tile", "a match"]
            .into_iter()
            .zip(times)
        {
            times.sort_by(f64::total_cmp);
            let (count, median, worst) =
                (times.len(), times[times.len() / 2], times[times.len() - 1]);
            println!(
                "{what}, {count} times, with the processor slowed {slowdown}×: median {median:.0} ms, worst {worst:.0} ms"
            );
        }
    }
    Ok(())
}
