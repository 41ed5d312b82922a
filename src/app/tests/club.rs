//! A club that one copy of the game hosts: members, a tournament, and a lesson.

use lian_gomoku::Point;
use lian_net::{Client, Credentials, Key, Reply, Request, Setup, Update, tournaments::System};

use super::{Lian, online::turn};
use crate::{
    app::shell::boards::ScreenBoard,
    gomoku::{GomokuDiagram, GomokuMark, GomokuMarks},
};

/// A second connection of the host, for filling the club quickly.
pub(super) struct Organiser(pub(super) Client);

impl Organiser {
    pub(super) fn ask(&self, request: Request) -> Reply {
        self.0.send(request);
        loop {
            match self.0.poll() {
                Some(Update::Reply(Reply::Error { message, .. })) => panic!("{message}"),
                Some(Update::Failed(failure)) => panic!("{failure}"),
                Some(Update::Reply(reply)) => return reply,
                _ => std::thread::yield_now(),
            }
        }
    }

    /// The ID of the club's tournament, which is made with this name if there is none.
    pub(super) fn first_tournament(&self, name: &str) -> String {
        let Reply::Tournaments { tournaments } = self.ask(Request::Tournaments) else {
            panic!()
        };
        tournaments
            .into_iter()
            .next()
            .map(|it| it.id)
            .unwrap_or_else(|| {
                let game = Some(Setup::Gomoku {
                    rules: Default::default(),
                });
                self.ask(Request::CreateTournament {
                    name: name.into(),
                    system: System::Swiss,
                    rounds: Some(5),
                    rules: Default::default(),
                    game,
                    rated: true,
                    tie_breaks: None,
                });
                self.first_tournament(name)
            })
    }

    pub(super) fn enter_by_name(&self, tournament: &str, name: &str) {
        let Reply::Member { member } = self.ask(Request::AddMember { name: name.into() }) else {
            panic!()
        };
        self.ask(Request::EnterTournament {
            tournament: tournament.into(),
            member: Some(member.id),
        });
    }
}

impl Lian {
    fn stored(&mut self, file: &str, field: &str) -> String {
        let text = self.file(file);
        let value = text
            .split(&format!("{field}: "))
            .nth(1)
            .and_then(|rest| rest.split(',').next());
        value.unwrap().trim_matches('"').into()
    }

    pub(super) fn organiser(&mut self) -> Organiser {
        let address = format!("127.0.0.1:{}", self.stored("data/online.ron", "hosting_at"));
        let credentials =
            Credentials::new("", Key::Fixed(self.stored("data/clubs.ron", "hosting")));
        Organiser(Client::sign_in(address.parse().unwrap(), credentials, None, || {}).unwrap())
    }

    /// Moves the clock on, so that the screen asks the server again, but not faster than the server allows.
    pub(super) fn let_it_ask(&mut self) {
        self.wait(2);
        std::thread::sleep(std::time::Duration::from_millis(100));
    }

    /// Waits for a button, while the screen asks the server again and again, and presses it.
    #[track_caller]
    fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.wait_until(|lian| {
                lian.find_button(label).is_none().then(|| lian.let_it_ask());
                lian.find_button(label).is_some()
            });
            self.press(label);
        }
    }

    #[track_caller]
    fn see(&mut self, text: &str) {
        self.wait_until(|lian| {
            lian.let_it_ask();
            lian.words().contains(text)
        });
    }

    fn diagram(&mut self) -> (GomokuDiagram, GomokuMarks) {
        let world = self.world();
        let mut boards = world
            .query_filtered::<(&GomokuDiagram, &GomokuMarks), bevy::prelude::With<ScreenBoard>>();
        boards
            .single(world)
            .map(|(diagram, marks)| (diagram.clone(), marks.clone()))
            .unwrap()
    }

    fn until_stones(&mut self, teacher: &mut Self, count: usize) {
        self.wait_until(|lian| {
            teacher.wait(1);
            lian.diagram().0.board.stones().count() == count
        });
    }

    /// Starts again with no chance to close anything, as after a crash.
    fn crash(&mut self) {
        self.app = bevy::app::App::empty();
        self.app = super::app(self.folder.path(), "en");
        self.send(crate::app::play::messages::ReturnToRoom);
    }
}

fn club() -> ([Lian; 3], String) {
    let mut teacher = Lian::named("Teacher");
    let address = teacher.host();
    let [ann, bo] = ["Ann", "Bo"].map(|name| {
        let mut lian = Lian::connect(name, &address);
        lian.until("Members");
        lian
    });
    ([teacher, ann, bo], address)
}

#[test]
fn a_round_seats_the_players_outlasts_a_crash_and_ends_in_the_standings_and_the_ratings() {
    let _turn = turn();
    let ([mut teacher, mut ann, mut bo], _) = club();
    teacher.choose(&["Tournaments", "New tournament", "Round robin", "Make it"]);
    ann.choose(&["Tournaments", "Club evening", "Enter"]);
    ann.see("Withdraw");
    teacher.choose(&["Players", "Enter everyone"]);
    teacher.see("|Bo|0|0");
    bo.press("Menu");
    teacher.choose(&["OK", "Start round 1", "Start"]);
    ann.choose(&["I am ready"]);
    ann.see("Bo is away. The seat is kept for");
    bo.choose(&["Take my seat", "I am ready"]);
    ann.until("Your move");
    assert!(ann.find_button("Undo").is_none());
    for (own, other) in [("a1", "a2"), ("b1", "b2"), ("c1", "c2"), ("d1", "d2")] {
        ann.click(own);
        bo.until("Your move");
        bo.click(other);
        ann.until("Your move");
    }

    teacher.crash();
    teacher.choose(&["Tournaments", "Club evening", "Watch", "Previous"]);
    teacher.expect("Move 7 of 8");
    ann.until("The server was restarted.");
    ann.click("e1");
    teacher.until("Move 7 of 9");
    assert_eq!(teacher.gomoku().moves().len(), 7);
    ann.choose(&["Review"]);
    ann.wait_until(|ann| ann.screen() == "Replay");
    ann.choose(&["Back"]);
    assert_eq!(ann.gomoku().moves().len(), 9);
    ann.choose(&["Standings"]);
    ann.see("1|Ann|1|0|2|Bo|0|1");

    teacher.choose(&["Leave", "1–0", "Bo wins"]);
    ann.see("1|Bo|1|0|2|Ann|0|1");
    ann.choose(&["Back", "Members", "Bo|"]);
    ann.see("Gomoku|1742?");
    ann.choose(&["Explore the games"]);
    ann.wait_until(|ann| ann.screen() == "Replay");
    ann.expect("Ann");
}

#[test]
fn a_member_is_challenged_and_let_back_in_and_is_asked_about_a_new_address() {
    let _turn = turn();
    let ([mut teacher, mut ann, mut bo], address) = club();
    ann.choose(&["Members", "Bo|", "Challenge", "Challenge"]);
    bo.choose(&["Decline"]);
    ann.until("Your challenge was declined.");

    let mut new_computer = Lian::connect("ANN", &address);
    new_computer.until("A member of this club has your name.");
    teacher.choose(&["Members", "Ann|", "Let back in"]);
    teacher.until("Ann:  ");
    let code = teacher.words().split("Ann:  ").nth(1).unwrap()[..9].to_owned();
    new_computer.press("I have a code");
    new_computer.type_in(&code);
    new_computer.press("OK");
    new_computer.see("Here (3): Teacher, Ann, Bo");
    ann.until("Playing elsewhere");

    bo.press("Disconnect");
    bo.type_in(&address.replace("127.0.0.1", "localhost"));
    bo.choose(&["Connect", "It is my club"]);
    bo.see("Here (3): Teacher, Ann, Bo");
}

#[test]
fn pupils_follow_the_teacher_into_the_study_room_and_answer_on_the_board() {
    let _turn = turn();
    let ([mut teacher, mut ann, mut bo], _) = club();
    teacher.choose(&["Class board"]);
    teacher.until("The class sees your board");
    for pupil in [&mut ann, &mut bo] {
        pupil.choose(&["Join"]);
        pupil.until("Follow the teacher");
    }
    teacher.click("h8");
    ann.until_stones(&mut teacher, 1);
    teacher.until("2 pupils");
    teacher.choose(&["Study room"]);
    teacher.click("i9");
    ann.until_stones(&mut teacher, 2);

    teacher.choose(&["Ask everyone"]);
    for pupil in [&mut ann, &mut bo] {
        pupil.until("Where would you play?|Black to move.");
        pupil.click("j8");
    }
    teacher.until("2 of 2 have answered");
    let both = (
        "j8".parse::<Point>().unwrap(),
        GomokuMark::Badge {
            text: "2".into(),
            is_chosen: true,
        },
    );
    assert!(teacher.diagram().1.contains(&both) && !ann.diagram().0.marks.contains(&both));
    teacher.choose(&["Show the answers"]);
    ann.wait_until(|ann| {
        teacher.wait(1);
        ann.diagram().0.marks.contains(&both)
    });

    teacher.choose(&["Ask one", "Bo"]);
    bo.until("Where would you play?");
    bo.click("g7");
    ann.until_stones(&mut teacher, 3);
    assert!(teacher.diagram().1.iter().all(|mark| *mark != both));
    ann.choose(&["Play from here"]);
    ann.until("Waiting for someone");
    assert_eq!(ann.gomoku().board(), &teacher.diagram().0.board);
}

#[test]
fn the_lobby_and_a_room_show_the_link_for_phones() {
    let _turn = turn();
    let mut host = Lian::named("Teacher");
    let link = format!("http://{}/", host.host());
    host.until(&format!("scan this or open {link}"));
    host.choose(&["Open the room"]);
    host.until("Waiting for someone");
    let link = format!("{link}#{}", host.room_code());
    host.choose(&["Show the QR code"]);
    host.until(&format!("Join from a phone|{link}"));
}
