//! Writes files on a thread of its own, so that a slow disk holds up no frame.

use std::{
    collections::{BTreeMap, VecDeque},
    io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use lian_content::{Problem, writing::remove_all_unfinished};
use lian_runtime::Waker;

/// How long to wait before retrying a failed write.
const RETRY_TIME: Duration = Duration::from_secs(2);
/// A write that takes longer than this counts as slow, and the player is told that the game is
/// still saving.
pub(crate) const SLOW: Duration = Duration::from_secs(2);

/// A handle to the writing thread, which runs until the last handle is dropped.
#[derive(Resource, Clone)]
pub(crate) struct Writer {
    jobs: Sender<Job>,
    backlog: Arc<Mutex<Backlog>>,
}

/// What is not on the disk yet.
#[derive(Default)]
struct Backlog {
    /// When each write that has not been tried yet was requested, oldest first.
    asked: VecDeque<Instant>,
    /// Why the last attempt failed.
    failure: Option<Problem>,
}

type Writing = Box<dyn Fn(&Path) -> io::Result<()> + Send>;

enum Job {
    Write(PathBuf, Writing),
    /// The sender is dropped once all earlier writes have been tried.
    Flush(Sender<()>),
}

fn locked(backlog: &Mutex<Backlog>) -> MutexGuard<'_, Backlog> {
    backlog.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Writer {
    /// Starts the thread, which first removes the unfinished files that a killed process left in
    /// `folder`.
    pub(super) fn start(folder: PathBuf, waker: Waker) -> Self {
        let (jobs, queue) = mpsc::channel();
        let backlog = Arc::<Mutex<Backlog>>::default();
        let (shared, folder_to_clean) = (backlog.clone(), folder.clone());
        let write = move || {
            remove_all_unfinished(&folder_to_clean);
            write_queued_files(&queue, &shared, &waker);
        };
        let started = crate::app::platform::priority::behind_the_window(|| {
            thread::Builder::new().spawn(write)
        });
        if let Err(error) = started {
            locked(&backlog).failure = Some(Problem::new(folder, error));
        }
        Self { jobs, backlog }
    }

    /// Queues `writing`, replacing any queued write to the same path. The write is retried until it
    /// succeeds.
    pub(crate) fn write(
        &self,
        path: PathBuf,
        writing: impl Fn(&Path) -> io::Result<()> + Send + 'static,
    ) {
        locked(&self.backlog).asked.push_back(Instant::now());
        _ = self.jobs.send(Job::Write(path, Box::new(writing)));
    }

    /// Waits until every write queued so far has been tried.
    pub(crate) fn flush(&self) {
        let (done, wait) = mpsc::channel();
        _ = self.jobs.send(Job::Flush(done));
        _ = wait.recv();
    }

    /// Why a file cannot be written. Returns `None` again once writing succeeds.
    pub(crate) fn failure(&self) -> Option<Problem> {
        locked(&self.backlog).failure.clone()
    }

    /// How long the oldest write has been waiting or under way.
    pub(crate) fn lag(&self) -> Option<Duration> {
        locked(&self.backlog).asked.front().map(Instant::elapsed)
    }
}

fn write_queued_files(queue: &Receiver<Job>, backlog: &Mutex<Backlog>, waker: &Waker) {
    let mut unwritten = BTreeMap::new();
    loop {
        let timeout = if unwritten.is_empty() {
            Duration::MAX
        } else {
            RETRY_TIME
        };
        let first = queue.recv_timeout(timeout);
        if matches!(first, Err(RecvTimeoutError::Disconnected)) {
            return;
        }
        let (mut count, mut waiting) = (0, Vec::new());
        for job in first.into_iter().chain(queue.try_iter()) {
            match job {
                Job::Write(path, writing) => {
                    unwritten.insert(path, writing);
                    count += 1;
                }
                Job::Flush(done) => waiting.push(done),
            }
        }
        let mut failure = None;
        unwritten.retain(|path, writing| {
            let error = writing(path).err();
            error
                .map(|error| failure = Some(Problem::new(path, error)))
                .is_some()
        });
        let mut backlog = locked(backlog);
        let was_slow = backlog
            .asked
            .drain(..count)
            .any(|asked| asked.elapsed() >= SLOW);
        if was_slow || failure.is_some() != backlog.failure.is_some() {
            waker.wake();
        }
        backlog.failure = failure;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_is_tried_again_with_no_further_change() {
        use std::sync::atomic::{AtomicBool, Ordering};

        static HAS_ROOM: AtomicBool = AtomicBool::new(false);
        let folder = tempfile::tempdir().unwrap();
        let writer = Writer::start(folder.path().into(), Waker::default());
        let (done, wait) = mpsc::channel();
        writer.write("file".into(), move |_| {
            match HAS_ROOM.load(Ordering::SeqCst) {
                true => done.send(()).map_err(io::Error::other),
                false => Err(io::ErrorKind::StorageFull.into()),
            }
        });
        writer.flush();
        assert!(writer.failure().is_some());
        HAS_ROOM.store(true, Ordering::SeqCst);
        wait.recv_timeout(Duration::from_secs(60)).unwrap();
        writer.flush();
        assert_eq!((writer.failure(), writer.lag()), (None, None));
    }
}
