//! Starts a run, and deals its levels.

use bevy::prelude::*;
use lian_content::{Library, split};
use lian_ui::schedule::HandOver;

use super::{
    InRun, TILES,
    ending::Ending,
    endless,
    opening::Opening,
    run::{Mode, Run},
    save::{self, SaveIsProtected},
    saved_runs::SavedRuns,
    start::StartRun,
};
use crate::{
    app::{
        play::{
            finale::Finale,
            messages::SavedGame,
            tiles::{
                Difficulty, bag::Bag, campaign, messages::LevelStarted, progress::Progress,
                together::Together,
            },
        },
        shell::{
            mods::{ChosenTileSet, LevelChanged, WantedLook},
            prelude::*,
        },
    },
    board::BoardZoom,
    tiles::{HiddenPicture, TileBoard},
};

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<DifficultyState>().add_systems(
        PreUpdate,
        (
            follow_level_file,
            follow_look.run_if(resource_changed::<Library>),
        )
            .in_set(HandOver),
    );
    for difficulty in Difficulty::CLASSIC.into_iter().chain([Difficulty::Custom]) {
        app.add_systems(OnEnter(DifficultyState(difficulty)), deal);
    }
}

/// The difficulty of the level on the board. Entering another difficulty deals its level, and
/// carries the score over.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = TILES)]
pub(super) struct DifficultyState(pub(super) Difficulty);

pub(super) type RunBoard<'w, 's> = Single<'w, 's, &'static TileBoard, With<InRun>>;

/// How each level of the current run opens.
#[derive(Resource)]
struct UsualOpening(Opening);

/// The number of the board's level in its campaign.
#[derive(Component)]
pub(super) struct LevelNumber(pub(super) Option<usize>);

/// Starts the requested runs. Asks before replacing a saved run of the same mode that has any
/// points. A trial from the editor is never saved.
pub(super) fn start_runs(
    mut starts: MessageReader<StartRun>,
    saves: Res<SavedRuns>,
    locale: Res<Locale>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    for StartRun {
        run,
        saved,
        opening,
    } in starts.read().cloned()
    {
        let earlier = saves
            .get(run.mode)
            .filter(|_| saved == SavedGame::AskToReplace);
        let retire_saved_run = Callback::new(save::retire_saved_run).with(run.mode);
        let begin = Callback::new(begin).with((run, opening));
        match earlier {
            None => commands.run(begin),
            Some(earlier) if earlier.game.score() > 0 => {
                let detail = match earlier.mode.is_ranked() {
                    true => "ask-new-run-text",
                    false => "ask-new-run-unranked",
                };
                let detail = t!(locale, detail);
                dialogs.offer(
                    "ask-new-run",
                    detail.into(),
                    retire_saved_run.then(begin),
                    Some(earlier.resume()),
                );
            }
            Some(_) => commands.run(retire_saved_run.then(begin)),
        }
    }
}

fn begin(
    In((run, opening)): In<(Run, Opening)>,
    saved: Res<SavedRuns>,
    mut protected: ResMut<SaveIsProtected>,
    mut toasts: Toasts,
    mut commands: Commands,
) {
    let is_trial = run.mode == Mode::Trial;
    protected.0 = is_trial || saved.get(run.mode).is_some_and(|saved| *saved != run);
    if protected.0 && !is_trial {
        toasts.show("tiles-save-protected");
    }
    if let Some(level) = run.campaign_level() {
        commands.write_message(LevelStarted(level));
    }
    commands.set_state_if_neq(TILES);
    commands.set_state(DifficultyState(run.difficulty));
    commands.insert_resource(run);
    commands.insert_resource(UsualOpening(opening));
}

/// Deals the level again, with a full clock and the score from the start of the level. An endless
/// run starts again from its first board.
pub(super) fn restart(run: Res<Run>, mut commands: Commands) {
    commands.run_with(deal_again, (run.carried, run.bag));
}

/// Starts a new run at the level where the last run ended.
pub(super) fn play_again() -> Callback {
    Callback::new(deal_again).with((0, Bag::default()))
}

fn deal_again(
    In((carried, bag)): In<(u32, Bag)>,
    mut run: ResMut<Run>,
    progress: Res<Progress>,
    mut toasts: Toasts,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let fresh = match run.mode {
        Mode::Endless => endless::first_board(run.seed),
        mode => Run::new(mode, run.name.as_deref(), run.level.clone(), run.seed),
    };
    match fresh {
        Ok(fresh) => {
            let fresh = Run {
                difficulty: run.difficulty,
                campaign: run.campaign.clone(),
                mod_id: run.mod_id.clone(),
                ..fresh.carrying(carried)
            };
            *run = match run.mode {
                Mode::Level => fresh.for_player(&progress),
                Mode::Classic => fresh.with_bag(bag),
                _ => fresh,
            };
            commands.set_state(DifficultyState(run.difficulty));
            toasts.dismiss();
        }
        Err(problem) => dialogs.notify("notice-record", problem),
    }
}

/// Deals the level again when its file changes. If the file was deleted, the game continues.
fn follow_level_file(
    mut changes: MessageReader<LevelChanged>,
    screen: Res<State<Screen>>,
    mut run: If<ResMut<Run>>,
    library: Res<Library>,
    mut commands: Commands,
) {
    for LevelChanged(stem) in changes.read() {
        if *screen == TILES
            && let Some(name) = run.name.as_ref().filter(|name| split(name).1 == stem)
            && let Some(level) = library
                .levels
                .get(name)
                .filter(|&level| *level != run.level)
        {
            run.level = level.clone();
            commands.run(restart);
        }
    }
}

fn wanted_look(run: &Run, library: &Library) -> WantedLook {
    WantedLook(library.look_of(&run.level, run.name.as_deref(), run.campaign.as_deref()))
}

/// Updates the board's look after the library changes, since the campaign's file may have changed,
/// and a mod's pictures are loaded only after the start.
fn follow_look(
    board: Single<(Entity, &mut WantedLook), With<InRun>>,
    run: If<Res<Run>>,
    library: Res<Library>,
    mut commands: Commands,
) {
    let (board, mut look) = board.into_inner();
    look.set_if_neq(wanted_look(&run, &library));
    match run.hidden_picture(&library) {
        Some(picture) => commands
            .entity(board)
            .try_insert(HiddenPicture::new(picture, &run.level)),
        None => commands.entity(board).try_remove::<HiddenPicture>(),
    };
}

fn deal(
    state: Res<State<DifficultyState>>,
    before: Option<RunBoard>,
    If(mut run): If<ResMut<Run>>,
    (library, progress, locale): (Res<Library>, Res<Progress>, Res<Locale>),
    (faces, opening, together): (
        Res<ChosenTileSet>,
        If<Res<UsualOpening>>,
        Option<Res<Together>>,
    ),
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let DifficultyState(difficulty) = *state.get();
    if run.difficulty != difficulty {
        let score = before.map_or(0, |board| board.game().score());
        match Run::classic(&library, difficulty, run.seed) {
            Ok(next) => *run = next.carrying(score).with_bag(run.bag),
            Err(problem) => return dialogs.notify("notice-record", problem),
        }
    }
    let number = run.campaign_level().and_then(|level| {
        let pages = campaign::pages(&library, &progress, &locale);
        let mut stops = pages.iter().flat_map(|page| &page.stops);
        Some(stops.find(|stop| stop.is(&level))?.number)
    });
    commands.insert_resource(opening.0.0);
    let hidden = run
        .hidden_picture(&library)
        .map(|picture| HiddenPicture::new(picture, &run.level));
    let mut board = commands.spawn((
        ScreenBoard(TILES),
        LevelNumber(number),
        InRun,
        wanted_look(&run, &library),
        TileBoard::new(run.game.clone()),
        BoardZoom::default(),
        faces.0.clone(),
    ));
    if let Some(hidden) = hidden {
        board.insert(hidden);
    }
    if let Some(&Together([first, second])) = together.as_deref() {
        board.insert(first.beside(second));
        let [first, second] = [first, second].map(|device| device.how_to_play(&locale));
        let reminder = t!(locale, "together-reminder", first = first, second = second);
        commands.run(move |mut toasts: Toasts| toasts.show_text(reminder.clone()));
    }
    commands.remove_resource::<Ending>();
    commands.remove_resource::<Finale>();
}
