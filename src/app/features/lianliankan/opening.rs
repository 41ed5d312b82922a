//! The card that opens a level, and the wait until the player is ready.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Hue, Library};
use lian_tiles::{Game, Status};

use super::{
    InRun, TILES, bar,
    deal::LevelNumber,
    goals,
    novelty::Novelties,
    pause::leave_button,
    run::{Mode, Run},
    scores::Scores,
};
use crate::{
    app::{
        play::{
            scene::{Feat, Stage},
            tiles::progress::Progress,
        },
        shell::{mods::ChosenTileSet, prelude::*},
    },
    board::{BoardSystems, clock_face},
    tiles::{TileBoard, TileEvent, TileReport},
};

const MOST_NOVELTY_HEIGHT: f32 = 170.0;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, view)
        .add_systems(
            Update,
            end_at_first_press
                .after(BoardSystems::Referee)
                .in_set(super::WithRun),
        )
        .add_systems(OnExit(TILES), |mut commands: Commands| {
            commands.remove_resource::<Opening>()
        });
}

/// Exists while the clock waits for the player.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum Opening {
    /// The opening card is shown, and the tiles lie face down.
    Card,
    /// The tiles are shown, and the clock starts with the first thing that the player does.
    FirstPress,
}

impl Opening {
    /// A game that was saved after its last move has nothing to open.
    pub(super) fn shows_card(opening: Option<&Self>, game: &Game) -> bool {
        opening == Some(&Self::Card) && game.status() == Status::Playing
    }
}

fn end_at_first_press(
    board: Single<Entity, With<InRun>>,
    mut reports: MessageReader<TileReport>,
    mut commands: Commands,
) {
    use TileEvent::*;
    let is_press = |report: &&TileReport| {
        let is_play = matches!(
            report.event,
            Selected(_)
                | Matched(..)
                | Hinted(..)
                | Shuffled
                | Hammered(..)
                | ClockStopped
                | Updated
        );
        report.board == *board && is_play
    };
    if reports.read().filter(is_press).count() > 0 {
        commands.remove_resource::<Opening>();
    }
}

/// The player's best result on the level.
#[derive(SystemParam)]
struct Bests<'w> {
    scores: Res<'w, Scores>,
    progress: Res<'w, Progress>,
}

impl Bests<'_> {
    fn words(&self, locale: &Locale, run: &Run) -> Option<String> {
        if let Some(time) = run.best_time(&self.progress) {
            return Some(t!(locale, "best-time-is", time = clock_face(time)));
        }
        let starred = run.best(&self.progress);
        let score = match run.mode.is_ranked() {
            true => self.scores.best(run)?,
            false => starred?.score,
        };
        let stars = "★".repeat(starred.map_or(0, |best| best.stars.into()));
        Some(format!(
            "{} {stars}",
            t!(locale, "best-score", score = score.to_string())
        ))
    }
}

fn view(
    board: Single<(&TileBoard, &LevelNumber)>,
    (run, opening): (If<Res<Run>>, If<Res<Opening>>),
    (novelties, faces): (Res<Novelties>, Res<ChosenTileSet>),
    bests: Bests,
    (locale, library, stage): (Res<Locale>, Res<Library>, Stage),
) -> Option<View> {
    let (game, number, theme) = (board.0.game(), board.1, &*stage.theme);
    Opening::shows_card(Some(&opening), game).then_some(())?;
    let is_resumed =
        !game.time_played().is_zero() && run.mode != Mode::Endless || game.score() > run.carried;
    let time = game.time_left().map(|left| {
        let message = if is_resumed {
            "time-still-left"
        } else {
            "classic-note"
        };
        t!(locale, message, time = clock_face(left))
    });
    let seconds = run.level.draft().seconds_per_match;
    let time_back =
        (seconds > 0 && time.is_some()).then(|| t!(locale, "time-back", seconds = seconds));
    let facts = [Some(bar::stage(&locale, &run, number)), time, time_back];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(" · ");
    let new = novelties.view(&locale, theme, &faces.0);
    // The clock waits on while the player looks at what is pointed out on the board.
    let begin = match new {
        Some(_) => insert(Opening::FirstPress),
        None => remove::<Opening>(),
    };
    let start = command(
        &locale,
        if is_resumed { "resume" } else { "start-level" },
        &["Enter", "P"],
    );
    let greeting = run.greeting(&library).filter(|_| !is_resumed).map(|words| {
        let words = text(Type::Heading, abridged(&local(&locale, words))).centred();
        well(0.0)
            .skin(Skin::Fill(Hue::Highlight))
            .child(words)
            .scrolling()
            .at_most(MOST_NOVELTY_HEIGHT)
    });
    let body = [
        greeting,
        Some(text(Type::Body, facts).ink(Hue::InkSoft).centred()),
        new.map(|new| {
            well(0.0)
                .child(new)
                .scrolling()
                .at_most(MOST_NOVELTY_HEIGHT)
        }),
        run.mode
            .has_stars()
            .then(|| goals::before(&locale, theme, &run, game)),
        run.bag
            .view(&locale, theme)
            .filter(|_| !is_resumed && run.mode != Mode::Endless),
        bests
            .words(&locale, &run)
            .map(|best| text(Type::Small, best).centred()),
        Some(row(M).children([
            leave_button(&locale, &run, &["Esc", "M"]).height(46.0),
            start.primary().on(begin).height(46.0).grow(),
        ])),
    ];
    Some(stage.scene(
        "opening",
        Feat::None,
        run.title(&locale),
        body.into_iter().flatten(),
    ))
}
