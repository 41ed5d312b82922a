//! Games of Gomoku in a room.

use std::num::NonZeroU32;

use lian_gomoku::{
    Action, Clock, Color, Draw, FoulMode, Opening, Outcome, Player, Rule, Rules, Victory,
};
use lian_net::{ErrorCode, Event, Request};

use crate::{Guest, ask, code_of, duel, play, serve};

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
        let mut watcher = Guest::enter(&address, "Cy", guests[0].join_request(true)).await;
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
    let mut watcher = Guest::enter(&address, "Ann", ann.join_request(true)).await;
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
        code_of(ask(&address, ann.join_request(false)).await),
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
    ann.wait_for(Event::Undone { count: 2 }).await;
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
    ann.wait_for(Event::Started {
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
