//! The text that a panel shows about an exercise.

use lian_content::Theme;
use lian_engine::{Goal, Limits, Puzzle, Ruling};
use lian_gomoku::{Game, Point};

use super::{Attempt, blacks_fouls, ends_in_five, last_turn};
use crate::app::{
    play::{
        gomoku::{Prompt, words},
        icons,
    },
    shell::prelude::*,
};

/// The goal's name as used in message keys.
fn goal_key(puzzle: &Puzzle) -> String {
    match puzzle.goal {
        Goal::BetterThan(_) => "better".into(),
        goal => format!("{goal:?}").to_lowercase(),
    }
}

/// Such as "Black to play and win".
pub(crate) fn task_words(locale: &Locale, puzzle: &Puzzle) -> String {
    let played = match puzzle.goal {
        Goal::BetterThan(point) => Some(point),
        _ => None,
    };
    t!(
        locale,
        &format!("goal-{}", goal_key(puzzle)),
        who = words::color(locale, puzzle.position.to_move),
        played = words::point(played)
    )
}

impl Attempt {
    /// The task beside a stone, above the puzzle's caption.
    pub(crate) fn task(&self, locale: &Locale, theme: &Theme) -> View {
        let task = row(S).children([
            icons::stone(theme, self.puzzle.position.to_move, 28.0),
            text(Type::Heading, task_words(locale, &self.puzzle)).grow(),
        ]);
        let caption = self.puzzle.caption.as_ref().map(|caption| {
            column(0.0)
                .child(text(Type::Body, abridged(&local(locale, caption))))
                .scrolling()
                .at_most(66.0)
        });
        column(XS).child(task).child(caption)
    }

    /// Feedback on the solver's last move, once there is a move. A lesson may supply its own
    /// `praise` for a solution and `correction` for a wrong move.
    pub(crate) fn news(
        &self,
        locale: &Locale,
        game: &Game,
        [praise, correction]: [Option<String>; 2],
    ) -> Option<Prompt> {
        let told = |message: &str| {
            Prompt::new(t!(locale, message), t!(locale, &format!("{message}-text")))
        };
        if self.rulings.len() < game.moves().len().div_ceil(2) {
            return Some(Prompt::new(t!(locale, "thinking"), String::new()));
        }
        if self.solution.is_some() && game.moves().is_empty() {
            return Some(told("solution"));
        }
        Some(match self.rulings.last()? {
            Ruling::Solved => {
                let usual = || {
                    t!(
                        locale,
                        if self.puzzle.goal == Goal::Win {
                            "puzzle-solved-text"
                        } else {
                            "exercise-solved-text"
                        }
                    )
                };
                let praise = self.faster_win(locale, 0).or(praise);
                Prompt::new(t!(locale, "puzzle-solved"), praise.unwrap_or_else(usual)).into_result()
            }
            Ruling::Right {
                wins_in: Some(stones),
                ..
            } => {
                let trap =
                    blacks_fouls(&self.puzzle, game).find(|&point| ends_in_five(game, &[point]));
                let trap =
                    trap.map(|point| t!(locale, "exercise-trapped", point = words::point(point)));
                Prompt::new(
                    t!(locale, "puzzle-on-track"),
                    t!(locale, "puzzle-stones", stones = stones),
                )
                .after(self.faster_win(locale, *stones))
                .after(trap)
            }
            Ruling::Right { .. } => told("exercise-still-threatened"),
            Ruling::Wrong(line) => self.refutation(locale, game, line, correction),
            _ if game.outcome().is_some() => told("puzzle-slipped"),
            _ => told("puzzle-unclear"),
        })
    }

    /// Says that a faster win exists, if the player needs `still` more moves and so exceeds the
    /// puzzle's own number.
    fn faster_win(&self, locale: &Locale, still: u32) -> Option<String> {
        let fewest = self
            .puzzle
            .wins_in
            .filter(|_| self.puzzle.goal == Goal::Win)?;
        let is_slower = self.rulings.len() as u32 + still > fewest;
        is_slower.then(|| t!(locale, "faster-win", stones = fewest))
    }

    fn refutation(
        &self,
        locale: &Locale,
        game: &Game,
        line: &[Point],
        correction: Option<String>,
    ) -> Prompt {
        let foul = last_turn(game)
            .and_then(|(before, point)| Some((point, before.foul(point, self.puzzle.rule)?)));
        if let Some((point, foul)) = foul {
            let why = words::refusal(locale, lian_gomoku::Refusal::Forbidden(point, foul));
            return Prompt::new(t!(locale, "exercise-foul"), why.unwrap_or_default());
        }
        let (reply, who) = (
            words::point(line.first().copied()),
            words::color(locale, !self.puzzle.position.to_move),
        );
        let (headline, message) = match self.puzzle.goal {
            Goal::Win | Goal::Defend if ends_in_five(game, line) => {
                ("exercise-loses", "wrong-defend".into())
            }
            Goal::Win => ("puzzle-slipped", "wrong-win".into()),
            _ => (
                "exercise-wrong",
                format!("wrong-{}", goal_key(&self.puzzle)),
            ),
        };
        let usual = t!(locale, &message, reply = reply, who = who);
        Prompt::new(t!(locale, headline), correction.unwrap_or(usual))
            .after(self.shape_made(locale, game))
    }

    /// Names the four or open three that the last move made instead of the goal.
    fn shape_made(&self, locale: &Locale, game: &Game) -> Option<String> {
        let (before, point) = last_turn(game).filter(|_| self.puzzle.goal != Goal::Foul)?;
        let makes = |goal| {
            Puzzle::new(self.puzzle.rule, before.clone(), goal).judge(
                &before,
                point,
                &Limits::default(),
            ) == Ruling::Solved
        };
        let shapes = [
            (Goal::FourThree, None),
            (Goal::Four, Some("made-four")),
            (Goal::OpenThree, Some("made-three")),
        ];
        let (_, message) = shapes.into_iter().find(|&(goal, _)| makes(goal))?;
        Some(t!(locale, message?))
    }
}
