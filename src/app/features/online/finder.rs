//! The screen where a player hosts, picks a host on the LAN, or types an address.

use bevy::prelude::*;
use lian_net::{Browser, DEFAULT_PORT, Host, NAME_LENGTH};
use lian_runtime::Waker;
use lian_ui::schedule::{HandOver, Intake};

use super::{
    FINDER, LOBBY, ROOM,
    hosting::{self, Hosting},
    save::{OnlineSave, SavedSeat},
    session::{self, Destination, Session},
};
use crate::app::{
    platform::{NetworkScope, store::on_player_change},
    play::{messages::ReturnToRoom, settings::PlaySettings},
    shell::prelude::*,
};

const LIST_HEIGHT: f32 = 180.0;
const ROW_HEIGHT: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
    // A guest is in the club as one player. A host's server goes on.
    on_player_change(app, |world| {
        if !world.contains_resource::<Hosting>() && world.contains_resource::<Session>() {
            world.commands().run(session::disconnect);
        }
    });
    app.add_screen(FINDER, view)
        .add_menu_entry(MenuSection::Home.at(0, 1), menu_entry)
        .add_systems(OnEnter(FINDER), start_looking)
        .add_systems(OnExit(FINDER), |mut commands: Commands| {
            commands.remove_resource::<LanSearch>()
        })
        .add_systems(
            PreUpdate,
            (
                update_hosts.in_set(Intake),
                return_to_room
                    .run_if(on_message::<ReturnToRoom>)
                    .in_set(HandOver),
            ),
        );
}

fn menu_entry(session: Option<Res<Session>>, locale: Res<Locale>) -> View {
    match session {
        None => link(&locale, "online", &["N"], FINDER),
        Some(session) => link(
            &locale,
            "back-to-club",
            &["N"],
            if session.joined.is_some() {
                ROOM
            } else {
                LOBBY
            },
        ),
    }
}

#[derive(Resource)]
struct LanSearch {
    /// `None` if the LAN cannot be searched.
    browser: Option<Browser>,
    hosts: Vec<Host>,
}

fn start_looking(reach: Res<NetworkScope>, waker: Res<Waker>, mut commands: Commands) {
    let waker = waker.clone();
    let start = || {
        Browser::start(move || waker.wake())
            .inspect_err(|error| warn!("{error}"))
            .ok()
    };
    let browser = (*reach == NetworkScope::Lan).then(start).flatten();
    commands.insert_resource(LanSearch {
        browser,
        hosts: Vec::new(),
    });
}

fn update_hosts(mut search: If<ResMut<LanSearch>>) {
    let hosts = search
        .browser
        .as_ref()
        .map(Browser::hosts)
        .unwrap_or_default();
    if hosts != search.hosts {
        search.hosts = hosts;
    }
}

/// Restarts the server if this computer was the host, and rejoins the saved room. This is asked
/// for at launch, unless a file or a command was given.
fn return_to_room(save: Res<OnlineSave>, mut commands: Commands) {
    let Some(SavedSeat {
        address,
        ticket,
        hosted_at,
    }) = save.seat.clone()
    else {
        if let Some(port) = save.hosting_at {
            commands.set_state_if_neq(FINDER);
            commands.run_with(hosting::host, (port, None));
        }
        return;
    };
    commands.set_state_if_neq(FINDER);
    let ticket = Some(ticket);
    match hosted_at {
        Some(port) => commands.run_with(hosting::host, (port, ticket)),
        None => commands.run_with(
            session::connect,
            Destination {
                ticket,
                ..Destination::new(address.clone(), address.to_string())
            },
        ),
    }
}

fn view(
    search: If<Res<LanSearch>>,
    session: Option<Res<Session>>,
    save: Res<OnlineSave>,
    settings: Res<PlaySettings>,
    locale: Res<Locale>,
) -> View {
    let explained = |content: View, message: &str| {
        column(XS)
            .child(content)
            .child(text(Type::Small, t!(locale, message)))
    };
    let name = field(
        &settings.name,
        1,
        Some(NAME_LENGTH),
        set(|settings: &mut PlaySettings, name| settings.name = name),
    );
    let host = command(&locale, "host", &["H"])
        .primary()
        .on(Callback::new(hosting::host).with((DEFAULT_PORT, None)));
    let anyone = labelled_switch(
        t!(locale, "host-anyone"),
        save.takes_anyone,
        set(|save: &mut OnlineSave, is_on| save.takes_anyone = is_on),
    );
    let address = field(
        &save.typed_address,
        1,
        Some(200),
        set(|save: &mut OnlineSave, typed| save.typed_address = typed),
    );
    let address = row(S)
        .child(address.on_enter(connect_to_typed).grow())
        .child(button(t!(locale, "connect")).on(connect_to_typed));
    let body = [
        labelled(t!(locale, "your-name"), name),
        labelled(
            t!(locale, "be-host"),
            explained(host, "host-text").child(anyone),
        ),
        divider(),
        labelled(t!(locale, "on-this-network"), hosts(&locale, &search)),
        labelled(t!(locale, "address"), explained(address, "address-text")),
    ];
    page(&locale, "online", 700.0, body)
        .child(session.map(|session| connecting(&locale, &session, &save)))
}

fn hosts(locale: &Locale, search: &LanSearch) -> View {
    let entry = |(Host { name, address, .. }, keys): (&Host, &'static [&'static str])| {
        let face = [
            text(Type::Heading, name).unbroken().clipped().grow(),
            text(Type::Small, address.to_string()).unbroken(),
        ];
        let destination = Destination::new(address.clone(), name.clone());
        button_with(face)
            .keys(keys)
            .on(Callback::new(session::connect).with(destination))
            .height(ROW_HEIGHT)
    };
    let if_empty = if search.browser.is_some() {
        "looking"
    } else {
        "cannot-look"
    };
    let entries = search.hosts.iter().zip(digits()).map(entry);
    list_or(locale, if_empty, entries).height(LIST_HEIGHT)
}

fn connect_to_typed(save: Res<OnlineSave>, mut dialogs: ResMut<Dialogs>, mut commands: Commands) {
    let title = save.typed_address.trim().to_owned();
    match title.parse() {
        Ok(address) => commands.run_with(session::connect, Destination::new(address, title)),
        Err(_) => dialogs.notify("net-bad-address", title),
    }
}

fn connecting(locale: &Locale, session: &Session, save: &OnlineSave) -> View {
    let message = if save.seat.is_some() {
        "returning-text"
    } else {
        "connecting-text"
    };
    let cancel = command(locale, "cancel", &["Esc"]).on(session::disconnect);
    let body = [
        text(Type::Body, t!(locale, message, server = &session.title)).centred(),
        cancel,
    ];
    dialog("connecting", 460.0, t!(locale, "connecting"), body)
}
