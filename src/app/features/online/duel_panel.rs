//! The parts of the room's panel that belong to a Gomoku game.

use bevy::prelude::*;
use lian_gomoku::{Action, ByPlayer, Player};
use lian_net::{Duel, Member, Request};

use super::{
    computer, duel_board,
    game_form::rules_and_clock,
    room_parts::{GameParts, before_match, invitation, name_with_status, ready_button},
    session::{JoinedRoom, request},
};
use crate::app::{
    play::{
        gomoku::{GamePanel, Prompt, numbers_button},
        records::messages::OpenRecord,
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
    let has_free_seat =
        joined.room.players().count() < 2 && !has_computer && joined.room.terms.is_none();
    let seat_computer = has_free_seat.then(|| computer::seat_button(locale, settings));
    let is_over = duel.game.outcome().is_some() && !duel.game.moves().is_empty();
    let mut commands = match duel.player(joined.you) {
        Some(player) if !is_over => commands(
            panel,
            player,
            duel.may_ask_undo(joined.you) && !joined.room.is_rated(),
        ),
        None if !joined.plays() => steps(locale, joined, duel).into(),
        _ => Vec::new(),
    };
    commands.extend(is_over.then(|| {
        let review = OpenRecord::Review(
            Box::new(duel.record()),
            joined.record.clone(),
            settings.opponent.level(),
        );
        command(locale, "review", &["W"]).on(send(review))
    }));
    commands.push(numbers_button(locale, settings));
    GameParts {
        name: rules_and_clock(locale, duel.game.rules()),
        players: seats(panel, joined, duel),
        prompt: Some(prompt(panel, joined, duel, seat_computer)),
        commands,
    }
}

/// A spectator's buttons for stepping through the game.
fn steps(locale: &Locale, joined: &JoinedRoom, duel: &Duel) -> [View; 2] {
    let (played, rewind) = (duel.game.moves().len(), Callback::new(duel_board::rewind));
    let back = joined
        .rewound
        .unwrap_or(played)
        .min(played)
        .checked_sub(1)
        .map(Some);
    let on = joined
        .rewound
        .map(|moves| Some(moves + 1).filter(|&moves| moves < played));
    [
        command(locale, "previous", &["Left"]).on_some(back, &rewind),
        command(locale, "next", &["Right"]).on_some(on, &rewind),
    ]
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
        return before_match(locale, joined)
            .unwrap_or_else(|| invitation(locale, room).with_choices(seat_computer));
    }
    if let Some(moves) = joined.rewound {
        let live = command(locale, "back-to-live", &["End"])
            .chosen(true)
            .on(Callback::new(duel_board::rewind).with(None));
        let headline = t!(
            locale,
            "move-of",
            number = moves,
            count = duel.game.moves().len()
        );
        return Prompt::new(headline, t!(locale, "stepped-back")).with_choices(Some(low(live)));
    }
    if let Some(asker) = duel.undo_asked_by.and_then(|asker| room.member(asker)) {
        return undo_prompt(locale, joined, asker);
    }
    if !room.table.is_in_play() {
        return panel
            .prompt()
            .with_choices(seat_computer.or_else(|| ready_button(locale, joined, "rematch")));
    }
    panel.prompt()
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
