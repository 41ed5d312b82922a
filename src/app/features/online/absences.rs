//! Counts down the time for which an absent player's seat is kept.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use lian_content::Hue;
use lian_runtime::Wake;

use super::{
    ROOM,
    session::{JoinedRoom, Session},
};
use crate::{app::shell::prelude::*, board::clock_face};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, tick.run_if(in_state(ROOM)));
}

fn tick(mut session: If<ResMut<Session>>, mut due: Local<Option<Instant>>, mut wake: ResMut<Wake>) {
    if session
        .joined
        .as_ref()
        .is_none_or(|joined| joined.deadlines.is_empty())
    {
        return;
    }
    let now = Instant::now();
    if due.take_if(|due| *due <= now).is_some() {
        session.set_changed();
    }
    wake.after(*due.get_or_insert(now + Duration::from_secs(1)) - now);
}

/// A line for each absent player whose time is running.
pub(super) fn lines<'a>(
    locale: &'a Locale,
    joined: &'a JoinedRoom,
) -> impl Iterator<Item = View> + 'a {
    joined.deadlines.iter().filter_map(|(&id, deadline)| {
        let left = clock_face(deadline.saturating_duration_since(Instant::now()));
        Some(
            text(
                Type::Small,
                t!(
                    locale,
                    "seat-kept",
                    who = &joined.room.member(id)?.name,
                    time = left
                ),
            )
            .ink(Hue::Vermilion),
        )
    })
}
