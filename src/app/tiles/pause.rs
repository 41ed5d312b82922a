//! Pausing, and the two things that ask first: Restart and Stop.

use bevy::{prelude::*, window::WindowFocused};
use lian_tiles::Status;

use super::{ending, run, run::Difficulty};
use crate::{
    app::{
        dialog::{Dialogs, confirm},
        screen::Screen,
        settings::Settings,
    },
    board::BoardSystems,
    tiles::{TileAction, TileBoard, TileRequest},
    ui::{Type, View, space::*, t, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    let pausing = (has_lost_focus.pipe(pause_on_focus_loss), hold_board.run_if(in_state(Screen::Tiles)));
    app.add_sub_state::<Pause>()
        .add_message::<WindowFocused>()
        .add_systems(Update, pausing.in_set(BoardSystems::Input));
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Tiles)]
pub(super) enum Pause {
    #[default]
    Running,
    Paused,
}

impl Pause {
    pub(super) fn enter(self, world: &mut World) {
        world.resource_mut::<NextState<Self>>().set(self);
    }
}

/// A new window is told that it has no focus before it gets it, and that is no loss.
fn has_lost_focus(mut changes: MessageReader<WindowFocused>, mut is_focused: Local<bool>) -> bool {
    changes.read().fold(false, |lost, change| {
        let was_focused = std::mem::replace(&mut *is_focused, change.focused);
        (lost || was_focused) && !change.focused
    })
}

fn pause_on_focus_loss(
    In(has_lost_focus): In<bool>,
    (settings, difficulty): (Res<Settings>, Option<Res<State<Difficulty>>>),
    boards: Query<&TileBoard>,
    mut pause: ResMut<NextState<Pause>>,
) {
    let applies =
        settings.pause_on_focus_loss && difficulty.is_some_and(|difficulty| *difficulty != Difficulty::Custom);
    if has_lost_focus && applies && boards.iter().any(|board| board.game().status() == Status::Playing) {
        pause.set(Pause::Paused);
    }
}

/// The board stands still under any dialog too, so reading one costs no time and gives none to study the tiles.
fn hold_board(
    board: Single<(Entity, &TileBoard)>,
    (pause, dialogs, ending): (Res<State<Pause>>, Res<Dialogs>, Option<Res<ending::Ending>>),
    mut requests: MessageWriter<TileRequest>,
) {
    let (entity, board) = *board;
    let is_held = *pause == Pause::Paused || dialogs.is_open() || ending.is_some_and(|ending| ending.was_stopped());
    if is_held != board.is_paused() {
        requests.write(TileRequest::new(entity, if is_held { TileAction::Pause } else { TileAction::Resume }));
    }
}

pub(super) fn restart_button(world: &World) -> View {
    button(t!(world, "restart")).keys(&["R"]).on(|world| {
        confirm(world, "ask-restart", t!(world, "ask-restart-text"), |world| {
            Pause::Running.enter(world);
            run::restart(world);
        });
    })
}

pub(super) fn stop_button(world: &World) -> View {
    button(t!(world, "stop")).keys(&["X"]).on(|world| {
        confirm(world, "ask-stop", t!(world, "ask-stop-text"), |world| {
            Pause::Running.enter(world);
            ending::conclude(world);
        });
    })
}

pub(super) fn menu_button(world: &World) -> View {
    button(t!(world, "menu")).keys(&["M"]).on(Screen::Menu.opener())
}

pub(super) fn view(world: &World) -> Option<View> {
    let is_shown = *world.get_resource::<State<Pause>>()? == Pause::Paused && !world.resource::<Dialogs>().is_open();
    is_shown.then(|| {
        let resume = button(t!(world, "resume")).primary().keys(&["P", "Esc"]).on(|world| Pause::Running.enter(world));
        let others = equal_row(S, [restart_button(world), stop_button(world), menu_button(world)]);
        dialog(
            "pause",
            440.0,
            t!(world, "paused"),
            [text(Type::Body, t!(world, "paused-text")).centred(), column(S).children([resume, others])],
        )
    })
}
