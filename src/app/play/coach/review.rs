//! The review of a line of moves: who was ahead in each position, and which moves were wrong.

use bevy::prelude::*;
use lian_content::Theme;
use lian_engine::{Assessment, Engine, Flaw, Goal, Level, Limits, Puzzle, Score};
use lian_gomoku::{Color, Game, Point, Position, Rule};

use super::{cause::Cause, graph, line_of, opening::Decisions, score_words};
use crate::{
    app::{
        platform::jobs::{Job, Jobs},
        play::gomoku::words,
        shell::{boards::set_on_board, language::variant_key, prelude::*},
    },
    gomoku::GomokuMark,
};

/// The node limit of the search in each position.
const NODES: u64 = 200_000;

/// A position, and the stone that was played in it.
#[derive(Clone, PartialEq)]
pub(crate) struct Turn {
    pub(crate) position: Position,
    pub(crate) played: Option<Point>,
    /// The game at this point, in a recorded opening, and whether its colours are final.
    pub(crate) opening: Option<(Game, bool)>,
}

/// The engine's judgement of a turn.
#[derive(Clone)]
struct Finding {
    assessment: Assessment,
    /// Black's score in the next position, on which the assessment is based.
    after: Option<Score>,
    cause: Option<Cause>,
    decisions: Decisions,
}

impl Turn {
    fn judge(
        &self,
        (rule, level): (Rule, Level),
        after: Option<Score>,
        engine: &mut Engine,
        limits: &Limits,
    ) -> Finding {
        let Self {
            position, played, ..
        } = self;
        let loss = played
            .and_then(|played| position.foul(played, rule))
            .map(|_| -Score::WON);
        let assessment = match played.zip(after.or(loss)) {
            Some(result) => engine.assess_by_result(position, rule, result, limits),
            None => engine.assess(position, rule, None, limits),
        }
        .for_level(level);
        let cause = played
            .zip(assessment.flaw)
            .and_then(|(played, flaw)| Cause::of(position, rule, played, flaw, limits));
        let decisions = self
            .opening
            .as_ref()
            .map(|(game, is_final)| Decisions::judge(game, *is_final, engine, limits));
        Finding {
            assessment,
            after,
            cause,
            decisions: decisions.unwrap_or_default(),
        }
    }
}

/// A board with this component shows a review.
#[derive(Component, Default)]
pub(crate) struct Review {
    turns: Vec<(Turn, Option<Finding>)>,
    rule: Rule,
    /// Only flaws that a player of this level could have seen are marked.
    level: Level,
    /// The index of the turn that the board shows.
    pub(crate) at: usize,
    job: Option<Job>,
}

impl Review {
    /// Starts reviewing `turns` in the background. Earlier findings are kept where they still
    /// apply.
    pub(crate) fn review_turns(&mut self, jobs: &Jobs, turns: Vec<Turn>, rule: Rule, level: Level) {
        if (self.rule, self.level) != (rule, level) {
            (self.rule, self.level) = (rule, level);
            self.turns.clear();
        }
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
        let turns = self.turns.clone();
        self.job = Some(jobs.start(move |worker| {
            let (mut engine, limits) = (Engine::default(), worker.limits().with_nodes(NODES));
            let store = set_on_board(|review: &mut Self, (index, found): (usize, _)| {
                review.turns[index].1 = Some(found)
            });
            let mut after = None;
            // Goes backwards, because each move is judged by the position that it led to.
            for (index, (turn, kept)) in turns
                .into_iter()
                .enumerate()
                .rev()
                .take_while(|_| !worker.is_cancelled())
            {
                let finding = kept.filter(|kept| kept.after == after).unwrap_or_else(|| {
                    let finding = turn.judge((rule, level), after, &mut engine, &limits);
                    worker.send(store.clone(), (index, finding.clone()));
                    finding
                });
                after = Some(finding.assessment.for_black);
            }
        }));
    }

    fn judged(&self, index: usize) -> Option<(&Turn, &Finding)> {
        let (turn, finding) = self.turns.get(index)?;
        Some((turn, finding.as_ref()?))
    }

    /// What was wrong with the move of turn number `index`.
    pub(crate) fn flaw(&self, index: usize) -> Option<Flaw> {
        self.judged(index)?.1.assessment.flaw
    }

    /// The wrong moves of one side, each as a puzzle that asks for a better move.
    pub(crate) fn mistakes(&self, color: Color) -> Vec<Puzzle> {
        let puzzle = |index| {
            let (
                turn,
                Finding {
                    assessment,
                    decisions,
                    ..
                },
            ) = self.judged(index)?;
            let (flaw, score) = (assessment.flaw?, assessment.best.as_ref()?.score);
            // A lost position has no right answer unless a threat was ignored. A move picked from
            // offers was not this side's own choice.
            if turn.position.to_move != color
                || score.loses_in().is_some() && assessment.ignored.is_none()
                || !decisions.offers.is_empty()
            {
                return None;
            }
            let goal = if flaw == Flaw::MissedWin {
                Goal::Win
            } else {
                Goal::BetterThan(turn.played?)
            };
            let mut puzzle = Puzzle::new(self.rule, turn.position.clone(), goal);
            puzzle.wins_in = score.wins_in().filter(|_| flaw == Flaw::MissedWin);
            puzzle.level = self.level;
            Some(puzzle)
        };
        (0..self.turns.len()).filter_map(puzzle).collect()
    }

    fn follows_a_mistake(&self) -> bool {
        self.at.checked_sub(1).and_then(|before| self.flaw(before)) == Some(Flaw::Mistake)
    }

    /// The marks for the current turn: the offered fifth moves, or a wrong move with the better
    /// line, or the refutation of the previous move's mistake.
    pub(super) fn notes(&self) -> Vec<(Point, GomokuMark)> {
        let Some((
            turn,
            Finding {
                assessment,
                decisions,
                ..
            },
        )) = self.judged(self.at)
        else {
            return Vec::new();
        };
        if !decisions.offers.is_empty() {
            let offers = decisions.offers.iter();
            return offers
                .filter_map(|offer| {
                    line_of(offer, Color::Black).badge(1, Some(offer.moves[0]) == turn.played)
                })
                .collect();
        }
        let is_shown = assessment.flaw.is_some() || self.follows_a_mistake();
        let Some(best) = assessment.best.as_ref().filter(|_| is_shown) else {
            return Vec::new();
        };
        let wrong = assessment
            .flaw
            .and(turn.played)
            .map(|point| (point, GomokuMark::Flaw));
        let best = line_of(best, turn.position.to_move);
        wrong
            .into_iter()
            .chain(best.badge(1, true))
            .chain(best.rest())
            .collect()
    }

    /// The graph, the verdict on the current turn, and buttons for the previous and next flaw.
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
            .map(|(_, finding)| finding.as_ref().map(|finding| &finding.assessment))
            .collect();
        column(XS).keyed("review").children([
            graph::view(locale, theme, &assessments, self.at, &go_to),
            column(0.0)
                .scrolling()
                .filling(54.0)
                .child(text(Type::Small, self.verdict(locale))),
            equal_row(XS, jumps),
        ])
    }

    fn verdict(&self, locale: &Locale) -> String {
        let count = self.turns.len();
        let done = (0..count).filter_map(|index| self.judged(index)).count();
        let shown = self
            .judged(self.at)
            .and_then(|(turn, finding)| Some((turn, finding, finding.assessment.best.as_ref()?)));
        let Some((turn, finding, best)) =
            shown.filter(|_| done == count || self.flaw(self.at).is_some())
        else {
            let flaws = |wanted| {
                (0..count)
                    .filter(|&index| self.flaw(index) == Some(wanted))
                    .count()
            };
            return match done < count {
                true => t!(locale, "reviewing", done = done, count = count),
                false => t!(
                    locale,
                    "review-summary",
                    mistakes = flaws(Flaw::Mistake),
                    missed = flaws(Flaw::MissedWin)
                ),
            };
        };
        let mut sentences = finding.decisions.words(locale);
        let (best_move, for_black) = (words::point(best.moves[0]), finding.assessment.for_black);
        match finding.assessment.flaw {
            _ if !finding.decisions.offers.is_empty() => {}
            Some(flaw) => sentences.push(t!(
                locale,
                &variant_key("flaw", flaw),
                who = words::color(locale, turn.position.to_move),
                played = words::point(turn.played),
                best = best_move,
                score = score_words(locale, best.score)
            )),
            None => {
                let (leader, score) = if for_black.chance() >= 0.5 {
                    (Color::Black, for_black)
                } else {
                    (Color::White, -for_black)
                };
                let (who, score) = (words::color(locale, leader), score_words(locale, score));
                sentences.push(t!(
                    locale,
                    "review-standing",
                    who = who,
                    score = score,
                    best = best_move
                ));
            }
        }
        sentences.extend(finding.cause.map(|cause| cause.words(locale)));
        crate::app::shell::language::sentences(sentences)
    }
}
