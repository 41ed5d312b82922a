//! What the server's port serves to a browser.

use std::net::SocketAddr;

use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::{Person, QUICK_WIN, club, start};
use crate::play;

/// The head and the body of the answer.
async fn get(server: SocketAddr, path: &str) -> (String, String) {
    let (mut stream, mut answer) = (TcpStream::connect(server).await.unwrap(), String::new());
    stream
        .write_all(format!("GET {path} HTTP/1.1\r\nHost: club\r\n\r\n").as_bytes())
        .await
        .unwrap();
    stream.read_to_string(&mut answer).await.unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    (head.into(), body.into())
}

#[tokio::test]
async fn a_tournament_has_a_page_and_files_that_only_its_address_leads_to() {
    let (server, address, mut teacher) = club(|_| {}).await;
    let (ann, bo) = (
        Person::member(&address, "=Ann]").await,
        Person::member(&address, "<b>Bo").await,
    );
    let ids = [ann.id(), bo.id(), teacher.add("Cy").await.id];
    let id = teacher.organise("swiss", 2, &ids).await;
    teacher.start_round(&id).await;
    let mut guests = [ann.sit_down().await, bo.sit_down().await];
    start(&mut guests).await;
    play(&mut guests, QUICK_WIN).await;

    let read = async |ending: &str| {
        let (head, body) = get(server.address(), &format!("/tournaments/{id}{ending}")).await;
        assert!(
            head.starts_with("HTTP/1.1 200") && head.contains("x-robots-tag: noindex"),
            "{head}"
        );
        body
    };
    let table: Value = serde_json::from_str(&read(".json").await).unwrap();
    assert_eq!(
        table["rounds"],
        json!([[{"board": 1, "first": "=Ann]", "second": "<b>Bo", "result": "first"}, {"bye": "Cy"}]])
    );
    assert_eq!(
        [
            &table["standings"][2]["points"],
            &table["standings"][2]["buchholz"]
        ],
        [0.0, 1.0]
    );
    assert!(read("").await.contains("&lt;b&gt;Bo") && read("?lang=zh").await.contains("名次"));
    assert!(read("/standings.csv").await.contains("\"'=Ann]\""));
    teacher
        .tournament(json!({"type": "enter_result", "tournament": id, "board": 1, "result": "draw"}))
        .await;
    let record = lian_gomoku::record::read(read("/games.sgf").await.as_bytes())
        .unwrap()
        .remove(0);
    assert_eq!(record.player(lian_gomoku::Color::Black).unwrap(), "=Ann]");
    assert!(
        record
            .comment(lian_gomoku::record::NodeId::ROOT)
            .contains("½–½")
    );

    assert_eq!(id.len(), 32);
    for path in [
        "/tournaments",
        "/tournaments/",
        "/tournaments/1.json",
        &format!("/tournaments/{id}/other"),
        "/tournaments/%ff",
    ] {
        let (head, body) = get(server.address(), path).await;
        assert!(
            head.starts_with("HTTP/1.1 40") && !body.contains(&id) && !body.contains("Ann"),
            "{path}: {head}"
        );
    }
}
