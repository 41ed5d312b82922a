//! The room's log, with the chat in it, and the field to write in.

use bevy::{input::mouse::MouseWheel, prelude::*};
use lian_gomoku::Action;
use lian_net::{Entry, Event, Request, Room};

use super::session::{Session, send};
use crate::{
    app::{gomoku::words, screen::Screen},
    content::Hue,
    ui::{self, Type, View, Wheel, space::*, t, widgets::*},
};

/// More than this would not fit even in a tall window.
const MOST_SHOWN: usize = 24;
const PAGE: isize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chat>()
        .add_systems(OnEnter(Screen::Room), |mut chat: ResMut<Chat>| *chat = default())
        .add_systems(Update, turn_wheel.run_if(in_state(Screen::Room)));
}

#[derive(Resource, Default)]
struct Chat {
    draft: String,
    /// How many of the latest entries are scrolled out of view.
    back: usize,
}

fn turn_wheel(mut turns: MessageReader<MouseWheel>, mut wheel: Local<Wheel>, mut commands: Commands) {
    commands.queue(scroll(-wheel.steps(turns.read())));
}

fn scroll(entries: isize) -> impl Fn(&mut World) {
    move |world| {
        let length = super::session::visit(world).map_or(0, |visit| visit.room.log.len());
        let mut chat = world.resource_mut::<Chat>();
        chat.back = chat.back.saturating_add_signed(entries).min(length.saturating_sub(1));
    }
}

pub(super) fn view(world: &World, session: &Session, room: &Room) -> View {
    let entries = room.log.iter().rev().skip(world.resource::<Chat>().back).take(MOST_SHOWN);
    let log = column(2.0)
        .with(|node| node.flex_direction = FlexDirection::ColumnReverse)
        .children(entries.filter_map(|entry| line(world, entry)));
    let draft = field("", 1, Some(session.chat_length), |world, draft| world.resource_mut::<Chat>().draft = draft);
    let say_button = snug(button(t!(world, "say")).enabled(session.is_connected).on(say));
    let input =
        row(XS).child(keycap("C", Hue::InkSoft)).child(draft.on_enter(say).focused_by(&["C"]).grow()).child(say_button);
    column(XS)
        .child(log.clipped().grow().with(|node| node.min_height = px(0)))
        .child(input)
        .children([hotkey(&["PgUp"], scroll(PAGE)), hotkey(&["PgDn"], scroll(-PAGE))])
}

/// With no connection, the words stay in the field.
fn say(world: &mut World) {
    let text = world.resource::<Chat>().draft.clone();
    if !text.trim().is_empty() && world.resource::<Session>().is_connected {
        send(world, Request::Chat { text });
        world.insert_resource(Chat::default());
        ui::clear_fields(world);
    }
}

fn line(world: &World, Entry { who, event, .. }: &Entry) -> Option<View> {
    let message = match event {
        Event::Said { text: said } => {
            let line = text(Type::Small, t!(world, "log-said", who = who, text = said)).ink(Hue::Jade);
            return Some(line.with(|node| node.flex_shrink = 0.0));
        }
        &Event::Acted { action: Action::Place(point), .. } => {
            t!(world, "log-placed", who = who, point = words::point(point))
        }
        &Event::Acted { action: Action::Offer(point), .. } => {
            t!(world, "log-offered", who = who, point = words::point(point))
        }
        &Event::Acted { action: Action::Pick(point), .. } => {
            t!(world, "log-picked", who = who, point = words::point(point))
        }
        &Event::Acted { action, .. } => words::action(world, who, action),
        Event::Started { .. } | Event::Dealt { .. } => t!(world, "log-started"),
        Event::Restarted => t!(world, "log-restarted"),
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
            t!(world, message, who = who)
        }
    };
    Some(text(Type::Small, message).with(|node| node.flex_shrink = 0.0))
}
