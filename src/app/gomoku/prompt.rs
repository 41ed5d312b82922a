//! Says in plain words who has to do what, with a button for each choice.

use bevy::prelude::*;
use lian_gomoku::{Action, Color, Game, Move, Player, Step};

use super::{
    act,
    words::{self, Seating},
};
use crate::{
    app::{icons, language::sentences, table},
    content::Hue,
    ui::{Type, View, space::*, t, widgets::*},
};

pub(in crate::app) struct Prompt {
    headline: String,
    detail: String,
    choices: Option<View>,
    is_result: bool,
}

impl Prompt {
    pub(in crate::app) fn new(headline: String, detail: String) -> Self {
        Self { headline, detail, choices: None, is_result: false }
    }

    /// What a game asks for. Over a network, only the player who is asked gets the instructions and the buttons.
    pub(in crate::app) fn of(world: &World, game: &Game) -> Self {
        let is_here = |player| table::get::<Seating>(world).is_none_or(|seating| seating.local == Some(player));
        match game.draw_offer() {
            Some(by) if is_here(!by) => draw_offer(world, game, by),
            _ if game.outcome().is_some() => step(world, game).into_result(),
            _ if is_here(game.actor()) => step(world, game),
            Some(by) => Self::new(step(world, game).headline, draw_offer(world, game, by).headline),
            None => Self::new(step(world, game).headline, t!(world, "prompt-wait")),
        }
    }

    pub(in crate::app) fn with_detail(self, detail: String) -> Self {
        Self { detail, ..self }
    }

    pub(in crate::app) fn with_choices(self, choices: Option<View>) -> Self {
        Self { choices, ..self }
    }

    /// Puts news before the detail.
    pub(in crate::app) fn after(self, news: Option<String>) -> Self {
        Self { detail: sentences(news.into_iter().chain([self.detail])), ..self }
    }

    pub(in crate::app) fn into_result(self) -> Self {
        Self { is_result: true, ..self }
    }

    /// Fills the room that no choices take.
    pub(super) fn or_else(mut self, filling: impl FnOnce() -> View) -> Self {
        self.choices.get_or_insert_with(filling);
        self
    }

    pub(in crate::app) fn view(self) -> View {
        let headline = if self.is_result {
            text(Type::Title, self.headline).ink(Hue::Jade)
        } else {
            text(Type::Heading, self.headline)
        };
        let prompt = well(XS).with(|node| node.flex_shrink = 0.0).child(headline).child(text(Type::Small, self.detail));
        prompt.children(self.choices.into_iter().flat_map(|choices| [spacer(), choices]))
    }
}

fn step(world: &World, game: &Game) -> Prompt {
    let actor = game.actor();
    let who = words::player(world, game, actor);
    let number = game.moves().len() + 1;
    let (headline, detail, choices) = match game.step() {
        Step::Over(outcome) => {
            let (result, how) = words::outcome(world, game, outcome);
            (result, how, None)
        }
        Step::Place { color, zone } if game.is_in_opening() => {
            let detail = t!(
                world,
                "prompt-place",
                number = number,
                color = words::name(world, "stone", color),
                zone = words::zone(world, zone)
            );
            (t!(world, "to-move", who = who), detail, None)
        }
        Step::Choose { or } => return choose(world, game, or),
        Step::Declare { most } => {
            (t!(world, "to-declare", who = who), t!(world, "prompt-declare"), Some(numbers(actor, most)))
        }
        Step::Offer { total } => (
            t!(world, "to-offer", who = who),
            t!(world, "prompt-offer", number = game.offers().len() + 1, total = total),
            None,
        ),
        Step::Pick => (t!(world, "to-pick", who = who), t!(world, "prompt-pick"), None),
        _ if game.may_claim() => {
            let claim = command(world, "claim", &["F"]).on(act(actor, Action::Claim));
            (t!(world, "to-move", who = who), t!(world, "prompt-claim"), Some(claim))
        }
        _ if game.moves().last().is_some_and(|last| last.point.is_none()) => {
            (t!(world, "to-move", who = who), t!(world, "prompt-passed"), None)
        }
        _ => {
            let tip = if game.forbidden().is_empty() {
                words::explanation(world, "rule", game.rules().rule)
            } else {
                t!(world, "prompt-forbidden")
            };
            (t!(world, "to-move", who = who), tip, None)
        }
    };
    Prompt::new(headline, detail).with_choices(choices)
}

fn choose(world: &World, game: &Game, or: Option<Action>) -> Prompt {
    let actor = game.actor();
    let held: Color = game.color_of(actor);
    let keep =
        button(t!(world, "keep-color", color = words::color(world, held))).keys(&["K"]).on(act(actor, Action::Keep));
    let swap =
        button(t!(world, "take-color", color = words::color(world, !held))).keys(&["S"]).on(act(actor, Action::Swap));
    let third = or.map(|action| button(words::name(world, "choose", action)).keys(&["T"]).on(act(actor, action)));
    let detail = t!(world, "prompt-choose", next = words::color(world, game.to_move()));
    let detail = sentences([detail].into_iter().chain(or.map(|action| words::explanation(world, "choose", action))));
    let choices = column(XS).child(equal_row(XS, [keep, swap].map(snug))).child(third);
    Prompt::new(t!(world, "to-choose", who = words::player(world, game, actor)), detail).with_choices(Some(choices))
}

fn numbers(actor: Player, most: u8) -> View {
    let number = |count: u8| {
        let keys = DIGITS.get(usize::from(count) - 1).copied().unwrap_or_default();
        snug(button(count.to_string()).unshown_keys(keys).on(act(actor, Action::Declare(count))))
    };
    let half = most.div_ceil(2);
    column(XS).children([1..=half, half + 1..=most].map(|counts| equal_row(XS, counts.map(number))))
}

fn draw_offer(world: &World, game: &Game, by: Player) -> Prompt {
    let accept = command(world, "accept", &["A"]).on(act(!by, Action::AcceptDraw));
    let decline = command(world, "decline", &["X"]).on(act(!by, Action::DeclineDraw));
    let headline = t!(world, "offers-draw", who = words::player(world, game, by));
    let detail = t!(world, "prompt-draw", who = words::player(world, game, !by));
    Prompt::new(headline, detail).with_choices(Some(equal_row(XS, [accept, decline].map(snug))))
}

/// The last few moves, in a column for each colour.
pub(super) fn latest_moves(world: &World, game: &Game) -> View {
    const ROWS: usize = 3;
    let numbered: Vec<_> = game.moves().iter().zip(1..).collect();
    let stones = [Color::Black, Color::White].map(|color| icons::stone(world, color, 18.0));
    let entry = |&(made, number): &(&Move, u32)| {
        row(XS)
            .child(text(Type::Small, number.to_string()).width(24.0))
            .child(stones[made.color as usize].clone())
            .child(text(Type::Small, words::point(made.point)))
    };
    let rows = numbered.chunks(2).skip(numbered.len().div_ceil(2).saturating_sub(ROWS));
    column(XS).keyed("moves").children(rows.map(|pair| equal_row(0.0, pair.iter().map(entry))))
}
