//! Keeps one room saved. A full disk does not stop the game: what failed is tried again until it works.

use std::time::Duration;

use tokio::time::{Instant, sleep};
use tracing::{error, info};

use super::{
    saved::{FinishedGame, Saved},
    storage::{Change, RoomChange, Storage},
};
use crate::Entry;

/// A room is written whole after this many entries, so that chat cannot fill the disk.
const MOST_APPENDED: usize = 500;
const RETRY_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Saver {
    /// The entries since the room was last written whole, or `None` if it has to be now.
    appended: Option<usize>,
    /// Finished games that are still to be archived.
    games: Vec<FinishedGame>,
    /// When to try again, for as long as anything is not saved.
    pub(super) retry: Option<Instant>,
}

impl Saver {
    /// For a change that no entry tells, such as a new token.
    pub(super) fn rewrite_next(&mut self) {
        self.appended = None;
    }

    pub(super) fn archive(&mut self, games: Vec<FinishedGame>) {
        self.games.extend(games);
    }

    /// Saves the room, to which `news` has happened since the last time, and whatever is left over from then.
    pub(super) async fn save(&mut self, storage: &Storage, saved: &Saved, news: &[&Entry]) {
        let appended = self
            .appended
            .map(|count| count + news.len())
            .filter(|&count| count < MOST_APPENDED);
        let room = match appended {
            _ if saved.room.members.is_empty() => RoomChange::Remove {
                code: saved.room.code.clone(),
            },
            None => RoomChange::replace(saved),
            Some(_) if news.is_empty() && self.games.is_empty() => return,
            Some(_) => RoomChange::append(saved, news),
        };
        let change = Change {
            room: Some(room),
            games: self.games.clone(),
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
        }
        // A commit that has failed may have reached the disk or not.
        self.appended = outcome.is_ok().then(|| appended.unwrap_or(0));
        self.retry = outcome.is_err().then(|| Instant::now() + RETRY_TIME);
    }
}

/// Archives the games that an earlier run could not.
pub(super) async fn archive_leftovers(storage: Storage, games: Vec<FinishedGame>) {
    let change = || Change {
        room: None,
        games: games.clone(),
    };
    if let Err(cause) = storage.save(change()).await {
        error!("cannot archive earlier games, and will keep trying: {cause}");
        while storage.save(change()).await.is_err() {
            sleep(RETRY_TIME).await;
        }
    }
}
