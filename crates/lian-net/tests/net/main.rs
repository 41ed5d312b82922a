//! The server and its clients, over real sockets on loopback.

mod addresses;
mod battles;
mod club;
mod delay;
mod duels;
mod examples;
mod kills;
mod limits;
mod names;
#[cfg(target_os = "linux")]
mod page;
mod program;
mod races;
mod restarts;
mod rooms;
mod saving;
mod scenes;
mod threads;
mod versions;

use std::time::Duration;

use lian_gomoku::{Action, Game, Rules};
use lian_net::{
    Address, Config, Connection, ErrorCode, Event, Limits, MemberId, Reply, Request, Room, Server,
    Setup, Ticket,
};

/// A generous timeout, which only keeps a failing test from hanging.
const TIMEOUT: Duration = Duration::from_secs(30);

/// The settings for a free port of the loopback address.
fn loopback() -> Config {
    Config::new(([127, 0, 0, 1], 0).into())
}

fn start(change: impl FnOnce(&mut Config)) -> Server {
    let mut config = loopback();
    change(&mut config);
    Server::start(config).unwrap()
}

fn serve(change: impl FnOnce(&mut Limits)) -> (Server, Address) {
    let server = start(|config| change(&mut config.limits));
    let address = server.address().into();
    (server, address)
}

async fn next(connection: &mut Connection) -> Reply {
    tokio::time::timeout(TIMEOUT, connection.receive())
        .await
        .expect("no reply came")
        .unwrap()
}

/// Sends a request on a new connection, and returns the reply.
async fn ask(address: &Address, request: Request) -> Reply {
    let mut connection = Connection::open(address, "Stranger").await.unwrap();
    connection.send(&request).await.unwrap();
    next(&mut connection).await
}

fn code_of(reply: Reply) -> Option<ErrorCode> {
    if let Reply::Error { code, .. } = reply {
        Some(code)
    } else {
        None
    }
}

fn create(rules: Rules) -> Request {
    Request::Create {
        name: "Tea room".into(),
        private: false,
        game: Setup::Gomoku { rules },
    }
}

/// A client in a room, with its own copy of the room.
struct Guest {
    connection: Connection,
    id: MemberId,
    ticket: Ticket,
    room: Room,
}

impl Guest {
    async fn enter(address: &Address, name: &str, request: Request) -> Self {
        Self::enter_on(Connection::open(address, name).await.unwrap(), request).await
    }

    async fn enter_on(mut connection: Connection, request: Request) -> Self {
        connection.send(&request).await.unwrap();
        let mut reply = next(&mut connection).await;
        while matches!(reply, Reply::Called { .. }) {
            reply = next(&mut connection).await;
        }
        let (Some(ticket), Reply::Joined { you, room, .. }) = (Ticket::of(&reply), reply.clone())
        else {
            panic!("{reply:?}")
        };
        Self {
            connection,
            id: you,
            ticket,
            room: *room,
        }
    }

    fn join_request(&self, watch: bool) -> Request {
        Request::Join {
            code: self.room.code.clone(),
            watch,
        }
    }

    /// Applies the room's entries until an event satisfies `is_wanted` or an error arrives.
    async fn until(&mut self, is_wanted: impl Fn(&Event) -> bool) -> Result<Event, ErrorCode> {
        loop {
            match next(&mut self.connection).await {
                Reply::Event { entry, .. } => {
                    self.room.apply(&entry).unwrap();
                    if is_wanted(&entry.event) {
                        return Ok(entry.event);
                    }
                }
                other => return Err(code_of(other).unwrap()),
            }
        }
    }

    async fn wait_for(&mut self, event: Event) {
        self.until(|heard| *heard == event).await.unwrap();
    }

    /// Sends a request, and waits for the event or the refusal that answers it.
    async fn request(&mut self, request: Request) -> Result<(), ErrorCode> {
        self.connection.send(&request).await.unwrap();
        loop {
            match next(&mut self.connection).await {
                Reply::Event { entry, .. } => {
                    self.room.apply(&entry).unwrap();
                    if entry.member == Some(self.id) {
                        return Ok(());
                    }
                }
                Reply::Left => return Ok(()),
                other => return Err(code_of(other).unwrap()),
            }
        }
    }

    /// Catches up with everything that the server has done so far.
    async fn sync(&mut self) {
        let text = rand::random::<u64>().to_string();
        self.connection
            .send(&Request::Chat { text: text.clone() })
            .await
            .unwrap();
        self.wait_for(Event::Said { text }).await;
    }

    async fn act(&mut self, action: Action) -> Result<(), ErrorCode> {
        self.request(Request::Act { action }).await
    }

    fn game(&self) -> &Game {
        &self.room.table.duel().unwrap().game
    }
}

/// Starts a game of Gomoku between Ann, who starts as Black, and Bo.
async fn duel(address: &Address, rules: Rules) -> [Guest; 2] {
    let mut ann = Guest::enter(address, "Ann", create(rules)).await;
    let bo = Guest::enter(address, "Bo", ann.join_request(false)).await;
    ann.until(|event| matches!(event, Event::Started { .. }))
        .await
        .unwrap();
    [ann, bo]
}

/// Plays each word as an action of the player whose turn it is. A word is a point, a number of
/// offers, or a keyword.
async fn play(guests: &mut [Guest; 2], words: &str) {
    for word in words.split_whitespace() {
        let duel = guests[0].room.table.duel().unwrap();
        let action = match word {
            "keep" => Action::Keep,
            "swap" => Action::Swap,
            "two" => Action::PlaceTwo,
            "claim" => Action::Claim,
            _ => word.parse().map_or_else(
                |_| duel.game.action_at(word.parse().unwrap()),
                Action::Declare,
            ),
        };
        let actor = usize::from(duel.player(guests[0].id) != Some(duel.game.actor()));
        guests[actor].act(action).await.unwrap();
        guests[1 - actor]
            .until(|event| matches!(event, Event::Acted { .. }))
            .await
            .unwrap();
    }
}
