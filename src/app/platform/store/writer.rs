//! Writes files atomically on a thread of its own, so that a slow disk holds up no frame.

use std::{
    collections::BTreeMap,
    fmt::Display,
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use atomic_write_file::AtomicWriteFile;
use bevy::prelude::*;

use crate::{content::Problem, waker::Waker};

#[derive(Resource)]
pub(crate) struct Writer {
    jobs: Sender<Job>,
    failures: Mutex<Receiver<Problem>>,
}

type Writing = Box<dyn Fn(&Path) -> io::Result<()> + Send>;

enum Job {
    Write(PathBuf, Writing),
    /// Dropped once everything before it has been tried.
    Flush(Sender<()>),
}

impl Writer {
    pub(super) fn start(waker: Waker) -> Self {
        let (jobs, queue) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        thread::spawn(move || {
            work(&queue, |problem| {
                _ = report.send(problem);
                waker.wake();
            });
        });
        Self {
            jobs,
            failures: Mutex::new(failures),
        }
    }

    pub(super) fn write(
        &self,
        path: PathBuf,
        writing: impl Fn(&Path) -> io::Result<()> + Send + 'static,
    ) {
        _ = self.jobs.send(Job::Write(path, Box::new(writing)));
    }

    /// Writes a file that is not a document, in the same way. The text is put together as it is written.
    pub(crate) fn write_text(&self, path: PathBuf, text: impl Display + Send + 'static) {
        self.write(path, move |path| write_atomically(path, &text));
    }

    /// Waits until everything so far is on the disk.
    pub(crate) fn flush(&self) {
        let (done, wait) = mpsc::channel();
        _ = self.jobs.send(Job::Flush(done));
        _ = wait.recv();
    }

    /// Writing has begun to fail. This is told once, until it has worked again.
    pub(super) fn new_failure(&self) -> Option<Problem> {
        self.failures.lock().ok()?.try_recv().ok()
    }
}

/// Keeps only the latest job for each file, and tries a file that failed again with every later job.
fn work(queue: &Receiver<Job>, report: impl Fn(Problem)) {
    let mut unwritten = BTreeMap::new();
    while let Ok(first) = queue.recv() {
        let mut may_report = unwritten.is_empty();
        let mut waiting = Vec::new();
        for job in [first].into_iter().chain(queue.try_iter()) {
            match job {
                Job::Write(path, writing) => _ = unwritten.insert(path, writing),
                Job::Flush(done) => waiting.push(done),
            }
        }
        unwritten.retain(|path, writing| {
            let Err(error) = writing(path) else {
                return false;
            };
            if std::mem::take(&mut may_report) {
                report(Problem::new(path, error));
            }
            true
        });
    }
}

pub(super) fn write_atomically(path: &Path, text: impl Display) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut file = BufWriter::new(AtomicWriteFile::open(path)?);
    write!(file, "{text}")?;
    file.into_inner()?.commit()
}
