//! Asks the organiser whether a member who has lost their key may come back in.

use bevy::prelude::*;
use lian_content::Hue;
use lian_net::Request;

use super::session::{Session, request};
use crate::app::shell::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Banner, banner);
}

/// Anyone can knock, so the banner takes no key and no focus from what the organiser is doing.
fn banner(session: If<Res<Session>>, locale: Res<Locale>) -> Option<View> {
    let knock = session.club.knocks.first()?;
    let answer = |accept| {
        request(Request::LetIn {
            number: knock.number,
            accept,
        })
    };
    let (name, number) = (&knock.name, knock.number.to_string());
    let doubt = knock
        .here
        .then(|| text(Type::Small, t!(locale, "knock-here", name = name)).ink(Hue::Vermilion));
    let buttons = [
        button(t!(locale, "decline")).on(answer(false)),
        button(t!(locale, "let-in")).chosen(true).on(answer(true)),
    ];
    let banner = card(XS)
        .child(text(Type::Heading, t!(locale, "knock", name = name)))
        .child(text(Type::Body, t!(locale, "knock-text", number = number)))
        .child(doubt)
        .child(equal_row(S, buttons));
    Some(
        banner
            .keyed(knock.number.to_string())
            .width(380.0)
            .at(Vec2::splat(S)),
    )
}
