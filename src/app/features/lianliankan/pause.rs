//! The pause, and its menu with all that is seldom needed in play.

use bevy::prelude::*;
use lian_tiles::Status;

use super::{
    InRun, TILES,
    calendar::CALENDAR,
    deal::{self, RunBoard},
    ending::{self, Ending},
    opening::Opening,
    run::{Mode, Run},
    seed::{TypedSeed, seed_button},
};
use crate::{
    app::{
        play::{
            focus_loss::PlayerIsAway,
            messages::{OpenHelp, OpenSettings},
            tiles::messages::{OpenCampaign, OpenEditor},
        },
        shell::{prelude::*, screens::Detour, settings::Settings, toast},
    },
    board::BoardSystems,
    tiles::{TileAction, TileBoard, TileRequest},
};

pub(super) fn plugin(app: &mut App) {
    let pausing = (
        pause_on_focus_loss.run_if(on_message::<PlayerIsAway>),
        pause_or_resume_board.run_if(in_state(TILES)),
    );
    app.add_sub_state::<Pause>()
        .add_overlay(Layer::Screen, view)
        .add_systems(Update, pausing.in_set(BoardSystems::Input));
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = TILES)]
pub(super) enum Pause {
    #[default]
    Running,
    Paused,
}

impl Pause {
    pub(super) fn enter(self) -> Callback {
        (move |mut commands: Commands| commands.set_state(self)).into_callback()
    }
}

fn pause_on_focus_loss(
    run: Option<Res<Run>>,
    (board, opening): (Option<RunBoard>, Option<Res<Opening>>),
    mut pause: ResMut<NextState<Pause>>,
) {
    // Someone who is making a level often switches between windows, so their game is not paused.
    let applies = run.is_some_and(|run| !matches!(run.mode, Mode::File | Mode::Trial));
    if applies
        && opening.is_none()
        && board.is_some_and(|board| board.game().status() == Status::Playing)
    {
        pause.set(Pause::Paused);
    }
}

/// Pauses or resumes the board. Any dialog pauses the board too, so that reading the dialog neither
/// costs time nor gives free time to study the tiles.
fn pause_or_resume_board(
    board: Single<(Entity, &TileBoard), With<InRun>>,
    pause: Res<State<Pause>>,
    dialogs: Res<Dialogs>,
    (ending, opening): (Option<Res<Ending>>, Option<Res<Opening>>),
    typed_seed: Option<Res<TypedSeed>>,
    mut requests: MessageWriter<TileRequest>,
) {
    let (entity, board) = *board;
    let was_stopped = ending.is_some_and(|ending| ending.status == Status::Playing);
    let should_pause = *pause == Pause::Paused
        || dialogs.is_open()
        || typed_seed.is_some()
        || was_stopped
        || Opening::shows_card(opening.as_deref(), board.game());
    if should_pause != board.is_paused() {
        requests.write(TileRequest::new(
            entity,
            if should_pause {
                TileAction::Pause
            } else {
                TileAction::Resume
            },
        ));
    }
}

fn restart_button(locale: &Locale, run: &Run) -> View {
    let detail = match run.mode {
        Mode::Endless => "ask-restart-endless",
        _ => "ask-restart-text",
    };
    command(locale, "restart", &["R"]).on(confirm(
        "ask-restart",
        t!(locale, detail),
        Pause::Running.enter().then(deal::restart),
    ))
}

fn stop_button(locale: &Locale, run: &Run) -> View {
    let detail = t!(
        locale,
        if run.mode.is_ranked() {
            "ask-stop-text"
        } else {
            "ask-stop-unranked"
        }
    );
    command(locale, "stop", &["X"]).on(confirm(
        "ask-stop",
        detail,
        Pause::Running.enter().then(ending::end_run),
    ))
}

/// A button that returns to the screen from which runs of this mode are started.
pub(super) fn leave_button(locale: &Locale, run: &Run, keys: &'static [&'static str]) -> View {
    match run.mode {
        Mode::Trial => command(locale, "to-editor", keys).on(send(OpenEditor)),
        Mode::Level => command(locale, "to-map", keys).on(send(OpenCampaign)),
        Mode::Daily(_) => link(locale, "to-calendar", keys, CALENDAR),
        _ => link(locale, "menu", keys, Screen::LAST_MENU),
    }
}

/// The keys of the pause menu's commands, which also work during play.
pub(super) fn hotkeys(locale: &Locale, run: &Run) -> [View; 4] {
    game_commands(locale, run).map(View::keys_only)
}

fn game_commands(locale: &Locale, run: &Run) -> [View; 4] {
    [
        restart_button(locale, run),
        stop_button(locale, run),
        seed_button(locale, run),
        leave_button(locale, run, &["M"]),
    ]
}

/// Makes the next screen's Back button return to this game.
fn promise_return(board: RunBoard, run: Res<Run>, mut commands: Commands) {
    commands.insert_resource(Detour(run.at(board.game()).resume()));
}

fn sound_switches(locale: &Locale, settings: &Settings) -> View {
    let music = set(|settings: &mut Settings, is_on| settings.music.on = is_on);
    let effects = set(|settings: &mut Settings, is_on| settings.effects.on = is_on);
    equal_row(
        S,
        [
            labelled_switch(t!(locale, "music"), settings.music.on, music),
            labelled_switch(t!(locale, "effects"), settings.effects.on, effects),
        ],
    )
}

fn view(
    pause: If<Res<State<Pause>>>,
    run: If<Res<Run>>,
    dialogs: Res<Dialogs>,
    typed_seed: Option<Res<TypedSeed>>,
    ending: Option<Res<Ending>>,
    (locale, settings): (Res<Locale>, Res<Settings>),
) -> Option<View> {
    let is_covered = dialogs.is_open() || typed_seed.is_some() || ending.is_some();
    (**pause == Pause::Paused && !is_covered).then(|| {
        let resume = command(&locale, "resume", &["P", "Esc"])
            .primary()
            .on(Pause::Running.enter());
        let [restart, stop, seed, leave] = game_commands(&locale, &run);
        let visit = |label, keys, open: Callback| {
            command(&locale, label, keys).on(open.then(promise_return).then(toast::dismiss))
        };
        let others = [
            restart,
            stop,
            visit("settings", &["S"], send(OpenSettings)),
            visit("help", &["H", "F1"], send(OpenHelp)),
        ];
        let buttons = [resume.height(46.0), grid(S, 2, others), leave, seed];
        let body = [
            column(S).children(buttons),
            sound_switches(&locale, &settings),
        ];
        dialog("pause", 380.0, t!(locale, "paused"), body)
    })
}
