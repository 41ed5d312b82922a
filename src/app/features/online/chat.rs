//! The room's log, with the chat in it, and the field to write in.

use bevy::{input::mouse::MouseWheel, prelude::*};
use lian_gomoku::Action;
use lian_net::{Entry, Event, Request, Room};

use super::{ROOM, session::Session};
use crate::{
    app::play::gomoku::words,
    content::Hue,
    ui::{Wheel, clear_fields, prelude::*},
};

/// More than this would not fit even in a tall window.
const MOST_SHOWN: usize = 24;
const PAGE: isize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chat>()
        .add_systems(OnEnter(ROOM), |mut chat: ResMut<Chat>| *chat = default())
        .add_systems(Update, turn_wheel.run_if(in_state(ROOM)));
}

#[derive(Resource, Default)]
pub(super) struct Chat {
    draft: String,
    /// How many of the latest entries are scrolled out of view.
    back: usize,
}

fn turn_wheel(
    mut turns: MessageReader<MouseWheel>,
    mut wheel: Local<Wheel>,
    mut commands: Commands,
) {
    let steps = wheel.steps(turns.read());
    if steps != 0 {
        commands.run_with(scroll, -steps);
    }
}

fn scroll(In(entries): In<isize>, session: If<Res<Session>>, mut chat: ResMut<Chat>) {
    let length = session
        .visit
        .as_ref()
        .map_or(0, |visit| visit.room.log.len());
    chat.back = chat
        .back
        .saturating_add_signed(entries)
        .min(length.saturating_sub(1));
}

pub(super) fn view(locale: &Locale, chat: &Chat, session: &Session, room: &Room) -> View {
    let entries = room.log.iter().rev().skip(chat.back).take(MOST_SHOWN);
    let log = column(2.0)
        .with(|node| node.flex_direction = FlexDirection::ColumnReverse)
        .children(entries.filter_map(|entry| line(locale, entry)))
        .scrolled_by_drag(Callback::new(scroll));
    let label = t!(locale, "say");
    let draft = field(
        "",
        1,
        Some(session.chat_length),
        set(|chat: &mut Chat, draft| chat.draft = draft),
    );
    let input = row(XS)
        .child(keycap("C", Hue::InkSoft))
        .child(draft.named(&label).on_enter(say).focused_by(&["C"]).grow())
        .child(snug(button(label).enabled(session.is_connected).on(say)));
    let turn_page = |keys, entries| hotkey(keys, Callback::new(scroll).with(entries));
    column(XS)
        .child(log.clipped().grow().with(|node| node.min_height = px(0)))
        .child(input)
        .children([turn_page(&["PgUp"], PAGE), turn_page(&["PgDn"], -PAGE)])
}

/// With no connection, the words stay in the field.
fn say(session: If<Res<Session>>, mut chat: ResMut<Chat>, mut commands: Commands) {
    if !chat.draft.trim().is_empty() && session.is_connected {
        session.client.send(Request::Chat {
            text: std::mem::take(&mut *chat).draft,
        });
        commands.run(clear_fields);
    }
}

fn line(locale: &Locale, Entry { who, event, .. }: &Entry) -> Option<View> {
    let message = match event {
        Event::Said { text: said } => {
            let line =
                text(Type::Small, t!(locale, "log-said", who = who, text = said)).ink(Hue::Jade);
            return Some(line.with(|node| node.flex_shrink = 0.0));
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
                Event::Reshuffled { .. } => "log-reshuffled",
                Event::Finished { .. } => "log-won",
                _ => return None,
            };
            t!(locale, message, who = who)
        }
    };
    Some(text(Type::Small, message).with(|node| node.flex_shrink = 0.0))
}
