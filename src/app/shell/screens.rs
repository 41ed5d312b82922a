//! Which screen is up.

use std::fmt;

use bevy::prelude::*;

use crate::{
    schedule::{Interface, Upkeep},
    ui::{AllViews, UiSystems, prelude::*},
    wake::Wake,
};

pub(super) fn plugin(app: &mut App) {
    app.insert_state(Screen::HOME)
        .add_systems(
            Interface,
            announce
                .run_if(state_changed::<Screen>)
                .in_set(UiSystems::Prepare),
        )
        .add_systems(Upkeep, wake_for_transition);
}

/// A feature makes a constant of this for each of its screens, and registers a view under it.
#[derive(States, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Screen {
    name: &'static str,
    is_resumable: bool,
}

impl Screen {
    /// Where the game starts, and where a page leads back to.
    pub(crate) const HOME: Self = Self::new("Menu");

    pub(crate) const fn new(name: &'static str) -> Self {
        Self {
            name,
            is_resumable: false,
        }
    }

    /// Promises that entering it again brings back what it showed, so that another feature may return to it.
    pub(crate) const fn resumable(self) -> Self {
        Self {
            is_resumable: true,
            ..self
        }
    }

    pub(super) fn name(self) -> &'static str {
        self.name
    }

    pub(crate) fn is_resumable(self) -> bool {
        self.is_resumable
    }

    pub(crate) fn open(self) -> Callback {
        (move |mut commands: Commands| commands.set_state_if_neq(self)).into_callback()
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

fn announce(screen: Res<State<Screen>>, mut views: ResMut<AllViews>) {
    debug!("screen: {:?}", screen.get());
    views.set_changed();
}

fn wake_for_transition(next: Res<NextState<Screen>>, mut wake: ResMut<Wake>) {
    if !matches!(*next, NextState::Unchanged) {
        wake.now();
    }
}
