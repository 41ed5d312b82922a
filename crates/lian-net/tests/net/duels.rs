//! Rooms, and games of Gomoku in them.

use std::{num::NonZeroU32, sync::mpsc};

use lian_gomoku::{
    Action, Clock, Color, Draw, FoulMode, Opening, Outcome, Player, Rule, Rules, Victory,
};
use lian_net::{Client, ErrorCode, Event, Failure, Reply, Request, Setup, Update};

use crate::{Guest, PATIENCE, ask, code_of, create, duel, next, play, serve};

#[tokio::test]
async fn a_full_game_is_played_under_each_opening_while_a_latecomer_watches() {
    let (_server, address) = serve(|_| {});
    for (opening, start) in [
        (Opening::Free, "h8 h9"),
        (Opening::Classic, "h8 h9 h10 a1"),
        (Opening::Pro, "h8 h9 h12 a1"),
        (Opening::Rif, "h8 h9 h10 swap a1 b1 b2 b2 c5"),
        (Opening::Yamaguchi, "h8 i9 j8 3 swap a1 b1 b2 b3 b1 c5"),
        (Opening::Soosyrv8, "h8 h9 j9 swap a1 2 swap b1 b2 b1 c5"),
        (
            Opening::Taraguchi10,
            "h8 swap h9 swap j10 swap k11 swap l12 swap a1",
        ),
        (Opening::Swap2, "a1 b2 c4 two d4 e6 swap f6"),
    ] {
        let mut guests = duel(&address, Rules::new(Rule::Renju).with_opening(opening)).await;
        play(&mut guests, start).await;
        let mut watcher = Guest::enter(&address, "Cy", guests[0].invitation(true)).await;
        play(&mut guests, "o1 a15 o2 c15 o3 e15 o4 g15 o5").await;
        watcher.sync().await;
        assert_eq!(
            watcher.game().outcome().and_then(Outcome::winner),
            Some(Color::Black),
            "{opening:?}"
        );
        assert!(
            guests
                .iter()
                .all(|guest| guest.room.table == watcher.room.table),
            "{opening:?}"
        );
    }
}

#[tokio::test]
async fn nobody_acts_out_of_turn_or_for_another_seat() {
    let (_server, address) = serve(|_| {});
    let [mut ann, mut bo] = duel(&address, Rules::default()).await;
    let mut watcher = Guest::enter(&address, "Ann", ann.invitation(true)).await;
    let place = Action::Place("h8".parse().unwrap());
    assert_eq!(bo.act(place).await, Err(ErrorCode::Refused));
    assert_eq!(
        [watcher.act(place).await, watcher.act(Action::Resign).await],
        [Err(ErrorCode::NotNow); 2]
    );
    assert_eq!(
        [
            ann.act(Action::TimeOut).await,
            ann.act(Action::AcceptDraw).await
        ],
        [Err(ErrorCode::Refused); 2]
    );
    assert_eq!(
        code_of(ask(&address, ann.invitation(false)).await),
        Some(ErrorCode::RoomFull)
    );
    for token in ["", &"0".repeat(32)] {
        let forged = Request::Resume {
            code: ann.room.code.clone(),
            token: token.into(),
        };
        assert_eq!(
            code_of(ask(&address, forged).await),
            Some(ErrorCode::NoSeat)
        );
    }
    assert_eq!(ann.act(place).await, Ok(()));
}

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
    // A club behind one address still gets into listed rooms, and back to its seats.
    Guest::enter(&address, "Di", listed.invitation(false)).await;
    Guest::enter(&address, "Bo", private.ticket.request()).await;
}

#[tokio::test]
async fn an_undo_needs_consent_and_takes_back_the_askers_move() {
    let (_server, address) = serve(|_| {});
    let mut guests = duel(&address, Rules::default()).await;
    assert_eq!(
        guests[0].request(Request::AskUndo).await,
        Err(ErrorCode::NotNow)
    );
    play(&mut guests, "h8").await;
    let [ann, bo] = &mut guests;
    ann.request(Request::AskUndo).await.unwrap();
    assert_eq!(
        ann.request(Request::AnswerUndo { accept: true }).await,
        Err(ErrorCode::NotNow)
    );
    bo.request(Request::AnswerUndo { accept: false })
        .await
        .unwrap();
    assert_eq!(ann.request(Request::AskUndo).await, Err(ErrorCode::NotNow));

    play(&mut guests, "h9 h10 h11").await;
    let [ann, bo] = &mut guests;
    ann.request(Request::AskUndo).await.unwrap();
    bo.request(Request::AnswerUndo { accept: true })
        .await
        .unwrap();
    ann.hear(Event::Undone { count: 2 }).await;
    assert_eq!((ann.game().moves().len(), ann.game()), (2, bo.game()));
}

#[tokio::test]
async fn a_rematch_exchanges_colours_and_keeps_the_score() {
    let (_server, address) = serve(|_| {});
    let mut guests = duel(
        &address,
        Rules::new(Rule::Renju).with_fouls(FoulMode::Claim),
    )
    .await;
    play(&mut guests, "f8 a1 g8 a3 h9 a5 h10 a7 h8 claim").await;
    let [ann, bo] = &mut guests;
    ann.request(Request::Ready).await.unwrap();
    bo.request(Request::Ready).await.unwrap();
    ann.hear(Event::Started {
        players: [bo.id, ann.id],
    })
    .await;

    ann.act(Action::OfferDraw).await.unwrap();
    bo.act(Action::AcceptDraw).await.unwrap();
    let duel = bo.room.table.duel().unwrap();
    assert_eq!(
        (duel.player(bo.id), duel.game.outcome()),
        (Some(Player::First), Some(Outcome::Draw(Draw::Agreement)))
    );
    assert_eq!(
        (
            bo.room
                .players()
                .map(|player| player.wins)
                .collect::<Vec<_>>(),
            duel.draws
        ),
        (vec![0, 1], 1)
    );
}

#[tokio::test]
async fn the_servers_clock_ends_a_game() {
    let (_server, address) = serve(|_| {});
    let [_ann, mut bo] = duel(
        &address,
        Rules::default().with_clock(Clock::Move {
            seconds: NonZeroU32::MIN,
        }),
    )
    .await;
    bo.until(|event| matches!(event, Event::Acted { .. }))
        .await
        .unwrap();
    assert_eq!(
        bo.game().outcome(),
        Some(Outcome::Win(Color::White, Victory::Time))
    );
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
    ann.hear(Event::Dropped).await;
    let mut bo = Guest::enter(&address, "Bo", ticket.request()).await;
    ann.hear(Event::Returned).await;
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
async fn leaving_or_staying_away_loses_and_frees_the_seat() {
    let (_server, address) = serve(|limits| limits.away_seconds = 1);
    for says_goodbye in [true, false] {
        let [mut ann, mut bo] = duel(&address, Rules::default()).await;
        if says_goodbye {
            bo.request(Request::Leave).await.unwrap();
        }
        drop(bo.connection);
        ann.hear(Event::Left).await;
        assert_eq!(
            ann.game().outcome(),
            Some(Outcome::Win(Color::Black, Victory::Abandonment))
        );
        assert_eq!(
            code_of(ask(&address, bo.ticket.request()).await),
            Some(ErrorCode::NoSeat)
        );
        Guest::enter(&address, "Cy", ann.invitation(false)).await;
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
fn a_client_says_why_it_has_no_server() {
    let updates = |address, until_connected: &dyn Fn()| {
        let (notify, notified) = mpsc::channel();
        let client =
            Client::start(address, "Ann".into(), None, move || _ = notify.send(())).unwrap();
        loop {
            notified.recv_timeout(PATIENCE).unwrap();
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
async fn leaving_counts_even_when_news_for_the_leaver_is_on_its_way() {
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
