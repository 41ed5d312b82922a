//! Which screen is up, and the whole interface that follows from it.

use bevy::prelude::*;

use super::{about, dialog, gomoku, help, menu, settings, tiles, toast};
use crate::ui::{self, UiStep, View, widgets::overlay};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().add_systems(PostUpdate, show_interface.in_set(UiStep::Show));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    #[default]
    Menu,
    Tiles,
    Leaderboard,
    GomokuSetup,
    Gomoku,
    Settings,
    Help,
    About,
}

impl Screen {
    pub(super) fn current(world: &World) -> Self {
        *world.resource::<State<Self>>().get()
    }

    pub(super) fn open(self, world: &mut World) {
        world.resource_mut::<NextState<Self>>().into_inner().set_if_neq(self);
    }

    /// A button's action that opens this screen.
    pub(super) fn opener(self) -> impl Fn(&mut World) {
        move |world| self.open(world)
    }

    fn view(self, world: &World) -> Option<View> {
        match self {
            Self::Menu => Some(menu::view(world)),
            Self::Tiles => tiles::view(world),
            Self::Leaderboard => Some(tiles::leaderboard_view(world)),
            Self::GomokuSetup => Some(gomoku::setup_view(world)),
            Self::Gomoku => gomoku::view(world),
            Self::Settings => Some(settings::view(world)),
            Self::Help => Some(help::view(world)),
            Self::About => Some(about::view(world)),
        }
    }
}

fn show_interface(world: &mut World) {
    let screen = Screen::current(world);
    let page = screen.view(world).map(|view| view.keyed(format!("{screen:?}")));
    let interface = overlay().child(page).child(dialog::view(world)).child(toast::view(world));
    ui::show(world, interface);
}
