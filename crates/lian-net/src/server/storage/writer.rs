//! The only thread that writes to the database. All changes that arrive during one sync are
//! committed together with the next sync.

use std::{
    iter,
    path::PathBuf,
    sync::mpsc::Receiver,
    thread,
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

/// The least time from the start of one commit to the next. On a fast disk, a busy server would
/// otherwise commit each move alone, and spend much of a core on that.
const COMMIT_INTERVAL: Duration = Duration::from_millis(2);

pub(super) enum Job {
    Save(Change, oneshot::Sender<Result<(), String>>),
    /// Work for the club, which is given the database, or the reason why it cannot be used.
    Club(Box<dyn FnOnce(Result<&mut Database, String>) + Send>),
    /// The game with this file name is on the disk, so it can be deleted from the database.
    Archived(String),
    Stop,
}

pub(super) struct Writer {
    database: Result<Database, Outage>,
    /// The data folder and its archive, unless the server saves nothing.
    folder: Option<(PathBuf, Archive)>,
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
    pub(super) fn new(database: Database, folder: Option<(PathBuf, Archive)>) -> Self {
        Self {
            database: Ok(database),
            folder,
        }
    }

    pub(super) fn run(mut self, queue: &Receiver<Job>) {
        while let Ok(first) = queue.recv() {
            let jobs: Vec<_> = iter::once(first).chain(queue.try_iter()).collect();
            let is_last = jobs.iter().any(|job| matches!(job, Job::Stop));
            let started = Instant::now();
            self.work(jobs);
            if is_last {
                break;
            }
            thread::sleep(COMMIT_INTERVAL.saturating_sub(started.elapsed()));
        }
        self.folder
            .iter_mut()
            .for_each(|(_, archive)| archive.finish());
        self.work(queue.try_iter().collect());
    }

    fn work(&mut self, jobs: Vec<Job>) {
        let (mut saves, mut archived, mut for_club) = (Vec::new(), Vec::new(), Vec::new());
        for job in jobs {
            match job {
                Job::Save(change, answer) => saves.push((change, answer)),
                Job::Archived(file_name) => archived.push(file_name),
                Job::Club(work) => for_club.push(work),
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
                .filter_map(|game| Some(self.folder.as_ref()?.1.write(game)))
                .fold(Ok(()), Result::and);
            _ = answer.send(committed.and(written));
        }
        for work in for_club {
            work(
                self.database
                    .as_mut()
                    .map_err(|outage| outage.cause.clone()),
            );
        }
    }

    /// Commits the changes, and returns the outcome of each.
    fn commit(&mut self, changes: &[&Change], archived: &[String]) -> Vec<Result<(), String>> {
        if matches!(&self.database, Err(outage) if outage.since.elapsed() >= REOPEN_TIME)
            && let Some((root, _)) = &self.folder
        {
            self.database = Database::open(root).map_err(Outage::new);
        }
        let cause = match &mut self.database {
            Ok(database) => match commit_accepted(database, changes, archived) {
                Ok(outcomes) => return outcomes,
                Err(cause) => format!("{FILE}: {cause}"),
            },
            Err(outage) => return vec![Err(outage.cause.clone()); changes.len()],
        };
        if self.folder.is_some() {
            self.database = Err(Outage::new(&cause));
        }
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
    if !accepted.is_empty() || !archived.is_empty() {
        database.commit(&accepted, archived)?;
    }
    Ok(outcomes)
}
