//! The computer in a seat of the room, through a connection of its own. It stays as long as whoever seated it.

use bevy::prelude::*;
use lian_engine::Level;
use lian_net::{Client, Duel, Event, Reply, Request, Ticket, Update};

use super::{
    memory::{Memory, SavedComputer},
    session::{Session, Visit},
};
use crate::{
    app::{
        platform::settings::{Mind, Settings},
        shell::prelude::*,
    },
    computer::{thinker::Thinker, threads::Threads},
    waker::Waker,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (follow_player, receive, think).chain());
}

#[derive(Resource)]
pub(super) struct SeatedComputer {
    client: Client,
    level: Level,
    code: String,
    visit: Option<Visit>,
    thinker: Thinker,
}

pub(super) fn seat_button(locale: &Locale, settings: &Settings) -> View {
    let level = settings.opponent.level();
    let label = t!(
        locale,
        "seat-computer",
        name = Mind::Level(level).name(locale)
    );
    low(button(label)
        .keys(&["V"])
        .on(Callback::new(connect).with((level, None))))
}

fn connect(
    In((level, ticket)): In<(Level, Option<Ticket>)>,
    session: If<Res<Session>>,
    locale: Res<Locale>,
    waker: Res<Waker>,
    mut commands: Commands,
) {
    let Some(visit) = &session.visit else { return };
    let (mind, waker, is_new) = (Mind::Level(level), waker.clone(), ticket.is_none());
    let Ok(client) = Client::start(
        session.address.clone(),
        mind.name(&locale),
        ticket,
        move || waker.wake(),
    ) else {
        return commands.run(give_up);
    };
    let code = visit.room.code.clone();
    if is_new {
        client.send(Request::JoinAsComputer { code: code.clone() });
    }
    commands.insert_resource(SeatedComputer {
        client,
        level,
        code,
        visit: None,
        thinker: Thinker::new(level, rand::random(), None),
    });
}

fn give_up(mut memory: ResMut<Memory>, mut toasts: Toasts, mut commands: Commands) {
    commands.remove_resource::<SeatedComputer>();
    memory.computer = None;
    toasts.show("computer-not-seated");
}

/// Comes back with the player after a restart, and leaves with them.
fn follow_player(
    session: Option<Res<Session>>,
    computer: Option<Res<SeatedComputer>>,
    mut memory: ResMut<Memory>,
    mut commands: Commands,
) {
    let code = session
        .as_ref()
        .and_then(|session| session.visit.as_ref())
        .map(|visit| &visit.room.code);
    match (computer, &memory.computer) {
        (Some(computer), _) if code != Some(&computer.code) => {
            computer.client.send(Request::Leave);
            commands.remove_resource::<SeatedComputer>();
        }
        (None, Some(_)) if memory.seat.is_none() => memory.computer = None,
        (None, Some(saved)) if code.is_some() => {
            commands.run_with(connect, (saved.level, Some(saved.ticket.clone())))
        }
        _ => {}
    }
}

fn receive(
    mut computer: If<ResMut<SeatedComputer>>,
    mut memory: ResMut<Memory>,
    mut commands: Commands,
) {
    while let Some(update) = computer.client.poll() {
        if let Update::Reply(reply) = &update
            && let Some(ticket) = Ticket::of(reply)
        {
            memory.computer = Some(SavedComputer {
                level: computer.level,
                ticket,
            });
        }
        if computer.take_in(update).is_none() {
            return commands.run(give_up);
        }
    }
}

fn think(mut computer: If<ResMut<SeatedComputer>>, threads: Threads) {
    let SeatedComputer {
        visit: Some(visit),
        thinker,
        client,
        ..
    } = computer.bypass_change_detection()
    else {
        return;
    };
    let Some(duel) = visit.room.table.duel() else {
        return;
    };
    if let Some(player) = duel.player(visit.you) {
        thinker.follow(&threads, &duel.game, player);
    }
    if let Some(Ok(action)) = thinker.take_answer() {
        client.send(Request::Act { action });
    }
}

impl SeatedComputer {
    /// `None` if it has no seat and will get none.
    fn take_in(&mut self, update: Update) -> Option<()> {
        match update {
            Update::Reply(Reply::Joined { you, room, .. }) => {
                self.visit = Some(Visit::new(you, *room));
                self.thinker.cancel();
            }
            Update::Reply(Reply::Event { entry, .. }) => {
                self.visit.as_mut()?.room.apply(&entry).ok()?;
                if matches!(
                    entry.event,
                    Event::Started { .. } | Event::Undone { .. } | Event::DeclinedUndo
                ) {
                    self.thinker.cancel();
                }
            }
            Update::Reconnecting => self.visit = None,
            Update::Reply(Reply::Error { .. }) => return self.visit.as_ref().map(drop),
            Update::Failed(_) => return None,
            _ => return Some(()),
        }
        self.visit
            .iter()
            .filter_map(courtesy)
            .for_each(|request| self.client.send(request));
        Some(())
    }
}

/// It allows every undo, and agrees to a rematch once the other player has.
fn courtesy(Visit { you, room, .. }: &Visit) -> Option<Request> {
    let Duel { undo_asked_by, .. } = room.table.duel()?;
    let is_awaited = !room.table.is_in_play()
        && room
            .players()
            .all(|player| player.ready != (player.id == *you));
    match undo_asked_by {
        Some(_) => Some(Request::AnswerUndo { accept: true }),
        None => is_awaited.then_some(Request::Ready),
    }
}
