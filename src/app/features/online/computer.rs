//! The computer in a seat of the room, through a connection of its own. It stays as long as whoever seated it.

use bevy::prelude::*;
use lian_engine::Level;
use lian_gomoku::Player;
use lian_net::{Client, Duel, Event, Reply, Request, Ticket, Update};
use lian_runtime::Waker;

use super::{
    duel_board::proposed,
    memory::{Memory, SavedComputer},
    session::{Session, Visit},
};
use crate::{
    app::{
        platform::settings::{OpponentKind, Settings},
        shell::prelude::*,
    },
    audio::Silent,
    board::{BoardDrawing, BoardSystems, BoardTime, HostReferee},
    computer::ComputerPlayer,
    gomoku::{GomokuAction, GomokuBoard, GomokuReport, GomokuRequest},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(despawn_board).add_systems(
        Update,
        (
            (follow_player, receive).chain().before(BoardSystems::Clock),
            relay_actions.after(BoardSystems::Referee),
        ),
    );
}

#[derive(Resource)]
pub(super) struct SeatedComputer {
    client: Client,
    level: Level,
    code: String,
    visit: Option<Visit>,
    /// A hidden copy of the room's board, on which it thinks whichever screen is open.
    board: Entity,
    seat: Option<Player>,
}

pub(super) fn seat_button(locale: &Locale, settings: &Settings) -> View {
    let level = settings.opponent.level();
    let label = t!(
        locale,
        "seat-computer",
        name = OpponentKind::Level(level).name(locale)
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
    let (mind, waker, is_new) = (OpponentKind::Level(level), waker.clone(), ticket.is_none());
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
    let unseen = (
        BoardDrawing::NONE,
        Visibility::Hidden,
        Silent,
        BoardTime::Stopped,
        HostReferee::default(),
    );
    let board = commands.spawn((GomokuBoard::default(), unseen)).id();
    commands.insert_resource(SeatedComputer {
        client,
        level,
        code,
        visit: None,
        board,
        seat: None,
    });
}

fn despawn_board(
    _: On<Discard, SeatedComputer>,
    computer: Res<SeatedComputer>,
    mut commands: Commands,
) {
    commands.entity(computer.board).try_despawn();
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
        if computer.take_in(update, &mut commands).is_none() {
            return commands.run(give_up);
        }
    }
}

fn relay_actions(mut reports: MessageReader<GomokuReport>, computer: If<Res<SeatedComputer>>) {
    let requests = reports
        .read()
        .filter_map(|report| proposed(report, computer.board));
    for request in requests.filter(|_| computer.visit.is_some()) {
        computer.client.send(request);
    }
}

impl SeatedComputer {
    /// `None` if it has no seat and will get none.
    fn take_in(&mut self, update: Update, commands: &mut Commands) -> Option<()> {
        match update {
            Update::Reply(Reply::Joined { you, room, .. }) => {
                self.visit = Some(Visit::new(you, *room));
                self.think_again(commands);
            }
            Update::Reply(Reply::Event { entry, .. }) => {
                self.visit.as_mut()?.room.apply(&entry).ok()?;
                // The server may have refused a move while an undo was being asked for.
                if matches!(
                    entry.event,
                    Event::Started { .. }
                        | Event::Acted { .. }
                        | Event::Undone { .. }
                        | Event::DeclinedUndo
                ) {
                    self.think_again(commands);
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

    /// Gives its board the room's game, and takes its seat in that, which changes with a rematch.
    fn think_again(&mut self, commands: &mut Commands) {
        let Some((you, duel)) = self
            .visit
            .as_ref()
            .and_then(|visit| Some((visit.you, visit.room.table.duel()?)))
        else {
            return;
        };
        let game = GomokuAction::Load(Box::new(duel.game.clone()));
        commands.write_message(GomokuRequest::new(self.board, duel.game.actor(), game));
        let seat = duel.player(you);
        if std::mem::replace(&mut self.seat, seat) != seat {
            match seat {
                Some(seat) => commands
                    .entity(self.board)
                    .try_insert(ComputerPlayer::new(self.level, seat)),
                None => commands.entity(self.board).try_remove::<ComputerPlayer>(),
            };
        }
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
