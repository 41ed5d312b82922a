//! Names with no visible character, and control characters that would reverse the text around them.

use futures_util::{SinkExt, StreamExt};
use lian_net::{Connection, Reply};
use serde_json::json;
use tokio::net::TcpListener;
use tokio_tungstenite::{accept_async, tungstenite::Message};

use crate::{limits::Raw, next, serve};

#[tokio::test]
async fn the_name_of_a_player_or_a_room_needs_a_visible_character() {
    let (server, _) = serve(|_| {});
    let blank = [
        "\u{200B}\u{200C}\u{200D}\u{2060}\u{FEFF}",
        "\u{3164}",
        "\u{115F}\u{1160}\u{FFA0}",
        "\u{2800} \u{2800}",
        "\u{E0041}\u{E007F}",
        "\u{301}\u{20DD}\u{93E}",
        "\u{FE0F}\u{E0100}\u{180B}",
        "\u{AD}\u{34F}\u{180E}\u{17B4}",
        "\u{202E}\u{200F}\u{61C}",
        "\u{200B}\u{A0}\u{3000}\u{200B}",
        "\u{FFF9}\u{FFFC}\u{FFFF}\u{1D159}",
    ];
    let visible = [
        "Phương",
        "e\u{301}",
        "安",
        "שלום",
        "می\u{200C}رود",
        "👩\u{200D}🏫",
        "❤\u{FE0F}",
        "_",
        "\u{2801}",
    ];
    for name in blank.into_iter().chain(visible) {
        let hello = json!({"type": "hello", "version": 1, "name": name});
        let welcome = Raw::connect(&server).await.ask(hello).await;
        let create = json!({"type": "create", "name": name, "game": {"kind": "gomoku"}});
        let joined = Raw::greeted(&server).await.ask(create).await;
        if blank.contains(&name) {
            assert_eq!(
                [&welcome["code"], &joined["code"]],
                ["bad_text"; 2],
                "{name:?}"
            );
        } else {
            assert_eq!(
                [&welcome["type"], &joined["room"]["name"]],
                ["welcome", name]
            );
        }
    }
}

#[tokio::test]
async fn the_server_passes_on_no_direction_control() {
    let (server, _) = serve(|_| {});
    for control in ["\u{202E}", r"\u202e", r"\u202B", "\u{2067}"] {
        let mut raw = Raw::connect(&server).await;
        let mut heard = String::new();
        for request in [
            json!({"type": "hello", "version": 1, "name": "Ann@1"}),
            json!({"type": "create", "name": "Room@2", "game": {"kind": "race",
                "level": {"name": {"en": "Row@3"}, "layout": ["****"], "kinds": 2}}}),
            json!({"type": "chat", "text": "Hi@4"}),
        ] {
            heard += &raw
                .ask(request.to_string().replace('@', control))
                .await
                .to_string();
        }
        for text in ["Ann 1", "Room 2", "Row 3", "Hi 4"] {
            assert!(heard.contains(text), "{heard}");
        }
    }
}

#[tokio::test]
async fn a_client_removes_direction_controls_that_a_server_sends() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().into();
    let server = async {
        let mut socket = accept_async(listener.accept().await.unwrap().0)
            .await
            .unwrap();
        socket.next().await;
        for reply in [
            r#"{"type":"welcome","version":1,"chat_length":300}"#,
            r#"{"type":"rooms","rooms":[{"code":"A","name":"Tea\u202eroom","players":["A\u2067B"],"open":true}]}"#,
        ] {
            socket.send(Message::text(reply)).await.unwrap();
        }
        socket
    };
    let (_socket, connection) = tokio::join!(server, Connection::open(&address, "Ann"));
    let Reply::Rooms { rooms } = next(&mut connection.unwrap()).await else {
        panic!()
    };
    assert_eq!([&rooms[0].name, &rooms[0].players[0]], ["Tea room", "A B"]);
}
