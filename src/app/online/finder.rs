//! The screen where a player hosts, picks a host on the LAN, or types an address.

use bevy::prelude::*;
use lian_net::{Browser, DEFAULT_PORT, Host, NAME_LENGTH};

use super::{
    Reach, hosting,
    session::{self, Memory, Session},
};
use crate::{
    app::{
        dialog::Dialogs,
        page::{labelled, nothing_here, page, pager, paging},
        screen::Screen,
        settings::Settings,
    },
    ui::{Type, View, space::*, t, widgets::*},
    wake::Waker,
};

const PAGE_LENGTH: usize = 3;
const ROW_HEIGHT: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Finder), start_looking)
        .add_systems(OnExit(Screen::Finder), |mut commands: Commands| commands.remove_resource::<Search>());
}

#[derive(Resource)]
struct Search {
    /// `None` if the LAN cannot be searched.
    browser: Option<Browser>,
    page: usize,
}

fn start_looking(reach: Res<Reach>, waker: Res<Waker>, mut commands: Commands) {
    let waker = waker.clone();
    let browser =
        (*reach == Reach::Lan).then(|| Browser::start(move || waker.wake()).inspect_err(|error| warn!("{error}")).ok());
    commands.insert_resource(Search { browser: browser.flatten(), page: 0 });
}

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let name = field(&world.resource::<Settings>().name, 1, Some(NAME_LENGTH), |world, name| {
        world.resource_mut::<Settings>().name = name
    });
    let host = command(world, "host", &["H"]).primary().on(|world| hosting::host(world, DEFAULT_PORT, None));
    let address = field(&world.resource::<Memory>().typed_address, 1, Some(200), |world, typed| {
        world.resource_mut::<Memory>().typed_address = typed
    });
    let address = row(S)
        .child(address.on_enter(connect_to_typed).grow())
        .child(button(t!(world, "connect")).on(connect_to_typed));
    let body = [
        labelled(t!(world, "your-name"), name),
        labelled(t!(world, "be-host"), column(XS).child(host).child(text(Type::Small, t!(world, "host-text")))),
        divider(),
        labelled(t!(world, "on-this-network"), hosts(world, world.get_resource()?)),
        labelled(t!(world, "address"), column(XS).child(address).child(text(Type::Small, t!(world, "address-text")))),
    ];
    Some(page(world, "online", 700.0, body).child(connecting(world)))
}

fn hosts(world: &World, search: &Search) -> View {
    let hosts = search.browser.as_ref().map(Browser::hosts).unwrap_or_default();
    let (current, pages) = paging(hosts.len(), PAGE_LENGTH, search.page);
    let entry = |(Host { name, address, .. }, key): (Host, &'static [&'static str])| {
        let face =
            [text(Type::Heading, &name).unbroken().clipped().grow(), text(Type::Small, address.to_string()).unbroken()];
        button_with(face)
            .keys(key)
            .on(move |world| session::connect(world, address.clone(), name.clone(), None))
            .height(ROW_HEIGHT)
    };
    let list = if hosts.is_empty() {
        let message = if search.browser.is_some() { "looking" } else { "cannot-look" };
        nothing_here(t!(world, message))
    } else {
        column(XS).children(hosts.into_iter().skip(current * PAGE_LENGTH).take(PAGE_LENGTH).zip(DIGITS).map(entry))
    };
    let pager = pager(world, current, pages, |world, page| world.resource_mut::<Search>().page = page);
    column(XS).child(list.height(PAGE_LENGTH as f32 * (ROW_HEIGHT + XS))).child(pager)
}

fn connect_to_typed(world: &mut World) {
    let typed = world.resource::<Memory>().typed_address.trim().to_owned();
    match typed.parse() {
        Ok(address) => session::connect(world, address, typed, None),
        Err(_) => world.resource_mut::<Dialogs>().notify("net-bad-address", typed),
    }
}

fn connecting(world: &World) -> Option<View> {
    let session = world.get_resource::<Session>()?;
    let message = if world.resource::<Memory>().seat.is_some() { "returning-text" } else { "connecting-text" };
    let cancel = command(world, "cancel", &["Esc"]).on(session::disconnect);
    let body = [text(Type::Body, t!(world, message, server = &session.title)).centred(), cancel];
    Some(dialog("connecting", 460.0, t!(world, "connecting"), body))
}
