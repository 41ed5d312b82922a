//! The computer in a seat of the room, through a connection of its own. It stays as long as whoever seated it.

use bevy::prelude::*;
use lian_engine::Level;
use lian_net::{Client, Duel, Event, Reply, Request, Ticket, Update};
use serde::{Deserialize, Serialize};

use super::session::{Memory, Session, Visit};
use crate::{
    app::{
        opponent::{Mind, Thinker},
        settings::Settings,
        toast,
    },
    ui::{View, t, widgets::*},
    wake::Waker,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (follow_host, attend.run_if(resource_exists::<Guest>)).chain());
}

/// The way back into the computer's seat.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ComputerSeat {
    level: Level,
    ticket: Ticket,
}

#[derive(Resource)]
struct Guest {
    client: Client,
    level: Level,
    code: String,
    visit: Option<Visit>,
    thinker: Thinker,
}

/// Offered to anyone in a room that has a seat free.
pub(super) fn seat_button(world: &World, visit: &Visit) -> Option<View> {
    let level = world.resource::<Settings>().opponent.level();
    let is_offered = visit.room.players().count() < 2 && !world.contains_resource::<Guest>();
    let label = t!(world, "seat-computer", name = Mind::Level(level).name(world));
    is_offered.then(|| low(button(label).keys(&["V"]).on(move |world| connect(world, level, None))))
}

fn connect(world: &mut World, level: Level, ticket: Option<Ticket>) {
    let Some(Session { address, visit: Some(visit), .. }) = world.get_resource() else { return };
    let (mind, waker, code) = (Mind::Level(level), world.resource::<Waker>().clone(), visit.room.code.clone());
    let is_new = ticket.is_none();
    let Ok(client) = Client::start(address.clone(), mind.name(world), ticket, move || waker.wake()) else {
        return give_up(world);
    };
    if is_new {
        client.send(Request::JoinAsComputer { code: code.clone() });
    }
    world.insert_resource(Guest { client, level, code, visit: None, thinker: Thinker::new(mind) });
}

fn give_up(world: &mut World) {
    world.remove_resource::<Guest>();
    world.resource_mut::<Memory>().computer = None;
    toast::show(world, t!(world, "computer-not-seated"));
}

/// Comes back with the player after a restart, and leaves with them.
fn follow_host(world: &mut World) {
    let code = super::session::visit(world).map(|visit| &visit.room.code);
    let Memory { seat, computer, .. } = world.resource();
    match (world.get_resource::<Guest>(), computer.clone()) {
        (Some(guest), _) if code != Some(&guest.code) => {
            guest.client.send(Request::Leave);
            world.remove_resource::<Guest>();
        }
        (None, Some(_)) if seat.is_none() => world.resource_mut::<Memory>().computer = None,
        (None, Some(ComputerSeat { level, ticket })) if code.is_some() => connect(world, level, Some(ticket)),
        _ => {}
    }
}

fn attend(world: &mut World) {
    let Some(mut guest) = world.remove_resource::<Guest>() else { return };
    while let Some(update) = guest.client.poll() {
        if let Update::Reply(reply) = &update
            && let Some(ticket) = Ticket::of(reply)
        {
            world.resource_mut::<Memory>().computer = Some(ComputerSeat { level: guest.level, ticket });
        }
        if guest.take_in(update).is_none() {
            return give_up(world);
        }
    }
    let Guest { visit, thinker, .. } = &mut guest;
    if let Some((Visit { you, .. }, duel)) = visit.as_ref().and_then(|visit| Some((visit, visit.room.table.duel()?)))
        && let Some(player) = duel.player(*you).filter(|&player| thinker.is_outdated(&duel.game, player))
    {
        thinker.think(world, &duel.game, player, |world, action| {
            if let (Some(guest), Ok(action)) = (world.get_resource::<Guest>(), action) {
                guest.client.send(Request::Act { action });
            }
        });
    }
    world.insert_resource(guest);
}

impl Guest {
    /// `None` if it has no seat and will get none.
    fn take_in(&mut self, update: Update) -> Option<()> {
        match update {
            Update::Reply(Reply::Joined { you, room, .. }) => {
                self.visit = Some(Visit { you, room: *room });
                self.thinker.rest();
            }
            Update::Reply(Reply::Event { entry, .. }) => {
                self.visit.as_mut()?.room.apply(&entry).ok()?;
                if matches!(entry.event, Event::Started { .. } | Event::Undone { .. } | Event::DeclinedUndo) {
                    self.thinker.rest();
                }
            }
            Update::Reconnecting => self.visit = None,
            Update::Reply(Reply::Error { .. }) => return self.visit.as_ref().map(drop),
            Update::Failed(_) => return None,
            _ => return Some(()),
        }
        self.visit.iter().filter_map(courtesy).for_each(|request| self.client.send(request));
        Some(())
    }
}

/// It allows every undo, and agrees to a rematch once the other player has.
fn courtesy(Visit { you, room }: &Visit) -> Option<Request> {
    let Duel { undo_asked_by, .. } = room.table.duel()?;
    let is_awaited = !room.table.is_in_play() && room.players().all(|player| player.ready != (player.id == *you));
    match undo_asked_by {
        Some(_) => Some(Request::AnswerUndo { accept: true }),
        None => is_awaited.then_some(Request::Ready),
    }
}
