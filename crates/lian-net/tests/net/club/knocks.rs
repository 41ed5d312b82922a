//! A member who has lost their key asks the organiser to let them back in.

use futures_util::{SinkExt, StreamExt};
use lian_net::{Address, ErrorCode, Key, Knock, Reply};
use serde_json::json;
use tokio_tungstenite::{connect_async, tungstenite::Message};

use super::{Person, club, key_of, refusal};
use crate::{code_of, next};

/// Knocks with the key of "New", and returns a function that waits for the next reply.
async fn knock(address: &Address, name: &str) -> impl AsyncFnMut() -> Reply + use<> {
    let (mut socket, _) = connect_async(format!("ws://{address}/")).await.unwrap();
    let knock = json!({"type": "knock", "name": name, "key": key_of("New")});
    socket.send(Message::text(knock.to_string())).await.unwrap();
    async move || loop {
        if let Message::Text(text) = socket.next().await.unwrap().unwrap() {
            break serde_json::from_str(&text).unwrap();
        }
    }
}

async fn knocks(teacher: &mut Person) -> Vec<Knock> {
    match next(&mut teacher.0).await {
        Reply::Knocks { knocks } => knocks,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn only_an_organisers_yes_gives_a_member_a_new_key_and_the_old_one_ends() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let mut ann = Person::member(&address, "Ann").await;
    teacher
        .ask(json!({"type": "close_club", "closed": true}))
        .await;
    for accept in [false, true] {
        let mut reply = knock(&address, "ANN").await;
        let Reply::Knocked { number } = reply().await else {
            panic!("not knocked")
        };
        let waiting = knocks(&mut teacher).await;
        assert_eq!(
            (waiting[0].number, &*waiting[0].name, waiting[0].here),
            (number, "Ann", true)
        );
        let answer = json!({"type": "let_in", "number": number, "accept": accept});
        assert_eq!(
            ann.error(answer.clone()).await,
            Some(ErrorCode::OrganiserOnly)
        );
        assert_eq!(
            teacher.ask(answer.clone()).await,
            Reply::Knocks { knocks: vec![] }
        );
        assert_eq!(knocks(&mut teacher).await, []);
        match reply().await {
            Reply::Welcome { member, .. } => assert!(accept && member.unwrap().id == ann.id()),
            other => assert!(!accept && code_of(other) == Some(ErrorCode::NotLetIn)),
        }
        assert_eq!(teacher.ask(answer).await, Reply::Knocks { knocks: vec![] });
    }
    assert_eq!(code_of(next(&mut ann.0).await), Some(ErrorCode::Replaced));
    assert_eq!(
        refusal(&address, "Ann", Key::Fixed(key_of("Ann"))).await,
        Some(ErrorCode::ClubClosed)
    );
    assert_eq!(refusal(&address, "", Key::Fixed(key_of("New"))).await, None);
}

#[tokio::test]
async fn nobody_can_knock_as_an_organiser_and_a_knock_ends_with_a_newer_one_or_its_connection() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    assert_eq!(
        code_of((knock(&address, "Teacher").await)().await),
        Some(ErrorCode::NotLetIn)
    );
    assert_eq!(
        code_of((knock(&address, "Nobody").await)().await),
        Some(ErrorCode::NotFound)
    );
    teacher.add("Cy").await;
    let mut earlier = knock(&address, "Cy").await;
    assert_eq!(knocks(&mut teacher).await.len(), 1);
    let waiting = knock(&address, "Cy").await;
    assert_eq!(knocks(&mut teacher).await.len(), 1);
    earlier().await;
    assert_eq!(code_of(earlier().await), Some(ErrorCode::NotLetIn));
    assert_eq!(
        knocks(&mut Person::member(&address, "Teacher").await)
            .await
            .len(),
        1
    );
    drop(waiting);
    assert_eq!(knocks(&mut teacher).await, []);
}
