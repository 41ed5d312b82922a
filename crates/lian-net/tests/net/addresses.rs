//! The limits and rules that depend on a client's address. The tests act as the proxy, so that they
//! can give each client any address.

use lian_net::{Config, Limits, Peers, Server};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Error;

use crate::{limits::Raw, program::Program, serve, start};

fn behind_proxy(change: impl FnOnce(&mut Config)) -> Server {
    start(|config| {
        config.trusted_proxies = vec!["127.0.0.1".parse().unwrap()];
        change(config);
    })
}

async fn client(server: &Server, address: &str) -> Raw {
    let raw = Raw::forwarded(server.address(), address).await.unwrap();
    raw.greet().await
}

fn create() -> Value {
    json!({"type": "create", "name": "Room", "private": true, "game": {"kind": "gomoku"}})
}

fn join(code: &Value) -> Value {
    json!({"type": "join", "code": code})
}

/// Tries a wrong code from `address(0)`, `address(1)` and so on until the server refuses more
/// guesses. Returns the number of guesses that it allowed.
async fn guess(server: &Server, address: impl Fn(usize) -> String) -> usize {
    for count in 0..2000 {
        let mut guesser = client(server, &address(count)).await;
        if guesser.ask(join(&json!("000000"))).await["code"] == "too_many_guesses" {
            return count;
        }
    }
    panic!("guessing is not limited");
}

#[tokio::test]
async fn wrong_codes_count_against_the_real_address_alone() {
    let server = behind_proxy(|_| {});
    let mut ann = client(&server, "192.0.2.1").await;
    let code = ann.ask(create()).await["room"]["code"].clone();
    assert!(
        guess(&server, |count| format!(
            "10.0.0.{}, 203.0.113.7",
            count % 256
        ))
        .await
            >= 3 * 40
    );
    guess(&server, |count| format!("2001:db8::{count:x}")).await;
    for address in ["203.0.113.8", "2001:db8:0:1::1"] {
        let mut other = client(&server, address).await;
        assert_eq!(other.ask(join(&json!("000000"))).await["code"], "no_room");
        let watch = json!({"type": "join", "code": code, "watch": true});
        assert_eq!(other.ask(watch).await["type"], "joined");
    }
}

#[tokio::test]
async fn the_header_is_ignored_unless_the_peer_is_trusted() {
    let (server, _) = serve(|_| {});
    guess(&server, |count| {
        format!("10.0.{}.{}", count / 256, count % 256)
    })
    .await;
}

#[tokio::test]
async fn a_client_that_opens_rooms_and_disconnects_does_not_fill_the_server() {
    for (rooms, most) in [(4000, Limits::default().waiting_rooms), (40, 39)] {
        let server =
            behind_proxy(|config| (config.limits.rooms, config.limits.away_seconds) = (rooms, 600));
        let mut opened = 0;
        let refusal = loop {
            let reply = client(&server, "203.0.113.7").await.ask(create()).await;
            if reply["type"] != "joined" {
                break reply;
            }
            opened += 1;
        };
        assert!(
            opened <= most && refusal["code"] == "too_many_rooms",
            "{opened} {refusal}"
        );
        let mut other = client(&server, "203.0.113.8").await;
        assert_eq!(other.ask(create()).await["type"], "joined");
    }
}

#[tokio::test]
async fn a_whole_class_behind_one_address_can_open_rooms() {
    let server = behind_proxy(|_| {});
    let mut class = Vec::new();
    for _ in 0..60 {
        let mut pupil = client(&server, "203.0.113.7").await;
        assert_eq!(pupil.ask(create()).await["type"], "joined");
        class.push(pupil);
    }
}

#[tokio::test]
async fn a_room_counts_as_waiting_only_while_it_has_fewer_than_two_players_connected() {
    let server = behind_proxy(|config| config.limits.waiting_rooms = 1);
    let at_school = || client(&server, "203.0.113.7");
    let (mut ann, mut bo, mut cy) = (at_school().await, at_school().await, at_school().await);
    let code = ann.ask(create()).await["room"]["code"].clone();
    assert_eq!(cy.ask(create()).await["code"], "too_many_rooms");
    bo.ask(join(&code)).await;
    assert_eq!(cy.ask(create()).await["type"], "joined");
    assert_eq!(cy.ask(json!({"type": "leave"})).await["type"], "left");

    drop(bo);
    while ann.next().await["entry"]["event"] != "dropped" {}
    assert_eq!(cy.ask(create()).await["code"], "too_many_rooms");
}

#[tokio::test]
async fn a_host_for_its_own_networks_accepts_loopback_and_refuses_other_networks() {
    let server = behind_proxy(|config| config.peers = Peers::OwnNetworks);
    Raw::greeted(&server).await;
    let stranger = Raw::forwarded(server.address(), "2001:db8:5577::7").await;
    assert!(matches!(stranger, Err(Error::Http(response)) if response.status() == 403));
}

#[tokio::test]
async fn the_program_logs_the_address_that_its_trusted_proxy_gives() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Program::command(folder.path(), "127.0.0.1:0");
    command.args(["--trusted-proxy", "::1", "--trusted-proxy", "127.0.0.0/8"]);
    let server = Program::run(command, folder.path());
    let raw = Raw::forwarded(server.1.to_string().parse().unwrap(), "203.0.113.7").await;
    raw.unwrap().greet().await.ask(create()).await;
    assert!(crate::program::log(folder.path()).contains("client=203.0.113.7"));
}
