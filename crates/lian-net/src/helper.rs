//! Starts threads, with an error if the system refuses one.
//!
//! Tokio's own threads are never used: when one is refused, tokio panics or waits for ever.

use std::{io, sync::mpsc, thread};

use tokio::{
    runtime::{Builder, Handle, Runtime},
    sync::oneshot,
};

/// A thread that has started, and waits for one piece of work that would hold up the tasks on another.
pub(crate) struct Helper(mpsc::Sender<Box<dyn FnOnce() + Send>>);

impl Helper {
    pub(crate) fn start() -> io::Result<Self> {
        let (helper, work) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        spawn("lian-helper", move || _ = work.recv().map(|work| work()))?;
        Ok(Self(helper))
    }

    /// Fails only if the work panics.
    pub(crate) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<T> {
        let (answer, outcome) = oneshot::channel();
        _ = self.0.send(Box::new(move || _ = answer.send(work())));
        outcome.await.map_err(io::Error::other)
    }
}

/// Starts a named thread. The error says that it was a thread that the system refused.
pub(crate) fn spawn(
    name: &str,
    work: impl FnOnce() + Send + 'static,
) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new()
        .name(name.into())
        .spawn(work)
        .map_err(|error| io::Error::new(error.kind(), format!("cannot start a thread: {error}")))
}

/// Starts a thread with a runtime that has no other. It is built there, since a caller that is itself async would panic
/// if it had to drop one.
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
