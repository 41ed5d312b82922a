//! A server's lobby: its listed rooms, who is here, and joining by code.

use bevy::prelude::*;
use lian_content::Hue;
use lian_net::{Club, Listing, Request, RoomState};

use super::{
    LOBBY, battle_panel,
    club::{MEMBERS, TOURNAMENTS},
    game_form::{GameChoice, GameForm, rules_and_clock},
    guest_link,
    hosting::Hosting,
    new_room::NewRoom,
    session::{Session, disconnect, own_name, request},
};
use crate::app::{play::settings::PlaySettings, shell::prelude::*};

const LIST_HEIGHT: f32 = 320.0;
const ROW_HEIGHT: f32 = 60.0;
pub(super) const PAGE_WIDTH: f32 = 870.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>()
        .init_resource::<NewRoom>()
        .init_resource::<GameChoice>()
        .add_screen(LOBBY, view);
}

#[derive(Resource, Default)]
struct Form {
    code: String,
}

/// The frame of the lobby's three tabs. A visitor has only the first.
pub(super) fn frame(
    locale: &Locale,
    session: &Session,
    is_host: bool,
    tab: Screen,
    body: impl IntoIterator<Item = View>,
) -> View {
    let leave = match is_host {
        true => button(t!(locale, "stop-hosting")).on(ask(locale, "ask-stop-hosting", disconnect)),
        false => button(t!(locale, "disconnect")).on(disconnect),
    };
    let tabs: [(_, &'static [_], _); 3] = [
        ("rooms", &["F1"], LOBBY),
        ("members", &["F2"], MEMBERS),
        ("tournaments", &["F3"], TOURNAMENTS),
    ];
    let tabs = tabs.map(|(label, keys, screen)| {
        command(locale, label, keys)
            .chosen(screen == tab)
            .on(screen.open())
    });
    let buttons = row(XS)
        .children(tabs.into_iter().filter(|_| session.club.you.is_some()))
        .child(row(0.0).width(S))
        .children([leave, link(locale, "menu", &["Esc"], Screen::HOME)]);
    let title = if session.is_connected {
        session.title.clone()
    } else {
        t!(locale, "reconnecting")
    };
    page_with_back_button(title, buttons, PAGE_WIDTH, body)
}

fn view(
    session: If<Res<Session>>,
    hosting: Option<Res<Hosting>>,
    (form, new_room): (Res<Form>, Res<NewRoom>),
    game: GameForm,
) -> View {
    let locale = &*game.locale;
    let halves = row(XL)
        .with(|node| node.align_items = AlignItems::Stretch)
        .child(rooms(locale, &session, &form).grow())
        .child(new_room.view(&game, &session).width(300.0));
    let link = guest_link::link(&session, hosting.as_deref(), None);
    let words = column(0.0)
        .child(
            link.as_ref()
                .map(|link| text(Type::Body, t!(locale, "join-by-phone-at", link = link))),
        )
        .child(
            hosting
                .as_ref()
                .and_then(|hosting| addresses(locale, &game.settings, hosting)),
        );
    let footer = row(M)
        .child(link.map(|link| guest_link::code_button(locale, &link, 88.0)))
        .child(words.grow());
    frame(locale, &session, hosting.is_some(), LOBBY, [halves, footer])
}

fn addresses(locale: &Locale, settings: &PlaySettings, hosting: &Hosting) -> Option<View> {
    let (first, others) = hosting.addresses.split_first()?;
    let others: Vec<_> = others.iter().map(ToString::to_string).collect();
    let lines = [
        Some(t!(
            locale,
            "hosting-at",
            name = own_name(locale, settings),
            address = first.to_string()
        )),
        (!others.is_empty())
            .then(|| t!(locale, "hosting-also-at", addresses = others.join("  ·  "))),
    ];
    Some(
        column(0.0).children(
            lines
                .into_iter()
                .flatten()
                .map(|line| text(Type::Small, line)),
        ),
    )
}

fn rooms(locale: &Locale, session: &Session, form: &Form) -> View {
    let entries = session.listings.iter().zip(digits());
    let list = list_or(
        locale,
        "no-rooms",
        entries.map(|(listing, keys)| room_row(locale, listing, keys)),
    );
    let join = |watch| {
        request(Request::Join {
            code: form.code.clone(),
            watch,
        })
    };
    let label = t!(locale, "room-code");
    let code = field(
        &form.code,
        1,
        Some(12),
        set(|form: &mut Form, code| form.code = code),
    )
    .named(&label);
    let has_code = !form.code.trim().is_empty();
    let by_code = row(S)
        .child(text(Type::Body, label).unbroken())
        .child(code.on_enter(join(false)).grow())
        .child(button(t!(locale, "join")).enabled(has_code).on(join(false)))
        .child(button(t!(locale, "watch")).enabled(has_code).on(join(true)));
    let here = match (&session.club.you, &session.club.lobby) {
        (None, _) => t!(locale, "you-visit"),
        (_, club) => club
            .as_ref()
            .map(|club| who_is_here(locale, club))
            .unwrap_or_default(),
    };
    let here = column(0.0)
        .child(text(Type::Small, here))
        .scrolling()
        .height(54.0);
    column(S).children([list.height(LIST_HEIGHT), here, by_code])
}

fn who_is_here(locale: &Locale, club: &Club) -> String {
    let visitors = club
        .visitors
        .iter()
        .map(|name| t!(locale, "name-visitor", name = name));
    let names = Vec::from_iter(club.members.iter().cloned().chain(visitors));
    t!(
        locale,
        "who-is-here",
        count = names.len(),
        names = names.join(", ")
    )
}

fn room_row(locale: &Locale, listing: &Listing, keys: &'static [&'static str]) -> View {
    let (terms, code) = (listing.terms.as_ref(), || listing.code.clone());
    let is_challenge = listing.yours && listing.open;
    let players = listing
        .players
        .join(if terms.is_some() { " – " } else { ", " });
    let game = match listing.rules {
        _ if listing.class => None,
        Some(rules) => Some(rules_and_clock(locale, rules)),
        None => Some(battle_panel::game_name(locale, listing.battle)),
    };
    let (title, more) = match terms.map(|terms| &terms.board) {
        _ if is_challenge => (t!(locale, "challenges-you", name = players), None),
        Some(Some(board)) => (
            players,
            Some(t!(locale, "tournament-board", board = board.board)),
        ),
        Some(None) if listing.open => (t!(locale, "seeks-opponent", name = players), None),
        Some(None) => (players, None),
        None => (listing.name.clone(), Some(players)),
    };
    let rated = terms
        .filter(|terms| terms.rated)
        .map(|_| t!(locale, "rated"));
    let details = Vec::from_iter([more, rated, game].into_iter().flatten()).join(" · ");
    let (ink, hue) = match listing.state {
        RoomState::Waiting => (Hue::Ink, Hue::Jade),
        RoomState::Playing => (Hue::Ink, Hue::Vermilion),
        RoomState::Finished => (Hue::InkSoft, Hue::InkSoft),
    };
    let state = (!listing.class).then(|| {
        text(Type::Small, variant(locale, "room", listing.state))
            .ink(hue)
            .unbroken()
    });
    let heading = row(S)
        .child(state)
        .child(text(Type::Body, title).ink(ink).unbroken());
    let words = column(0.0).children([heading, text(Type::Small, details).unbroken()]);

    let join = |watch| {
        request(Request::Join {
            code: code(),
            watch,
        })
    };
    let sit = |label| {
        button(t!(locale, label))
            .chosen(true)
            .keys(keys)
            .on(join(false))
    };
    let watch = |keys| button(t!(locale, "watch")).keys(keys).on(join(true));
    let buttons = match listing {
        _ if is_challenge => vec![
            sit("accept"),
            button(t!(locale, "decline")).on(request(Request::Decline { code: code() })),
        ],
        Listing { yours: true, .. } => vec![sit("take-your-seat")],
        Listing { class: true, .. } => vec![sit("join")],
        Listing { open: true, .. } => vec![sit("join"), watch(&[])],
        _ => vec![watch(keys)],
    };
    strip()
        .keyed(code())
        .height(ROW_HEIGHT)
        .child(words.clipped().grow())
        .children(buttons)
}
