//! A server's lobby: its listed rooms, and joining by code.

use std::time::Duration;

use bevy::prelude::*;
use lian_net::{Listing, Request};
use lian_runtime::Wake;

use super::{
    LOBBY, battle_panel,
    hosting::Hosting,
    new_room::{NewRoom, NewRoomForm},
    session::{Session, disconnect, own_name, request},
};
use crate::app::{
    play::{gomoku::words, settings::PlaySettings},
    shell::prelude::*,
};

const REFRESH_TIME: Duration = Duration::from_secs(2);
const LIST_HEIGHT: f32 = 390.0;
const ROW_HEIGHT: f32 = 56.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>()
        .init_resource::<NewRoom>()
        .add_screen(LOBBY, view)
        .add_systems(Update, refresh.run_if(in_state(LOBBY)));
}

#[derive(Resource, Default)]
struct Form {
    code: String,
}

fn refresh(
    session: If<Res<Session>>,
    time: Res<Time<Real>>,
    mut due: Local<Duration>,
    mut wake: ResMut<Wake>,
) {
    if time.elapsed() >= *due {
        *due = time.elapsed() + REFRESH_TIME;
        session.client.send(Request::List);
    }
    wake.after(*due - time.elapsed());
}

fn view(
    session: If<Res<Session>>,
    hosting: Option<Res<Hosting>>,
    form: Res<Form>,
    new_room: NewRoomForm,
    locale: Res<Locale>,
    settings: Res<PlaySettings>,
) -> View {
    let leave = match hosting {
        Some(_) => command(&locale, "stop-hosting", &["Esc"]).on(ask(
            &locale,
            "ask-stop-hosting",
            disconnect,
        )),
        None => command(&locale, "disconnect", &["Esc"]).on(disconnect),
    };
    let halves = row(XL)
        .with(|node| node.align_items = AlignItems::Stretch)
        .child(rooms(&locale, &session.listings, &form).grow())
        .child(new_room.view(&locale, &settings).width(300.0));
    let footer = hosting.and_then(|hosting| addresses(&locale, &settings, &hosting));
    page_with_back_button(
        session.title.clone(),
        leave,
        850.0,
        [halves].into_iter().chain(footer),
    )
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

fn rooms(locale: &Locale, listings: &[Listing], form: &Form) -> View {
    let entries = listings.iter().zip(digits());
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
    column(S)
        .child(text(Type::Heading, t!(locale, "rooms")))
        .child(list.height(LIST_HEIGHT))
        .child(by_code)
}

fn room_row(locale: &Locale, listing: &Listing, keys: &'static [&'static str]) -> View {
    let game = listing.rules.map_or_else(
        || battle_panel::game_name(locale, listing.battle),
        |rules| words::rules(locale, rules),
    );
    let details = text(
        Type::Small,
        format!("{game} · {}", listing.players.join(", ")),
    )
    .unbroken();
    let join = |watch| {
        request(Request::Join {
            code: listing.code.clone(),
            watch,
        })
    };
    let watch = button(t!(locale, "watch"));
    let watch = if listing.open {
        watch
    } else {
        watch.keys(keys)
    };
    strip()
        .keyed(listing.code.clone())
        .height(ROW_HEIGHT)
        .child(
            column(0.0)
                .child(text(Type::Body, &listing.name).unbroken())
                .child(details)
                .clipped()
                .grow(),
        )
        .child(listing.open.then(|| {
            button(t!(locale, "join"))
                .chosen(true)
                .keys(keys)
                .on(join(false))
        }))
        .child(watch.on(join(true)))
}
