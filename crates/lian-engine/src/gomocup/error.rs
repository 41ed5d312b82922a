//! How another engine can fail.

use std::io;

/// Why another engine gave no move.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExternalError {
    /// The system could not run the program.
    #[error("the program cannot be started: {0}")]
    Launch(#[source] io::Error),
    /// The program ended, or closed its output.
    #[error("the program has crashed or ended")]
    Ended,
    /// The program did not answer in time.
    #[error("the program does not answer")]
    Hung,
    /// The program answered with this error.
    #[error("the program refuses: {0}")]
    Refused(String),
    /// The program answered with this move, which is off the board or against the rules.
    #[error("the program played {0}, which is not allowed")]
    Illegal(String),
    /// The wait was stopped.
    #[error("the wait was stopped")]
    Stopped,
}
