//! The club: members, matches, tournaments, their pages, and the class board.

mod classes;
mod evening;
mod knocks;
mod matches;
mod members;
mod pages;
mod tournaments;

use lian_net::{
    Account, Address, Config, Connection, Credentials, ErrorCode, Failure, Key, Limits, Listing,
    MemberPage, OrganiserKey, Reply, Request, Server, TournamentState, tournaments::PlayerId,
};
use serde_json::{Value, json};

use crate::{Guest, code_of, loopback, next};

/// Black makes five in a row.
const QUICK_WIN: &str = "a1 a2 b1 b2 c1 c2 d1 d2 e1";

fn key_of(name: &str) -> String {
    format!("{name:-<32}")
}

fn config() -> Config {
    let mut config = loopback();
    config.organiser_key = Some(OrganiserKey::Given(key_of("Teacher")));
    config
}

/// A server, and its organiser.
pub(super) async fn club(change: impl FnOnce(&mut Limits)) -> (Server, Address, Person) {
    let mut config = config();
    change(&mut config.limits);
    let server = Server::start(config).unwrap();
    let address = server.address().into();
    let teacher = Person::member(&address, "Teacher").await;
    (server, address, teacher)
}

async fn refusal(address: &Address, name: &str, key: Key) -> Option<ErrorCode> {
    match Connection::sign_in(address, &mut Credentials::new(name, key)).await {
        Ok(_) => None,
        Err(Failure::Refused(code)) => Some(code),
        Err(other) => panic!("{other}"),
    }
}

/// Requests are written as they go over the wire, so that the tests also hold the protocol in place.
pub(super) fn request(message: Value) -> Request {
    serde_json::from_value(message).unwrap()
}

/// A client in the lobby.
pub(super) struct Person(pub(super) Connection);

impl Person {
    pub(super) async fn member(address: &Address, name: &str) -> Self {
        let mut credentials = Credentials::new(name, Key::Fixed(key_of(name)));
        Self(
            Connection::sign_in(address, &mut credentials)
                .await
                .unwrap(),
        )
    }

    pub(super) fn id(&self) -> PlayerId {
        self.0.member().unwrap().id
    }

    /// The answer to a request. Calls that come meanwhile are skipped.
    pub(super) async fn ask(&mut self, message: Value) -> Reply {
        self.0.send(&request(message)).await.unwrap();
        loop {
            match next(&mut self.0).await {
                Reply::Called { .. } => {}
                reply => return reply,
            }
        }
    }

    async fn error(&mut self, message: Value) -> Option<ErrorCode> {
        code_of(self.ask(message).await)
    }

    pub(super) async fn tournament(&mut self, message: Value) -> TournamentState {
        match self.ask(message).await {
            Reply::Tournament { tournament } => *tournament,
            other => panic!("{other:?}"),
        }
    }

    async fn rooms(&mut self) -> Vec<Listing> {
        match self.ask(json!({"type": "list"})).await {
            Reply::Rooms { rooms } => rooms,
            other => panic!("{other:?}"),
        }
    }

    async fn page(&mut self, member: PlayerId) -> MemberPage {
        match self
            .ask(json!({"type": "member_page", "member": member}))
            .await
        {
            Reply::MemberPage { page } => *page,
            other => panic!("{other:?}"),
        }
    }

    async fn add(&mut self, name: &str) -> Account {
        match self.ask(json!({"type": "add_member", "name": name})).await {
            Reply::Member { member } => *member,
            other => panic!("{other:?}"),
        }
    }

    /// Makes a tournament of these members, and returns its ID.
    pub(super) async fn organise(
        &mut self,
        system: &str,
        rounds: usize,
        members: &[PlayerId],
    ) -> String {
        let create = json!({"type": "create_tournament", "name": "Cup", "system": system, "rounds": rounds, "rules": {"rule": "Renju"}});
        let id = self.tournament(create).await.id;
        for member in members {
            self.tournament(
                json!({"type": "enter_tournament", "tournament": id, "member": member}),
            )
            .await;
        }
        id
    }

    pub(super) async fn start_round(&mut self, id: &str) -> TournamentState {
        self.tournament(json!({"type": "start_round", "tournament": id}))
            .await
    }

    async fn state(&mut self, id: &str) -> TournamentState {
        self.tournament(json!({"type": "tournament", "tournament": id}))
            .await
    }

    pub(super) async fn enter(self, message: Value) -> Guest {
        Guest::enter_on(self.0, request(message)).await
    }

    /// Waits to be called, and takes the seat.
    pub(super) async fn sit_down(mut self) -> Guest {
        let Reply::Called { room } = next(&mut self.0).await else {
            panic!("not called")
        };
        self.enter(json!({"type": "join", "code": room.code})).await
    }
}

/// Makes both players ready, and waits for their game of Gomoku to start.
async fn start(guests: &mut [Guest; 2]) {
    for guest in &mut *guests {
        guest.connection.send(&Request::Ready).await.unwrap();
    }
    for guest in guests {
        guest
            .until(|event| matches!(event, lian_net::Event::Started { .. }))
            .await
            .unwrap();
    }
}
