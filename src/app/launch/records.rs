//! The commands that convert a record and draw it.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use lian_gomoku::{
    Position, Rules, Size, Symmetry,
    record::{Collection, Encoding, NodeId, Record},
};

use super::tools::{Fallible, warn};
use crate::{
    app::play::records::{Format, Source, figure::Figure},
    content::Problem,
};

pub(super) struct RecordFile {
    pub(super) path: PathBuf,
    pub(super) collection: Collection,
}

impl RecordFile {
    pub(super) fn read(
        path: &Path,
        encoding: Option<Encoding>,
        language: &str,
    ) -> Result<Self, Problem> {
        let source = Source {
            encoding,
            ..Source::new(path)
        };
        let collection = source.read(language)?;
        warn(source.warnings(&collection));
        Ok(Self {
            path: source.path,
            collection,
        })
    }

    /// The game with this number, or all of them.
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

    /// `what` is the thing that holds only one game.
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
    ) -> Fallible {
        let mut out = BufWriter::new(io::stdout().lock());
        match format {
            Format::Lib if io::stdout().is_terminal() => {
                return Err("a library is no text; send it to a file with > NAME.lib".into());
            }
            Format::Lib => out.write_all(&self.library(self.games(number)?, encoding)?)?,
            _ if encoding.is_some() => {
                return Err(
                    "--to-encoding goes with --to lib; all else is written in UTF-8".into(),
                );
            }
            Format::Psq => format.write(self.one_game(number, "PSQ")?, &mut out)?,
            _ => self
                .games(number)?
                .iter()
                .try_for_each(|record| format.write(record, &mut out))?,
        }
        Ok(out.flush()?)
    }

    fn library(&self, games: &[Record], encoding: Option<Encoding>) -> Result<Vec<u8>, Problem> {
        let mut merged = Record::new(Rules::default(), &Position::empty(Size::STANDARD));
        for (game, number) in games
            .iter()
            .zip(&self.collection.numbers)
            .filter(|_| games.len() > 1)
        {
            let left_out = merged
                .merge(game)
                .err()
                .map(|cause| format!("game {number} is left out: {cause}"));
            warn(left_out.map(|cause| Problem::new(&self.path, cause)));
        }
        let record = if let [only] = games { only } else { &merged };
        let encoding = encoding
            .or(self.collection.encoding)
            .unwrap_or(Encoding::UTF_8);
        let library = record
            .to_library(encoding)
            .map_err(|cause| Problem::new(&self.path, cause))?;
        let lost = Some(library.lost_marks).filter(|&count| count > 0);
        warn(lost.map(|count| {
            format!("{count} marks are left out: RenLib has none on earlier stones, and one label a move")
        }));
        Ok(library.bytes)
    }

    pub(super) fn draw(
        &self,
        number: Option<NonZeroUsize>,
        moves: Option<usize>,
        out: &Path,
    ) -> Fallible {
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
            // Nodes with no move belong to the one before them.
            Some(moves) => line.truncate(ends.get(moves).copied().unwrap_or(usize::MAX)),
            None => {}
        }
        let figure = Figure::new(game, &line, Symmetry::default());
        Ok(figure.save(out).map_err(|cause| Problem::new(out, cause))?)
    }
}
