//! The history: a folder with an SGF file for each game.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};
use jiff::Zoned;
use lian_content::Locale;
use lian_gomoku::{ByPlayer, Game, record::Record};
use siphasher::sip::SipHasher13;

use super::{Source, files::HistoryFiles};
use crate::app::play::gomoku::words;

#[derive(SystemParam, Deref)]
pub(crate) struct History<'w> {
    #[deref]
    files: Res<'w, HistoryFiles>,
    locale: Res<'w, Locale>,
}

impl History<'_> {
    /// The first game of one of its files, with all its edits, to go on editing.
    pub(crate) fn open(&self, path: &Path) -> Option<Record> {
        self.flush();
        let source = Source::new(path);
        self.note_opening(path, source.stamp);
        match self.unwritten(path) {
            Some(record) => Some(Record::clone(&record)),
            None => source
                .read(self.locale.language())
                .ok()?
                .games
                .into_iter()
                .next(),
        }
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
        if self.unwritten(&path).is_none() && !path.exists() {
            self.write(path.clone(), self.record_of(game, names).into());
        }
        path
    }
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
