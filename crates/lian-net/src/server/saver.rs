//! Keeps one room's files up to date. A full disk does not stop the game: what failed is tried again until it works.

use std::{collections::BTreeMap, io, time::Duration};

use tokio::time::Instant;
use tracing::{error, info};

use super::journal::{Folder, Saved};
use crate::Entry;

/// A journal is started afresh after this many entries, so that chat cannot fill the disk.
const MOST_APPENDED: usize = 500;
const RETRY_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Saver {
    /// The entries since the journal was last written whole, or `None` if it has to be now.
    appended: Option<usize>,
    /// Finished games that are still to be archived, by their number.
    games: BTreeMap<u32, String>,
    /// When to try again, for as long as anything is not saved.
    pub(super) retry: Option<Instant>,
}

impl Saver {
    /// For a change that no entry tells, such as a new token.
    pub(super) fn rewrite_next(&mut self) {
        self.appended = None;
    }

    pub(super) fn archive(&mut self, games: Vec<(u32, String)>) {
        self.games.extend(games);
    }

    /// Saves the room, to which `news` has happened since the last time, and whatever is left over from then.
    pub(super) async fn save(&mut self, folder: &Folder, saved: &Saved, news: &[&Entry]) {
        let games = self.write_games(folder, saved).await;
        let appended = self
            .appended
            .map(|count| count + news.len())
            .filter(|&count| count < MOST_APPENDED);
        let change = match appended {
            // Only a room that has a journal is restored, and gets to archive its games.
            _ if saved.room.members.is_empty() && games.is_ok() => Some(folder.remove(&saved.room)),
            Some(_) if !saved.room.members.is_empty() => {
                (!news.is_empty()).then(|| folder.append(&saved.room, news.iter().copied()))
            }
            _ => Some(folder.rewrite(saved)),
        };
        let journal = if let Some(change) = change {
            folder.make(change).await
        } else {
            Ok(())
        };
        // An append that has failed may have left half a line.
        self.appended = journal.is_ok().then(|| appended.unwrap_or(0));

        let outcome = games.and(journal);
        match (&outcome, self.retry) {
            (Err(cause), None) => error!(
                room = saved.room.code,
                "cannot save, and will keep trying: {cause}"
            ),
            (Ok(()), Some(_)) => info!(room = saved.room.code, "saved again"),
            _ => {}
        }
        self.retry = outcome.is_err().then(|| Instant::now() + RETRY_TIME);
    }

    async fn write_games(&mut self, folder: &Folder, saved: &Saved) -> io::Result<()> {
        let mut outcome = Ok(());
        for (number, sgf) in std::mem::take(&mut self.games) {
            if let Err(cause) = folder.make(folder.archive(saved, number, &sgf)).await {
                _ = folder.make(folder.park(saved, number, &sgf)).await;
                self.games.insert(number, sgf);
                outcome = Err(cause);
            } else {
                _ = folder.make(folder.unpark(saved, number)).await;
            }
        }
        outcome
    }
}
