//! The review of a line of moves: how each position stood, and which moves were wrong.

use bevy::prelude::*;
use lian_engine::{Assessment, Engine, Flaw};
use lian_gomoku::{Color, Point, Position, Rule};

use super::{expected, graph, rated, score_words};
use crate::{
    app::{
        platform::jobs::{Job, Jobs},
        play::gomoku::words,
        shell::{boards::set_on_board, language::variant_key, prelude::*},
    },
    content::Theme,
    gomoku::Note,
};

/// The search for the best move of each position, and again for the one that was played.
const NODES: u64 = 120_000;

/// A position, and the stone that was played in it.
#[derive(Clone, PartialEq)]
pub(crate) struct Turn {
    pub(crate) position: Position,
    pub(crate) played: Option<Point>,
}

/// A board with this shows a review.
#[derive(Component, Default)]
pub(crate) struct Review {
    turns: Vec<(Turn, Option<Assessment>)>,
    /// The turn that is on the board.
    pub(crate) at: usize,
    job: Option<Job>,
}

impl Review {
    /// Goes on with these turns. Those that it has judged already are kept.
    pub(crate) fn cover(&mut self, jobs: &Jobs, turns: Vec<Turn>, rule: Rule) {
        if self.turns.iter().map(|(turn, _)| turn).eq(&turns) {
            return;
        }
        let mut known = std::mem::take(&mut self.turns).into_iter();
        let mut kept = |turn: &Turn| known.next().filter(|(old, _)| old == turn)?.1;
        self.turns = turns
            .into_iter()
            .map(|turn| (kept(&turn), turn))
            .map(|(kept, turn)| (turn, kept))
            .collect();
        let open = self
            .turns
            .iter()
            .enumerate()
            .filter(|(_, (_, assessment))| assessment.is_none());
        let open: Vec<_> = open
            .map(|(index, (turn, _))| (index, turn.clone()))
            .collect();
        self.job = Some(jobs.start(move |worker| {
            let (mut engine, limits) = (Engine::default(), worker.limits().with_nodes(NODES));
            let store = set_on_board(|review: &mut Self, (index, found): (usize, _)| {
                review.turns[index].1 = Some(found)
            });
            // Backwards, so that the engine knows how each position turned out.
            for (index, turn) in open
                .into_iter()
                .rev()
                .take_while(|_| !worker.is_cancelled())
            {
                let assessment = engine.assess(&turn.position, rule, turn.played, &limits);
                worker.send(store.clone(), (index, assessment));
            }
        }));
    }

    /// What was wrong with the move of turn number `index`.
    pub(crate) fn flaw(&self, index: usize) -> Option<Flaw> {
        self.turns.get(index)?.1.as_ref()?.flaw
    }

    /// Where a move was wrong: that move, and the better line.
    pub(super) fn notes(&self) -> Vec<(Point, Note)> {
        let Some((
            turn,
            Some(Assessment {
                best: Some(best),
                flaw: Some(_),
                ..
            }),
        )) = self.turns.get(self.at)
        else {
            return Vec::new();
        };
        let marked = turn
            .played
            .map(|point| (point, Note::Flaw))
            .into_iter()
            .chain([rated(best, true)]);
        marked
            .chain(expected(best, turn.position.to_move))
            .collect()
    }

    /// The graph, the verdict on the turn that is shown, and the way to the other flaws.
    pub(crate) fn view(&self, locale: &Locale, theme: &Theme, go_to: Callback<usize>) -> View {
        let flawed = || (0..self.turns.len()).filter(|&index| self.flaw(index).is_some());
        let jump = |label: &str, keys, to: Option<usize>| {
            let button = button_with([text(Type::Small, t!(locale, label)).unbroken()]).keys(keys);
            snug(button.on_some(to, &go_to)).with(|node| node.min_height = px(28))
        };
        let jumps = [
            jump(
                "flaw-before",
                &["B"],
                flawed().rfind(|&index| index < self.at),
            ),
            jump(
                "flaw-after",
                &["F"],
                flawed().find(|&index| index > self.at),
            ),
        ];
        let assessments: Vec<_> = self
            .turns
            .iter()
            .map(|(_, assessment)| assessment.as_ref())
            .collect();
        column(XS).keyed("review").children([
            graph::view(locale, theme, &assessments, self.at, &go_to),
            column(0.0)
                .grow()
                .clipped()
                .child(text(Type::Small, self.verdict(locale))),
            equal_row(XS, jumps),
        ])
    }

    fn verdict(&self, locale: &Locale) -> String {
        let done = self
            .turns
            .iter()
            .filter(|(_, assessment)| assessment.is_some())
            .count();
        match self.turns.get(self.at) {
            Some((
                turn,
                Some(Assessment {
                    best: Some(best),
                    flaw: Some(flaw),
                    ..
                }),
            )) => t!(
                locale,
                &variant_key("flaw", flaw),
                who = words::color(locale, turn.position.to_move),
                played = words::point(turn.played),
                best = words::point(best.moves[0]),
                score = score_words(locale, best.score)
            ),
            _ if done < self.turns.len() => {
                t!(locale, "reviewing", done = done, count = self.turns.len())
            }
            Some((
                _,
                Some(Assessment {
                    best: Some(best),
                    for_black,
                    ..
                }),
            )) => {
                let (leader, score) = if for_black.chance() >= 0.5 {
                    (Color::Black, *for_black)
                } else {
                    (Color::White, -*for_black)
                };
                let (who, best) = (words::color(locale, leader), words::point(best.moves[0]));
                t!(
                    locale,
                    "review-standing",
                    who = who,
                    score = score_words(locale, score),
                    best = best
                )
            }
            _ => {
                let count = |wanted| {
                    (0..self.turns.len())
                        .filter(|&index| self.flaw(index) == Some(wanted))
                        .count()
                };
                t!(
                    locale,
                    "review-summary",
                    mistakes = count(Flaw::Mistake),
                    missed = count(Flaw::MissedWin)
                )
            }
        }
    }
}
