//! Tests each limit with a client that writes its own JSON.

use std::net::SocketAddr;

use futures_util::{SinkExt, StreamExt};
use lian_gomoku::Rules;
use lian_net::{Connection, ErrorCode, Event, Failure, Request, Server};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};
use tokio_tungstenite::{
    WebSocketStream, client_async,
    tungstenite::{Error, Message, client::IntoClientRequest},
};

use crate::{Guest, TIMEOUT, ask, code_of, create, duel, play, serve};

pub struct Raw(WebSocketStream<TcpStream>);

impl Raw {
    pub async fn connect(server: &Server) -> Self {
        Self(
            client_async(
                "ws://lian/",
                TcpStream::connect(server.address()).await.unwrap(),
            )
            .await
            .unwrap()
            .0,
        )
    }

    /// Connects as a proxy would, with `addresses` in `X-Forwarded-For`.
    pub async fn forwarded(server: SocketAddr, addresses: &str) -> Result<Self, Error> {
        let mut request = "ws://lian/".into_client_request()?;
        request
            .headers_mut()
            .insert("X-Forwarded-For", addresses.parse()?);
        Ok(Self(
            client_async(request, TcpStream::connect(server).await?)
                .await?
                .0,
        ))
    }

    pub async fn greeted(server: &Server) -> Self {
        Self::connect(server).await.greet().await
    }

    pub async fn greet(mut self) -> Self {
        let hello = json!({"type": "hello", "version": 1, "name": "Raw"});
        assert_eq!(self.ask(hello).await["type"], "welcome");
        self
    }

    pub async fn ask(&mut self, message: impl ToString) -> Value {
        self.0
            .send(Message::text(message.to_string()))
            .await
            .unwrap();
        self.next().await
    }

    /// The next message, or `Null` once the connection is closed.
    pub async fn next(&mut self) -> Value {
        loop {
            match timeout(TIMEOUT, self.0.next()).await.unwrap() {
                Some(Ok(Message::Text(text))) => return serde_json::from_str(&text).unwrap(),
                Some(Ok(_)) => {}
                _ => return Value::Null,
            }
        }
    }
}

/// These messages are from docs/programmers/protocol.md, and must keep working unchanged.
#[tokio::test]
async fn version_1_of_the_protocol_has_its_documented_shape() {
    let (server, _) = serve(|_| {});
    let (mut ann, mut bo) = (Raw::greeted(&server).await, Raw::greeted(&server).await);
    let rules = json!({"rule": "Renju", "opening": "Rif", "clock": {"Move": {"seconds": 600}}});
    let joined =
        ann.ask(json!({"type": "create", "name": "Tea room", "game": {"kind": "gomoku", "rules": rules}})).await;
    assert_eq!(
        (&joined["you"], joined["token"].as_str().unwrap().len()),
        (&json!(1), 32)
    );
    bo.ask(json!({"type": "join", "code": joined["room"]["code"], "later": "fields are ignored"}))
        .await;
    assert_eq!(
        ann.next().await,
        json!({"type": "event", "entry": {"member": 2, "who": "Raw", "event": "joined", "plays": true}})
    );
    assert_eq!(
        ann.next().await["entry"],
        json!({"member": null, "who": "", "event": "started", "players": [1, 2]})
    );

    let acted = ann
        .ask(json!({"type": "act", "action": {"Place": "h8"}}))
        .await;
    assert_eq!(
        (&acted["entry"]["player"], &acted["entry"]["action"]),
        (&json!("First"), &json!({"Place": "h8"}))
    );
    let step = json!({"Place": {"color": "White", "zone": {"Within": 3}}});
    assert_eq!(
        acted["turn"],
        json!({"member": 1, "step": step, "black": 1, "clocks": [600_000, 600_000]})
    );
    assert_eq!(
        ann.ask(json!({"type": "act", "action": "Resign"})).await["turn"]["step"],
        json!({"Over": {"Win": ["White", "Resignation"]}})
    );

    let level = json!({"name": "Row", "layout": ["****"], "kinds": 2, "shift": "Left"});
    let race = Raw::greeted(&server)
        .await
        .ask(json!({"type": "create", "name": "Race", "game": {"kind": "race", "level": level}}))
        .await;
    assert_eq!(race["room"]["table"]["running"], false);
}

#[tokio::test]
async fn a_malformed_message_gets_an_error_and_the_connection_stays_open() {
    let (server, _) = serve(|_| {});
    let mut raw = Raw::greeted(&server).await;
    for junk in [
        "",
        "{",
        "[1]",
        r#"{"type":"dance"}"#,
        r#"{"type":"act","action":{"Place":"z99"}}"#,
        &"[".repeat(10_000),
    ] {
        assert_eq!(raw.ask(junk).await["code"], "bad_message");
    }
    assert_eq!(raw.ask(json!({"type": "ready"})).await["code"], "not_now");
    assert_eq!(raw.ask(json!({"type": "list"})).await["type"], "rooms");
}

#[tokio::test]
async fn a_bad_hello_is_answered_and_closed() {
    let (server, _) = serve(|_| {});
    for (hello, code) in [
        (json!({"type": "hello", "version": 2}), "version"),
        (
            json!({"type": "hello", "version": 1, "name": "\n"}),
            "bad_text",
        ),
        (
            json!({"type": "hello", "version": 1, "name": "名".repeat(25)}),
            "bad_text",
        ),
        (json!({"type": "list"}), "bad_message"),
    ] {
        let mut raw = Raw::connect(&server).await;
        assert_eq!(
            (raw.ask(hello).await["code"].clone(), raw.next().await),
            (json!(code), Value::Null)
        );
    }
}

#[tokio::test]
async fn an_oversized_frame_is_refused_from_its_header() {
    let (server, _) = serve(|limits| limits.message_bytes = 1000);
    let mut raw = Raw::greeted(&server).await;
    let header_of_1001_bytes = [0x81, 0xFE, 0x03, 0xE9, 0, 0, 0, 0];
    raw.0
        .get_mut()
        .write_all(&header_of_1001_bytes)
        .await
        .unwrap();
    assert_eq!(
        (raw.next().await["code"].clone(), raw.next().await),
        (json!("too_large"), Value::Null)
    );
}

#[tokio::test]
async fn a_client_that_sends_too_fast_is_dropped_while_a_game_goes_on() {
    let (server, address) = serve(|limits| limits.rate = 4);
    let mut guests = duel(&address, Rules::default()).await;
    let mut raw = Raw::greeted(&server).await;
    let flood = async { while raw.ask(json!({"type": "list"})).await["code"] != "too_fast" {} };
    tokio::join!(flood, play(&mut guests, "h8 h9 h10"));
    assert_eq!(
        (raw.next().await, guests[1].game().moves().len()),
        (Value::Null, 3)
    );
}

#[tokio::test]
async fn chat_rooms_spectators_and_connections_are_limited() {
    let (_server, address) =
        serve(|limits| (limits.chat_length, limits.rooms, limits.spectators) = (2, 1, 0));
    let mut ann = Guest::enter(&address, "Ann", create(Rules::default())).await;
    assert_eq!(
        ann.request(Request::Chat {
            text: "你好".into()
        })
        .await,
        Ok(())
    );
    assert_eq!(
        ann.request(Request::Chat {
            text: "你好吗".into()
        })
        .await,
        Err(ErrorCode::BadText)
    );
    assert_eq!(
        code_of(ask(&address, ann.join_request(true)).await),
        Some(ErrorCode::RoomFull)
    );
    assert_eq!(
        code_of(ask(&address, create(Rules::default())).await),
        Some(ErrorCode::ServerFull)
    );
    ann.request(Request::Leave).await.unwrap();
    while code_of(ask(&address, create(Rules::default())).await).is_some() {}

    let (_server, address) = serve(|limits| limits.connections = 1);
    let first = Connection::open(&address, "Ann").await.unwrap();
    assert_eq!(
        Connection::open(&address, "Bo").await.unwrap_err(),
        Failure::Refused(ErrorCode::ServerFull)
    );
    drop(first);
    while Connection::open(&address, "Bo").await.is_err() {}
}

#[tokio::test]
async fn a_slow_handshake_and_a_silent_client_are_dropped() {
    let (server, address) =
        serve(|limits| (limits.handshake_seconds, limits.silence_seconds) = (1, 2));
    let mut half_open = TcpStream::connect(server.address()).await.unwrap();
    half_open.write_all(b"GET / HTTP/1.1\r\n").await.unwrap();
    let mut no_hello = Raw::connect(&server).await;
    let [mut ann, _never_reads] = duel(&address, Rules::default()).await;
    ann.wait_for(Event::Dropped).await;
    assert_eq!(
        (
            timeout(TIMEOUT, half_open.read(&mut [0]))
                .await
                .unwrap()
                .unwrap(),
            no_hello.next().await
        ),
        (0, Value::Null)
    );
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped_and_delays_nobody() {
    let (_server, address) = serve(|limits| {
        (
            limits.backlog,
            limits.rate,
            limits.chat_length,
            limits.silence_seconds,
        ) = (8, 1 << 20, 9000, 600)
    });
    let [mut ann, _never_reads] = duel(&address, Rules::default()).await;
    for _ in 0..5000 {
        ann.request(Request::Chat {
            text: "x".repeat(9000),
        })
        .await
        .unwrap();
        if ann.room.players().any(|player| !player.connected) {
            return;
        }
    }
    panic!("45 MB are waiting for a reader that has stopped");
}
