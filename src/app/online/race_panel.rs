//! A race's part of the room's panel: everyone's progress, and what happens next.

use std::time::Duration;

use bevy::prelude::*;
use lian_net::{Member, Race, Racer};

use super::{
    boards::{self, Track},
    room::{caption, invitation, ready_button},
    session::Visit,
};
use crate::{
    app::gomoku::Prompt,
    board::clock_face,
    content::Hue,
    ui::{Skin, Type, View, space::*, t, widgets::*},
};

pub(super) fn progress(world: &World, visit: &Visit, race: &Race) -> View {
    let line = |name: String, note: String| {
        row(S)
            .child(text(Type::Small, name).ink(Hue::Ink).unbroken().clipped().grow())
            .child(text(Type::Small, note).unbroken())
    };
    let ready = |member: Option<&Member>| member.filter(|member| member.ready).map(|_| t!(world, "is-ready"));
    let racer = |(racer, place): (&Racer, u32)| {
        let (member, left) = (visit.room.member(racer.member), racer.grid.pairs());
        let result = if left == 0 {
            clock_face(Duration::from_millis(racer.millis))
        } else {
            t!(world, "pairs-to-go", count = left)
        };
        let name = format!("{place}. {}", caption(world, visit, &racer.name, member));
        let row = column(2.0).grow().child(line(name, ready(member).unwrap_or(result))).child(bar(
            race.pairs.saturating_sub(left),
            race.pairs,
            racer.member == visit.you,
        ));
        if visit.plays() || !race.running {
            column(0.0).child(row.with(|node| node.flex_basis = Val::Auto))
        } else {
            follow_button(world, racer, row)
        }
    };
    let newcomers = visit.room.players().filter(|player| race.racer(player.id).is_none());
    let newcomer = |player: &Member| {
        line(
            caption(world, visit, &player.name, Some(player)),
            ready(Some(player)).unwrap_or_else(|| t!(world, "is-not-ready")),
        )
    };
    column(XS).children(race.standings().into_iter().zip(1..).map(racer)).children(newcomers.map(newcomer))
}

fn bar(done: usize, total: usize, is_own: bool) -> View {
    let strip =
        |color| View::default().height(6.0).skin(Skin::Fill(color)).with(|node| node.border_radius = BorderRadius::MAX);
    let fill = strip(if is_own { Hue::Vermilion } else { Hue::Jade })
        .with(|node| node.width = percent(100.0 * done as f32 / total.max(1) as f32));
    strip(Hue::PaperDeep).child(fill)
}

/// Lets a spectator see this racer's board.
fn follow_button(world: &World, racer: &Racer, row: View) -> View {
    let member = Some(racer.member);
    let is_followed = world.get_resource::<Track>().is_some_and(|track| track.followed == member);
    let button = if is_followed { button_with([row]) } else { button_with([row]).quiet() };
    low(snug(button.on(move |world| {
        world.resource_mut::<Track>().followed = member;
        boards::reload(world);
    })))
}

pub(super) fn prompt(world: &World, visit: &Visit, race: &Race) -> Prompt {
    let room = &visit.room;
    let (headline, detail) = match race.racers.first() {
        _ if race.running => {
            return Prompt::new(
                t!(world, "race-on"),
                t!(world, if visit.plays() { "race-on-text" } else { "race-watching" }),
            );
        }
        Some(winner) => (t!(world, "wins", who = &winner.name), t!(world, "race-waiting-text")),
        None if room.players().count() > 1 => (t!(world, "race-waiting"), t!(world, "race-waiting-text")),
        None => return invitation(world, room).with_choices(ready_button(world, visit, "ready")),
    };
    Prompt::new(headline, detail).with_choices(ready_button(world, visit, "ready"))
}
