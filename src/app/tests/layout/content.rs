//! Long content: 100 moves, 60 lines of chat, the longest names, and 40 rooms, books and mods.

use std::{fs, sync::LazyLock};

use lian_gomoku::{Action, Point, Rules};
use lian_net::{Client, NAME_LENGTH, Request, Setup, TOURNAMENT_NAME_LENGTH};
use lian_tiles::battle::Handicap;

use super::super::{FEATURES, Lian, game, headless_bevy};

const MANY: usize = 40;

/// Rows of stones whose colours change every two columns, so that nobody has five.
pub(super) static HUNDRED_MOVES: LazyLock<String> = LazyLock::new(|| {
    let points = (1..=10).flat_map(|row| (0..12_u8).map(move |column| (row, column)));
    let (black, white): (Vec<_>, Vec<_>) =
        points.partition(|(row, column)| (row + column / 2) % 2 == 0);
    let moves = black
        .into_iter()
        .zip(white)
        .flat_map(<[_; 2]>::from)
        .take(100);
    Vec::from_iter(moves.map(|(row, column)| format!("{}{row}", char::from(b'a' + column))))
        .join(" ")
});

/// A name made of the widest letters, with no place for a line break.
fn wide(length: usize, number: usize) -> String {
    format!("{number:W>length$}")
}

fn long_name(number: usize) -> String {
    format!(
        r#"{{"en": "{}", "zh": "{}{number}"}}"#,
        wide(60, number),
        "龍".repeat(58)
    )
}

fn files() -> Vec<(String, String)> {
    let (player, words) = (
        wide(NAME_LENGTH, 0),
        "A long text goes on and on. ".repeat(40),
    );
    let puzzle = r#"(rule: Renju, to_move: Black, black: "f8 g8 i8 j8", white: "g7 h9 i7 e8")"#;
    let record = lian_gomoku::record::read(HUNDRED_MOVES.as_bytes()).unwrap()[0].to_sgf();
    let branches =
        ('a'..='o').flat_map(|column| ['a', 'b'].map(|row| format!("(;B[{column}{row}])")));
    let (header, moves) = record.trim_end().split_at(record.find(";B[").unwrap());
    let names = format!("PB[{0}]PW[{0}]C[{words}]", wide(200, 1));
    let record = format!("{header}{names}({moves}{})", String::from_iter(branches));
    let entry = format!(
        r#"(name: "{player}", score: 999999, reached: Advanced, cleared: false, date: "2026-12-29"),"#
    );
    let tables = (0..MANY).map(|number| format!(r#""{}": [{entry}],"#, wide(60, number)));
    let scores = format!(
        "(classic: [{}], levels: {{{}}})",
        entry.repeat(10),
        String::from_iter(tables)
    );
    let engines = String::from_iter((0..MANY).map(|number| format!(r#""/{}","#, wide(60, number))));
    let settings =
        format!(r#"(name: "{player}", theme: "own-0", tile_set: "own-0", engines: [{engines}])"#);
    let mut files = vec![
        ("settings.ron".into(), settings),
        ("scores.ron".into(), scores),
    ];
    for number in 0..MANY {
        let name = long_name(number);
        let own = |folder: &str, fields: &str| {
            (
                format!("mods/mod-{number}/{folder}/own-{number}.ron"),
                format!("(name: {name}, {fields})"),
            )
        };
        let chapter = format!(r#"(name: {name}, idea: "{words}", levels: ["own-{number}"])"#);
        files.extend([
            (
                format!("mods/mod-{number}/mod.ron"),
                format!(r#"(name: {name}, description: "{words}")"#),
            ),
            (format!("mods/mod-{number}/stray.bin"), String::new()),
            own("levels", &format!(r#"layout: ["aa"], tip: "{words}""#)),
            own("campaigns", &format!("chapters: [{chapter}]")),
            own("puzzles", &format!("puzzles: [{puzzle}]")),
            own(
                "lessons",
                &format!(r#"chapter: {name}, steps: [(text: "{words}", puzzle: {puzzle})]"#),
            ),
            own("presets", "rules: (rule: Freestyle)"),
            own("themes", ""),
            own("tilesets", r#"faces: ["🐼"]"#),
            (
                format!("history/2000-01-01-0000{number:02}-0.sgf"),
                record.clone(),
            ),
        ]);
    }
    files
}

impl Lian {
    pub(super) fn with_long_content() -> Self {
        Self::start(|folder| {
            for (name, text) in files() {
                let path = folder.join("data").join(name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
            game(headless_bevy(), FEATURES, folder, "en")
        })
    }
}

/// Other players on the game's own server, who stay connected until this value is dropped.
#[derive(Default)]
pub(super) struct Visitors(Vec<Client>);

impl Visitors {
    fn arrive(&mut self, lian: &mut Lian, request: Request) {
        let words =
            fs::read_to_string(lian.folder.path().join("data/online.ron")).unwrap_or_default();
        let port = words
            .split("hosted_at: ")
            .nth(1)
            .and_then(|rest| rest.split(',').next());
        let address = port.map_or_else(
            || lian.hosting_address(),
            |port| format!("127.0.0.1:{port}"),
        );
        let name = wide(NAME_LENGTH, self.0.len() + 1);
        let client = Client::start(address.parse().unwrap(), name, None, || {}).unwrap();
        let is_connected = |update| matches!(update, lian_net::Update::Connected { .. });
        while !client.poll().is_some_and(is_connected) {
            std::thread::yield_now();
        }
        client.send(request);
        self.0.push(client);
    }

    pub(super) fn open_rooms(&mut self, lian: &mut Lian) {
        for number in 0..MANY {
            let game = Setup::Gomoku {
                rules: Rules::default(),
            };
            self.arrive(
                lian,
                Request::Create {
                    name: wide(NAME_LENGTH, number),
                    private: false,
                    game,
                },
            );
        }
        lian.wait_until(|lian| {
            lian.let_it_ask();
            lian.words().matches("|Watch").count() > MANY
        });
        assert_eq!(lian.words().matches("|Watch").count(), MANY + 1);
    }

    /// As the organiser, enters many members with long names in the first tournament, and starts it.
    pub(super) fn hold_tournament(&mut self, lian: &mut Lian) {
        let organiser = lian.organiser();
        let tournament = organiser.first_tournament(&wide(TOURNAMENT_NAME_LENGTH, 0));
        for number in 1..=MANY + 1 {
            organiser.enter_by_name(&tournament, &wide(NAME_LENGTH, number));
        }
        organiser.ask(Request::StartRound { tournament });
        self.0.push(organiser.0);
        lian.wait_until(|lian| {
            lian.let_it_ask();
            let words = lian.words();
            lian.screen() == "Member"
                || ["Round 1 of", "42 members"]
                    .iter()
                    .any(|it| words.contains(it))
        });
    }

    pub(super) fn send(&self, request: &Request) {
        self.0
            .iter()
            .for_each(|client| client.send(request.clone()));
    }

    /// Three visitors take seats, each with a head start.
    pub(super) fn join_battle(&mut self, lian: &mut Lian) {
        lian.until("Leave");
        let code = lian.room_code();
        for _ in 0..3 {
            self.arrive(
                lian,
                Request::Join {
                    code: code.clone(),
                    watch: false,
                },
            );
        }
        self.send(&Request::Seat {
            member: None,
            team: None,
            handicap: Some(Handicap::Large),
        });
        lian.wait_until(|lian| lian.words().matches("pairs fewer").count() == 3);
    }

    pub(super) fn play_and_chat(&mut self, lian: &mut Lian) {
        lian.until("Leave");
        let code = lian.room_code();
        self.arrive(lian, Request::Join { code, watch: false });
        lian.until("Your move");
        for (index, point) in HUNDRED_MOVES.split(' ').enumerate() {
            let action = Action::Place(point.parse::<Point>().unwrap());
            match index % 2 {
                0 => lian.click(point),
                _ => self.0[0].send(Request::Act { action }),
            }
            lian.wait_until(|lian| lian.gomoku().moves().len() > index);
        }
        for number in 0..60 {
            self.0[0].send(Request::Chat {
                text: wide(300, number),
            });
        }
        lian.until(&wide(300, 59));
        assert_eq!(lian.gomoku().moves().len(), 100);
    }
}
