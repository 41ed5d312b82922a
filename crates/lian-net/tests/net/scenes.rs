//! A client that knows no rule plays from its scenes alone.

use lian_gomoku::{Action, FoulMode, Opening, Rule, Rules};
use lian_net::{
    Event, Reply, Request, RoomState, Setup,
    scene::{DuelScene, Permission, Scene, TableScene},
};
use lian_tiles::{Draft, Level, battle};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::{Guest, duel, next, play, serve};

impl Guest {
    async fn next_scene(&mut self) -> Scene {
        loop {
            match next(&mut self.connection).await {
                Reply::Scene { scene } => return *scene,
                Reply::Event { entry, .. } => self.room.apply(&entry).unwrap(),
                other => panic!("{other:?}"),
            }
        }
    }

    async fn scene_after(&mut self, request: Request) -> Scene {
        self.connection.send(&request).await.unwrap();
        self.next_scene().await
    }

    async fn first_scene(&mut self) -> Scene {
        self.scene_after(Request::Scenes { sleeps: false }).await
    }
}

fn duel_of(scene: &Scene) -> &DuelScene {
    let TableScene::Gomoku(duel) = &scene.table else {
        panic!("{scene:?}")
    };
    duel
}

#[tokio::test]
async fn random_allowed_actions_finish_a_game_under_every_opening() {
    let (_server, address) = serve(|limits| limits.rate = 10_000);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for &opening in Opening::ALL.iter() {
        let mut guests = duel(&address, Rules::new(Rule::Renju).with_opening(opening)).await;
        let mut scenes = [guests[0].first_scene().await, guests[1].first_scene().await];
        while scenes[0].state == RoomState::Playing {
            let actor =
                usize::from(duel_of(&scenes[0]).turn.as_ref().unwrap().member != guests[0].id);
            assert_eq!(
                duel_of(&scenes[1 - actor]).allowed,
                [Action::OfferDraw, Action::Resign]
            );
            let mut allowed = duel_of(&scenes[actor]).allowed.clone();
            allowed.retain(|action| !matches!(action, Action::OfferDraw | Action::Resign));
            let action = *allowed.choose(&mut rng).unwrap();
            scenes[actor] = guests[actor].scene_after(Request::Act { action }).await;
            scenes[1 - actor] = guests[1 - actor].next_scene().await;
            assert_eq!(duel_of(&scenes[0]).position, guests[0].game().position());
        }
        assert!(duel_of(&scenes[0]).moves > 8, "{opening:?}");
        assert_eq!(scenes[0].may, [Permission::Ready]);
    }
}

#[tokio::test]
async fn where_fouls_are_claimed_a_scene_does_not_give_them_away() {
    let (_server, address) = serve(|_| {});
    let rules = Rules::new(Rule::Renju).with_fouls(FoulMode::Claim);
    for last in ["h8", "o1"] {
        let mut guests = duel(&address, rules).await;
        play(&mut guests, "f8 a1 g8 a3 h6 a5 h7 a7").await;
        let black = guests[0].first_scene().await;
        assert!(duel_of(&black).forbidden.is_empty());
        guests[0]
            .scene_after(Request::Act {
                action: Action::Place(last.parse().unwrap()),
            })
            .await;
        assert!(
            duel_of(&guests[1].first_scene().await)
                .allowed
                .contains(&Action::Claim)
        );
    }
}

#[tokio::test]
async fn a_races_scene_has_each_board_and_the_line_of_each_match() {
    let (_server, address) = serve(|_| {});
    let level = Box::new(Level::try_from(Draft::rectangle("Row".into(), 8, 1, 2)).unwrap());
    let game = Setup::Battle {
        level,
        rules: battle::Rules::default(),
    };
    let mut ann = Guest::enter(
        &address,
        "Ann",
        Request::Create {
            name: "Race".into(),
            private: false,
            game,
        },
    )
    .await;
    let mut bo = Guest::enter(&address, "Bo", ann.join_request(false)).await;
    bo.request(Request::Ready).await.unwrap();
    assert_eq!(
        ann.first_scene().await.may,
        [Permission::Ready, Permission::Seat, Permission::AddBird]
    );
    let TableScene::Battle(dealt) = ann.scene_after(Request::Ready).await.table else {
        panic!("no race")
    };
    let grid = &dealt.racers[0].grid;
    let pair = *grid
        .moves()
        .iter()
        .max_by_key(|(a, b)| a.col.abs_diff(b.col))
        .unwrap();
    let TableScene::Battle(after) = ann.scene_after(Request::Take { pair }).await.table else {
        panic!("no race")
    };
    assert_eq!([after.racers[0].pairs, after.racers[1].pairs], [3, 4]);
    assert_eq!(
        (after.lines[0].member, &*after.lines[0].points),
        (ann.id, grid.check(pair).unwrap().points())
    );
    assert_eq!(after.lines[0].points.len(), 4);
}

#[tokio::test]
async fn a_sleeping_phone_keeps_its_seat_for_long_unless_the_next_game_waits_for_it() {
    let (_server, address) = serve(|_| {});
    let [mut ann, mut bo] = duel(&address, Rules::default()).await;
    bo.scene_after(Request::Scenes { sleeps: true }).await;
    drop(bo);
    ann.wait_for(Event::Dropped).await;
    ann.act(Action::Resign).await.unwrap();
    assert!(ann.room.members[1].grace > Some(500_000));
    ann.request(Request::Ready).await.unwrap();
    ann.wait_for(Event::Awaited).await;
    assert_eq!(ann.room.members[1].grace, Some(60_000));
}
