//! One game of Gomoku, at one move a second.

use std::time::Duration;

use lian_gomoku::{Action, Point};
use lian_net::{Address, Connection, Event, Reply, Request, Setup};
use tokio::time::{Instant, sleep_until};

use crate::{Fallible, MOVES};

/// Returns the time that each move took to reach the opponent.
pub async fn play(
    address: Address,
    opening: Instant,
    first_move: Instant,
) -> Fallible<Vec<Duration>> {
    sleep_until(opening).await;
    let (mut mover, mut other) = (
        Connection::open(&address, "One").await?,
        Connection::open(&address, "Two").await?,
    );
    mover
        .send(&Request::Create {
            name: "Load".into(),
            private: false,
            game: Setup::Gomoku {
                rules: Default::default(),
            },
        })
        .await?;
    let Reply::Joined { room, .. } = mover.receive().await? else {
        return Err("no room".into());
    };
    other
        .send(&Request::Join {
            code: room.code,
            watch: false,
        })
        .await?;

    let mut delays = Vec::new();
    for number in 0..MOVES {
        // Rows of alternating colours with gaps between them, which never make five.
        let point =
            Point::new(number as i32 % 15, number as i32 / 15 * 2).ok_or("off the board")?;
        sleep_until(first_move + Duration::from_secs(number.into())).await;
        let sent = Instant::now();
        mover
            .send(&Request::Act {
                action: Action::Place(point),
            })
            .await?;
        wait_for_move(&mut other).await?;
        delays.push(sent.elapsed());
        wait_for_move(&mut mover).await?;
        std::mem::swap(&mut mover, &mut other);
    }
    // Stay connected until every game has finished, so that the last moves are measured under the
    // same load as the others.
    sleep_until(first_move + Duration::from_secs((MOVES + 1).into())).await;
    Ok(delays)
}

async fn wait_for_move(connection: &mut Connection) -> Fallible<()> {
    loop {
        match connection.receive().await? {
            Reply::Event { entry, .. } if matches!(entry.event, Event::Acted { .. }) => {
                return Ok(());
            }
            Reply::Event { entry, .. } if entry.event == Event::NotSaved => {
                return Err("the server is not saving".into());
            }
            Reply::Error { message, .. } => return Err(message.into()),
            _ => {}
        }
    }
}
