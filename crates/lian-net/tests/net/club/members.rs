//! Keys, names, and what each role may do.

use lian_net::{
    Address, Connection, Credentials, ErrorCode, Event, Failure, Key, Keyring, Reply, Request,
    Server,
};
use serde_json::json;

use super::{Person, club, config, key_of, refusal};
use crate::{Guest, code_of, create, next, program::Program};

fn key(name: &str) -> Key {
    Key::Fixed(key_of(name))
}

#[tokio::test]
async fn a_key_makes_a_member_who_keeps_their_name_and_is_stored_only_as_a_hash() {
    let folder = tempfile::tempdir().unwrap();
    let server = Program::start(folder.path());
    let id = Person::member(&server.1, "Ann").await.id();
    drop(server);
    let server = Program::start(folder.path());
    let again = Connection::sign_in(&server.1, &mut Credentials::new("", key("Ann")))
        .await
        .unwrap();
    let member = again.member().unwrap();
    assert_eq!(
        (member.id, &*member.name, member.organiser),
        (id, "Ann", false)
    );
    for length in [31, 129] {
        assert_eq!(
            refusal(&server.1, "Bo", Key::Fixed("k".repeat(length))).await,
            Some(ErrorCode::BadKey)
        );
    }
    for file in ["server.sqlite", "server.sqlite-wal", "log"] {
        let bytes = std::fs::read(folder.path().join(file)).unwrap();
        assert!(
            !String::from_utf8_lossy(&bytes).contains(&key_of("Ann")),
            "{file}"
        );
    }
}

#[tokio::test]
async fn the_server_makes_the_organisers_key_and_reads_it_however_an_editor_has_saved_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("organiser.key");
    drop(Program::start(folder.path()));
    let made = lian_net::read_key(&path).unwrap();
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777,
        0o600
    );
    let utf16 = format!("\u{FEFF}{made}\r\n")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [format!("\u{FEFF} {made}\r\n").into_bytes(), utf16] {
        std::fs::write(&path, saved).unwrap();
        let server = Program::start(folder.path());
        let mut credentials = Credentials::new("Teacher", Key::Fixed(made.clone()));
        assert!(
            Connection::sign_in(&server.1, &mut credentials)
                .await
                .unwrap()
                .member()
                .unwrap()
                .organiser
        );
    }
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(log.contains("organiser.key") && !log.contains(&made));
    std::fs::write(&path, "short").unwrap();
    assert!(
        crate::program::refusal(Program::command(folder.path(), "127.0.0.1:0"))
            .contains("32 to 128")
    );
}

#[tokio::test]
async fn nobody_takes_a_name_that_looks_like_a_members() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    for name in [
        "Teacher",
        "TEACHER",
        "Ｔｅａｃｈｅｒ",
        "Tea\u{200B}cher",
        "Teacher\u{3164}",
        "Te acher",
        "T\u{435}acher",
        "𝐓eacher",
    ] {
        assert_eq!(
            refusal(&address, name, Key::None).await,
            Some(ErrorCode::NameTaken),
            "{name}"
        );
        assert_eq!(
            refusal(&address, name, key("other")).await,
            Some(ErrorCode::NameTaken),
            "{name}"
        );
        assert_eq!(
            teacher
                .error(json!({"type": "add_member", "name": name}))
                .await,
            Some(ErrorCode::NameTaken)
        );
    }
    teacher.add("Zoe\u{308}").await;
    assert_eq!(
        refusal(&address, "Zoë", Key::None).await,
        Some(ErrorCode::NameTaken)
    );
    assert_eq!(refusal(&address, "Zoe", Key::None).await, None);
}

#[tokio::test]
async fn each_request_of_an_organiser_is_refused_to_a_member_and_to_a_visitor() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let mut ann = Person::member(&address, "Ann").await;
    let mut visitor = Person(Connection::open(&address, "Vic").await.unwrap());
    let (member, other) = (teacher.id(), teacher.add("Bo").await.id);
    let tournament = teacher.organise("swiss", 3, &[member, other]).await;
    let before = teacher.start_round(&tournament).await;
    let slide = lian_net::Slide::default();
    for message in [
        json!({"type": "add_member", "name": "Cy"}),
        json!({"type": "change_member", "member": other, "name": "Cy"}),
        json!({"type": "change_member", "member": other, "muted": true}),
        json!({"type": "change_member", "member": other, "removed": true}),
        json!({"type": "change_member", "member": other, "removed": false}),
        json!({"type": "invite", "member": member}),
        json!({"type": "close_club", "closed": true}),
        json!({"type": "create", "name": "Class", "game": {"kind": "class"}}),
        json!({"type": "show", "slide": slide}),
        json!({"type": "ask", "floor": "everyone"}),
        json!({"type": "create_tournament", "name": "Mine", "system": "swiss", "rounds": 1, "rules": {}}),
        json!({"type": "enter_tournament", "tournament": tournament, "member": other}),
        json!({"type": "withdraw", "tournament": tournament, "member": other}),
        json!({"type": "start_round", "tournament": tournament}),
        json!({"type": "enter_result", "tournament": tournament, "board": 1, "result": "first"}),
        json!({"type": "order_tie_breaks", "tournament": tournament, "tie_breaks": []}),
        json!({"type": "end_tournament", "tournament": tournament}),
    ] {
        for person in [&mut ann, &mut visitor] {
            assert_eq!(
                person.error(message.clone()).await,
                Some(ErrorCode::OrganiserOnly),
                "{message}"
            );
        }
    }
    for message in [
        json!({"type": "club"}),
        json!({"type": "members"}),
        json!({"type": "member_page", "member": member}),
        json!({"type": "games"}),
        json!({"type": "tournaments"}),
        json!({"type": "tournament", "tournament": tournament}),
        json!({"type": "enter_tournament", "tournament": tournament}),
        json!({"type": "claim_organiser", "key": key_of("Teacher")}),
        json!({"type": "challenge", "game": {"kind": "gomoku"}}),
    ] {
        assert_eq!(
            visitor.error(message.clone()).await,
            Some(ErrorCode::MembersOnly),
            "{message}"
        );
    }
    assert_eq!(teacher.state(&tournament).await, before);
    assert_eq!(
        ann.error(json!({"type": "claim_organiser", "key": key_of("Ann")}))
            .await,
        Some(ErrorCode::BadKey)
    );
    assert_eq!(
        ann.error(json!({"type": "claim_organiser", "key": key_of("Teacher")}))
            .await,
        None
    );
    assert_eq!(ann.add("Cy").await.name, "Cy");
}

#[tokio::test]
async fn the_organiser_renames_mutes_removes_and_restores() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let ann = Person::member(&address, "Ann").await;
    let member = ann.id();
    teacher
        .ask(json!({"type": "change_member", "member": member, "name": "Anna", "muted": true}))
        .await;
    let mut ann = Guest::enter_on(ann.0, create(Default::default())).await;
    assert_eq!(
        (&*ann.room.members[0].name, ann.room.members[0].in_club),
        ("Anna", true)
    );
    assert_eq!(
        ann.request(Request::Chat { text: "Hi".into() }).await,
        Err(ErrorCode::Muted)
    );
    let visitor = Guest::enter(&address, "Ann", ann.join_request(true)).await;
    assert!(!visitor.room.members[1].in_club);

    teacher
        .ask(json!({"type": "change_member", "member": member, "removed": true}))
        .await;
    assert_eq!(
        ann.until(|_| false).await,
        Err::<Event, _>(ErrorCode::Removed)
    );
    assert_eq!(
        refusal(&address, "Anna", key("Ann")).await,
        Some(ErrorCode::Removed)
    );
    teacher
        .ask(json!({"type": "change_member", "member": member, "removed": false}))
        .await;
    assert_eq!(Person::member(&address, "Ann").await.id(), member);
    let own = json!({"type": "change_member", "member": teacher.id(), "removed": true});
    assert_eq!(teacher.error(own).await, Some(ErrorCode::Refused));
    assert_eq!(
        teacher
            .error(json!({"type": "change_member", "member": 99, "muted": true}))
            .await,
        Some(ErrorCode::NotFound)
    );
}

#[tokio::test]
async fn a_closed_club_takes_only_its_members_and_one_who_is_let_back_in() {
    let (_server, address, mut teacher) = club(|_| {}).await;
    let mut ann = Person::member(&address, "Ann").await;
    let mut visitor = Person(Connection::open(&address, "Vic").await.unwrap());
    teacher
        .ask(json!({"type": "close_club", "closed": true}))
        .await;
    assert_eq!(
        visitor.error(json!({"type": "list"})).await,
        Some(ErrorCode::ClubClosed)
    );
    for key in [Key::None, key("Bo")] {
        assert_eq!(
            refusal(&address, "Bo", key).await,
            Some(ErrorCode::ClubClosed)
        );
    }
    assert_eq!(refusal(&address, "Ann", key("Ann")).await, None);

    let Reply::Invitation { code, .. } = teacher
        .ask(json!({"type": "invite", "member": ann.id()}))
        .await
    else {
        panic!()
    };
    let typed = format!("{} {}", &code[..4], code[4..].to_lowercase());
    let invited = Credentials {
        invitation: Some(typed),
        ..Credentials::new("Whoever", key("new"))
    };
    let mut on_the_hosts_laptop = Credentials {
        key: key("Teacher"),
        ..invited.clone()
    };
    assert!(
        Connection::sign_in(&address, &mut on_the_hosts_laptop)
            .await
            .is_err()
    );
    let back = Connection::sign_in(&address, &mut invited.clone())
        .await
        .unwrap();
    assert_eq!(back.member().unwrap().id, ann.id());
    assert_eq!(code_of(next(&mut ann.0).await), Some(ErrorCode::Replaced));
    assert_eq!(
        refusal(&address, "Ann", key("Ann")).await,
        Some(ErrorCode::ClubClosed)
    );
    let again = Connection::sign_in(&address, &mut invited.clone()).await;
    assert_eq!(
        again.err(),
        Some(Failure::Refused(ErrorCode::BadInvitation))
    );
}

#[tokio::test]
async fn a_keyring_has_a_key_for_each_club_and_gives_it_to_a_new_address_only_when_told() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = config();
    config.data_dir = Some(folder.path().into());
    let mut credentials = Credentials::new("Ann", Key::FromRing(Keyring::default()));
    let first = Server::start(config.clone()).unwrap();
    let member = Connection::sign_in(&first.address().into(), &mut credentials)
        .await
        .unwrap()
        .member()
        .cloned();
    let (other, other_address, _) = club(|_| {}).await;
    Connection::sign_in(&other_address, &mut credentials)
        .await
        .unwrap();

    let new_place = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let id = first.club();
    drop(first);
    config.listen = new_place;
    let (_moved, address) = (Server::start(config).unwrap(), Address::from(new_place));
    assert_eq!(
        Connection::sign_in(&address, &mut credentials).await.err(),
        Some(Failure::NewAddress { club: id.clone() })
    );
    let Key::FromRing(ring) = &mut credentials.key else {
        panic!()
    };
    assert_ne!(
        ring.trust(&id, &address).to_owned(),
        ring.trust(&other.club(), &other_address)
    );
    assert_eq!(
        Connection::sign_in(&address, &mut credentials)
            .await
            .unwrap()
            .member(),
        member.as_ref()
    );
}

#[tokio::test]
async fn the_list_of_members_is_searched_and_paged_and_has_a_limit() {
    let (_server, address, mut teacher) =
        club(|limits| (limits.members, limits.rate) = (120, 1000)).await;
    let _zed = Person::member(&address, "Zed").await;
    for number in 0..118 {
        teacher.add(&format!("Pupil {number:03}")).await;
    }
    assert_eq!(
        refusal(&address, "Late", key("Late")).await,
        Some(ErrorCode::ServerFull)
    );
    for (message, first, count, all) in [
        (json!({"type": "members"}), "Teacher", 100, 120),
        (
            json!({"type": "members", "skip": 100}),
            "Pupil 098",
            20,
            120,
        ),
        (
            json!({"type": "members", "search": "PUPIL 11", "by_rating": "gomoku"}),
            "Pupil 110",
            8,
            8,
        ),
    ] {
        let Reply::Members { members, total } = teacher.ask(message).await else {
            panic!()
        };
        assert_eq!(
            (&*members[0].name, members.len(), total),
            (first, count, all)
        );
    }
}
