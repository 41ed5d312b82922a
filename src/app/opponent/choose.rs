//! The screen where an opponent is chosen, and other engines are added.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_engine::Level;
use lian_gomoku::Game;

use super::{Mind, Opener};
use crate::{
    app::{
        dialog::Dialogs,
        file_dialog::ask_for_path,
        gomoku::{self, words},
        page::{labelled, link, page},
        screen::{RulesFor, Screen},
        settings::Settings,
    },
    content::{Hue, Theme},
    svg::Svg,
    ui::{Type, View, space::*, t, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Opponents), close_dialog);
}

/// The dialog for adding an engine is open, and this is in its field.
#[derive(Resource, Default)]
struct TypedPath(String);

fn close_dialog(world: &mut World) {
    world.remove_resource::<TypedPath>();
}

fn choose(world: &mut World, mind: Mind) {
    world.resource_mut::<Settings>().opponent = mind;
}

pub(in crate::app) fn view(world: &World) -> View {
    let settings = world.resource::<Settings>();
    let cards: Vec<_> = Level::all().zip(DIGITS).map(|(level, keys)| card_of(world, level, keys)).collect();
    let cards = column(S).children(cards.chunks(4).map(|cards| equal_row(S, cards.iter().cloned())));
    let about = match &settings.opponent {
        Mind::Level(level) => t!(world, &format!("opponent-{level}-text")),
        Mind::Program(path) => path.display().to_string(),
    };
    let openers =
        [Opener::Player, Opener::Computer, Opener::InTurn].map(|opener| (words::name(world, "opener", opener), opener));
    let rules = row(M).child(text(Type::Body, words::rules(world, settings.gomoku)).grow()).child(link(
        world,
        "gomoku-setup",
        &["U"],
        Screen::Rules(RulesFor::Computer),
    ));
    let warnings = row(S)
        .child(switch(settings.warnings, |world, is_on| world.resource_mut::<Settings>().warnings = is_on))
        .child(text(Type::Body, t!(world, "warn-of-threats")).grow());
    let form = column(S).children([
        labelled(t!(world, "other-engines"), programs(world, settings)),
        labelled(
            t!(world, "opener"),
            choice(openers, settings.opener, |world, opener| world.resource_mut::<Settings>().opener = opener),
        ),
        labelled(t!(world, "rule"), rules),
        labelled(t!(world, "coach"), warnings),
    ]);
    let start = command(world, "start", &["G"]).primary().on(|world| {
        let settings = world.resource::<Settings>();
        let (game, opponent) = (Game::new(settings.gomoku), gomoku::next_opponent(world, settings.opponent.clone()));
        gomoku::ask_to_begin(world, game, Some(opponent));
    });
    let cards = column(S).child(cards).child(text(Type::Body, about).ink(Hue::InkSoft).unbroken().clipped());
    page(world, "play-computer", 820.0, [cards, form, start.height(46.0)]).child(add_dialog(world))
}

fn card_of(world: &World, level: Level, keys: &'static [&'static str]) -> View {
    let mind = Mind::Level(level);
    let is_chosen = world.resource::<Settings>().opponent == mind;
    let [won, drawn, lost] = gomoku::results_against(world, &mind);
    let record = match won + drawn + lost {
        0 => t!(world, "opponent-level", level = u8::from(level)),
        _ => t!(world, "opponent-record", won = won, drawn = drawn, lost = lost),
    };
    let words =
        column(0.0).child(text(Type::Heading, mind.name(world)).unbroken()).child(text(Type::Small, record).unbroken());
    let face = [strength_ring(world, level, if is_chosen { Hue::OnAccent } else { Hue::Jade }), words.grow()];
    button_with(face).chosen(is_chosen).unshown_keys(keys).on(move |world| choose(world, mind.clone())).height(68.0)
}

/// The level's number, within a ring that has an arc lit for each level up to it.
fn strength_ring(world: &World, level: Level, hue: Hue) -> View {
    let [color] = world.resource::<Theme>().hex([hue]);
    let arc = |(each, turn): (Level, u16)| {
        let (angle, opacity) = (turn * 45, if each <= level { 1.0 } else { 0.2 });
        format!(r#"<path d="M1.6-18.9A19 19 0 0 1 12.2-14.6" transform="rotate({angle})" opacity="{opacity}"/>"#)
    };
    let arcs: String = Level::all().zip(0..).map(arc).collect();
    let ring = Svg::new(44.0, 44.0, format!(r#"<g fill="none" stroke="{color}" stroke-width="4.5">{arcs}</g>"#));
    picture(ring, 44.0).child(overlay().centred().child(text(Type::Heading, level.to_string()).unbroken()))
}

fn programs(world: &World, settings: &Settings) -> View {
    let minds = settings.engines.iter().map(|path| Mind::Program(path.clone()));
    let options: Vec<_> = minds.map(|mind| (mind.name(world), mind)).collect();
    let list = match options.len() {
        0 => text(Type::Small, t!(world, "no-engines")),
        _ => choice_among(options, &settings.opponent, choose),
    };
    let remove = button(t!(world, "remove")).enabled(matches!(settings.opponent, Mind::Program(_))).on(|world| {
        let mut settings = world.resource_mut::<Settings>();
        let removed = std::mem::take(&mut settings.opponent);
        settings.engines.retain(|path| Mind::Program(path.clone()) != removed);
    });
    let add = command(world, "add-engine", &["E"]).on(|world| _ = world.init_resource::<TypedPath>());
    row(S).child(list.grow()).child(remove).child(add)
}

fn add_dialog(world: &World) -> Option<View> {
    let typed = &world.get_resource::<TypedPath>()?.0;
    let path = field("", 1, None, |world, text| world.insert_resource(TypedPath(text)));
    let browse = button(t!(world, "browse"))
        .on(|world| ask_for_path(world, "notice-no-engine-dialog", rfd::AsyncFileDialog::new().pick_file(), add));
    let cancel = command(world, "cancel", &["Esc"]).on(close_dialog);
    let confirm = command(world, "add", &["Enter"]).primary().enabled(!typed.trim().is_empty());
    // A path that is copied from a file manager may come in quotes.
    let confirm = confirm.on(|world| add(world, world.resource::<TypedPath>().0.trim().trim_matches('"').into()));
    let body = [
        text(Type::Body, t!(world, "add-engine-text")),
        row(S).child(path.preferred().grow()).child(browse),
        equal_row(M, [cancel, confirm]),
    ];
    Some(dialog("add-engine", 600.0, t!(world, "add-engine"), body))
}

fn add(world: &mut World, path: PathBuf) {
    let Some(path) = std::path::absolute(&path).ok().filter(|path| path.is_file() && path.to_str().is_some()) else {
        return world.resource_mut::<Dialogs>().notify("notice-no-engine", path.display());
    };
    let mut settings = world.resource_mut::<Settings>();
    settings.engines.retain(|known| *known != path);
    settings.engines.push(path.clone());
    settings.opponent = Mind::Program(path);
    close_dialog(world);
}
