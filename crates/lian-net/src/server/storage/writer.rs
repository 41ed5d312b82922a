//! The only thread that writes to the database. All changes that arrive during one sync are
//! committed together with the next sync.

use std::{
    iter,
    path::{Path, PathBuf},
    sync::mpsc::Receiver,
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use super::{
    Change, Fallible,
    archive::Archive,
    database::{Database, FILE},
};

/// How long to wait before opening a failed database again. Opening reads the whole database, which
/// is too slow to try for every move.
const REOPEN_TIME: Duration = Duration::from_millis(500);

pub(super) enum Job {
    Save(Change, oneshot::Sender<Result<(), String>>),
    /// The game with this file name is on the disk, so it can be deleted from the database.
    Archived(String),
    Stop,
}

pub(super) struct Writer {
    root: PathBuf,
    database: Result<Database, Outage>,
    archive: Archive,
}

struct Outage {
    cause: String,
    since: Instant,
}

impl Outage {
    fn new(cause: impl ToString) -> Self {
        Self {
            cause: cause.to_string(),
            since: Instant::now(),
        }
    }
}

impl Writer {
    pub(super) fn new(root: &Path, database: Database, archive: Archive) -> Self {
        Self {
            root: root.into(),
            database: Ok(database),
            archive,
        }
    }

    pub(super) fn run(mut self, queue: &Receiver<Job>) {
        while let Ok(first) = queue.recv() {
            let jobs: Vec<_> = iter::once(first).chain(queue.try_iter()).collect();
            let is_last = jobs.iter().any(|job| matches!(job, Job::Stop));
            self.work(jobs);
            if is_last {
                break;
            }
        }
        self.archive.finish();
        self.work(queue.try_iter().collect());
    }

    fn work(&mut self, jobs: Vec<Job>) {
        let (mut saves, mut archived) = (Vec::new(), Vec::new());
        for job in jobs {
            match job {
                Job::Save(change, answer) => saves.push((change, answer)),
                Job::Archived(file_name) => archived.push(file_name),
                Job::Stop => {}
            }
        }
        let changes: Vec<_> = saves.iter().map(|(change, _)| change).collect();
        let outcomes = self.commit(&changes, &archived);
        for ((change, answer), committed) in saves.into_iter().zip(outcomes) {
            // Write the SGF files even if the commit failed, because the games are still worth
            // keeping.
            let written = change
                .games
                .iter()
                .map(|game| self.archive.write(game))
                .fold(Ok(()), Result::and);
            _ = answer.send(committed.and(written));
        }
    }

    /// Commits the changes, and returns the outcome of each.
    fn commit(&mut self, changes: &[&Change], archived: &[String]) -> Vec<Result<(), String>> {
        if matches!(&self.database, Err(outage) if outage.since.elapsed() >= REOPEN_TIME) {
            self.database = Database::open(&self.root).map_err(Outage::new);
        }
        let cause = match &mut self.database {
            Ok(database) => match commit_accepted(database, changes, archived) {
                Ok(outcomes) => return outcomes,
                Err(cause) => format!("{FILE}: {cause}"),
            },
            Err(outage) => return vec![Err(outage.cause.clone()); changes.len()],
        };
        self.database = Err(Outage::new(&cause));
        vec![Err(cause); changes.len()]
    }
}

fn commit_accepted(
    database: &mut Database,
    changes: &[&Change],
    archived: &[String],
) -> Fallible<Vec<Result<(), String>>> {
    if !database.is_in_place() {
        return Err("it has been moved or deleted".into());
    }
    let (mut accepted, mut outcomes) = (Vec::new(), Vec::new());
    for &change in changes {
        outcomes.push(if database.accepts(change) {
            accepted.push(change);
            Ok(())
        } else {
            Err(format!("{FILE} no longer holds the room"))
        });
    }
    database.commit(&accepted, archived)?;
    Ok(outcomes)
}
