//! Finding rooms, entering and leaving them, and talking in them.

use std::sync::mpsc;

use lian_gomoku::{Action, Color, Opening, Outcome, Rule, Rules, Victory};
use lian_net::{Client, ErrorCode, Event, Failure, Reply, Request, Setup, Update};

use crate::{Guest, TIMEOUT, ask, code_of, create, duel, next, play, serve};

#[tokio::test]
async fn a_private_room_is_not_listed_and_cannot_be_guessed() {
    let (_server, address) = serve(|_| {});
    let listed = Guest::enter(&address, "Ann", create(Rules::default())).await;
    let private = Request::Create {
        name: "Secret".into(),
        private: true,
        game: Setup::Gomoku {
            rules: Rules::default(),
        },
    };
    let private = Guest::enter(&address, "Bo", private).await;
    let Reply::Rooms { rooms } = ask(&address, Request::List).await else {
        panic!()
    };
    assert_eq!(
        rooms
            .iter()
            .map(|room| (&*room.name, &*room.players[0], room.open))
            .collect::<Vec<_>>(),
        [("Tea room", "Ann", true)]
    );

    Guest::enter(
        &address,
        "Cy",
        Request::Join {
            code: private.room.code.to_lowercase(),
            watch: true,
        },
    )
    .await;
    let guess = || {
        ask(
            &address,
            Request::Join {
                code: "000000".into(),
                watch: true,
            },
        )
    };
    assert_eq!(code_of(guess().await), Some(ErrorCode::NoRoom));
    while code_of(guess().await) != Some(ErrorCode::TooManyGuesses) {}
    // Players who share the guesser's address can still join listed rooms and resume their seats.
    Guest::enter(&address, "Di", listed.join_request(false)).await;
    Guest::enter(&address, "Bo", private.ticket.request()).await;
}

#[tokio::test]
async fn a_dropped_player_returns_to_the_exact_state() {
    let (_server, address) = serve(|_| {});
    let mut guests = duel(&address, Rules::new(Rule::Renju).with_opening(Opening::Rif)).await;
    play(&mut guests, "h8 h9 h10 swap a1 b1").await;
    let [
        mut ann,
        Guest {
            ticket, connection, ..
        },
    ] = guests;
    drop(connection);
    ann.wait_for(Event::Dropped).await;
    let mut bo = Guest::enter(&address, "Bo", ticket.request()).await;
    ann.wait_for(Event::Returned).await;
    assert_eq!(bo.room, ann.room);

    let mut newer = Guest::enter(&address, "Bo", ticket.request()).await;
    assert_eq!(
        code_of(next(&mut bo.connection).await),
        Some(ErrorCode::Replaced)
    );
    drop(bo);
    newer
        .act(Action::Offer("b2".parse().unwrap()))
        .await
        .unwrap();
    assert!(newer.room.players().all(|player| player.connected));
}

#[tokio::test]
async fn leaving_or_staying_away_loses_the_game_and_frees_the_seat() {
    let (_server, address) = serve(|limits| limits.away_seconds = 1);
    for says_goodbye in [true, false] {
        let [mut ann, mut bo] = duel(&address, Rules::default()).await;
        if says_goodbye {
            bo.request(Request::Leave).await.unwrap();
        }
        drop(bo.connection);
        ann.wait_for(Event::Left).await;
        assert_eq!(
            ann.game().outcome(),
            Some(Outcome::Win(Color::Black, Victory::Abandonment))
        );
        assert_eq!(
            code_of(ask(&address, bo.ticket.request()).await),
            Some(ErrorCode::NoSeat)
        );
        Guest::enter(&address, "Cy", ann.join_request(false)).await;
    }
}

#[tokio::test]
async fn names_and_chat_stay_plain_text() {
    let (_server, address) = serve(|_| {});
    let mut ann = Guest::enter(
        &address,
        " 安\n\u{1b}[31m\u{202E}x ",
        create(Rules::default()),
    )
    .await;
    ann.request(Request::Chat {
        text: "你好\r\n<b>{$who}</b> 👋".into(),
    })
    .await
    .unwrap();
    let said = ann.room.log.back().unwrap();
    assert_eq!(
        (&*said.who, &said.event),
        (
            "安  [31m x",
            &Event::Said {
                text: "你好  <b>{$who}</b> 👋".into()
            }
        )
    );
}

#[test]
fn a_client_reports_why_its_connection_failed() {
    let updates = |address, until_connected: &dyn Fn()| {
        let (notify, notified) = mpsc::channel();
        let client =
            Client::start(address, "Ann".into(), None, move || _ = notify.send(())).unwrap();
        loop {
            notified.recv_timeout(TIMEOUT).unwrap();
            match client.poll().unwrap() {
                Update::Failed(failure) => return failure,
                _ => until_connected(),
            }
        }
    };
    let (server, address) = serve(|_| {});
    assert!(matches!(
        updates(format!("{address}/wrong").parse().unwrap(), &|| {}),
        Failure::NotLian(_)
    ));
    let server = std::cell::Cell::new(Some(server));
    assert_eq!(
        updates(address.clone(), &|| server.take().unwrap().close()),
        Failure::Refused(ErrorCode::HostGone)
    );
    assert!(matches!(updates(address, &|| {}), Failure::Unreachable(_)));
}

#[tokio::test]
async fn leaving_counts_even_while_messages_to_that_player_are_queued() {
    let (_server, address) = serve(|_| {});
    for _ in 0..200 {
        let [mut ann, mut bo] = duel(&address, Rules::default()).await;
        for text in ["a", "b", "c"] {
            ann.connection
                .send(&Request::Chat { text: text.into() })
                .await
                .unwrap();
        }
        bo.connection.send(&Request::Leave).await.unwrap();
        assert_eq!(
            ann.until(|event| matches!(event, Event::Left | Event::Dropped))
                .await,
            Ok(Event::Left)
        );
    }
}
