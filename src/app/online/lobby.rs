//! A server's lobby: its listed rooms, joining by code, and opening a room.

use std::time::Duration;

use bevy::prelude::*;
use lian_net::{Listing, NAME_LENGTH, Request, Setup};

use super::{
    hosting::Hosting,
    session::{self, Session, own_name, send, sender},
};
use crate::{
    app::{
        dialog::confirm,
        gomoku::words,
        page::{framed, link, nothing_here, pager, paging},
        screen::{RulesFor, Screen},
        settings::Settings,
        tiles::Difficulty,
    },
    content::Library,
    ui::{Type, View, space::*, t, widgets::*},
    wake::Wake,
};

const REFRESH_TIME: Duration = Duration::from_secs(2);
const PAGE_LENGTH: usize = 5;
const ROW_HEIGHT: f32 = 56.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>().add_systems(Update, refresh.run_if(in_state(Screen::Lobby)));
}

/// What has been typed and chosen.
#[derive(Resource, Default)]
struct Form {
    page: usize,
    code: String,
    /// `None` until the player has changed the usual name.
    name: Option<String>,
    is_race: bool,
    level: Difficulty,
    is_private: bool,
}

fn form(world: &mut World) -> &mut Form {
    world.resource_mut::<Form>().into_inner()
}

fn refresh(time: Res<Time<Real>>, mut due: Local<Duration>, mut wake: ResMut<Wake>, mut commands: Commands) {
    if time.elapsed() >= *due {
        *due = time.elapsed() + REFRESH_TIME;
        commands.queue(sender(Request::List));
    }
    wake.after(*due - time.elapsed());
}

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let session = world.get_resource::<Session>()?;
    let hosting = world.get_resource::<Hosting>();
    let leave =
        button(t!(world, if hosting.is_some() { "stop-hosting" } else { "disconnect" })).keys(&["Esc"]).on(|world| {
            if world.contains_resource::<Hosting>() {
                confirm(world, "ask-stop-hosting", t!(world, "ask-stop-hosting-text"), session::disconnect);
            } else {
                session::disconnect(world);
            }
        });
    let halves = row(XL)
        .with(|node| node.align_items = AlignItems::Stretch)
        .child(rooms(world, session).grow())
        .child(new_room(world).width(300.0));
    let footer = hosting.and_then(|hosting| addresses(world, hosting));
    Some(framed(session.title.clone(), leave, 850.0, [halves].into_iter().chain(footer)))
}

fn addresses(world: &World, hosting: &Hosting) -> Option<View> {
    let (first, others) = hosting.addresses.split_first()?;
    let others: Vec<_> = others.iter().map(ToString::to_string).collect();
    let lines = [
        Some(t!(world, "hosting-at", name = own_name(world), address = first.to_string())),
        (!others.is_empty()).then(|| t!(world, "hosting-also-at", addresses = others.join("  ·  "))),
    ];
    Some(column(0.0).children(lines.into_iter().flatten().map(|line| text(Type::Small, line))))
}

fn rooms(world: &World, session: &Session) -> View {
    let (current, pages) = paging(session.listings.len(), PAGE_LENGTH, world.resource::<Form>().page);
    let list = if session.listings.is_empty() {
        nothing_here(t!(world, "no-rooms"))
    } else {
        let shown = session.listings.iter().skip(current * PAGE_LENGTH).take(PAGE_LENGTH);
        column(XS).children(shown.zip(DIGITS).map(|(listing, key)| room_row(world, listing, key)))
    };
    let join = |watch| {
        move |world: &mut World| send(world, Request::Join { code: world.resource::<Form>().code.clone(), watch })
    };
    let code = field(&world.resource::<Form>().code, 1, Some(12), |world, code| form(world).code = code);
    let has_code = !world.resource::<Form>().code.trim().is_empty();
    let by_code = row(S)
        .child(text(Type::Body, t!(world, "room-code")).unbroken())
        .child(code.on_enter(join(false)).grow())
        .children(
            [("join", false), ("watch", true)]
                .map(|(label, watch)| button(t!(world, label)).enabled(has_code).on(join(watch))),
        );
    column(S)
        .child(text(Type::Heading, t!(world, "rooms")))
        .child(list.height(PAGE_LENGTH as f32 * (ROW_HEIGHT + XS)))
        .child(pager(world, current, pages, |world, page| form(world).page = page))
        .child(by_code)
}

fn room_row(world: &World, listing: &Listing, key: &'static [&'static str]) -> View {
    let game = listing.rules.map_or_else(|| t!(world, "race"), |rules| words::rules(world, rules));
    let details = text(Type::Small, format!("{game} · {}", listing.players.join(", "))).unbroken();
    let join = |watch| sender(Request::Join { code: listing.code.clone(), watch });
    let watch = button(t!(world, "watch"));
    strip()
        .keyed(listing.code.clone())
        .height(ROW_HEIGHT)
        .child(column(0.0).child(text(Type::Body, &listing.name).unbroken()).child(details).clipped().grow())
        .child(listing.open.then(|| button(t!(world, "join")).chosen(true).keys(key).on(join(false))))
        .child(if listing.open { watch } else { watch.keys(key) }.on(join(true)))
}

fn room_name(world: &World) -> String {
    let usual =
        || t!(world, "usual-room-name", name = own_name(world).chars().take(NAME_LENGTH - 8).collect::<String>());
    world.resource::<Form>().name.clone().filter(|name| !name.trim().is_empty()).unwrap_or_else(usual)
}

fn new_room(world: &World) -> View {
    let &Form { is_race, level, is_private, .. } = world.resource::<Form>();
    let name = field(&room_name(world), 1, Some(NAME_LENGTH), |world, name| form(world).name = Some(name));
    let game = choice([(t!(world, "gomoku"), false), (t!(world, "race"), true)], is_race, |world, is_race| {
        form(world).is_race = is_race
    });
    let options = if is_race {
        let option = |difficulty: Difficulty| {
            snug(
                button(t!(world, &difficulty.name()))
                    .chosen(difficulty == level)
                    .on(move |world| form(world).level = difficulty),
            )
        };
        column(XS)
            .keyed("race")
            .child(equal_row(XS, Difficulty::CLASSIC.map(option)))
            .child(text(Type::Small, t!(world, "race-text")))
    } else {
        let rules = text(Type::Small, words::rules(world, world.resource::<Settings>().gomoku));
        column(XS).child(link(world, "gomoku-setup", &["U"], Screen::Rules(RulesFor::Room))).child(rules)
    };
    let private = row(S)
        .child(text(Type::Body, t!(world, "private")).grow())
        .child(switch(is_private, |world, is_private| form(world).is_private = is_private));
    column(S)
        .child(text(Type::Heading, t!(world, "new-room")))
        .children([name.on_enter(create), game, options.grow(), private])
        .child(command(world, "create", &["C"]).primary().on(create).height(46.0))
}

fn create(world: &mut World) {
    let &Form { is_race, level, is_private, .. } = world.resource::<Form>();
    let game = if is_race {
        let Some(level) = world.resource::<Library>().levels.get(&level.name()).cloned() else { return };
        Setup::Race { level: Box::new(level) }
    } else {
        Setup::Gomoku { rules: world.resource::<Settings>().gomoku }
    };
    send(world, Request::Create { name: room_name(world), private: is_private, game });
}
