//! What the coach knows about the board's position: a hint, a warning and the analysis.

use bevy::prelude::*;
use lian_engine::Danger;
use lian_gomoku::{Action, Game, Point, Position, Rule};

use super::AnalysisOptions;
use crate::{
    app::{
        platform::jobs::Job,
        play::gomoku::words,
        shell::{language::variant_key, prelude::*},
    },
    computer::{Analysis, AnalysisLine},
    gomoku::{GomokuMark, GomokuMarks},
};

/// A board with this component gets hints, warnings and analysis.
#[derive(Component, Default)]
pub(crate) struct Coach {
    /// The position to give help for. On a board with a game this follows the game, and is `None`
    /// once the game is over.
    pub(super) subject: Option<(Position, Rule)>,
    /// The number of actions in the game. Some actions change no stone, so the position alone would
    /// not show every change.
    pub(super) actions: usize,
    /// The game, for as long as its opening rule applies.
    pub(super) opening: Option<Game>,
    pub(super) dangers: Option<(Danger, Vec<Point>)>,
    /// The search for threats to warn of.
    pub(super) warning: Option<Job>,
    pub(super) hint: Option<Hint>,
    pub(super) live: Option<LiveAnalysis>,
    /// The analysis settings, and the moves to leave out.
    pub(super) analysis_request: (AnalysisOptions, Vec<Point>),
}

impl Coach {
    /// Sets the position to give help for. A new position clears the hint and the warning, and
    /// restarts the analysis.
    pub(crate) fn set_position(&mut self, subject: Option<(Position, Rule)>) {
        if self.subject != subject {
            (self.subject, self.hint, self.dangers) = (subject, None, None);
            self.warning = None;
            self.restart_analysis();
        }
    }

    /// Makes the analysis follow the opening rule of the game that the position comes from.
    pub(crate) fn set_opening(&mut self, game: Option<&Game>) {
        let game = game.filter(|game| game.is_in_opening() && game.outcome().is_none());
        let actions = |game: &Game| Vec::from_iter(game.actions());
        if self.opening.as_ref().map(actions) != game.map(actions) {
            self.opening = game.cloned();
            self.restart_analysis();
        }
    }

    /// The text of the hint, or else of the analysis's advice on a choice, or else of the warning.
    pub(crate) fn remark(&self, locale: &Locale) -> Option<String> {
        let warning = || {
            let (danger, points) = self.dangers.as_ref()?;
            let points: Vec<_> = points
                .iter()
                .take(4)
                .map(|&point| words::point(point))
                .collect();
            Some(t!(
                locale,
                &variant_key("danger", danger),
                points = points.join(", ")
            ))
        };
        self.hint
            .as_ref()
            .map(|hint| hint.words(locale))
            .or_else(|| self.live.as_ref()?.choice_words(locale))
            .or_else(warning)
    }

    pub(super) fn restart_analysis(&mut self) {
        if let Some(live) = &mut self.live {
            *live = LiveAnalysis::default();
        }
    }
}

/// The state of the live analysis.
#[derive(Default, Deref)]
pub(super) struct LiveAnalysis {
    #[deref]
    pub(super) found: Analysis,
    /// The first move of the line that is drawn, if the player has picked one.
    pub(super) picked: Option<Point>,
}

impl LiveAnalysis {
    fn shown_index(&self) -> usize {
        let mut lines = self.lines.iter();
        lines
            .position(|line| line.moves.first() == self.picked.as_ref())
            .unwrap_or(0)
    }

    pub(super) fn shown(&self) -> Option<&AnalysisLine> {
        self.lines.get(self.shown_index())
    }

    pub(super) fn choice_words(&self, locale: &Locale) -> Option<String> {
        self.choice.map(|choice| Hint::Given(choice).words(locale))
    }

    pub(super) fn marks(&self) -> GomokuMarks {
        self.found.marks(self.shown_index())
    }
}

pub(super) enum Hint {
    Coming {
        _job: Job,
    },
    Given(Action),
    /// Every move loses, and this move delays the loss longest.
    Hopeless(Point),
}

impl Hint {
    fn point(&self) -> Option<Point> {
        match *self {
            Self::Given(Action::Place(point) | Action::Offer(point) | Action::Pick(point))
            | Self::Hopeless(point) => Some(point),
            _ => None,
        }
    }

    pub(super) fn note(&self) -> Option<(Point, GomokuMark)> {
        Some((
            self.point()?,
            GomokuMark::Badge {
                text: "★".into(),
                is_chosen: true,
            },
        ))
    }

    pub(super) fn words(&self, locale: &Locale) -> String {
        match (self, self.point()) {
            (Self::Coming { .. }, _) => t!(locale, "hint-coming"),
            (&Self::Hopeless(point), _) => t!(locale, "hint-lost", point = words::point(point)),
            (_, Some(point)) => t!(locale, "hint-point", point = words::point(point)),
            (&Self::Given(Action::Declare(count)), _) => t!(locale, "hint-declare", count = count),
            (Self::Given(action), _) => variant(locale, "hint", action),
        }
    }
}
