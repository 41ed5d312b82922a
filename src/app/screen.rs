//! Which screen is up, and the whole interface that follows from it.

use bevy::prelude::*;

use super::{
    about, dialog, display, editor, gomoku, help, menu, mods, online, opponent, puzzles, records, settings, tiles,
    toast, tutorial,
};
use crate::ui::{self, Interface, UiStep, Upkeep, View, widgets::overlay};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_systems(
            Upkeep,
            (|screen: Res<State<Screen>>| debug!("screen: {:?}", screen.get())).run_if(state_changed::<Screen>),
        )
        .add_systems(Interface, show_interface.in_set(UiStep::Show));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    #[default]
    Menu,
    Tiles,
    Map,
    Relaxed,
    Editor,
    Mods,
    Leaderboard,
    Rules(RulesFor),
    Opponents,
    Puzzles,
    Puzzle,
    Tutorial,
    Gomoku,
    Records,
    Replay,
    Arrange,
    Finder,
    Lobby,
    Room,
    Settings,
    Help,
    About,
}

/// What the rules of Gomoku are being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum RulesFor {
    TwoPlayers,
    Computer,
    Room,
}

impl Screen {
    pub(super) fn current(world: &World) -> Self {
        *world.resource::<State<Self>>().get()
    }

    /// A game that is left is kept as it stands. So call this before putting another board on the table.
    pub(super) fn open(self, world: &mut World) {
        if matches!(self, Self::Menu | Self::Lobby) {
            toast::dismiss(world);
        }
        match Self::current(world) {
            current if current == self => {}
            Self::Tiles => tiles::suspend(world),
            Self::Gomoku => gomoku::suspend(world),
            _ => {}
        }
        world.resource_mut::<NextState<Self>>().into_inner().set_if_neq(self);
    }

    pub(super) fn has_board(self) -> bool {
        matches!(
            self,
            Self::Tiles
                | Self::Gomoku
                | Self::Replay
                | Self::Arrange
                | Self::Room
                | Self::Editor
                | Self::Puzzle
                | Self::Tutorial
        )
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
            Self::Rules(purpose) => Some(gomoku::setup_view(world, purpose)),
            Self::Opponents => Some(opponent::choose_view(world)),
            Self::Puzzles => puzzles::list_view(world),
            Self::Puzzle => puzzles::attempt_view(world),
            Self::Tutorial => tutorial::view(world),
            Self::Gomoku => gomoku::view(world),
            Self::Records => records::list_view(world),
            Self::Replay => records::replay_view(world),
            Self::Arrange => records::arrange_view(world),
            Self::Finder => online::finder_view(world),
            Self::Lobby => online::lobby_view(world),
            Self::Room => online::room_view(world),
            Self::Map => tiles::map_view(world),
            Self::Relaxed => Some(tiles::relaxed_view(world)),
            Self::Editor => editor::view(world),
            Self::Mods => Some(mods::view(world)),
            Self::Settings => Some(settings::view(world)),
            Self::Help => Some(help::view(world)),
            Self::About => Some(about::view(world)),
        }
    }
}

fn show_interface(world: &mut World) {
    let screen = Screen::current(world);
    let page = screen.view(world).map(|view| view.keyed(format!("{screen:?}")));
    let interface = overlay()
        .child(page)
        .child(records::dialog_view(world))
        .child(dialog::view(world))
        .child(mods::problems_view(world))
        .child(toast::view(world))
        .child(display::full_screen_key());
    ui::show(world, interface);
}
