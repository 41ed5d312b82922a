//! Help on the board: hints, warnings of threats, live analysis, and the review of a game.
//!
//! All this help depends on components of the screen's board. A network game's board has none of
//! these components, and any search for a board stops when its component is removed.

mod analysis;
mod cause;
mod graph;
mod hint;
mod lines;
mod opening;
mod options;
mod review;
mod state;

use bevy::prelude::*;
pub(crate) use hint::hint_button;
use lian_engine::{Proof, Score, Variation, win_by_fours};
use lian_gomoku::Color;
pub(crate) use options::AnalysisOptions;
pub(crate) use review::{Review, Turn};
pub(crate) use state::Coach;

use self::state::Hint;
use super::{computer::SeatedOpponent, gomoku::Seating};
use crate::{
    app::{
        platform::jobs::Jobs,
        play::settings::PlaySettings,
        shell::{boards::set_on_board, prelude::*},
    },
    board::BoardSystems,
    computer::AnalysisLine,
    gomoku::{GomokuBoard, GomokuMark, GomokuMarks, MarkedOffers},
};

/// The node limit of the search that checks whether a threatened player can win first.
const WINS_FIRST_NODES: u64 = 20_000;

pub(crate) fn plugin(app: &mut App) {
    let work = (follow_game, analysis::sync_analysis, update_marks).chain();
    app.add_settings_row(SettingsRow::BoardSwitch(1), settings_row)
        .add_systems(
            Update,
            work.in_set(Coaching)
                .in_set(WithBoard::Gomoku)
                .after(BoardSystems::Referee)
                .before(BoardSystems::Measure),
        );
}

/// The systems that keep the [`Coach`] and its marks on the board up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Coaching;

fn follow_game(
    board: Single<(
        &GomokuBoard,
        Ref<MarkedOffers>,
        &mut Coach,
        Option<&Seating>,
        Option<&SeatedOpponent>,
    )>,
    settings: Res<PlaySettings>,
    jobs: Jobs,
) {
    let (board, marked, mut coach, seating, computer) = board.into_inner();
    let (game, rule) = (board.game(), board.game().rules().rule);
    let subject = game.outcome().is_none().then(|| (game.position(), rule));
    let is_followed = coach.subject == subject && coach.actions == game.actions().len();
    if is_followed && !settings.is_changed() && !marked.is_changed() {
        return;
    }
    coach.set_position(subject);
    coach.set_opening(Some(&marked.supposed_in(game)));
    let warns = settings.warnings
        && computer.is_none_or(|computer| !computer.opponent.is_serious)
        && seating.is_none_or(|seating| seating.local == Some(game.actor()));
    (coach.actions, coach.hint, coach.dangers) = (game.actions().len(), None, None);
    coach.warning = coach
        .subject
        .clone()
        .filter(|_| warns)
        .map(|(position, rule)| {
            jobs.start(move |worker| {
                let limits = worker.limits().with_nodes(WINS_FIRST_NODES);
                let wins_first = || matches!(win_by_fours(&position, rule, &limits), Proof::Win(_));
                let dangers = lian_engine::dangers(&position, rule).filter(|_| !wins_first());
                worker.send(
                    set_on_board(|coach: &mut Coach, dangers| coach.dangers = dangers),
                    dangers,
                );
            })
        });
}

fn update_marks(
    board: Single<
        (&Coach, Option<&Review>, &mut GomokuMarks),
        Or<(Changed<Coach>, Changed<Review>)>,
    >,
) {
    let (coach, review, mut advice) = board.into_inner();
    let all = (coach.hint.iter().filter_map(Hint::note))
        .chain(coach.live.iter().flat_map(|live| live.marks().0))
        .chain(review.into_iter().flat_map(Review::notes))
        .chain(
            coach
                .dangers
                .iter()
                .flat_map(|(_, points)| points)
                .map(|&point| (point, GomokuMark::Danger)),
        );
    advice.set_if_neq(all.collect());
}

pub(crate) fn warnings_switch(locale: &Locale, settings: &PlaySettings) -> View {
    let turn = set(|settings: &mut PlaySettings, is_on| settings.warnings = is_on);
    labelled_switch(t!(locale, "warn-of-threats"), settings.warnings, turn)
}

fn settings_row(locale: Res<Locale>, settings: Res<PlaySettings>) -> View {
    warnings_switch(&locale, &settings)
}

/// Such as "62%" or "Wins in 3".
fn score_words(locale: &Locale, score: Score) -> String {
    match (score.wins_in(), score.loses_in()) {
        (Some(stones), _) => t!(locale, "wins-in", stones = stones),
        (_, Some(stones)) => t!(locale, "loses-in", stones = stones),
        _ => score.to_string(),
    }
}

fn line_of(variation: &Variation, color: Color) -> AnalysisLine {
    AnalysisLine::new(color, variation.moves.clone(), Some(variation.score))
}
