//! Runs the real `lian-server`, and looks into its data folder.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::Duration,
};

use lian_net::Address;

use crate::TIMEOUT;

pub struct Program(pub Child, pub Address);

impl Program {
    /// A command that runs the server with `home` as its home folder. Whatever flags a test adds,
    /// the server then cannot write to the user's own data folder.
    pub fn command_with_home(home: &Path, listen: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lian-server"));
        command
            .args(["--listen", listen])
            .env("HOME", home)
            .env_remove("XDG_DATA_HOME");
        command
    }

    pub fn command(folder: &Path, listen: &str) -> Command {
        let mut command = Self::command_with_home(folder, listen);
        command.arg("--data-dir").arg(folder);
        command
    }

    pub fn start(folder: &Path) -> Self {
        Self::run(Self::command(folder, "127.0.0.1:0"), folder)
    }

    /// Starts the server from a shell that first runs `script`.
    #[cfg(unix)]
    pub fn after(script: &str, folder: &Path) -> Self {
        let (server, mut shell) = (Self::command(folder, "127.0.0.1:0"), Command::new("sh"));
        shell
            .args(["-c", &format!(r#"{script} && exec "$@""#), "sh"])
            .arg(server.get_program())
            .args(server.get_args());
        Self::run(shell, folder)
    }

    /// Runs `command`, with its log in `folder`.
    pub fn run(mut command: Command, folder: &Path) -> Self {
        let log = File::options()
            .create(true)
            .append(true)
            .open(folder.join("log"))
            .unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self(
            child,
            line.strip_prefix("listening on ").unwrap().parse().unwrap(),
        )
    }

    /// Changes a soft limit of the running server.
    #[cfg(target_os = "linux")]
    pub fn limit(&self, resource: rlimit::Resource, soft: u64) {
        let hard = resource.get().unwrap().1;
        let id = self.0.id().try_into().unwrap();
        rlimit::prlimit(id, resource, Some((soft.min(hard), hard)), None).unwrap();
    }
}

/// Kills the server with SIGKILL.
impl Drop for Program {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// Runs a server that should refuse to start, and returns its error output.
pub fn refusal(mut command: Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{said}");
    said
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

pub fn log(folder: &Path) -> String {
    fs::read_to_string(folder.join("log")).unwrap()
}

pub fn database(folder: &Path) -> rusqlite::Connection {
    rusqlite::Connection::open(folder.join("server.sqlite")).unwrap()
}

/// Waits until the database holds `rooms` rooms, no entry of any other room, and no game that has
/// yet to be archived.
pub async fn wait_for_database(folder: &Path, rooms: u32) {
    let query = "SELECT
        (SELECT count(*) FROM rooms),
        (SELECT count(*) FROM entries WHERE room NOT IN (SELECT code FROM rooms)),
        (SELECT count(*) FROM unarchived_games)";
    let counts = || database(folder).query_row(query, [], |row| row.try_into());
    eventually(|| counts() == Ok((rooms, 0, 0))).await;
}

pub async fn eventually(holds: impl Fn() -> bool) {
    let wait = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(TIMEOUT, wait).await.unwrap();
}
