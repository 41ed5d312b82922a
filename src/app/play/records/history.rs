//! The history: a folder with an SGF file for each game.

use std::{
    fmt, fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{ecs::system::SystemParam, prelude::*};
use jiff::Zoned;
use lian_gomoku::{
    ByPlayer, Game,
    record::{self, Record},
};
use siphasher::sip::SipHasher13;

use super::Source;
use crate::{
    app::{
        platform::store::{Store, Writer},
        play::gomoku::words,
    },
    content::{Locale, children, extension},
};

#[derive(SystemParam)]
pub(crate) struct History<'w> {
    store: Res<'w, Store>,
    writer: Res<'w, Writer>,
    locale: Res<'w, Locale>,
}

impl History<'_> {
    pub(crate) fn folder(&self) -> PathBuf {
        self.store.folder().join("history")
    }

    /// A path for a record that is not in the history yet.
    pub(crate) fn new_path(&self) -> PathBuf {
        self.folder()
            .join(format!("{}-{:08x}.sgf", timestamp(), rand::random::<u32>()))
    }

    pub(crate) fn write(&self, path: PathBuf, record: Arc<Record>) {
        let sgf = fmt::from_fn(move |f| write!(f, "{}", record.sgf()));
        self.writer.write_text(path, sgf);
    }

    pub(crate) fn holds(&self, path: &Path) -> bool {
        path.parent() == Some(&self.folder())
    }

    /// After any writing of it that is still to come.
    pub(crate) fn delete(&self, path: &Path) -> io::Result<()> {
        self.writer.flush();
        fs::remove_file(path)
    }

    /// The first game of one of its files, with all that has been written to that.
    pub(crate) fn read(&self, path: &Path) -> Option<Record> {
        self.writer.flush();
        Source::new(path)
            .read(self.locale.language())
            .ok()?
            .games
            .into_iter()
            .next()
    }

    /// Its files, the newest first.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.writer.flush();
        children(&self.folder())
            .into_iter()
            .rev()
            .filter(|path| extension(path) == "sgf")
            .collect()
    }

    /// The record of a game at this computer, today.
    pub(crate) fn record_of(&self, game: &Game, names: Option<ByPlayer<String>>) -> Record {
        let mut record = Record::of_game(game);
        record.set_date(&Zoned::now().date().to_string());
        let numbered = || ByPlayer::from_fn(|player| words::nameless(&self.locale, game, player));
        if let Some(names) = names.or_else(|| game.rules().opening.has_swaps().then(numbered)) {
            record.set_players(game, &names.into());
        }
        record
    }

    /// Files a game that began at `started`, and gives its path.
    ///
    /// The name depends on the actions. So redoing the last move finds the same file, with any comments that it has by
    /// then, while another ending gets a file of its own.
    pub(crate) fn archive(
        &self,
        game: &Game,
        names: Option<ByPlayer<String>>,
        started: &str,
    ) -> PathBuf {
        let started: String = started
            .chars()
            .filter(|c| c.is_ascii_digit() || *c == '-')
            .collect();
        let path = self
            .folder()
            .join(format!("{started}-{:08x}.sgf", fingerprint(game)));
        if !path.exists() {
            self.write(path.clone(), self.record_of(game, names).into());
        }
        path
    }
}

/// What a list says of a file: its first game, or of a long one only the main line, which is read from its start.
pub(crate) fn outline(path: &Path, language: &str) -> Option<Record> {
    const MOST_BYTES: usize = 1 << 20;
    let mut bytes = Vec::new();
    fs::File::open(path)
        .ok()?
        .take(MOST_BYTES as u64)
        .read_to_end(&mut bytes)
        .ok()?;
    if bytes.len() == MOST_BYTES {
        bytes = main_line(&bytes)?;
    }
    let options = record::Options::default().with_language(language);
    record::open(&bytes, &options)
        .ok()?
        .games
        .into_iter()
        .next()
}

/// SGF up to where its first variation ends, and closed there.
fn main_line(sgf: &[u8]) -> Option<Vec<u8>> {
    let (mut open, mut is_in_value, mut bytes) = (0, false, sgf.iter().enumerate());
    loop {
        match (bytes.next()?, is_in_value) {
            ((_, b'\\'), true) => _ = bytes.next(),
            ((_, b'['), false) | ((_, b']'), true) => is_in_value = !is_in_value,
            ((_, b'('), false) => open += 1,
            ((end, b')'), false) => return Some([&sgf[..end], &b")".repeat(open)].concat()),
            _ => {}
        }
    }
}

/// The present moment, in a form that sorts and suits a file name.
pub(crate) fn timestamp() -> String {
    Zoned::now().strftime("%Y-%m-%d-%H%M%S").to_string()
}

/// Stored files are named by this, so it never changes: SipHash-1-3 with a zero key, of the SGF as version 0.1.0
/// heads it, and then the byte 0xFF.
fn fingerprint(game: &Game) -> u32 {
    let sgf = Record::of_game(game).to_sgf().replacen(
        concat!("Lian:", env!("CARGO_PKG_VERSION")),
        "Lian:0.1.0",
        1,
    );
    SipHasher13::new().hash(&[sgf.as_bytes(), &[0xFF]].concat()) as u32
}
