//! Times the start of `lian-server` with a large club, and its answers over loopback.

use std::{
    error::Error,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use lian_gomoku::{Action, Game, Rules, record::Record};
use lian_net::{
    Config, Connection, Credentials, Key, Reply, Server,
    tournaments::{Rating, Verdict},
};
use rand::seq::SliceRandom;
use rusqlite::params;
use serde_json::{Value, json};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Writes members and rated games of about 40 moves straight into the database.
fn fill(folder: &Path, members: u32, games: u32) -> Fallible<()> {
    let mut config = Config::new(([127, 0, 0, 1], 0).into());
    config.data_dir = Some(folder.into());
    drop(Server::start(config)?);
    let mut database = rusqlite::Connection::open(folder.join("server.sqlite"))?;
    let db = database.transaction()?;
    for id in 1..=members {
        db.execute(
            "INSERT INTO members (id, name, skeleton) VALUES (?1, 'Pupil ' || ?1, 'pupil' || ?1)",
            [id],
        )?;
    }
    let mut game = Game::new(Rules::default());
    let mut points = Vec::from_iter(game.rules().size.points());
    points.shuffle(&mut rand::rng());
    points
        .into_iter()
        .take(40)
        .for_each(|point| _ = game.act(game.actor(), Action::Place(point)));
    let (sgf, mut ratings) = (
        Record::of_game(&game).to_sgf(),
        vec![Rating::default(); members as usize],
    );
    for id in 1..=games {
        let first = rand::random_range(0..members);
        let players = [first, (first + rand::random_range(1..members)) % members];
        let insert = r#"INSERT INTO games VALUES (?1, ?1, unixepoch(), '"gomoku"', NULL, ?2, ?3, '"first"', FALSE, TRUE)"#;
        db.prepare_cached(insert)?
            .execute([id, players[0] + 1, players[1] + 1])?;
        db.prepare_cached("INSERT INTO records VALUES (?, ?)")?
            .execute(params![id, sgf])?;
        for (player, it) in players.into_iter().zip(Rating::after_game(
            players.map(|it| ratings[it as usize]),
            Verdict::First,
        )) {
            ratings[player as usize] = it;
            let insert = r#"INSERT INTO ratings VALUES (?, '"gomoku"', ?, ?, ?, ?)"#;
            db.prepare_cached(insert)?.execute(params![
                player + 1,
                id,
                it.rating,
                it.deviation,
                it.volatility
            ])?;
        }
    }
    Ok(db.commit()?)
}

async fn ask(connection: &mut Connection, message: &Value) -> Fallible<(Reply, f64)> {
    let (request, sent) = (serde_json::from_value(message.clone())?, Instant::now());
    connection.send(&request).await?;
    match connection.receive().await? {
        Reply::Error { message, .. } => Err(message.into()),
        reply => Ok((reply, 1000.0 * sent.elapsed().as_secs_f64())),
    }
}

async fn measure(folder: &Path, address: &str) -> Fallible<()> {
    let key = Key::Fixed(lian_net::read_key(&folder.join("organiser.key"))?);
    let mut organiser =
        Connection::sign_in(&address.parse()?, &mut Credentials::new("Teacher", key)).await?;
    let create =
        json!({"type": "create_tournament", "name": "Open", "system": "swiss", "rounds": 9});
    let (Reply::Tournament { tournament }, _) = ask(&mut organiser, &create).await? else {
        return Err("no tournament was made".into());
    };
    let (id, mut slowest) = (tournament.id, [0.0_f64; 2]);
    for member in 1..=200 {
        ask(
            &mut organiser,
            &json!({"type": "enter_tournament", "tournament": id, "member": member}),
        )
        .await?;
    }
    for _ in 0..9 {
        slowest[0] = slowest[0].max(
            ask(
                &mut organiser,
                &json!({"type": "start_round", "tournament": id}),
            )
            .await?
            .1,
        );
        for board in 1..=100 {
            let result = json!({"type": "enter_result", "tournament": id, "board": board, "result": (["first", "second"][rand::random_range(0..2)])});
            slowest[1] = slowest[1].max(ask(&mut organiser, &result).await?.1);
        }
    }
    println!(
        "  200 players: a round starts in at most {:.1} ms, and a result takes at most {:.1} ms",
        slowest[0], slowest[1]
    );
    let correct =
        json!({"type": "enter_result", "tournament": id, "round": 1, "board": 1, "result": "draw"});
    println!(
        "  a correction in round 1 of 9: {:.1} ms",
        ask(&mut organiser, &correct).await?.1
    );
    for message in [
        json!({"type": "members"}),
        json!({"type": "members", "by_rating": "gomoku", "skip": 100}),
        json!({"type": "members", "search": "pupil 7"}),
        json!({"type": "member_page", "member": 7}),
        json!({"type": "games"}),
        json!({"type": "games", "member": 7}),
        json!({"type": "games", "tournament": id}),
        json!({"type": "tournaments"}),
        json!({"type": "tournament", "tournament": id}),
    ] {
        let mut times = Vec::new();
        for _ in 0..21 {
            times.push(ask(&mut organiser, &message).await?.1);
        }
        times.sort_by(f64::total_cmp);
        println!(
            "  {message}: median {:.1} ms, slowest {:.1} ms",
            times[10], times[20]
        );
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<()> {
    for (members, games) in [(200, 10_000), (2_000, 100_000)] {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        fill(folder.path(), members, games)?;
        let (mut command, started) = (
            Command::new(env!("CARGO_BIN_EXE_lian-server")),
            Instant::now(),
        );
        command
            .args([
                "--listen",
                "127.0.0.1:0",
                "--max-rate",
                "10000",
                "--data-dir",
            ])
            .arg(folder.path());
        let mut server = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let line = BufReader::new(server.stdout.take().ok_or("no output")?)
            .lines()
            .next()
            .ok_or("the server did not start")??;
        println!(
            "{members} members and {games} games: started in {:.0?}",
            started.elapsed()
        );
        let measured = measure(folder.path(), line.trim_start_matches("listening on ")).await;
        server.kill()?;
        server.wait()?;
        measured?;
    }
    Ok(())
}
