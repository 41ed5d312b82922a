//! The parts of the room's panel that belong to a Gomoku game.

use lian_gomoku::{Action, ByPlayer, Player};
use lian_net::{Duel, Member, Request};

use super::{
    computer,
    room_parts::{GameParts, invitation, name_with_status, ready_button},
    session::{JoinedRoom, request},
};
use crate::app::{
    play::{
        gomoku::{GamePanel, Prompt, numbers_button, words},
        settings::PlaySettings,
    },
    shell::prelude::*,
};

pub(super) fn parts(
    panel: &GamePanel,
    settings: &PlaySettings,
    joined: &JoinedRoom,
    duel: &Duel,
    has_computer: bool,
) -> GameParts {
    let locale = &*panel.locale;
    let has_free_seat = joined.room.players().count() < 2 && !has_computer;
    let seat_computer = has_free_seat.then(|| computer::seat_button(locale, settings));
    let mut commands = duel.player(joined.you).map_or_else(Vec::new, |player| {
        commands(panel, player, duel.may_ask_undo(joined.you))
    });
    commands.push(numbers_button(locale, settings));
    GameParts {
        name: words::rules(locale, duel.game.rules()),
        players: seats(panel, joined, duel),
        prompt: Some(prompt(panel, joined, duel, seat_computer)),
        commands,
    }
}

fn seats(panel: &GamePanel, joined: &JoinedRoom, duel: &Duel) -> View {
    let names = ByPlayer::from(duel.names.each_ref());
    let seat = |player: Player| {
        let member = joined.room.member(ByPlayer::from(duel.players?)[player]);
        let name = name_with_status(&panel.locale, joined, names[player], member);
        Some(panel.seat(player, name, member.map(|member| member.wins)))
    };
    let draws = (duel.draws > 0).then(|| {
        text(
            Type::Small,
            t!(panel.locale, "draw-count", count = duel.draws),
        )
    });
    column(XS).children(
        [Player::First, Player::Second]
            .into_iter()
            .filter_map(seat)
            .chain(draws),
    )
}

fn prompt(
    panel: &GamePanel,
    joined: &JoinedRoom,
    duel: &Duel,
    seat_computer: Option<View>,
) -> Prompt {
    let (locale, room) = (&*panel.locale, &joined.room);
    if duel.players.is_none() {
        return invitation(locale, room).with_choices(seat_computer);
    }
    if let Some(asker) = duel.undo_asked_by.and_then(|asker| room.member(asker)) {
        return undo_prompt(locale, joined, asker);
    }
    if !room.table.is_in_play() {
        return panel
            .prompt()
            .with_choices(seat_computer.or_else(|| ready_button(locale, joined, "rematch")));
    }
    match room.players().find(|player| !player.connected) {
        Some(away) => {
            panel
                .prompt()
                .with_detail(t!(locale, "waiting-for-return", who = &away.name))
        }
        None => panel.prompt(),
    }
}

fn undo_prompt(locale: &Locale, joined: &JoinedRoom, asker: &Member) -> Prompt {
    let answer = |label: &str, keys, accept| {
        snug(command(locale, label, keys).on(request(Request::AnswerUndo { accept })))
    };
    let is_asked = joined.plays() && asker.id != joined.you;
    let choices = is_asked.then(|| {
        equal_row(
            XS,
            [
                answer("accept", &["A"], true),
                answer("decline", &["X"], false),
            ],
        )
    });
    Prompt::new(
        t!(locale, "asks-undo", who = &asker.name),
        t!(locale, "asks-undo-text"),
    )
    .with_choices(choices)
}

fn commands(panel: &GamePanel, player: Player, may_ask_undo: bool) -> Vec<View> {
    let undo = command(&panel.locale, "undo", &["Z", "Ctrl+Z"])
        .enabled(may_ask_undo)
        .on(request(Request::AskUndo));
    let [pass, draw] = panel.pass_and_draw_buttons(player);
    let resign = confirm(
        "ask-resign",
        panel.about("ask-resign-text", player),
        request(Request::Act {
            action: Action::Resign,
        }),
    );
    vec![
        undo,
        pass,
        draw,
        panel
            .allowed("resign", &["G"], player, Action::Resign)
            .on(resign),
    ]
}
