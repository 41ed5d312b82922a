//! Races, which are battles with no attacks.

use std::time::{Duration, Instant};

use lian_net::{Address, ErrorCode, Event, Request, Setup};
use lian_tiles::{
    Grid, Level,
    battle::{self, Handicap, Rules},
};
use serde_json::json;

use crate::{Guest, ask, code_of, serve};

pub fn create(fields: &str) -> Request {
    create_with(fields, Rules::default())
}

pub fn create_with(fields: &str, rules: Rules) -> Request {
    let level =
        Box::new(Level::from_ron(format!("(name: \"Race\", {fields})").as_bytes()).unwrap());
    Request::Create {
        name: "Race".into(),
        private: false,
        game: Setup::Battle { level, rules },
    }
}

pub async fn race(address: &Address, fields: &str, count: usize) -> Vec<Guest> {
    start(address, create(fields), count).await
}

pub fn is_finished(event: &Event) -> bool {
    matches!(
        event,
        Event::Battle {
            event: battle::Event::Finished { .. },
            ..
        }
    )
}

/// Opens a room with the request `create`, and returns its players once they have the deal.
pub async fn start(address: &Address, create: Request, count: usize) -> Vec<Guest> {
    let mut racers = vec![Guest::enter(address, "0", create).await];
    for number in 1..count {
        racers
            .push(Guest::enter(address, &number.to_string(), racers[0].join_request(false)).await);
    }
    for racer in &mut racers {
        racer.request(Request::Ready).await.unwrap();
    }
    for racer in &mut racers {
        racer
            .until(|event| matches!(event, Event::Dealt { .. }))
            .await
            .unwrap();
    }
    racers
}

impl Guest {
    pub fn grid(&self) -> &Grid {
        &self.battle().rival(self.id.into()).unwrap().board.grid
    }

    pub async fn take(&mut self, pairs: usize) {
        for _ in 0..pairs {
            self.request(Request::Take {
                pair: self.grid().moves()[0],
            })
            .await
            .unwrap();
        }
    }

    async fn ranking(&mut self) -> String {
        self.until(is_finished).await.unwrap();
        self.battle()
            .rivals
            .iter()
            .map(|racer| racer.name.as_str())
            .collect()
    }
}

const ROW: &str = r#"layout: ["********"], kinds: 4, shift: Left"#;

#[tokio::test]
async fn six_racers_get_the_same_deal_and_are_ranked_by_pairs_and_then_time() {
    let (_server, address) = serve(|_| {});
    let mut racers = race(&address, ROW, 6).await;
    assert!(racers.iter().all(|racer| racer.grid() == racers[0].grid()));
    let told = serde_json::to_string(&racers[0].room).unwrap();
    assert!(!told.contains("seed") && !told.contains("solution"));

    racers[0].take(3).await;
    racers[0].request(Request::Leave).await.unwrap();
    assert_eq!(
        code_of(ask(&address, racers[1].join_request(false)).await),
        Some(ErrorCode::RoomFull)
    );
    for (racer, pairs) in [(3, 2), (2, 1), (1, 2), (5, 4)] {
        tokio::time::sleep(Duration::from_millis(2)).await;
        racers[racer].take(pairs).await;
    }
    assert_eq!(racers[4].ranking().await, "531240");
    assert_eq!(racers[4].room.member(racers[5].id).unwrap().wins, 1);
    let late = racers[4].grid().moves()[0];
    assert_eq!(
        racers[4].request(Request::Take { pair: late }).await,
        Err(ErrorCode::Refused)
    );
}

#[tokio::test]
async fn an_illegal_match_is_refused_and_a_board_with_no_move_is_reshuffled_after_a_wait() {
    let (_server, address) = serve(|_| {});
    let mut racers = race(&address, r#"layout: ["aaab", "..ba"]"#, 2).await;
    let take = |a: (i32, i32), b: (i32, i32)| Request::Take {
        pair: (a.into(), b.into()),
    };
    for wrong in [
        take((0, 0), (0, 3)),
        take((0, 3), (1, 2)),
        take((0, 0), (i32::MAX, -1)),
    ] {
        assert_eq!(racers[0].request(wrong).await, Err(ErrorCode::Refused));
    }
    racers[0].request(take((0, 0), (0, 1))).await.unwrap();
    racers[0]
        .until(|event| {
            matches!(
                event,
                Event::Battle {
                    event: battle::Event::Reshuffled { .. },
                    ..
                }
            )
        })
        .await
        .unwrap();
    let battle = racers[0].battle();
    assert!(battle.millis >= battle.rivals[0].millis + 3000);
    racers[0].take(2).await;
    assert_eq!(racers[1].ranking().await, "01");
}

#[tokio::test]
async fn a_race_ends_when_time_is_up_or_one_racer_is_left() {
    let (_server, address) = serve(|_| {});
    let mut racers = race(&address, &format!("{ROW}, seconds: 1"), 2).await;
    assert_eq!(racers[1].ranking().await, "01");

    let mut racers = race(&address, ROW, 2).await;
    racers[0].take(1).await;
    racers[0].request(Request::Leave).await.unwrap();
    assert_eq!(racers[1].ranking().await, "10");
}

#[tokio::test]
async fn a_level_that_is_too_large_or_cannot_be_cleared_is_refused() {
    let (_server, address) = serve(|_| {});
    for fields in [
        format!("layout: {:?}, kinds: 9", vec!["*".repeat(32); 16]),
        r#"layout: ["ab", "ba"]"#.into(),
    ] {
        assert_eq!(
            code_of(ask(&address, create(&fields)).await),
            Some(ErrorCode::BadLevel)
        );
    }
}

#[tokio::test]
async fn a_level_with_specials_is_raced_by_their_rules() {
    let (_server, address) = serve(|_| {});
    let mut racers = race(&address, r#"layout: ["aabb+cc"], specials: ["..i"]"#, 2).await;
    let pair = ((0, 2).into(), (0, 3).into());
    assert_eq!(
        racers[0].request(Request::Take { pair }).await,
        Err(ErrorCode::Refused)
    );
    racers[0].take(3).await;
    assert_eq!(racers[1].ranking().await, "01");
}

#[tokio::test]
async fn a_pace_that_no_person_can_keep_up_is_refused() {
    let (_server, address) = serve(|_| {});
    let fields = format!("layout: {:?}", vec!["a".repeat(12); 10]);
    let mut racers = race(&address, &fields, 2).await;
    let script = &mut racers[0];
    let (started, mut refusals) = (Instant::now(), 0);
    for _ in 0..40 {
        let pair = script.grid().moves()[0];
        refusals += usize::from(script.request(Request::Take { pair }).await.is_err());
    }
    let (taken, allowed) = (
        60 - script.grid().pairs(),
        10.0 + 4.0 * started.elapsed().as_secs_f64(),
    );
    assert!(
        (10.0..=allowed).contains(&(taken as f64)) && taken + refusals == 40,
        "{taken}"
    );
    tokio::time::sleep(Duration::from_millis(250)).await;
    script.take(1).await;
}

/// Such a program skips the events that it does not know, and reads only those that it does.
#[tokio::test]
async fn a_program_of_the_first_release_can_follow_a_race_with_a_bird_and_a_handicap() {
    let (_server, address) = serve(|_| {});
    let mut ann = Guest::enter(&address, "Ann", create(r#"layout: ["aabbccddee"]"#)).await;
    let seat = Request::Seat {
        member: None,
        team: None,
        handicap: Some(Handicap::Large),
    };
    for request in [crate::battles::add_bird(1), seat, Request::Ready] {
        ann.connection.send(&request).await.unwrap();
    }
    let head_start = ann
        .until(|event| matches!(event, Event::Battle { .. }))
        .await
        .unwrap();
    let head_start = serde_json::to_value(head_start).unwrap();
    assert_eq!(head_start["event"], "reshuffled");
    assert_eq!(
        head_start["grid"],
        serde_json::to_value(ann.grid()).unwrap()
    );
    ann.take(2).await;
    ann.until(is_finished).await.unwrap();

    let room = serde_json::to_value(&ann.room).unwrap();
    let log = room["log"].as_array().unwrap().iter();
    let events = Vec::from_iter(log.map(|entry| entry["event"].as_str().unwrap()));
    assert_eq!(events, ["joined", "joined", "ready", "dealt", "finished"]);
    let (table, winner) = (&room["table"], &room["table"]["racers"][0]);
    assert_eq!(
        (&table["kind"], &table["running"], &table["pairs"]),
        (&json!("race"), &json!(false), &json!(5))
    );
    assert_eq!(
        (
            &winner["member"],
            &winner["name"],
            &winner["grid"],
            &winner["gave_up"]
        ),
        (
            &json!(1),
            &json!("Ann"),
            &json!([[0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]),
            &json!(false)
        )
    );
}

#[tokio::test]
async fn a_large_level_of_equal_tiles_is_raced() {
    let (_server, address) = serve(|_| {});
    let racers = race(
        &address,
        &format!("layout: {:?}, shift: Down", vec!["a".repeat(30); 16]),
        2,
    )
    .await;
    assert_eq!(racers[0].grid().pairs(), 240);
}
