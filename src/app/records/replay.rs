//! The replay view's panel.

use bevy::prelude::*;
use lian_engine::Flaw;
use lian_gomoku::{Color, record::NodeId};

use super::{
    arrange,
    board::letter,
    encoding, export,
    open::{self, Place},
    play_on,
    study::{self, Question, Study},
    tabs,
};
use crate::{
    app::{
        coach::Review,
        dialog::confirm,
        gomoku::{self, words},
        icons,
        page::labelled,
        table,
    },
    content::Hue,
    ui::{
        Type, View,
        space::*,
        t,
        widgets::{Button, *},
    },
};

const LIST_COLUMNS: usize = 3;
const LIST_ROWS: usize = 3;
const CHIP_HEIGHT: f32 = 28.0;
const NAME_LENGTH: usize = 200;

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let study = world.get_resource::<Study>()?;

    let title = button_with([text(Type::Heading, words::pairing(world, &study.record)).unbroken().clipped().grow()])
        .quiet()
        .keys(&["E"]);
    let heading = column(0.0)
        .child(title.on(ask(Some(Question::Names))).padding(0.0))
        .child(text(Type::Small, words::record_rules(world, &study.record)).unbroken().clipped())
        .child(
            encoding::button(
                world,
                study.source.as_ref(),
                Place { game: study.number, at: study.at.min(study.main_line_shared()) },
            )
            .map(|button| button.with(|node| node.margin.top = px(XS))),
        );
    let panel = [
        heading,
        move_list(world, study),
        steps(world, study),
        context(world, study),
        tabs::view(world, study),
        commands(world, study),
    ];
    let dialog = study.dialog.map(|question| match question {
        Question::Names => names(world, study),
        Question::PlayOn => play_on::dialog(
            world,
            study.rule(),
            |world, rule| play_on::game_from_here(world.resource(), rule),
            ask(None),
        ),
    });
    Some(table::view(board_slot(), panel).children(open::hotkeys()).child(dialog))
}

fn ask(question: Option<Question>) -> impl Fn(&mut World) + Copy {
    move |world| world.resource_mut::<Study>().dialog = question
}

fn go_to(at: usize) -> impl Fn(&mut World) {
    move |world| world.resource_mut::<Study>().go_to(at)
}

fn chip(button: Button, action: impl Fn(&mut World) + Send + Sync + 'static) -> View {
    button
        .on(action)
        .with(|node| (node.min_height, node.padding, node.column_gap) = (px(CHIP_HEIGHT), px(0).all(), px(XS)))
}

fn chip_face(world: &World, study: &Study, node: NodeId, label: String, verdict: &str) -> Vec<View> {
    match study.record.move_at(node) {
        Some(made) => vec![
            icons::stone(world, made.color, 16.0),
            text(Type::Small, format!("{label} {}{verdict}", words::point(made.point))).unbroken(),
        ],
        None => vec![text(Type::Small, "…")],
    }
}

/// The moves around the present one. A star marks those with a comment or with other moves in their place,
/// and question marks those that a review has found wrong.
fn move_list(world: &World, study: &Study) -> View {
    let rows = study.line.len().div_ceil(LIST_COLUMNS);
    let first_row = (study.at.saturating_sub(1) / LIST_COLUMNS).saturating_sub(1).min(rows.saturating_sub(LIST_ROWS));
    let entry = |index: usize| {
        let Some(&node) = study.line.get(index) else { return View::default().height(CHIP_HEIGHT) };
        let number = study.line[..=index].iter().filter(|&&node| study.record.move_at(node).is_some()).count();
        let parent = index.checked_sub(1).map_or(NodeId::ROOT, |before| study.line[before]);
        let is_notable = study.record.children(parent).nth(1).is_some() || !study.record.comment(node).is_empty();
        let mark = match table::get::<Review>(world).and_then(|review| review.flaw(index)) {
            Some(Flaw::MissedWin) => "??",
            Some(_) => "?",
            None => "",
        };
        let face = chip_face(world, study, node, format!("{number}{}", if is_notable { "*" } else { "." }), mark);
        chip(button_with(face).quiet().chosen(index + 1 == study.at), go_to(index + 1)).unfocusable()
    };
    let row = |row: usize| equal_row(0.0, (row * LIST_COLUMNS..).take(LIST_COLUMNS).map(entry));
    well(0.0).padding(XS).children((first_row..).take(LIST_ROWS).map(row))
}

fn steps(world: &World, study: &Study) -> View {
    let (at, end) = (study.at, study.line.len());
    let step = |label: &str, keys, to: usize| snug(button(label).unshown_keys(keys).enabled(to != at).on(go_to(to)));
    let jumps = [hotkey(&["PgUp"], go_to(at.saturating_sub(10))), hotkey(&["PgDn"], go_to(at + 10))];
    let buttons = [
        step(&t!(world, "to-start"), &["Home"], 0),
        step("←", &["←"], at.saturating_sub(1)),
        step("→", &["→"], end.min(at + 1)).preferred(),
        step(&t!(world, "to-end"), &["End"], end),
    ];
    equal_row(XS, buttons).children(jumps)
}

/// The variations from here, or else what the players did here, or else the opening's name. The ends add the result.
fn context(world: &World, study: &Study) -> View {
    let (branches, followed) = study.branches();
    let context = column(XS).height(56.0).clipped();
    if branches.len() < 2 {
        let actions = words::actions(world, &study.record.actions(study.node()), |player| study.name(player));
        let remark = actions.or_else(|| words::pattern(world, &study.moves(), study.record.size()));
        let remark = text(Type::Small, remark.unwrap_or_else(|| t!(world, "replay-hint")));
        let verdict = words::verdict(world, &study.record).filter(|_| study.at == 0 || study.at == study.line.len());
        let verdict = verdict.map(|verdict| text(Type::Small, verdict).ink(Hue::Ink));
        return context.keyed("remark").child(column(0.0).child(verdict).child(remark));
    }
    let turn = |step: usize| {
        let next = branches[(followed + step) % branches.len()];
        move |world: &mut World| world.resource_mut::<Study>().follow(next)
    };
    let branch = |index: usize| {
        let Some(&node) = branches.get(index) else { return View::default() };
        chip(
            button_with(chip_face(world, study, node, letter(index).into(), "")).chosen(index == followed),
            move |world| world.resource_mut::<Study>().enter(node),
        )
    };
    let caption =
        text(Type::Small, t!(world, "variation-of", number = followed + 1, count = branches.len())).unbroken().grow();
    let arrow = |name: &'static [&'static str], step| {
        chip(button(name[0]).quiet().unshown_keys(name), turn(step))
            .width(CHIP_HEIGHT)
            .with(|node| node.min_height = px(22))
    };
    context
        .child(row(0.0).child(caption).child(arrow(&["↑"], branches.len() - 1)).child(arrow(&["↓"], 1)))
        .child(equal_row(XS, (followed / LIST_COLUMNS * LIST_COLUMNS..).take(LIST_COLUMNS).map(branch)))
}

fn commands(world: &World, study: &Study) -> View {
    let cut = command(world, "cut", &["Del"]).enabled(study.at > 0);
    let cut =
        cut.on(|world| confirm(world, "ask-cut", t!(world, "ask-cut-text"), |world| study::edit(world, Study::cut)));
    let copy = export::copy_button(world, |world| {
        world.get_resource::<Study>().map(|study| study.record.excerpt([study.played()]))
    });
    let save = command(world, "save-as", &["S", "Ctrl+S", "Ctrl+Shift+S"])
        .on(|world| export::save_as(world, world.resource::<Study>().record.clone()));
    let set_up =
        command(world, "arrange-short", &["U"]).on(|world| arrange::begin(world, world.resource::<Study>().position()));
    let rows = [
        vec![command(world, "play-on", &["P"]).on(ask(Some(Question::PlayOn))), set_up],
        vec![copy, save],
        vec![cut, gomoku::numbers_button(world)],
        vec![command(world, "back", &["Esc"]).on(study::leave)],
    ];
    button_grid(rows)
}

fn names(world: &World, study: &Study) -> View {
    let name = |color: Color| {
        let rename = move |world: &mut World, name: String| {
            study::edit(world, |study| study.record_mut().set_player(color, &name))
        };
        labelled(
            words::color(world, color),
            field(&study.record.player(color).unwrap_or_default(), 1, Some(NAME_LENGTH), rename).preferred(),
        )
    };
    let done = command(world, "ok", &["Enter", "Esc"]).primary().on(ask(None));
    dialog("names", 460.0, t!(world, "players"), [name(Color::Black), name(Color::White), done])
}
