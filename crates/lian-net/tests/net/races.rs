//! Lianliankan races.

use lian_net::{Address, ErrorCode, Event, Request, Setup};
use lian_tiles::{Grid, Level};

use crate::{Guest, ask, code_of, serve};

pub fn create(fields: &str) -> Request {
    let level =
        Box::new(Level::from_ron(format!("(name: \"Race\", {fields})").as_bytes()).unwrap());
    Request::Create {
        name: "Race".into(),
        private: false,
        game: Setup::Race { level },
    }
}

pub async fn race(address: &Address, fields: &str, count: usize) -> Vec<Guest> {
    let mut racers = vec![Guest::enter(address, "0", create(fields)).await];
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
        &self.room.table.race().unwrap().racer(self.id).unwrap().grid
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
        self.until(|event| matches!(event, Event::Finished { .. }))
            .await
            .unwrap();
        self.room
            .table
            .race()
            .unwrap()
            .racers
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
        tokio::time::sleep(std::time::Duration::from_millis(2)).await;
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
        .until(|event| matches!(event, Event::Reshuffled { .. }))
        .await
        .unwrap();
    let stuck_at = racers[0].room.table.race().unwrap().millis;
    racers[0].take(2).await;
    assert!(racers[0].room.table.race().unwrap().millis >= stuck_at + 3000);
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
async fn a_level_with_specials_is_refused_with_the_reason() {
    let (_server, address) = serve(|_| {});
    for fields in [r#"layout: ["aa+"]"#, r#"layout: ["aa"], specials: ["g"]"#] {
        let reply = ask(&address, create(fields)).await;
        assert!(
            format!("{reply:?}").contains("crates or special tiles"),
            "{reply:?}"
        );
        assert_eq!(code_of(reply), Some(ErrorCode::BadLevel));
    }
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
