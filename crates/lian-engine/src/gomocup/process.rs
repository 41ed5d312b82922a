//! Runs another program, and exchanges lines of text with it.

use std::{
    io::{self, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use super::{ExternalError, lines};
use crate::Stop;

/// How often a wait checks its stop signal.
const POLL: Duration = Duration::from_millis(10);

/// How long an engine has after `END` to save its files.
const ENDING_TIME: Duration = Duration::from_secs(1);

/// A running program. Dropping this value ends the program.
#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    replies: Receiver<String>,
}

impl Process {
    /// Runs `program` in its own folder, where engines expect their files.
    pub(super) fn launch(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.current_dir(program.parent().unwrap_or(program));
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (output, (sender, replies)) = (child.stdout.take(), mpsc::sync_channel(256));
        let process = Self { child, replies };
        let output = BufReader::new(output.ok_or(io::ErrorKind::BrokenPipe)?);
        thread::Builder::new()
            .spawn(move || lines::read(output).try_for_each(|line| sender.send(line)))
            .map_err(super::thread_error)?;
        Ok(process)
    }

    /// A message is far smaller than a pipe's buffer, so this call does not block even if the
    /// engine has stopped reading.
    pub(super) fn send(&mut self, text: &str) -> Result<(), ExternalError> {
        let input = self.child.stdin.as_mut().ok_or(ExternalError::Ended)?;
        input
            .write_all(format!("{text}\n").replace('\n', "\r\n").as_bytes())
            .map_err(|_| ExternalError::Ended)
    }

    /// Asks the program to end, and waits up to [`ENDING_TIME`].
    pub(super) fn end(&mut self) {
        _ = self.send("END");
        _ = self.await_reply(ENDING_TIME, &Stop::default(), |_| None::<()>);
    }

    /// Waits for the first line that `answer` accepts. Engines also write many other lines.
    pub(super) fn await_reply<T>(
        &self,
        time: Duration,
        stop: &Stop,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, ExternalError> {
        let started = Instant::now();
        while started.elapsed() < time {
            match self.replies.recv_timeout(POLL) {
                _ if stop.is_raised() => return Err(ExternalError::Stopped),
                Ok(line) if line.starts_with("ERROR") || line.starts_with("UNKNOWN") => {
                    return Err(ExternalError::Refused(line));
                }
                Ok(line) => match answer(&line) {
                    Some(answer) => return Ok(answer),
                    None => continue,
                },
                Err(RecvTimeoutError::Disconnected) => return Err(ExternalError::Ended),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(ExternalError::Hung)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
