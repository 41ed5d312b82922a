//! The room's log of events and chat messages, and the field for typing a message.

use bevy::prelude::*;
use lian_content::Hue;
use lian_gomoku::Action;
use lian_net::{Entry, Event, Request};
use lian_tiles::battle::Event::{Finished, Reshuffled};
use lian_ui::{clear_fields, prelude::*};

use super::{
    ROOM, knocks,
    session::{JoinedRoom, Session},
};
use crate::app::play::gomoku::words;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chat>()
        .add_systems(OnEnter(ROOM), |mut chat: ResMut<Chat>| *chat = default());
}

#[derive(Resource, Default)]
pub(super) struct Chat {
    draft: String,
}

pub(super) fn view(locale: &Locale, session: &Session, joined: &JoinedRoom) -> View {
    // A tournament's player who comes for the first time returns to a seat that was kept.
    let is_loss = |entry: &Entry| matches!(entry.event, Event::Dropped | Event::Restarted);
    let first_loss = joined.log.iter().position(is_loss).unwrap_or(usize::MAX);
    let is_news = |&(place, entry): &(usize, &Entry)| {
        place > first_loss || entry.event != Event::Returned || joined.room.board().is_none()
    };
    let lines = joined
        .log
        .iter()
        .enumerate()
        .filter(is_news)
        .filter_map(|(_, entry)| line(locale, entry));
    let log = column(2.0)
        .children(lines)
        .scrolling_with_its_end()
        .filling(40.0);
    let label = t!(locale, "say");
    let draft = field(
        "",
        1,
        Some(session.chat_length),
        set(|chat: &mut Chat, draft| chat.draft = draft),
    );
    let input = row(XS)
        .child(
            column(0.0)
                .grow()
                .child(draft.named(&label).on_enter(say).focused_by(&["C"]))
                .child(key_hint("C")),
        )
        .child(snug(button(label).enabled(session.is_connected).on(say)));
    let is_aside = !joined.plays() && joined.room.table.is_in_play();
    let note = is_aside.then(|| text(Type::Small, t!(locale, "chat-aside")));
    column(XS)
        .child(
            knocks::question(locale, session)
                .unwrap_or_else(|| log.described(t!(locale, "room-log"))),
        )
        .child(input)
        .child(note)
}

/// Sends the typed message. Without a connection, the text stays in the field.
fn say(session: If<Res<Session>>, mut chat: ResMut<Chat>, mut commands: Commands) {
    if !chat.draft.trim().is_empty() && session.is_connected {
        session.client.send(Request::Chat {
            text: std::mem::take(&mut *chat).draft,
        });
        commands.run(clear_fields);
    }
}

fn line(
    locale: &Locale,
    Entry {
        who,
        event,
        in_club,
        aside,
        computer,
        ..
    }: &Entry,
) -> Option<View> {
    let who =
        &if !in_club && !computer && matches!(event, Event::Said { .. } | Event::Joined { .. }) {
            t!(locale, "name-visitor", name = who)
        } else {
            who.clone()
        };
    let message = match event {
        Event::Said { text: said } => {
            return Some(
                text(
                    Type::Small,
                    t!(
                        locale,
                        if *aside { "log-said-aside" } else { "log-said" },
                        who = who,
                        text = said
                    ),
                )
                .ink(Hue::Jade),
            );
        }
        &Event::Acted {
            action: Action::Place(point),
            ..
        } => {
            t!(locale, "log-placed", who = who, point = words::point(point))
        }
        &Event::Acted {
            action: Action::Offer(point),
            ..
        } => {
            t!(
                locale,
                "log-offered",
                who = who,
                point = words::point(point)
            )
        }
        &Event::Acted {
            action: Action::Pick(point),
            ..
        } => {
            t!(locale, "log-picked", who = who, point = words::point(point))
        }
        &Event::Acted { action, .. } => words::action(locale, who, action),
        Event::Started { .. } | Event::Dealt { .. } => t!(locale, "log-started"),
        Event::Restarted => t!(locale, "log-restarted"),
        other => {
            let message = match other {
                Event::Joined { plays: true } => "log-joined",
                Event::Joined { plays: false } => "log-watches",
                Event::Left => "log-left",
                Event::Dropped => "log-dropped",
                Event::Returned => "log-returned",
                Event::Ready => "log-ready",
                Event::AskedUndo => "log-asked-undo",
                Event::DeclinedUndo => "log-declined-undo",
                Event::Undone { .. } => "log-undone",
                Event::Battle {
                    event: Reshuffled { .. },
                    ..
                } => "log-reshuffled",
                Event::Battle {
                    event: Finished { .. },
                    ..
                } => "log-won",
                _ => return None,
            };
            t!(locale, message, who = who)
        }
    };
    Some(text(Type::Small, message))
}
