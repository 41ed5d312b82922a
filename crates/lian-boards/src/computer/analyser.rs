//! Runs a search on a thread for each [`Analyse`], and copies the results to the entity's
//! [`Analysis`].

use std::{
    path::Path,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use lian_engine::{Computer, Engine, External, Level, Limits, Opinion, Query as Question};
use lian_gomoku::Step;

use super::{
    Analyse, Analysis, AnalysisLine, EngineThreads, Job, Progress, Work, analysis::Subject,
    spare_threads, threads::lock,
};
use crate::{
    board::{
        BoardSystems, Wake,
        referee::Stamp,
        reports::{Announce, Judge},
    },
    gomoku::GomokuBoard,
};

/// The least time between updates. The first rounds of a search finish faster than anyone can read.
const REPORT_GAP: Duration = Duration::from_millis(150);
/// A search that may run for longer than this gets the larger transposition table.
const LONG: Duration = Duration::from_secs(30);
const LARGE_TABLE: usize = 128 << 20;

pub(super) fn plugin(app: &mut App) {
    let analyse = analyse
        .in_set(BoardSystems::Referee)
        .after(Judge)
        .before(Announce);
    app.add_observer(restart_search)
        .add_observer(stop)
        .add_systems(Update, analyse.run_if(any_with_component::<Search>));
}

#[derive(Component, Default)]
struct Search {
    /// The position being analysed, with its number of actions, because some actions change no
    /// stone.
    asked: Option<(Option<Stamp>, usize)>,
    news: Arc<Mutex<Option<Analysis>>>,
    _job: Option<Job>,
}

fn restart_search(
    inserted: On<Insert, Analyse>,
    wake: Option<ResMut<Wake>>,
    mut commands: Commands,
) {
    commands
        .entity(inserted.entity)
        .try_insert((Search::default(), Analysis::default()));
    wake.into_iter().for_each(|mut wake| wake.now());
}

fn stop(removed: On<Remove, Analyse>, mut commands: Commands) {
    commands
        .entity(removed.entity)
        .try_remove::<(Search, Analysis)>();
}

fn analyse(
    mut entities: Query<(&Analyse, Option<&GomokuBoard>, &mut Search, &mut Analysis)>,
    threads: EngineThreads,
) {
    for (request, board, mut search, mut analysis) in &mut entities {
        let board = board.filter(|_| request.subject.is_none());
        let asked = Some((
            board.map(GomokuBoard::position),
            board.map_or(0, |board| board.game().actions().len()),
        ));
        if search.asked == asked {
            if let Some(news) = lock(&search.news).take() {
                *analysis = news;
            }
            continue;
        }
        let game = board
            .map(GomokuBoard::game)
            .filter(|game| game.outcome().is_none());
        let subject = request.subject.clone().or_else(|| game.map(Subject::of));
        *analysis = Analysis {
            is_done: subject.is_none(),
            ..default()
        };
        let news = Arc::<Mutex<_>>::default();
        let job = subject.map(|subject| {
            let (request, news) = (request.clone(), news.clone());
            threads.start(move |work| {
                Task {
                    request,
                    subject,
                    work,
                    news,
                    found: default(),
                }
                .run()
            })
        });
        *search = Search {
            asked,
            news,
            _job: job,
        };
    }
}

/// Everything that an analysis thread needs.
struct Task {
    request: Analyse,
    subject: Subject,
    work: Work,
    news: Arc<Mutex<Option<Analysis>>>,
    found: Analysis,
}

impl Task {
    fn run(mut self) {
        let limits = self
            .request
            .time
            .into_iter()
            .fold(self.work.limits(), Limits::with_time);
        match self
            .request
            .program
            .clone()
            .filter(|_| self.subject.opening.is_none())
        {
            Some(program) => self.consult(&program, &limits),
            None => self.search(&limits),
        }
        self.found.is_done = true;
        self.publish();
    }

    fn publish(&self) {
        *lock(&self.news) = Some(self.found.clone());
        self.work.wake();
    }

    fn search(&mut self, limits: &Limits) {
        let mut engine = match self.request.time {
            Some(time) if time <= LONG => Engine::default(),
            _ => Engine::new(LARGE_TABLE),
        };
        let threads = self.request.threads.unwrap_or_else(spare_threads);
        engine.set_threads(threads);
        let mut question = Question::new(self.subject.position.clone(), self.subject.rule)
            .with_variations(self.request.lines)
            .without(self.request.left_out.clone());
        if let Some(game) = &self.subject.opening {
            if matches!(game.step(), Step::Choose { .. } | Step::Declare { .. }) {
                // The game's own clock may be far longer than anyone waits for advice.
                let limits = self.work.limits().with_time(Duration::from_secs(3));
                self.found.choice =
                    Computer::new(Level::MAX, 0).decide(game, game.actor(), &limits);
                self.publish();
            }
            question = engine.narrow(question, game, &self.work.limits());
        }
        let mut shown_at = Instant::now();
        let last = engine.search_reporting(&question, limits, |round| {
            if shown_at.elapsed() >= REPORT_GAP {
                shown_at = Instant::now();
                // Until the search ends, only one thread's node count is known. All threads search
                // at the same speed.
                self.take_round(round, round.nodes * threads.get() as u64);
                self.publish();
            }
        });
        self.take_round(&last, last.nodes);
    }

    fn take_round(&mut self, round: &lian_engine::Analysis, nodes: u64) {
        let color = self.subject.position.to_move;
        let lines = round
            .variations
            .iter()
            .map(|line| AnalysisLine::new(color, line.moves.clone(), Some(line.score)));
        self.found.lines = lines.collect();
        // White picks among Black's offers, so Black's worst move comes first.
        if self
            .subject
            .opening
            .as_ref()
            .is_some_and(|game| game.step() == Step::Pick)
        {
            self.found.lines.reverse();
        }
        self.found.progress = Some(Progress::Search {
            depth: round.depth,
            nodes,
            time: round.time,
        });
    }

    fn consult(&mut self, program: &Path, limits: &Limits) {
        let Subject { position, rule, .. } = self.subject.clone();
        let (count, left_out) = (self.request.lines, self.request.left_out.clone());
        let show = |opinion: &Opinion| {
            let lines = opinion.suggestions.iter().map(|suggestion| AnalysisLine {
                remark: suggestion.remark.clone(),
                ..AnalysisLine::new(position.to_move, suggestion.moves.clone(), None)
            });
            self.found.lines = lines.collect();
            self.found.progress = Some(Progress::Program {
                time: opinion.time,
                cannot_block: opinion.cannot_block,
            });
            self.publish();
        };
        let outcome = External::launch(program).and_then(|mut engine| {
            engine.analyse((&position, rule), (count, &left_out), limits, show)
        });
        if let Err(failure) = outcome {
            (self.found.lines, self.found.progress) =
                (Vec::new(), Some(Progress::Failed(failure.into())));
        }
    }
}
