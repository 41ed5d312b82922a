//! Live analysis: the best moves of the position on the board, as Lian's search or another engine finds them.

use std::{
    num::NonZeroUsize,
    path::Path,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use lian_engine::{Analysis, Engine, External, ExternalError, Limits, Opinion, Query, Score};
use lian_gomoku::{Action, Color, Game, Point, Position, Rule, Step};

use super::{Coach, hint::Hint, numbered, opening, short_score};
use crate::{
    app::{
        platform::{
            jobs::{Job, Jobs, Worker, spare_threads},
            settings,
        },
        shell::{boards::set_on_board, prelude::*},
    },
    gomoku::Note,
};

/// The first rounds of a search come faster than anyone can read.
const REPORT_GAP: Duration = Duration::from_millis(150);
/// A search that may go on for longer than this gets the larger table.
const LONG: Duration = Duration::from_secs(30);
const LARGE_TABLE: usize = 128 << 20;

#[derive(Default)]
pub(super) struct Live {
    job: Option<Job>,
    pub(super) lines: Vec<Line>,
    pub(super) progress: Option<Progress>,
    pub(super) is_done: bool,
    /// The first move of the line that is drawn, if the player has picked one.
    pub(super) picked: Option<Point>,
    /// The best colour or number, where an opening rule asks for one.
    choice: Option<Action>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Line {
    /// Never empty.
    pub(super) moves: Vec<Point>,
    /// Another engine gives its own words instead.
    pub(super) score: Option<Score>,
    pub(super) remark: String,
}

pub(super) enum Progress {
    Search {
        depth: u32,
        nodes: u64,
        time: Duration,
    },
    Program {
        time: Duration,
        cannot_block: bool,
    },
    Failed(ExternalError),
}

impl Live {
    pub(super) fn shown(&self) -> Option<&Line> {
        let picked = self
            .lines
            .iter()
            .find(|line| Some(line.moves[0]) == self.picked);
        picked.or(self.lines.first())
    }

    pub(super) fn choice_words(&self, locale: &Locale) -> Option<String> {
        self.choice.map(|choice| Hint::Given(choice).words(locale))
    }

    pub(super) fn notes(&self, to_move: Color) -> impl Iterator<Item = (Point, Note)> {
        let firsts = self.lines.iter().zip(1..).map(|(line, rank)| {
            let verdict = line.score.map_or_else(|| format!("#{rank}"), short_score);
            let is_chosen = Some(line) == self.shown();
            (line.moves[0], Note::Rated { verdict, is_chosen })
        });
        let rest = self.shown().into_iter().flat_map(move |line| {
            let is_proof = line.score.and_then(Score::wins_in).is_some();
            numbered(&line.moves, to_move, is_proof).skip(1)
        });
        firsts.chain(rest)
    }
}

/// All that a thread needs for analysing.
struct Task {
    position: Position,
    rule: Rule,
    opening: Option<Game>,
    settings: settings::Analysis,
    left_out: Vec<Point>,
}

pub(super) fn keep_going(mut coach: Single<&mut Coach>, jobs: Jobs) {
    let Coach {
        subject: Some((position, rule)),
        live: Some(Live { job: None, .. }),
        opening,
        brief: (settings, left_out),
        ..
    } = &**coach
    else {
        return;
    };
    let task = Task {
        position: position.clone(),
        rule: *rule,
        opening: opening.clone(),
        settings: settings.clone(),
        left_out: left_out.clone(),
    };
    let job = jobs.start(move |worker| {
        let limits = task
            .settings
            .time()
            .into_iter()
            .fold(worker.limits(), Limits::with_time);
        // The protocol knows no opening rules.
        match task
            .settings
            .program
            .as_deref()
            .filter(|_| task.opening.is_none())
        {
            Some(program) => task.consult(program, &limits, worker),
            None => task.search(&limits, worker),
        }
        worker.send(
            set_on_board(|coach: &mut Coach, ()| coach.live.get_or_insert_default().is_done = true),
            (),
        );
    });
    coach.live.get_or_insert_default().job = Some(job);
}

fn report(worker: &Worker, lines: Vec<Line>, progress: Progress) {
    let update = set_on_board(|coach: &mut Coach, (lines, progress)| {
        let live = coach.live.get_or_insert_default();
        (live.lines, live.progress) = (lines, Some(progress));
    });
    worker.send(update, (lines, progress));
}

impl Task {
    fn search(&self, limits: &Limits, worker: &Worker) {
        let mut engine = match self.settings.time() {
            Some(time) if time <= LONG => Engine::default(),
            _ => Engine::new(LARGE_TABLE),
        };
        let threads = self
            .settings
            .threads
            .map_or_else(spare_threads, NonZeroUsize::from);
        engine.set_threads(threads);
        let mut query = Query::new(self.position.clone(), self.rule)
            .with_variations(self.settings.lines.into())
            .without(self.left_out.clone());
        if let Some(game) = &self.opening {
            let advise = set_on_board(|coach: &mut Coach, choice| {
                coach.live.get_or_insert_default().choice = choice
            });
            worker.send(advise, opening::best_choice(game, &worker.limits()));
            query = opening::narrow(query, game, &mut engine, &worker.limits());
        }
        let show = |analysis: &Analysis, nodes| {
            let variations = analysis.variations.iter();
            let mut lines = Vec::from_iter(variations.map(|variation| Line {
                moves: variation.moves.clone(),
                score: Some(variation.score),
                remark: String::new(),
            }));
            // White picks, and wants Black's worst.
            if is_picking(self.opening.as_ref()) {
                lines.reverse();
            }
            let (depth, time) = (analysis.depth, analysis.time);
            report(worker, lines, Progress::Search { depth, nodes, time });
        };
        let mut shown_at = Instant::now();
        let last = engine.search_reporting(&query, limits, |analysis| {
            if shown_at.elapsed() >= REPORT_GAP {
                shown_at = Instant::now();
                // Until the end only one thread's nodes are known, and all search at the same pace.
                show(analysis, analysis.nodes * threads.get() as u64);
            }
        });
        show(&last, last.nodes);
    }

    fn consult(&self, program: &Path, limits: &Limits, worker: &Worker) {
        let show = |&Opinion {
                        ref suggestions,
                        time,
                        cannot_block,
                        ..
                    }: &Opinion| {
            let lines = suggestions.iter().map(|suggestion| Line {
                moves: suggestion.moves.clone(),
                score: None,
                remark: suggestion.remark.clone(),
            });
            report(
                worker,
                lines.collect(),
                Progress::Program { time, cannot_block },
            );
        };
        let wanted = (self.settings.lines.into(), &self.left_out[..]);
        let outcome = External::launch(program).and_then(|mut engine| {
            engine.analyse((&self.position, self.rule), wanted, limits, show)
        });
        if let Err(failure) = outcome {
            report(worker, Vec::new(), Progress::Failed(failure));
        }
    }
}

pub(super) fn is_picking(opening: Option<&Game>) -> bool {
    opening.is_some_and(|game| game.step() == Step::Pick)
}

impl Coach {
    pub(crate) fn set_analysis(&mut self, is_on: bool) {
        if self.live.is_some() != is_on {
            self.live = is_on.then(Live::default);
        }
    }

    /// Says how to analyse, and which moves to leave out.
    pub(crate) fn brief(&mut self, settings: settings::Analysis, left_out: Vec<Point>) {
        let brief = (settings, left_out);
        if self.brief != brief {
            self.brief = brief;
            self.restart_analysis();
        }
    }
}
