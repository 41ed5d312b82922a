//! The panel of a room: the players, what they should do next, and the log with the chat.

use std::cell::LazyCell;

use bevy::{ecs::change_detection::Tick, prelude::*};
use lian_content::Hue;
use lian_net::Table;

use super::{
    ROOM, absences, battle_panel,
    battle_seats::Seats,
    chat, class,
    computer::SeatedComputer,
    duel_panel, guest_link,
    hosting::Hosting,
    room_parts::GameParts,
    session::{self, JoinedRoom, Session},
};
use crate::app::{
    play::{
        battle::ArenaView,
        gomoku::{GamePanel, Prompt},
        settings::PlaySettings,
    },
    shell::{
        boards::{room_beside_panel, with_panel},
        prelude::*,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(ROOM, view);
}

fn view(
    session: If<Res<Session>>,
    gomoku: Option<GamePanel>,
    (arena, seats): (Option<ArenaView>, Seats),
    (computer, hosting): (Option<Res<SeatedComputer>>, Option<Res<Hosting>>),
    (locale, canvas): (Res<Locale>, Res<Canvas>),
    (settings, kept): (Res<PlaySettings>, Local<Memo<[Option<Tick>; 3]>>),
) -> Option<View> {
    let joined = session.joined.as_ref()?;
    let build = |parts| panel(&locale, (&session, joined), hosting.as_deref(), parts);
    let [state, controls] = match &joined.room.table {
        Table::Gomoku(duel) => build(duel_panel::parts(
            &gomoku?,
            &settings,
            joined,
            duel,
            computer.is_some(),
        )),
        // A battle's arena changes several times a second, and its panel seldom.
        Table::Battle(battle) if arena.is_some() => {
            let key = [
                Some(session.last_changed()),
                Some(locale.last_changed()),
                hosting.as_ref().map(|it| it.last_changed()),
            ];
            let halves = LazyCell::new(|| build(battle_panel::parts(&locale, joined, battle)));
            [0, 1].map(|half| kept.part(half, key, || halves[half as usize].clone()))
        }
        Table::Battle(battle) => build(battle_panel::parts(&locale, joined, battle)),
        Table::Class(lesson) => build(class::parts(&locale, &settings, joined, lesson)),
        _ => return None,
    };
    let game = match (joined.room.table.battle(), arena) {
        (Some(_), Some(arena)) => arena.view(room_beside_panel(*canvas), None).keyed("arena"),
        (Some(battle), None) => seats.view(joined, battle).keyed("seats"),
        (None, _) => board_slot(&locale).preferred(),
    };
    Some(with_panel(*canvas, game, [state], [controls]))
}

/// The panel's two halves: the state of the room, and its controls.
fn panel(
    locale: &Locale,
    (session, joined): (&Session, &JoinedRoom),
    hosting: Option<&Hosting>,
    GameParts {
        name,
        players,
        prompt,
        commands,
    }: GameParts,
) -> [View; 2] {
    let prompt = if session.is_connected {
        prompt
    } else {
        Some(Prompt::new(
            t!(locale, "reconnecting"),
            t!(locale, "reconnecting-text"),
        ))
    };
    let commands: Vec<_> = commands
        .into_iter()
        .chain([leave_button(locale, joined)])
        .collect();
    let link = guest_link::link(session, hosting, Some(&joined.room.code));
    let has_no_pupil = joined.teaches() && joined.room.members.len() == 1;
    let is_inviting = joined.room.has_free_seat() && joined.room.games == 0 || has_no_pupil;
    let title = row(S).child(heading(locale, joined, name).grow()).child(
        link.as_ref()
            .filter(|_| !is_inviting)
            .map(|link| guest_link::code_button(locale, link, 44.0)),
    );
    let state = column(S)
        .child(session.club.knocks.is_empty().then_some(title))
        .child(players)
        .child(prompt.map(Prompt::view))
        .child(
            link.as_ref()
                .filter(|_| is_inviting)
                .map(|link| guest_link::invitation(locale, link)),
        )
        .children(absences::lines(locale, joined));
    let controls = column(S).grow().children([
        chat::view(locale, session, joined).grow(),
        button_grid(commands.chunks(2).map(<[View]>::to_vec)),
    ]);
    [state, controls]
}

fn heading(locale: &Locale, JoinedRoom { room, .. }: &JoinedRoom, game: String) -> View {
    let game = if room.is_rated() {
        format!("{} · {game}", t!(locale, "rated"))
    } else {
        game
    };
    let title = row(S)
        .child(text(Type::Heading, &room.name).unbroken().clipped().grow())
        .child(
            text(Type::Heading, &room.code)
                .unbroken()
                .ink(Hue::Vermilion),
        );
    column(0.0)
        .child(title)
        .child(text(Type::Small, game).unbroken().clipped())
        .child(
            room.unsaved
                .then(|| text(Type::Small, t!(locale, "room-not-saved")).ink(Hue::Vermilion)),
        )
}

fn leave_button(locale: &Locale, joined: &JoinedRoom) -> View {
    let button = command(locale, "leave", &["Esc"]);
    if joined.plays() && joined.room.table.is_in_play() {
        button.on(ask(locale, "ask-leave", session::leave_room))
    } else {
        button.on(session::leave_room)
    }
}
