//! How the page is served: its headers, its limits, and who may open a WebSocket.

use std::net::SocketAddr;

use lian_net::Peers;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use crate::{serve, start};

const HANDSHAKE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

/// The head of the answer to a request with these further `headers`.
async fn head(server: SocketAddr, path: &str, headers: &str) -> String {
    head_as(server, "club:5577", path, headers).await
}

/// The same, for a request that knows the server as `host`.
async fn head_as(server: SocketAddr, host: &str, path: &str, headers: &str) -> String {
    let (mut stream, mut head) = (
        BufReader::new(TcpStream::connect(server).await.unwrap()),
        String::new(),
    );
    let request = format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    while stream.read_line(&mut head).await.unwrap() > 2 {}
    head
}

#[tokio::test]
async fn only_the_servers_own_page_and_programs_may_open_a_websocket() {
    let (server, _) = serve(|_| {});
    for (origin, status) in [
        ("", "101"),
        ("Origin: http://club:5577\r\n", "101"),
        ("Origin: https://CLUB:5577\r\n", "101"),
        ("Origin: http://club:8080\r\n", "403"),
        ("Origin: http://club:5577.example\r\n", "403"),
        ("Origin: https://example.com\r\n", "403"),
        ("Origin: null\r\n", "403"),
    ] {
        let head = head(server.address(), "/", &format!("{HANDSHAKE}{origin}")).await;
        assert!(
            head.starts_with(&format!("HTTP/1.1 {status}")),
            "{origin}{head}"
        );
    }
}

#[tokio::test]
async fn a_website_that_points_its_name_at_a_host_for_its_own_networks_is_refused() {
    let private = start(|config| config.peers = Peers::OwnNetworks);
    let (public, _) = serve(|_| {});
    for (host, is_local) in [
        ("192.168.1.20:5577", true),
        ("[::ffff:192.168.1.20]:5577", true),
        ("[2001:db8::1]", true),
        ("laptop:5577", true),
        ("Laptop.LOCAL.:5577", true),
        ("site.example:5577", false),
        ("site.example.", false),
        ("192.168.1.20.example:5577", false),
        ("local.example:5577", false),
    ] {
        let page = format!("{HANDSHAKE}Origin: http://{host}\r\n");
        for (server, headers, is_let_in) in [
            (&private, "", is_local),
            (&private, &page, is_local),
            (&private, HANDSHAKE, true),
            (&public, &page, true),
        ] {
            let head = head_as(server.address(), host, "/", headers).await;
            let status = &head["HTTP/1.1 ".len()..][..3];
            let welcome = if headers.is_empty() { "200" } else { "101" };
            assert_eq!(
                status,
                if is_let_in { welcome } else { "403" },
                "{host} {headers}"
            );
        }
    }
}

#[tokio::test]
async fn the_page_has_a_strict_policy_and_nothing_else_of_the_server_is_served() {
    let (server, _) = serve(|_| {});
    for path in [
        "/",
        "/main.js",
        "/words/zh.json",
        "/content.json",
        "/sounds/stone.wav",
        "/art/themes/light/ice.svg",
    ] {
        let head = head(server.address(), path, "Accept-Encoding: gzip, br\r\n").await;
        assert!(
            head.starts_with("HTTP/1.1 200") && head.contains("content-encoding: gzip"),
            "{path}: {head}"
        );
        assert!(
            head.contains("default-src 'none'; script-src 'self';") && !head.contains("unsafe"),
            "{head}"
        );
    }
    assert!(!head(server.address(), "/", "").await.contains("gzip"));
    for path in [
        "/../Cargo.toml",
        "/art/../page/main.js",
        "/art/lib.rs",
        "/art//themes/light/ice.svg",
        "/sounds/music.wav",
        "/words/xx.json",
    ] {
        assert!(
            head(server.address(), path, "")
                .await
                .starts_with("HTTP/1.1 404"),
            "{path}"
        );
    }
}

#[tokio::test]
async fn too_many_requests_from_one_address_are_refused_and_its_websockets_are_not() {
    let (server, _) = serve(|limits| limits.requests = 1);
    let mut served = 0;
    while head(server.address(), "/", "")
        .await
        .starts_with("HTTP/1.1 200")
    {
        served += 1;
    }
    assert!(served >= 60, "{served}");
    assert!(
        head(server.address(), "/", HANDSHAKE)
            .await
            .starts_with("HTTP/1.1 101")
    );
}
