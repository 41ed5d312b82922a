//! The link with which a phone joins the server or a room, and its QR code.

use std::sync::Mutex;

use bevy::prelude::*;
use lian_content::graphic::{Graphic, centred};
use lian_net::Address;
use qrcodegen::{QrCode, QrCodeEcc};

use super::{FINDER, hosting::Hosting, session::Session};
use crate::app::shell::{clipboard, prelude::*};

/// The white modules that a scanner needs around a code.
const MARGIN: i32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, enlarged)
        .add_systems(OnEnter(FINDER), close);
}

/// The link whose code is shown large.
#[derive(Resource, Clone)]
struct Enlarged(String);

pub(super) fn close(mut commands: Commands) {
    commands.remove_resource::<Enlarged>();
}

/// The link to the server, or with a `code` to that room. There is none if a phone could not follow it:
/// for a host with no network, and for a server that was reached by a name for this computer.
pub(super) fn link(
    session: &Session,
    hosting: Option<&Hosting>,
    code: Option<&str>,
) -> Option<String> {
    let is_for_this_computer = |link: &String| {
        ["://localhost:", "://127.", "://[::1]"]
            .iter()
            .any(|it| link.contains(it))
    };
    match hosting {
        Some(hosting) => Some(Address::from(*hosting.addresses.first()?).guest_link(code)),
        None => Some(session.address.guest_link(code)).filter(|link| !is_for_this_computer(link)),
    }
}

/// A small code, which a press shows large.
pub(super) fn code_button(locale: &Locale, link: &str, side: f32) -> View {
    let button = button_with(qr_code(link, side))
        .quiet()
        .unshown_keys(&["Q"]);
    let button = button
        .on(insert(Enlarged(link.into())))
        .height(side)
        .width(side);
    button.padding(0.0).named(&t!(locale, "show-qr-code"))
}

/// The code beside the link, for a room that is waiting for players.
pub(super) fn invitation(locale: &Locale, link: &str) -> View {
    let words = text(Type::Small, t!(locale, "join-by-phone-short"));
    let code = row(S).children([code_button(locale, link, 104.0), words.grow()]);
    column(XS).children([code, text(Type::Small, link).unbroken().clipped()])
}

fn enlarged(link: If<Res<Enlarged>>, locale: Res<Locale>) -> View {
    let Enlarged(link) = &**link;
    let copy = Callback::new(clipboard::copy).with((link.clone(), "guest-link-copied"));
    let buttons = [
        command(&locale, "copy-link", &["C"]).on(copy),
        command(&locale, "ok", &["Esc"]).primary().on(close),
    ];
    let body = [
        column(0.0).centred().child(qr_code(link, 300.0)),
        text(Type::Heading, link).centred(),
        text(Type::Small, t!(locale, "join-by-phone-text")).centred(),
        equal_row(S, buttons),
    ];
    dialog("guest-link", 560.0, t!(locale, "join-by-phone"), body)
}

/// Black on white in every theme, because scanners read nothing else as well. A link of thousands of
/// characters has no code.
fn qr_code(link: &str, side: f32) -> Option<View> {
    // Choosing among the eight masks would take a millisecond each time that a room's view is built.
    static LATEST: Mutex<Option<(String, Graphic)>> = Mutex::new(None);
    let mut latest = LATEST.lock().ok()?;
    if latest.as_ref().is_none_or(|(known, _)| known != link) {
        *latest = Some((
            link.into(),
            draw(&QrCode::encode_text(link, QrCodeEcc::Medium).ok()?),
        ));
    }
    latest
        .as_ref()
        .map(|(_, graphic)| picture(graphic.clone(), side))
}

fn draw(code: &QrCode) -> Graphic {
    let (size, side) = (code.size(), (code.size() + 2 * MARGIN) as f32);
    let modules = (0..size * size).map(|index| (index % size, index / size));
    let dark = modules.filter(|&(x, y)| code.get_module(x, y));
    let path = String::from_iter(dark.map(|(x, y)| format!("M{x} {y}h1v1h-1z")));
    let corner = -size as f32 / 2.0;
    let paper = centred(Vec2::splat(side), 1.0);
    Graphic::new(
        side,
        side,
        format!(
            r#"<rect {paper} fill="white"/><path transform="translate({corner} {corner})" d="{path}"/>"#
        ),
    )
}
