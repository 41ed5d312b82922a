//! The history: a folder with an SGF file for each game.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};
use jiff::Zoned;
use lian_content::Locale;
use lian_gomoku::{ByPlayer, Game, record::Record};
use siphasher::sip::SipHasher13;

use super::{Source, files::HistoryFiles};
use crate::app::play::gomoku::words;

/// Saves games to the history, and opens them again.
#[derive(SystemParam, Deref)]
pub(crate) struct History<'w> {
    #[deref]
    files: Res<'w, HistoryFiles>,
    locale: Res<'w, Locale>,
}

impl History<'_> {
    /// Opens the first game in a history file for editing, including edits not yet written.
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

    /// Makes a record of a game played at this computer, dated today.
    pub(crate) fn record_of(&self, game: &Game, names: Option<ByPlayer<String>>) -> Record {
        let mut record = Record::of_game(game);
        record.set_date(&Zoned::now().date().to_string());
        let numbered =
            || ByPlayer::from_fn(|player| words::default_player_name(&self.locale, game, player));
        if let Some(names) = names.or_else(|| game.rules().opening.has_swaps().then(numbered)) {
            record.set_players(game, &names.into());
        }
        record
    }

    /// Saves a game that began at `started` to the history, and returns the file's path.
    ///
    /// The file name depends on the game's actions. Redoing the last move therefore finds the same
    /// file, with any comments added since, while a different ending gets its own file.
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

/// Stored files are named after this hash, so the algorithm must never change: SipHash-1-3 with a
/// zero key, over the SGF with version 0.1.0 in its header, followed by the byte 0xFF.
fn fingerprint(game: &Game) -> u32 {
    let sgf = Record::of_game(game).to_sgf().replacen(
        concat!("Lian:", env!("CARGO_PKG_VERSION")),
        "Lian:0.1.0",
        1,
    );
    SipHasher13::new().hash(&[sgf.as_bytes(), &[0xFF]].concat()) as u32
}
