//! Plays many games at once against a real `lian-server` with saving on, over loopback.
//!
//! `cargo bench -p lian-net --bench load [-- [battles] GAMES...]`. Each game of Gomoku makes one move
//! a second for a minute, and so does each of a battle's six players. A move's delay runs from just
//! before it is sent until it has come back from the server and been parsed, so it includes the sync
//! to disk. The time of a bare sync is measured first, in the same folder.

mod battle;
mod duel;

use std::{
    env,
    error::Error,
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use lian_net::Address;
use tokio::{task::JoinSet, time::Instant};

const MOVES: u32 = 60;
const SYNCS: usize = 300;
/// The goal for the 99th percentile is this time plus two syncs: one for the commit that is under
/// way when a move arrives, and one for the move's own commit.
const GOAL_WITHOUT_SYNCS: Duration = Duration::from_millis(20);

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Duels,
    Battles,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let asked: Vec<u32> = env::args()
        .filter_map(|argument| argument.parse().ok())
        .collect();
    let usual = match env::args().any(|argument| argument == "battles") {
        true => vec![(500, Kind::Battles)],
        false => vec![
            (200, Kind::Duels),
            (2000, Kind::Duels),
            (500, Kind::Battles),
        ],
    };
    let asked = Vec::from_iter(asked.into_iter().map(|games| (games, usual[0].1)));
    for (games, kind) in if asked.is_empty() { usual } else { asked } {
        // The system's folder for temporary files is often in memory, where a sync costs nothing.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let syncs = time_syncs(folder.path())?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_lian-server"));
        command
            .args(["--listen", "127.0.0.1:0", "--data-dir"])
            .arg(folder.path());
        let mut server = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let outcome = async {
            let line = BufReader::new(server.stdout.take().ok_or("no output")?)
                .lines()
                .next()
                .ok_or("no output")??;
            report(
                (games, kind),
                line.trim_start_matches("listening on ").parse()?,
                server.id(),
                syncs,
            )
            .await
        };
        let outcome = outcome.await;
        server.kill()?;
        server.wait()?;
        outcome?;
    }
    Ok(())
}

/// Times appending a page to a file and syncing the file, which is what a commit does.
fn time_syncs(folder: &Path) -> Fallible<Vec<Duration>> {
    let mut file = File::create(folder.join("syncs"))?;
    let time = |_| {
        let began = Instant::now();
        file.write_all(&[1; 4096])?;
        file.sync_all()?;
        Ok(began.elapsed())
    };
    (0..SYNCS).map(time).collect()
}

/// The median, the 99th percentile and the longest of `times`.
fn percentiles(mut times: Vec<Duration>) -> [Duration; 3] {
    times.sort();
    [500, 990, 1000].map(|thousandths| times[(times.len() - 1) * thousandths / 1000])
}

async fn report(
    (games, kind): (u32, Kind),
    address: Address,
    server: u32,
    syncs: Vec<Duration>,
) -> Fallible<()> {
    // Games are opened over the first seconds, and their moves are spread evenly over each later
    // second. Battles start over four seconds, because every fourth match earns an attack.
    let begin = Instant::now();
    let (opening_time, spread) = match kind {
        Kind::Duels => (Duration::from_millis(3) * games, Duration::from_secs(1)),
        Kind::Battles => (Duration::from_millis(12) * games, Duration::from_secs(4)),
    };
    let mut tasks = JoinSet::new();
    for index in 0..games {
        let first_move = begin + opening_time + Duration::from_secs(1) + spread * index / games;
        let (address, opening) = (address.clone(), begin + opening_time * index / games);
        match kind {
            Kind::Duels => tasks.spawn(duel::play(address, opening, first_move)),
            Kind::Battles => tasks.spawn(battle::play(address, opening, first_move)),
        };
    }
    let mut delays = Vec::new();
    for game in tasks.join_all().await {
        delays.extend(game?);
    }

    let status = fs::read_to_string(format!("/proc/{server}/status")).unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap_or("unknown")
        .trim();
    let moves = delays.len();
    let ([median, p99, worst], [sync, sync_p99, _]) = (percentiles(delays), percentiles(syncs));
    let goal = GOAL_WITHOUT_SYNCS + 2 * sync;
    let verdict = if p99 < goal { "met" } else { "MISSED" };
    println!(
        "{games} {kind:?}, {moves} moves: median {median:.2?}, p99 {p99:.2?}, worst {worst:.2?}; server's peak memory {peak}"
    );
    println!(
        "  one sync: median {sync:.2?}, p99 {sync_p99:.2?}; goal of p99 under {goal:.2?}: {verdict}"
    );
    Ok(())
}
