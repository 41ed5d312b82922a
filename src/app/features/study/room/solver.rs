//! The solver tab, which finds a forced win with its proof, the defences against a threat, or an even move.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use lian_content::Hue;
use lian_engine::{
    Attack, Defences, Engine, Limits, Proof, Query, Score, Solution, Stop, Variation,
};
use lian_gomoku::{Point, Position, Rule};
use lian_runtime::Wake;

use super::{analysis, new_puzzle};
use crate::{
    app::{
        features::study::{
            REPLAY,
            settings::StudySettings,
            state::{Study, UpdateFindings},
        },
        platform::jobs::{Job, Jobs, Worker},
        play::{
            coach::AnalysisOptions,
            gomoku::{book, words},
        },
        shell::{language::sentences, prelude::*},
    },
    gomoku::{GomokuMark, GomokuMarks},
};

pub(super) fn plugin(app: &mut App) {
    let forget = |mut solver: ResMut<Solver>| solver.solving = None;
    app.init_resource::<Solver>()
        .add_systems(OnExit(REPLAY), forget)
        .add_systems(Update, count_seconds)
        .add_systems(
            Update,
            drop_outdated
                .in_set(UpdateFindings)
                .run_if(resource_exists_and_changed::<Study>),
        );
}

#[derive(Clone, Copy, PartialEq)]
enum Question {
    /// Is there a win by continuous fours?
    Vcf,
    /// Is there a win by continuous threats?
    Vct,
    /// Which moves stop the opponent's forced win?
    Defences,
    /// Which move leaves the game most even?
    Balance,
}

/// The question that the solver is working on or has answered, if any.
#[derive(Resource, Default)]
pub(crate) struct Solver {
    pub(crate) solving: Option<Solving>,
}

pub(crate) struct Solving {
    question: Question,
    position: Position,
    rule: Rule,
    answer: Option<Answer>,
    /// `Some` while the search runs. A partial answer may arrive before the search ends.
    job: Option<Job>,
    /// Stops the search. Unlike dropping the job, this still delivers the results so far.
    stop: Stop,
    started: Instant,
    /// The time limit that the search began with.
    limit: Option<Duration>,
    /// How long the search has run, in whole seconds.
    seconds: u64,
}

enum Answer {
    Win(Solution),
    None,
    /// Fours and threes do not win, but a win by quiet threats has not been ruled out.
    NoneByThrees,
    NoneInTime,
    Defences(Defences),
    Even(Option<Variation>),
}

/// Discards an answer that no longer applies. A win is kept while the player steps through its
/// lines, and any other answer only while the position stays the same.
fn drop_outdated(study: Res<Study>, mut solver: ResMut<Solver>) {
    let holds = |solving: &Solving| {
        let Position { board, .. } = study.position();
        let has_gone_on = || {
            solving.position.board.size() == board.size()
                && solving
                    .position
                    .board
                    .stones()
                    .all(|(point, color)| board.get(point) == Some(color))
        };
        solving.rule == study.rule()
            && (solving.is_for_current_position(&study)
                || matches!(solving.answer, Some(Answer::Win(_))) && has_gone_on())
    };
    if solver
        .solving
        .as_ref()
        .is_some_and(|solving| !holds(solving))
    {
        solver.solving = None;
    }
}

fn count_seconds(mut solver: ResMut<Solver>, mut wake: ResMut<Wake>) {
    let Some(running) = solver
        .solving
        .as_ref()
        .filter(|solving| solving.job.is_some())
    else {
        return;
    };
    let (elapsed, shown) = (running.started.elapsed(), running.seconds);
    wake.after(Duration::from_secs(elapsed.as_secs() + 1) - elapsed);
    if elapsed.as_secs() != shown {
        solver
            .solving
            .iter_mut()
            .for_each(|solving| solving.seconds = elapsed.as_secs());
    }
}

fn start(
    In(question): In<Question>,
    study: Res<Study>,
    settings: Res<StudySettings>,
    mut solver: ResMut<Solver>,
    jobs: Jobs,
) {
    let (position, rule, time) = (study.position(), study.rule(), settings.analysis.time());
    let (subject, stop) = (position.clone(), Stop::default());
    let signal = stop.clone();
    let job = jobs.start(move |worker| {
        let started = Instant::now();
        let left = || time.map(|time: Duration| time.saturating_sub(started.elapsed()));
        let limits = || {
            left()
                .into_iter()
                .fold(worker.limits().with_stop(signal.clone()), Limits::with_time)
        };
        let answer = question.answer(&subject, rule, limits, worker);
        worker.send(Callback::new(finish), answer);
    });
    solver.solving = Some(Solving {
        question,
        position,
        rule,
        answer: None,
        job: Some(job),
        stop,
        started: Instant::now(),
        limit: time,
        seconds: 0,
    });
}

impl Question {
    fn answer(
        self,
        position: &Position,
        rule: Rule,
        limits: impl Fn() -> Limits,
        worker: &Worker,
    ) -> Answer {
        let solve = |attack: Attack, unknown| match attack.solve(position, rule, &limits()) {
            Solution {
                proof: Proof::NoWin,
                ..
            } => Answer::None,
            Solution {
                proof: Proof::Unknown,
                ..
            } => unknown,
            solution => Answer::Win(solution),
        };
        match self {
            Self::Defences => Answer::Defences(Attack::Threes.defences(position, rule, &limits())),
            Self::Balance => {
                const NODES: u64 = 6_000_000;
                let (query, limits) = (
                    Query::new(position.clone(), rule),
                    limits().with_nodes(NODES),
                );
                let even = Engine::default().balance(&query, false, Score::default(), &limits);
                Answer::Even(even)
            }
            Self::Vcf => solve(Attack::Fours, Answer::NoneInTime),
            Self::Vct => match solve(Attack::Threes, Answer::NoneInTime) {
                Answer::None => {
                    let tell = edit(|solver: &mut Solver| {
                        solver
                            .solving
                            .iter_mut()
                            .for_each(|solving| solving.answer = Some(Answer::NoneByThrees));
                    });
                    worker.send(tell, ());
                    solve(Attack::Threats, Answer::NoneByThrees)
                }
                answer => answer,
            },
        }
    }
}

/// Stores the answer, and adds the lines that prove a win to the record.
fn finish(In(answer): In<Answer>, mut study: If<ResMut<Study>>, mut solver: ResMut<Solver>) {
    let Some(solving) = solver
        .solving
        .as_mut()
        .filter(|solving| solving.is_for_current_position(&study))
    else {
        return;
    };
    if let Answer::Win(solution) = &answer {
        study.add_lines(&solution.lines);
    }
    (solving.answer, solving.job) = (Some(answer), None);
}

fn stop(solver: Res<Solver>) {
    solver
        .solving
        .iter()
        .for_each(|solving| solving.stop.raise());
}

impl Drop for Solving {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

impl Solving {
    fn is_for_current_position(&self, study: &Study) -> bool {
        self.position == study.position()
    }

    pub(crate) fn board_marks(&self, study: &Study) -> Vec<(Point, GomokuMark)> {
        let badges = |points: &[Point], sign: &str, is_chosen| {
            Vec::from_iter(points.iter().map(|&point| {
                (
                    point,
                    GomokuMark::Badge {
                        text: sign.into(),
                        is_chosen,
                    },
                )
            }))
        };
        let to_move = self.position.to_move;
        match self
            .answer
            .as_ref()
            .filter(|_| self.is_for_current_position(study))
        {
            Some(Answer::Even(Some(even))) => badges(&even.moves, "=", true),
            Some(Answer::Win(solution)) => numbered(&solution.lines[0], to_move),
            Some(Answer::Defences(Defences {
                threat: Proof::Win(line),
                holding,
                undecided,
                ..
            })) => {
                let is_hopeless = holding.is_empty() && undecided.is_empty();
                let threat = if is_hopeless {
                    numbered(line, !to_move)
                } else {
                    Vec::new()
                };
                [
                    badges(holding, "✓", true),
                    badges(undecided, "?", false),
                    threat,
                ]
                .concat()
            }
            _ => Vec::new(),
        }
    }

    /// While the search runs: how long it has run, and how much of its time that is.
    fn progress(&self, locale: &Locale) -> Option<View> {
        self.job.as_ref()?;
        let (seconds, limit) = (self.seconds, self.limit.map(|limit| limit.as_secs()));
        let words = match limit {
            Some(limit) => t!(
                locale,
                "solving-for-at-most",
                seconds = seconds,
                limit = limit
            ),
            None => t!(locale, "solving-for", seconds = seconds),
        };
        let bar = limit.map(|limit| gauge(seconds as f32 / limit as f32, Hue::Jade));
        Some(column(XS).child(bar).child(text(Type::Small, words)))
    }

    fn status_sentences(&self, locale: &Locale) -> Vec<String> {
        let kind = if self.question == Question::Vcf {
            "VCF"
        } else {
            "VCT"
        };
        let who = words::color(locale, self.position.to_move);
        let translate = |message| t!(locale, message, who = &*who, kind = kind);
        match &self.answer {
            None if self.question == Question::Defences => vec![translate("solving-defences")],
            None if self.question == Question::Balance => vec![translate("solving-balance")],
            None => vec![translate("solving")],
            Some(Answer::Even(None)) => vec![translate("solved-no-balance")],
            Some(Answer::Even(Some(Variation { moves, score, .. }))) => {
                let verdict = book::verdict(locale, *score, self.position.to_move);
                vec![t!(
                    locale,
                    "solved-balance",
                    point = words::point(moves[0]),
                    verdict = verdict
                )]
            }
            Some(Answer::None) => vec![translate("solved-none")],
            Some(Answer::NoneInTime) if self.question == Question::Defences => {
                vec![translate("defences-unknown")]
            }
            Some(Answer::NoneInTime) => vec![translate("solved-unknown")],
            Some(Answer::NoneByThrees) => vec![
                translate("solved-no-threes"),
                translate(if self.job.is_some() {
                    "solving-quiet"
                } else {
                    "solved-quiet-unknown"
                }),
            ],
            Some(Answer::Win(Solution {
                lines, is_whole, ..
            })) => {
                let (point, stones) = (
                    words::point(lines[0][0]),
                    lines.iter().map(Vec::len).max().unwrap_or(0).div_ceil(2),
                );
                let win = t!(
                    locale,
                    "solved-win",
                    who = &*who,
                    point = point,
                    stones = stones
                );
                let cut = (!is_whole).then(|| translate("solved-cut"));
                [win, t!(locale, "solved-lines", count = lines.len())]
                    .into_iter()
                    .chain(cut)
                    .collect()
            }
            Some(Answer::Defences(defences)) => defence_sentences(locale, defences, translate),
        }
    }
}

fn defence_sentences(
    locale: &Locale,
    defences: &Defences,
    translate: impl Fn(&'static str) -> String,
) -> Vec<String> {
    let list = |points: &[Point], most| {
        Vec::from_iter(points.iter().take(most).map(|&point| words::point(point))).join(" ")
    };
    let line = match &defences.threat {
        Proof::Win(line) => line,
        Proof::NoWin => return vec![translate("defences-no-threat")],
        Proof::Unknown => return vec![translate("defences-unknown")],
    };
    let (holding, undecided) = (&defences.holding, &defences.undecided);
    let held = t!(
        locale,
        "defences-holding",
        count = holding.len(),
        points = list(holding, 16)
    );
    [
        Some(t!(locale, "defences-threat", line = list(line, 11))),
        (!holding.is_empty()).then_some(held),
        (!undecided.is_empty()).then(|| t!(locale, "defences-undecided", count = undecided.len())),
        Some(translate(if holding.len() + undecided.len() > 0 {
            "defences-rest"
        } else {
            "defences-none"
        })),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub(crate) fn view(
    locale: &Locale,
    study: &Study,
    solving: Option<&Solving>,
    options: &AnalysisOptions,
) -> View {
    let Position { board, .. } = study.position();
    let is_over = board
        .stones()
        .any(|(point, _)| board.five(point, study.rule()).is_some());
    let ask = |label, keys, question| {
        low(command(locale, label, keys)
            .enabled(!is_over)
            .on(Callback::new(start).with(question)))
    };
    let is_running = solving.is_some_and(|solving| solving.job.is_some());
    let stop = snug(
        tool(t!(locale, "stop-solving"))
            .enabled(is_running)
            .on(stop),
    )
    .with(|node| node.min_height = px(26));
    let status = solving.map_or_else(
        || text(Type::Small, t!(locale, "solver-text")),
        |solving| text(Type::Body, sentences(solving.status_sentences(locale))),
    );
    column(XS).keyed("solver").children([
        ask("find-vcf", &["1"], Question::Vcf),
        ask("find-vct", &["2"], Question::Vct),
        ask("find-defences", &["3"], Question::Defences),
        ask("find-balance", &["5"], Question::Balance),
        equal_row(XS, [analysis::time_stepper(locale, options), stop]),
        well(S)
            .child(status)
            .child(solving.and_then(|solving| solving.progress(locale)))
            .scrolling()
            .filling(80.0),
        low(command(locale, "save-as-puzzle", &["4"])
            .enabled(!is_over)
            .on(new_puzzle::open)),
    ])
}

/// Numbered marks for the first moves of a proof. More would hide the position.
fn numbered(line: &[Point], first: lian_gomoku::Color) -> Vec<(Point, GomokuMark)> {
    GomokuMarks::default()
        .with_line(first, line.iter().copied().take(25))
        .0
}
