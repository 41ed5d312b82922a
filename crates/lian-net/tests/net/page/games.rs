//! A guest plays Renju and a battle.

use lian_gomoku::{Action, Color, Opening, Rule, Rules};
use lian_net::{Event, Request, Setup};
use lian_tiles::{Draft, Level, Shift, battle};

use super::Phone;
use crate::{Guest, create, serve};

impl Guest {
    async fn place(&mut self, point: &str) {
        self.act(self.game().action_at(point.parse().unwrap()))
            .await
            .unwrap();
    }

    /// Waits for the opponent's next action.
    async fn next_action(&mut self) -> Action {
        match self
            .until(|event| matches!(event, Event::Acted { .. }))
            .await
        {
            Ok(Event::Acted { action, .. }) => action,
            other => panic!("{other:?}"),
        }
    }

    async fn sees_guest_play(&mut self, phone: &mut Phone, verb: &str, point: &str) {
        phone.confirm(verb, point);
        let expected = self.game().action_at(point.parse().unwrap());
        assert_eq!(self.next_action().await, expected);
    }

    async fn wait_for_start(&mut self) {
        self.until(|event| matches!(event, Event::Started { .. }))
            .await
            .unwrap();
    }
}

/// The server must not drop a native client whose test is busy with the browser.
pub(super) fn patient(limits: &mut lian_net::Limits) {
    limits.silence_seconds = 600;
}

#[tokio::test]
async fn a_guest_swaps_offers_fifth_moves_is_kept_from_a_foul_reloads_and_wins_at_renju() {
    let (_server, address) = serve(patient);
    let rules = Rules::new(Rule::Renju).with_opening(Opening::Rif);
    let mut ann = Guest::enter(&address, "Ann", create(rules)).await;
    let mut phone = Phone::join(&address, Some(&ann.room.code), "Bo");
    ann.wait_for_start().await;
    for point in ["h8", "h9", "h10"] {
        ann.place(point).await;
    }
    phone.run("press", "Take Black");
    assert_eq!(ann.next_action().await, Action::Swap);
    ann.place("h7").await;

    ann.sees_guest_play(&mut phone, "Offer", "g8").await;
    phone.run("see", "1 of 2 are offered");
    phone.run("tap", "^I8,");
    phone.run("see", "same shape as a point");
    ann.sees_guest_play(&mut phone, "Offer", "g10").await;
    ann.place("g8").await;
    ann.place("a1").await;
    phone.run("hear", "Ann played A1.");

    phone.run("reload", "");
    phone.run("cell", "^G8, Black$");
    phone.run("cell", "^A1, White, latest move$");
    ann.sees_guest_play(&mut phone, "Play", "i7").await;
    ann.place("a3").await;
    ann.sees_guest_play(&mut phone, "Play", "i6").await;
    ann.place("a5").await;
    phone.run("tap", "^I8, empty, forbidden$");
    phone.run("see", "I8 is forbidden. It makes a double-three");

    for (own, other) in [("f8", "a7"), ("e8", "a9")] {
        ann.sees_guest_play(&mut phone, "Play", own).await;
        ann.place(other).await;
    }
    // With keys alone: the cursor is on the last cell that was tapped.
    phone.run("cell", "^A9, White");
    phone.run("focus", "^E8,");
    phone.run("key", "ArrowLeft");
    phone.run("keys_in_one_frame", "Enter Enter");
    ann.next_action().await;
    assert_eq!(ann.game().outcome().unwrap().winner(), Some(Color::Black));
    phone.run("see", "You win!");

    phone.run("press", "Rematch");
    ann.request(Request::Ready).await.unwrap();
    ann.wait_for_start().await;
    phone.run("see", "Place move 1, a black stone, on the centre.");
    let bytes = phone.run("downloaded", "").as_u64().unwrap();
    assert!((50_000..300_000).contains(&bytes), "{bytes}");
}

#[tokio::test]
async fn a_guest_loses_the_connection_comes_back_and_agrees_to_an_undo_and_a_draw() {
    let (_server, address) =
        serve(|limits| (limits.silence_seconds, limits.away_seconds) = (600, 0));
    let mut ann = Guest::enter(&address, "Ann", create(Rules::default())).await;
    let mut phone = Phone::join(&address, Some(&ann.room.code), "Bo");
    ann.wait_for_start().await;
    ann.place("h8").await;
    phone.run("cell", "^H8, Black");

    phone.run("offline", "yes");
    phone.run("see", "No connection to the host");
    phone.run("offline", "no");
    phone.run("gone", ".banner");
    // A phone's seat outlasts `away_seconds`.
    phone.run("open", "about:blank");
    ann.wait_for(Event::Dropped).await;
    phone.run("open", &address.guest_link(None));
    ann.sees_guest_play(&mut phone, "Play", "i9").await;

    phone.run("press", "Undo");
    ann.wait_for(Event::AskedUndo).await;
    ann.request(Request::AnswerUndo { accept: true })
        .await
        .unwrap();
    phone.run("cell", "^I9, empty");
    ann.act(Action::OfferDraw).await.unwrap();
    phone.run("press", "Accept");
    phone.run("see", "Both players agreed.");
}

#[tokio::test]
async fn names_and_chat_with_markup_stay_text_in_both_languages() {
    let (_server, address) = serve(patient);
    let (room, name, line) = (
        "<i>Tea</i>",
        "<img src=x onerror=a()>",
        "<script>a()</script> &amp; {$who}",
    );
    let game = Setup::Gomoku {
        rules: Rules::default(),
    };
    let mut ann = Guest::enter(
        &address,
        name,
        Request::Create {
            name: room.into(),
            private: false,
            game,
        },
    )
    .await;
    let mut phone = Phone::join(&address, None, "<b>Bo</b>");
    phone.run("see", "Hello, <b>Bo</b>");
    phone.run("see", room);
    phone.run("click", "li button.primary");
    ann.wait_for_start().await;
    ann.request(Request::Chat { text: line.into() })
        .await
        .unwrap();
    phone.run("see", &format!("{name} (visitor): “{line}”"));
    phone.run_with("type", "Your message", "<u>好</u>");
    ann.wait_for(Event::Said {
        text: "<u>好</u>".into(),
    })
    .await;
    phone.run("press", "中文");
    phone.run("see", "发送");
    phone.run("see", line);
    assert_eq!(
        phone.run("count", "body :is(b, i, u, script, img[src=x])"),
        0
    );
    assert_eq!(phone.run("overflow", ""), 0);
}

#[tokio::test]
async fn a_guest_is_attacked_reloads_and_clears_a_sliding_board_in_a_battle() {
    let (_server, address) = serve(patient);
    let mut draft = Draft::rectangle("Small".into(), 6, 4, 4);
    (draft.shift, draft.seconds) = (Shift::Down, 3000.try_into().ok());
    let game = Setup::Battle {
        level: Box::new(Level::try_from(draft).unwrap()),
        rules: battle::Rules::ATTACKS,
    };
    let mut ann = Guest::enter(
        &address,
        "Ann",
        Request::Create {
            name: "Battle".into(),
            private: false,
            game,
        },
    )
    .await;
    let mut phone = Phone::join(&address, Some(&ann.room.code), "Bo");
    phone.run("press", "I am ready");
    ann.request(Request::Ready).await.unwrap();
    ann.until(|event| matches!(event, Event::Dealt { .. }))
        .await
        .unwrap();
    phone.run("find", ".tray");
    phone.run("gone", ".countdown");

    let grid = |ann: &Guest, index: usize| {
        ann.room.table.battle().unwrap().rivals[index]
            .board
            .grid
            .clone()
    };
    let mut attacks = 0;
    while attacks == 0 {
        let pair = grid(&ann, 0).moves()[0];
        ann.request(Request::Take { pair }).await.unwrap();
        ann.sync().await;
        attacks = ann.room.table.battle().unwrap().rivals[1].incoming.len();
    }
    phone.run("hear", "Ann has sent Frost!");
    ann.until(|event| {
        matches!(
            event,
            Event::Battle {
                event: battle::Event::Landed(_),
                ..
            }
        )
    })
    .await
    .unwrap();
    phone.run("hear", "Frost from Ann");
    phone.run("reload", "");
    phone.run("cell", ", Ice, row");

    while ann.room.table.is_in_play() {
        let board = grid(&ann, 1);
        if let Some(&(a, b)) = board.moves().first() {
            phone.run(
                "find",
                &format!(
                    ".status:has-text('{} left'):not(:has(.alarm))",
                    board.pairs()
                ),
            );
            for cell in [a, b] {
                phone.run(
                    "tap",
                    &format!("row {}, column {}$", cell.row + 1, cell.col + 1),
                );
            }
            phone.run("hear", &format!("Matched. {} to go.", board.pairs() - 1));
        }
        while grid(&ann, 1) == board && ann.room.table.is_in_play() {
            ann.until(|_| true).await.unwrap();
        }
        ann.sync().await;
    }
    assert_eq!(
        ann.room.table.battle().unwrap().winner().unwrap().name,
        "Bo"
    );
    phone.run("see", "You win!");
}
