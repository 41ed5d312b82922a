//! Answers the commands of a manager, the program that runs the game, one after another.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use lian_gomoku::{Board, Color, Point, Position, Refusal, Rule, Size, SizeError};

use super::{
    PASS, coordinates,
    message::{self, Naming},
    numbers,
    settings::Settings,
    yixin,
};
use crate::{Engine, Limits, Query, Stop, board::MAX_POINTS};

/// Lines are not reported before this time, since the first iterations come faster than anyone can
/// read.
const FIRST_PROGRESS: Duration = Duration::from_millis(200);

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("UNKNOWN command {0:?}")]
    Unknown(String),
    #[error("ERROR there is no game yet: send START first")]
    NotStarted,
    #[error("ERROR {0}")]
    Size(#[from] SizeError),
    #[error("ERROR the board has to be square")]
    NotSquare,
    #[error("ERROR rule {0} is not supported: 0 is freestyle, 1 standard and 4 renju")]
    Rule(u64),
    #[error("ERROR {0:?} is not a point of the board, written as x,y")]
    NoPoint(String),
    #[error("ERROR {0:?} is not a stone, written as x,y,1 or x,y,2")]
    NoStone(String),
    #[error("ERROR {0} is taken")]
    Taken(String),
    #[error("ERROR there is no stone on {0}")]
    Vacant(String),
    #[error("ERROR the board is full")]
    Full,
    #[error("ERROR SWAP2BOARD takes 0, 3 or 5 stones")]
    NotSwap2,
    #[error("ERROR this step of the opening does not fit the stones")]
    WrongStep,
    #[error("ERROR {0:?} is not a number from 1 up")]
    NoCount(String),
    #[error("ERROR {0:?} is not a score")]
    NoScore(String),
    #[error("ERROR {0}")]
    Refused(#[from] Refusal),
}

/// Lian's engine as a manager sees it. The protocol calls an engine a brain.
pub(super) struct Brain<'a> {
    pub(super) settings: Settings,
    pub(super) position: Option<Position>,
    pub(super) engine: Option<Engine>,
    /// The moves that the engine must not play. The list survives `START`, which Yixin-Board sends
    /// before every question.
    pub(super) blocked: Vec<Point>,
    /// The manager's names for the points.
    pub(super) naming: Naming,
    /// Where the answers go, and the messages during a search.
    pub(super) output: &'a mut dyn Write,
}

/// Answers `input` until `END`. Each line comes with the signal that stops its search.
pub(super) fn answer_commands(
    input: impl Iterator<Item = (String, Stop)>,
    mut output: impl Write,
) -> io::Result<()> {
    let mut input = input.peekable();
    let mut brain = Brain {
        settings: Settings::default(),
        position: None,
        engine: None,
        blocked: Vec::new(),
        naming: Naming::default(),
        output: &mut output,
    };
    while let Some((line, mut stop)) = input.next() {
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let (word, mut list) = (word.to_ascii_uppercase(), Vec::new());
        // Input that ends within a list must still end the program.
        while ["BOARD", "SWAP2BOARD"].contains(&&*word) || yixin::takes_list(&word) {
            match input.next_if(|(line, _)| !line.eq_ignore_ascii_case("END")) {
                None => return Ok(()),
                Some((line, latest)) if line.eq_ignore_ascii_case("DONE") => {
                    stop = latest;
                    break;
                }
                Some((line, _)) => list.extend((list.len() <= 2 * MAX_POINTS).then_some(line)),
            }
        }
        if word == "END" {
            break;
        }
        let started = Instant::now();
        let reply = brain
            .answer(&word, argument.trim(), &list, stop)
            .unwrap_or_else(|error| Some(brain.with_managers_point_names(error).to_string()));
        if let Some(reply) = reply {
            writeln!(brain.output, "{reply}")?;
            brain.output.flush()?;
        }
        if ["BEGIN", "TURN", "BOARD", "SWAP2BOARD"].contains(&&*word) {
            brain.settings.deduct_time(started.elapsed());
        }
    }
    Ok(())
}

impl Brain<'_> {
    fn answer(
        &mut self,
        word: &str,
        argument: &str,
        list: &[String],
        stop: Stop,
    ) -> Result<Option<String>, Error> {
        let limits = self.settings.limits().with_stop(stop);
        Ok(Some(match word {
            "ABOUT" => format!(
                r#"name="Lian", version="{}", author="The Lian project""#,
                env!("CARGO_PKG_VERSION")
            ),
            "INFO" => {
                let (key, value) = argument.split_once(char::is_whitespace).unwrap_or_default();
                self.settings.set(key, value.trim());
                return Ok(None);
            }
            "START" | "RECTSTART" => {
                let size = size(argument)?;
                // Only Yixin-Board gives `START` both sides, with a space between them.
                if word == "START" && argument.contains(' ') && !argument.contains(',') {
                    self.naming = Naming::RowFirst;
                }
                self.start(size)
            }
            "RESTART" => {
                let size = self.position()?.board.size();
                self.start(size)
            }
            "BEGIN" => self.think(1, &limits)?,
            "TURN" => {
                self.rule()?;
                self.play(argument)?;
                self.think(1, &limits)?
            }
            "PLAY" => self.play(argument)?,
            "BOARD" => {
                self.set_up(list, true)?;
                self.think(1, &limits)?
            }
            "TAKEBACK" => self.take_back(argument)?,
            "SWAP2BOARD" => self.swap2(list, &limits)?,
            _ => return self.answer_yixin(word, argument, list, &limits),
        }))
    }

    /// The error with the manager's name for any point in it.
    fn with_managers_point_names(&self, error: Error) -> Error {
        let (Error::Refused(refusal), Some(position)) = (&error, &self.position) else {
            return error;
        };
        let name = |point| self.naming.convert(point, position.board.size());
        Error::Refused(match *refusal {
            Refusal::Occupied(point) => Refusal::Occupied(name(point)),
            Refusal::Forbidden(point, foul) => Refusal::Forbidden(name(point), foul),
            Refusal::Equivalent(point) => Refusal::Equivalent(name(point)),
            Refusal::NotOffered(point) => Refusal::NotOffered(name(point)),
            other => other,
        })
    }

    pub(super) fn position(&mut self) -> Result<&mut Position, Error> {
        self.position.as_mut().ok_or(Error::NotStarted)
    }

    pub(super) fn rule(&self) -> Result<Rule, Error> {
        self.settings.rule.map_err(Error::Rule)
    }

    fn start(&mut self, size: Size) -> String {
        self.settings.reset_clock();
        (self.position, self.engine) = (Some(Position::empty(size)), None);
        "OK".into()
    }

    pub(super) fn play(&mut self, text: &str) -> Result<String, Error> {
        let position = self.position()?;
        if numbers(text) == numbers::<2>(PASS) {
            position.to_move = !position.to_move;
        } else {
            position
                .play(point(text, position.board.size())?)
                .map_err(|_| Error::Taken(text.into()))?;
        }
        Ok(text.into())
    }

    fn take_back(&mut self, text: &str) -> Result<String, Error> {
        let position = self.position()?;
        let point = point(text, position.board.size())?;
        position.to_move = position
            .board
            .get(point)
            .ok_or_else(|| Error::Vacant(text.into()))?;
        position.board.remove(point);
        Ok("OK".into())
    }

    /// Sets up a position. The list marks each stone as the engine's or the opponent's. The colours
    /// follow from who moved first, or from the numbers of stones.
    pub(super) fn set_up(&mut self, list: &[String], is_own_turn: bool) -> Result<(), Error> {
        let size = self.position()?.board.size();
        let stone = |line: &String| match numbers(line) {
            Some([-1, -1, owner @ (1 | 2)]) => Ok((None, owner == 1)),
            Some([x, y, owner @ (1 | 2)]) => {
                Ok((Some(point(&format!("{x},{y}"), size)?), owner == 1))
            }
            _ => Err(Error::NoStone(line.clone())),
        };
        let stones = list.iter().map(stone).collect::<Result<Vec<_>, _>>()?;
        let lead: i32 = stones
            .iter()
            .map(|&(_, is_own)| if is_own { 1 } else { -1 })
            .sum();
        // In Renju the list should be in the order of play, but a list that is grouped by owner
        // cannot be.
        let is_in_order =
            self.settings.rule == Ok(Rule::Renju) && stones.chunk_by(|a, b| a.1 == b.1).count() > 2;
        let is_black = match lead {
            0 | -1 if !is_in_order => lead == 0,
            _ => stones.first().is_some_and(|&(_, is_own)| is_own),
        };
        let own = if is_black { Color::Black } else { Color::White };
        let mut board = Board::new(size);
        for (point, is_own) in stones
            .into_iter()
            .filter_map(|(point, is_own)| Some((point?, is_own)))
        {
            board
                .place(point, if is_own { own } else { !own })
                .map_err(|_| Error::Taken(coordinates(point, size)))?;
        }
        let has_just_moved = !is_own_turn && is_black && lead == 1;
        self.position = Some(Position {
            board,
            to_move: if has_just_moved { !own } else { own },
        });
        Ok(())
    }

    /// Plays the best move, after a message for each of the best `count`.
    pub(super) fn think(&mut self, count: usize, limits: &Limits) -> Result<String, Error> {
        let (started, rule, position) = (Instant::now(), self.rule()?, self.position()?.clone());
        let size = position.board.size();
        // Managers accept no pass, so if every vacant point is a foul, a foul has to be played.
        let last_resort = size
            .points()
            .find(|&point| position.board.get(point).is_none())
            .ok_or(Error::Full)?;
        let bytes = self.settings.table_bytes();
        // The transposition table is kept as the clock runs down, unless the memory limit no longer
        // allows its size.
        self.engine.take_if(|engine| {
            !(bytes / 2..=self.settings.max_table_bytes()).contains(&engine.memory())
        });
        let engine = self.engine.get_or_insert_with(|| Engine::new(bytes));
        engine.set_threads(self.settings.threads());
        let limits = Limits {
            time: limits
                .time
                .map(|time| time.saturating_sub(started.elapsed())),
            ..limits.clone()
        };
        let query = Query::new(position, rule)
            .with_variations(count)
            .without(self.blocked.clone());
        let analysis = engine.search_reporting(&query, &limits, |so_far| {
            if let Some(best) = so_far.best().filter(|_| self.settings.shows_detail) {
                let best = coordinates(best, size);
                // If the manager has gone, writing the answer will say so.
                _ = writeln!(self.output, "MESSAGE REALTIME BEST {best}");
                if so_far.time >= FIRST_PROGRESS {
                    _ = write!(self.output, "{}", message::write(so_far, self.naming, size));
                }
                _ = self.output.flush();
            }
        });
        let best = self.play(&coordinates(analysis.best().unwrap_or(last_resort), size))?;
        Ok(message::write(&analysis, self.naming, size) + &best)
    }
}

/// Parses a board size: one number, or the same number twice.
fn size(text: &str) -> Result<Size, Error> {
    let mut sides = text.split([',', ' ', '\t']).filter(|side| !side.is_empty());
    let size = sides.next().unwrap_or_default().parse()?;
    if sides.all(|other| other.parse() == Ok(size)) {
        Ok(size)
    } else {
        Err(Error::NotSquare)
    }
}

pub(super) fn point(text: &str, size: Size) -> Result<Point, Error> {
    numbers(text)
        .and_then(|[x, y]| size.point_from_top(x, y))
        .ok_or_else(|| Error::NoPoint(text.into()))
}
