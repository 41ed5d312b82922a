//! Rounds and their rooms, results by hand, no-shows and ratings.

use lian_net::{
    Dismissal, ErrorCode, Event, Reply, Request, RoomState, Server,
    tournaments::{Outcome, Rating, Verdict},
};
use serde_json::json;

use super::{Person, QUICK_WIN, club, config, start};
use crate::{next, play};

#[tokio::test]
async fn a_round_seats_its_players_and_their_game_is_its_result() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let (mut ann, bo) = (
        Person::member(&address, "Ann").await,
        Person::member(&address, "Bo").await,
    );
    let tournament = teacher.organise("round_robin", 0, &[]).await;
    assert_eq!(
        teacher
            .error(json!({"type": "start_round", "tournament": tournament}))
            .await,
        Some(ErrorCode::TooFewPlayers)
    );
    ann.tournament(json!({"type": "enter_tournament", "tournament": tournament}))
        .await;
    teacher
        .tournament(
            json!({"type": "enter_tournament", "tournament": tournament, "member": bo.id()}),
        )
        .await;
    drop(bo);
    teacher.start_round(&tournament).await;

    let mut ann = ann.sit_down().await;
    ann.request(Request::Leave).await.unwrap();
    let ann = Person(ann.connection)
        .enter(json!({"type": "join", "code": ann.room.code}))
        .await;
    let mut guests = [ann, Person::member(&address, "Bo").await.sit_down().await];
    start(&mut guests).await;
    assert_eq!(guests[0].game().rules().rule, lian_gomoku::Rule::Renju);
    play(&mut guests, "o15 o14").await;
    let live = teacher.state(&tournament).await.live.remove(0);
    assert_eq!(
        (live.state, live.stones.unwrap().stones().count()),
        (RoomState::Playing, 2)
    );
    play(&mut guests, QUICK_WIN).await;
    let report = teacher.state(&tournament).await.report;
    assert!(
        report.finished && report.standings[0].name == "Ann" && report.standings[0].points == 1.0
    );
    assert_eq!(
        guests[0].request(Request::Ready).await,
        Err(ErrorCode::NotNow)
    );
}

#[tokio::test]
async fn a_player_who_keeps_a_ready_opponent_waiting_forfeits_and_no_rating_changes() {
    let (_server, address, mut teacher) =
        club(|limits| (limits.no_show_seconds, limits.away_seconds) = (1, 0)).await;
    let (absent, bo) = (
        Person::member(&address, "Ann").await.id(),
        Person::member(&address, "Bo").await,
    );
    let tournament = teacher.organise("swiss", 1, &[absent, bo.id()]).await;
    teacher.start_round(&tournament).await;
    let mut bo = bo.sit_down().await;
    bo.sync().await;
    assert_eq!(bo.room.members[0].grace, None);
    bo.request(Request::Ready).await.unwrap();
    bo.wait_for(Event::Awaited).await;
    assert_eq!(bo.room.members[0].grace, Some(1000));
    bo.wait_for(Event::Left).await;
    assert_eq!(
        teacher.state(&tournament).await.report.rounds[0][0].outcome(),
        Some(Outcome::forfeit(Verdict::Second))
    );
    assert_eq!(teacher.page(absent).await.member.gomoku, None);
}

#[tokio::test]
async fn a_result_by_hand_closes_the_boards_room_and_a_wrong_one_is_refused() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let (ann, bo) = (
        Person::member(&address, "Ann").await,
        Person::member(&address, "Bo").await,
    );
    let tournament = teacher.organise("swiss", 3, &[ann.id(), bo.id()]).await;
    let result = |board: usize, id: &str| json!({"type": "enter_result", "tournament": id, "board": board, "result": "draw"});
    assert_eq!(
        teacher.error(result(1, &tournament)).await,
        Some(ErrorCode::NotFound)
    );
    teacher.start_round(&tournament).await;
    let mut ann = ann.sit_down().await;
    let start = json!({"type": "start_round", "tournament": tournament});
    assert_eq!(
        teacher.error(start.clone()).await,
        Some(ErrorCode::RoundUnfinished)
    );
    for wrong in [
        result(0, &tournament),
        result(2, &tournament),
        result(1, "nothing"),
    ] {
        assert_eq!(teacher.error(wrong).await, Some(ErrorCode::NotFound));
    }
    assert_eq!(
        teacher
            .tournament(result(1, &tournament))
            .await
            .report
            .standings[1]
            .points,
        0.5
    );
    assert_eq!(
        next(&mut ann.connection).await,
        Reply::Dismissed {
            why: Dismissal::ResultEntered
        }
    );
    assert_eq!(teacher.error(start).await, Some(ErrorCode::NoPairing));
    assert!(
        teacher
            .tournament(json!({"type": "end_tournament", "tournament": tournament}))
            .await
            .report
            .finished
    );
}

#[tokio::test]
async fn a_second_window_is_not_called_and_a_game_that_is_stopped_by_hand_keeps_its_moves() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let (ann, bo) = (
        Person::member(&address, "Ann").await,
        Person::member(&address, "Bo").await,
    );
    let (id, tournament) = (
        ann.id(),
        teacher.organise("swiss", 1, &[ann.id(), bo.id()]).await,
    );
    teacher.start_round(&tournament).await;
    let mut guests = [ann.sit_down().await, bo.sit_down().await];
    start(&mut guests).await;
    play(&mut guests, "h8 h9").await;
    let mut second = Person::member(&address, "Ann").await;
    second.0.send(&Request::List).await.unwrap();
    assert!(matches!(next(&mut second.0).await, Reply::Rooms { .. }));

    teacher.tournament(json!({"type": "enter_result", "tournament": tournament, "board": 1, "result": "first"})).await;
    assert!(matches!(
        next(&mut guests[0].connection).await,
        Reply::Dismissed { .. }
    ));
    let game = teacher.page(id).await.games.remove(0);
    assert!(game.sgf.is_some() && game.outcome == Outcome::played(Verdict::First));
}

#[tokio::test]
async fn correcting_a_result_corrects_every_rating_that_followed_from_it() {
    let (_server, _, mut teacher) = club(|_| {}).await;
    let mut ids = Vec::new();
    for name in ["A", "B", "C", "D"] {
        ids.push(teacher.add(name).await.id);
    }
    let tournament = teacher.organise("round_robin", 0, &ids).await;
    for _ in 0..3 {
        assert!(teacher.start_round(&tournament).await.live.is_empty());
        for board in [1, 2] {
            teacher.tournament(json!({"type": "enter_result", "tournament": tournament, "board": board, "result": "first"})).await;
        }
    }
    for (verdict, forfeit) in [
        (Verdict::Second, false),
        (Verdict::First, true),
        (Verdict::Draw, false),
    ] {
        let correct = json!({"type": "enter_result", "tournament": tournament, "round": 1, "board": 1, "result": verdict, "forfeit": forfeit});
        teacher.tournament(correct).await;
        let mut expected = [Rating::default(); 4];
        let later = [[1, 2], [3, 2], [0, 1], [1, 3], [2, 0]].map(|pair| (pair, Verdict::First));
        for ([one, other], verdict) in (!forfeit)
            .then_some(([0, 3], verdict))
            .into_iter()
            .chain(later)
        {
            [expected[one], expected[other]] =
                Rating::after_game([expected[one], expected[other]], verdict);
        }
        for (&id, expected) in ids.iter().zip(expected) {
            let page = teacher.page(id).await;
            let rating = page.member.gomoku.unwrap();
            assert!(
                (rating.rating - expected.rating).abs()
                    + (rating.deviation - expected.deviation).abs()
                    < 1e-9,
                "{page:?}"
            );
            assert_eq!(page.games.len(), 3);
        }
    }
}

#[tokio::test]
async fn a_game_of_a_tournament_waits_for_the_next_evening_when_the_host_stops() {
    let (folder, mut config) = (tempfile::tempdir().unwrap(), config());
    config.data_dir = Some(folder.path().into());
    let server = Server::start(config.clone()).unwrap();
    let address = server.address().into();
    let mut teacher = Person::member(&address, "Teacher").await;
    let (ann, bo) = (
        Person::member(&address, "Ann").await,
        Person::member(&address, "Bo").await,
    );
    let tournament = teacher.organise("swiss", 1, &[ann.id(), bo.id()]).await;
    teacher.start_round(&tournament).await;
    let mut guests = [ann.sit_down().await, bo.sit_down().await];
    start(&mut guests).await;
    play(&mut guests, "h8 h9").await;
    server.close();

    let server = Server::start(config).unwrap();
    let mut ann = Person::member(&server.address().into(), "Ann")
        .await
        .sit_down()
        .await;
    assert_eq!(ann.game().moves().len(), 2);
    ann.wait_for(Event::Awaited).await;
    assert_eq!(ann.room.members[1].grace, Some(300_000));
}
