//! A room's task. It passes commands to the referee, saves the resulting entries, and only then
//! sends them to the members.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use tokio::{
    sync::mpsc::{self, error::TrySendError},
    time::sleep_until,
};
use tokio_tungstenite::tungstenite::Utf8Bytes;
use tracing::info;

use super::{
    command::{Command, Entrant, MemberLink, Parting},
    hub::{Hub, NewRoom},
    referee::Referee,
    saved::Saved,
    saver::Saver,
};
use crate::{
    Dismissal, Entry, ErrorCode, Event, MemberId, Reply, Request, Room, RoomState,
    helper::HelperThread, scene::Scene,
};

pub(super) fn encode(reply: &Reply) -> Utf8Bytes {
    serde_json::to_string(reply).unwrap_or_default().into()
}

/// Starts a room's task, and returns the channel for its commands.
pub(super) fn spawn(room: NewRoom, hub: &Arc<Hub>) -> mpsc::Sender<Command> {
    tokio::spawn(run(room.saved, room.is_restored, room.inbox, hub.clone()));
    room.commands
}

struct RoomTask {
    referee: Referee,
    hub: Arc<Hub>,
    links: BTreeMap<MemberId, MemberLink>,
    /// Messages that are sent after the next save.
    pending_messages: Vec<(MemberId, Utf8Bytes)>,
    /// The members who get a new scene after those messages.
    outdated_scenes: BTreeSet<MemberId>,
    /// The link of a member who has left. Dropping the link acknowledges the departure, so the link
    /// is kept until after the next save.
    leaving_link: Option<MemberLink>,
    /// Why the room was called off, if it was.
    dismissal: Option<Dismissal>,
    saver: Saver,
}

async fn run(
    saved: Saved,
    is_restored: bool,
    mut commands: mpsc::Receiver<Command>,
    hub: Arc<Hub>,
) {
    let mut closed = hub.closed.subscribe();
    let mut task = RoomTask {
        referee: Referee::new(saved, is_restored, hub.limits),
        hub,
        links: BTreeMap::new(),
        pending_messages: Vec::new(),
        outdated_scenes: BTreeSet::new(),
        leaving_link: None,
        dismissal: None,
        saver: Saver::default(),
    };
    if task.referee.saved.members_ever > 0 {
        task.publish().await;
    }
    // A new room stays open until its first member has entered.
    while !task.referee.room().members.is_empty()
        || task.referee.saved.members_ever == 0 && !*closed.borrow()
    {
        let deadline = task
            .referee
            .deadline()
            .into_iter()
            .chain(task.saver.retry)
            .min();
        let command = tokio::select! {
            command = commands.recv() => command,
            () = async { if let Some(deadline) = deadline { sleep_until(deadline).await } }, if deadline.is_some() => None,
            _ = closed.changed() => {
                if task.referee.room().awaits_result() {
                    break;
                }
                task.referee.close_room();
                None
            }
        };
        // If no thread can be started, the other rooms have to wait.
        if may_be_slow(task.referee.room(), command.as_ref())
            && let Ok(helper) = HelperThread::start()
        {
            let (hub, code) = (task.hub.clone(), task.referee.room().code.clone());
            let work = move || {
                task.handle(command);
                task
            };
            let Ok(returned) = helper.run(work).await else {
                return hub.remove(&code);
            };
            task = returned;
        } else {
            task.handle(command);
        }
        task.publish().await;
        task.leaving_link = None;
    }
    let code = &task.referee.room().code;
    info!(room = code, "closed");
    task.hub.remove(code);
    let code = if *closed.borrow() {
        ErrorCode::HostGone
    } else {
        ErrorCode::NoRoom
    };
    for link in std::mem::take(&mut task.links).into_values() {
        _ = link.close_reason.send(
            task.dismissal
                .map_or(Parting::Told(code), Parting::Dismissed),
        );
    }
    drop(commands);
    while let Some(retry) = task.saver.retry {
        sleep_until(retry).await;
        task.save().await;
    }
}

/// Whether handling `command` may take long enough to delay other rooms: a deal can, and so can an
/// attack or a reshuffle on a board that is large, or has walls or specials.
fn may_be_slow(room: &Room, command: Option<&Command>) -> bool {
    const MOST_QUICK_CELLS: usize = 160;
    let is_quick = matches!(
        command,
        Some(Command::Request(
            _,
            _,
            Request::Chat { .. } | Request::Take { .. }
        ))
    );
    let battle = room.table.battle().filter(|_| !is_quick);
    battle.is_some_and(|battle| {
        let (level, draft) = (&battle.level, battle.level.draft());
        let has_walls = draft.layout.iter().any(|row| row.contains('#'));
        !battle.running
            || level.area() > MOST_QUICK_CELLS
            || has_walls
            || !draft.specials.is_empty()
    })
}

impl RoomTask {
    fn handle(&mut self, command: Option<Command>) {
        self.referee.advance_time();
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
                self.leaving_link = self.links.remove(&id);
                self.referee.leave(id);
            }
            Some(Command::Request(id, number, Request::Scenes { sleeps }))
                if is_current(&id, number) =>
            {
                self.links
                    .entry(id)
                    .and_modify(|link| link.wants_scenes = true);
                if sleeps && self.referee.saved.sleepers.insert(id) {
                    self.saver.rewrite_next();
                }
                self.outdated_scenes.insert(id);
            }
            Some(Command::Request(id, number, request)) if is_current(&id, number) => {
                // No entry records the count of members, from which IDs are given out.
                if matches!(request, Request::AddBird { .. }) {
                    self.saver.rewrite_next();
                }
                if let Err(denial) = self.referee.decide(id, request) {
                    self.pending_messages.push((id, encode(&denial.into())));
                }
            }
            Some(Command::Disconnected(id, number)) if is_current(&id, number) => {
                self.links.remove(&id);
                self.referee.handle_disconnect(id);
            }
            Some(Command::CallOff(why))
                if self.referee.room().state() != RoomState::Finished
                    || why == Dismissal::Declined =>
            {
                self.dismissal = Some(why);
                return self.referee.close_room();
            }
            _ => {}
        }
        self.referee.start_or_finish_game();
    }

    fn enter(&mut self, entrant: Entrant, link: MemberLink) -> Result<MemberId, ErrorCode> {
        let id = match entrant {
            Entrant::Newcomer(newcomer) => self.referee.receive(newcomer)?,
            Entrant::Token(token) => self.referee.readmit(&token)?,
        };
        if let Some(earlier) = self.links.remove(&id) {
            _ = earlier
                .close_reason
                .send(Parting::Told(ErrorCode::Replaced));
        }
        // The entries so far go only to the other members. The newcomer's copy of the room already
        // includes them.
        self.queue_new_entries();
        self.pending_messages.push((
            id,
            encode(&self.referee.welcome(id, self.saver.retry.is_some())),
        ));
        self.links.insert(id, link);
        self.saver.rewrite_next();
        self.hub.update_listing(&self.referee.saved);
        Ok(id)
    }

    fn queue_new_entries(&mut self) {
        for (entry, turn) in std::mem::take(&mut self.referee.new_entries) {
            self.queue(entry, turn);
        }
    }

    fn send_scenes(&mut self) {
        let (referee, room) = (&self.referee, self.referee.room());
        let scene_for = |id| {
            let scene = Box::new(Scene::of(
                *referee.room_for(id, false),
                id,
                &referee.new_lines,
            ));
            encode(&Reply::Scene { scene })
        };
        // The spectators of a game all see the same.
        let mut shared = None;
        for id in std::mem::take(&mut self.outdated_scenes) {
            let is_personal =
                room.table.class().is_some() || room.member(id).is_some_and(|it| it.plays);
            if let Some(link) = self.links.get(&id) {
                link.scene.send_replace(match is_personal {
                    true => scene_for(id),
                    false => shared.get_or_insert_with(|| scene_for(id)).clone(),
                });
            }
        }
        self.referee.new_lines.clear();
    }

    /// Queues an entry for every member whom it reaches.
    fn queue(&mut self, entry: Entry, turn: Option<crate::Turn>) {
        let members = self
            .referee
            .room()
            .members
            .iter()
            .filter(|it| entry.reaches(it));
        let ids = Vec::from_iter(
            members
                .map(|it| it.id)
                .filter(|id| self.links.contains_key(id)),
        );
        if !matches!(entry.event, Event::Said { .. }) {
            self.outdated_scenes
                .extend(ids.iter().filter(|id| self.links[id].wants_scenes));
        }
        let message = encode(&Reply::Event { entry, turn });
        self.pending_messages
            .extend(ids.into_iter().map(|id| (id, message.clone())));
    }

    /// Saves the new entries, and then sends them. Disconnecting a slow reader adds an entry, so
    /// the loop may run again.
    async fn publish(&mut self) {
        loop {
            self.save().await;
            let is_routine = |event: &Event| {
                event.is_mid_battle()
                    || matches!(event, Event::Said { .. } | Event::Acted { .. })
                        && self.referee.room().table.is_in_play()
            };
            let entries = &self.referee.new_entries;
            if !entries.iter().all(|(entry, _)| is_routine(&entry.event))
                || self.dismissal.is_some()
            {
                self.hub.update_listing(&self.referee.saved);
            } else if !entries.is_empty() {
                self.hub.update_wall(self.referee.room());
            }
            self.queue_new_entries();
            for (id, message) in std::mem::take(&mut self.pending_messages) {
                // A closed outbox is not an error: that member's `Leave` or `Disconnected` command
                // is already on its way.
                let is_stuck = self.links.get(&id).is_some_and(|link| {
                    matches!(link.outbox.try_send(message), Err(TrySendError::Full(_)))
                });
                if let Some(link) = is_stuck.then(|| self.links.remove(&id)).flatten() {
                    _ = link.close_reason.send(Parting::SlowReader);
                    self.referee.handle_disconnect(id);
                }
            }
            if self.referee.new_entries.is_empty() {
                return self.send_scenes();
            }
        }
    }

    /// Saves the room. If saving fails, the members get [`Event::NotSaved`] before they get the
    /// entry that was not saved.
    async fn save(&mut self) {
        let finished_games = std::mem::take(&mut self.referee.finished_games);
        let results = std::mem::take(&mut self.referee.results);
        let (saved, was_saved) = (&self.referee.saved, self.saver.retry.is_none());
        self.saver.archive(finished_games, results);
        let new_entries: Vec<_> = self
            .referee
            .new_entries
            .iter()
            .map(|(entry, _)| entry)
            .collect();
        self.saver
            .save(&self.hub.storage, saved, &new_entries)
            .await;
        if self.saver.retry.is_none() != was_saved {
            let event = if was_saved {
                Event::NotSaved
            } else {
                Event::Saved
            };
            self.queue(Entry::new(None, String::new(), event), None);
        }
    }
}
