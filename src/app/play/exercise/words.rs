//! What a panel says of an exercise.

use lian_engine::{Goal, Ruling};
use lian_gomoku::{Game, Point};

use super::{Attempt, last_turn};
use crate::{
    app::{
        play::{
            gomoku::{Prompt, words},
            icons,
        },
        shell::prelude::*,
    },
    content::Theme,
};

impl Attempt {
    /// The name of the goal in messages.
    fn goal(&self) -> String {
        match self.puzzle.goal {
            Goal::BetterThan(_) => "better".into(),
            goal => format!("{goal:?}").to_lowercase(),
        }
    }

    /// Such as "Black to play and win", beside a stone.
    pub(crate) fn task(&self, locale: &Locale, theme: &Theme) -> View {
        let color = self.puzzle.position.to_move;
        let played = if let Goal::BetterThan(point) = self.puzzle.goal {
            Some(point)
        } else {
            None
        };
        let task = t!(
            locale,
            &format!("goal-{}", self.goal()),
            who = words::color(locale, color),
            played = words::point(played)
        );
        row(S).children([
            icons::stone(theme, color, 28.0),
            text(Type::Heading, task).grow(),
        ])
    }

    /// How it stands, once a move has been made. `praise` replaces the usual words for a solution.
    pub(crate) fn news(
        &self,
        locale: &Locale,
        game: &Game,
        praise: Option<String>,
    ) -> Option<Prompt> {
        let told = |message: &str| {
            Prompt::new(t!(locale, message), t!(locale, &format!("{message}-text")))
        };
        if self.rulings.len() < game.moves().len().div_ceil(2) {
            return Some(Prompt::new(t!(locale, "thinking"), String::new()));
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
                Prompt::new(t!(locale, "puzzle-solved"), praise.unwrap_or_else(usual)).into_result()
            }
            Ruling::Right {
                wins_in: Some(stones),
                ..
            } => Prompt::new(
                t!(locale, "puzzle-on-track"),
                t!(locale, "puzzle-stones", stones = stones),
            ),
            Ruling::Right { .. } => told("exercise-still-threatened"),
            Ruling::Wrong(line) => self.refutation(locale, game, line),
            _ if game.outcome().is_some() => told("puzzle-slipped"),
            _ => told("puzzle-unclear"),
        })
    }

    fn refutation(&self, locale: &Locale, game: &Game, line: &[Point]) -> Prompt {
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
        let message = format!("wrong-{}", self.goal());
        let headline = match self.puzzle.goal {
            Goal::Win => "puzzle-slipped",
            Goal::Defend => "exercise-loses",
            _ => "exercise-wrong",
        };
        Prompt::new(
            t!(locale, headline),
            t!(locale, &message, reply = reply, who = who),
        )
    }
}
