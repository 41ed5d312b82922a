//! Pausing, and the two things that ask first: Restart and Stop.

use bevy::{prelude::*, window::WindowFocused};
use lian_tiles::Status;

use super::{Mode, Run, ending, run, seed::TypedSeed};
use crate::{
    app::{
        dialog::{Dialogs, confirm},
        editor,
        page::link,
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
    (settings, run, screen): (Res<Settings>, Option<Res<Run>>, Res<State<Screen>>),
    boards: Query<&TileBoard>,
    mut pause: ResMut<NextState<Pause>>,
) {
    let applies = settings.pause_on_focus_loss
        && *screen == Screen::Tiles
        && run.is_some_and(|run| !matches!(run.mode, Mode::File | Mode::Trial));
    if has_lost_focus && applies && boards.iter().any(|board| board.game().status() == Status::Playing) {
        pause.set(Pause::Paused);
    }
}

/// The board stands still under any dialog too, so reading one costs no time and gives none to study the tiles.
fn hold_board(
    board: Single<(Entity, &TileBoard)>,
    (pause, dialogs, ending): (Res<State<Pause>>, Res<Dialogs>, Option<Res<ending::Ending>>),
    typed_seed: Option<Res<TypedSeed>>,
    mut requests: MessageWriter<TileRequest>,
) {
    let (entity, board) = *board;
    let is_held = *pause == Pause::Paused
        || dialogs.is_open()
        || typed_seed.is_some()
        || ending.is_some_and(|ending| ending.was_stopped());
    if is_held != board.is_paused() {
        requests.write(TileRequest::new(entity, if is_held { TileAction::Pause } else { TileAction::Resume }));
    }
}

pub(super) fn restart_button(world: &World) -> View {
    command(world, "restart", &["R"]).on(|world| {
        confirm(world, "ask-restart", t!(world, "ask-restart-text"), |world| {
            Pause::Running.enter(world);
            run::restart(world);
        });
    })
}

pub(super) fn stop_button(world: &World) -> View {
    command(world, "stop", &["X"]).on(|world| {
        confirm(
            world,
            "ask-stop",
            t!(world, if world.resource::<Run>().mode.is_ranked() { "ask-stop-text" } else { "ask-stop-unranked" }),
            |world| {
                Pause::Running.enter(world);
                ending::conclude(world);
            },
        );
    })
}

pub(super) fn menu_button(world: &World) -> View {
    way_out(world, &["M"])
}

/// A button back to where such a run is started from.
pub(super) fn way_out(world: &World, keys: &'static [&'static str]) -> View {
    match world.resource::<Run>().mode {
        Mode::Trial => command(world, "to-editor", keys).on(editor::open),
        Mode::Level => link(world, "to-map", keys, Screen::Map),
        _ => link(world, "menu", keys, Screen::Menu),
    }
}

pub(super) fn view(world: &World) -> Option<View> {
    let is_shown = *world.get_resource::<State<Pause>>()? == Pause::Paused && !world.resource::<Dialogs>().is_open();
    is_shown.then(|| {
        let resume = command(world, "resume", &["P", "Esc"]).primary().on(|world| Pause::Running.enter(world));
        let others = equal_row(S, [restart_button(world), stop_button(world), menu_button(world)]);
        dialog(
            "pause",
            440.0,
            t!(world, "paused"),
            [text(Type::Body, t!(world, "paused-text")).centred(), column(S).children([resume, others])],
        )
    })
}
