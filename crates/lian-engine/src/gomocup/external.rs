//! Runs another Gomocup brain, and asks it for moves.

use std::{
    io::{self, BufReader, Write},
    path::{self, Path},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use lian_gomoku::{Action, Color, Game, Move, Point, Refusal, Rules};

use super::{PASS, coordinates, lines, numbers, rule_number};
use crate::{Computer, Limits, Stop};

/// What a brain may take beyond its time before it counts as hung. Some load large files when they start.
const GRACE: Duration = Duration::from_secs(10);
/// How often a wait looks at its stop signal.
const POLL: Duration = Duration::from_millis(10);

/// Why a brain gave no move.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExternalError {
    /// The system could not run the program.
    #[error("the program cannot be started: {0}")]
    Launch(#[source] io::Error),
    /// It ended, or closed its output.
    #[error("the program has crashed or ended")]
    Ended,
    /// It did not answer in time.
    #[error("the program does not answer")]
    Hung,
    /// It answered with this error.
    #[error("the program refuses: {0}")]
    Refused(String),
    /// It answered with this move, which is off the board or against the rules.
    #[error("the program played {0}, which is not allowed")]
    Illegal(String),
    /// The wait was stopped.
    #[error("the wait was stopped")]
    Stopped,
}

/// Another engine, running as a program of its own. Dropping this ends the program.
///
/// After an error its state is unknown, so drop it and launch it again.
#[derive(Debug)]
pub struct External {
    child: Child,
    replies: Receiver<String>,
    /// The rules that it was last started with.
    rules: Option<Rules>,
    grace: Duration,
}

impl External {
    /// Runs `program` in its own folder, where brains expect their files.
    ///
    /// # Errors
    /// [`ExternalError::Launch`].
    pub fn launch(program: &Path) -> Result<Self, ExternalError> {
        let launch = || {
            let program = path::absolute(program)?;
            let mut command = Command::new(&program);
            command.current_dir(program.parent().unwrap_or(&program));
            #[cfg(windows)]
            {
                const CREATE_NO_WINDOW: u32 = 0x0800_0000;
                std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
            }
            let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
            let (output, (sender, replies)) = (child.stdout.take(), mpsc::sync_channel(256));
            let external = Self { child, replies, rules: None, grace: GRACE };
            let output = BufReader::new(output.ok_or(io::ErrorKind::BrokenPipe)?);
            thread::Builder::new().spawn(move || lines::read(output).try_for_each(|line| sender.send(line)))?;
            Ok(external)
        };
        launch().map_err(ExternalError::Launch)
    }

    /// Sets how long it may overrun its time before it counts as hung. The default is 10 seconds.
    #[must_use]
    pub fn with_grace(mut self, grace: Duration) -> Self {
        self.grace = grace;
        self
    }

    /// Whether the protocol can ask for what `game` is waiting for. It knows no opening rules, claims or draws.
    pub fn can_decide(game: &Game) -> bool {
        !game.is_in_opening() && game.draw_offer().is_none() && game.check(game.actor(), Action::Claim).is_err()
    }

    /// Its next move in `game`, which the referee accepts. It gets the time that [`Computer`] would take.
    ///
    /// # Errors
    /// Why there is none.
    pub fn decide(&mut self, game: &Game, limits: &Limits) -> Result<Action, ExternalError> {
        let (rules, size) = (game.rules(), game.board().size());
        if self.rules != Some(rules) {
            self.send(&format!("INFO rule {}\nSTART {size}", rule_number(rules.rule)))?;
            self.await_reply(Duration::ZERO, &limits.stop, |line| line.eq_ignore_ascii_case("OK").then_some(()))?;
            self.rules = Some(rules);
        }
        let time = Computer::time_for(game, game.actor(), limits).divided(1).time.unwrap_or_default();
        let stone = |made: Move| {
            let place = made.point.map_or(PASS.into(), |point| coordinates(point, size));
            format!("{place},{}\n", if made.color == game.to_move() { 1 } else { 2 })
        };
        let (stones, millis) = (stones_in_order(game).map(stone).collect::<String>(), time.as_millis());
        self.send(&format!(
            "INFO timeout_match 0\nINFO time_left {}\nINFO timeout_turn {millis}\nBOARD\n{stones}DONE",
            i32::MAX
        ))?;
        let suggested = |line: &str| numbers(line.strip_prefix("SUGGEST")?).map(|point| (point, true));
        let answer = |line: &str| numbers(line).map(|point| (point, false)).or_else(|| suggested(line));
        let ([x, y], is_suggestion) = self.await_reply(time, &limits.stop, answer)?;
        if is_suggestion {
            self.send(&format!("PLAY {x},{y}"))?;
            self.await_reply(Duration::ZERO, &limits.stop, numbers::<2>)?;
        }
        let placed = size.point_from_top(x, y).map(Action::Place);
        let action = placed.or(([x, y] == [-1, -1]).then_some(Action::Pass)).ok_or(Refusal::NotNow);
        action.and_then(|action| game.check(game.actor(), action).map(|()| action)).map_err(|_| {
            ExternalError::Illegal(size.point_from_top(x, y).as_ref().map_or(format!("{x},{y}"), Point::to_string))
        })
    }

    /// A message is far smaller than a pipe holds, so a brain that has stopped reading cannot block this.
    fn send(&mut self, text: &str) -> Result<(), ExternalError> {
        let input = self.child.stdin.as_mut().ok_or(ExternalError::Ended)?;
        input.write_all(format!("{text}\n").replace('\n', "\r\n").as_bytes()).map_err(|_| ExternalError::Ended)
    }

    /// The first line that is an `answer`. Brains also write much else.
    fn await_reply<T>(
        &self,
        time: Duration,
        stop: &Stop,
        answer: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ExternalError> {
        let started = Instant::now();
        while started.elapsed() < time + self.grace {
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

impl Drop for External {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Brains tell the colours from the order, so stones that were set up are listed as if they had been played in turn.
fn stones_in_order(game: &Game) -> impl Iterator<Item = Move> {
    let start = game.start().board;
    let [black, white] = [Color::Black, Color::White]
        .map(|color| start.points_of(color).map(|point| Move { color, point: Some(point) }).collect::<Vec<_>>());
    let turns =
        (0..black.len().max(white.len())).flat_map(move |turn| [black.get(turn).copied(), white.get(turn).copied()]);
    turns.flatten().chain(game.moves().iter().copied())
}
