//! The controls for moving through a record: the move list, the step buttons and the variations.

use bevy::prelude::*;
use lian_content::{Hue, Theme};
use lian_engine::Flaw;
use lian_gomoku::{
    Point,
    record::{Mark, NodeId},
};
use lian_ui::prelude::*;

use crate::app::{
    features::study::state::Study,
    play::{coach::Review, gomoku::words, icons},
};

const COLUMNS: usize = 3;
const LIST_HEIGHT: f32 = 96.0;
/// The most moves listed at once. No real game is longer, though a record may be.
const MOST_LISTED: usize = 450;
const CHIP_HEIGHT: f32 = 28.0;
const JUMP: usize = 10;

fn go_to(at: usize) -> Callback {
    set(|study: &mut Study, to| study.go_to(to)).with(at)
}

fn chip(button: ButtonView, callback: Callback) -> View {
    button.on(callback).with(|node| {
        node.min_height = px(CHIP_HEIGHT);
        node.padding = px(0).all();
        node.column_gap = px(XS);
    })
}

fn chip_face(theme: &Theme, study: &Study, node: NodeId, label: String, mark: &str) -> Vec<View> {
    let Some(made) = study.record.move_at(node) else {
        return vec![text(Type::Small, "…")];
    };
    let words = format!("{label} {}{mark}", words::point(made.point));
    // A long label needs the stone's room.
    let stone = (words.len() <= 8).then(|| icons::stone(theme, made.color, 16.0));
    let words = text(Type::Small, words).unbroken();
    stone.into_iter().chain([words]).collect()
}

/// The moves of the followed line. `*` marks a move that has a comment or alternatives, and `?` or
/// `??` marks a mistake that a review has found.
pub(crate) fn list(theme: &Theme, study: &Study, review: Option<&Review>) -> View {
    let start = study.at.saturating_sub(1) / MOST_LISTED * MOST_LISTED;
    let moves_in = |nodes: &[NodeId]| {
        nodes
            .iter()
            .filter(|&&node| study.record.move_at(node).is_some())
            .count()
    };
    let mut number = moves_in(&study.line[..start]);
    let entry = |(index, &node): (usize, &NodeId)| {
        number += moves_in(&[node]);
        let parent = study.parent_at(index);
        let is_notable = study.record.children(parent).nth(1).is_some()
            || !study.record.comment(node).is_empty();
        let label = format!("{number}{}", if is_notable { "*" } else { "." });
        let mark = match review.and_then(|review| review.flaw(index)) {
            Some(Flaw::MissedWin) => "??",
            Some(_) => "?",
            None => "",
        };
        let button = button_with(chip_face(theme, study, node, label, mark))
            .quiet()
            .chosen(index + 1 == study.at);
        chip(button, go_to(index + 1))
            .unfocusable()
            .current(index + 1 == study.at.max(1))
    };
    let entries = study
        .line
        .iter()
        .enumerate()
        .skip(start)
        .take(MOST_LISTED)
        .map(entry);
    well(0.0)
        .padding(XS)
        .child(grid(0.0, COLUMNS, entries))
        .scrolling()
        .height(LIST_HEIGHT)
}

pub(crate) fn steps(locale: &Locale, study: &Study) -> View {
    let (at, end) = (study.at, study.line.len());
    let step = |label: &str, keys, to: usize| {
        snug(
            button(label)
                .unshown_keys(keys)
                .enabled(to != at)
                .on(go_to(to)),
        )
    };
    let buttons = [
        step(&t!(locale, "to-start"), &["Home"], 0),
        step("←", &["←"], at.saturating_sub(1)).named(&t!(locale, "previous")),
        step("→", &["→"], end.min(at + 1))
            .named(&t!(locale, "next"))
            .preferred(),
        step(&t!(locale, "to-end"), &["End"], end),
    ];
    let jumps = [
        hotkey(&["PgUp"], go_to(at.saturating_sub(JUMP))),
        hotkey(&["PgDn"], go_to(at + JUMP)),
    ];
    equal_row(XS, buttons).children(jumps)
}

/// Follows the variation that is `step` places further down the list, wrapping at the ends.
pub(crate) fn switch_variation(step: isize) -> Callback {
    edit(move |study: &mut Study| {
        let (branches, followed) = study.branches();
        let index = (followed as isize + step).rem_euclid(branches.len().max(1) as isize);
        branches
            .get(index as usize)
            .into_iter()
            .for_each(|&next| study.follow(next));
    })
}

/// The variations from the current node, or a [`remark`] if there are fewer than two.
pub(crate) fn variations_or_remark(locale: &Locale, theme: &Theme, study: &Study) -> View {
    let (branches, followed) = study.branches();
    let context = column(XS).height(56.0);
    if branches.len() < 2 {
        return context
            .scrolling()
            .keyed("remark")
            .child(remark(locale, study));
    }
    let marks = study.record.marks(study.node());
    let branch = |(index, &node): (usize, &NodeId)| {
        let point = study.record.move_at(node).and_then(|made| made.point);
        let label = match marks.iter().find(|&&(marked, _)| Some(marked) == point) {
            Some((_, Mark::Label(label))) => label.chars().take(3).collect(),
            _ => variation_letter(index, &marks),
        };
        let button =
            button_with(chip_face(theme, study, node, label, "")).chosen(index == followed);
        chip(
            button,
            set(|study: &mut Study, to| study.enter(to)).with(node),
        )
        .current(index == followed)
    };
    let caption = t!(
        locale,
        "variation-of",
        number = followed + 1,
        count = branches.len()
    );
    let arrow = |name: &'static [&'static str], step: isize| {
        chip(
            button(name[0]).quiet().unshown_keys(name),
            switch_variation(step),
        )
        .width(CHIP_HEIGHT)
        .with(|node| node.min_height = px(22))
    };
    let header = row(0.0)
        .child(text(Type::Small, &caption).unbroken().grow())
        .children([arrow(&["↑"], -1), arrow(&["↓"], 1)])
        .named(&caption);
    let chips = grid(XS, COLUMNS, branches.iter().enumerate().map(branch));
    context
        .child(header)
        .child(chips.scrolling().filling(CHIP_HEIGHT))
}

/// Describes the players' actions at this node, or else names the opening. At the start and the end
/// of the line, the result is shown too.
pub(crate) fn remark(locale: &Locale, study: &Study) -> View {
    let remark = words::actions(locale, &study.record.actions(study.node()), |player| {
        study.name(player)
    })
    .or_else(|| words::pattern(locale, &study.moves(), study.record.size()))
    .unwrap_or_else(|| t!(locale, "replay-hint"));
    let is_at_an_end = study.at == 0 || study.at == study.line.len();
    let result = words::verdict(locale, &study.record).filter(|_| is_at_an_end);
    column(0.0)
        .child(result.map(|result| text(Type::Small, result).ink(Hue::Ink)))
        .child(text(Type::Small, remark))
}

/// The letter of the variation at `index`. Empty after Z, and also if the position has its own
/// labels, which letters could be confused with.
pub(crate) fn variation_letter(index: usize, marks: &[(Point, Mark)]) -> String {
    let has_labels = marks.iter().any(|(_, mark)| matches!(mark, Mark::Label(_)));
    ('A'..='Z')
        .nth(index)
        .filter(|_| !has_labels)
        .map(String::from)
        .unwrap_or_default()
}
