//! Asks the organiser whether a member who has lost their key may come back in.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use lian_content::Hue;
use lian_net::{Knock, Request};

use super::{ROOM, club::is_online_screen, session::Session};
use crate::{
    app::shell::prelude::*,
    audio::{PlaySound, Sound},
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Banner, banner);
}

/// Takes in the list of those who are waiting. An organiser who is on another screen is only told.
pub(super) fn receive(
    In(knocks): In<Vec<Knock>>,
    (mut session, screen): (ResMut<Session>, Res<State<Screen>>),
    (mut toasts, mut sounds): (Toasts, MessageWriter<PlaySound>),
) {
    if let Some(new) = knocks.iter().find(|it| !session.club.knocks.contains(it)) {
        sounds.write(PlaySound::new(Sound::Hint));
        if !is_online_screen(**screen) {
            toasts.show_text(t!(toasts.locale, "knock-elsewhere", name = &new.name));
        }
    }
    session.club.knocks = knocks;
}

/// A room shows the question in its panel, because a click that was meant for the board must not answer it.
fn banner(
    session: If<Res<Session>>,
    screen: Res<State<Screen>>,
    locale: Res<Locale>,
) -> Option<View> {
    let question =
        question(&locale, &session).filter(|_| is_online_screen(**screen) && *screen != ROOM)?;
    Some(question.width(380.0).at(Vec2::splat(S)))
}

/// Anyone can knock, so the question takes no key and no focus from what the organiser is doing.
pub(super) fn question(locale: &Locale, session: &Session) -> Option<View> {
    let knock = session.club.knocks.first()?;
    let answer = |accept| {
        Callback::new(answer).with(Request::LetIn {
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
    let question = card(XS)
        .padding(M)
        .child(text(Type::Heading, t!(locale, "knock", name = name)))
        .child(text(Type::Small, t!(locale, "knock-text", number = number)))
        .child(doubt)
        .child(equal_row(XS, buttons.map(snug)));
    Some(question.keyed(knock.number.to_string()))
}

/// When the organiser last answered.
#[derive(Resource)]
struct Answered(Instant);

/// The next knock appears in the same place, and the second half of a double click must not answer it.
fn answer(
    In(request): In<Request>,
    session: If<Res<Session>>,
    last: Option<Res<Answered>>,
    mut commands: Commands,
) {
    if last.is_none_or(|last| last.0.elapsed() > Duration::from_millis(600)) {
        session.client.send(request);
        commands.insert_resource(Answered(Instant::now()));
    }
}
