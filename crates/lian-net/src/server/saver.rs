//! Saves one room. A full disk does not stop the game: a failed save is tried again until it works.

use std::time::Duration;

use tokio::time::{Instant, sleep};
use tracing::{error, info};

use super::{
    club::games::GameResult,
    saved::{FinishedGame, Saved},
    storage::{Change, RoomChange, Storage},
};
use crate::Entry;

/// After this many appended entries, the whole room is written in their place, so that chat cannot
/// fill the disk.
const MOST_APPENDED: usize = 500;
const RETRY_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Saver {
    /// The number of entries since the whole room was last written, or `None` if the next save must
    /// write the whole room.
    appended: Option<usize>,
    /// Finished games that are still to be archived.
    games: Vec<FinishedGame>,
    /// Results that the club has yet to store.
    results: Vec<GameResult>,
    /// When to try saving again, or `None` if everything is saved.
    pub(super) retry: Option<Instant>,
}

impl Saver {
    /// Makes the next save write the whole room. This is needed for a change that no entry records,
    /// such as a new token.
    pub(super) fn rewrite_next(&mut self) {
        self.appended = None;
    }

    pub(super) fn archive(&mut self, games: Vec<FinishedGame>, results: Vec<GameResult>) {
        self.games.extend(games);
        self.results.extend(results);
    }

    /// Saves `new_entries`, which the room has gained since the last call, together with anything
    /// that the last call failed to save.
    pub(super) async fn save(&mut self, storage: &Storage, saved: &Saved, new_entries: &[&Entry]) {
        let appended = self
            .appended
            .map(|count| count + new_entries.len())
            .filter(|&count| count < MOST_APPENDED);
        let has_results = !self.results.is_empty();
        let room = match appended {
            _ if !storage.is_lasting => {
                if has_results {
                    _ = storage
                        .save(Change {
                            results: std::mem::take(&mut self.results),
                            ..Change::default()
                        })
                        .await;
                }
                return self.games.clear();
            }
            _ if saved.room.members.is_empty() => RoomChange::Remove {
                code: saved.room.code.clone(),
            },
            None => RoomChange::replace(saved),
            Some(_) if new_entries.is_empty() && self.games.is_empty() && !has_results => return,
            Some(_) => RoomChange::append(saved, new_entries),
        };
        let change = Change {
            room: Some(room),
            games: self.games.clone(),
            results: self.results.clone(),
        };
        let outcome = storage.save(change).await;
        match (&outcome, self.retry) {
            (Err(cause), None) => error!(
                room = saved.room.code,
                "cannot save, and will keep trying: {cause}"
            ),
            (Ok(()), Some(_)) => info!(room = saved.room.code, "saved again"),
            _ => {}
        }
        if outcome.is_ok() {
            self.games.clear();
            self.results.clear();
        }
        // A failed commit may or may not have reached the disk, so the next save writes the whole
        // room.
        self.appended = outcome.is_ok().then(|| appended.unwrap_or(0));
        self.retry = outcome.is_err().then(|| Instant::now() + RETRY_TIME);
    }
}

/// Archives the games that an earlier run of the server could not archive.
pub(super) async fn archive_leftovers(storage: Storage, games: Vec<FinishedGame>) {
    let change = || Change {
        games: games.clone(),
        ..Change::default()
    };
    if let Err(cause) = storage.save(change()).await {
        error!("cannot archive earlier games, and will keep trying: {cause}");
        while storage.save(change()).await.is_err() {
            sleep(RETRY_TIME).await;
        }
    }
}
