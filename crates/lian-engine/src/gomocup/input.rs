//! Reads a manager's commands before the earlier commands are answered, so that a search can be
//! stopped.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use super::lines;
use crate::Stop;

const LINES_AHEAD: usize = 1024;
/// Once the input has closed, each command gets this long, so that the short searches that a script
/// pipes in can finish.
const CLOSING_TIME: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_millis(10);

/// When the engine took its latest line, and that line's stop signal.
type Latest = Mutex<(Instant, Stop)>;

/// The lines of standard input, each with the signal that stops its search.
///
/// `YXSTOP` raises the signals of the earlier lines only.
pub(super) fn read_ahead() -> io::Result<impl Iterator<Item = (String, Stop)>> {
    let (sender, queue) = mpsc::sync_channel(LINES_AHEAD);
    let latest = Arc::new(Latest::new((Instant::now(), Stop::default())));
    let watched = latest.clone();
    let reader = thread::Builder::new().spawn(move || {
        forward(sender);
        cut_searches_short(&watched);
    });
    reader.map_err(super::thread_error)?;
    Ok(queue.into_iter().inspect(move |(_, stop)| {
        *latest.lock().unwrap_or_else(PoisonError::into_inner) = (Instant::now(), stop.clone());
    }))
}

fn forward(sender: mpsc::SyncSender<(String, Stop)>) {
    // The signals of the lines that may be unanswered: the queued lines, and the line that the
    // engine is working on.
    let mut unanswered = VecDeque::<Stop>::new();
    for line in lines::read(io::stdin().lock()) {
        if ["YXSTOP", "STOP"]
            .iter()
            .any(|word| line.eq_ignore_ascii_case(word))
        {
            unanswered.drain(..).for_each(|stop| stop.raise());
            continue;
        }
        let stop = Stop::default();
        if sender.send((line, stop.clone())).is_err() {
            return;
        }
        unanswered.push_front(stop);
        unanswered.truncate(LINES_AHEAD + 1);
    }
}

/// Stops each search after [`CLOSING_TIME`]. Runs until the program ends, which happens when the
/// last line is answered.
fn cut_searches_short(latest: &Latest) -> ! {
    thread::sleep(CLOSING_TIME);
    loop {
        let (taken, stop) = latest
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        if taken.elapsed() >= CLOSING_TIME {
            stop.raise();
        }
        thread::sleep(POLL);
    }
}
