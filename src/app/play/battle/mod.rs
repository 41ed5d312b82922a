//! What a battle looks and sounds like, at this computer or over the network. Its rules are in
//! `lian_tiles::battle`.
//!
//! A feature opens an [`Arena`], gives it the battle's steps, and reads the [`OwnEvent`]s of the people
//! who play here. `boards.rs` keeps a board for each rival, `news.rs` tells of attacks, and `view.rs`
//! lays it all out.

mod arena;
mod boards;
pub(crate) mod levels;
mod news;
pub(crate) mod parts;
mod plate;
pub(crate) mod results;
pub(crate) mod stats;
mod view;

pub(crate) use arena::{Arena, OwnEvent};
use bevy::prelude::*;
pub(crate) use boards::{close, open};
pub(crate) use view::ArenaView;

use crate::board::BoardSystems;

/// The order of a battle's systems in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BattleSystems {
    Clock,
    /// The feature gives the arena the steps whose time has come.
    Advance,
    /// The boards follow, before they take this frame's input.
    Show,
    /// The boards' matches become [`OwnEvent`]s.
    Listen,
    /// The feature acts on those events.
    Answer,
    /// Sounds, pictures and statistics follow the steps.
    Tell,
}

pub(super) fn plugin(app: &mut App) {
    use BattleSystems::*;
    let before = (Clock, Advance, Show).chain().before(BoardSystems::Clock);
    let after = (Listen, Answer, Tell).chain().after(BoardSystems::Referee);
    let after = after.before(crate::audio::SoundSystems::Play);
    app.configure_sets(Update, (before, after).run_if(resource_exists::<Arena>))
        .add_plugins((
            arena::plugin,
            boards::plugin,
            news::plugin,
            levels::plugin,
            stats::plugin,
        ));
}
