//! The parts of the room's panel that belong to a class.

use bevy::prelude::*;
use lian_gomoku::record::Record;
use lian_net::{Class, Floor, Member, Request, Setup};

use super::board::take_back;
use crate::app::{
    features::online::{
        ROOM,
        new_room::usual_name,
        room_parts::{GameParts, name_with_status},
        session::{JoinedRoom, move_to, request},
    },
    play::{
        gomoku::{Prompt, words},
        records::messages::OpenRecord,
        settings::PlaySettings,
    },
    shell::prelude::*,
};

fn pupils(joined: &JoinedRoom) -> impl Iterator<Item = &Member> {
    joined.room.members.iter().filter(|member| !member.plays)
}

/// A button for each pupil, which hands them the move and then runs `then`.
pub(in crate::app::features::online) fn pupil_buttons(
    locale: &Locale,
    joined: &JoinedRoom,
    then: &Callback,
) -> Vec<View> {
    let hand = |pupil: &Member| {
        let name = name_with_status(locale, joined, &pupil.name, Some(pupil));
        let name = text(Type::Body, name).unbroken().clipped();
        button_with([name]).on(request(Request::Ask {
            floor: Floor::Pupil(pupil.id),
        })
        .then(then.clone()))
    };
    pupils(joined).map(hand).collect()
}

pub(in crate::app::features::online) fn parts(
    locale: &Locale,
    settings: &PlaySettings,
    joined: &JoinedRoom,
    class: &Class,
) -> GameParts {
    let position = &class.slide.position;
    let to_move = t!(
        locale,
        "class-to-move",
        color = words::color(locale, position.to_move)
    );
    let prompt = match class.floor {
        _ if joined.teaches() => Prompt::new(t!(locale, "you-teach"), t!(locale, "you-teach-text")),
        _ if joined.room.players().next().is_none() => {
            Prompt::new(t!(locale, "lesson-over"), t!(locale, "lesson-over-text"))
        }
        Floor::Pupil(pupil) if pupil != joined.you => Prompt::new(
            t!(
                locale,
                "pupil-moves",
                name = joined.room.member(pupil).map_or("", |it| &it.name)
            ),
            to_move,
        ),
        Floor::Teacher => Prompt::new(t!(locale, "follow-teacher"), to_move),
        _ if class.answers.is_empty() => Prompt::new(t!(locale, "your-answer"), to_move),
        _ => Prompt::new(t!(locale, "answered"), t!(locale, "answered-text")),
    };
    let rules = settings.gomoku;
    let commands = if joined.teaches() {
        let record = Record::new(rules.with_size(position.board.size()), position);
        vec![
            command(locale, "undo", &["Z", "Ctrl+Z"]).on(take_back),
            command(locale, "study-room", &["T"])
                .on(send(OpenRecord::Study(Box::new(record), ROOM))),
            command(locale, "open-short", &["Ctrl+O"]).on(send(OpenRecord::ChooseFile)),
            link(locale, "menu", &["M"], Screen::HOME),
        ]
    } else {
        let name = usual_name(
            locale,
            joined.room.member(joined.you).map_or("", |it| &it.name),
        );
        let open = Request::Create {
            name,
            private: false,
            game: Setup::Position {
                rules,
                position: Box::new(position.clone()),
            },
        };
        vec![snug(
            button(t!(locale, "play-from-here")).on(Callback::new(move_to).with(open)),
        )]
    };
    GameParts {
        name: t!(locale, "pupil-count", count = pupils(joined).count()),
        players: View::hidden(),
        prompt: Some(prompt),
        commands,
    }
}
