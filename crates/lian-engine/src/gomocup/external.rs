//! Runs another Gomocup engine, and asks that engine for moves.

use std::{
    path::{self, Path, PathBuf},
    time::Duration,
};

use lian_gomoku::{Action, Color, Game, Move, Point, Refusal, Rules};

use super::{
    ExternalError, coordinates,
    message::{Reader, Remark},
    numbers,
    process::Process,
    rule_number,
};
use crate::{Computer, Limits, Stop};

/// How long an engine may overrun its time before it counts as hung. Some engines load large files
/// when they start.
const GRACE: Duration = Duration::from_secs(10);

/// Another engine, running as a separate program. Dropping this value ends the program.
///
/// The commands are the ones that Piskvork sends, since engines built on Gomocup's templates rely
/// on that: `TURN` while a game continues, `RESTART` before another `BOARD`, and a new process if
/// `RESTART` is refused.
///
/// After an error the program's state is unknown, so drop this value and launch the program again.
#[derive(Debug)]
pub struct External {
    program: PathBuf,
    pub(super) process: Process,
    /// The rules that the process was started with.
    rules: Option<Rules>,
    /// The stones on the program's board, in the order that they were sent. The program's own move
    /// is last.
    stones: Vec<Stone>,
    /// True until the program has refused or ignored `RESTART`.
    may_restart: bool,
    grace: Duration,
    /// True until the program has refused or ignored `YXBLOCK`.
    pub(super) may_block: bool,
    messages: Reader,
    /// What the program said about its latest move.
    pub(super) remark: Remark,
}

type Stone = (Color, Point);

impl External {
    /// Runs `program` in its own folder, where engines expect their files.
    ///
    /// # Errors
    /// [`ExternalError::Launch`].
    pub fn launch(program: &Path) -> Result<Self, ExternalError> {
        let program = path::absolute(program).map_err(ExternalError::Launch)?;
        let process = Process::launch(&program).map_err(ExternalError::Launch)?;
        Ok(Self {
            program,
            process,
            rules: None,
            stones: Vec::new(),
            may_restart: true,
            grace: GRACE,
            may_block: true,
            messages: Reader::default(),
            remark: Remark::default(),
        })
    }

    /// Sets how long the program may overrun its time before it counts as hung. The default is 10
    /// seconds.
    #[must_use]
    pub fn with_grace(mut self, grace: Duration) -> Self {
        self.grace = grace;
        self
    }

    /// Whether the protocol can ask for what `game` is waiting for. The protocol has no opening
    /// rules, claims or draws.
    pub fn can_decide(game: &Game) -> bool {
        !game.is_in_opening()
            && game.draw_offer().is_none()
            && game.check(game.actor(), Action::Claim).is_err()
    }

    /// The program's next move in `game`, checked to be legal. The program gets the time that
    /// [`Computer`] would take.
    ///
    /// # Errors
    /// Why the program gave no legal move.
    pub fn decide(&mut self, game: &Game, limits: &Limits) -> Result<Action, ExternalError> {
        let limits = Computer::time_for(game, game.actor(), limits)
            .with_time(crate::computer::THINKING_TIME)
            .divided(1);
        self.ask(game, &[], limits.time.unwrap_or_default(), &limits.stop)
    }

    /// Asks for a move within `time`. Tells the program to leave out the `blocked` moves, which not
    /// every engine understands.
    pub(super) fn ask(
        &mut self,
        game: &Game,
        blocked: &[Point],
        time: Duration,
        stop: &Stop,
    ) -> Result<Action, ExternalError> {
        let (size, own, stones) = (game.board().size(), game.to_move(), stones_in_order(game));
        let known = std::mem::take(&mut self.stones);
        let goes_on = self.rules == Some(game.rules())
            && known.last().is_some_and(|&(color, _)| color == own);
        let reply = match stones.strip_prefix(&*known) {
            Some(&[(color, point)]) if goes_on && color != own => Some(point),
            _ => None,
        };
        if reply.is_none() {
            self.start_new_game(game.rules(), stop)?;
        }
        if !blocked.is_empty() {
            let points: String = blocked
                .iter()
                .map(|&point| coordinates(point, size) + "\n")
                .collect();
            self.process.send(&format!("YXBLOCK\n{points}DONE"))?;
        }
        let line = |&(color, point): &Stone| {
            format!(
                "{},{}\n",
                coordinates(point, size),
                if color == own { 1 } else { 2 }
            )
        };
        let question = match reply {
            Some(point) => format!("TURN {}", coordinates(point, size)),
            None if stones.is_empty() => "BEGIN".into(),
            None => format!("BOARD\n{}DONE", stones.iter().map(line).collect::<String>()),
        };
        let (millis, unlimited) = (time.as_millis(), i32::MAX);
        self.process.send(&format!(
            "INFO timeout_match 0\nINFO time_left {unlimited}\nINFO timeout_turn {millis}\n{question}"
        ))?;

        let [x, y] = self.await_move(time, stop)?;
        let point = size.point_from_top(x, y);
        self.remark = self.messages.finish(point, size);
        let action = point
            .map(Action::Place)
            .or(([x, y] == [-1, -1]).then_some(Action::Pass))
            .ok_or(Refusal::NotNow);
        let action = action.and_then(|action| game.check(game.actor(), action).map(|()| action));
        let action = action.map_err(|_| {
            ExternalError::Illegal(point.map_or(format!("{x},{y}"), |point| point.to_string()))
        })?;
        if let Some(point) = point {
            self.stones = [stones, vec![(own, point)]].concat();
        }
        Ok(action)
    }

    pub(super) fn relaunch(&mut self) -> Result<(), ExternalError> {
        self.process.end();
        self.process = Process::launch(&self.program).map_err(ExternalError::Launch)?;
        self.rules = None;
        Ok(())
    }

    /// Gives the program an empty board under `rules`.
    fn start_new_game(&mut self, rules: Rules, stop: &Stop) -> Result<(), ExternalError> {
        if let Some(earlier) = self.rules.take() {
            let is_alike = (earlier.rule, earlier.size) == (rules.rule, rules.size);
            match (is_alike && self.may_restart).then(|| self.command("RESTART", stop)) {
                Some(Ok(())) => {
                    self.rules = Some(rules);
                    return Ok(());
                }
                Some(Err(ExternalError::Stopped)) => return Err(ExternalError::Stopped),
                outcome => {
                    self.may_restart &= outcome.is_none();
                    self.relaunch()?;
                }
            }
        }
        // Some engines accept the rule only before `START`, and others only after.
        let rule = format!("INFO rule {}", rule_number(rules.rule));
        self.command(&format!("{rule}\nSTART {}", rules.size), stop)?;
        self.process.send(&rule)?;
        self.rules = Some(rules);
        Ok(())
    }

    fn command(&mut self, text: &str, stop: &Stop) -> Result<(), ExternalError> {
        self.process.send(text)?;
        self.process.await_reply(self.grace, stop, |line| {
            line.eq_ignore_ascii_case("OK").then_some(())
        })
    }

    fn await_move(&mut self, time: Duration, stop: &Stop) -> Result<[i32; 2], ExternalError> {
        let suggested =
            |line: &str| numbers(line.strip_prefix("SUGGEST")?).map(|point| (point, true));
        let answer = |line: &str| {
            self.messages.read_line(line);
            numbers(line)
                .map(|point| (point, false))
                .or_else(|| suggested(line))
        };
        let ([x, y], is_suggestion) = self.process.await_reply(time + self.grace, stop, answer)?;
        if is_suggestion {
            self.process.send(&format!("PLAY {x},{y}"))?;
            self.process.await_reply(self.grace, stop, numbers::<2>)?;
        }
        Ok([x, y])
    }
}

/// Engines infer the colours from the order, so stones that were set up are listed as if they had
/// been played in turn. Passes are left out, since the protocol has none.
fn stones_in_order(game: &Game) -> Vec<Stone> {
    let start = game.start().board;
    let [black, white] = [Color::Black, Color::White].map(|color| {
        start
            .points_of(color)
            .map(|point| Move {
                color,
                point: Some(point),
            })
            .collect::<Vec<_>>()
    });
    let turns = (0..black.len().max(white.len()))
        .flat_map(move |turn| [black.get(turn).copied(), white.get(turn).copied()]);
    turns
        .flatten()
        .chain(game.moves().iter().copied())
        .filter_map(|made| Some((made.color, made.point?)))
        .collect()
}
