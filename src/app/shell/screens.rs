//! Which screen is shown.

use std::fmt;

use bevy::prelude::*;
use lian_runtime::Wake;
use lian_ui::{
    AllViews, UiSystems,
    prelude::*,
    schedule::{Interface, Upkeep},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_state(Screen::HOME)
        .insert_resource(LastMenu(Screen::HOME))
        .add_systems(
            Interface,
            note_screen_change
                .run_if(state_changed::<Screen>)
                .in_set(UiSystems::Prepare),
        )
        .add_systems(Upkeep, wake_for_transition);
}

/// Identifies a screen. A feature defines a constant for each of its screens, and registers a view
/// under that constant.
#[derive(States, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Screen {
    name: &'static str,
    is_resumable: bool,
    is_menu: bool,
}

/// The page of the menu that was open last.
#[derive(Resource)]
struct LastMenu(Screen);

/// While this resource exists, going back to the menu runs this callback instead. It lets a game
/// send the player to the settings and get them back.
#[derive(Resource)]
pub(crate) struct Detour(pub(crate) Callback);

impl Screen {
    /// Where the game starts.
    pub(crate) const HOME: Self = Self::new("Menu").menu();
    /// Not a real screen: [`Self::open`] goes back to the page of the menu that was open last.
    pub(crate) const LAST_MENU: Self = Self::new("Last menu");

    pub(crate) const fn new(name: &'static str) -> Self {
        Self {
            name,
            is_resumable: false,
            is_menu: false,
        }
    }

    /// Declares that entering this screen again restores what the screen showed, so that another
    /// feature may return here.
    pub(crate) const fn resumable(self) -> Self {
        Self {
            is_resumable: true,
            ..self
        }
    }

    /// Makes this screen a page of the menu.
    pub(crate) const fn menu(self) -> Self {
        Self {
            is_menu: true,
            ..self
        }
    }

    pub(crate) fn is_menu(self) -> bool {
        self.is_menu
    }

    pub(super) fn name(self) -> &'static str {
        self.name
    }

    pub(crate) fn is_resumable(self) -> bool {
        self.is_resumable
    }

    /// A callback that switches to this screen.
    pub(crate) fn open(self) -> Callback {
        let open =
            move |last: Res<LastMenu>, detour: Option<Res<Detour>>, mut commands: Commands| {
                match detour {
                    _ if self != Self::LAST_MENU => commands.set_state_if_neq(self),
                    Some(detour) => commands.run(remove::<Detour>().then(detour.0.clone())),
                    None => commands.set_state_if_neq(last.0),
                }
            };
        open.into_callback()
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

/// A run condition: whether the current screen is a page of the menu.
pub(crate) fn on_a_menu(screen: Res<State<Screen>>) -> bool {
    screen.is_menu()
}

fn note_screen_change(
    screen: Res<State<Screen>>,
    mut last: ResMut<LastMenu>,
    mut views: ResMut<AllViews>,
    mut commands: Commands,
) {
    if screen.is_menu() {
        last.0 = **screen;
        commands.remove_resource::<Detour>();
    }
    debug!("screen: {:?}", screen.get());
    views.set_changed();
}

fn wake_for_transition(next: Res<NextState<Screen>>, mut wake: ResMut<Wake>) {
    if !matches!(*next, NextState::Unchanged) {
        wake.now();
    }
}
