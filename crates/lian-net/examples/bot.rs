//! A bot that plays one game of Gomoku, under any opening rule. It plays the legal point nearest to
//! the centre.
//!
//! `cargo run -p lian-net --example bot -- ADDRESS [CODE]`. With no code, the bot opens a room and
//! waits for an opponent.

use std::{env, error::Error};

use lian_gomoku::{Action, Point, Size, Step};
use lian_net::{Connection, ErrorCode, Reply, Request, Room, Setup};

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let address = arguments
        .next()
        .ok_or("usage: bot ADDRESS [CODE]")?
        .parse()?;
    let mut server = Connection::open(&address, "Bot").await?;
    let create = Request::Create {
        name: "Bot's room".into(),
        private: false,
        game: Setup::Gomoku {
            rules: Default::default(),
        },
    };
    server
        .send(
            &arguments
                .next()
                .map_or(create, |code| Request::Join { code, watch: false }),
        )
        .await?;

    let (me, mut room) = match server.receive().await? {
        Reply::Joined { you, room, .. } => (you, room),
        refusal => return Err(format!("{refusal:?}").into()),
    };
    println!("in room {}", room.code);
    let mut candidates = Vec::new();
    loop {
        match server.receive().await? {
            Reply::Event { entry, turn } => {
                room.apply(&entry)?;
                let Some(turn) = turn else { continue };
                if let Step::Over(outcome) = turn.step {
                    println!("{outcome:?}");
                    return Ok(server.send(&Request::Leave).await?);
                }
                candidates = if turn.member == me {
                    ranked_actions(&room)
                } else {
                    Vec::new()
                };
            }
            Reply::Error {
                code: ErrorCode::Refused,
                ..
            } => {}
            other => return Err(format!("{other:?}").into()),
        }
        if let Some(action) = candidates.pop() {
            server.send(&Request::Act { action }).await?;
        }
    }
}

/// The legal actions, with the best last: the nearer the centre, the better.
fn ranked_actions(room: &Room) -> Vec<Action> {
    let Some(game) = room.table.duel().map(|duel| &duel.game) else {
        return Vec::new();
    };
    let size: Size = game.board().size();
    let mut points: Vec<Point> = size.points().collect();
    points.sort_by_key(|point| {
        -(point.col() - size.centre().col()).pow(2) - (point.row() - size.centre().row()).pow(2)
    });
    let actions = [Action::Pass, Action::Keep, Action::Declare(1)]
        .into_iter()
        .chain(points.into_iter().map(|point| game.action_at(point)));
    actions
        .filter(|&action| game.check(game.actor(), action).is_ok())
        .collect()
}
