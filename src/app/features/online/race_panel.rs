//! The parts of the room's panel that belong to a race: each racer's progress, and the prompt.

use std::time::Duration;

use bevy::prelude::*;
use lian_content::Hue;
use lian_net::{Member, MemberId, Race, Racer};

use super::{
    race_board::{self, RaceBoard},
    room_parts::{GameParts, invitation, name_with_status, ready_button},
    session::JoinedRoom,
};
use crate::{
    app::{
        play::gomoku::Prompt,
        shell::{boards::set_on_board, prelude::*},
    },
    board::clock_face,
};

pub(super) fn parts(
    locale: &Locale,
    joined: &JoinedRoom,
    race: &Race,
    followed: Option<MemberId>,
) -> GameParts {
    let racers = race.standings().into_iter().zip(1..).map(|(racer, place)| {
        let progress = progress(locale, joined, race, racer, place);
        if joined.plays() || !race.running {
            column(0.0).child(progress.with(|node| node.flex_basis = Val::Auto))
        } else {
            follow_button(racer.member, followed, progress)
        }
    });
    let newcomers = joined
        .room
        .players()
        .filter(|player| race.racer(player.id).is_none())
        .map(|player: &Member| {
            let note = t!(
                locale,
                if player.ready {
                    "is-ready"
                } else {
                    "is-not-ready"
                }
            );
            line(
                name_with_status(locale, joined, &player.name, Some(player)),
                note,
            )
        });
    GameParts {
        name: t!(locale, "race"),
        players: column(XS).children(racers).children(newcomers),
        prompt: prompt(locale, joined, race),
        commands: Vec::new(),
    }
}

fn line(name: String, note: String) -> View {
    row(S)
        .child(
            text(Type::Small, name)
                .ink(Hue::Ink)
                .unbroken()
                .clipped()
                .grow(),
        )
        .child(text(Type::Small, note).unbroken())
}

fn progress(locale: &Locale, joined: &JoinedRoom, race: &Race, racer: &Racer, place: u32) -> View {
    let (member, left) = (joined.room.member(racer.member), racer.grid.pairs());
    let note = match left {
        _ if member.is_some_and(|member| member.ready) => t!(locale, "is-ready"),
        0 => clock_face(Duration::from_millis(racer.millis)),
        _ => t!(locale, "pairs-to-go", count = left),
    };
    let name = format!(
        "{place}. {}",
        name_with_status(locale, joined, &racer.name, member)
    );
    let share = race.pairs.saturating_sub(left) as f32 / race.pairs.max(1) as f32;
    let hue = if racer.member == joined.you {
        Hue::Vermilion
    } else {
        Hue::Jade
    };
    let strip = |hue| {
        View::default()
            .height(6.0)
            .skin(Skin::Fill(hue))
            .with(|node| node.border_radius = BorderRadius::MAX)
    };
    let bar =
        strip(Hue::PaperDeep).child(strip(hue).with(|node| node.width = percent(100.0 * share)));
    column(2.0).grow().child(line(name, note)).child(bar)
}

/// The button with which a spectator switches to this racer's board.
fn follow_button(racer: MemberId, followed: Option<MemberId>, face: View) -> View {
    let button = if followed == Some(racer) {
        button_with([face])
    } else {
        button_with([face]).quiet()
    };
    let follow = set_on_board(|board: &mut RaceBoard, racer| board.followed = Some(racer));
    low(snug(button.on(follow.with(racer).then(race_board::reload))))
}

fn prompt(locale: &Locale, joined: &JoinedRoom, race: &Race) -> Prompt {
    if race.running {
        let detail = if joined.plays() {
            "race-on-text"
        } else {
            "race-watching"
        };
        return Prompt::new(t!(locale, "race-on"), t!(locale, detail));
    }
    let waiting = |headline| Prompt::new(headline, t!(locale, "race-waiting-text"));
    let prompt = match race.racers.first() {
        Some(winner) => waiting(t!(locale, "wins", who = &winner.name)),
        None if joined.room.players().count() > 1 => waiting(t!(locale, "race-waiting")),
        None => invitation(locale, &joined.room),
    };
    prompt.with_choices(ready_button(locale, joined, "ready"))
}
