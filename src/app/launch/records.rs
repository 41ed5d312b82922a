//! `lian record`, which converts a game record, and `lian diagram`, which draws one.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use lian_content::Problem;
use lian_gomoku::{
    Symmetry,
    record::{Collection, Encoding, Loss, NodeId, Record, Target},
};

use super::{
    arguments::Format,
    terminal::{printable, warn},
    tools::CommandResult,
};
use crate::app::play::records::{Source, printed_diagram::PrintedDiagram, write_as};

pub(super) struct RecordFile {
    pub(super) path: PathBuf,
    pub(super) collection: Collection,
}

impl RecordFile {
    pub(super) fn read(source: Source, language: &str) -> Result<Self, Problem> {
        let collection = source.read(language)?;
        warn(source.warnings(&collection));
        Ok(Self {
            path: source.path,
            collection,
        })
    }

    /// The game with this number, or all games if no number is given.
    fn games(&self, number: Option<NonZeroUsize>) -> Result<&[Record], Problem> {
        let Collection {
            games,
            numbers,
            omissions,
            ..
        } = &self.collection;
        let (Some(number), count) = (number, games.len()) else {
            return Ok(games);
        };
        let cause = match numbers.binary_search(&number.get()) {
            Ok(index) => return Ok(&games[index..=index]),
            Err(_) if omissions.is_empty() => {
                format!("there is no game {number}, since the file has {count}")
            }
            Err(_) => format!("game {number} is not among the {count} that can be read"),
        };
        Err(Problem::new(&self.path, cause))
    }

    /// The chosen game, or the file's only game. `what` names the output that can hold only one
    /// game, for the error message.
    fn one_game(&self, number: Option<NonZeroUsize>, what: &str) -> Result<&Record, Problem> {
        match self.games(number)? {
            [game] => Ok(game),
            games => {
                let cause = format!(
                    "{what} holds one game, and the file has {}; choose with --game N",
                    games.len()
                );
                Err(Problem::new(&self.path, cause))
            }
        }
    }

    pub(super) fn convert(
        &self,
        format: Format,
        number: Option<NonZeroUsize>,
        encoding: Option<Encoding>,
    ) -> CommandResult {
        let is_terminal = io::stdout().is_terminal();
        let target = match format {
            Format::Lib if is_terminal => {
                return Err("a library is no text; send it to a file with > NAME.lib".into());
            }
            Format::Lib => Target::Library(
                encoding
                    .or(self.collection.encoding)
                    .unwrap_or(Encoding::UTF_8),
            ),
            _ if encoding.is_some() => {
                return Err(
                    "--to-encoding goes with --to lib; all else is written in UTF-8".into(),
                );
            }
            Format::Pos => Target::Pos,
            Format::Sgf => Target::Sgf,
            Format::Psq => Target::Psq,
        };
        let games = match format {
            Format::Psq => std::slice::from_ref(self.one_game(number, "PSQ")?),
            _ => self.games(number)?,
        };
        let merged = (format == Format::Lib && games.len() > 1).then(|| self.merged(games));
        let mut out = BufWriter::new(io::stdout().lock());
        for record in merged.as_ref().map_or(games, std::slice::from_ref) {
            let mut bytes = Vec::new();
            write_as(target, record, &mut bytes)
                .map_err(|cause| Problem::new(&self.path, cause))?;
            match is_terminal {
                true => write!(out, "{}", printable(&String::from_utf8_lossy(&bytes)))?,
                false => out.write_all(&bytes)?,
            }
        }
        out.flush()?;
        warn(Loss::summary(&target.losses(games)).map(|losses| Problem::new(&self.path, losses)));
        Ok(())
    }

    fn merged(&self, games: &[Record]) -> Record {
        let (record, report) = Record::merged(games);
        let left_out = |&index: &usize| {
            let cause = format!(
                "game {} is left out: it has another board size, or set-up stones",
                self.collection.numbers[index]
            );
            Problem::new(&self.path, cause)
        };
        warn(report.refused.iter().map(left_out));
        record
    }

    pub(super) fn draw(
        &self,
        number: Option<NonZeroUsize>,
        moves: Option<usize>,
        out: &Path,
    ) -> CommandResult {
        let game = self.one_game(number, "a diagram")?;
        let mut line: Vec<_> = game.continuation(NodeId::ROOT).collect();
        let ends: Vec<_> = (0..line.len())
            .filter(|&index| game.move_at(line[index]).is_some())
            .collect();
        match moves {
            Some(moves) if moves > ends.len() => {
                let cause = format!(
                    "there is no move {moves}, since the game has {}",
                    ends.len()
                );
                return Err(Problem::new(&self.path, cause).into());
            }
            // A node without a move belongs to the move before it.
            Some(moves) => line.truncate(ends.get(moves).copied().unwrap_or(usize::MAX)),
            None => {}
        }
        let diagram = PrintedDiagram::new(game, &line, Symmetry::default());
        Ok(diagram
            .save(out)
            .map_err(|cause| Problem::new(out, cause))?)
    }
}
