//! The panel of a room: who plays, what is asked of them, and the log with the chat.

use bevy::prelude::*;
use lian_gomoku::{Action, Player};
use lian_net::{Duel, Member, Request, Room, Table};

use super::{
    chat, computer, race_panel,
    session::{self, Session, Visit, sender},
};
use crate::{
    app::{
        dialog::confirm,
        gomoku::{self, Prompt, words},
        table,
    },
    content::Hue,
    gomoku::GomokuBoard,
    ui::{Type, View, space::*, t, widgets::*},
};

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let session = world.get_resource::<Session>()?;
    let visit @ Visit { room, .. } = session.visit.as_ref()?;
    let (game, players, prompt, commands) = match &room.table {
        Table::Gomoku(duel) => {
            let board = table::get::<GomokuBoard>(world)?;
            (
                words::rules(world, duel.game.rules()),
                seats(world, visit, duel, board),
                duel_prompt(world, visit, duel, board),
                duel_commands(world, visit, duel),
            )
        }
        Table::Race(race) => (
            t!(world, "race"),
            race_panel::progress(world, visit, race),
            race_panel::prompt(world, visit, race),
            Vec::new(),
        ),
        _ => return None,
    };
    let prompt = if session.is_connected {
        prompt
    } else {
        Prompt::new(t!(world, "reconnecting"), t!(world, "reconnecting-text"))
    };
    let title = row(S)
        .child(text(Type::Heading, &room.name).unbroken().clipped().grow())
        .child(text(Type::Heading, &room.code).unbroken().ink(Hue::Vermilion));
    let heading = column(0.0)
        .child(title)
        .child(text(Type::Small, game).unbroken().clipped())
        .child(room.unsaved.then(|| text(Type::Small, t!(world, "room-not-saved")).ink(Hue::Vermilion)));

    let leave = command(world, "leave", &["Esc"]).on(ask_to_leave);
    let commands: Vec<_> = commands.into_iter().chain([leave]).collect();
    let commands = button_grid(commands.chunks(2).map(<[View]>::to_vec));
    let panel =
        column(S).grow().children([heading, players, prompt.view(), chat::view(world, session, room).grow(), commands]);
    Some(table::view(board_slot().preferred(), [panel]))
}

fn ask_to_leave(world: &mut World) {
    if session::visit(world).is_some_and(|visit| visit.plays() && visit.room.table.is_in_play()) {
        confirm(world, "ask-leave", t!(world, "ask-leave-text"), session::leave_room);
    } else {
        session::leave_room(world);
    }
}

/// A name with what there is to know about its bearer.
pub(super) fn caption(world: &World, visit: &Visit, name: &str, member: Option<&Member>) -> String {
    match member {
        None => t!(world, "name-left", name = name),
        Some(member) if !member.connected => t!(world, "name-away", name = name),
        Some(member) if member.computer => t!(world, "name-computer", name = name),
        Some(member) if member.id == visit.you => t!(world, "name-you", name = name),
        Some(_) => name.to_owned(),
    }
}

fn seats(world: &World, visit: &Visit, duel: &Duel, board: &GomokuBoard) -> View {
    let seat = |player: Player| {
        let member = visit.room.member(duel.players?[player as usize]);
        let name = caption(world, visit, &duel.names[player as usize], member);
        Some(gomoku::seat(world, board, player, name, member.map(|member| member.wins)))
    };
    let draws = (duel.draws > 0).then(|| text(Type::Small, t!(world, "draw-count", count = duel.draws)));
    column(XS).children([Player::First, Player::Second].into_iter().filter_map(seat).chain(draws))
}

fn duel_prompt(world: &World, visit: &Visit, duel: &Duel, board: &GomokuBoard) -> Prompt {
    let Visit { you, room } = visit;
    if duel.players.is_none() {
        return invitation(world, room).with_choices(computer::seat_button(world, visit));
    }
    if let Some(asker) = duel.undo_asked_by.and_then(|asker| room.member(asker)) {
        let answer =
            |label: &str, keys, accept| snug(command(world, label, keys).on(sender(Request::AnswerUndo { accept })));
        let choices = (visit.plays() && asker.id != *you)
            .then(|| equal_row(XS, [answer("accept", &["A"], true), answer("decline", &["X"], false)]));
        return Prompt::new(t!(world, "asks-undo", who = &asker.name), t!(world, "asks-undo-text"))
            .with_choices(choices);
    }
    let prompt = Prompt::of(world, board.game());
    match room.players().find(|player| !player.connected) {
        _ if !room.table.is_in_play() => {
            prompt.with_choices(computer::seat_button(world, visit).or_else(|| ready_button(world, visit, "rematch")))
        }
        Some(away) => prompt.with_detail(t!(world, "waiting-for-return", who = &away.name)),
        None => prompt,
    }
}

pub(super) fn invitation(world: &World, room: &Room) -> Prompt {
    let how = t!(world, if room.private { "invite-private" } else { "invite-listed" }, code = &room.code);
    Prompt::new(t!(world, "waiting-for-opponent"), how)
}

/// Agrees to the next game, and then says who is being waited for.
pub(super) fn ready_button(world: &World, visit: &Visit, label: &str) -> Option<View> {
    let is_ready = visit.room.member(visit.you).filter(|member| member.plays)?.ready;
    let label = t!(world, if is_ready { "waiting-for-others" } else { label });
    let button = if is_ready { button(label).enabled(false) } else { button(label).primary().keys(&["R"]) };
    Some(low(button.on(sender(Request::Ready))))
}

fn duel_commands(world: &World, visit: &Visit, duel: &Duel) -> Vec<View> {
    let mut commands = Vec::new();
    if let Some(player) = duel.player(visit.you) {
        let allowed =
            |label: &str, keys, action| command(world, label, keys).enabled(duel.game.check(player, action).is_ok());
        let ask_to_resign = |world: &mut World| {
            confirm(
                world,
                "ask-resign",
                t!(world, "ask-resign-online"),
                sender(Request::Act { action: Action::Resign }),
            )
        };
        commands.extend([
            command(world, "undo", &["Z", "Ctrl+Z"]).enabled(duel.may_ask_undo(visit.you)).on(sender(Request::AskUndo)),
            allowed("pass", &["P"], Action::Pass).on(gomoku::act(player, Action::Pass)),
            allowed("offer-draw", &["D"], Action::OfferDraw).on(gomoku::act(player, Action::OfferDraw)),
            allowed("resign", &["G"], Action::Resign).on(ask_to_resign),
        ]);
    }
    commands.push(gomoku::numbers_button(world));
    commands
}
