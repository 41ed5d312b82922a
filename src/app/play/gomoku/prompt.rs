//! Says in plain words who has to do what, with a button for each choice.

use bevy::prelude::*;
use lian_content::Hue;
use lian_gomoku::{Action, Color, Player, Step};

use super::{GamePanel, act, words};
use crate::app::shell::{language::sentences, prelude::*};

/// The box in a game's panel with a headline, a detail, and buttons for any choices.
pub(crate) struct Prompt {
    headline: String,
    detail: String,
    choices: Option<View>,
    is_result: bool,
}

impl Prompt {
    pub(crate) fn new(headline: String, detail: String) -> Self {
        Self {
            headline,
            detail,
            choices: None,
            is_result: false,
        }
    }

    pub(crate) fn with_detail(self, detail: String) -> Self {
        Self { detail, ..self }
    }

    pub(crate) fn with_choices(self, choices: Option<View>) -> Self {
        Self { choices, ..self }
    }

    /// Puts `news` in front of the detail.
    pub(crate) fn after(self, news: Option<String>) -> Self {
        Self {
            detail: sentences(news.into_iter().chain([self.detail])),
            ..self
        }
    }

    /// Styles the headline as the result of a game.
    pub(crate) fn into_result(self) -> Self {
        Self {
            is_result: true,
            ..self
        }
    }

    /// Shows `filling` in place of the choices, if the prompt has no choices.
    pub(crate) fn or_else(mut self, filling: impl FnOnce() -> View) -> Self {
        self.choices.get_or_insert_with(filling);
        self
    }

    pub(crate) fn view(self) -> View {
        let headline = if self.is_result {
            text(Type::Title, self.headline).ink(Hue::Jade)
        } else {
            text(Type::Heading, self.headline)
        };
        let prompt = well(XS)
            .with(|node| node.flex_shrink = 0.0)
            .child(headline)
            .child(text(Type::Small, self.detail));
        prompt.children(
            self.choices
                .map(|choices| choices.with(|node| node.margin.top = Val::Auto)),
        )
    }
}

impl GamePanel<'_, '_> {
    /// The prompt for the game's current step. In a network game, only the player who has to act
    /// gets the instructions and the buttons.
    pub(crate) fn prompt(&self) -> Prompt {
        let winner = self.game().outcome().and_then(|outcome| outcome.winner());
        let winner = winner.map(|color| self.game().holder(color));
        match self.game().draw_offer() {
            Some(by) if self.is_local(!by) => draw_offer(self, by),
            _ if winner.is_some_and(|winner| !self.is_local(winner) && self.is_local(!winner)) => {
                step(self)
            }
            _ if self.game().outcome().is_some() => step(self).into_result(),
            _ if self.is_local(self.game().actor()) => step(self),
            Some(by) => Prompt::new(step(self).headline, draw_offer(self, by).headline),
            None => Prompt::new(step(self).headline, t!(self.locale, "prompt-wait")),
        }
    }
}

fn step(panel: &GamePanel) -> Prompt {
    let (locale, game) = (&*panel.locale, panel.game());
    let actor = game.actor();

    let number = game.moves().len() + 1;
    let (headline, detail, choices) = match game.step() {
        Step::Over(outcome) => {
            let (result, how) = panel.outcome(outcome);
            (result, how, None)
        }
        Step::Place { color, zone } if game.is_in_opening() => {
            let detail = t!(
                locale,
                "prompt-place",
                number = number,
                color = variant(locale, "stone", color),
                zone = words::zone(locale, zone)
            );
            (panel.about("to-move", actor), detail, None)
        }
        Step::Choose { or } => return choose(panel, or),
        Step::Declare { most } => (
            panel.about("to-declare", actor),
            t!(locale, "prompt-declare"),
            Some(numbers(actor, most)),
        ),
        Step::Offer { total } => {
            let marked = game.offers().len() + panel.marked_offers();
            let confirm = command(locale, "confirm-offers", &["O"])
                .primary()
                .enabled(marked == usize::from(total));
            (
                panel.about("to-offer", actor),
                t!(locale, "prompt-mark-offers", marked = marked, total = total),
                Some(low(confirm.on(super::confirm_offers))),
            )
        }
        Step::Pick => (
            panel.about("to-pick", actor),
            t!(locale, "prompt-pick"),
            None,
        ),
        _ if game.may_claim() => {
            let claim = command(locale, "claim", &["F"]).on(act(actor, Action::Claim));
            (
                panel.about("to-move", actor),
                t!(locale, "prompt-claim"),
                Some(claim),
            )
        }
        _ if game.moves().last().is_some_and(|last| last.point.is_none()) => (
            panel.about("to-move", actor),
            t!(locale, "prompt-passed"),
            None,
        ),
        _ => {
            let tip = if game.forbidden().is_empty() {
                words::explanation(locale, "rule", game.rules().rule)
            } else {
                t!(locale, "prompt-forbidden")
            };
            (panel.about("to-move", actor), tip, None)
        }
    };
    Prompt::new(headline, detail).with_choices(choices)
}

fn choose(panel: &GamePanel, or: Option<Action>) -> Prompt {
    let (locale, game) = (&*panel.locale, panel.game());
    let actor = game.actor();
    let held: Color = game.color_of(actor);
    let keep = button(t!(locale, "keep-color", color = words::color(locale, held)))
        .keys(&["K"])
        .on(act(actor, Action::Keep));
    let swap = button(t!(
        locale,
        "take-color",
        color = words::color(locale, !held)
    ))
    .keys(&["S"])
    .on(act(actor, Action::Swap));
    let third = or.map(|action| {
        button(variant(locale, "choose", action))
            .keys(&["T"])
            .on(act(actor, action))
    });
    let detail = t!(
        locale,
        "prompt-choose",
        next = words::color(locale, game.to_move())
    );
    let detail = sentences(
        [detail]
            .into_iter()
            .chain(or.map(|action| words::explanation(locale, "choose", action))),
    );
    let choices = column(XS)
        .child(equal_row(XS, [keep, swap].map(snug)))
        .child(third);
    Prompt::new(panel.about("to-choose", actor), detail).with_choices(Some(choices))
}

fn numbers(actor: Player, most: u8) -> View {
    let number = |count: u8| {
        let keys = DIGITS
            .get(usize::from(count) - 1)
            .copied()
            .unwrap_or_default();
        snug(
            button(count.to_string())
                .unshown_keys(keys)
                .on(act(actor, Action::Declare(count))),
        )
    };
    let half = most.div_ceil(2);
    column(XS).children([1..=half, half + 1..=most].map(|counts| equal_row(XS, counts.map(number))))
}

fn draw_offer(panel: &GamePanel, by: Player) -> Prompt {
    let locale = &*panel.locale;
    let accept = command(locale, "accept", &["A"]).on(act(!by, Action::AcceptDraw));
    let decline = command(locale, "decline", &["X"]).on(act(!by, Action::DeclineDraw));
    let headline = panel.about("offers-draw", by);
    let detail = panel.about("prompt-draw", !by);
    Prompt::new(headline, detail).with_choices(Some(equal_row(XS, [accept, decline].map(snug))))
}
