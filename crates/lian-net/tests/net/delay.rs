//! A link with delay and jitter, between a client and a server on loopback.

use std::{net::SocketAddr, time::Duration};

use lian_net::Address;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::mpsc,
    time::{Instant, sleep_until},
};

/// An address that leads to `server`, with 110 to 190 ms of delay each way.
pub async fn delayed(server: SocketAddr) -> Address {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((near, _)) = listener.accept().await {
            let far = TcpStream::connect(server).await.unwrap();
            let [(from_near, to_near), (from_far, to_far)] = [near, far].map(|stream| {
                stream.set_nodelay(true).unwrap();
                stream.into_split()
            });
            tokio::spawn(relay(from_near, to_far));
            tokio::spawn(relay(from_far, to_near));
        }
    });
    address.into()
}

async fn relay(mut from: OwnedReadHalf, mut to: OwnedWriteHalf) {
    let (queue, mut waiting) = mpsc::unbounded_channel::<(Instant, Vec<u8>)>();
    tokio::spawn(async move {
        while let Some((due, bytes)) = waiting.recv().await {
            sleep_until(due).await;
            _ = to.write_all(&bytes).await;
        }
    });
    let mut buffer = vec![0; 1 << 16];
    while let Ok(count @ 1..) = from.read(&mut buffer).await {
        let delay = Duration::from_millis(rand::random_range(110..=190));
        _ = queue.send((Instant::now() + delay, buffer[..count].to_vec()));
    }
}
