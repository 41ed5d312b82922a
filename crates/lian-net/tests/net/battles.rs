//! Battles with attacks, teams, handicaps and birds.

use std::time::Duration;

use lian_net::{Address, ErrorCode, Event, OwnBoard, Reply, Request};
use lian_tiles::{
    Special,
    battle::{self, Battle, Bird, COUNTDOWN, Handicap, Rules, Team},
};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::{
    Guest,
    delay::delayed,
    program::Program,
    races::{create_with, is_finished, start},
    serve,
};

const ROOMY: &str = r#"layout: ["**********", "**********", "**********", "**********"], kinds: 3"#;

pub fn add_bird(number: u8) -> Request {
    Request::AddBird {
        bird: Bird::try_from(number).unwrap(),
        name: format!("Bird {number}"),
    }
}

impl Guest {
    pub fn battle(&self) -> &Battle {
        self.room.table.battle().unwrap()
    }

    /// Sends a request about someone else, and catches up with what it did.
    async fn arrange(&mut self, request: Request) {
        self.connection.send(&request).await.unwrap();
        self.sync().await;
    }

    /// Plays as the window does, with a match every `pause` milliseconds, until the battle is over.
    /// Fails on any refusal, and if the server ever corrects the board. Returns how many attacks
    /// became due while a match was on its way to the server.
    async fn play_on(&mut self, pause: u64) -> usize {
        let mut own = OwnBoard::of(self.battle(), self.id.into()).unwrap();
        let mut next = Instant::now() + Duration::from_millis(self.battle().countdown);
        let mut close_calls = 0;
        while self.battle().running {
            let request = tokio::select! {
                () = sleep_until(next) => {
                    next += Duration::from_millis(pause);
                    let pair = own.board().grid.moves().first().copied();
                    pair.and_then(|pair| own.take(self.battle(), pair))
                }
                reply = self.connection.receive() => {
                    let Ok(Reply::Event { entry, .. }) = reply else { panic!("{reply:?}") };
                    self.room.apply(&entry).unwrap();
                    let (before, step) = (own.board().grid.clone(), entry.step().unwrap());
                    own.follow(self.battle(), &step);
                    let is_own_to_make = !matches!(step.event, battle::Event::Reshuffled { .. });
                    assert!(own.board().grid == before || !is_own_to_make || !self.battle().running);
                    let landing = own.land(self.battle());
                    close_calls += usize::from(landing.is_some() && before != *self.grid());
                    landing.map(|(_, request)| request)
                }
            };
            if let Some(request) = request {
                self.connection.send(&request).await.unwrap();
            }
        }
        close_calls
    }
}

async fn attack_once(address: &Address) -> Vec<Guest> {
    let mut rivals = start(address, create_with(ROOMY, Rules::ATTACKS), 2).await;
    sleep(Duration::from_millis(COUNTDOWN)).await;
    rivals[0].take(4).await;
    let is_attack = |event: &Event| {
        matches!(
            event,
            Event::Battle {
                event: battle::Event::Attacked { .. },
                ..
            }
        )
    };
    rivals[1].until(is_attack).await.unwrap();
    rivals
}

async fn until_landed(guest: &mut Guest) -> usize {
    let is_landed = |event: &Event| {
        matches!(
            event,
            Event::Battle {
                event: battle::Event::Landed(_),
                ..
            }
        )
    };
    guest.until(is_landed).await.unwrap();
    let specials = guest.grid().specials();
    specials.filter(|&(_, it)| it == Special::Ice).count()
}

#[tokio::test]
async fn over_a_slow_link_no_match_is_refused_and_every_copy_of_the_battle_agrees() {
    let (server, direct) = serve(|_| {});
    let address = delayed(server.address()).await;
    let level = format!(
        r#"layout: {:?}, specials: ["i..g..h", "", "..k..l"], kinds: 8, shift: Left"#,
        vec!["*".repeat(12); 10]
    );
    let mut ann = Guest::enter(&address, "Ann", create_with(&level, Rules::ATTACKS)).await;
    ann.arrange(add_bird(8)).await;
    let mut others = Vec::new();
    for name in ["Bo", "Cy"] {
        others.push(Guest::enter(&address, name, ann.join_request(false)).await);
    }
    let mut spectator = Guest::enter(&direct, "Di", ann.join_request(true)).await;
    let [mut bo, mut cy] = <[Guest; 2]>::try_from(others).ok().unwrap();
    let is_dealt = |event: &Event| matches!(event, Event::Dealt { .. });
    let play = async |guest: &mut Guest, pause| {
        guest.connection.send(&Request::Ready).await.unwrap();
        guest.until(is_dealt).await.unwrap();
        guest.play_on(pause).await
    };
    let all = async {
        tokio::join!(
            play(&mut ann, 290),
            play(&mut bo, 310),
            play(&mut cy, 330),
            spectator.until(is_finished)
        )
    };
    let close_calls = timeout(Duration::from_secs(180), all).await.unwrap();

    assert!(close_calls.0 + close_calls.1 + close_calls.2 > 0);
    let fresh = Guest::enter(&direct, "Ed", ann.join_request(true)).await;
    for guest in [&ann, &bo, &cy, &spectator] {
        assert_eq!(guest.battle(), fresh.battle());
    }
    assert_eq!(fresh.battle().winner().unwrap().pairs(), 0);
}

#[tokio::test]
async fn a_refusal_does_not_undo_a_landing_that_is_on_its_way() {
    let (_server, address) = serve(|_| {});
    let target = &mut attack_once(&address).await[1];
    let mut own = OwnBoard::of(target.battle(), target.id.into()).unwrap();
    while own.land(target.battle()).is_none() {
        target.until(|_| true).await.unwrap();
    }
    own.reset(target.battle());
    assert_eq!(own.board().grid.specials().count(), 4);
    assert!(own.land(target.battle()).is_none());
}

#[tokio::test]
async fn a_new_seat_must_be_agreed_to_again_only_in_a_battle_with_attacks() {
    let (_server, address) = serve(|_| {});
    let rules = Rules {
        attacks: false,
        teams: true,
    };
    let mut ann = Guest::enter(&address, "Ann", create_with(ROOMY, rules)).await;
    ann.arrange(Request::Ready).await;
    let mut bo = Guest::enter(&address, "Bo", ann.join_request(false)).await;
    bo.arrange(Request::Ready).await;
    assert!(bo.battle().running);

    let mut cy = Guest::enter(&address, "Cy", create_with(ROOMY, Rules::ATTACKS)).await;
    cy.arrange(Request::Ready).await;
    cy.arrange(add_bird(1)).await;
    assert!(!cy.room.members[0].ready && !cy.battle().running);
}

#[tokio::test]
async fn an_attack_lands_on_a_player_who_does_not_answer_or_is_away() {
    let (_server, address) = serve(|_| {});
    let mut rivals = attack_once(&address).await;
    let ticket = rivals.pop().unwrap().ticket;
    let is_landed = |event: &Event| {
        matches!(
            event,
            Event::Battle {
                event: battle::Event::Landed(_),
                ..
            }
        )
    };
    rivals[0].until(is_landed).await.unwrap();
    let back = Guest::enter(&address, "1", ticket.request()).await;
    assert_eq!(back.grid().specials().count(), 4);
    assert_eq!(back.battle().rivals, rivals[0].battle().rivals);
}

#[tokio::test]
async fn a_killed_server_resumes_the_battle_with_its_attack_and_its_bird() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::start(folder.path());
    let rivals = attack_once(&server.1).await;
    let mut alone = Guest::enter(&server.1, "Cy", create_with(ROOMY, Rules::default())).await;
    alone.arrange(add_bird(8)).await;
    alone.arrange(Request::Ready).await;
    drop(server);

    let server = Program::start(folder.path());
    let mut first = Guest::enter(&server.1, "0", rivals[0].ticket.request()).await;
    let pair = first.grid().moves()[0];
    assert_eq!(
        first.request(Request::Take { pair }).await,
        Err(ErrorCode::NotNow)
    );
    let mut second = Guest::enter(&server.1, "1", rivals[1].ticket.request()).await;
    assert_eq!(second.battle().rivals, rivals[1].battle().rivals);
    assert_eq!(until_landed(&mut second).await, 4);

    let mut alone = Guest::enter(&server.1, "Cy", alone.ticket.request()).await;
    let is_take = |event: &Event| {
        matches!(
            event,
            Event::Battle {
                event: battle::Event::Took { .. },
                ..
            }
        )
    };
    alone.until(is_take).await.unwrap();
}

#[tokio::test]
async fn a_bad_or_early_request_gets_an_error_and_changes_nothing() {
    let (_server, address) = serve(|_| {});
    let mut rivals = start(&address, create_with(ROOMY, Rules::ATTACKS), 2).await;
    let mut spectator = Guest::enter(&address, "Cy", rivals[0].join_request(true)).await;
    let (own, other, pair) = (rivals[0].id, rivals[1].id, rivals[0].grid().moves()[0]);
    let before = rivals[0].battle().rivals.clone();
    let seat = |member| Request::Seat {
        member,
        team: None,
        handicap: Some(Handicap::Large),
    };
    for (request, error) in [
        (Request::Take { pair }, ErrorCode::Refused),
        (Request::Land { due: 0 }, ErrorCode::NotNow),
        (Request::Aim { target: Some(own) }, ErrorCode::Refused),
        (Request::RemoveBird { member: other }, ErrorCode::NotNow),
        (add_bird(1), ErrorCode::NotNow),
        (seat(None), ErrorCode::NotNow),
    ] {
        assert_eq!(
            rivals[0].request(request.clone()).await,
            Err(error),
            "{request:?}"
        );
        assert!(spectator.request(request).await.is_err());
    }
    rivals[0].sync().await;
    assert_eq!(rivals[0].battle().rivals, before);

    rivals[1].request(Request::Leave).await.unwrap();
    let newcomer = Guest::enter(&address, "Di", rivals[0].join_request(false)).await;
    for request in [
        seat(Some(newcomer.id)),
        Request::RemoveBird {
            member: newcomer.id,
        },
    ] {
        rivals[0].sync().await;
        assert_eq!(rivals[0].request(request).await, Err(ErrorCode::NotNow));
    }
    assert_eq!(spectator.request(add_bird(1)).await, Err(ErrorCode::NotNow));
}

#[tokio::test]
async fn teams_fill_evenly_need_a_player_each_and_win_together() {
    let (_server, address) = serve(|_| {});
    let rules = Rules {
        attacks: false,
        teams: true,
    };
    let mut ann = Guest::enter(
        &address,
        "Ann",
        create_with(r#"layout: ["aabbccddee"]"#, rules),
    )
    .await;
    for bird in [1, 1] {
        ann.arrange(add_bird(bird)).await;
    }
    let teams = Vec::from_iter(ann.room.players().map(|it| it.seat.team.unwrap()));
    assert_eq!(teams, [Team::Red, Team::Green, Team::Red]);
    let second = Some(ann.room.members[1].id);
    let seat = |member, team, handicap| Request::Seat {
        member,
        team,
        handicap,
    };
    ann.arrange(seat(second, Some(Team::Red), None)).await;
    ann.arrange(Request::Ready).await;
    assert!(!ann.battle().running);

    ann.arrange(seat(None, None, Some(Handicap::Large))).await;
    ann.arrange(seat(second, Some(Team::Green), None)).await;
    assert_eq!(ann.grid().pairs(), 2);
    ann.take(2).await;
    ann.until(is_finished).await.unwrap();
    assert_eq!(
        Vec::from_iter(ann.room.players().map(|it| it.wins)),
        [1, 0, 1]
    );
}

#[tokio::test]
async fn birds_take_only_free_seats_and_leave_with_the_last_person() {
    let (_server, address) = serve(|_| {});
    let mut ann = Guest::enter(&address, "Ann", create_with(ROOMY, Rules::ATTACKS)).await;
    for bird in 1..=5 {
        ann.arrange(add_bird(bird)).await;
    }
    assert_eq!(ann.request(add_bird(6)).await, Err(ErrorCode::RoomFull));
    let member = ann.room.members[5].id;
    ann.arrange(Request::RemoveBird { member }).await;
    ann.arrange(Request::Ready).await;
    assert_eq!(ann.battle().rivals.len(), 5);
    let mut spectator = Guest::enter(&address, "Cy", ann.join_request(true)).await;
    ann.request(Request::Leave).await.unwrap();
    spectator.sync().await;
    assert!(spectator.battle().winner().unwrap().seat.bird.is_some());
    spectator.request(Request::Leave).await.unwrap();
    let reply = crate::ask(&address, ann.join_request(true)).await;
    assert_eq!(crate::code_of(reply), Some(ErrorCode::NoRoom));
}
