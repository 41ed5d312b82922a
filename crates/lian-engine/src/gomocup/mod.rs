//! The Gomocup protocol, from both ends: Lian as an engine under a manager, and other engines as
//! Lian's opponents. The protocol calls an engine a brain, and the program that runs the game a
//! manager.

mod adviser;
mod bench;
mod brain;
mod error;
mod external;
mod input;
mod lines;
mod message;
mod openings;
mod process;
mod settings;
mod yixin;

use std::{io, process::ExitCode, thread};

use clap::Parser;
use lian_gomoku::{Point, Rule, Size};

pub use self::{
    adviser::{Opinion, Suggestion},
    error::ExternalError,
    external::External,
};
use crate::STACK_BYTES;

/// How an engine writes a pass.
const PASS: &str = "-1,-1";

/// Lian's Gomoku and Renju engine. With no command, it speaks the Gomocup protocol on standard
/// input and output.
#[derive(Parser)]
#[command(name = "pbrain-lian", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Searches fixed positions to a fixed depth, and prints the nodes and the nodes a second.
    Bench,
}

/// Runs `pbrain-lian`.
pub fn main() -> ExitCode {
    let work = match Arguments::parse().command {
        Some(Command::Bench) => bench::run,
        None => serve,
    };
    match thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)
        .map_err(thread_error)
        .map(thread::JoinHandle::join)
    {
        Ok(Ok(Ok(()))) => ExitCode::SUCCESS,
        // The manager has closed the pipe.
        Ok(Ok(Err(error))) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Ok(Ok(Err(error))) | Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        Ok(Err(_)) => ExitCode::FAILURE,
    }
}

fn serve() -> io::Result<()> {
    brain::answer_commands(input::read_ahead()?, io::stdout().lock())
}

/// Adds context to the system's error, since "Resource temporarily unavailable" does not say what
/// failed.
fn thread_error(error: io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("the system refuses another thread: {error}"),
    )
}

/// Answers a manager's `input` with every search stopped, for the fuzzer.
#[cfg(fuzzing)]
pub fn answer_at_once(input: &[u8]) {
    let stop = crate::Stop::default();
    stop.raise();
    _ = brain::answer_commands(
        lines::read(input).map(|line| (line, stop.clone())),
        io::sink(),
    );
}

/// The value of `INFO rule`.
fn rule_number(rule: Rule) -> u8 {
    match rule {
        Rule::Standard => 1,
        Rule::Renju => 4,
        _ => 0,
    }
}

fn coordinates(point: Point, size: Size) -> String {
    format!("{},{}", point.col(), size.row_from_top(point))
}

/// Parses exactly `N` whole numbers, with commas between them.
fn numbers<const N: usize>(text: &str) -> Option<[i32; N]> {
    text.split(',')
        .map(|number| number.trim().parse().ok())
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}
