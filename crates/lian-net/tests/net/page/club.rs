//! A guest as a member of the club: a tournament, the class board, and coming back without a key.

use lian_gomoku::Action;
use lian_net::{Connection, Credentials, Event, Key, Reply, Request, tournaments::PlayerId};
use serde_json::json;

use super::{Phone, games::patient};
use crate::{
    club::{Person, club, request},
    next,
};

#[tokio::test]
async fn a_guest_enters_a_tournament_is_led_to_the_board_and_sees_the_table() {
    let (_server, address, mut teacher) = club(patient).await;
    let ann = Person::member(&address, "Ann").await;
    let id = teacher.organise("swiss", 1, &[ann.id()]).await;
    let mut phone = Phone::join(&address, None, "Bo");
    phone.run("press", "Open");
    phone.run("press", "Enter");
    phone.run("see", "You have entered");
    teacher.start_round(&id).await;

    let mut ann = ann.sit_down().await;
    phone.run("see", "Round 1, board 1");
    phone.run("press", "I am ready");
    ann.request(Request::Ready).await.unwrap();
    phone.run("find", "button:disabled:text-is('Undo')");
    ann.sync().await;
    ann.act(Action::Place("h8".parse().unwrap())).await.unwrap();
    phone.confirm("Play", "h9");
    phone.run("cell", "^H9, White");
    ann.sync().await;
    ann.act(Action::Resign).await.unwrap();
    phone.run("press", "Standings");
    phone.run(
        "find",
        "tbody tr.own:first-child:has(td:nth-child(3):text-is('1'))",
    );
    phone.run("see", "0–1");
}

#[tokio::test]
async fn a_guest_follows_the_class_board_and_answers() {
    let (_server, address, teacher) = club(patient).await;
    let mut teacher = teacher
        .enter(json!({"type": "create", "name": "Class", "game": {"kind": "class"}}))
        .await;
    let mut phone = Phone::join(&address, Some(&teacher.room.code), "Bo");
    phone.run("see", "Follow the teacher");
    let position = json!({"board": {"size": 15, "stones": {"h8": "Black"}}, "to_move": "White"});
    let slide = json!({"position": position, "marks": [["i9", {"label": "<a>"}]]});
    teacher
        .request(request(json!({"type": "show", "slide": slide})))
        .await
        .unwrap();
    phone.run("cell", "^I9, empty, marked <a>$");
    teacher
        .request(request(json!({"type": "ask", "floor": "everyone"})))
        .await
        .unwrap();
    phone.confirm("Answer", "g7");
    teacher
        .wait_for(Event::Answered {
            point: "g7".parse().unwrap(),
        })
        .await;
    phone.run("see", "You have answered");

    phone.run("offline", "yes");
    teacher.wait_for(Event::Dropped).await;
    phone.run("offline", "no");
    teacher.wait_for(Event::Returned).await;
    phone.run("see", "You have answered");
}

#[tokio::test]
async fn the_organiser_lets_a_guest_who_has_lost_their_key_back_into_their_seat() {
    let (_server, address, mut teacher) = club(patient).await;
    let mut ann = crate::Guest::enter(&address, "Ann", crate::create(Default::default())).await;
    let link = address.guest_link(None);
    let mut phone = Phone::join(&address, Some(&ann.room.code), "Bo");
    phone.run("see", "Ann to move");
    phone.run("forget", "");
    phone.run("open", "about:blank");
    ann.wait_for(Event::Dropped).await;

    phone.run("open", &link);
    phone.run_with("type", "Your name", "bo");
    phone.run("press", "That is me: ask the organiser");
    let Reply::Knocks { knocks } = next(&mut teacher.0).await else {
        panic!("no knock")
    };
    phone.run("see", &knocks[0].number.to_string());
    teacher
        .ask(json!({"type": "let_in", "number": knocks[0].number, "accept": true}))
        .await;
    phone.run("press", "Take your seat");
    ann.wait_for(Event::Returned).await;
    phone.run("see", "Bo (you)");
}

#[tokio::test]
async fn a_guest_whose_key_was_replaced_while_the_page_was_offline_is_told_so() {
    let (_server, address, mut teacher) = club(patient).await;
    let mut phone = Phone::join(&address, None, "Bo");
    phone.run("see", "Hello, Bo");
    phone.run("offline", "yes");
    let Reply::Invitation { code, .. } = teacher.ask(json!({"type": "invite", "member": 2})).await
    else {
        panic!("no code")
    };
    let mut other_device = Credentials::new("", Key::Fixed("new".repeat(11)));
    other_device.invitation = Some(code);
    Connection::sign_in(&address, &mut other_device)
        .await
        .unwrap();
    phone.run("offline", "no");
    phone.run("see", "That is me");
}

#[tokio::test]
async fn a_guest_in_a_game_is_asked_before_going_back_and_is_reminded_of_their_board() {
    let (_server, address, mut teacher) = club(patient).await;
    let ann = crate::Guest::enter(&address, "Ann", crate::create(Default::default())).await;
    let mut phone = Phone::join(&address, Some(&ann.room.code), "Bo");
    phone.run("see", "Ann to move");
    phone.run("back", "");
    phone.run("see", "Leave the game?");
    phone.run("press", "Cancel");

    let cy = Person::member(&address, "Cy").await;
    let id = teacher.organise("swiss", 1, &[cy.id(), PlayerId(2)]).await;
    teacher.start_round(&id).await;
    phone.run("press", "Take your seat");
    phone.run("see", "you lose the game that you are playing");
    phone.run("press", "Leave");
    phone.run("press", "I am ready");
    phone.run("gone", ".call");
}
