//! A room's task: it hands commands to the referee, saves what follows, and only then tells the members.

use std::{collections::BTreeMap, sync::Arc};

use tokio::{
    sync::mpsc::{self, error::TrySendError},
    time::sleep_until,
};
use tokio_tungstenite::tungstenite::Utf8Bytes;
use tracing::info;

use super::{
    command::{Command, Entrant, MemberLink},
    hub::{Hub, NewRoom},
    referee::Referee,
    saved::Saved,
    saver::Saver,
};
use crate::{Entry, ErrorCode, Event, MemberId, Reply, Request, helper::Helper};

pub(super) fn encode(reply: &Reply) -> Utf8Bytes {
    serde_json::to_string(reply).unwrap_or_default().into()
}

/// Starts a room's task, and gives the way to it.
pub(super) fn spawn(room: NewRoom, hub: &Arc<Hub>) -> mpsc::Sender<Command> {
    tokio::spawn(keep(room.saved, room.inbox, hub.clone()));
    room.commands
}

struct Keeper {
    referee: Referee,
    hub: Arc<Hub>,
    links: BTreeMap<MemberId, MemberLink>,
    /// Messages that wait for the disk.
    mail: Vec<(MemberId, Utf8Bytes)>,
    /// The link of a member who has left. Dropping it acknowledges that, so it waits for the disk too.
    leaver: Option<MemberLink>,
    saver: Saver,
}

async fn keep(saved: Saved, mut commands: mpsc::Receiver<Command>, hub: Arc<Hub>) {
    let mut closed = hub.closed.subscribe();
    let (is_race, is_restored) = (saved.room.table.race().is_some(), saved.is_restored());
    let mut keeper = Keeper {
        referee: Referee::new(saved, hub.limits),
        hub,
        links: BTreeMap::new(),
        mail: Vec::new(),
        leaver: None,
        saver: Saver::default(),
    };
    if is_restored {
        keeper.publish().await;
    }
    // A new room waits for its first member.
    while !keeper.referee.room().members.is_empty()
        || keeper.referee.saved.members_ever == 0 && !*closed.borrow()
    {
        let deadline = keeper
            .referee
            .deadline()
            .into_iter()
            .chain(keeper.saver.retry)
            .min();
        let command = tokio::select! {
            command = commands.recv() => command,
            () = async { if let Some(deadline) = deadline { sleep_until(deadline).await } }, if deadline.is_some() => None,
            _ = closed.changed() => {
                keeper.referee.adjourn();
                None
            }
        };
        // Dealing can take long enough for other rooms to notice. With no thread to spare, they have to wait.
        let is_quick = matches!(
            command,
            Some(Command::Request(
                _,
                _,
                Request::Chat { .. } | Request::Take { .. }
            ))
        );
        if is_race
            && !is_quick
            && let Ok(helper) = Helper::start()
        {
            let work = move || {
                keeper.handle(command);
                keeper
            };
            let Ok(returned) = helper.run(work).await else {
                return;
            };
            keeper = returned;
        } else {
            keeper.handle(command);
        }
        keeper.publish().await;
        keeper.leaver = None;
    }
    let code = &keeper.referee.room().code;
    info!(room = code, "closed");
    keeper.hub.remove(code);
    let reason = if *closed.borrow() {
        ErrorCode::HostGone
    } else {
        ErrorCode::NoRoom
    };
    std::mem::take(&mut keeper.links)
        .into_values()
        .for_each(|link| _ = link.cut.send(Some(reason)));
    drop(commands);
    while let Some(retry) = keeper.saver.retry {
        sleep_until(retry).await;
        keeper.save().await;
    }
}

impl Keeper {
    fn handle(&mut self, command: Option<Command>) {
        self.referee.catch_up();
        let is_current = |id, number| {
            self.links
                .get(id)
                .is_some_and(|link: &MemberLink| link.number == number)
        };
        match command {
            Some(Command::Enter(entrant, link, answer)) => {
                _ = answer.send(self.enter(entrant, link))
            }
            Some(Command::Request(id, number, Request::Leave)) if is_current(&id, number) => {
                self.leaver = self.links.remove(&id);
                self.referee.dismiss(id);
            }
            Some(Command::Request(id, number, request)) if is_current(&id, number) => {
                if let Err(denial) = self.referee.decide(id, request) {
                    self.mail.push((id, encode(&denial.into())));
                }
            }
            Some(Command::Disconnected(id, number)) if is_current(&id, number) => {
                self.links.remove(&id);
                self.referee.lose_touch(id);
            }
            _ => {}
        }
        self.referee.advance();
    }

    fn enter(&mut self, entrant: Entrant, link: MemberLink) -> Result<MemberId, ErrorCode> {
        let id = match entrant {
            Entrant::Newcomer {
                name,
                plays,
                computer,
            } => self.referee.admit(name, plays, computer)?,
            Entrant::Token(token) => self.referee.readmit(&token)?,
        };
        if let Some(earlier) = self.links.remove(&id) {
            _ = earlier.cut.send(Some(ErrorCode::Replaced));
        }
        // The others hear what has happened so far; the newcomer finds it in the room.
        self.post_news();
        self.mail.push((
            id,
            encode(&self.referee.welcome(id, self.saver.retry.is_some())),
        ));
        self.links.insert(id, link);
        self.saver.rewrite_next();
        self.hub.relist(self.referee.room());
        Ok(id)
    }

    fn post_news(&mut self) {
        for (entry, turn) in std::mem::take(&mut self.referee.news) {
            self.post(&Reply::Event { entry, turn });
        }
    }

    fn post(&mut self, reply: &Reply) {
        let message = encode(reply);
        self.mail
            .extend(self.links.keys().map(|&id| (id, message.clone())));
    }

    /// Saves, and then sends. Dropping a slow reader is news too, so this may go round again.
    async fn publish(&mut self) {
        loop {
            self.save().await;
            let is_routine = |event: &Event| {
                matches!(
                    event,
                    Event::Said { .. } | Event::Took { .. } | Event::Acted { .. }
                )
            };
            if !self
                .referee
                .news
                .iter()
                .all(|(entry, _)| is_routine(&entry.event))
            {
                self.hub.relist(self.referee.room());
            }
            self.post_news();
            for (id, message) in std::mem::take(&mut self.mail) {
                // A closed outbox is no fault: that member's own word on leaving is already on its way.
                let is_stuck = self.links.get(&id).is_some_and(|link| {
                    matches!(link.outbox.try_send(message), Err(TrySendError::Full(_)))
                });
                if let Some(link) = is_stuck.then(|| self.links.remove(&id)).flatten() {
                    _ = link.cut.send(None);
                    self.referee.lose_touch(id);
                }
            }
            if self.referee.news.is_empty() {
                return;
            }
        }
    }

    /// The room hears that it is not being saved before it hears of the move that was not.
    async fn save(&mut self) {
        let records = std::mem::take(&mut self.referee.records);
        let Some(storage) = &self.hub.storage else {
            return;
        };
        let (saved, was_saved) = (&self.referee.saved, self.saver.retry.is_none());
        self.saver.archive(records);
        let news: Vec<_> = self.referee.news.iter().map(|(entry, _)| entry).collect();
        self.saver.save(storage, saved, &news).await;
        if self.saver.retry.is_none() != was_saved {
            let event = if was_saved {
                Event::NotSaved
            } else {
                Event::Saved
            };
            self.post(&Reply::Event {
                entry: Entry {
                    member: None,
                    who: String::new(),
                    computer: false,
                    event,
                },
                turn: None,
            });
        }
    }
}
