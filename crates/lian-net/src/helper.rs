//! Starts threads, and returns an error if the system refuses to start one.
//!
//! This crate never lets tokio start threads, because tokio panics or waits for ever when the
//! system refuses.

use std::{io, sync::mpsc, thread};

use tokio::{
    runtime::{Builder, Handle, Runtime},
    sync::oneshot,
};

/// A thread that has started and waits for one job. It is for slow work that would block the async
/// tasks of the caller's thread.
pub(crate) struct HelperThread(mpsc::Sender<Box<dyn FnOnce() + Send>>);

impl HelperThread {
    pub(crate) fn start() -> io::Result<Self> {
        let (helper, work) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        spawn("lian-helper", move || _ = work.recv().map(|work| work()))?;
        Ok(Self(helper))
    }

    /// Runs `work` on the thread. Fails only if `work` panics.
    pub(crate) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<T> {
        let (answer, outcome) = oneshot::channel();
        _ = self.0.send(Box::new(move || _ = answer.send(work())));
        outcome.await.map_err(io::Error::other)
    }
}

/// Starts a named thread. The error's message says that a thread could not be started.
pub(crate) fn spawn(
    name: &str,
    work: impl FnOnce() + Send + 'static,
) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new()
        .name(name.into())
        .spawn(work)
        .map_err(|error| io::Error::new(error.kind(), format!("cannot start a thread: {error}")))
}

/// Starts a thread with a single-threaded tokio runtime. The runtime is built on the new thread,
/// because an async caller would panic if it had to drop a runtime.
pub(crate) fn spawn_runtime(
    name: &str,
    work: impl FnOnce(Runtime) + Send + 'static,
) -> io::Result<(thread::JoinHandle<()>, Handle)> {
    let (built, outcome) = mpsc::channel();
    let thread = spawn(name, move || {
        match Builder::new_current_thread().enable_all().build() {
            Ok(runtime) => {
                _ = built.send(Ok(runtime.handle().clone()));
                work(runtime);
            }
            Err(error) => _ = built.send(Err(error)),
        }
    })?;
    Ok((thread, outcome.recv().map_err(io::Error::other)??))
}
