//! A computer opponent that joins the room through its own connection. The computer stays as long
//! as the player who added it.

use bevy::prelude::*;
use lian_engine::Level;
use lian_gomoku::Player;
use lian_net::{Client, Credentials, Duel, Event, Reply, Request, Ticket, Update};
use lian_runtime::Waker;

use super::{
    duel_board::proposed,
    save::{OnlineSave, SavedComputer},
    session::{JoinedRoom, Session},
};
use crate::{
    app::{
        play::{computer::OpponentKind, settings::PlaySettings},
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
    joined: Option<JoinedRoom>,
    /// A hidden copy of the room's board, so that the computer can think whichever screen is open.
    board: Entity,
    seat: Option<Player>,
}

pub(super) fn seat_button(locale: &Locale, settings: &PlaySettings) -> View {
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
    let Some(joined) = &session.joined else {
        return;
    };
    let (kind, waker, is_new) = (OpponentKind::Level(level), waker.clone(), ticket.is_none());
    let Ok(client) = Client::sign_in(
        session.address.clone(),
        Credentials::new(kind.name(&locale), session.key.clone()),
        ticket,
        move || waker.wake(),
    ) else {
        return commands.run(give_up);
    };
    let code = joined.room.code.clone();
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
        joined: None,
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

fn give_up(mut save: ResMut<OnlineSave>, mut toasts: Toasts, mut commands: Commands) {
    commands.remove_resource::<SeatedComputer>();
    save.computer = None;
    toasts.show("computer-not-seated");
}

/// Makes the computer rejoin with the player after a restart, and leave when the player leaves.
fn follow_player(
    session: Option<Res<Session>>,
    computer: Option<Res<SeatedComputer>>,
    mut save: ResMut<OnlineSave>,
    mut commands: Commands,
) {
    let code = session
        .as_ref()
        .and_then(|session| session.joined.as_ref())
        .map(|joined| &joined.room.code);
    match (computer, &save.computer) {
        (Some(computer), _) if code != Some(&computer.code) => {
            computer.client.send(Request::Leave);
            commands.remove_resource::<SeatedComputer>();
        }
        (None, Some(_)) if save.seat.is_none() => save.computer = None,
        (None, Some(saved)) if code.is_some() => {
            commands.run_with(connect, (saved.level, Some(saved.ticket.clone())))
        }
        _ => {}
    }
}

fn receive(
    mut computer: If<ResMut<SeatedComputer>>,
    mut save: ResMut<OnlineSave>,
    mut commands: Commands,
) {
    while let Some(update) = computer.client.poll() {
        if let Update::Reply(reply) = &update
            && let Some(ticket) = Ticket::of(reply)
        {
            save.computer = Some(SavedComputer {
                level: computer.level,
                ticket,
            });
        }
        if computer.apply_update(update, &mut commands).is_none() {
            return commands.run(give_up);
        }
    }
}

fn relay_actions(mut reports: MessageReader<GomokuReport>, computer: If<Res<SeatedComputer>>) {
    let requests = reports
        .read()
        .filter_map(|report| proposed(report, computer.board));
    for request in requests.filter(|_| computer.joined.is_some()) {
        computer.client.send(request);
    }
}

impl SeatedComputer {
    /// Applies an update from the server. Returns `None` if the computer cannot get or keep a seat.
    fn apply_update(&mut self, update: Update, commands: &mut Commands) -> Option<()> {
        match update {
            Update::Reply(Reply::Joined { you, room, .. }) => {
                self.joined = Some(JoinedRoom::new(you, *room));
                self.sync_board(commands);
            }
            Update::Reply(Reply::Event { entry, .. }) => {
                self.joined.as_mut()?.room.apply(&entry).ok()?;
                // A declined undo counts too: the server may have refused a move in the meantime.
                if matches!(
                    entry.event,
                    Event::Started { .. }
                        | Event::Acted { .. }
                        | Event::Undone { .. }
                        | Event::DeclinedUndo
                ) {
                    self.sync_board(commands);
                }
            }
            Update::Reconnecting => self.joined = None,
            Update::Reply(Reply::Error { .. }) => return self.joined.as_ref().map(drop),
            Update::Failed(_) => return None,
            _ => return Some(()),
        }
        self.joined
            .iter()
            .filter_map(automatic_reply)
            .for_each(|request| self.client.send(request));
        Some(())
    }

    /// Loads the room's game into the hidden board, and updates the computer's seat, which changes
    /// with a rematch.
    fn sync_board(&mut self, commands: &mut Commands) {
        let Some((you, duel)) = self
            .joined
            .as_ref()
            .and_then(|joined| Some((joined.you, joined.room.table.duel()?)))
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

/// The computer accepts every undo, and agrees to a rematch once the other player has agreed.
fn automatic_reply(JoinedRoom { you, room, .. }: &JoinedRoom) -> Option<Request> {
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
