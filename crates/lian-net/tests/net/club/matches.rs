//! Challenges, rated games, spectators' chat, and games from a position.

use lian_gomoku::{Position, Size};
use lian_net::{Connection, Dismissal, ErrorCode, Event, Reply, Request, RoomState};
use serde_json::json;

use super::{Person, QUICK_WIN, club, start};
use crate::{Guest, duel, next, play, races::is_finished};

#[tokio::test]
async fn a_challenge_starts_when_both_are_ready_and_a_rated_game_has_no_undo() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let (ann, bo) = (
        Person::member(&address, "Ann").await,
        Person::member(&address, "Bo").await,
    );
    let ids = [ann.id(), bo.id()];
    let ann = ann.enter(json!({"type": "challenge", "member": ids[1], "game": {"kind": "gomoku"}, "rated": true})).await;
    let join = json!({"type": "join", "code": ann.room.code});
    assert!(!teacher.rooms().await[0].open);
    assert_eq!(teacher.error(join.clone()).await, Some(ErrorCode::RoomFull));
    let mut visitor = Person(Connection::open(&address, "Vic").await.unwrap());
    assert_eq!(
        (visitor.rooms().await, visitor.error(join).await),
        (vec![], Some(ErrorCode::MembersOnly))
    );

    let mut guests = [ann, bo.sit_down().await];
    assert_eq!(guests[1].room.state(), RoomState::Waiting);
    start(&mut guests).await;
    play(&mut guests, "o15 o14").await;
    assert_eq!(teacher.rooms().await[0].state, RoomState::Playing);
    assert_eq!(
        guests[0].request(Request::AskUndo).await,
        Err(ErrorCode::Refused)
    );
    play(&mut guests, QUICK_WIN).await;
    assert_eq!(teacher.rooms().await[0].state, RoomState::Finished);

    let winner = usize::from(guests[1].room.table.is_won_by(guests[1].id));
    let (won, lost) = (
        teacher.page(ids[winner]).await,
        teacher.page(ids[1 - winner]).await,
    );
    assert!(won.gomoku[0] > 1700.0 && lost.gomoku[0] < 1300.0 && won.member.battle.is_none());
    assert_eq!(
        (won.games.len(), &won.games[0].players[0]),
        (1, &won.member.name)
    );
    let Reply::Games { games } = teacher
        .ask(json!({"type": "games", "member": ids[0]}))
        .await
    else {
        panic!()
    };
    let record = lian_gomoku::record::read(games[0].sgf.as_ref().unwrap().as_bytes())
        .unwrap()
        .remove(0);
    assert_eq!(
        record.player(lian_gomoku::Color::Black),
        Some(won.member.name)
    );
    assert_eq!(
        teacher
            .ask(json!({"type": "games", "before": games[0].id}))
            .await,
        Reply::Games { games: vec![] }
    );
}

#[tokio::test]
async fn a_declined_challenge_sends_the_challenger_back_to_the_lobby() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let mut ann = Person::member(&address, "Ann").await;
    let absent = teacher.add("Bo").await.id;
    assert_eq!(
        ann.error(json!({"type": "challenge", "member": absent, "game": {"kind": "gomoku"}}))
            .await,
        Some(ErrorCode::NotHere)
    );
    let mut ann = ann
        .enter(json!({"type": "challenge", "member": teacher.id(), "game": {"kind": "gomoku"}}))
        .await;
    let decline = json!({"type": "decline", "code": ann.room.code});
    assert_eq!(
        Person::member(&address, "Cy")
            .await
            .error(decline.clone())
            .await,
        Some(ErrorCode::NoRoom)
    );
    assert_eq!(teacher.ask(decline).await, Reply::Rooms { rooms: vec![] });
    assert_eq!(
        next(&mut ann.connection).await,
        Reply::Dismissed {
            why: Dismissal::Declined
        }
    );
    assert_eq!(Person(ann.connection).rooms().await, []);
}

#[tokio::test]
async fn two_who_ask_for_any_opponent_meet_and_their_battle_has_its_own_rating() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let battle = json!({"type": "challenge", "rated": true, "game": {"kind": "race", "level": {"name": "Row", "layout": ["aabb"]}}});
    let (ann, bo) = (
        Person::member(&address, "Ann").await,
        Person::member(&address, "Bo").await,
    );
    let id = bo.id();
    let mut ann = ann.enter(battle.clone()).await;
    let cy = Person::member(&address, "Cy")
        .await
        .enter(json!({"type": "challenge", "rated": true, "game": {"kind": "gomoku"}}))
        .await;
    let mut bo = bo.enter(battle).await;
    assert!(
        bo.room.code == ann.room.code && cy.room.code != ann.room.code && !bo.room.has_free_seat()
    );
    let head_start = super::request(json!({"type": "seat", "handicap": "Large"}));
    assert_eq!(bo.request(head_start).await, Err(ErrorCode::NotNow));
    ann.request(Request::Ready).await.unwrap();
    bo.connection.send(&Request::Ready).await.unwrap();
    bo.until(|event| matches!(event, Event::Dealt { .. }))
        .await
        .unwrap();
    bo.take(2).await;
    bo.until(is_finished).await.unwrap();
    let page = teacher.page(id).await;
    assert!(page.battle[0] > 1700.0 && page.gomoku.is_empty() && page.games[0].sgf.is_none());
}

#[tokio::test]
async fn during_a_game_the_spectators_chat_reaches_no_player_even_one_who_returns() {
    let (_server, address, _) = club(|_| {}).await;
    let mut guests = duel(&address, Default::default()).await;
    let mut cy = Guest::enter(&address, "Cy", guests[0].join_request(true)).await;
    let chat = |text: &str| Request::Chat { text: text.into() };
    cy.request(chat("Play h8")).await.unwrap();
    let has = |guest: &Guest, said: &str| {
        guest
            .room
            .log
            .iter()
            .any(|it| it.event == Event::Said { text: said.into() })
    };
    assert!(has(
        &Guest::enter(&address, "Di", cy.join_request(true)).await,
        "Play h8"
    ));
    guests[1] = Guest::enter(&address, "Bo", guests[1].ticket.request()).await;
    play(&mut guests, QUICK_WIN).await;
    cy.request(chat("Well played")).await.unwrap();
    for guest in &mut guests {
        guest.sync().await;
        assert!(has(guest, "Well played") && !has(guest, "Play h8"));
    }
}

#[tokio::test]
async fn every_game_of_a_room_starts_from_its_position() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let mut position = Position::empty(Size::STANDARD);
    let mut add = |points: &str| {
        points
            .split(' ')
            .for_each(|point| position.play(point.parse().unwrap()).unwrap());
        json!({"type": "create", "name": "Study", "game": {"kind": "position", "position": position}})
    };
    let (create, won) = (add("a1 a2 b1 b2 c1 c2 d1"), add("d2 e1"));
    assert_eq!(teacher.error(won).await, Some(ErrorCode::BadPosition));
    let mut first = teacher.enter(create).await;
    let second = Guest::enter(&address, "Bo", first.join_request(false)).await;
    first
        .until(|event| matches!(event, Event::Started { .. }))
        .await
        .unwrap();
    let mut guests = [first, second];
    play(&mut guests, "d2 e1").await;
    assert!(guests[0].room.table.is_won_by(guests[0].id));
    start(&mut guests).await;
    assert_eq!(guests[0].game().board().stones().count(), 7);
}
